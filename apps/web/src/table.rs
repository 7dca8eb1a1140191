//! A game's table: squares to click while they are few, a picture, and a CSV file.

use std::cmp::Reverse;

use itertools::Itertools;
use laststone::Outcome;
use laststone_host::{Heap, Sequence, Sum};
use laststone_report::play::positions;
use laststone_report::record::Record;
use laststone_report::table::Table;
use laststone_report::{Range, Setup, after_take, plot};
use serde::Serialize;

use crate::fields::Fields;
use crate::kept;
use crate::problem::{Problem, Result};

/// The most squares, and the most of them in a row that shows a whole period.
const SQUARES: u64 = 41 * 41;
const WIDEST: u64 = 41;
const MAX_NUMBERS: usize = 8;
/// The most text that is made to be saved.
const CSV_BYTES: usize = 50_000_000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    last: String,
    /// Of a position's numbers.
    names: Vec<String>,
    columns: u64,
    /// Row by row. Pairs have their first number across and their second up, as in a picture.
    squares: Vec<Square>,
    /// If not, they are the block of the range that has the position.
    is_whole: bool,
    /// The field of the heaps that vary, and its numbers before them, in their place and after.
    field: String,
    around: [Vec<String>; 3],
}

#[derive(Serialize)]
struct Square {
    heaps: Vec<String>,
    /// None, if the game has no such position.
    loses: Option<bool>,
    nimber: Option<String>,
}

/// The positions that differ from the page's in one of its independent parts.
pub fn view(fields: &Fields) -> Result<View> {
    let (mut setup, sequence) = (fields.setup()?, fields.sequence());
    // The game has a table even if the heaps have a slip, which another question points at.
    let sum = fields.sum().unwrap_or_default();
    let part = fields.number("part")?.unwrap_or(1).max(1) as usize;
    let (game, own) = positions(&sum)
        .take(part)
        .last()
        .unwrap_or((&setup.game, 0..0));
    let mut games = sum.games().zip(fields.parts());
    let games = games.find(|((_, heaps), _)| heaps.contains(&own.start));
    let (all, field) = games.map_or((0..0, "heaps".into()), |((_, all), [_, field])| {
        (all, field)
    });
    setup.game = game.clone();
    let names = names(fields, &setup, own.len())?;
    let (numbers, last) = (names.len(), last(fields, names.len())?);
    let is_whole = last.saturating_add(1).saturating_pow(numbers as u32) <= SQUARES;
    let mut side = if is_whole { last } else { screenful(numbers) } + 1;
    let mut columns = side;
    if numbers == 1 {
        let period = plot::short_period(&setup, sequence, &fields.resources()?);
        columns = match period.map(|period| period.length()) {
            Some(period @ ..=WIDEST) => period * (12 / period).max(1),
            _ => 10,
        };
        side = side.next_multiple_of(columns);
    }
    let typed = &sum.heaps()[own.clone()];
    let sides = Vec::from_iter((0..numbers).map(|place| {
        let number = typed.get(place).map_or(Some(0), Heap::to_u64);
        let first = number.unwrap_or(last).min(last) / side * side;
        first..=first.saturating_add(side - 1).min(last)
    }));
    if let [across, _] = &sides[..] {
        columns = across.clone().count() as u64;
    }

    let mut engine = kept::engine(fields)?;
    let square = |heaps: Vec<u64>| {
        let mut square = Square {
            heaps: heaps.iter().map(u64::to_string).collect(),
            loses: None,
            nimber: None,
        };
        if let Ok(mut alone) = Sum::new(setup.game.clone(), heaps) {
            after_take(&mut alone, setup.last_take)?;
            let nimber = (sequence == Sequence::Nimbers).then(|| engine.nimber(&alone));
            square.nimber = nimber.transpose()?.map(|nimber| nimber.to_string());
            let mut others = positions(&sum).filter(|(_, heaps)| *heaps != own);
            let whole = others.try_fold(alone, |whole, (game, heaps)| {
                whole.plus(game.clone(), sum.heaps()[heaps].to_vec())
            })?;
            square.loses = Some(engine.solve(&whole)?.outcome == Outcome::Loss);
        }
        Ok(square)
    };
    // The largest goes first, so that the engine makes one table.
    let each = sides
        .into_iter()
        .map(Iterator::rev)
        .multi_cartesian_product();
    let mut squares = each.map(square).collect::<Result<Vec<_>>>()?;
    squares.reverse();
    if numbers == 2 {
        squares.sort_by_key(|square| Reverse(square.heaps[1].parse::<u64>().ok()));
    }
    let spelt = |heaps: std::ops::Range<usize>| {
        Vec::from_iter(sum.heaps()[heaps].iter().map(Heap::to_string))
    };
    kept::keep(fields, engine);
    Ok(View {
        last: last.to_string(),
        names,
        columns,
        squares,
        is_whole,
        field,
        around: [all.start..own.start, own.clone(), own.end..all.end].map(spelt),
    })
}

pub fn svg(fields: &Fields) -> Result<String> {
    let (setup, resources) = (fields.setup()?, fields.resources()?);
    let last = last(fields, setup.game.names().len())?;
    Ok(plot::svg(
        setup,
        last,
        None,
        fields.sequence(),
        None,
        &resources,
    )?)
}

pub fn csv(fields: &Fields) -> Result<String> {
    let setup = fields.setup()?;
    let table = Table {
        setup: &setup,
        range: Range {
            from: Heap::from(0),
            to: last(fields, setup.game.names().len())?.into(),
            condition: None,
        },
        with_nimbers: fields.sequence() == Sequence::Nimbers,
        records: false,
    };
    let header = format!("{}\n", table.columns()).into_bytes();
    let mut out = csv::WriterBuilder::new()
        .has_headers(false)
        .from_writer(header);
    table.rows(&fields.resources()?, |_, row| {
        if out.get_ref().len() > CSV_BYTES {
            return Err(Problem::new(
                "the file would pass 50 MB; pick a smaller range",
            ));
        }
        out.serialize(row.csv_cells()).map_err(Problem::unexpected)
    })?;
    String::from_utf8(out.into_inner().map_err(Problem::unexpected)?).map_err(Problem::unexpected)
}

/// A game of any number of heaps is tabulated for as many as were typed.
fn names(fields: &Fields, setup: &Setup, typed: usize) -> Result<Vec<String>> {
    let names = match setup.game.names() {
        names if names.is_empty() => {
            let heaps = 1..=if typed > 0 {
                typed
            } else {
                fields.heaps("heaps")?.len()
            };
            Vec::from_iter(heaps.map(|heap| format!("heap {heap}")))
        }
        names => names.into_iter().map(String::from).collect(),
    };
    match names.len() {
        ..=MAX_NUMBERS => Ok(names),
        _ => Err(Problem::new(format_args!(
            "a table has positions of at most {MAX_NUMBERS} heaps"
        ))),
    }
}

fn last(fields: &Fields, numbers: usize) -> Result<u64> {
    Ok(fields.number("to")?.unwrap_or(screenful(numbers)))
}

/// The last number of a table that is about a screen long.
fn screenful(numbers: usize) -> u64 {
    match numbers {
        1 => 119,
        2 => 15,
        3 => 7,
        4 => 4,
        5 | 6 => 2,
        _ => 1,
    }
}
