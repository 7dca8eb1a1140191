//! The checker for a rule about every value of a game's *parameters*, the numbers that no move
//! changes.
//!
//! The argument is the crate's own: play ends, and the rule meets the equation of the game
//! everywhere. But `n % (k + 1)` multiplies two unknowns, so no automaton reads it. Two steps make
//! one that does.
//!
//! 1. The values of the parameters are parted into *pieces*, by the rule's own tests of them. A
//!    piece is only ever replaced by its parts where a test holds and where it fails, so the pieces
//!    cover every value. No move leaves its piece.
//! 2. In each piece, the heaps are written as two digits: a quotient and a remainder by some *unit*
//!    such as k + 1, which is checked to be at least 1 there. Every sentence about the numbers is
//!    then one about sums of their digits, as `digits` shows, or else it is refused.
//!
//! A poor choice of pieces or of units can so only cost a proof. It cannot make a false one.

mod digits;
mod pieces;
mod sentences;

use itertools::Itertools;
use laststone_base::{Error, Of, Result};
use laststone_rules::expression::{Binary, Expr};
use laststone_rules::{Part, Written};

pub use self::digits::{Change, Digits, is_linear, op, tracks};
pub use self::sentences::agree;
use crate::{Automaton, Logic, MAY_NOT_END, Reading, Track, VALUE, is_lower};

/// The track of a number that is compared, to find the first position of a set.
const KEY: Track = VALUE + 1;

/// The positions of a game whose parameters pass a test.
pub struct Family<'a> {
    logic: Logic<'a>,
    game: &'a Written,
    of: Of,
    parameters: Vec<Track>,
    domain: Expr,
}

/// Some values of the parameters, and the digits in which their positions are read.
#[derive(Clone)]
pub struct Piece {
    pub domain: Expr,
    pub changes: Vec<Change>,
}

/// For each piece and each move, the positions, values and unknowns for which the move leaves that
/// nim-value, or a loss. Only a rule that the checker has passed gives one.
#[derive(Clone)]
pub struct FamilyProof(Vec<(Piece, Vec<Automaton>)>);

/// For each piece that has some positions of a kind, the first of them.
pub type Firsts = Vec<(Piece, Automaton)>;

impl FamilyProof {
    pub fn pieces(&self) -> &[(Piece, Vec<Automaton>)] {
        &self.0
    }
}

impl<'a> Family<'a> {
    /// Of the tests that make up `region`, only those of the parameters alone narrow it.
    pub fn new(logic: Logic<'a>, game: &'a Written, of: Of, region: Option<&Expr>) -> Self {
        let mut family = Self {
            logic,
            game,
            of,
            parameters: game.parameters(),
            domain: Expr::Number(1),
        };
        let tests = region.into_iter().chain(&game.region).cloned();
        let tests = tests.flat_map(Expr::conjuncts);
        let domain = Expr::join(Binary::And, tests.filter(|test| family.is_fixed(test)));
        family.domain = domain.unwrap_or(family.domain);
        family
    }

    pub fn heaps(&self) -> impl Iterator<Item = Track> {
        (0..self.game.names.len()).filter(|at| !self.parameters.contains(at))
    }

    pub fn domain(&self) -> &Expr {
        &self.domain
    }

    /// Proves that `formula` is the condition for losing, or the nim-value. Or else it gives the
    /// first positions where the equation fails, by the `measure`, with any true nim-value. The
    /// formula is right before such a position, so it is truly wrong there.
    pub fn check(&self, formula: &Expr, measure: &[Expr]) -> Result<Result<FamilyProof, Firsts>> {
        let logic = self.logic;
        let value = Vec::from_iter((self.of == Of::Nimbers).then_some(VALUE));
        let pieces = self.by_pieces(formula, |digits, positions| {
            let valued = digits.every(positions, &value)?;
            let claimed = digits.truth(&valued, &self.says(formula))?;
            for key in measure {
                require(digits, positions, &Expr::binary(Binary::AtLeast, key, 0))?;
            }
            let nothing = logic.constant(Vec::new(), false)?;
            let (mut reached, mut can_move, mut moves) = (nothing.clone(), nothing, Vec::new());
            for rule in self.game.moves.iter().map(Reading::new) {
                let legal = self.legal(digits, positions, &rule)?;
                for Part { count, numbers } in &rule.parts {
                    let left = digits.truth(&legal, count.as_ref().unwrap_or(&Expr::Number(1)))?;
                    require(digits, &left, &is_lower(measure, numbers))?;
                }
                let leaves = self.says(&self.leaves(&rule, formula)?);
                let leads = digits.truth(&digits.every(&legal, &value)?, &leaves)?;
                reached = logic.or(&reached, &digits.exists(&rule.tracks, &leads)?)?;
                if self.of == Of::Misere {
                    can_move = logic.or(&can_move, &digits.exists(&rule.tracks, &legal)?)?;
                }
                let numbers = [crate::tracks(self.of, self.game.names.len()), rule.tracks].concat();
                moves.push(logic.over(tracks(digits.changes, &numbers), &leads)?);
            }
            let missed = logic.and_not(&valued, &reached)?;
            let wrong = match self.of {
                Of::Outcomes => logic.combine(&claimed, &missed, |a, b| a != b)?,
                Of::Misere => {
                    logic.combine(&claimed, &logic.and(&missed, &can_move)?, |a, b| a != b)?
                }
                // The value itself must be missed by the moves, and none below it.
                Of::Nimbers => {
                    let below = op(Binary::Less, &Expr::Variable(VALUE), formula);
                    let too_high = digits.exists(&value, &digits.truth(&missed, &below)?)?;
                    let right = digits.exists(&value, &logic.and(&missed, &claimed)?)?;
                    logic.and_not(&missed, &logic.and_not(&right, &too_high)?)?
                }
            };
            Ok((moves, self.first(digits, wrong, measure, &value)?))
        })?;
        let wrong = pieces.iter().filter(|(_, (_, first))| !first.is_empty());
        let wrong = Vec::from_iter(wrong.map(|(piece, (_, first))| (piece.clone(), first.clone())));
        let moves = pieces.into_iter().map(|(piece, (moves, _))| (piece, moves));
        let proof = wrong.is_empty().then(|| FamilyProof(moves.collect()));
        Ok(proof.ok_or(wrong))
    }

    /// That a rule whose value is `value` calls a position a loss, or gives it the nim-value
    /// [`VALUE`].
    fn says(&self, value: &Expr) -> Expr {
        match self.of {
            Of::Nimbers => op(Binary::Equal, &Expr::Variable(VALUE), value),
            _ => value.clone(),
        }
    }

    /// The `positions`, each with the unknowns for which a move is legal.
    fn legal(&self, digits: Digits, positions: &Automaton, rule: &Reading) -> Result<Automaton> {
        // Bounds by the parameters go first, since a carry must be bounded.
        let reads_heap = |test: &Expr| self.heaps().any(|heap| test.uses(heap));
        let tests = rule.tests.iter().cloned().flat_map(Expr::conjuncts);
        let all = digits.every(positions, &rule.tracks)?;
        tests
            .sorted_by_key(reads_heap)
            .try_fold(all, |legal, test| digits.truth(&legal, &test))
    }

    /// The `formula` of what a move leaves, or the nim-sum of those if it leaves several positions.
    fn leaves(&self, rule: &Reading, formula: &Expr) -> Result<Expr> {
        let value = |part: &Part| match (&part.count, formula.with(&part.numbers)) {
            (None, value) => value,
            (Some(count), value) => {
                let is_odd = op(Binary::Remainder, count, &Expr::Number(2));
                Expr::If(Box::new([is_odd, value, Expr::Number(0)]))
            }
        };
        let is_decided =
            self.of == Of::Nimbers || matches!(rule.parts[..], [Part { count: None, .. }]);
        let sum = Expr::join(Binary::Xor, rule.parts.iter().map(value));
        sum.filter(|_| is_decided).ok_or(Error::NoProof(
            "outcomes alone do not decide a game that splits",
        ))
    }

    /// The first tuple of `set`: by its parameters, its `measure`, its numbers, and then `more`.
    fn first(
        &self,
        digits: Digits,
        mut set: Automaton,
        measure: &[Expr],
        more: &[Track],
    ) -> Result<Automaton> {
        if set.is_empty() {
            return Ok(set);
        }
        let logic = self.logic;
        let lowest = |set: Automaton, numbers: &[Track]| {
            let mut tracks = tracks(digits.changes, numbers).into_iter();
            tracks.try_fold(set, |set, track| {
                let taken = logic.only(vec![track], &set)?;
                logic.and(&set, &logic.least(track, &taken)?)
            })
        };
        set = lowest(set, &self.parameters)?;
        for key in measure {
            let is_key = op(Binary::Equal, &Expr::Variable(KEY), key);
            let keyed = digits.truth(&digits.every(&set, &[KEY])?, &is_key)?;
            set = digits.exists(&[KEY], &lowest(keyed, &[KEY])?)?;
        }
        lowest(
            set,
            &[&Vec::from_iter(0..self.game.names.len()), more].concat(),
        )
    }

    /// Whether `expr` is linear, and reads only parameters.
    fn is_fixed(&self, expr: &Expr) -> bool {
        expr.nodes().all(|node| match node {
            Expr::Variable(place) => self.parameters.contains(place),
            _ => is_linear(node),
        })
    }
}

/// Fails unless the measure passes `test` throughout `set`.
fn require(digits: Digits, set: &Automaton, test: &Expr) -> Result<()> {
    match digits.falsehood(set, test)?.is_empty() {
        true => Ok(()),
        false => Err(MAY_NOT_END),
    }
}
