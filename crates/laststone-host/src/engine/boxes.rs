//! The losing positions of a game that has several numbers.

use laststone_base::{Error, Heap};
use laststone_rules::Access;
use num_bigint::BigUint;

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
        if span.width() == 1 {
            return self.losing(span, |offset| each(&[span.from.saturated() + offset]));
        }
        let (of, mut result) = (self.outcomes(), Ok(()));
        let (slot, resources) = self.slot(&span.game);
        let (from, last) = span.ends(slot, of, resources)?;
        slot.solver(of)
            .losing_positions(&from, last, resources, &mut |pile| {
                result = span
                    .includes(pile)
                    .map_err(E::from)
                    .and_then(|is_wanted| if is_wanted { each(pile) } else { Ok(()) });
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
        let (from, last) = span.ends(slot, of, resources)?;
        let solver = slot.solver(of);
        solver.prepare(Access::range(from[0], last, false), resources)?;
        span.each(&from, last, |offset, pile| {
            if solver.value(pile, resources)? == 0 {
                each(offset)
            } else {
                Ok(())
            }
        })
    }

    pub(super) fn count_positions(&mut self, span: &Span) -> Result<Heap, Error> {
        if span.condition.is_some() {
            // A theorem or a period can list losing positions for ever, and each must be tested.
            self.resources
                .check_walk(span.to.saturated() - span.from.saturated())?;
            let mut count = 0;
            self.losing_positions(span, |_| {
                count += 1;
                Ok::<_, Error>(())
            })?;
            return Ok(count.into());
        }
        let of = self.outcomes();
        span.to.to_u64().ok_or(Error::HeapTooLarge)?;
        let (slot, resources) = self.slot(&span.game);
        let (from, last) = span.ends(slot, of, resources)?;
        Ok(BigUint::from(slot.solver(of).count_positions(&from, last, resources)?).into())
    }
}
