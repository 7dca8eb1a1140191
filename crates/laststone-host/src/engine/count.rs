//! How many positions of a span lose.

use laststone::Position;
use laststone_base::{Error, Heap, Meter, Resources, Result, Work};
use laststone_check::Logic;
use laststone_guess::Read;
use laststone_rules::as_cube;
use laststone_rules::expression::{Binary, Expr};
use num_bigint::BigUint;

use super::{Engine, Span};
use crate::planner::{Plan, race};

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
    pub fn count_losing(&mut self, span: &Span) -> Result<Heap> {
        let (whole, span, of) = (span, &self.simpler(span, false).span, self.outcomes());
        let resources = &self.resources.clone();
        // A theorem for every value of a pinned parameter serves where that one is huge.
        let pinned = Some(whole).filter(|whole| whole.width() > span.width());
        let by_proof = |engine: &mut Self, within: &_| {
            let mut spans = pinned.into_iter().chain([span]);
            spans.find_map(|it| engine.count_by_proof(it, within).map(Ok))
        };
        let by_solver = |engine: &mut Self, within: &_| engine.count_by_solver(span, within);
        let is_plain = span.condition.is_none() && pinned.is_none() && span.last_take == 0;
        if !is_plain || self.slot(&span.game).0.lacks_theory(of) {
            return race(self, resources, by_solver, by_proof);
        }
        match by_solver(self, resources) {
            Err(refusal) if refusal.is_of_size() => {
                by_proof(self, resources).unwrap_or(Err(refusal))
            }
            count => count,
        }
    }

    fn count_by_solver(&mut self, span: &Span, resources: &Resources) -> Result<Heap> {
        let of = self.outcomes();
        let slot = self.planner.slot(&span.game);
        let has_theory = !slot.lacks_theory(of);
        if span.width() == 1 && span.condition.is_none() && has_theory {
            return self.count_heaps(span, resources);
        }
        let area = match span.area(slot, of, resources) {
            Err(Error::RangeTooLong) => return Err(Error::HeapTooLarge),
            area => area?,
        };
        let (solver, (first, last)) = (slot.solver(of), area.ends());
        solver.prepare_area(&area, area.at_once(), resources)?;
        // A theorem or a period can list losing positions for ever, and each must be tested.
        span.pay_for_tests(if has_theory { last - first } else { 0 }, resources)?;
        if span.width() > 1 || Plan::new(&span.game, of) == Plan::General {
            return Ok(BigUint::from(solver.count_losing(&area, resources)?).into());
        }
        let (mut count, mut result) = (0, Ok(()));
        solver.losing(&area, resources, &mut |low, high| {
            result = (low[0]..=high).try_for_each(|heap| {
                let is_in = span.includes(&[heap], heap - first);
                is_in.map(|is_in| count += u64::from(is_in))
            });
            result.is_ok()
        })?;
        result.map(|()| count.into())
    }

    /// Of one heap, by whole periods if it has one.
    fn count_heaps(&mut self, span: &Span, resources: &Resources) -> Result<Heap> {
        let (of, to, empty) = (self.outcomes(), &span.to, span.between(0, 0));
        let slot = self.planner.slot(&span.game);
        let last = slot.stand_in(to, 0, of, resources)?;
        let from = span.from.saturated().min(last);
        let area = empty.area(slot, of, resources)?.between(from, last);
        let solver = slot.solver(of);
        let Some(period) = solver.prepare(area.at_once(), resources)? else {
            return Ok(BigUint::from(solver.count_losing(&area, resources)?).into());
        };
        let (start, length) = (period.preperiod(), period.length());
        let mut count = |first: u64, heaps: u64| match heaps {
            0 => Ok(0),
            _ => solver.count_losing(&area.between(first, first + (heaps - 1)), resources),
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

    /// By the paths of a machine, if a search `within` that budget proves one.
    fn count_by_proof(&mut self, span: &Span, within: &Resources) -> Option<Heap> {
        if let Some(k) = span.game.multiplier() {
            // Written out, the game has the most that may be taken in place of the last take.
            let most = k.max_take(Position::after_take(u64::MAX, span.last_take).ok()?);
            let written = span.clone().only(&format!("m == {most}")).ok()?;
            return self.count_by_proof(&written.and(span.test().cloned()), within);
        }
        let (of, meter) = (self.outcomes(), &Meter::new(Work::Proof, &self.resources));
        // Wythoff's pairs count once each.
        let in_order = Expr::binary(Binary::AtMost, Expr::Variable(0), Expr::Variable(1));
        let counted = span.and(span.game.lists_pairs_once().then_some(in_order));
        let ([from, to], test) = as_cube(&span.ranges(), counted.test()).ok()?;
        let count = match self.periodic_machine(&span.game, Work::Proof.budget(within), meter) {
            Some(losses) => {
                let system = losses.system();
                let logic = Logic { system, meter };
                let passing = logic.truth(&test.unwrap_or(Expr::Number(1))).ok()?;
                logic.and(&losses, &passing).ok()?.count(&from, &to, meter)
            }
            None => {
                let rule = self.slot(&span.game).0.rule(of, span.test(), within).ok()?;
                rule.count(of, [&from, &to], test.as_ref(), meter)
            }
        };
        count.ok().map(Heap::from)
    }
}
