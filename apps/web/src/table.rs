//! A game's table: squares to click while they are few, a picture, and a CSV file.

use itertools::Itertools;
use laststone::Outcome;
use laststone_host::{Heap, Sequence, Span, Sum};
use laststone_report::play::positions;
use laststone_report::record::Record;
use laststone_report::table::Table;
use laststone_report::{after_take, plot};
use serde_json::{Value, json};

use crate::fields::Fields;
use crate::kept;
use crate::problem::{Problem, Result};

/// The most squares, and the most of them in a row that shows a whole period.
const SQUARES: u64 = 41 * 41;
const WIDEST: u64 = 41;
/// The most text that is made to be saved.
const CSV_BYTES: usize = 50_000_000;

/// The positions that differ from the page's in one of its independent parts.
pub fn view(fields: &Fields) -> Result<Value> {
    let (mut setup, sequence) = (fields.setup()?, fields.sequence());
    // The game has a table even if the heaps have a slip, which another question points at.
    let sum = fields.sum().unwrap_or_default();
    let part = positions(&sum).take(fields.number("part")?.unwrap_or(1).max(1) as usize);
    let (game, own) = part.last().unwrap_or((&setup.game, 0..0));
    let games = sum.games().zip(fields.parts());
    let mut games = games.map(|((_, all), [_, field])| (all, field));
    let holder = games.find(|(all, _)| all.contains(&own.start));
    let (all, field) = holder.unwrap_or((0..0, "heaps".into()));
    setup.game = game.clone();
    // A game of any number of heaps is tabulated for as many as were typed.
    let mut names = Vec::from_iter(setup.game.names().into_iter().map(String::from));
    if names.is_empty() {
        let typed = if own.is_empty() {
            fields.heaps("heaps")?.len()
        } else {
            own.len()
        };
        names.extend((1..=typed).map(|heap| format!("heap {heap}")));
    }
    let (numbers, last) = (names.len(), last(fields, names.len())?);
    if numbers > 8 {
        return Err(Problem::new("a table has positions of at most 8 heaps"));
    }
    // If it is not whole, the squares are the block of the range that has the position.
    let is_whole = last.saturating_add(1).saturating_pow(numbers as u32) <= SQUARES;
    let mut side = if is_whole { last } else { screenful(numbers) } + 1;
    let mut columns = side;
    if numbers == 1 {
        let span = Span::new(setup.game.clone(), 0, 0);
        let period = plot::short_period(&setup, &span, sequence, &fields.resources()?);
        columns = match period.map(|period| period.length()) {
            Some(period @ ..=WIDEST) => period * (12 / period).max(1),
            _ => 10,
        };
        side = side.next_multiple_of(columns);
    }
    let typed = &sum.heaps()[own.clone()];
    let sides = Vec::from_iter((0..numbers).map(|place| {
        let first = typed.get(place).map_or(0, Heap::saturated).min(last) / side * side;
        first..=first.saturating_add(side - 1).min(last)
    }));
    if let [across, _] = &sides[..] {
        columns = across.clone().count() as u64;
    }

    let (mut engine, mut squares) = (kept::engine(fields)?, Vec::new());
    // The largest goes first, so that the engine makes one table.
    let downwards = sides.into_iter().map(Iterator::rev);
    for heaps in downwards.multi_cartesian_product() {
        let (mut loses, mut nimber) = (None, None);
        if let Ok(mut whole) = Sum::new(setup.game.clone(), heaps.clone()) {
            after_take(&mut whole, setup.last_take)?;
            if sequence == Sequence::Nimbers {
                nimber = Some(engine.nimber(&whole)?.to_string());
            }
            for (game, others) in positions(&sum).filter(|(_, heaps)| *heaps != own) {
                whole = whole.plus(game.clone(), sum.heaps()[others].to_vec())?;
            }
            loses = Some(engine.solve(&whole)?.outcome == Outcome::Loss);
        }
        let square = json!({ "heaps": spelt(&heaps), "loses": loses, "nimber": nimber });
        // Pairs have their first number across and their second up, as in a picture.
        squares.push((heaps.get(1).copied().filter(|_| numbers == 2), square));
    }
    squares.sort_by_key(|(row, _)| *row);
    kept::keep(fields, engine);
    let around = [all.start..own.start, own.clone(), own.end..all.end];
    Ok(json!({
        "last": last.to_string(),
        "names": names,
        "columns": columns,
        "squares": Value::from_iter(squares.into_iter().rev().map(|(_, square)| square)),
        "isWhole": is_whole,
        "field": field,
        "around": around.map(|heaps| spelt(&sum.heaps()[heaps])),
    }))
}

pub fn svg(fields: &Fields) -> Result<Value> {
    let (setup, resources) = (fields.setup()?, fields.resources()?);
    let last = last(fields, setup.game.names().len())?;
    Ok(plot::svg(&setup, last, None, fields.sequence(), None, &resources)?.into())
}

pub fn csv(fields: &Fields) -> Result<Value> {
    let setup = fields.setup()?;
    let last = last(fields, setup.game.names().len())?;
    let table = Table {
        range: setup.range(0.into(), last.into(), None)?,
        with_nimbers: fields.sequence() == Sequence::Nimbers,
        records: false,
    };
    let header = format!("{}\n", table.headers()[0]).into_bytes();
    let mut out = (csv::WriterBuilder::new().has_headers(false)).from_writer(header);
    table.rows(&fields.resources()?, |row| match out.get_ref().len() {
        ..=CSV_BYTES => out.serialize(row.csv_cells()).map_err(Problem::unexpected),
        _ => Err(Problem::new(
            "the file would pass 50 MB; pick a smaller range",
        )),
    })?;
    let text = String::from_utf8(out.into_inner().map_err(Problem::unexpected)?);
    Ok(text.map_err(Problem::unexpected)?.into())
}

fn spelt(numbers: &[impl ToString]) -> Value {
    numbers.iter().map(ToString::to_string).collect()
}

fn last(fields: &Fields, numbers: usize) -> Result<u64> {
    Ok(fields.number("to")?.unwrap_or(screenful(numbers)))
}

/// The last number of a table that is about a screen long.
fn screenful(numbers: usize) -> u64 {
    [1, 119, 15, 7, 4, 2, 2, 1][numbers.min(7)]
}
