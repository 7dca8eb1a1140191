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

use std::error::Error;
use std::process::ExitCode;

use clap::error::ContextKind;
use clap::{CommandFactory, Parser};
use laststone_host::{Game, Heap, ParseError};

use crate::commands::Cli;
use crate::failure::Failure;
use crate::input::{Input, batch, roles::Wanted};

/// The exit status, and for the tests the steps that were taken.
pub fn run() -> (ExitCode, u64) {
    let (mut steps, arguments) = (0, std::env::args_os().skip(1));
    let arguments = Vec::from_iter(arguments.map(|word| word.to_string_lossy().into_owned()));
    let result = match Cli::try_parse() {
        Ok(cli) => usage::check_columns(&cli.input.columns, &arguments)
            .and_then(|()| commands::run(cli, &mut steps)),
        // clap's own exit would not notice that the help could not be written.
        Err(help) if !help.use_stderr() => help.print().map_err(Into::into),
        Err(mistake) => match mistake.source().and_then(|it| it.downcast_ref()) {
            Some(slip) => {
                let flag = usage::context(&mistake, ContextKind::InvalidArg);
                Err(Failure::from(ParseError::clone(slip))
                    .at(flag.split(' ').next().unwrap_or_default()))
            }
            None => usage::advised(mistake, &arguments).exit(),
        },
    };
    let failure = result.err().filter(|failure| failure.status != 0);
    failure.iter().for_each(output::error);
    (failure.map_or(0, |failure| failure.status).into(), steps)
}

/// For the test that holds every command to its memory limit.
pub fn command_names() -> Vec<String> {
    let cli = Cli::command();
    Vec::from_iter(cli.get_subcommands().map(|it| it.get_name().into()))
}

/// For the fuzzer: the positions of a batch, unless it is refused.
pub fn read_batch(bytes: &[u8], columns: &[String]) -> Option<Vec<Vec<Heap>>> {
    let (input, game, mut positions) = (Input::default(), &"nim".parse().ok()?, Vec::new());
    let read = batch::read(input.lines(bytes, ""), &Wanted { columns, game }, |chunk| {
        positions.extend(chunk.positions().map(|(_, heaps, _)| heaps.to_vec()));
        Ok(())
    });
    read.ok().map(|()| positions)
}

/// For the fuzzer: the game of a file of moves, unless it is refused.
pub fn read_moves(bytes: &[u8]) -> Option<Game> {
    let (game, _) = input::moves::read(Input::default().lines(bytes, "")).ok()?;
    Some(game)
}
