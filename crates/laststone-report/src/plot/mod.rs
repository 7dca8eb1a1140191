//! The losing positions or the nim-values, as an SVG picture.
//!
//! `losing`, `nimbers` and `pairs` ask the engine, and pick a picture to suit the range. It is a
//! `board` of numbered squares or a `chart` with axes, and goes on a `page`.

mod bins;
mod board;
mod chart;
mod losing;
mod nimbers;
mod page;
mod pairs;
mod shading;

use laststone::Period;
use laststone_base::Remedy;
use laststone_base::units::Grouped;
use laststone_host::{Engine, Error, Game, Question, Resources, Sequence, Span, Status};

use self::board::MAX_SIDE;
use crate::progress::Listing;
use crate::words::capitalized;
use crate::{Result, Setup};

/// The most heaps that a picture is made from, and the most in a row.
const MAX_HEAPS: u64 = 1 << 30;
pub const MAX_FOLD: u64 = 240;
/// The steps that may go into finding a period, which only helps to lay out the picture.
const PERIOD_BUDGET: u64 = 100_000;
const THEOREM_BUDGET: u64 = 300_000_000;

/// What every picture starts from.
struct Study<'a> {
    setup: &'a Setup,
    resources: &'a Resources,
    engine: Engine,
    span: Span,
    last: u64,
    /// The sentences under the title, and a last one about what is proved.
    notes: Vec<String>,
    proved: Option<String>,
}

/// A picture of the heaps up to `last`, in rows of `fold` if that is given.
pub fn svg(
    setup: &Setup,
    last: u64,
    condition: Option<&str>,
    sequence: Sequence,
    fold: Option<u64>,
    resources: &Resources,
) -> Result<String> {
    let span = setup.clone().range(0.into(), last.into(), condition)?.span;
    let (game, has_pairs) = (&setup.game, !span.is_line());
    if has_pairs && !game.has_pairs() {
        let pin = "a condition can pin the others, as in 'c == 1 && d == 0'";
        let refusal = Error::bad_input("a plot is for a game of one or two numbers");
        return Err(refusal.with(Remedy::Rewrite(pin.into())));
    }
    let play = if setup.misere { "Misère" } else { "Normal" };
    let only = match (setup.last_take, condition) {
        (Some(take), _) => format!(", after a take of {}", Grouped(take)),
        (_, Some(condition)) => format!(", where {condition}"),
        _ => String::new(),
    };
    let is_family = has_pairs && crate::period::is_family(game);
    let mut study = Study {
        setup,
        resources,
        engine: setup.engine(resources),
        span,
        last,
        notes: vec![format!("{play} play, heaps up to {}{only}.", Grouped(last))],
        proved: is_family
            .then(|| theorem(setup, sequence, resources))
            .flatten(),
    };
    let (subject, figure) = match sequence {
        Sequence::Outcomes if has_pairs => ("Losing pairs", study.losing_pairs()?),
        Sequence::Outcomes if study.has_openings(fold) => ("Losing openings", study.openings()?),
        _ if last > MAX_HEAPS => return Err(Error::limit("a plot goes up to heap 2^30 at most")),
        Sequence::Outcomes => ("Losing heaps", study.losing_heaps(fold)?),
        Sequence::Nimbers if has_pairs => ("Nim-values", study.pair_nimbers()?),
        Sequence::Nimbers => ("Nim-values", study.nimbers(fold)?),
    };
    study.notes.extend(study.proved);
    Ok(figure.page(format!("{subject} of {}", name(game)), study.notes))
}

impl Study<'_> {
    fn progress(&self, total: u64) -> Listing {
        Listing::new(self.resources.clone(), total)
    }

    /// The length of the period, if a short search proves one. The page then states it.
    fn period(&mut self, sequence: Sequence) -> Option<u64> {
        let period = short_period(self.setup, &self.span, sequence, self.resources)?;
        let [length, start] = [period.length(), period.preperiod()].map(Grouped);
        self.proved = Some(format!("Period {length} from heap {start}, proved."));
        Some(period.length())
    }

    /// The heaps in a row of a numbered grid, or `None` if the range is too long for one. Unless
    /// `fold` is given, there are at most `most` heaps, in rows of whole periods or of tens.
    fn numbered_fold(&self, fold: Option<u64>, period: Option<u64>, most: u64) -> Option<u64> {
        let heaps = self.last + 1;
        if let Some(fold) = fold {
            return (fold.min(heaps).max(heaps.div_ceil(fold)) <= MAX_SIDE).then_some(fold);
        }
        let unit = period.filter(|period| (2..=MAX_SIDE).contains(period));
        let unit = unit.unwrap_or(10);
        // About square, and never a thin strip.
        let units = (heaps.isqrt().max(6) + unit / 2) / unit;
        (heaps <= most).then_some(units.max(1) * unit)
    }

    fn note_losing(&mut self, count: u64, noun: &str) {
        self.notes.push(match count {
            0 => format!("No {noun} loses."),
            1 => format!("1 {noun} loses."),
            _ => format!("{} {noun}s lose.", Grouped(count)),
        });
    }
}

/// The period, if a short search proves one. That is for openings only.
pub fn short_period(
    setup: &Setup,
    span: &Span,
    of: Sequence,
    resources: &Resources,
) -> Option<Period> {
    let mut engine = setup.engine(&resources.within(PERIOD_BUDGET));
    (setup.last_take.is_none()).then(|| engine.period_in(span, of).ok()?.period)?
}

/// The theorem for every value of a parameter, if it is short and soon proved.
fn theorem(setup: &Setup, sequence: Sequence, resources: &Resources) -> Option<String> {
    let mut engine = setup.engine(&resources.at_most(THEOREM_BUDGET));
    let question = Question::new(&setup.game, sequence).ok()?;
    let finding = engine.prove(&question).ok()?;
    let rule = finding.rule.filter(|rule| rule.len() <= 240)?;
    (finding.status == Status::Proved).then(|| format!("Proved: {rule}."))
}

/// The game as a textbook would call it.
fn name(game: &Game) -> String {
    // With spaces, a long list is wrapped between its numbers.
    let brief = game.brief().replace(", ", ",").replace(',', ", ");
    match &*brief {
        "squares" => "subtract-a-square".into(),
        "fibonacci-nim" => "Fibonacci Nim".into(),
        "wythoff" | "grundy" | "euclid" => capitalized(brief) + "'s game",
        "dawsons-kayles" => "Dawson's Kayles".into(),
        "dawsons-chess" => "Dawson's Chess".into(),
        "laskers-nim" => "Lasker's Nim".into(),
        "empty-and-divide" => "Empty and Divide".into(),
        "nim" | "kayles" | "treblecross" | "officers" => capitalized(brief),
        _ if game.is_written() => format!("the game {brief}"),
        _ if game.multiplier().is_some() => format!("the k-multiple game, {brief}"),
        _ if game.splits() => format!("the octal game {}", brief.trim_start_matches("octal=")),
        _ if brief.starts_with("where ") => format!("taking t from n {brief}"),
        _ if brief.starts_with('{') => format!("the subtraction game {brief}"),
        _ => format!("the subtraction game “{brief}”"),
    }
}
