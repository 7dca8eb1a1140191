//! Positions whose numbers, values or winning moves do not fit 64 bits, answered by proved
//! machines.

use std::sync::Arc;

use itertools::Itertools;
use laststone_base::{Error, Heap, Of, Sequence};
use laststone_guess::ProvedRule;
use laststone_rules::sum::{Part, spread};
use laststone_rules::words::leaving;
use laststone_rules::{Kind, Leaves, Listing, Pile, Run, Sum};
use num_bigint::BigUint;

use super::solve::stand_in_pile;
use super::{Engine, Solution};
use crate::Method;

/// The most bits of a number: those of 10^10,000.
const BITS: u64 = 33_220;
const TOO_LONG: Error = Error::NoProof("a proved machine reads numbers of up to 10,000 digits");

/// What [`Engine::solve_large`] finds. It is no part of the crate's API.
#[derive(Clone, Debug)]
pub struct Large {
    /// It has a best move only if that is in a position that needed no machine.
    pub solution: Solution,
    /// The nim-sum, unless one position was asked for its outcome.
    pub nimber: Option<Heap>,
    /// One winning move, where the solution has none.
    pub leap: Option<Leap>,
    /// Why the machines are right, a paragraph at a time.
    pub explanation: Vec<String>,
}

/// A move that no [`Ply`](laststone_rules::Ply) can hold.
#[derive(Clone, Debug)]
pub struct Leap {
    /// As in a ply.
    pub index: usize,
    /// Unless the move is more than a take.
    pub take: Option<Heap>,
    /// As [`Sum::leaves`] gives them.
    pub leaves: Option<Vec<Heap>>,
    /// As an instruction.
    pub words: String,
}

/// How one position of a sum is solved.
enum Way {
    Solver(Pile),
    Machine(Arc<dyn ProvedRule>, Vec<BigUint>),
}

impl Engine {
    /// Who wins `sum`, and one winning move. `None` if a game that needs a proof has none.
    #[doc(hidden)]
    pub fn solve_large(&mut self, sum: &Sum, by: Sequence) -> Result<Option<Large>, Error> {
        let of = match (sum.only_pile(), self.is_misere) {
            _ if self.method == Method::Window => return Ok(None),
            (Some(_), is_misere) => Of::new(by, is_misere),
            (None, false) => Of::Nimbers,
            (None, true) => return Ok(None),
        };
        let mut piles = Vec::new();
        for part in sum.parts() {
            for start in part.starts() {
                let Some((way, value)) = self.way(sum, part, start, of)? else {
                    return Ok(None);
                };
                piles.push((part, start, way, value));
            }
        }
        let total = piles
            .iter()
            .fold(BigUint::ZERO, |total, pile| total ^ &pile.3);
        let reason = |(.., way, _): &(&Part, usize, Way, BigUint)| match way {
            Way::Machine(player, _) => Some(player.reason()),
            Way::Solver(_) => None,
        };
        let mut large = Large {
            solution: Solution::new(None, total != BigUint::ZERO),
            nimber: (of == Of::Nimbers).then(|| total.clone().into()),
            leap: None,
            explanation: piles.iter().filter_map(reason).unique().concat(),
        };
        // A move to a lower value is sure to exist.
        let lowered = piles.iter().find(|(.., value)| &total ^ value < *value);
        let Some((part, start, way, value)) = lowered else {
            return Ok(Some(large));
        };
        let (target, (slot, resources)) = (total ^ value, self.slot(&part.game));
        match way {
            Way::Machine(player, position) => {
                let (mut ways, meter) = (
                    Vec::new(),
                    &laststone_base::Meter::new(laststone_base::Work::Proof, resources),
                );
                for rule in 0..player.game().moves.len() {
                    player.ways(rule, position, &target, meter, &mut |way| {
                        ways.push((rule, way.to_vec()));
                        ways.len() < 2
                    })?;
                }
                large.solution.is_cut = ways.len() > 1;
                if let Some((rule, way)) = ways.first() {
                    let left = player.left(*rule, position, way)?;
                    large.leap = Some(leap(sum, part, *start, left)?);
                }
            }
            Way::Solver(pile) => {
                let (best, target) = (&mut large.solution.best, Heap::from(target).saturated());
                let keep = &mut |run: Run| best.replace(run.at(*start).first).is_some();
                slot.solver(of)
                    .moves_to(pile, target, resources, &mut Listing::new(keep))?;
            }
        }
        large.solution.is_cut |= piles.len() > 1;
        Ok(Some(large))
    }

    /// The value of the position that begins with the heap `start`, and how it was found.
    fn way(
        &mut self,
        sum: &Sum,
        part: &Part,
        start: usize,
        of: Of,
    ) -> Result<Option<(Way, BigUint)>, Error> {
        let (slot, resources) = self.slot(&part.game);
        let heaps = &sum.heaps()[start..][..part.width];
        let by_solver = stand_in_pile(slot, sum, part, start, of, resources).and_then(|pile| {
            let value = slot.solver(of).value(&pile, resources)?;
            Ok((Way::Solver(pile), value.into()))
        });
        // A written game may overflow in a move, and so goes to its machine if it has one.
        let is_written = matches!(part.game.0, Kind::Written(_));
        let is_far = is_written && heaps.iter().any(|heap| heap.saturated() >> 32 > 0);
        let by_solver = match by_solver {
            Err(error) if error.is_of_size() => None,
            solved if is_far => Some(solved?),
            solved => return solved.map(Some),
        };
        let Ok(player) = slot.player(of, u64::MAX, resources) else {
            return Ok(by_solver);
        };
        let mut position = Vec::from_iter(heaps.iter().map(Heap::to_big));
        if position.iter().any(|number| number.bits() > BITS) {
            return Err(TOO_LONG);
        }
        position.extend(part.game.multiplier().map(|k| match sum.last_take(start) {
            Some(take) => BigUint::from(take) * k.numerator() / k.denominator(),
            None => heaps[0].minus(1).to_big(),
        }));
        let value = player.value(&position);
        Ok(Some((Way::Machine(player, position), value)))
    }
}

/// The move that leaves `left` in place of the position that begins with the heap `start`.
fn leap(sum: &Sum, part: &Part, start: usize, left: laststone_guess::Left) -> Result<Leap, Error> {
    let heaps = |(numbers, count): (Vec<BigUint>, BigUint)| {
        let heaps = numbers.into_iter().take(part.width).map(Heap::from);
        (heaps.collect(), Heap::from(count).saturated())
    };
    let left: Vec<(Vec<Heap>, u64)> = left.into_iter().map(heaps).collect();
    let before = &sum.heaps()[start..][..part.width];
    let is_take = part.width == 1 || part.game.0 == Kind::Wythoff;
    let lowered = match &left[..] {
        [(after, 1)] if is_take => (0..part.width).find(|&at| after[at] < before[at]),
        _ => None,
    };
    let take = lowered.map(|at| Heap::from(before[at].to_big() - left[0].0[at].to_big()));
    let words = match (&take, sum.heaps().len()) {
        (Some(take), 1) => format!("take {take}"),
        (Some(take), _) if part.width == 1 => format!("take {take} from heap {}", start + 1),
        _ => leaving(sum, part, start, &left, Heap::to_string),
    };
    let has_leaves = part.game.ruleset().leaves() != Leaves::None;
    Ok(Leap {
        index: start + lowered.unwrap_or(0),
        take,
        leaves: has_leaves.then(|| spread(left).ok()).flatten(),
        words,
    })
}
