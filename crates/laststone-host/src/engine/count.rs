//! How many positions of a span lose.

use laststone_base::{Error, Heap, Meter, Resources, Work};
use laststone_check::Logic;
use laststone_guess::Read;
use laststone_rules::expression::{Binary, Expr};
use laststone_rules::{Access, as_cube};
use num_bigint::BigUint;

use super::{Engine, Span};
use crate::planner::race;

impl Engine {
    /// How many positions lose, or in Wythoff's game how many pairs in either order. Whole periods,
    /// and runs of losing heaps, are counted without a visit.
    ///
    /// ```
    /// use laststone_host::{Engine, Heap, Span};
    ///
    /// let span = Span::new("1-3".parse()?, 1, "4e30".parse::<Heap>()?);
    /// assert_eq!(Engine::default().count_losing(&span)?, "1e30".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_losing(&mut self, span: &Span) -> Result<Heap, Error> {
        let (whole, span, of) = (span, &self.simpler(span, false).span, self.outcomes());
        let resources = &self.resources.clone();
        // A theorem for every value of a pinned parameter serves where that one is huge.
        let pinned = Some(whole).filter(|whole| whole.width() > span.width());
        let by_proof = |engine: &mut Self, steps| {
            let mut spans = pinned.into_iter().chain([span]);
            spans
                .find_map(|span| engine.count_by_proof(span, steps))
                .map(Ok)
        };
        if span.condition.is_some()
            || pinned.is_some()
            || span.last_take > 0
            || self.slot(&span.game).0.lacks_theory(of)
        {
            return race(
                self,
                resources,
                |engine, within| engine.count_by_solver(span, within),
                by_proof,
            );
        }
        self.count_by_solver(span, resources).or_else(|refusal| {
            let counted = refusal
                .is_of_size()
                .then(|| by_proof(self, Work::Proof.budget(resources)));
            counted.flatten().unwrap_or(Err(refusal))
        })
    }

    fn count_by_solver(&mut self, span: &Span, resources: &Resources) -> Result<Heap, Error> {
        let of = self.outcomes();
        let slot = self.planner.slot(&span.game);
        if span.width() == 1 && span.condition.is_none() && !slot.lacks_theory(of) {
            return self.count_heaps(span, resources);
        }
        let bounds = span
            .bounds(slot, of, resources)
            .map_err(|error| match error {
                Error::RangeTooLong => Error::HeapTooLarge,
                error => error,
            })?;
        let (has_theory, test) = (!slot.lacks_theory(of), span.condition.as_deref());
        let (solver, first, last) = (slot.solver(of), bounds.low[0], bounds.high[0]);
        solver.prepare_box(&bounds, test, Access::whole(first, last), resources)?;
        // A theorem or a period can list losing positions for ever, and each must be tested.
        span.pay_for_tests(if has_theory { last - first } else { 0 }, resources)?;
        if !has_theory || span.width() > 1 {
            return Ok(BigUint::from(solver.count_positions(&bounds, test, resources)?).into());
        }
        let (mut count, mut result) = (0, Ok(()));
        solver.losing(&bounds.low, last, resources, &mut |(low, high)| {
            (low..=high).all(|heap| {
                result = span
                    .includes(&[heap], heap - first)
                    .map(|is_in| count += u64::from(is_in));
                result.is_ok()
            })
        })?;
        result.map(|()| count.into())
    }

    /// Of one heap, by whole periods if it has one.
    fn count_heaps(&mut self, span: &Span, resources: &Resources) -> Result<Heap, Error> {
        let (of, from, to) = (self.outcomes(), span.pile(span.from.saturated()), &span.to);
        let slot = self.planner.slot(&span.game);
        let last = slot.stand_in(to, 0, of, resources)?;
        let solver = slot.solver(of);
        let Some(period) = solver.prepare(Access::whole(from[0].min(last), last), resources)?
        else {
            return Ok(BigUint::from(solver.count_losing(&from, last, resources)?).into());
        };
        let (start, length) = (period.preperiod(), period.length());
        let mut count = |first: u64, heaps: u64| match heaps {
            0 => Ok(0),
            _ => solver.count_losing(&span.pile(first), first + (heaps - 1), resources),
        };
        let (early, repeated) = (count(0, start)?, count(start, length)?);
        let mut below = |end: BigUint| match u64::try_from(&end) {
            Ok(end) if end <= start => count(0, end).map(BigUint::from),
            _ => {
                let rest = Heap::from(&end - start).residue(length);
                Ok((end - start) / length * repeated + early + count(start, rest)?)
            }
        };
        Ok((below(to.to_big() + 1u8)? - below(span.from.to_big())?).into())
    }

    /// By the paths of a machine, if a search of so many `steps` proves one.
    fn count_by_proof(&mut self, span: &Span, steps: u64) -> Option<Heap> {
        if let Some(k) = span.game.multiplier() {
            // Written out, the game has the most that may be taken in place of the last take.
            let most = k.max_take(laststone::Position::after_take(u64::MAX, span.last_take).ok()?);
            let mut written = Span::new(span.game.clone(), span.from.clone(), span.to.clone())
                .only(&format!("m == {most}"))
                .ok()?;
            let conditions = span
                .condition
                .iter()
                .chain(&written.condition)
                .map(|it| (**it).clone());
            written.condition = Expr::join(Binary::And, conditions).map(Into::into);
            return self.count_by_proof(&written, steps);
        }
        let (of, meter) = (self.outcomes(), &Meter::new(Work::Proof, &self.resources));
        // Wythoff's pairs count once each.
        let in_order = Expr::binary(Binary::AtMost, Expr::Variable(0), Expr::Variable(1));
        let tests = span
            .condition
            .as_deref()
            .cloned()
            .into_iter()
            .chain(span.game.lists_pairs_once().then_some(in_order));
        let ([from, to], test) =
            as_cube(&span.ranges(), Expr::join(Binary::And, tests).as_ref()).ok()?;
        let count = match self.periodic_machine(&span.game, steps, meter) {
            Some(losses) => {
                let logic = Logic {
                    system: losses.system(),
                    meter,
                };
                let passing = logic.truth(&test.unwrap_or(Expr::Number(1))).ok()?;
                logic.and(&losses, &passing).ok()?.count(&from, &to, meter)
            }
            None => {
                let (slot, resources) = self.slot(&span.game);
                let rule = slot
                    .rule(of, span.condition.as_deref(), steps, resources)
                    .ok()?;
                rule.count(of, [&from, &to], test.as_ref(), meter)
            }
        };
        count.ok().map(Heap::from)
    }
}
