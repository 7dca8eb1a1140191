//! `laststone solve`

mod batch;

use std::io::{self, Write};

use clap::{Args, ValueEnum};
use laststone_host::{Game, Resources, Sum};
use laststone_report::Setup;
use laststone_report::solve::{Solved, Solver, columns};

use crate::args::{FormatArg, GameArgs, Of, Plus};
use crate::failure::{Failure, Result};
use crate::input::batch::Wanted;
use crate::input::{Input, text::fold};
use crate::output;
use crate::output::records::{Format, Records};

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
    #[arg(required = true, value_name = "HEAP", allow_negative_numbers = true)]
    heaps: Vec<String>,
    #[command(flatten)]
    plus: Plus,
    /// nimbers gives the nim-value of one heap too
    #[arg(long, value_enum, default_value_t = Of::Outcomes, ignore_case = true)]
    of: Of,
    /// Give a reason that can be checked by hand
    #[arg(long)]
    explain: bool,
    /// For a finite set: prove its period, roll a window up to the heap, or whichever is sooner
    #[arg(long, value_enum, default_value_t = Method::Auto, ignore_case = true)]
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
        let setup = self.game.parse(input)?;
        let of = self.of.sequence(setup.misere)?;
        let format = self.output.format;
        let mut engine = setup.engine(resources);
        if self.method != Method::Auto {
            let method = self.method(&engine.known(&setup.game))?;
            engine = engine.with_method(method);
        }
        let mut solver = Solver::new(engine, of);
        solver.explains = self.explain;
        solver.lists_moves = format == Format::Json || (format == Format::Text && !is_batch);
        if is_batch && self.heaps.len() > 1 {
            return Err(Failure::bad_input(
                "- reads the heaps from standard input, so it stands alone",
            ));
        }
        if let Some(columns) = columns {
            // Each line gives the first game its heaps.
            let sum = self.plus.sum(input, &setup, &[])?;
            let wanted = Wanted::new(&setup.game, columns);
            let records = self.records(&sum);
            return batch::run(&mut solver, &setup, records, sum, input.stdin(), &wanted);
        }
        let heaps = self.game.heaps(input, &setup.game, &self.heaps)?;
        let sum = self.plus.sum(input, &setup, &heaps)?;
        let solved = solver.solve(&sum)?;
        if format == Format::Text {
            return Ok(write_sentences(&setup, &solved)?);
        }
        let mut records = self.records(&sum);
        records.write(&solved)?;
        records.flush()
    }

    fn method(&self, game: &Game) -> Result<laststone_host::Method> {
        match self.method {
            Method::Auto => Ok(laststone_host::Method::Auto),
            _ if !game.is_finite_set() => Err(Failure::bad_input(format_args!(
                "--method needs a finite set such as 1,3,7,8, and {} is not one",
                game.brief()
            ))),
            Method::Rule => Ok(laststone_host::Method::Rule),
            Method::Window => Ok(laststone_host::Method::Window),
        }
    }

    /// For positions of the same games as `sum`.
    fn records(&self, sum: &Sum) -> Records {
        Records::new(self.output.format, &columns(self.explain, sum.has_leaves()))
    }
}

fn write_sentences(setup: &Setup, solved: &Solved) -> io::Result<()> {
    let mut out = output::styled();
    for line in solved.sentences(setup, ", and there are more, which --format json lists") {
        output::say(&mut out, &line)?;
    }
    if let Some(lines) = &solved.explanation {
        writeln!(out, "\n{}", lines.join("\n"))?;
    }
    out.flush()
}
