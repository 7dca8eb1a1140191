//! Who wins a position, with which moves, and why.

use laststone_host::Sequence;
use laststone_report::solve::Solver;
use laststone_report::words::Line;

use crate::fields::Fields;
use crate::kept;
use crate::problem::Result;

pub fn sentences(fields: &Fields) -> Result<Vec<Line>> {
    let (setup, sum) = (fields.setup()?, fields.sum()?);
    let mut solver = Solver::new(kept::engine(fields)?, Sequence::Outcomes);
    let mut solved = solver.solve(&sum)?;
    // The reason tells of it, once it has said what that is.
    (solved.solution.nimber, solved.nimber) = (None, None);
    let sentences = solved.sentences(&setup, ", and there are more");
    kept::keep(fields, solver.engine.into_inner());
    Ok(sentences)
}

pub fn reason(fields: &Fields) -> Result<Vec<String>> {
    let sum = fields.sum()?;
    let mut solver = Solver::new(kept::engine(fields)?, Sequence::Outcomes);
    (solver.explains, solver.lists_moves) = (true, false);
    let reason = solver.solve(&sum)?.explanation;
    kept::keep(fields, solver.engine.into_inner());
    Ok(reason.unwrap_or_default())
}
