//! An exact search of the misère game tree, which remembers every position that it has solved.

use std::collections::HashMap;

use crate::family::{Each, Family, Listed, Outcomes, Pile, Proof};
use crate::memory::{Reservation, bytes_of};
use crate::{Error, Ply, Resources, Run, Task};

/// The longest line of play that is followed.
const MAX_DEPTH: usize = 100_000;
/// Roughly the nanoseconds that looking at a position takes, and what each of its piles adds.
const STEPS_A_POSITION: u64 = 60;
const STEPS_A_PILE: u64 = 15;
const REPORT: u64 = 1 << 20;
/// A bound on what a position holds besides its piles: in the memo, even as that doubles, and on
/// the stack.
const MEMO_BYTES: u64 = 112;
const NODE_BYTES: u64 = 640;

/// A pile, and which of the families it belongs to.
pub type Member = (usize, Pile);

/// The piles that are not empty, sorted, each with how often it occurs.
type Position = Box<[(Member, u32)]>;

#[derive(Default)]
pub struct Search {
    wins: HashMap<Position, bool>,
    /// The steps that have gone into the memo. The budget is for them all, however many questions asked.
    steps: u64,
    /// What the memo holds, and the reservation for that and the stack.
    bytes: u64,
    memory: Option<Reservation>,
}

/// A position whose moves are being tried.
struct Node<'a> {
    position: Position,
    moves: Box<dyn Iterator<Item = Result<(Member, Ply), Error>> + 'a>,
    has_move: bool,
}

/// One question, with its budget.
struct Question<'a> {
    families: &'a [&'a dyn Family],
    resources: &'a Resources,
    task: Task<'a>,
    steps: u64,
    reported: u64,
}

impl Search {
    /// Gives `each` the winning moves of `piles`, each with its place among them. Tells whether any
    /// move was legal. `families` must begin as it did in earlier calls.
    pub fn winning_moves(
        &mut self,
        families: &[&dyn Family],
        piles: &[Member],
        resources: &Resources,
        each: Each<(usize, Ply)>,
    ) -> Result<bool, Error> {
        let mut question = Question {
            families,
            resources,
            task: resources.task("searching, at most to the budget", resources.walk_budget()),
            steps: self.steps,
            reported: self.steps,
        };
        question.task.advance(self.steps);
        let (root, mut has_move) = (
            gathered(piles.iter().map(|&member| (member, 1)).collect()),
            false,
        );
        for (place, &member) in piles.iter().enumerate() {
            for ply in plies(families, member) {
                let (ply, next) = (ply?, &mut question);
                has_move = true;
                let left = self.after(&root, member, ply, next)?;
                let before = next.steps;
                let wins = self.wins(left, next)?;
                self.steps += next.steps - before;
                if !wins && !each((place, ply)) {
                    return Ok(true);
                }
            }
        }
        Ok(has_move)
    }

    /// Depth first, on a stack of its own, since a line of play can outrun the thread's.
    fn wins(&mut self, position: Position, question: &mut Question) -> Result<bool, Error> {
        let (mut stack, mut stack_bytes) = (Vec::<Node>::new(), 0);
        let mut next = position;
        loop {
            let mut wins = self.wins.get(&next).copied();
            if wins.is_none() {
                if stack.len() == MAX_DEPTH {
                    return Err(Error::NoProof(
                        "misère play of this game needs a search of the game tree, which follows at most 100,000 moves",
                    ));
                }
                stack_bytes += NODE_BYTES + 2 * pile_bytes(&next);
                self.reserve(stack_bytes, question.resources)?;
                stack.push(Node::new(next, question.families));
            }
            next = loop {
                let Some(mut node) = stack.pop() else {
                    return Ok(wins == Some(true));
                };
                // A move to a loss settles it. So does the end of the moves.
                let untried = if wins == Some(false) {
                    None
                } else {
                    node.moves.next().transpose()?
                };
                if let Some((member, ply)) = untried {
                    node.has_move = true;
                    let left = self.after(&node.position, member, ply, question)?;
                    stack.push(node);
                    break left;
                }
                let won = wins == Some(false) || !node.has_move;
                stack_bytes -= NODE_BYTES + 2 * pile_bytes(&node.position);
                self.bytes += MEMO_BYTES + pile_bytes(&node.position);
                self.reserve(stack_bytes, question.resources)?;
                let needed = self.bytes;
                self.wins
                    .try_reserve(1)
                    .map_err(|_| Error::OutOfMemory { needed })?;
                self.wins.insert(node.position, won);
                wins = Some(won);
            };
        }
    }

    fn reserve(&mut self, stack_bytes: u64, resources: &Resources) -> Result<(), Error> {
        resources.raise(&mut self.memory, self.bytes + stack_bytes)
    }

    /// The position that a move in `member` leaves, if the budget allows a look at it.
    fn after(
        &self,
        position: &Position,
        member @ (family, pile): Member,
        ply: Ply,
        question: &mut Question,
    ) -> Result<Position, Error> {
        question.steps += STEPS_A_POSITION + STEPS_A_PILE * position.len() as u64;
        if question.steps > question.resources.walk_budget() {
            let positions = self.wins.len() as u64;
            return Err(Error::SearchEnded { positions });
        }
        if question.steps - question.reported > REPORT {
            question.resources.spend(REPORT)?;
            let steps = question.steps - std::mem::replace(&mut question.reported, question.steps);
            question.task.advance(steps);
        }
        let others = position
            .iter()
            .map(|&(each, count)| (each, count - u32::from(each == member)));
        let left = pile.after(ply, question.families[family].form());
        Ok(gathered(
            others.chain(left.map(|pile| ((family, pile), 1))).collect(),
        ))
    }
}

impl<'a> Node<'a> {
    fn new(position: Position, families: &'a [&'a dyn Family]) -> Self {
        let moves = position.clone().into_iter().flat_map(move |(member, _)| {
            plies(families, member).map(move |ply| Ok((member, ply?)))
        });
        Self {
            position,
            moves: Box::new(moves),
            has_move: false,
        }
    }
}

fn plies(
    families: &[&dyn Family],
    (family, pile): Member,
) -> impl Iterator<Item = Result<Ply, Error>> + use<> {
    use itertools::Itertools;
    families[family]
        .options(pile)
        .map_ok(Run::plies)
        .flatten_ok()
}

fn gathered(mut piles: Vec<(Member, u32)>) -> Position {
    piles.retain(|&((_, pile), count)| count > 0 && pile != Pile::default());
    piles.sort_unstable();
    piles.dedup_by(|next, kept| {
        let is_same = next.0 == kept.0;
        kept.1 += if is_same { next.1 } else { 0 };
        is_same
    });
    piles.into()
}

fn pile_bytes(position: &Position) -> u64 {
    bytes_of::<(Member, u32)>(position.len() as u64)
}

/// Misère play of one pile, by a search.
pub struct Searched {
    rules: Box<dyn Family>,
    search: Search,
}

impl Searched {
    pub fn new(rules: Box<dyn Family>) -> Self {
        Self {
            rules,
            search: Search::default(),
        }
    }
}

impl Outcomes for Searched {
    fn winning_moves(
        &mut self,
        pile: Pile,
        resources: &Resources,
        each: Each<Run>,
    ) -> Result<Listed, Error> {
        let each = &mut |(_, ply): (usize, Ply)| each(ply.into());
        self.search
            .winning_moves(&[&*self.rules], &[(0, pile)], resources, each)?;
        Ok(Listed::Whole)
    }

    fn wins_by_default(&self, pile: Pile) -> bool {
        self.rules.options(pile).next().is_none()
    }

    fn period(&mut self, _: &Resources) -> Result<Option<Proof>, Error> {
        Err(Error::NoProof(
            "misère play of this game is solved by a search, which proves no period",
        ))
    }
}
