//! Folds the characters of other keyboards and word processors into ASCII.

use std::borrow::Cow;

/// Stands for every space that does not break, which some locales put between thousands.
pub const NO_BREAK: char = '\u{a0}';

/// `text` in ASCII as far as it has a counterpart there. Superscripts have none: 10² is not 102.
pub fn fold(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    // What a Chinese keyboard gives for ^ and _.
    let text = text.replace("……", "^").replace("——", "_");
    let fold_char = |c| {
        Some(match c {
            '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}' => {
                return None;
            }
            '！'..='～' => char::from((u32::from(c) - 0xFEE0) as u8),
            '\u{a0}' | '\u{2007}' | '\u{2009}' | '\u{202f}' => NO_BREAK,
            '、' | '､' => ';',
            '。' => '.',
            '【' | '〔' | '「' | '『' | '《' => '[',
            '】' | '〕' | '」' | '』' | '》' => ']',
            '“' | '”' => '"',
            '‘' | '’' => '\'',
            '‐'..='―' | '−' => '-',
            '×' => '*',
            // The last is Word's arrow, in the font Wingdings.
            '↦' | '⇒' | '⟶' | '⟹' | '⟼' | '\u{f0e0}' => '→',
            c if c.is_whitespace() => ' ',
            c => c,
        })
    };
    text.chars().filter_map(fold_char).collect()
}

/// Whether `text` has the arrow of a written game.
pub fn has_arrow(text: &str) -> bool {
    let text = fold(text);
    text.contains("->") || text.contains('→')
}

/// `text` in quotes for a message: shortened, and with no control characters.
pub fn quoted(text: &str) -> String {
    const MOST: usize = 40;
    let mut shown = String::new();
    for (at, c) in text.chars().enumerate().take(MOST + 1) {
        match c {
            _ if at == MOST => shown.push_str("..."),
            _ if c.is_control() => shown.extend(c.escape_default()),
            _ => shown.push(c),
        }
    }
    format!("'{shown}'")
}
