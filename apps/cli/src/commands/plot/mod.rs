//! `laststone plot`

mod draw;
mod grid;

use std::path::PathBuf;

use clap::Args;
use laststone::Moves;
use laststone_host::{Engine, Game, Resources, Sequence, Span};

use self::draw::Labels;
use self::grid::Grid;
use crate::args::{GameArgs, Of, optional};
use crate::failure::{Failure, Result};
use crate::input::number;
use crate::output::progress::RangeProgress;
use crate::output::{self, file};

/// The most heaps that a picture is made from.
const MAX_HEAPS: u64 = 1 << 30;
const MAX_FOLD: u64 = 240;
/// The most cells across and up, and the most points on a curve: they bound the size of the file.
const COLUMNS: u64 = 100;
const BANDS: u64 = 48;
const POINTS: u64 = 200;

/// Draw the losing heaps, or the nim-values, as an SVG picture
#[derive(Args)]
#[command(after_help = "\
Losing heaps are folded into rows, so that a pattern shows as columns. In the k-multiple game they
are too few for that, and are drawn as a curve unless --fold is given.

Examples:
  laststone plot 1,3,7,8 --to 299 -o stones.svg
  laststone plot squares --to 1e6 --fold 5 -o losing.svg
  laststone plot squares --to 1e6 --of nimbers -o nimbers.svg")]
pub struct Plot {
    #[command(flatten)]
    game: GameArgs,
    /// The last heap, which is included
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    to: String,
    /// What to draw
    #[arg(long, value_enum, default_value_t = Of::Outcomes, ignore_case = true)]
    of: Of,
    /// The heaps in a row, up to 240 [default: a short period, 65 for squares, or else 60]
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    fold: Option<String>,
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE.svg")]
    output: PathBuf,
}

impl Plot {
    pub fn run(&self, resources: &Resources) -> Result<()> {
        let setup = self.game.parse()?;
        let last = number::word(&self.to).map_err(|error| Failure::from(error).at("--to"))?;
        let (sequence, fold) = (self.of.sequence(setup.misere)?, self.fold()?);
        let to_stdout = self.output.as_os_str() == "-";
        if self
            .output
            .extension()
            .is_some_and(|extension| !extension.eq_ignore_ascii_case("svg"))
        {
            return Err(Failure::bad_input(
                "the picture is an SVG, so its name should end in .svg",
            ));
        }
        if !to_stdout {
            file::check(&self.output)?;
        }

        let game = setup.game.brief();
        let play = if setup.misere { " under misère" } else { "" };
        let after = setup
            .last_take
            .map(|take| format!(" after a take of {take}"));
        let subject = format!(
            "{game}{play}{}, up to {}",
            after.unwrap_or_default(),
            draw::number(last)
        );
        let mut study = Study {
            engine: setup.engine(resources),
            span: setup.span(0, last)?,
            resources,
            last,
            subject,
        };
        let is_openings = setup.game.multiplier().is_some() && setup.last_take.is_none();
        let svg = match (sequence, fold) {
            (Sequence::Outcomes, None) if is_openings => study.growth()?,
            _ if last > MAX_HEAPS => {
                return Err(Failure::limit("a plot goes up to heap 2^30 at most"));
            }
            (Sequence::Outcomes, _) => {
                study.folded(fold.unwrap_or_else(|| natural_fold(&setup.game, resources)))?
            }
            (Sequence::Nimbers, _) => study.nimbers()?,
        };
        if !to_stdout {
            return file::replace(&self.output, svg.as_bytes());
        }
        Ok(output::write(svg.as_bytes())?)
    }

    fn fold(&self) -> Result<Option<u64>> {
        match optional("--fold", &self.fold, number::word)? {
            Some(_) if self.of == Of::Nimbers => {
                Err(Failure::bad_input("--fold applies to outcomes only"))
            }
            Some(fold) if !(1..=MAX_FOLD).contains(&fold) => Err(Failure::bad_input(format_args!(
                "--fold must be from 1 to {MAX_FOLD}"
            ))),
            fold => Ok(fold),
        }
    }
}

/// The period if it is short; otherwise a width with the divisors that tend to show a pattern.
fn natural_fold(game: &Game, resources: &Resources) -> u64 {
    if *game == Moves::Squares.into() {
        return 5 * 13;
    }
    let proved =
        Engine::new(resources.clone().with_budget(100_000)).period(game, Sequence::Outcomes);
    proved
        .ok()
        .and_then(|proved| proved.period)
        .map(|period| period.length())
        .filter(|&length| length <= MAX_FOLD)
        .unwrap_or(60)
}

struct Study<'a> {
    engine: Engine,
    span: Span,
    resources: &'a Resources,
    last: u64,
    subject: String,
}

impl Study<'_> {
    fn each_losing(&mut self, mut each: impl FnMut(u64)) -> Result<()> {
        let (from, to) = (0.into(), self.last.into());
        let mut progress = RangeProgress::new(self.resources, &from, &to);
        self.engine.losing(&self.span, |heap| {
            progress.reach(heap);
            each(heap);
            Ok(())
        })
    }

    fn folded(&mut self, fold: u64) -> Result<String> {
        // A wider picture has fewer bands, so that it has no more cells.
        let bands = BANDS.min(COLUMNS * BANDS / fold);
        let band = (self.last / fold + 1).div_ceil(bands) * fold;
        let mut grid = Grid::new(1, band);
        self.each_losing(|heap| grid.add(heap % fold, heap))?;
        let heaps = |column, bottom: u64| {
            (self.last + 1 - bottom)
                .min(band)
                .saturating_sub(column)
                .div_ceil(fold)
        };
        let labels = Labels {
            title: format!("Losing heaps of {}", self.subject),
            x: format!("heap mod {fold}"),
            y: "heap",
            shade: "share that loses",
        };
        draw::shares(
            &labels,
            &grid.shares(heaps),
            fold,
            (self.last + 1).next_multiple_of(fold),
        )
    }

    fn nimbers(&mut self) -> Result<String> {
        let width = (self.last + 1).div_ceil(COLUMNS);
        let mut progress = RangeProgress::new(self.resources, &0.into(), &self.last.into());
        let mut grid = Grid::new(width, 1);
        self.engine.nimbers(&self.span, |heap, nimber| {
            progress.reach(heap);
            grid.add(heap, nimber);
            Ok::<_, Failure>(())
        })?;
        let grid = grid.with_rows(BANDS);
        let labels = Labels {
            title: format!("Nim-values of {}", self.subject),
            x: "heap".into(),
            y: "nim-value",
            shade: "share of heaps",
        };
        let shares = grid.shares(|left, _| (self.last + 1 - left).min(width));
        draw::shares(&labels, &shares, self.last + 1, grid.top())
    }

    fn growth(&mut self) -> Result<String> {
        let count = self.engine.count_losing(&self.span)?.to_u64();
        let count = count.filter(|&count| count <= MAX_HEAPS);
        let count =
            count.ok_or_else(|| Failure::limit("a plot shows 2^30 losing heaps at most"))?;
        let (stride, mut rank, mut points) = (count.div_ceil(POINTS), 0, Vec::new());
        self.each_losing(|heap| {
            // Heap 0, of rank 0, has no place on a logarithmic scale.
            if rank > 0 && ((rank - 1) % stride == 0 || rank + 1 == count) {
                points.push((rank, heap));
            }
            rank += 1;
        })?;
        let labels = Labels {
            title: format!("Losing openings of {}", self.subject),
            x: "rank among the losing openings".into(),
            y: "stones (logarithmic)",
            shade: "",
        };
        draw::curve(&labels, &points, count, self.last)
    }
}
