//! Parts the values of the parameters into pieces, and chooses the units of each.

use itertools::{Itertools, chain};
use laststone_base::{Error, Result};
use laststone_rules::MAX_UNKNOWNS;
use laststone_rules::expression::{Binary, Expr, Unary};

use super::digits::{UNFIT, is_linear, op};
use super::{Change, Digits, Family, KEY, Piece};
use crate::{Automaton, Track, VALUE, legality};

/// A test of the parameters, and the units that are used where it holds.
type Part = (Expr, Vec<Expr>);

impl Family<'_> {
    /// Gives `decide` the positions of each piece of `sentence`, in the first digits that it can
    /// use.
    pub(super) fn by_pieces<T>(
        &self,
        sentence: &Expr,
        decide: impl Fn(Digits, &Automaton) -> Result<T>,
    ) -> Result<Vec<(Piece, T)>> {
        let (logic, numbers) = (self.logic, Vec::from_iter(0..self.game.names.len()));
        let mut parts = self.part((self.domain.clone(), Vec::new()), sentence)?;
        let tests = self.game.moves.iter().flat_map(legality);
        for test in tests.filter(|test| !test.nodes().all(is_linear)) {
            parts = self.part_each(parts, &test)?;
        }
        let decide = |domain: &Expr, changes: &[Change]| {
            let digits = Digits { logic, changes };
            let all = digits.every(&logic.constant(Vec::new(), true)?, &numbers)?;
            let mut tests = [domain].into_iter().chain(&self.game.region);
            let positions = tests.try_fold(all, |set, test| digits.truth(&set, test))?;
            decide(digits, &positions)
        };
        let mut pieces = Vec::new();
        'parts: for (domain, units) in parts {
            let mut obstacle = None;
            for changes in self.changes(&units) {
                match decide(&domain, &changes) {
                    Err(unfit @ Error::NoProof(_)) => obstacle = obstacle.or(Some(unfit)),
                    result => {
                        pieces.push((Piece { domain, changes }, result?));
                        continue 'parts;
                    }
                }
            }
            return Err(obstacle.unwrap_or(UNFIT));
        }
        Ok(pieces)
    }

    /// Parts a domain by the tests of the parameters that guard a branch of `expr`. Each part gains
    /// the units of the branches that it takes.
    fn part(&self, (domain, mut units): Part, expr: &Expr) -> Result<Vec<Part>> {
        let is_met = |test: &Expr| {
            let both = self.logic.truth(&op(Binary::And, &domain, test));
            both.map(|both| !both.is_empty())
        };
        let done = &Expr::Number(0);
        let (test, branches) = match expr {
            Expr::If(all) => (Some(&all[0]), vec![&all[1], &all[2]]),
            Expr::Binary(Binary::And, both) => (Some(&both[0]), vec![&both[1], done]),
            Expr::Binary(Binary::Or, both) => (Some(&both[0]), vec![done, &both[1]]),
            Expr::Binary(_, both) => (None, both.iter().collect()),
            Expr::Unary(_, of) | Expr::In(of, _) => (None, vec![&**of]),
            Expr::Number(_) | Expr::Variable(_) => (None, Vec::new()),
        };
        if let Some(test) = test.filter(|test| self.is_fixed(test)) {
            let sides = [test.clone(), Expr::unary(Unary::Not, test.clone())];
            let (are_met, mut parts) = ([is_met(&sides[0])?, is_met(&sides[1])?], Vec::new());
            for side in (0..2).filter(|&side| are_met[side]) {
                let domain = match are_met[1 - side] {
                    true => op(Binary::And, &domain, &sides[side]),
                    false => domain.clone(),
                };
                parts.extend(self.part((domain, units.clone()), branches[side])?);
            }
            return Ok(parts);
        }
        let is_unit = |it: &&&Expr| !is_linear(expr) && self.is_fixed(it);
        for unit in branches.iter().filter(is_unit) {
            if !units.contains(unit) && !is_met(&op(Binary::Less, unit, &Expr::Number(1)))? {
                units.push((*unit).clone());
            }
        }
        chain(test, branches).try_fold(vec![(domain, units)], |parts, it| self.part_each(parts, it))
    }

    fn part_each(&self, parts: Vec<Part>, expr: &Expr) -> Result<Vec<Part>> {
        let parted = parts.into_iter().map(|part| self.part(part, expr));
        parted.flatten_ok().collect()
    }

    /// The ways to use one or two of the `units`, the cheapest first. A change splits the heaps, and
    /// perhaps also the unknowns and the other parameters, and the nim-value too.
    fn changes(&self, units: &[Expr]) -> Vec<Vec<Change>> {
        let change = |unit: &Expr, below: Track| {
            let others = (0..self.game.names.len() + MAX_UNKNOWNS).chain([VALUE]);
            let others = others.filter(|&at| at < below && !unit.uses(at));
            let split = others.chain(self.heaps()).chain([KEY]).collect();
            let unit = unit.clone();
            Change { unit, split }
        };
        let one = |below| units.iter().map(move |unit| vec![change(unit, below)]);
        // A second unit is for a second parameter, since the carries of one are bounded.
        let twos = units.iter().permutations(2);
        let twos = twos.filter(|_| self.parameters.len() > 1);
        let twos = twos.map(|units| vec![change(units[0], 0), change(units[1], VALUE)]);
        let (unit, split) = (Expr::Number(1), Vec::new());
        let none = vec![Change { unit, split }];
        chain!(one(0), twos, one(VALUE), one(KEY), [none]).collect()
    }
}
