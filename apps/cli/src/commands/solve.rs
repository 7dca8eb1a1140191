//! `laststone solve`

use std::io::Write;

use clap::{Args, ValueEnum};
use laststone_host::{Error, Resources};
use laststone_report::{Setup, after_take, solve::Solver};

use crate::args::{FormatArg, GameArgs, Of, Plus};
use crate::failure::{Failure, Result};
use crate::input::{Input, batch, roles::Wanted, text::fold};
use crate::output::{self, records::Format};

/// Who wins a position, and with which moves
#[derive(Args)]
#[command(after_help = "\
Examples:
  laststone solve 1,3,7,8 1e1000
  laststone solve squares 8 --explain
  laststone solve fibonacci-nim 31 --last-take 9
  laststone solve 2,5 5 12 --format json
  laststone solve 'a,b -> t,a-t if t < a; t,b-t if t < b' 12 7
  laststone solve kayles 7 --plus nim 3 4 --misere
  laststone solve squares - < heaps.txt
  laststone solve squares - --column stones < games.csv")]
pub struct Solve {
    #[command(flatten)]
    game: GameArgs,
    /// The stones in each heap, or - for a position a line from standard input
    ///
    /// Several heaps are a sum: a move takes from any one of them. In the k-multiple game each heap
    /// keeps its own limit, set by the last take from that heap.
    #[arg(required = true, value_name = "HEAP")]
    heaps: Vec<String>,
    #[command(flatten)]
    plus: Plus,
    /// nimbers gives the nim-value of one heap too
    #[arg(long, value_enum, default_value_t = Of::Outcomes)]
    of: Of,
    /// Give a reason that can be checked by hand
    #[arg(long)]
    explain: bool,
    /// For a finite set: prove its period, roll a window up to the heap, or whichever is sooner
    #[arg(long, value_enum, default_value_t = Method::Auto)]
    method: Method,
    #[command(flatten)]
    output: FormatArg,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Method {
    Auto,
    Rule,
    Window,
}

impl Solve {
    pub fn run(&self, input: &mut Input, resources: &Resources) -> Result<()> {
        let is_batch = self.heaps.iter().any(|heap| fold(heap) == "-");
        // A batch takes `--column`, and else a file of moves does.
        let columns = is_batch.then(|| std::mem::take(&mut input.columns));
        let (setup, format) = (self.game.parse(input)?, self.output.format);
        let (of, mut engine) = (self.of.sequence(setup.misere)?, setup.engine(resources));
        if self.method != Method::Auto {
            let game = engine.known(&setup.game);
            if !game.is_finite_set() {
                let game = game.brief();
                let cause =
                    format!("--method needs a finite set such as 1,3,7,8, and {game} is not one");
                return Err(Failure::bad_input(cause));
            }
            engine = engine.with_method(match self.method {
                Method::Window => laststone_host::Method::Window,
                _ => laststone_host::Method::Rule,
            });
        }
        let mut solver = Solver::new(engine, of);
        solver.explains = self.explain;
        solver.lists_moves = format == Format::Json || (format == Format::Text && !is_batch);
        if let Some(columns) = columns {
            return self.batch(input, &setup, &columns, solver);
        }
        let heaps = self.game.heaps(input, &setup.game, &self.heaps)?;
        let sum = self.plus.sum(input, &setup, heaps)?;
        let (columns, solved) = (solver.columns(&sum), solver.solve(&sum)?);
        if format != Format::Text {
            return format.write_one(&columns, &solved);
        }
        let mut out = output::styled();
        for line in solved.sentences(&setup, ", and there are more, which --format json lists") {
            output::say(&mut out, &line)?;
        }
        if let Some(lines) = &solved.explanation {
            writeln!(out, "\n{}", lines.join("\n"))?;
        }
        Ok(out.flush()?)
    }

    /// Each line gives the first game its heaps.
    fn batch(
        &self,
        input: &Input,
        setup: &Setup,
        columns: &[String],
        mut solver: Solver,
    ) -> Result<()> {
        if self.heaps.len() > 1 {
            let cause = "- reads the heaps from standard input, so it stands alone";
            return Err(Failure::bad_input(cause));
        }
        let (mut sum, game) = (self.plus.sum(input, setup, Vec::new())?, &setup.game);
        let mut records = self.output.format.records(&solver.columns(&sum), None);
        batch::read(input.stdin(), &Wanted { columns, game }, |chunk| {
            chunk.notes.iter().for_each(output::note);
            if sum.games().count() == 1 {
                let positions = chunk.positions().map(|(_, heaps, _)| heaps);
                solver.engine.get_mut().prepare(game, positions);
            }
            for (line, heaps, last_take) in chunk.positions() {
                let at_line = |refusal: Error| Failure::from(refusal).on_line(line);
                sum.set_heaps(heaps).map_err(at_line)?;
                // In any other game the last take is no part of the position.
                let last_take = last_take.filter(|_| game.multiplier().is_some());
                after_take(&mut sum, last_take.or(setup.last_take)).map_err(at_line)?;
                records.write(&solver.solve(&sum).map_err(at_line)?)?;
            }
            // Whoever is typing, or driving both pipes, waits for these answers.
            records.flush()
        })
    }
}
