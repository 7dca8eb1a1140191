//! `laststone period -`

use std::num::NonZeroUsize;

use laststone_host::{Error, ErrorKind, Game, Resources};
use laststone_kernels::Shard;
use laststone_report::period::{Question, Row};
use rayon::prelude::*;

use crate::failure::{BUDGET_HINT, Failure, Result};
use crate::input::games::Games;
use crate::output::records::Records;

/// The most games that are read before any is answered, and the most bytes that they are spelt in.
const CHUNK: usize = 256;
const CHUNK_BYTES: usize = 1 << 16;

pub fn run(
    question: &Question,
    mut input: Games,
    shard: Shard,
    records: Records,
    resources: &Resources,
    quiet: Resources,
) -> Result<()> {
    let mut records = records.with_title(Row::title());
    let one_thread = quiet.with_threads(NonZeroUsize::MIN);
    let (mut games, mut undecided, mut places) = (0, 0, 0..);
    loop {
        let mut chunk = Vec::new();
        let more = read_chunk(&mut input, &mut chunk);
        chunk.retain(|_| places.next().is_some_and(|place| shard.has(place)));
        let solve = |(_, game): &(u64, Game)| question.row(game, &one_thread).ok();
        let rows = match resources.pool().filter(|_| chunk.len() > 1) {
            Some(pool) => pool.install(|| chunk.par_iter().with_max_len(1).map(solve).collect()),
            None => Vec::from_iter(chunk.iter().map(|_| None)),
        };
        for ((line, game), row) in chunk.iter().zip(rows) {
            // What lacked memory beside other games is tried alone, so threads change no row.
            let lacks_memory = |error: &Error| error.kind() == ErrorKind::Memory;
            let had_room = |row: &Row| !row.undecided.as_ref().is_some_and(lacks_memory);
            let alone = || question.row(game, resources);
            let row = row.filter(had_room).map_or_else(alone, Ok);
            let mut row = row.map_err(|error| Failure::from(error).on_line(*line))?;
            row.is_listed = true;
            records.write(&row)?;
            games += 1;
            undecided += u64::from(row.undecided.is_some());
        }
        let is_over = more.as_ref().is_ok_and(|more| !more);
        if games > 0 || is_over {
            records.flush()?;
        }
        if !more? {
            break;
        }
    }
    let failure = format!("undecided: {undecided} of {games} games");
    match undecided {
        0 => Ok(()),
        _ => Err(Failure::limit(failure).hint(BUDGET_HINT)),
    }
}

/// Reads the games that have arrived, and tells whether more may follow. After a failure `chunk`
/// holds those before the bad line.
fn read_chunk(input: &mut Games, chunk: &mut Vec<(u64, Game)>) -> Result<bool> {
    let mut bytes = 0;
    while chunk.is_empty() || (chunk.len() < CHUNK && bytes < CHUNK_BYTES && input.lines.has_line())
    {
        match input.read(chunk)? {
            Some(len) => bytes += len,
            None => return Ok(false),
        }
    }
    Ok(true)
}
