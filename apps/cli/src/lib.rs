//! The `laststone` command: it parses, calls the host crate, and prints.
//!
//! It is a library only so that the fuzzer and the tests can reach it, and has no API.

#![doc(hidden)]

mod args;
mod checkpoint;
mod commands;
mod failure;
mod input;
mod output;
mod usage;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use laststone_host::{Game, Heap};

use crate::commands::Cli;
use crate::failure::Failure;
use crate::input::Input;
use crate::input::batch::{Batch, Wanted};

/// The exit status, and for the tests the steps that were taken.
pub fn run() -> (ExitCode, u64) {
    let mut steps = 0;
    let arguments = std::env::args_os().skip(1);
    let arguments =
        Vec::from_iter(arguments.map(|argument| argument.to_string_lossy().into_owned()));
    let result = match Cli::try_parse() {
        Ok(cli) => usage::check_columns(&cli.columns, &arguments)
            .and_then(|()| commands::run(cli, &mut steps)),
        Err(mut mistake) if mistake.use_stderr() => {
            usage::advise(&mut mistake, &arguments);
            mistake.exit()
        }
        // clap's own exit would not notice that the help could not be written.
        Err(help) => help.print().map_err(Into::into),
    };
    let failure = result
        .as_ref()
        .err()
        .filter(|failure| failure.status() != 0);
    failure.inspect(|failure| output::error(failure));
    (failure.map_or(0, Failure::status).into(), steps)
}

/// For the test that holds every command to its memory limit.
pub fn command_names() -> Vec<String> {
    let cli = Cli::command();
    cli.get_subcommands()
        .map(|command| command.get_name().into())
        .collect()
}

/// For the fuzzer: the positions of a batch, unless it is refused.
pub fn read_batch(bytes: &[u8], columns: &[String]) -> Option<Vec<Vec<Heap>>> {
    let wanted = Wanted {
        columns: columns.into(),
        ..Wanted::default()
    };
    let input = Input::default();
    let mut batch = Batch::new(input.lines(bytes, ""), &wanted);
    let mut positions = Vec::new();
    loop {
        let has_more = batch.read_chunk().ok()?;
        positions.extend(batch.entries().map(|entry| entry.heaps.to_vec()));
        if !has_more {
            return Some(positions);
        }
    }
}

/// For the fuzzer: the game of a file of moves, unless it is refused.
pub fn read_moves(bytes: &[u8]) -> Option<Game> {
    let (game, _) = input::moves::parse(&mut Input::default().lines(bytes, "")).ok()?;
    Some(game)
}
