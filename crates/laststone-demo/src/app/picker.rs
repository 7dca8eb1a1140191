//! Choosing a move with one button: first which heaps change, and then by how much each does.
//! A question with only one answer is never asked.

use crate::game::{Change, Game, MOST_MOVES, Position};
use core::ops::Range;
use heapless::Vec;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Heaps,
    Amount(usize),
}

/// One answer to the question.
#[derive(Clone, Debug)]
pub(crate) struct Answer {
    /// The smallest of the moves that it leaves.
    pub(crate) first: Change,
    moves: Range<usize>,
}

impl Answer {
    pub(crate) fn is_one_move(&self) -> bool {
        self.moves.len() == 1
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Picker {
    game: &'static Game,
    from: Position,
    /// Sorted by their keys, so that each answer leaves a run of them.
    moves: Vec<Position, MOST_MOVES>,
    /// Those that the answers so far have left.
    left: Range<usize>,
}

impl Picker {
    pub(crate) fn new(game: &'static Game, from: Position) -> Self {
        let mut moves = Vec::<_, MOST_MOVES>::new();
        let key_of = |&to: &Position| key(Change { game, from, to });
        (game.any_move)(from, &mut |to| {
            let place = moves.binary_search_by_key(&key_of(&to), key_of);
            place.is_err_and(|place| moves.insert(place, to).is_err())
        });
        Self {
            game,
            from,
            left: 0..moves.len(),
            moves,
        }
    }

    pub(crate) fn has_moves(&self) -> bool {
        !self.moves.is_empty()
    }

    pub(crate) fn question(&self) -> Question {
        match (self.game.heaps, self.level()) {
            (1, _) => Question::Amount(0),
            (_, 0) => Question::Heaps,
            (_, level) => Question::Amount(asked(self.at(self.left.start))[level - 1]),
        }
    }

    pub(crate) fn answers(&self) -> impl Iterator<Item = Answer> {
        let (level, mut rest) = (self.level(), self.left.clone());
        let answer_at = move |place| key(self.at(place))[level];
        core::iter::from_fn(move || {
            let start = rest.clone().next()?;
            let answer = answer_at(start);
            let end = rest.clone().find(|&place| answer_at(place) != answer);
            rest.start = end.unwrap_or(rest.end);
            Some(Answer {
                first: self.at(start),
                moves: start..rest.start,
            })
        })
    }

    /// The few smallest moves of each answer.
    pub(crate) fn small_moves(&self) -> impl Iterator<Item = Change> {
        let places = self.answers().flat_map(|answer| answer.moves.take(3));
        places.map(|place| self.at(place))
    }

    pub(crate) fn narrow(&mut self, answer: Answer) {
        self.left = answer.moves;
    }

    pub(crate) fn is_narrowed(&self) -> bool {
        self.left.len() < self.moves.len()
    }

    /// Goes back to the first question.
    pub(crate) fn widen(&mut self) {
        self.left = 0..self.moves.len();
    }

    /// The answer that leads towards `to`.
    pub(crate) fn answer_for(&self, to: Position) -> Option<Answer> {
        let mut answers = self.answers();
        answers.find(|answer| self.moves[answer.moves.clone()].contains(&to))
    }

    pub(crate) fn change(&self, to: Position) -> Change {
        let Self { game, from, .. } = *self;
        Change { game, from, to }
    }

    fn at(&self, place: usize) -> Change {
        self.change(self.moves[place])
    }

    /// The first part of the key in which the moves that are left differ.
    fn level(&self) -> usize {
        let [first, .., last] = self.moves[self.left.clone()] else {
            return 0;
        };
        let [first, last] = [first, last].map(|to| key(self.change(to)));
        (0..4).find(|&part| first[part] != last[part]).unwrap_or(0)
    }
}

/// The heaps in the order that their amounts are asked for: first those that lose stones.
fn asked(change: Change) -> [usize; 3] {
    match [0, 1, 2].map(|heap| heap < change.game.heaps && change.taken(heap) > 0) {
        [false, true, false] => [1, 0, 2],
        [false, false, true] => [2, 0, 1],
        [true, false, true] => [0, 2, 1],
        [false, true, true] => [1, 2, 0],
        _ => [0, 1, 2],
    }
}

/// The answers that pick this move, in the order of the questions. One heap comes before two, and
/// a take before an addition.
fn key(change: Change) -> [u8; 4] {
    let (mut key, mut lowered, mut raised) = ([0; 4], 0u8, 0);
    for (place, &heap) in asked(change)[..change.game.heaps].iter().enumerate() {
        let is_raised = u8::from(change.added(heap) > 0);
        lowered |= u8::from(change.taken(heap) > 0) << heap;
        raised |= is_raised << heap;
        key[1 + place] = is_raised << 7 | change.amount(heap);
    }
    if change.game.heaps > 1 {
        key[0] = (lowered.count_ones() as u8) << 6 | lowered << 3 | raised;
    }
    key
}
