//! A file of exported code, and the functions that every such file has.

use std::fmt;

use laststone_base::memory::Reservation;
use laststone_host::Sequence;

use super::array::Array;
use super::language::{Language, Returns};
use crate::words::joined;

/// The letters that the code uses itself, or that a linter takes for digits.
const TAKEN: &str = "ilort";

pub struct Source {
    pub(super) lang: Language,
    pub(super) of: Sequence,
    /// Of the arguments.
    pub(super) names: Vec<String>,
    /// A paragraph at a time.
    pub(super) about: Vec<String>,
    pub(super) is_bounded: bool,
    pub(super) tables: Vec<Array>,
    /// C must define a function before the one that calls it.
    pub(super) functions: Vec<String>,
    _memory: Option<Reservation>,
}

impl Source {
    /// The game's `names` are kept if each is a plain letter, since a word might be a keyword.
    pub(super) fn new(
        lang: Language,
        of: Sequence,
        names: &[String],
        memory: Option<Reservation>,
    ) -> Self {
        let is_letter =
            |name: &String| matches!(name.as_bytes(), [b'a'..=b'z']) && !TAKEN.contains(name);
        let names = match names.len() {
            _ if names.iter().all(is_letter) => names.into(),
            1 => vec!["n".into()],
            count => (1..=count).map(|number| format!("n{number}")).collect(),
        };
        Self {
            lang,
            of,
            names,
            about: Vec::new(),
            is_bounded: false,
            tables: Vec::new(),
            functions: Vec::new(),
            _memory: memory,
        }
    }

    /// The lines that refuse a number above `last`, if there is one.
    pub(super) fn check(&self, last: Option<u64>) -> Vec<String> {
        let checks = self.names.iter().zip(last.iter().cycle());
        checks
            .flat_map(|(name, &last)| self.lang.check(name, last))
            .collect()
    }

    /// Adds `wins`, or `grundy`.
    pub(super) fn add_value(&mut self, body: &[String]) {
        let position = match &self.names[..] {
            [n] => format!("{n} stones"),
            names => format!("the position {}", joined(names, ", ")),
        };
        let (name, about, returns) = match self.of {
            Sequence::Outcomes => (
                "wins",
                "Whether the player to move wins from",
                Returns::Truth,
            ),
            Sequence::Nimbers => ("grundy", "The nim-value of", Returns::Number),
        };
        self.add(name, &format!("{about} {position}."), returns, body);
    }

    pub(super) fn add_best_take(&mut self, body: &[String]) {
        let n = &self.names[0];
        let about = format!("The smallest winning take from {n} stones, or 0 if there is none.");
        self.add("best_take", &about, Returns::Number, body);
    }

    /// A heap wins if it has a winning take, or is below `idle`.
    pub(super) fn add_wins_by_take(&mut self, idle: u64) {
        let (lang, n) = (self.lang, &self.names[0]);
        let has_take = format!("best_take({n}) != 0");
        self.add_value(&[lang.result(&match idle {
            0 => has_take,
            _ => format!(
                "{n} < {} {} {has_take}",
                lang.number(idle.into()),
                lang.or()
            ),
        })]);
    }

    fn add(&mut self, name: &str, about: &str, returns: Returns, body: &[String]) {
        let function = self.lang.function(name, &self.names, about, returns, body);
        self.functions.push(function);
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lang = self.lang;
        f.write_str(&joined(
            self.about.iter().map(|text| lang.comment(text)),
            "\n",
        ))?;
        if lang == Language::C {
            f.write_str("\n\n#include <stdbool.h>\n#include <stdint.h>")?;
            f.write_str(if self.is_bounded {
                "\n#include <stdlib.h>"
            } else {
                ""
            })?;
        }
        for table in &self.tables {
            f.write_str("\n\n")?;
            table.write(lang, f)?;
        }
        let gap = lang.pick(["\n\n", "\n\n", "\n\n\n"]);
        writeln!(f, "{gap}{}", self.functions.join(gap))
    }
}
