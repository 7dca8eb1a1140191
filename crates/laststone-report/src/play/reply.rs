//! What the player types.

use laststone_base::notation::number;
use laststone_base::notation::text::fold;
use laststone_host::{Heap, Ply, Shape, Sum};

use super::moves::{NO_SUCH_MOVE, position, positions, stones};

pub enum Reply {
    Move(Ply),
    /// A move that is understood, and why it is not allowed.
    Refused(String),
    Hint,
    Why,
    Undo,
    Help,
    Unclear,
    Quit,
}

/// The numbers of a move, sorted by the word before each.
#[derive(Default)]
struct Words {
    take: Vec<u64>,
    heap: Vec<u64>,
    leave: Vec<u64>,
    bare: Vec<u64>,
    is_both: bool,
    leaves_nothing: bool,
}

impl Reply {
    pub(super) fn parse(line: &str, sum: &Sum) -> Self {
        let line = fold(line).to_lowercase();
        match line.trim() {
            "h" | "hint" => Self::Hint,
            "w" | "why" | "why?" => Self::Why,
            "u" | "undo" => Self::Undo,
            "?" | "help" => Self::Help,
            "q" | "quit" | "exit" => Self::Quit,
            line => Words::sort(line)
                .and_then(|words| words.result(sum).or_else(|| words.meaning(sum)))
                .map(|reply| reply.in_the_games_terms(sum))
                .unwrap_or(Self::Unclear),
        }
    }

    /// A take from a position of several numbers is whichever move leaves the same.
    fn in_the_games_terms(self, sum: &Sum) -> Self {
        let Self::Move(ply) = self else { return self };
        let (index, take, shape) = (ply.index, ply.take, ply.shape);
        let lowered = index..=index + usize::from(shape == Shape::Both);
        let several = position(sum, index).filter(|(_, heaps)| heaps.len() > 1);
        let same = several.and_then(|(_, heaps)| {
            let left = |at| stones(sum, at).checked_sub(take * u64::from(lowered.contains(&at)));
            let numbers: Option<Vec<_>> = heaps.map(left).collect();
            sum.move_to(index, &numbers?).ok()
        });
        let down = Ply::new(index, take, Shape::Down);
        let down = (shape == Shape::Take && sum.after(down).is_ok()).then_some(down);
        same.or(down).map_or(self, Self::Move)
    }
}

impl Words {
    fn sort(line: &str) -> Option<Self> {
        let (mut words, line) = (Self::default(), line.trim_end_matches('.'));
        let mut label = if line.starts_with('(') { "leave" } else { "" };
        for word in line.split(|c: char| c.is_whitespace() || ",;:()".contains(c)) {
            match word {
                "" | "and" | "in" | "place" | "stone" | "stones" | "of" | "the" => {}
                "take" | "remove" | "move" => label = "take",
                "from" | "heap" | "heaps" | "pile" | "split" => label = "heap",
                "leave" | "leaving" | "into" => label = "leave",
                "nothing" => words.leaves_nothing = true,
                "both" => words.is_both = true,
                number => {
                    let list = match label {
                        "take" => &mut words.take,
                        "heap" if !words.is_both || words.take.len() + words.bare.len() > 0 => {
                            &mut words.heap
                        }
                        "leave" => &mut words.leave,
                        _ => &mut words.bare,
                    };
                    list.push(number::word(number).ok()?);
                    label = if label == "leave" { label } else { "" };
                }
            }
        }
        Some(words)
    }

    /// The move that is given by whole positions to leave, in a game that has such moves.
    fn result(&self, sum: &Sum) -> Option<Reply> {
        let (game, heaps) = match [&self.heap[..], &self.bare].concat().first() {
            None if positions(sum).count() == 1 => positions(sum).next()?,
            heap => position(sum, heap?.checked_sub(1)?.try_into().ok()?)?,
        };
        let is_whole = self.leave.len().is_multiple_of(heaps.len())
            && self.leave.is_empty() == self.leaves_nothing;
        let names_a_take = heaps.len() == 1
            && self.heap.len() + self.bare.len() + self.take.len()
                > usize::from(sum.heaps().len() > 1);
        (is_whole && !names_a_take && (game.is_written() || heaps.len() > 1)).then(|| {
            let ply = sum.move_to(heaps.start, &self.leave);
            ply.map_or(Reply::Refused(NO_SUCH_MOVE.into()), Reply::Move)
        })
    }

    /// Numbers with no word before them are a heap and then a take, as far as those are missing.
    fn meaning(mut self, sum: &Sum) -> Option<Reply> {
        let implied = match self.is_both {
            true => sum.games().find(|it| it.0.has_pairs()).map(|it| it.1.start),
            false => (sum.heaps().len() == 1).then_some(0),
        };
        let has_heap = implied.is_some() || !self.heap.is_empty() || self.bare.len() > 1;
        if self.take.is_empty() && (self.leave.is_empty() || has_heap) {
            self.take.extend(self.bare.pop());
        }
        if implied.is_none() {
            self.heap.append(&mut self.bare);
        }
        let index = match (&self.heap[..], &self.bare[..]) {
            ([], []) => implied?,
            // With one heap, `split 7 into 3 and 4` names it by its size.
            ([heap], []) if sum.heaps() == [(*heap).into()] && !self.leave.is_empty() => 0,
            (&[heap], []) => usize::try_from(heap.checked_sub(1)?).ok()?,
            _ => return None,
        };
        let stones = sum.heaps().get(index).map_or(u64::MAX, Heap::saturated);
        let ply = |take, shape| Reply::Move(Ply::new(index, take, shape));
        let rest = |a, b| stones.saturating_sub(a).saturating_sub(b);
        let (take, one, other) = match (&self.take[..], &self.leave[..]) {
            (&[take], []) if self.is_both => return Some(ply(take, Shape::Both)),
            (&[take], []) => return Some(ply(take, Shape::Take)),
            ([], &[one]) => (rest(one, 0), one, 0),
            ([], &[one, other]) => (rest(one, other), one, other),
            (&[take], &[one]) => (take, one, rest(take, one)),
            (&[take], &[one, other]) => (take, one, other),
            _ => return None,
        };
        let total: u128 = [take, one, other].map(u128::from).iter().sum();
        Some(match (total == stones.into(), one.min(other)) {
            (true, 0) => ply(take, Shape::Take),
            (true, smaller) => ply(take, Shape::Split(smaller)),
            _ => Reply::Refused("what is taken and what is left must add up to the heap".into()),
        })
    }
}
