//! How a written game was read, in words.

use itertools::Itertools;

use super::{Move, Written};
use crate::expression::Parser;

impl Written {
    /// Its spelling, without the moves that would make it longer than a few lines.
    pub fn brief(&self) -> String {
        const LONGEST: usize = 200;
        let mut ends = self.spelling.match_indices(';').map(|(at, _)| at);
        match ends.rfind(|&end| end <= LONGEST) {
            Some(end) if self.spelling.len() > LONGEST => format!("{}; ...", &self.spelling[..end]),
            _ => self.spelling.clone(),
        }
    }

    /// The game written out, even if it has a shorter name.
    pub fn written_out(&self) -> String {
        let moves = self.moves.iter().map(|rule| &rule.text).join("; ");
        format!("{}{} -> {moves}", self.names.join(","), self.clause)
    }

    pub fn in_words(&self) -> String {
        if self.is_condition {
            return format!("A move takes t stones from a heap of n, {self}.");
        }
        let start = self.position(&self.names.join(","));
        let moves = self.moves.iter().map(|rule| self.move_in_words(rule));
        let (clause, moves) = (&self.clause, moves.format("; or "));
        format!("From {start}{clause}, a move leaves {moves}.")
    }

    fn position(&self, numbers: &str) -> String {
        let parser = Parser::new(numbers, 0..numbers.len());
        let has_brackets = parser.is_ok_and(|parser| parser.is_position() == Some(true));
        match self.names.len() == 1 || has_brackets {
            true => numbers.trim().into(),
            false => format!("({})", numbers.trim()),
        }
    }

    /// The keywords cannot be names, so they part the text as they did for the parser.
    fn move_in_words(&self, rule: &Move) -> String {
        let (rest, condition) = rule.text.split_once(" if ").unwrap_or((&rule.text, ""));
        let mut clauses = rest.split(" for ");
        let part = |part: &str| match part.split_once(" of ") {
            Some((count, numbers)) => format!("{count} copies of {}", self.position(numbers)),
            None => self.position(part),
        };
        let left = clauses.next().unwrap_or_default();
        let mut words = left.split(" plus ").map(part).join(" beside ");
        let largest = match &self.names[..] {
            [only] => only.clone(),
            names => format!("max({})", names.join(",")),
        };
        let implied = rule.unknowns.iter().filter(|unknown| unknown.is_implied);
        let implied = implied.map(|_| format!("t in 1..{largest}"));
        let ranges = implied.chain(clauses.map(String::from)).join(" and ");
        for (word, clause) in [(" for any ", &*ranges), (" if ", condition)] {
            words.extend([word, clause].into_iter().filter(|_| !clause.is_empty()));
        }
        words
    }
}
