//! A file of exported code as it is put together.

use std::fmt::{self, Display};

use laststone_base::memory::Reservation;

use super::array::Array;
use super::template::{Syntax, Templates, lines};
use crate::words::joined;

pub const WIDTH: usize = 76;
/// The letters that the code uses itself, or that a linter takes for digits.
const TAKEN: &str = "ilort";

pub struct Source {
    pub(super) templates: Templates,
    prefix: Option<String>,
    /// Of the arguments.
    pub(super) names: Vec<String>,
    /// A paragraph at a time.
    pub(super) about: Vec<String>,
    /// The constants and types.
    pub(super) head: Vec<String>,
    pub(super) tables: Vec<Array>,
    /// C must define a function before the one that calls it.
    functions: Vec<String>,
    helpers: Vec<String>,
    /// The largest number that `wins` or `grundy` takes, unless it takes all.
    pub(super) last: Option<u64>,
    /// Whether the code has `is_position`.
    pub(super) has_region: bool,
    pub(super) memory: Vec<Reservation>,
}

/// Whether `name` is a plain letter. A word might be a keyword.
fn is_letter(name: &str) -> bool {
    matches!(name.as_bytes(), [b'a'..=b'z']) && !TAKEN.contains(name)
}

impl Source {
    pub(super) fn new(syntax: Syntax, prefix: Option<String>, names: &[String]) -> Self {
        let names = match names.len() {
            _ if names.iter().all(|name| is_letter(name)) => names.into(),
            1 => vec!["n".into()],
            count => (1..=count).map(|number| format!("n{number}")).collect(),
        };
        let mut templates = Templates::new(syntax);
        for (blank, section) in [
            ("parameters", "parameter"),
            ("signed_parameters", "signed_parameter"),
            ("unsigned", "unsigned"),
        ] {
            let each = (names.iter()).filter_map(|name| templates.try_fill(section, &[name]));
            templates.set(blank, joined(each, ", "));
        }
        let left = (0..names.len()).filter_map(|at| templates.try_fill("left", &[&at]));
        templates.set("left", joined(left, ", "));
        let later = (1..names.len()).map(|at| format!(", numbers[at + {at}]"));
        templates.set("at", format!("numbers[at]{}", joined(later, "")));
        templates.set("arguments", names.join(", "));
        templates.set("width", names.len());
        Self {
            templates,
            prefix,
            names,
            about: Vec::new(),
            head: Vec::new(),
            tables: Vec::new(),
            functions: Vec::new(),
            helpers: Vec::new(),
            last: None,
            has_region: false,
            memory: Vec::new(),
        }
    }

    /// What to call a move's unknown, which is the one at `place` and was written as `name`.
    pub(super) fn unknown_name(&self, place: usize, name: &str) -> String {
        match (name == "t" || is_letter(name)) && self.names.iter().all(|own| own != name) {
            true => name.into(),
            false => format!("u{}", place + 1),
        }
    }

    pub(super) fn is(&self, syntax: Syntax) -> bool {
        self.templates.syntax == syntax
    }

    pub(super) fn fill(&self, section: &str, values: &[&dyn Display]) -> String {
        self.templates.fill(section, values)
    }

    /// Adds some code, after the helpers that it mentions.
    pub(super) fn add(&mut self, code: String) {
        for name in code.split('$').skip(1).map(leading_name) {
            let name = format!("${name}");
            if !self.helpers.contains(&name)
                && let Some(helper) = self.templates.try_fill(&name, &[])
            {
                self.helpers.push(name);
                self.add(helper);
            }
        }
        self.functions.push(code);
    }

    /// Adds a function of the position's numbers, from a template such as `truth_function`.
    pub(super) fn add_function(&mut self, kind: &str, name: &str, about: &str, body: String) {
        let inputs = self.names.iter();
        let inputs = joined(inputs.map(|name| self.fill("parameter", &[name])), ", ");
        self.add(self.fill(kind, &[&name, &inputs, &about, &body]));
    }

    /// The lines that refuse a number above `last`, and a position that does not exist.
    pub(super) fn check(&self, last: Option<u64>) -> String {
        let checks = self.names.iter().zip(last.iter().cycle());
        let checks = checks.map(|(name, last)| self.fill("check", &[name, last, &(last + 1)]));
        let exists = format!("$is_position({})", self.names.join(", "));
        lines(checks.chain(self.has_region.then(|| self.fill("require", &[&exists]))))
    }

    /// Notes that some function takes no number above `last`.
    pub(super) fn limit(&mut self, last: Option<u64>) {
        self.last = self.last.into_iter().chain(last).min();
    }

    pub(super) fn number(&self, number: impl Into<u128>) -> String {
        match number.into() {
            large if self.is(Syntax::C) && large > i64::MAX as u128 => format!("{large}u"),
            number => number.to_string(),
        }
    }

    /// A game's text has no backslash and no line end, so it cannot leave a comment.
    pub(super) fn comment(&self, text: &str) -> String {
        let options = textwrap::Options::new(WIDTH)
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        let wrapped = textwrap::wrap(text, options);
        lines(wrapped.iter().map(|line| self.fill("comment", &[line])))
    }

    /// `code` with the prefix on each marked name, in that name's own style.
    pub(super) fn prefixed(&self, code: &str) -> String {
        let mut pieces = code.split('$');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            text += &match (&self.prefix, leading_name(piece)) {
                (None, _) => String::new(),
                (Some(prefix), name) if name.starts_with(char::is_lowercase) => {
                    format!("{prefix}_")
                }
                (Some(prefix), name) if name.contains(char::is_lowercase) => {
                    joined(prefix.split('_').map(crate::words::capitalized), "")
                }
                (Some(prefix), _) => format!("{}_", prefix.to_uppercase()),
            };
            text += piece;
        }
        text
    }
}

fn leading_name(text: &str) -> &str {
    let mut words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.next().unwrap_or_default()
}

impl Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&lines(self.about.iter().map(|text| self.comment(text))))?;
        let flash = self.templates.try_fill("flash", &[]);
        let flash = flash.iter().filter(|_| !self.tables.is_empty());
        for code in self.head.iter().chain(flash) {
            write!(f, "\n\n{}", self.prefixed(code))?;
        }
        for table in &self.tables {
            f.write_str("\n\n")?;
            table.write(self, f)?;
        }
        let gap = if self.is(Syntax::Python) { "\n" } else { "" };
        for code in &self.functions {
            write!(f, "\n\n{gap}{}", self.prefixed(code))?;
        }
        writeln!(f)
    }
}
