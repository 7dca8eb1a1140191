//! A misère quotient as the literature shows one: generators, relations, losing elements and heaps.

use std::io::{self, Write};

use laststone_base::units::Grouped;
use laststone_host::{Engine, Error, Game, Resources};
use serde::Serialize;

use crate::Result;
use crate::record::{Extra, Record};
use crate::words::name;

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
    status: &'static str,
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
    ) -> Result<Self> {
        let found = Engine::new(resources.clone()).quotient(game, last)?;
        let word = |&element: &usize| found.elements[element].clone();
        let words = |elements: &[usize]| Vec::from_iter(elements.iter().map(word));
        let relation = |(left, right): &(_, _)| format!("{left} = {}", word(right));
        Ok(Self {
            game: game.to_string(),
            order: found.elements.len(),
            losing: found.losing.len(),
            period: found.period.map(|period| period.length()),
            preperiod: found.period.map(|period| period.preperiod()),
            status: found.undecided.as_ref().map_or("proved", |_| "undecided"),
            last_heap: found.period.is_none().then(|| found.heaps.len() - 1),
            generators: words(&found.generators),
            relations: found.relations.iter().map(relation).collect(),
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

    /// The verdict, and then the lists. `to_lists` says where long ones are given in full.
    pub fn sentences(&self, to_lists: &str) -> [Vec<String>; 2] {
        let (name, order) = (&self.name, self.order);
        let heaps =
            (self.last_heap).map_or("any heaps".into(), |last| format!("heaps up to {last}"));
        let verdict = vec![
            format!(
                "The misère quotient of {name} has order {order}, proved for all sums of {heaps}."
            ),
            "A sum loses exactly when the product of its heaps' elements is a losing one.".into(),
        ];
        let repeat = self.period.zip(self.preperiod);
        let repeat =
            repeat.map(|(length, start)| format!(" have period {length} and preperiod {start}"));
        let mut lines = listed("Generators", &self.generators);
        lines.extend(listed("Relations", &self.relations));
        lines.extend(listed("Losing elements", &self.losing_elements));
        lines.push(String::new());
        lines.push(format!(
            "The heaps' elements{}:",
            repeat.unwrap_or_default()
        ));
        lines.extend(self.grid());
        if self.heaps.len().max(self.relations.len()).max(self.losing) > SHOWN {
            lines.push(format!(
                "Only the first {SHOWN} of each list are shown{to_lists}."
            ));
        }
        [verdict, lines]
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
            let cells = String::from_iter(cells.iter().map(|cell| format!("{cell:width$}")));
            format!("{label:>4}  {}", cells.trim_end())
        };
        let offsets = Vec::from_iter((0..columns.min(heaps.len())).map(|at| format!("+{at}")));
        let rows = heaps.chunks(columns).enumerate();
        let rows = rows.map(|(at, cells)| row((at * columns).to_string(), cells));
        Vec::from_iter([row(String::new(), &offsets)].into_iter().chain(rows))
    }
}

/// A title with a count, and the items after it. A line breaks only between them.
fn listed(title: &str, items: &[String]) -> Vec<String> {
    let count = Grouped(items.len() as u64);
    let (mut lines, mut line) = (Vec::new(), format!("{title} ({count}):"));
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
        let sentences = self.sentences("; --format json has them all");
        let blocks = sentences.iter().chain(&self.explanation);
        let blocks = blocks.map(|lines| lines.join("\n"));
        writeln!(out, "{}", itertools::join(blocks, "\n\n"))
    }

    fn csv_cells(&self) -> impl Serialize {
        let explanation = self.explanation.as_ref().map(|lines| lines.join("\n"));
        let repeat = (self.period, self.preperiod, self.status, self.last_heap);
        (
            &self.game,
            self.order,
            self.losing,
            repeat,
            Extra(explanation),
        )
    }
}
