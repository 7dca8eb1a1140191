//! The answers of a theorem with parameters, for numbers of any size.

use std::sync::Arc;

use itertools::{Itertools, chain};
use laststone_base::{Error, Meter, Of, Result};
use laststone_check::family::{Change, FamilyProof, Piece, tracks};
use laststone_check::{Automaton, Logic, Reading, Track, VALUE};
use laststone_rules::Written;
use laststone_rules::expression::{Binary, Expr};
use num_bigint::{BigInt, BigUint};

use crate::algebra::{all, by};
use crate::rule::{DIGIT, ONLY_SOME, asked, signed, way};
use crate::{ProvedRule, Read, Theorem};

pub struct FamilyRule {
    pub theorem: Theorem,
    pub proof: FamilyProof,
    pub grounds: Vec<String>,
}

/// The digits of numbers, for one value of each parameter.
pub struct Units<'a>(Vec<(&'a Change, BigUint)>);

impl<'a> Units<'a> {
    pub fn new(piece: &'a Piece, position: &[BigUint]) -> Self {
        let unit = |change: &Change| change.unit.exact(&signed(position)).ok()?.to_biguint();
        let changes = piece.changes.iter();
        let units = changes.map(|it| (it, unit(it).unwrap_or_default()));
        Self(units.collect())
    }

    fn of(&self, track: Track) -> impl Iterator<Item = &BigUint> {
        let own = self.0.iter().filter(move |it| it.0.split.contains(&track));
        own.map(|(_, unit)| unit)
    }

    pub fn digits(&self, track: Track, number: &BigUint) -> Vec<BigUint> {
        let (mut digits, mut rest) = (Vec::new(), number.clone());
        for unit in self.of(track) {
            digits.push(&rest / unit);
            rest %= unit;
        }
        chain(digits, [rest]).collect()
    }

    fn numbers(&self, tracks: &[Track], digits: &[BigUint]) -> Vec<BigUint> {
        let (mut digits, one) = (digits.iter(), BigUint::from(1u8));
        let number = |&track: &Track| {
            let units = self.of(track).chain([&one]);
            units.zip(&mut digits).map(|(a, b)| a * b).sum()
        };
        tracks.iter().map(number).collect()
    }

    /// The numbers with these `tracks` that `only` accepts. Those of a position come first.
    pub fn read(
        logic: Logic,
        piece: &Piece,
        only: &Automaton,
        numbers: &[Track],
    ) -> Result<Vec<BigUint>> {
        let only = logic.over(tracks(&piece.changes, numbers), only)?;
        let digits = only.shortest().unwrap_or_default();
        // The last unit's parameters have one digit each. They give the others, and those the heaps.
        let rounds = 0..=piece.changes.len();
        let unknown = vec![BigUint::ZERO; numbers.len()];
        Ok(rounds.fold(unknown, |known, _| {
            Units::new(piece, &known).numbers(numbers, &digits)
        }))
    }
}

impl FamilyRule {
    pub(super) fn numbers(&self) -> Vec<Track> {
        (0..self.game().names.len()).collect()
    }

    /// The condition for losing.
    pub(super) fn loses(&self) -> Expr {
        match (self.theorem.of, &self.theorem.formula) {
            (Of::Nimbers, value) => by(value, Binary::Equal, 0),
            (_, loses) => loses.clone(),
        }
    }

    /// The place of the piece that has `position`.
    pub(super) fn piece(&self, position: &[BigUint]) -> Result<usize> {
        let (position, mut pieces) = (signed(position), self.proof.pieces().iter());
        let piece = pieces.position(|(piece, _)| piece.domain.holds_exactly(&position) == Ok(true));
        piece.ok_or(ONLY_SOME)
    }
}

impl ProvedRule for FamilyRule {
    fn game(&self) -> &Arc<Written> {
        &self.theorem.game
    }

    fn region(&self) -> Option<&Expr> {
        self.theorem.region.as_ref()
    }

    fn value(&self, position: &[BigUint]) -> BigUint {
        // The checker has read the formula at every position that is covered, so it has a value.
        let value = self.theorem.formula.exact(&signed(position));
        let value = value.unwrap_or_default();
        match self.theorem.of {
            Of::Nimbers => value.into_parts().1,
            _ => (value == BigInt::ZERO).into(),
        }
    }

    fn ways(
        &self,
        rule: usize,
        position: &[BigUint],
        value: &BigUint,
        meter: &Meter,
        each: &mut dyn FnMut(&[BigInt]) -> bool,
    ) -> Result<()> {
        let (piece, moves) = &self.proof.pieces()[self.piece(position)?];
        let units = Units::new(piece, position);
        let reading = Reading::new(&self.game().moves[rule]);
        let value = (self.theorem.of == Of::Nimbers).then_some((VALUE, value));
        let given = position.iter().enumerate().chain(value);
        let given = Vec::from_iter(given.flat_map(|(track, number)| units.digits(track, number)));
        let steps = DIGIT * given.iter().map(|digit| digit.bits() + 1).sum::<u64>();
        let mut outcome = Ok(true);
        moves[rule].completions(&given, &mut |digits| {
            let numbers = units.numbers(&reading.tracks, digits);
            let way = way(&reading, [position, &numbers]);
            outcome = meter.spend(steps).and(way).map(|way| each(&way));
            outcome == Ok(true)
        });
        outcome.map(drop)
    }

    /// There is one only if the formula never divides by a parameter.
    fn machine(&self, of: Of, test: Option<&Expr>, meter: &Meter) -> Result<Automaton> {
        let (logic, width) = (Logic::binary(meter), self.game().names.len());
        let machine = match of {
            Of::Nimbers => logic.claim(of, &self.theorem.formula)?,
            _ => logic.truth(&self.loses())?,
        };
        let machine = logic.and(&machine, &asked(self, logic, test)?)?;
        logic.over(laststone_check::tracks(of, width), &machine)
    }

    fn grounds(&self) -> Vec<String> {
        self.grounds.clone()
    }

    fn count(
        &self,
        _: Of,
        ends: [&BigUint; 2],
        test: Option<&Expr>,
        meter: &Meter,
    ) -> Result<BigUint> {
        match self.machine(Of::Outcomes, test, meter) {
            Ok(losses) => losses.count(ends[0], ends[1], meter),
            Err(_) => self.count_by_members(ends, test, meter),
        }
    }

    fn losses(
        &self,
        _: Of,
        ends: [&BigUint; 2],
        test: Option<&Expr>,
        meter: &Meter,
        each: &mut dyn FnMut(&[BigUint]) -> bool,
    ) -> Result<()> {
        let (ranges, mut tests) = self.narrowed(ends, test);
        tests.push(self.loses());
        let (test, mut steps) = (all(tests), 0);
        let ends = |range: &[BigUint; 2]| {
            Some(i64::try_from(&range[0]).ok()?..=i64::try_from(&range[1]).ok()?)
        };
        let ranges: Option<Vec<_>> = ranges.iter().map(ends).collect();
        let ranges = ranges.ok_or(Error::NumberTooLarge)?;
        for position in ranges.into_iter().multi_cartesian_product() {
            // A list may be as long as its reader likes, so each loss need only be affordable.
            steps += 100;
            meter.afford(steps)?;
            if test.holds(&position).map_err(|_| Error::NumberTooLarge)? {
                steps = 0;
                if !each(&Vec::from_iter(
                    position.iter().map(|&it| (it as u64).into()),
                )) {
                    break;
                }
            }
        }
        Ok(())
    }
}
