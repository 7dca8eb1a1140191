//! A file of exported code as it is put together.

use std::fmt::{self, Display};

use itertools::join;
use laststone_base::memory::Reservation;

use super::array::Array;
use super::template::{Language, Templates, lines};

pub const WIDTH: usize = 76;
/// The letters that the code uses itself, or that a linter takes for digits.
const TAKEN: &str = "ilort";

#[derive(Default)]
pub struct Source {
    pub language: Language,
    pub templates: Templates,
    prefix: Option<String>,
    /// Of the arguments.
    pub names: Vec<String>,
    /// A paragraph at a time.
    pub about: Vec<String>,
    /// The constants and types.
    pub head: Vec<String>,
    pub tables: Vec<Array>,
    /// C must define a function before the one that calls it.
    functions: Vec<String>,
    helpers: Vec<String>,
    /// The largest number that `wins` or `grundy` takes, unless it takes all.
    pub last: Option<u64>,
    /// Whether the code has `is_position`.
    pub has_region: bool,
    pub memory: Vec<Reservation>,
}

/// Whether `name` is a plain letter. A word might be a keyword.
fn is_letter(name: &str) -> bool {
    matches!(name.as_bytes(), [b'a'..=b'z']) && !TAKEN.contains(name)
}

/// The words of some code.
pub fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

impl Source {
    pub fn new(language: Language, prefix: Option<String>, names: &[String]) -> Self {
        let names = match names.len() {
            _ if names.iter().all(|name| is_letter(name)) => names.into(),
            1 => vec!["n".into()],
            count => (1..=count).map(|number| format!("n{number}")).collect(),
        };
        let mut templates = Templates::new(language);
        for list in ["parameters", "signed_parameters", "unsigned", "left"] {
            let each = names.iter().enumerate();
            let each = each.filter_map(|(at, name)| templates.fill(list, &[name, &at]));
            templates.set(list, join(each, ", "));
        }
        let later = (1..names.len()).map(|at| format!(", numbers[at + {at}]"));
        templates.set("at", format!("numbers[at]{}", join(later, "")));
        templates.set("arguments", names.join(", "));
        templates.set("width", names.len());
        Self {
            language,
            templates,
            prefix,
            names,
            ..Self::default()
        }
    }

    /// What to call a move's unknown, which is the one at `place` and was written as `name`.
    pub fn unknown_name(&self, place: usize, name: &str) -> String {
        match (name == "t" || is_letter(name)) && self.names.iter().all(|own| own != name) {
            true => name.into(),
            false => format!("u{}", place + 1),
        }
    }

    /// Whether its numbers have no limit.
    pub fn is_python(&self) -> bool {
        self.language == Language::Python
    }

    /// A section that the language must have.
    pub fn fill(&self, section: &str, values: &[&dyn Display]) -> String {
        let text = self.templates.fill(section, values);
        text.unwrap_or_else(|| unreachable!("no template is called {section}"))
    }

    /// How the language spells an `operator` of C.
    pub fn sign(&self, operator: &str) -> String {
        (self.templates.fill(operator, &[])).unwrap_or(operator.into())
    }

    /// A call of the code's own function `name` at the position.
    pub fn call(&self, name: &str) -> String {
        format!("${name}({})", self.names.join(", "))
    }

    /// Adds a section of code, after the helpers that it mentions.
    pub fn add(&mut self, section: &str, values: &[&dyn Display]) {
        let code = self.fill(section, values);
        for name in code.split('$').skip(1).filter_map(|it| words(it).next()) {
            let name = format!("${name}");
            if !self.helpers.contains(&name) && self.templates.fill(&name, &[]).is_some() {
                self.helpers.push(name.clone());
                self.add(&name, &[]);
            }
        }
        self.functions.push(code);
    }

    /// The `body` after the lines that refuse a number above `last`, and a position that does not
    /// exist.
    pub fn checked(&self, last: Option<u64>, body: impl IntoIterator<Item = String>) -> String {
        let checks = self.names.iter().zip(last.iter().cycle());
        let checks = checks.map(|(name, last)| self.fill("check", &[name, last, &(last + 1)]));
        let exists = (self.has_region).then(|| self.fill("require", &[&self.call("is_position")]));
        lines(checks.chain(exists).chain(body))
    }

    /// Notes that some function takes no number above `last`.
    pub fn limit(&mut self, last: Option<u64>) {
        self.last = self.last.into_iter().chain(last).min();
    }

    pub fn number(&self, number: impl Into<u128>) -> String {
        match (number.into(), self.language) {
            (large, Language::C | Language::Arduino) if large >> 63 > 0 => format!("{large}u"),
            (number, _) => number.to_string(),
        }
    }

    /// A game's text has no backslash and no line end, so it cannot leave a comment.
    pub fn comment(&self, text: &str) -> String {
        let options = textwrap::Options::new(WIDTH).break_words(false);
        let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
        let wrapped = textwrap::wrap(text, options);
        lines(wrapped.iter().map(|line| self.fill("comment", &[line])))
    }

    /// `code` with the prefix on each marked name, in that name's own style.
    pub fn prefixed(&self, code: &str) -> String {
        let (Some(prefix), Some((start, marked))) = (&self.prefix, code.split_once('$')) else {
            return code.replace('$', "");
        };
        let camel = join(prefix.split('_').map(crate::words::capitalized), "");
        let named = |piece| match words(piece).next().unwrap_or_default() {
            name if name.starts_with(char::is_lowercase) => format!("{prefix}_{piece}"),
            name if name.contains(char::is_lowercase) => format!("{camel}{piece}"),
            _ => format!("{}_{piece}", prefix.to_uppercase()),
        };
        start.to_owned() + &String::from_iter(marked.split('$').map(named))
    }
}

impl Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&lines(self.about.iter().map(|text| self.comment(text))))?;
        let flash = (self.tables.first()).and(self.templates.fill("flash", &[]));
        for code in self.head.iter().chain(&flash) {
            write!(f, "\n\n{}", self.prefixed(code))?;
        }
        (self.tables.iter()).try_for_each(|table| table.write(self, f))?;
        let gap = if self.is_python() { "\n" } else { "" };
        for code in &self.functions {
            write!(f, "\n\n{gap}{}", self.prefixed(code))?;
        }
        writeln!(f)
    }
}
