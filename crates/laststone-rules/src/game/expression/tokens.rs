//! Cuts an expression or a written game into words, numbers and signs.

/// The signs of two characters.
const PAIRS: [&str; 12] = [
    "->", "..", "||", "&&", "==", "!=", "<=", ">=", "<<", ">>", "**", "//",
];

/// Each token with its place in `text`, in bytes. An empty one marks the end.
pub fn tokens(text: &str) -> Vec<(usize, &str)> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let word = |text: &str| {
            let ends_word = |c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '.';
            let word = &text[..text.find(ends_word).unwrap_or(text.len())];
            word.find("..").unwrap_or(word.len())
        };
        let mut len = match word(rest) {
            0 if PAIRS.iter().any(|pair| rest.starts_with(pair)) => 2,
            0 => first.len_utf8(),
            len => len,
        };
        // 10^9 is one number here, as it is everywhere else.
        if let Some(exponent) = rest[len..].strip_prefix('^')
            && is_number(rest)
            && is_number(exponent)
        {
            len += 1 + word(exponent);
        }
        tokens.push((text.len() - rest.len(), &rest[..len]));
        rest = rest[len..].trim_start();
    }
    tokens.push((text.len(), ""));
    tokens
}

pub fn is_number(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_digit())
}

/// `text` with `//` for every `/`.
pub fn rounded_down(text: &str) -> String {
    text.replace("//", "/").replace('/', "//")
}
