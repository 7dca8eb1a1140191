//! `laststone solve GAME -`

use laststone_host::Heap;

use super::Solver;
use crate::args::{self, Setup};
use crate::failure::{Failure, Result};
use crate::input::{batch::Batch, lines::Lines};
use crate::output;

pub(super) fn run(solver: &mut Solver, setup: &Setup) -> Result<()> {
    // Each line puts its heaps in place of these.
    let blank = vec![Heap::from(0); 1 + usize::from(setup.game.has_pairs())];
    let mut sum = setup.sum(&blank, &solver.options.plus)?;
    let mut records = solver.options.records(&sum);
    let mut batch = Batch::new(Lines::stdin()?, &solver.options.columns);
    // In any other game the last take is no part of the position.
    let heeds_takes = setup.game.multiplier().is_some();
    loop {
        let more = batch.read_chunk();
        batch.take_notes().into_iter().for_each(output::note);
        if sum.games().count() == 1 {
            let positions = batch.entries().map(|entry| entry.heaps);
            solver.engine.get_mut().prepare(&setup.game, positions);
        }
        for entry in batch.entries() {
            let at_line = |failure: Failure| failure.on_line(entry.line);
            sum.set_heaps(entry.heaps)
                .map_err(|error| at_line(error.into()))?;
            let last_take = entry.last_take.filter(|_| heeds_takes).or(setup.last_take);
            args::after_take(&mut sum, last_take).map_err(at_line)?;
            records.write(&solver.solve(&sum).map_err(at_line)?)?;
        }
        // Whoever is typing, or driving both pipes, waits for these answers.
        records.flush()?;
        if !more? {
            return Ok(());
        }
    }
}
