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
    let mut batch = Batch::new(Lines::stdin()?);
    let mut is_first = true;
    loop {
        let more = batch.read_chunk();
        if std::mem::take(&mut is_first)
            && batch.positions().next().is_some()
            && let Some(header) = batch.header()
        {
            output::note(format_args!("{header} was passed over as a header"));
        }
        if sum.games().count() == 1 {
            let positions = batch.positions().map(|(_, heaps)| heaps);
            solver.engine.get_mut().prepare(&setup.game, positions);
        }
        for (line, heaps) in batch.positions() {
            let at_line = |failure: Failure| failure.on_line(line);
            sum.set_heaps(heaps)
                .map_err(|error| at_line(error.into()))?;
            args::after_take(&mut sum, setup.last_take).map_err(at_line)?;
            records.write(&solver.solve(&sum).map_err(at_line)?)?;
        }
        // Whoever is typing, or driving both pipes, waits for these answers.
        records.flush()?;
        if !more? {
            return Ok(());
        }
    }
}
