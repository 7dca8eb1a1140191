//! A misère quotient as the literature shows one: generators, relations, losing elements and heaps.

use std::io::{self, Write};

use laststone_host::{Engine, Error, Game, Resources};
use serde::Serialize;

use crate::period::Status;
use crate::record::{Extra, Record};
use crate::words::{grouped, joined, name};

/// The columns of the text, and the most heaps and list items that it shows.
const WIDTH: usize = 100;
const SHOWN: usize = 240;

#[derive(Serialize)]
pub struct Quotient {
    game: String,
    order: usize,
    /// How many elements lose.
    losing: usize,
    period: Option<u64>,
    preperiod: Option<u64>,
    status: Status,
    /// The largest heap that it holds for, unless it holds for all.
    last_heap: Option<usize>,
    generators: Vec<String>,
    relations: Vec<String>,
    losing_elements: Vec<String>,
    /// The element of each heap from 0, to the last or to the end of the first period.
    heaps: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Vec<String>>,
    /// Why it stops short of the heaps that were asked for.
    #[serde(skip)]
    pub undecided: Option<Error>,
    #[serde(skip)]
    name: String,
}

impl Quotient {
    /// That of the heaps up to `last`, or of them all. Where a limit stops it, it is of fewer heaps.
    pub fn new(
        game: &Game,
        last: Option<u64>,
        explain: bool,
        resources: &Resources,
    ) -> Result<Self, Error> {
        let found = Engine::new(resources.clone()).quotient(game, last)?;
        let word = |&element: &usize| found.elements[element].clone();
        let words = |elements: &[usize]| Vec::from_iter(elements.iter().map(word));
        let relations = found.relations.iter();
        Ok(Self {
            game: game.to_string(),
            order: found.elements.len(),
            losing: found.losing.len(),
            period: found.period.map(|period| period.length()),
            preperiod: found.period.map(|period| period.preperiod()),
            status: found
                .undecided
                .as_ref()
                .map_or(Status::Proved, |_| Status::Undecided),
            last_heap: found.period.is_none().then(|| found.heaps.len() - 1),
            generators: words(&found.generators),
            relations: relations
                .map(|(left, right)| format!("{left} = {}", word(right)))
                .collect(),
            losing_elements: words(&found.losing),
            heaps: words(&found.heaps),
            explanation: explain.then_some(found.proof),
            undecided: found.undecided,
            name: name(game),
        })
    }

    /// The CSV header.
    pub fn columns(&self) -> String {
        let explanation = self.explanation.as_ref().map_or("", |_| ",explanation");
        format!("game,order,losing,period,preperiod,status,last_heap{explanation}")
    }

    /// `to_lists` says where long lists are given in full.
    pub fn sentences(&self, to_lists: &str) -> Vec<String> {
        let heaps = self
            .last_heap
            .map_or("any heaps".into(), |last| format!("heaps up to {last}"));
        let mut lines = vec![
            format!(
                "The misère quotient of {} has order {}, proved for all sums of {heaps}.",
                self.name, self.order
            ),
            "A sum loses exactly when the product of its heaps' elements is a losing one.".into(),
            String::new(),
        ];
        lines.extend(listed("Generators", &self.generators));
        lines.extend(listed("Relations", &self.relations));
        lines.extend(listed("Losing elements", &self.losing_elements));
        lines.push(String::new());
        lines.push(match self.period.zip(self.preperiod) {
            Some((period, start)) => {
                format!("The heaps' elements have period {period} and preperiod {start}:")
            }
            None => "The heaps' elements:".into(),
        });
        lines.extend(self.grid());
        if [&self.heaps, &self.relations, &self.losing_elements]
            .iter()
            .any(|list| list.len() > SHOWN)
        {
            lines.push(format!(
                "Only the first {SHOWN} of each list are shown{to_lists}."
            ));
        }
        lines
    }

    /// Rows of heaps, in which a short period runs down the columns.
    fn grid(&self) -> Vec<String> {
        let heaps = &self.heaps[..self.heaps.len().min(SHOWN)];
        let width = heaps.iter().map(String::len).fold(3, usize::max) + 1;
        let most = ((WIDTH - 6) / width).clamp(1, 12);
        let columns = match self.period.map(|period| period as usize) {
            Some(period) if period <= most => most / period * period,
            _ => most.min(10),
        };
        let row = |label: String, cells: &[String]| {
            let cells = cells.iter().map(|cell| format!("{cell:width$}"));
            format!("{label:>4}  {}", joined(cells, ""))
                .trim_end()
                .to_owned()
        };
        let offsets =
            Vec::from_iter((0..columns.min(heaps.len())).map(|offset| format!("+{offset}")));
        let rows = (0..).step_by(columns).zip(heaps.chunks(columns));
        let rows = rows.map(|(first, cells): (usize, _)| row(first.to_string(), cells));
        std::iter::once(row(String::new(), &offsets))
            .chain(rows)
            .collect()
    }
}

/// A title with a count, and the items after it. A line breaks only between them.
fn listed(title: &str, items: &[String]) -> Vec<String> {
    let (mut lines, mut line) = (
        Vec::new(),
        format!("{title} ({}):", grouped(items.len() as u64)),
    );
    for (place, item) in items.iter().enumerate().take(SHOWN) {
        if line.len() + item.len() + 2 > WIDTH {
            lines.push(std::mem::replace(&mut line, " ".into()));
        }
        let comma = if place + 1 < items.len() { "," } else { "" };
        line += &format!(" {item}{comma}");
    }
    lines.push(line + if items.len() > SHOWN { " ..." } else { "" });
    lines
}

impl Record for Quotient {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(
            out,
            "{}",
            self.sentences("; --format json has them all").join("\n")
        )?;
        self.explanation
            .iter()
            .try_for_each(|lines| writeln!(out, "\n{}", lines.join("\n")))
    }

    fn csv_cells(&self) -> impl Serialize {
        let explanation = self.explanation.as_ref().map(|lines| lines.join("\n"));
        (
            &self.game,
            self.order,
            self.losing,
            self.period,
            self.preperiod,
            self.status,
            self.last_heap,
            Extra(explanation),
        )
    }
}
