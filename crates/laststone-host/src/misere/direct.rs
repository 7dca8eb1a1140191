//! Piles that have too many moves in all to become trees, as the search sees them: by the rules
//! alone. It stops at a position's first winning move, so it may see few of them.

use std::ops::ControlFlow::{self, Break, Continue};

use itertools::Itertools;
use laststone_base::memory::bytes_of;
use laststone_base::{Error, Meter, Result};
use laststone_rules::{Game, Pile, Ply, Run};

use super::search::{Node, Search};

/// The longest line of play that is followed.
const MAX_DEPTH: u64 = 100_000;
const TOO_DEEP: &str = "misère play of this game needs a search of the game tree, which follows at \
    most 100,000 moves";
/// Roughly the nanoseconds that looking at a position takes, and what each of its piles adds.
const STEPS_A_POSITION: u64 = 60;
const STEPS_A_PILE: u64 = 15;
/// A bound on what a position holds besides its piles: when it is solved, even as their table
/// doubles, and on the line.
const SOLVED_BYTES: u64 = 112;
const NODE_BYTES: u64 = 640;

/// A pile, and which of the games it belongs to.
type Part = (usize, Pile);

/// Parts, each with how often it occurs. In the search they are sorted, and none is empty.
pub type Position = Box<[(Part, u64)]>;

#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub games: &'a [Game],
    pub meter: &'a Meter,
}

struct Sum<'a> {
    rules: Rules<'a>,
    position: Position,
    moves: Box<dyn Iterator<Item = Result<(usize, Ply)>> + 'a>,
    has_move: bool,
    /// The length of the line up to here, and what it holds.
    depth: u64,
    bytes: u64,
}

impl<'a> Rules<'a> {
    /// Whether the player to move wins `position`, after `first` if there is such a move.
    pub fn wins(
        self,
        position: Position,
        first: Option<(usize, Ply)>,
        search: &mut Search<Position>,
    ) -> Result<bool> {
        let root = match first {
            Some(first) => self.after(&position, first)?,
            None => self.gathered(position.into()),
        };
        let known = search.wins.get(&root).copied();
        known.map_or_else(|| search.solve(self.node(root, 0, 0)), Ok)
    }

    fn node(self, position: Position, depth: u64, bytes_before: u64) -> Sum<'a> {
        let parts = position.clone().into_iter().enumerate();
        let moves = parts.flat_map(move |(place, ((game, pile), _))| {
            let runs = self.games[game].ruleset().moves(&pile).metered(self.meter);
            let plies = runs.map_ok(Run::plies).flatten_ok();
            plies.map_ok(move |ply| (place, ply))
        });
        Sum {
            rules: self,
            bytes: bytes_before + NODE_BYTES + 2 * pile_bytes(&position),
            position,
            moves: Box::new(moves),
            has_move: false,
            depth: depth + 1,
        }
    }

    /// The position that a move in the part at `place` leaves, if the budget allows a look at it.
    fn after(self, position: &Position, (place, ply): (usize, Ply)) -> Result<Position> {
        let steps = STEPS_A_POSITION + STEPS_A_PILE * position.len() as u64;
        self.meter.spend(steps)?;
        let (mut parts, ((game, pile), _)) = (position.to_vec(), &position[place]);
        parts[place].1 -= 1;
        let left = self.games[*game].ruleset().after(pile, ply)?.0.into_iter();
        parts.extend(left.map(|(pile, count)| ((*game, pile), count)));
        Ok(self.gathered(parts))
    }

    fn gathered(self, mut parts: Vec<(Part, u64)>) -> Position {
        let is_empty = |(game, pile): &Part| {
            pile.iter().all(|&number| number == 0)
                && self.games[*game].ruleset().has_move(pile, self.meter) == Ok(false)
        };
        parts.retain(|(part, count)| *count > 0 && !is_empty(part));
        parts.sort_unstable();
        parts.dedup_by(|next, kept| {
            let is_same = next.0 == kept.0;
            kept.1 = kept.1.saturating_add(if is_same { next.1 } else { 0 });
            is_same
        });
        parts.into()
    }
}

impl Node<Position> for Sum<'_> {
    fn next(&mut self, search: &mut Search<Position>) -> Result<ControlFlow<bool, Self>> {
        search.hold(self.bytes, self.rules.meter)?;
        for untried in &mut self.moves {
            let option = self.rules.after(&self.position, untried?)?;
            self.has_move = true;
            match search.wins.get(&option) {
                Some(true) => {}
                Some(false) => return Ok(Break(true)),
                None if self.depth == MAX_DEPTH => return Err(Error::NoProof(TOO_DEEP)),
                None => return Ok(Continue(self.rules.node(option, self.depth, self.bytes))),
            }
        }
        Ok(Break(!self.has_move))
    }

    fn into_position(self) -> (Position, u64) {
        let bytes = SOLVED_BYTES + pile_bytes(&self.position);
        (self.position, bytes)
    }
}

fn pile_bytes(position: &Position) -> u64 {
    bytes_of::<(Part, u64)>(position.len() as u64)
}
