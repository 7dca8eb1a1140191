//! An exact search of the misère game tree, which remembers every position that it has solved. It
//! stops at those that the quotient has reached.

use laststone_base::memory::Reservation;
use laststone_base::memory::bytes_of;
use laststone_base::{Error, Meter};
use rustc_hash::FxHashMap;

use super::forest::{Forest, Position, Tree, mex};
use super::quotient::Quotient;

/// Roughly the nanoseconds that it takes to look a position up, and what each of its parts adds.
const STEPS_A_POSITION: u64 = 50;
const STEPS_A_PART: u64 = 8;
/// What a position takes besides its parts, even as its table doubles.
const POSITION_BYTES: u64 = 160;

#[derive(Default)]
pub struct Search {
    wins: FxHashMap<Position, bool>,
    /// The nim-values of the first trees, which tell what moves are likely to win.
    nimbers: Vec<u32>,
    /// What the memo holds, and the reservation for that and the stack.
    bytes: u64,
    memory: Option<Reservation>,
}

/// The moves of a position, in the order in which they are tried.
#[derive(Clone, Copy, PartialEq)]
enum Moves {
    /// Those that win in normal play, as most winning moves do.
    ToNimSumZero,
    Others,
}

/// A position on the line of play.
struct Node {
    position: Position,
    next: Option<Moves>,
    /// The options that are still to be solved, the least last.
    untried: Vec<Position>,
    /// What the line holds up to here.
    bytes: u64,
}

impl Search {
    /// How many positions it has solved.
    pub fn positions(&self) -> u64 {
        self.wins.len() as u64
    }

    /// Depth first, on a stack of its own, since a line of play can outrun the thread's. After an
    /// error a later call goes on.
    pub fn wins(
        &mut self,
        mut root: Position,
        forest: &Forest,
        quotient: &Quotient,
        meter: &Meter,
    ) -> Result<bool, Error> {
        forest.tidy(&mut root);
        if let Some(wins) = self.known(&root, quotient) {
            return Ok(wins);
        }
        self.find_nimbers(root[0], forest, meter)?;
        let (mut line, mut wins) = (vec![Node::new(root, 0)], true);
        while let Some(node) = line.last_mut() {
            // `wins` is about the option that was solved last.
            if wins && let Some(option) = node.untried.pop() {
                meter.spend(steps_of(&option))?;
                let bytes = node.bytes;
                match self.known(&option, quotient) {
                    Some(known) => wins = known,
                    None => line.push(Node::new(option, bytes)),
                }
            } else if wins && let Some(moves) = node.next {
                node.next = (moves == Moves::ToNimSumZero).then_some(Moves::Others);
                wins = !self.look_ahead(node, moves, forest, quotient, meter)?;
            } else if let Some(Node {
                position, bytes, ..
            }) = line.pop()
            {
                wins = !wins;
                self.bytes += bytes_held(&position);
                let needed = self.bytes + bytes;
                meter.resources().raise(&mut self.memory, needed)?;
                self.wins
                    .try_reserve(1)
                    .map_err(|_| Error::OutOfMemory { needed })?;
                self.wins.insert(position, wins);
            }
        }
        Ok(wins)
    }

    #[inline]
    fn known(&self, position: &Position, quotient: &Quotient) -> Option<bool> {
        match quotient.element(position) {
            Some(element) => Some(!quotient.monoid().loses(element)),
            None => self.wins.get(position).copied(),
        }
    }

    /// Whether one of `moves` leaves a known loss. The unknown options become the node's untried ones.
    fn look_ahead(
        &mut self,
        node: &mut Node,
        moves: Moves,
        forest: &Forest,
        quotient: &Quotient,
        meter: &Meter,
    ) -> Result<bool, Error> {
        let (position, nim_sum) = (&node.position, self.nim_sum(&node.position));
        for (place, &tree) in position.iter().enumerate() {
            if position[..place].last() == Some(&tree) {
                continue;
            }
            meter.spend(2 * forest.size(tree))?;
            let most = forest.size(tree).saturating_mul(bytes_held(position));
            meter
                .resources()
                .raise(&mut self.memory, self.bytes + node.bytes + most)?;
            let (target, mut steps) = (nim_sum ^ self.nimbers[tree as usize], 0);
            let has_loss = forest.any_option(tree, |parts| {
                if (self.nim_sum(parts) == target) != (moves == Moves::ToNimSumZero) {
                    return false;
                }
                let mut option = Position::from_slice(position);
                option.swap_remove(place);
                option.extend_from_slice(parts);
                forest.tidy(&mut option);
                steps += steps_of(&option);
                let known = self.known(&option, quotient);
                if known.is_none() {
                    node.bytes += bytes_held(&option);
                    node.untried.push(option);
                }
                known == Some(false)
            });
            meter.spend(steps)?;
            if has_loss {
                return Ok(true);
            }
        }
        node.untried.sort_unstable_by(|a, b| b.cmp(a));
        Ok(false)
    }

    fn find_nimbers(&mut self, last: Tree, forest: &Forest, meter: &Meter) -> Result<(), Error> {
        for tree in self.nimbers.len() as Tree..=last {
            let mut reached = Vec::new();
            if forest.nim_size(tree).is_none() {
                meter.spend(4 * forest.size(tree))?;
                forest.each_option(tree, |parts| reached.push(self.nim_sum(parts)));
            }
            self.nimbers
                .push(forest.nim_size(tree).unwrap_or_else(|| mex(&reached)));
        }
        Ok(())
    }

    #[inline]
    fn nim_sum(&self, parts: &[Tree]) -> u32 {
        parts
            .iter()
            .fold(0, |sum, &part| sum ^ self.nimbers[part as usize])
    }
}

impl Node {
    fn new(position: Position, bytes_before: u64) -> Self {
        Self {
            bytes: bytes_before + 3 * bytes_held(&position),
            position,
            next: Some(Moves::ToNimSumZero),
            untried: Vec::new(),
        }
    }
}

fn steps_of(position: &Position) -> u64 {
    STEPS_A_POSITION + STEPS_A_PART * position.len() as u64
}

fn bytes_held(position: &Position) -> u64 {
    POSITION_BYTES + bytes_of::<Tree>(2 * position.len() as u64)
}
