//! The command as people and scripts use it.

mod batch;
mod contract;
mod families;
mod faults;
mod files;
mod hints;
mod input;
mod judge;
mod limits;
mod long_runs;
mod manual;
mod misere;
mod notation;
mod own_games;
mod pace;
mod play;
mod plot;
mod prove;
mod released;
mod written;

use assert_cmd::Command;

struct Run {
    status: i32,
    out: String,
    err: String,
}

fn command() -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_laststone"));
    command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command
}

/// Arguments are parted by spaces, and `·` is a space inside one.
fn run(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    let mut command = Command::from_std(command());
    command.args(
        arguments
            .split(' ')
            .map(|argument| argument.replace('·', " ")),
    );
    let output = command.write_stdin(input.as_ref()).output().unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

/// The arguments of a `line` that has single quotes, as for a shell.
fn typed(line: &str) -> String {
    let part = |(at, part): (usize, &str)| part.replace(' ', [" ", "·"][at % 2]);
    line.split('\'').enumerate().map(part).collect()
}

#[track_caller]
fn fed(arguments: &str, input: impl AsRef<[u8]>) -> String {
    let run = run(arguments, input);
    assert_eq!(run.status, 0, "{arguments}: {}", run.err);
    run.out
}

#[track_caller]
fn answer(arguments: &str) -> String {
    fed(arguments, "")
}

/// Checks the status and the cause, and gives what was answered before the failure.
#[track_caller]
fn fails_on(arguments: &str, input: impl AsRef<[u8]>, status: i32, cause: &str) -> String {
    let run = run(arguments, input);
    assert_eq!(run.status, status, "{arguments}: {}{}", run.out, run.err);
    assert!(run.err.contains(cause), "{arguments}: {}", run.err);
    run.out
}

#[track_caller]
fn refused(arguments: &str, status: i32, cause: &str) {
    assert_eq!(fails_on(arguments, "", status, cause), "");
}
