//! The `laststone` command: it parses, calls the host crate, and prints.

mod args;
mod commands;
mod failure;
mod input;
mod output;

use std::process::ExitCode;

use clap::Parser;
use clap::error::{ContextKind, ContextValue};

use crate::commands::Cli;
use crate::failure::{Kind, QUOTING_HINT};

fn main() -> ExitCode {
    for argument in std::env::args_os() {
        input::spreadsheet::warn_of_rounding(&argument.to_string_lossy());
    }
    let result = match Cli::try_parse() {
        Ok(cli) => commands::run(cli),
        Err(mut mistake) if mistake.use_stderr() => {
            let stray = mistake
                .get(ContextKind::InvalidArg)
                .map(ToString::to_string);
            if stray.is_some_and(|stray| stray.starts_with(|c: char| c.is_ascii_digit())) {
                mistake.insert(
                    ContextKind::Suggested,
                    ContextValue::StyledStrs(vec![QUOTING_HINT.into()]),
                );
            }
            mistake.exit()
        }
        // clap's own exit would not notice that the help could not be written.
        Err(help) => help.print().map_err(Into::into),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            if failure.kind != Kind::ClosedPipe {
                output::error(&failure);
            }
            ExitCode::from(failure.kind as u8)
        }
    }
}
