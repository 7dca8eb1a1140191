//! Which encoding the input is in. `chardetng` detects it, and `encoding_rs` decodes.

use std::sync::OnceLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

static CHOSEN: OnceLock<&'static Encoding> = OnceLock::new();

/// The value of `--encoding`.
pub fn from_label(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("a label looks like utf-8, utf-16le, windows-1252, gbk or shift_jis")
}

/// Sets the encoding of all the text that this run reads.
pub fn choose(encoding: &'static Encoding) {
    CHOSEN.get_or_init(|| encoding);
}

/// The encoding of a file that begins with `start`, if that or `--encoding` settles it.
pub fn declared(start: &[u8]) -> Option<&'static Encoding> {
    let marked = Encoding::for_bom(start).map(|(encoding, _)| encoding);
    // No detector knows UTF-16 without its mark, and a pipe may bring half of the mark first.
    marked.or(CHOSEN.get().copied()).or(match start {
        [0xFF] | [1..=0x7F, 0, ..] => Some(UTF_16LE),
        [0xFE] | [0, 1..=0x7F, ..] => Some(UTF_16BE),
        _ => None,
    })
}

/// The encoding of text that is not UTF-8, from the `parts` of it that have arrived.
pub fn detect(parts: [&[u8]; 3]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for part in parts {
        detector.feed(part, false);
    }
    // A few full-width digits are too little to go on, unless Chinese is what the detector expects.
    match detector.guess(None, Utf8Detection::Deny) {
        western if western == WINDOWS_1252 => western,
        _ => detector.guess(Some(b"cn"), Utf8Detection::Deny),
    }
}
