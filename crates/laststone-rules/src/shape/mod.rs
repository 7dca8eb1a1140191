//! Which built-in game a written one is. Its form shows that for most sets. For the rest, the moves
//! of a few positions suggest a game, and the checker decides whether all the moves are the same.

mod set;

use std::collections::BTreeSet;
use std::sync::Arc;

use laststone::Octal;
use laststone_base::{Meter, Resources, Work};

use crate::{Game, Kind, Pile, Ruleset, STEPS_A_TRY, Written};

/// A heap from which every move of every octal code can be made.
const SAMPLE: u64 = 130;
/// The most moves that are tried in one position.
const TRIES: u64 = 10_000;

/// A built-in game that a written one resembles.
#[derive(Debug, PartialEq, Eq)]
pub enum Likeness {
    Is(Game),
    /// It has the same moves in the positions that were looked at.
    Seems(Game),
}

impl Written {
    pub fn likeness(self: &Arc<Self>) -> Option<Likeness> {
        if self.region.is_some() {
            return None;
        }
        let alike = |known: Option<Game>, piles: &[Vec<u64>]| {
            let is_same =
                |known: &Game, pile: &[u64]| options(self, pile) == options(known.ruleset(), pile);
            let known = known.filter(|known| piles.iter().all(|pile| is_same(known, pile)));
            known.map(Likeness::Seems)
        };
        let heaps = Vec::from_iter((0..64).chain([SAMPLE + 1]).map(|heap| vec![heap]));
        match self.names.len() {
            1 => set::by_form(self)
                .map(Likeness::Is)
                .or_else(|| alike(set::by_sample(self), &heaps))
                .or_else(|| alike(code(self), &heaps)),
            2 if !self.splits() => alike(Some(Game(Kind::Wythoff)), &[vec![1, 1], vec![5, 7]]),
            _ => None,
        }
    }
}

fn meter(tries: u64) -> Meter {
    let resources = Resources::default().with_budget(tries * STEPS_A_TRY);
    Meter::new(Work::Table, &resources)
}

/// The numbers that each move leaves, unless those are too many for any built-in game. Single heaps
/// are ascending, and without zeros.
fn options(rules: &dyn Ruleset, pile: &[u64]) -> Option<BTreeSet<Pile>> {
    let (mut all, mut is_plain) = (BTreeSet::new(), true);
    let each = rules.each_option(pile, &meter(TRIES), &mut |_, left| {
        let mut numbers = Pile::new();
        for (own, count) in &left.0 {
            numbers.extend(own.repeat(*count.min(&3) as usize));
        }
        if pile.len() == 1 {
            numbers.retain(|heap| *heap > 0);
            numbers.sort_unstable();
        }
        is_plain = numbers.len() <= 2 && numbers.iter().max() <= pile.iter().max();
        all.insert(numbers);
        Ok(is_plain)
    });
    each.ok().filter(|()| is_plain).map(|()| all)
}

/// Nim, Grundy's game or the octal code that its small heaps suggest.
fn code(game: &Arc<Written>) -> Option<Game> {
    let sample = options(game, &[SAMPLE]).filter(|sample| !sample.is_empty())?;
    for known in [Kind::Nim, Kind::Octal(Octal::GRUNDY)].map(Game) {
        if options(known.ruleset(), &[SAMPLE]).as_ref() == Some(&sample) {
            return Some(known);
        }
    }
    let mut digits = [0; 64];
    for left in &sample {
        let take = SAMPLE.checked_sub(left.iter().sum())?;
        *digits.get_mut(take as usize)? |= 1 << left.len();
    }
    for (heap, digit) in (0..).zip(&mut digits) {
        *digit |= u8::from(options(game, &[heap])?.contains(&Pile::new()));
    }
    Octal::new(&digits).ok().map(Game::from)
}
