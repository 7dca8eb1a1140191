//! A search by the rules alone, for piles that have too many moves in all to become trees. It stops
//! at a position's first winning move, so it may see few of them.

use itertools::Itertools;
use laststone_base::Work;
use laststone_base::memory::Reservation;
use laststone_base::memory::bytes_of;
use laststone_base::{Error, Meter, Resources};
use laststone_rules::{Game, Pile, Ply, Run};
use rustc_hash::FxHashMap;

/// The longest line of play that is followed.
const MAX_DEPTH: usize = 100_000;
/// Roughly the nanoseconds that looking at a position takes, and what each of its piles adds.
const STEPS_A_POSITION: u64 = 60;
const STEPS_A_PILE: u64 = 15;
/// A bound on what a position holds besides its piles: in the memo, even as that doubles, and on
/// the stack.
const MEMO_BYTES: u64 = 112;
const NODE_BYTES: u64 = 640;

/// A pile, and which of the games it belongs to.
type Part = (usize, Pile);

/// Parts, each with how often it occurs. In the memo they are sorted, and none is empty.
pub type Position = Box<[(Part, u64)]>;

#[derive(Default)]
pub struct DirectSearch {
    wins: FxHashMap<Position, bool>,
    /// The steps that it has taken, however many questions asked.
    steps: u64,
    /// What the memo holds, and the reservation for that and the stack.
    bytes: u64,
    memory: Option<Reservation>,
}

/// A position whose moves are being tried.
struct Node<'a> {
    position: Position,
    moves: Box<dyn Iterator<Item = Result<(usize, Ply), Error>> + 'a>,
    has_move: bool,
}

impl DirectSearch {
    /// Whether the player to move wins `position`, after `first` if there is such a move.
    pub fn wins(
        &mut self,
        games: &[Game],
        position: &Position,
        first: Option<(usize, Ply)>,
        resources: &Resources,
    ) -> Result<bool, Error> {
        let mut steps = self.steps;
        let wins = Meter::take_turn(
            Work::Search,
            &mut steps,
            resources.walk_budget(),
            resources,
            |meter| {
                let root = match first {
                    Some(first) => after(games, position, first, meter),
                    None => Ok(gathered(games, position.to_vec(), meter)),
                };
                root.and_then(|root| self.search(games, root, meter))
            },
        );
        self.steps = steps;
        wins.map_err(|error| match error {
            Error::OverBudget { .. } => Error::SearchEnded {
                positions: self.wins.len() as u64,
            },
            _ => error,
        })
    }

    /// Depth first, on a stack of its own, since a line of play can outrun the thread's.
    fn search(&mut self, games: &[Game], root: Position, meter: &Meter) -> Result<bool, Error> {
        let (mut stack, mut stack_bytes, mut next) = (Vec::<Node>::new(), 0, root);
        loop {
            let mut wins = self.wins.get(&next).copied();
            if wins.is_none() {
                if stack.len() == MAX_DEPTH {
                    return Err(Error::NoProof(
                        "misère play of this game needs a search of the game tree, which follows at most 100,000 moves",
                    ));
                }
                stack_bytes += NODE_BYTES + 2 * pile_bytes(&next);
                meter
                    .resources()
                    .raise(&mut self.memory, self.bytes + stack_bytes)?;
                stack.push(Node::new(games, next, meter));
            }
            next = loop {
                let Some(mut node) = stack.pop() else {
                    return Ok(wins == Some(true));
                };
                // A move to a loss settles it. So does the end of the moves.
                if wins != Some(false)
                    && let Some(untried) = node.moves.next()
                {
                    let left = after(games, &node.position, untried?, meter)?;
                    stack.push(Node {
                        has_move: true,
                        ..node
                    });
                    break left;
                }
                let won = wins == Some(false) || !node.has_move;
                stack_bytes -= NODE_BYTES + 2 * pile_bytes(&node.position);
                self.bytes += MEMO_BYTES + pile_bytes(&node.position);
                let needed = self.bytes + stack_bytes;
                meter.resources().raise(&mut self.memory, needed)?;
                self.wins
                    .try_reserve(1)
                    .map_err(|_| Error::OutOfMemory { needed })?;
                self.wins.insert(node.position, won);
                wins = Some(won);
            };
        }
    }
}

impl<'a> Node<'a> {
    fn new(games: &'a [Game], position: Position, meter: &'a Meter) -> Self {
        let moves =
            position
                .clone()
                .into_iter()
                .enumerate()
                .flat_map(move |(place, ((game, pile), _))| {
                    let plies = games[game]
                        .ruleset()
                        .moves(&pile)
                        .metered(meter)
                        .map_ok(Run::plies)
                        .flatten_ok();
                    plies.map_ok(move |ply| (place, ply))
                });
        Self {
            position,
            moves: Box::new(moves),
            has_move: false,
        }
    }
}

/// The position that a move in the part at `place` leaves, if the budget allows a look at it.
fn after(
    games: &[Game],
    position: &Position,
    (place, ply): (usize, Ply),
    meter: &Meter,
) -> Result<Position, Error> {
    meter.spend(STEPS_A_POSITION + STEPS_A_PILE * position.len() as u64)?;
    let (mut parts, ((game, pile), _)) = (position.to_vec(), &position[place]);
    parts[place].1 -= 1;
    let left = games[*game].ruleset().after(pile, ply)?.0.into_iter();
    parts.extend(left.map(|(pile, count)| ((*game, pile), count)));
    Ok(gathered(games, parts, meter))
}

fn gathered(games: &[Game], mut parts: Vec<(Part, u64)>, meter: &Meter) -> Position {
    let is_empty = |(game, pile): &Part| {
        pile.iter().all(|&number| number == 0)
            && games[*game].ruleset().has_move(pile, meter) == Ok(false)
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

fn pile_bytes(position: &Position) -> u64 {
    bytes_of::<(Part, u64)>(position.len() as u64)
}
