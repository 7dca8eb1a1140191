//! Every statement of a reason, read back and checked against the game tree.

use laststone::Outcome::{Loss, Win};
use laststone_host::{Engine, Ply, Sequence};
use proptest::prelude::*;
use regex_lite::Regex;

use crate::naive::{Pile, Rules, Tree, any_position};
use crate::{seeded, sum};

/// The parts of `line` in brackets, if it has the form of `pattern`.
fn read(pattern: &str, line: &str) -> Option<Vec<String>> {
    let parts = Regex::new(&format!("^{pattern}$"))
        .unwrap()
        .captures(line)?;
    let text = |part: Option<regex_lite::Match>| part.map_or("", |part| part.as_str()).into();
    Some(parts.iter().skip(1).map(text).collect())
}

fn numbers(text: &str) -> Vec<u64> {
    let words = text.split(|c: char| !c.is_ascii_digit());
    words.filter_map(|word| word.parse().ok()).collect()
}

/// Whether `number` is in a list such as "0, 2 or 5 to 9".
fn is_listed(list: &str, number: u64) -> bool {
    list.replace(" or ", ", ")
        .split(", ")
        .any(|item| match numbers(item)[..] {
            [first, last] => (first..=last).contains(&number),
            [first, last, step] => (first..=last).step_by(step as usize).any(|n| n == number),
            [only] => only == number,
            _ => panic!("{list}"),
        })
}

struct Checker {
    /// The losing elements of the misère quotient.
    losing: String,
    tree: Tree,
    piles: Vec<Pile>,
    /// The position that the lines are about now, and the moves from it that they have covered.
    subject: Vec<Pile>,
    covered: Vec<Ply>,
    is_cut: bool,
    /// The game of a table of heaps, and the heaps of its row.
    shown: (usize, Vec<u64>),
}

impl Checker {
    /// The legal moves that `phrase` describes, with the positions that they leave.
    fn moves(&self, piles: &[Pile], phrase: &str) -> Vec<(Ply, Vec<Pile>)> {
        let (sum, mut options) = (self.tree.sum(piles), self.tree.options(piles));
        match read(
            r"take (\d+) (?:or|to) (\d+)(?: from heap (\d+))?, leaving (.*)",
            phrase,
        ) {
            None => options.retain(|(ply, _)| format!("{:#}", sum.describe(*ply)) == phrase),
            Some(parts) => {
                let (takes, index) = (
                    numbers(&parts[..2].join(" ")),
                    parts[2].parse().unwrap_or(1) - 1,
                );
                options.retain(|(ply, _)| {
                    ply.index == index && (takes[0]..=takes[1]).contains(&ply.take)
                });
                assert_eq!(options.len() as u64, takes[1] - takes[0] + 1, "{phrase}");
                let stones = sum.heaps()[index].to_u64().unwrap();
                assert!(
                    options
                        .iter()
                        .all(|(ply, _)| is_listed(&parts[3], stones - ply.take))
                );
            }
        }
        assert!(!options.is_empty(), "{phrase} is not a move");
        options
    }

    /// The pile that has the heap `number`, counted from 1.
    fn pile(&self, number: u64) -> Pile {
        let copies =
            |pile: &Pile| 1 + usize::from(matches!(self.tree.games[pile.0], Rules::Wythoff));
        let mut heaps = self.piles.iter().flat_map(|pile| vec![*pile; copies(pile)]);
        heaps.nth(number as usize - 1).unwrap()
    }

    fn check(&mut self, line: &str) {
        let piles = self.piles.clone();
        if let Some(parts) = read(
            r"To win, (.*)\. That position loses for the other player\.",
            line,
        ) {
            self.subject = self.moves(&piles, &parts[0]).remove(0).1;
            assert_eq!(self.tree.outcome(&self.subject), Loss);
        } else if let Some(parts) = read(r"No move is legal, and whoever cannot move (\w+)\.", line)
        {
            assert!(self.tree.options(&piles).is_empty());
            assert_eq!(parts[0] == "wins", self.tree.misere);
        } else if line == "The other player then has no legal move." {
            assert!(self.tree.options(&self.subject).is_empty());
        } else if line.ends_with("every move has a winning reply:") {
            assert_eq!(self.tree.outcome(&self.subject), Loss);
        } else if let Some(parts) = read(
            "  (.*): (then .*|the other player cannot move, and wins)",
            line,
        ) {
            for (ply, next) in self.moves(&self.subject, &parts[0]) {
                self.covered.push(ply);
                self.check_reply(&next, &parts[1]);
            }
        } else if line.starts_with("  (and so on") {
            self.is_cut = true;
        } else if line.starts_with("Each reply leaves") {
            let options = self.tree.options(&self.subject);
            assert!(
                self.is_cut
                    || options
                        .iter()
                        .map(|option| option.0)
                        .eq(self.covered.clone())
            );
        } else if let Some(parts) = read(r"A heap of n is (.*); that is proved for every n\.", line)
        {
            self.check_rule(&parts[0]);
        } else if let Some(parts) = read(r"loses exactly when the product .* is (.*)\.", line) {
            self.losing = parts[0].replace(" or ", ", ");
        } else if let Some(parts) = read(
            r"(This position is|The move leaves) (?:.* = )?(.*), which (loses|does not lose)\.",
            line,
        ) {
            let is_first = parts[0].starts_with("This");
            let outcome = self
                .tree
                .outcome(if is_first { &piles } else { &self.subject });
            assert_eq!(parts[2] == "loses", outcome == Loss);
            let is_listed = self.losing.split(", ").any(|word| word == parts[1]);
            assert!(self.losing.starts_with("one of") || is_listed == (outcome == Loss));
        } else if let Some(parts) = read(
            r"  (.*) repeats every (\d+), so heap (\d+) .* heap (\d+)\.",
            line,
        ) {
            let [period, heap, like] = [1, 2, 3].map(|at| numbers(&parts[at])[0]);
            assert!(like < heap && (heap - like) % period == 0);
        } else if line.starts_with("These heaps have a misère quotient") {
            // The quotient itself is checked in `misere`.
        } else if line.starts_with("Here ") {
            assert!(numbers(line).chunks(3).all(|sum| sum[0] % sum[1] == sum[2]));
        } else if let Some(parts) = read("The .* for (.*), each found from .*", line) {
            let is_named = |rules: &Rules| rules.game().brief() == parts[0];
            self.shown.0 = self.tree.games.iter().position(is_named).unwrap();
        } else if line.starts_with("  n ") {
            self.shown.1 = numbers(line);
        } else if !self.shown.1.is_empty() {
            self.check_row(line);
        } else {
            self.check_values(line);
        }
    }

    fn check_row(&mut self, line: &str) {
        let cells = Vec::from_iter(line.split_whitespace());
        assert_eq!(cells.len(), self.shown.1.len());
        for (heap, cell) in std::mem::take(&mut self.shown.1).into_iter().zip(cells) {
            let pile = [(self.shown.0, heap, 0)];
            match cell.parse() {
                Ok(value) => assert_eq!(self.tree.nimber(&pile), value),
                Err(_) => assert_eq!(self.tree.outcome(&pile) == Loss, cell == "L"),
            }
        }
    }

    fn check_reply(&mut self, next: &[Pile], reply: &str) {
        let options = self.tree.options(next);
        let left = match reply.strip_prefix("then ") {
            None => return assert!(options.is_empty() && self.tree.misere),
            Some(reply) if reply.starts_with("take enough") => {
                let wanted = vec![(next[0].0, numbers(reply)[0], 0)];
                options
                    .into_iter()
                    .find(|option| option.1 == wanted)
                    .unwrap()
                    .1
            }
            Some(reply) => self.moves(next, reply).remove(0).1,
        };
        assert_eq!(self.tree.outcome(&left), Loss);
    }

    fn check_rule(&mut self, rule: &str) {
        for n in 0..200 {
            let holds = |clause: &str| {
                clause.split(" and ").all(|term| {
                    match (term.split_once(" is "), &numbers(term)[..]) {
                        (Some(("n", list)), _) => is_listed(list, n),
                        (Some((_, list)), [modulus, ..]) => is_listed(list, n % modulus),
                        (_, [least]) => n >= *least,
                        _ => panic!("{rule}"),
                    }
                })
            };
            let loses = match rule.strip_prefix("losing exactly when ") {
                Some(clauses) => clauses.split(", or when ").any(holds),
                None => rule == "always losing",
            };
            assert_eq!(
                self.tree.outcome(&[(self.piles[0].0, n, 0)]) == Loss,
                loses,
                "{rule}"
            );
        }
    }

    fn check_values(&mut self, line: &str) {
        let piles = self.piles.clone();
        if let Some(parts) = read(r"  (heaps? \d+|nim-sum).*: +(\d+) = ([01]+)", line) {
            let of = numbers(&parts[0])
                .first()
                .map_or(piles, |&number| vec![self.pile(number)]);
            let value = self.tree.nimber(&of);
            assert_eq!(
                (parts[1].parse(), u64::from_str_radix(&parts[2], 2)),
                (Ok(value), Ok(value))
            );
        } else if line.starts_with("The winning move turns") {
            let [before, after, total, total_after] = numbers(line)[..] else {
                panic!("{line}")
            };
            let subject = self.subject.clone();
            assert_eq!(
                [total, total_after],
                [self.tree.nimber(&piles), self.tree.nimber(&subject)]
            );
            let changed = piles
                .iter()
                .zip(&subject)
                .find(|(old, new)| old != new)
                .unwrap()
                .0;
            assert_eq!(
                (before, before ^ after),
                (self.tree.nimber(&[*changed]), total ^ total_after)
            );
        } else if let Some(parts) = read("The values that can be lowered .*: (.*)", line) {
            let total = self.tree.nimber(&piles);
            let values = piles.iter().map(|&pile| self.tree.nimber(&[pile]));
            let highest = values.filter(|value| value >> total.ilog2() & 1 == 1);
            assert!(
                highest
                    .flat_map(|value| [value, value ^ total])
                    .eq(numbers(&parts[0]))
            );
        } else if line.starts_with("The winning move leaves the value") {
            assert_eq!(
                numbers(line).last(),
                Some(&self.tree.nimber(&self.subject.clone()))
            );
        } else if let Some(parts) = read(
            r"(The heap|The pair|Heaps? \d+).* has the value (\d+), .*",
            line,
        ) {
            self.subject = vec![self.pile(numbers(&parts[0]).pop().unwrap_or(1))];
            assert_eq!(
                parts[1].parse(),
                Ok(self.tree.nimber(&self.subject.clone()))
            );
        } else if let Some(parts) = read("  (.*): value (.*)", line) {
            let (next, mut values) = (
                self.moves(&self.subject, &parts[0]).remove(0).1,
                numbers(&parts[1]),
            );
            assert_eq!(values.pop(), Some(self.tree.nimber(&next)));
            assert!(
                values.is_empty()
                    || next
                        .iter()
                        .map(|&pile| self.tree.nimber(&[pile]))
                        .eq(values)
            );
        } else {
            self.check_theory(line);
        }
    }

    /// The k-multiple game's and Wythoff's own reasons.
    fn check_theory(&mut self, line: &str) {
        let (game, stones, _) = self.piles[0];
        let (mut normal, found) = (Tree::new(self.tree.games.clone(), false), numbers(line));
        let mut is_term = |n: &u64| *n > 60 || normal.outcome(&[(game, *n, 0)]) == Loss;
        if line.starts_with("The losing openings are") {
            let last = found[found.len() - 1].min(60);
            assert!(
                (1..=last)
                    .filter(is_term)
                    .eq(found.into_iter().filter(|&term| term <= last))
            );
        } else if line.starts_with("Using the largest") {
            let mut rest = stones - u64::from(self.tree.misere);
            assert_eq!(found[0], rest);
            for term in &found[1..] {
                assert!(rest > 60 || (1..=rest).rfind(&mut is_term) == Some(*term));
                rest -= term;
            }
            assert_eq!(rest, 0);
        } else if line.starts_with("That part is") {
            assert_eq!(found[1], self.tree.options(&self.piles).len() as u64);
            assert_eq!(
                line.contains("within"),
                self.tree.outcome(&self.piles.clone()) == Win
            );
        } else if line.starts_with("  take") {
            let next = [(game, stones - found[0], found[0])];
            assert_eq!(self.tree.outcome(&next), Loss);
            if let [_, parts @ .., reply, smallest] = &found[..] {
                assert_eq!(
                    parts.iter().sum::<u64>() + u64::from(line.contains("the last stone")),
                    next[0].1
                );
                assert!(*reply == self.tree.options(&next).len() as u64 && reply < smallest);
            }
        } else if line.starts_with("The losing pairs are") {
            assert!(
                found
                    .chunks(2)
                    .all(|pair| self.tree.outcome(&[(game, pair[0], pair[1])]) == Loss)
            );
        } else if line.contains("the losing pair with d") {
            let (_, one, other) = self.subject[0];
            assert_eq!(found, [one.min(other), one.max(other), one.abs_diff(other)]);
            assert_eq!(self.tree.outcome(&self.subject.clone()), Loss);
        } else if line.contains("d * (1 + sqrt 5) / 2") {
            for d in if self.tree.misere { found[0] } else { 0 }..6 {
                let low = (d + (5 * d * d).isqrt()) / 2;
                assert_eq!(self.tree.outcome(&[(game, low, low + d)]), Loss);
            }
        } else if line.starts_with("They are the") {
            let terms = Vec::from_iter((1..=21).filter(is_term));
            match line.contains("Fibonacci") {
                true => assert_eq!(terms, [1, 2, 3, 5, 8, 13, 21]),
                false => assert_eq!(terms, [1, 2, 4, 8, 16]),
            }
        } else if line.ends_with("the only part of its sum.") {
            assert!(found[0] == stones - u64::from(self.tree.misere) && is_term(&found[0]));
        } else {
            // What is left states a definition or a theorem, and nothing of this position.
            let general = [
                "A nim-value",
                "Several",
                "A position",
                "In misère",
                "A heap of Nim",
                "After x",
                "By Schwenk",
                "after it",
                "Each ",
                "No two",
                "Whoever",
                "Only the",
            ];
            assert!(
                general.iter().any(|start| line.starts_with(start)),
                "unchecked: {line}"
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_statement_is_true((games, piles) in any_position(), misere: bool, by_nimbers: bool) {
        let by = if by_nimbers { Sequence::Nimbers } else { Sequence::Outcomes };
        let mut tree = Tree::new(games, misere);
        let lines = Engine::default().with_misere(misere).explain(&tree.sum(&piles), by)?;
        prop_assert_eq!(lines[0].starts_with("To win"), !tree.winning_moves(&piles).is_empty());
        prop_assert!(lines.len() <= 32);
        let subject = piles.clone();
        let mut checker = Checker { losing: String::new(), tree, piles, subject, covered: Vec::new(), is_cut: false, shown: (0, Vec::new()) };
        lines.iter().for_each(|line| checker.check(line));
    }
}

#[test]
fn a_range_of_takes_is_one_line() {
    let lines = Engine::default()
        .explain(&sum("1-1000", [5_000]), Sequence::Outcomes)
        .unwrap();
    assert!(lines[0].starts_with("To win, take 996, leaving 4004."));
    assert_eq!(
        lines[4],
        "  take 1 to 1000, leaving 3004 to 4003: then take enough to leave 3003"
    );
    assert_eq!(lines.len(), 6);
}

#[test]
fn a_heap_that_does_not_exist_shows_no_value() {
    let sum = sum("n where n != 2 -> n%2 of n-1", [5]);
    let lines = Engine::default().explain(&sum, Sequence::Nimbers).unwrap();
    assert_eq!(lines[3..5], ["  n 0 1 2 3 4 5", "    0 1 - 0 1 0"]);
}
