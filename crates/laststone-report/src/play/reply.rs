//! What the player types.

use laststone::Octal;
use laststone_base::notation::number;
use laststone_base::notation::text::fold;
use laststone_host::{Ply, Shape, Sum};

use super::moves::{NO_SUCH_MOVE, positions, stones, typed};

pub enum Reply {
    Move(Ply),
    /// A move that is understood, but that no game could allow.
    Impossible(&'static str),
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
    pub fn parse(line: &str, sum: &Sum) -> Self {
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
        let Self::Move(Ply {
            index, take, shape, ..
        }) = self
        else {
            return self;
        };
        let lowered = index..=index + usize::from(shape == Shape::Both);
        let position = positions(sum).find(|(_, heaps)| heaps.len() > 1 && heaps.contains(&index));
        let same = position.and_then(|(_, heaps)| {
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
        let (mut words, mut label) = (Self::default(), "");
        if line.starts_with('(') {
            label = "leave";
        }
        for word in line
            .trim_end_matches('.')
            .split(|c: char| c.is_whitespace() || ",;:()".contains(c))
        {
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
            heap => {
                let index = usize::try_from(heap?.checked_sub(1)?).ok()?;
                positions(sum).find(|(_, heaps)| heaps.contains(&index))?
            }
        };
        let is_whole = self.leave.len().is_multiple_of(heaps.len())
            && self.leave.is_empty() == self.leaves_nothing;
        let names_a_take = heaps.len() == 1
            && self.heap.len() + self.bare.len() + self.take.len()
                > usize::from(sum.heaps().len() > 1);
        (is_whole && !names_a_take && (game.is_written() || heaps.len() > 1)).then(|| {
            let ply = sum.move_to(heaps.start, &self.leave);
            ply.map_or(Reply::Impossible(NO_SUCH_MOVE), Reply::Move)
        })
    }

    /// Numbers with no word before them are a heap and then a take, as far as those are missing.
    fn meaning(mut self, sum: &Sum) -> Option<Reply> {
        let pair = sum
            .games()
            .find(|(game, _)| game.has_pairs())
            .map(|(_, heaps)| heaps.start);
        let implied = if self.is_both {
            pair
        } else {
            (sum.heaps().len() == 1).then_some(0)
        };
        if self.take.is_empty()
            && (self.leave.is_empty()
                || implied.is_some()
                || !self.heap.is_empty()
                || self.bare.len() > 1)
        {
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
        let stones = sum
            .heaps()
            .get(index)
            .and_then(|heap| heap.to_u64())
            .unwrap_or(u64::MAX);
        let (take, parts) = match (&self.take[..], &self.leave[..]) {
            (&[take], []) if self.is_both => {
                return Some(Reply::Move(Ply::new(index, take, Shape::Both)));
            }
            (&[take], []) => return Some(Reply::Move(Ply::new(index, take, Shape::Take))),
            ([], &[left]) => (stones.checked_sub(left), [0, left]),
            ([], &[one, other]) => (stones.checked_sub(one.checked_add(other)?), [one, other]),
            (&[take], &[one]) => (
                Some(take),
                [one, stones.saturating_sub(take).saturating_sub(one)],
            ),
            (&[take], &[one, other]) => (Some(take), [one, other]),
            _ => return None,
        };
        let total = take.and_then(|take| take.checked_add(parts[0])?.checked_add(parts[1]));
        Some(match (take, parts[0].min(parts[1])) {
            (Some(take), 0) if total == Some(stones) => {
                Reply::Move(Ply::new(index, take, Shape::Take))
            }
            (Some(take), smaller) if total == Some(stones) => {
                Reply::Move(Ply::new(index, take, Shape::Split(smaller)))
            }
            _ => Reply::Impossible("what is taken and what is left must add up to the heap"),
        })
    }
}

/// How to type a move in this position.
pub fn how_to_move(sum: &Sum) -> String {
    let mut told_by_result =
        positions(sum).filter(|(game, _)| game.is_written() || game.names().is_empty());
    let example = told_by_result.find_map(|(_, heaps)| {
        let first = sum.moves_at(heaps.start).next()?.ok()?.first;
        Some((heaps.start + 1, typed(sum, first)?))
    });
    match example {
        Some((_, left)) if positions(sum).count() == 1 => {
            return format!("Type what to leave, such as 'leave {left}'.");
        }
        Some((heap, left)) => {
            return format!("Type a move such as 'heap {heap} leave {left}', or '3 from {heap}'.");
        }
        None => {}
    }
    let (has_many, splits) = (
        sum.heaps().len() > 1,
        sum.games().any(|(game, _)| game.splits()),
    );
    if sum.games().all(|(game, _)| *game == Octal::GRUNDY.into()) {
        let heap = if has_many { " heap 2" } else { "" };
        return format!("Type a move such as 'split{heap} into 1 and 4'.");
    }
    let mut text = String::from(match has_many {
        false => "Type how many stones to take, in digits",
        true => "Type a move such as '3 from 2' (3 stones from heap 2)",
    });
    if sum.games().any(|(game, _)| game.has_pairs()) {
        text += ", or '3 from both'";
    }
    if splits {
        text += match has_many {
            false => ", or what to leave: 'leave 2 and 4'",
            true => ", or what to leave: 'heap 2 leave 1 and 4'",
        };
    }
    text + "."
}
