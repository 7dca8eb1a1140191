//! The fixed text of each language, from the files in `templates`.
//!
//! A section begins with `@name` and the names of its blanks. Its text follows, after ` = ` or on
//! the next lines, with `{blank}` where a blank is filled. `$` marks a name that takes the prefix.
//! A section whose own name has that mark is a helper, and is added to the code that mentions it.

use std::fmt::Display;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    C,
    Rust,
    Python,
    Arduino,
    Lean,
}

#[derive(Default)]
pub struct Templates {
    /// Each is its name, its blanks and its text.
    sections: Vec<(&'static str, Vec<&'static str>, &'static str)>,
    /// The blanks that are the same in every section.
    common: Vec<(&'static str, String)>,
}

impl Templates {
    pub fn new(language: Language) -> Self {
        let file = match language {
            Language::C | Language::Arduino => concat!(
                include_str!("templates/c.txt"),
                include_str!("templates/arduino.txt")
            ),
            Language::Rust => include_str!("templates/rust.txt"),
            Language::Python => include_str!("templates/python.txt"),
            Language::Lean => include_str!("templates/lean.txt"),
        };
        let sections = file.split("\n@").skip(1).filter_map(|section| {
            let (line, rest) = section.split_once('\n').unwrap_or((section, ""));
            let (head, text) = line.split_once(" =").unwrap_or((line, rest));
            let mut words = head.split_whitespace();
            Some((words.next()?, words.collect(), text.trim()))
        });
        let (sections, common) = (sections.collect(), Vec::new());
        Self { sections, common }
    }

    pub fn set(&mut self, blank: &'static str, value: impl Display) {
        self.common.insert(0, (blank, value.to_string()));
    }

    /// The section `name` with these values in its blanks. A value of several lines is indented as
    /// its blank is, and a line that comes out empty goes.
    pub fn fill(&self, name: &str, values: &[&dyn Display]) -> Option<String> {
        let (_, blanks, text) = self.sections.iter().find(|section| section.0 == name)?;
        let value = |blank: &str| match blanks.iter().position(|own| *own == blank) {
            Some(at) => Some(values[at].to_string()),
            None => Some(self.common.iter().find(|own| own.0 == blank)?.1.clone()),
        };
        let lines = text.lines().filter_map(|line| {
            let new_line = format!("\n{}", &line[..line.len() - line.trim_start().len()]);
            let mut pieces = line.split('{');
            let mut filled = pieces.next()?.to_owned();
            for piece in pieces {
                let blank = piece.split_once('}');
                filled += &match blank.and_then(|(blank, rest)| Some((value(blank)?, rest))) {
                    Some((value, rest)) => value.replace('\n', &new_line) + rest,
                    None => format!("{{{piece}"),
                };
            }
            (line.is_empty() || !filled.trim().is_empty()).then_some(filled)
        });
        Some(Vec::from_iter(lines).join("\n"))
    }
}

/// The pieces of code that are not empty, each on its own lines.
pub fn lines(pieces: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(pieces.into_iter().filter(|piece| !piece.is_empty())).join("\n")
}
