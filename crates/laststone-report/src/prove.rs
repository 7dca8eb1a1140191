//! A game's rule, or a verdict on a claim: proved, refuted, only observed, or undecided.

use std::io::{self, Write};

use itertools::join;
use laststone_base::Remedy;
use laststone_base::units::Grouped;
use laststone_guess::{self, Counterexample, Finding, Machine, Reply, Status};
use laststone_host::{Engine, Error, Game, Resources, Sequence};
use serde::Serialize;

use crate::Result;
use crate::record::{Exact, Extra, Leaves, Record};
use crate::words::{Line, Tone, noun};

/// The most states and letters of a machine that is shown as a table.
const STATES: usize = 100;
const LETTERS: usize = 32;
const WIDTH: usize = 96;

pub struct Question<'a> {
    pub game: &'a Game,
    pub sequence: Sequence,
    pub misere: bool,
    /// The condition for losing, or the nim-value.
    pub claim: Option<&'a str>,
    /// Which positions are asked about.
    pub condition: Option<&'a str>,
    pub explain: bool,
}

#[derive(Serialize)]
pub struct Row {
    game: String,
    of: &'static str,
    pub status: &'static str,
    pub rule: Option<String>,
    pub formula: Option<String>,
    counterexample: Option<Leaves>,
    /// The last number of the table, where there is no proof.
    checked_to: Option<Exact>,
    #[serde(rename = "where")]
    condition: Option<String>,
    strategy: Option<Vec<JsonCase>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    machine: Option<JsonMachine>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Vec<String>>,
    /// The verdict and the rule.
    #[serde(skip)]
    pub sentences: Vec<Line>,
    /// The machine, for a font of fixed width, if the rule has no formula.
    #[serde(skip)]
    pub table: Vec<String>,
    /// Why there is no proof.
    #[serde(skip)]
    pub undecided: Option<Error>,
}

#[derive(Serialize)]
struct JsonCase {
    #[serde(rename = "if")]
    test: String,
    leaves: Vec<String>,
}

#[derive(Serialize)]
struct JsonMachine {
    /// What the last digits are worth.
    places: Vec<u64>,
    next: Vec<Vec<Option<usize>>>,
    accepts: Vec<bool>,
}

impl Question<'_> {
    /// The CSV header.
    pub fn columns(&self) -> String {
        let explanation = if self.explain { ",explanation" } else { "" };
        format!("game,of,status,rule,formula,counterexample,checked_to{explanation},where")
    }

    /// A question that is past a limit gives a row too.
    pub fn row(&self, resources: &Resources) -> Result<Row> {
        let mut question =
            laststone_guess::Question::new(self.game, self.sequence)?.by_cases(self.explain);
        if let Some(claim) = self.claim {
            question = question.claiming(claim)?;
        }
        if let Some(condition) = self.condition {
            question = question.only(condition)?;
        }
        let mut engine = Engine::new(resources.clone()).with_misere(self.misere);
        let (finding, names) = (engine.prove(&question)?, question.names());
        let of_nimbers = self.sequence == Sequence::Nimbers;
        let is_shown = |(_, is_needed): &&(_, bool)| *is_needed || self.explain;
        let shown = finding.machine.as_ref().filter(is_shown);
        let case = |reply: Reply| JsonCase {
            test: reply.test,
            leaves: reply.leaves,
        };
        Ok(Row {
            game: self.game.to_string(),
            of: if of_nimbers { "nimbers" } else { "outcomes" },
            status: match finding.status {
                Status::Proved => "proved",
                Status::Refuted => "refuted",
                Status::Observed => "observed",
                _ => "undecided",
            },
            sentences: self.sentences(&finding, names),
            table: shown.map_or(Vec::new(), |it| table(&it.0, names, of_nimbers)),
            undecided: finding.obstacle.map(|obstacle| match obstacle {
                Error::NoProof(_) => obstacle.with(Remedy::ListValues),
                _ => obstacle,
            }),
            rule: finding.rule,
            formula: finding.formula,
            counterexample: finding.counterexample.map(|place| Leaves(place.position)),
            checked_to: finding.last.map(Exact::from),
            condition: self.positions(names),
            strategy: finding
                .strategy
                .map(|cases| cases.into_iter().map(case).collect()),
            machine: finding.machine.map(|(machine, _)| JsonMachine {
                places: machine.system.places().take(8).collect(),
                next: machine.rows,
                accepts: machine.accepts,
            }),
            explanation: self.explain.then_some(finding.explanation),
        })
    }

    /// The condition on the positions: the game's own, and the one that was asked for.
    fn positions(&self, names: &[String]) -> Option<String> {
        let game = self.game.written();
        let own = game.and_then(|game| Some(game.region.as_ref()?.text(names)));
        let asked = self.condition.map(|it| join(it.split_whitespace(), " "));
        match (own, asked) {
            (Some(own), Some(asked)) => Some(format!("({own}) && ({asked})")),
            (own, asked) => own.or(asked),
        }
    }

    fn sentences(&self, finding: &Finding, names: &[String]) -> Vec<Line> {
        let rule = match &finding.cases[..] {
            [] => format!(" {}.", finding.rule.as_deref().unwrap_or_default()),
            _ => String::new(),
        };
        let domain = self.positions(names).map(|it| format!(" where {it}"));
        let (domain, game) = (domain.unwrap_or_default(), self.game.to_string());
        // A game with a name, or one that splits, is mostly played on several heaps.
        let is_named = game.chars().all(|c| c.is_alphabetic() || c == '-');
        let is_heap = names.len() == 1 && (is_named || self.game.splits());
        let is_heap = is_heap && finding.status == Status::Proved;
        let each = match is_heap {
            true => "one heap of any size",
            false => "every position",
        };
        let last = Grouped(finding.last.unwrap_or(0));
        let range = format!("{} up to {last}{domain}", join(names, ", "));
        let fault = |place: &Counterexample| {
            let numbers = names.iter().zip(&place.position);
            let numbers = numbers.map(|(name, number)| format!("{name} = {number}"));
            let truth = match (self.sequence, place.value.to_u64()) {
                (Sequence::Nimbers, _) => format!("the nim-value is {}", place.value),
                (_, Some(0)) => "the player to move loses".into(),
                _ => "the player to move wins".into(),
            };
            format!("{}, where {truth}.", join(numbers, ", "))
        };
        let fault = finding.counterexample.as_ref().map(fault);
        let play = if self.misere { " in misère play" } else { "" };
        let values = noun(self.sequence, self.misere);
        let rest = match (finding.status, &fault) {
            (Status::Proved, _) => format!(" for {each}{domain}{play}:{rule}"),
            (Status::Refuted, Some(fault)) => format!(": the claim first fails at {fault}"),
            (Status::Observed, _) => format!(", but observed for {range}:{rule}"),
            _ if finding.last.is_none() => ".".into(),
            _ => format!(", and no pattern was seen in the {values} for {range}."),
        };
        let (tone, verdict) = match finding.status {
            Status::Proved => (Tone::Good, "Proved"),
            Status::Refuted => (Tone::Bad, "Refuted"),
            _ => (Tone::Strong, "Not proved"),
        };
        let labelled = |label, text: &str| Line::stressed(Tone::Strong, [label, text, ""]);
        let mut lines = vec![Line::stressed(tone, ["", verdict, &rest])];
        lines.extend(finding.cases.iter().map(Line::plain));
        let formula = finding.formula.iter().filter(|_| self.claim.is_none());
        lines.extend(formula.map(|formula| labelled("Formula: ", formula)));
        if finding.status == Status::Observed {
            lines.extend(fault.map(|fault| Line::plain(format!("It is false at {fault}"))));
        }
        match finding.strategy.as_deref().unwrap_or_default() {
            cases if cases.is_empty() || !finding.cases.is_empty() => {}
            [only] if only.test == "1" => lines.push(labelled("To win: ", &only.words)),
            cases => {
                lines.push(Line::plain("To win:"));
                let indented = |case: &Reply| Line::plain(format!("  {}", case.words));
                lines.extend(cases.iter().map(indented));
            }
        }
        lines.extend(finding.remarks.iter().map(Line::plain));
        lines.extend(is_heap.then(|| Line::plain(crate::sums::rule(self.misere))));
        if self.game.multiplier().is_some() {
            lines.push(Line::plain(
                "Here n is the heap and m the most that may be taken, which is n - 1 at first.",
            ));
        }
        lines
    }
}

/// A row for each state, and a column for each letter.
fn table(machine: &Machine, names: &[String], of_nimbers: bool) -> Vec<String> {
    let (radix, states) = (machine.system.radix(), machine.rows.len());
    let letters = machine.rows.first().map_or(0, Vec::len);
    if !(1..=STATES).contains(&states) || letters > LETTERS {
        return Vec::new();
    }
    let width = states.ilog10() as usize + 2;
    let row = |title: &str, cells: &mut dyn Iterator<Item = String>| {
        format!(
            "{title:>5} |{}",
            join(cells.map(|cell| format!("{cell:>width$}")), " ")
        )
    };
    let names = names
        .iter()
        .map(String::as_str)
        .chain(of_nimbers.then_some("g"));
    let mut lines = vec![
        "Start in state 1, and read a digit of each number at a time, highest first. It accepts"
            .into(),
        "if it ends in a state with a star, and never once it has met a dot.".into(),
    ];
    for (track, name) in (1..).zip(names) {
        let weight = letters / radix.pow(track);
        let digit = |letter: usize| (letter / weight % radix).to_string();
        lines.push(row(name, &mut (0..letters).map(digit)));
    }
    lines.push(format!("------+{}", "-".repeat(letters * (width + 1) - 1)));
    for (state, (targets, &accepts)) in (1..).zip(machine.rows.iter().zip(&machine.accepts)) {
        let cell = |target: &Option<usize>| target.map_or(".".into(), |it| (it + 1).to_string());
        let star = if accepts { "*" } else { "" };
        lines.push(row(
            &format!("{star}{state}"),
            &mut targets.iter().map(cell),
        ));
    }
    lines
}

impl Row {
    /// What follows the sentences in text.
    pub fn write_details(&self, out: &mut impl Write) -> io::Result<()> {
        let explanation = self.explanation.iter().flatten();
        let explanation = Vec::from_iter(explanation.map(|text| {
            let indent = if text.starts_with(' ') { "    " } else { "" };
            textwrap::fill(
                text,
                textwrap::Options::new(WIDTH).subsequent_indent(indent),
            )
        }));
        let blocks = [&self.table, &explanation];
        let mut blocks = blocks.into_iter().filter(|lines| !lines.is_empty());
        blocks.try_for_each(|lines| writeln!(out, "\n{}", lines.join("\n")))
    }
}

impl Record for Row {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        for line in &self.sentences {
            writeln!(out, "{}", line.parts.concat())?;
        }
        self.write_details(out)
    }

    fn csv_cells(&self) -> impl Serialize {
        (
            &self.game,
            self.of,
            self.status,
            &self.rule,
            self.formula.as_deref().map(inert),
            self.counterexample.as_ref().map(Leaves::cell),
            &self.checked_to,
            Extra(self.explanation.as_ref().map(|lines| lines.join("\n"))),
            self.condition.as_deref().map(inert),
        )
    }
}

/// The same expression, which a spreadsheet will not run.
fn inert(expression: &str) -> String {
    match expression.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '(') {
        true => expression.into(),
        false => format!("({expression})"),
    }
}
