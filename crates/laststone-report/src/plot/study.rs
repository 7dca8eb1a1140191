//! What every picture starts from: a game, a range, and the words that describe them.

use laststone::Period;
use laststone_host::Error;
use laststone_host::{Engine, Game, Question, Resources, Sequence, Span, Status};

use super::board::MAX_SIDE;
use super::page::{Figure, Legend, Page};
use super::progress::Progress;
use crate::words::grouped;
use crate::{Range, Result, Setup};

/// The most heaps that a picture is made from, and the most in a row.
pub const MAX_HEAPS: u64 = 1 << 30;
pub const MAX_FOLD: u64 = 240;
/// The steps that may go into finding a period, which only helps to lay out the picture.
const PERIOD_BUDGET: u64 = 100_000;
const THEOREM_BUDGET: u64 = 300_000_000;

pub struct Study<'a> {
    pub setup: Setup,
    pub engine: Engine,
    pub last: u64,
    /// It pins all the numbers but one.
    pub condition: Option<String>,
    resources: &'a Resources,
    notes: Vec<String>,
    repeats: Option<String>,
}

impl<'a> Study<'a> {
    pub fn new(setup: Setup, last: u64, resources: &'a Resources) -> Self {
        Self {
            engine: setup.engine(resources),
            setup,
            last,
            resources,
            condition: None,
            notes: Vec::new(),
            repeats: None,
        }
    }

    pub fn span(&self, from: u64) -> Result<Span> {
        let range = Range {
            from: from.into(),
            to: self.last.into(),
            condition: self.condition.clone(),
        };
        range.span(&self.setup)
    }

    pub fn progress(&self, total: u64) -> Progress<'a> {
        Progress::new(self.resources, total)
    }

    /// For a picture that visits every heap.
    pub fn check_range(&self) -> Result<()> {
        match self.last {
            ..=MAX_HEAPS => Ok(()),
            _ => Err(Error::limit("a plot goes up to heap 2^30 at most")),
        }
    }

    /// The length of the period, if a short search proves one. The page then states it.
    pub fn short_period(&mut self, sequence: Sequence) -> Option<u64> {
        let period = short_period_in(&self.setup, &self.span(0).ok()?, sequence, self.resources)?;
        let [length, start] = [period.length(), period.preperiod()].map(grouped);
        self.repeats = Some(format!("Period {length} from heap {start}, proved."));
        Some(period.length())
    }

    /// Has the page state the theorem for every value of a parameter, if it is short and soon proved.
    pub fn note_theorem(&mut self, sequence: Sequence) {
        let budget = self.resources.budget_or(THEOREM_BUDGET).min(THEOREM_BUDGET);
        let mut engine = self
            .setup
            .engine(&self.resources.clone().with_budget(budget));
        let finding = Question::new(&self.setup.game, sequence).and_then(|it| engine.prove(&it));
        let rule = finding
            .ok()
            .filter(|it| it.status == Status::Proved)
            .and_then(|it| it.rule);
        self.repeats = rule
            .filter(|rule| rule.len() <= 240)
            .map(|rule| format!("Proved: {rule}."));
    }

    /// The heaps in a row of a numbered grid, or `None` if the range is too long for one. Unless
    /// `fold` is given, there are at most `most` heaps, in rows of whole periods or of tens.
    pub fn numbered_fold(&self, fold: Option<u64>, period: Option<u64>, most: u64) -> Option<u64> {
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

    /// Adds a sentence under the title.
    pub fn note(&mut self, sentence: impl Into<String>) {
        self.notes.push(sentence.into());
    }

    pub fn note_losing(&mut self, count: u64, noun: &str) {
        self.note(match count {
            0 => format!("No {noun} loses."),
            1 => format!("1 {noun} loses."),
            _ => format!("{} {noun}s lose.", grouped(count)),
        });
    }

    pub fn page(&mut self, subject: &str, figure: Figure, legend: Legend) -> Page {
        let play = if self.setup.misere {
            "Misère"
        } else {
            "Normal"
        };
        let after =
            (self.setup.last_take).map(|take| format!(", after a take of {}", grouped(take)));
        let only = self
            .condition
            .as_ref()
            .map(|condition| format!(", where {condition}"));
        let (last, after) = (grouped(self.last), after.or(only).unwrap_or_default());
        let mut notes = vec![format!("{play} play, heaps up to {last}{after}.")];
        notes.extend(self.notes.drain(..).chain(self.repeats.take()));
        Page {
            title: format!("{subject} of {}", name(&self.setup.game)),
            notes,
            figure,
            legend,
        }
    }
}

/// The period, if a short search proves one.
pub fn short_period(setup: &Setup, sequence: Sequence, resources: &Resources) -> Option<Period> {
    short_period_in(setup, &setup.span(0, 0).ok()?, sequence, resources)
}

fn short_period_in(
    setup: &Setup,
    span: &Span,
    sequence: Sequence,
    resources: &Resources,
) -> Option<Period> {
    if setup.last_take.is_some() {
        // A period is proved for openings only.
        return None;
    }
    let mut engine = setup.engine(&resources.clone().with_budget(PERIOD_BUDGET));
    engine.period_in(span, sequence).ok()?.period
}

/// The game as a textbook would call it.
fn name(game: &Game) -> String {
    // With spaces, a long list is wrapped between its numbers.
    let brief = game.brief().replace(", ", ",").replace(',', ", ");
    match &*brief {
        "squares" => "subtract-a-square".into(),
        "fibonacci-nim" => "Fibonacci Nim".into(),
        "wythoff" => "Wythoff's game".into(),
        "grundy" => "Grundy's game".into(),
        "dawsons-kayles" => "Dawson's Kayles".into(),
        "dawsons-chess" => "Dawson's Chess".into(),
        "laskers-nim" => "Lasker's Nim".into(),
        "euclid" => "Euclid's game".into(),
        "empty-and-divide" => "Empty and Divide".into(),
        _ if game.is_written() => format!("the game {brief}"),
        "nim" | "kayles" | "treblecross" | "officers" => brief[..1].to_uppercase() + &brief[1..],
        _ if game.multiplier().is_some() => format!("the k-multiple game, {brief}"),
        _ if game.splits() => format!("the octal game {}", brief.trim_start_matches("octal=")),
        _ if brief.starts_with("where ") => format!("taking t from n {brief}"),
        _ if brief.starts_with('{') => format!("the subtraction game {brief}"),
        _ => format!("the subtraction game “{brief}”"),
    }
}
