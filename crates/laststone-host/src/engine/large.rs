//! Positions whose numbers, values or winning moves do not fit 64 bits.

use std::fmt;

use itertools::Itertools;
use laststone_base::{Error, Heap, Meter, Of, Result, Work};
use laststone_rules::sum::{Part, spread};
use laststone_rules::words::leaving;
use laststone_rules::{Kind, Leaves, Run, Sum};
use num_bigint::BigUint;

use super::solve::piles;
use super::{Engine, Solution};
use crate::planner::{Located, Positions};
use crate::solvers::first_move;

/// A move whose numbers are too large for a [`Ply`](crate::Ply). It shows as an instruction.
///
/// ```
/// use laststone_host::{Engine, Heap, Sum};
///
/// let heaps: [Heap; 2] = ["1e30".parse()?, "1e30".parse()?];
/// let solution = Engine::default().solve(&Sum::new("wythoff".parse()?, heaps)?)?;
/// assert_eq!(solution.large_move.unwrap().to_string(), "leave (0, 0)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LargeMove {
    /// Which heap, as in a ply.
    pub index: usize,
    /// How many stones are taken, unless the move is more than a take.
    pub take: Option<Heap>,
    /// As [`Sum::leaves`] gives them.
    pub leaves: Option<Vec<Heap>>,
    words: String,
    /// The first heap of its pile, and what it leaves in that pile's place.
    pub(super) start: usize,
    pub(super) left: Positions,
}

impl LargeMove {
    pub(super) fn new(sum: &Sum, part: &Part, start: usize, left: Positions) -> Self {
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
        Self {
            index: start + lowered.unwrap_or(0),
            take,
            leaves: has_leaves.then(|| spread(left.clone()).ok()).flatten(),
            words,
            start,
            left,
        }
    }
}

impl fmt::Display for LargeMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)
    }
}

impl Engine {
    /// What solves each pile of `sum`, and its value.
    fn solve_piles(&mut self, sum: &Sum, of: Of) -> Result<(Vec<Located>, Vec<BigUint>)> {
        let solve = |(part, start): (&Part, usize)| {
            let (slot, resources) = self.slot(&part.game);
            slot.locate(sum, part, start, of, resources)
        };
        piles(sum).map(solve).collect()
    }

    pub(super) fn large_nim_sum(&mut self, sum: &Sum) -> Result<Heap> {
        Ok(nim_sum(&self.solve_piles(sum, Of::Nimbers)?.1).into())
    }

    /// Why the rules that read `sum` are right.
    pub(super) fn large_reason(&mut self, sum: &Sum, of: Of) -> Result<Vec<String>> {
        let (piles, _) = self.solve_piles(sum, sum.only_pile().map_or(Of::Nimbers, |_| of))?;
        let reason = |pile| match pile {
            Located::Rule(rule, _) => Some(rule.reason()),
            Located::Solver(_) => None,
        };
        Ok(piles.into_iter().filter_map(reason).unique().concat())
    }

    /// Who wins `sum`, and one winning move, if it has met a `refusal` only for its size.
    #[cold]
    pub(super) fn solve_large(&mut self, sum: &Sum, refusal: Error) -> Result<Solution> {
        let (true, Some(of)) = (refusal.is_of_size(), self.of_piles(sum, self.outcomes())) else {
            return Err(refusal);
        };
        let (located, values) = self.solve_piles(sum, of)?;
        let (total, is_misere_sum) = (nim_sum(&values), self.is_misere && of == Of::Nimbers);
        // A tame misère sum differs only where no other value is above 1, as in `NimSum`.
        let is_large = |value: &BigUint| value.bits() > 1;
        let large = values.iter().filter(|value| is_large(value)).count();
        let target = |value: &BigUint| {
            let is_turned = is_misere_sum && large == usize::from(is_large(value));
            &total ^ value ^ BigUint::from(is_turned)
        };
        let mut solution = Solution::new(None, target(&BigUint::ZERO) != BigUint::ZERO);
        if of == Of::Nimbers && !self.is_misere {
            solution.nimber = u64::try_from(&total).ok();
        }
        // A move to a lower value is sure to exist.
        let can_fall = |&(at, _): &(usize, _)| target(&values[at]) < values[at];
        let Some((at, (part, start))) = piles(sum).enumerate().find(can_fall) else {
            return Ok(solution);
        };
        let (slot, resources) = self.slot(&part.game);
        let target = target(&values[at]);
        match &located[at] {
            Located::Rule(proved, position) => {
                let (mut ways, meter) = (Vec::new(), &Meter::new(Work::Proof, resources));
                for rule in 0..proved.game().moves.len() {
                    proved.ways(rule, position, &target, meter, &mut |way| {
                        ways.push((rule, way.to_vec()));
                        ways.len() < 2
                    })?;
                }
                solution.is_cut = ways.len() > 1;
                if let Some((rule, way)) = ways.first() {
                    let heaps = |(numbers, count): (Vec<BigUint>, BigUint)| {
                        let heaps = numbers.into_iter().take(part.width).map(Heap::from);
                        (heaps.collect(), Heap::from(count).saturated())
                    };
                    let left = proved.left(*rule, position, way)?.into_iter().map(heaps);
                    let large_move = LargeMove::new(sum, part, start, left.collect());
                    solution.large_move = Some(Box::new(large_move));
                }
            }
            Located::Solver(pile) => {
                let target = Heap::from(target).saturated();
                let best = first_move(target, |listing| slot.moves(of, pile, listing, resources))?;
                solution.best = best.map(|best| Run::from(best).at(start).first);
            }
        }
        solution.is_cut |= values.len() > 1;
        Ok(solution)
    }
}

fn nim_sum(values: &[BigUint]) -> BigUint {
    values.iter().fold(BigUint::ZERO, |sum, value| sum ^ value)
}
