//! `laststone solve GAME -`

use laststone_host::Error;
use laststone_host::Sum;
use laststone_report::solve::Solver;
use laststone_report::{Setup, after_take};

use crate::failure::{Failure, Result};
use crate::input::batch::{Batch, Wanted};
use crate::input::lines::Lines;
use crate::output::{self, records::Records};

/// Each line gives the first game of `sum` its heaps.
pub fn run(
    solver: &mut Solver,
    setup: &Setup,
    mut records: Records,
    mut sum: Sum,
    lines: Lines,
    wanted: &Wanted,
) -> Result<()> {
    let mut batch = Batch::new(lines, wanted);
    loop {
        let more = batch.read_chunk();
        batch.take_notes().into_iter().for_each(output::note);
        if sum.games().count() == 1 {
            let positions = batch.entries().map(|entry| entry.heaps);
            solver.engine.get_mut().prepare(&setup.game, positions);
        }
        for entry in batch.entries() {
            let at_line = |refusal: Error| Failure::from(refusal).on_line(entry.line);
            sum.set_heaps(entry.heaps).map_err(at_line)?;
            // In any other game the last take is no part of the position.
            let last_take = entry.last_take.filter(|_| wanted.has_multiplier);
            after_take(&mut sum, last_take.or(setup.last_take)).map_err(at_line)?;
            records.write(&solver.solve(&sum).map_err(at_line)?)?;
        }
        // Whoever is typing, or driving both pipes, waits for these answers.
        records.flush()?;
        if !more? {
            return Ok(());
        }
    }
}
