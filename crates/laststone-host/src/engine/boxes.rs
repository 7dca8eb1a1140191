//! The losing positions of a game that has several numbers.

use laststone_base::Error;
use laststone_rules::Access;

use super::{Engine, Span};

impl Engine {
    /// Gives `each` the numbers of the losing positions, in dictionary order, until it fails.
    /// Wythoff's pairs come once each, with the smaller heap first.
    ///
    /// ```
    /// use laststone_host::{Engine, Error, Span};
    ///
    /// let (span, mut losing) = (Span::new("euclid".parse()?, 2, 3), Vec::new());
    /// Engine::default().losing_positions(&span, |pair| Ok::<_, Error>(losing.push(pair.to_vec())))?;
    /// assert_eq!(losing, [[2, 3], [3, 2]]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn losing_positions<E: From<Error>>(
        &mut self,
        span: &Span,
        mut each: impl FnMut(&[u64]) -> Result<(), E>,
    ) -> Result<(), E> {
        span.to.to_u64().ok_or(Error::HeapTooLarge)?;
        let simpler = self.simpler(span, false);
        let (span, from) = (&simpler.span, span.from.saturated());
        if span.width() == 1 {
            return self.losing(span, |offset| each(&simpler.numbers(&[from + offset])));
        }
        let (of, mut result) = (self.outcomes(), Ok(()));
        let (slot, resources) = self.slot(&span.game);
        let bounds = span.bounds(slot, of, resources)?;
        let access = Access::range(bounds.low[0], bounds.high[0], false);
        let (solver, _) =
            slot.for_box(of, &bounds, span.condition.as_deref(), access, resources)?;
        span.pay_for_tests(bounds.sides().max().unwrap_or(0), resources)?;
        solver.losing_positions(&bounds, span.condition.as_deref(), resources, &mut |pile| {
            result = each(&simpler.numbers(pile));
            result.is_ok()
        })?;
        result
    }

    /// [`Engine::losing_positions`] for a game of two heaps.
    pub fn losing_pairs<E: From<Error>>(
        &mut self,
        span: &Span,
        mut each: impl FnMut([u64; 2]) -> Result<(), E>,
    ) -> Result<(), E> {
        match span.width() {
            2 => self.losing_positions(span, |pair| each([pair[0], pair[1]])),
            _ => Err(Error::bad_input("only a game of two heaps has losing pairs").into()),
        }
    }

    pub(super) fn losing_offsets<E: From<Error>>(
        &mut self,
        span: &Span,
        mut each: impl FnMut(u64) -> Result<(), E>,
    ) -> Result<(), E> {
        let of = self.outcomes();
        let (slot, resources) = self.slot(&span.game);
        let bounds = span.bounds(slot, of, resources)?;
        let access = Access::whole(bounds.low[0], bounds.high[0]);
        let (solver, _) =
            slot.for_box(of, &bounds, span.condition.as_deref(), access, resources)?;
        span.each(&bounds, resources, |offset, pile| {
            match solver.value(pile, resources)? {
                0 => each(offset),
                _ => Ok(()),
            }
        })
    }
}
