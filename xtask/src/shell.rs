//! Running other programs, with errors that name the command.

use crate::paths::root;
use anyhow::{Context, Result, ensure};
use std::process::{Child, Command, Stdio};

/// A program and its arguments, split at spaces, to be run in the root of the repository.
/// A path may have spaces, and so is added with `arg`.
pub(crate) fn command(line: &str) -> Command {
    let (program, arguments) = line.split_once(' ').unwrap_or((line, ""));
    let mut command = Command::new(program);
    command.words(arguments).current_dir(root(""));
    command
}

pub(crate) trait Run {
    /// Adds arguments, split at spaces.
    fn words(&mut self, line: &str) -> &mut Self;

    /// Starts the command, and leaves it running.
    fn start(&mut self) -> Result<Child>;

    /// Shows the command, runs it, and fails if it does.
    fn run(&mut self) -> Result<()>;

    /// Runs the command quietly and returns its standard output.
    fn read(&mut self) -> Result<String>;
}

impl Run for Command {
    fn words(&mut self, line: &str) -> &mut Self {
        self.args(line.split_whitespace())
    }

    fn start(&mut self) -> Result<Child> {
        self.spawn()
            .with_context(|| format!("could not start `{}`", command_line(self)))
    }

    fn run(&mut self) -> Result<()> {
        let line = command_line(self);
        eprintln!("$ {line}");
        let status = self.stdin(Stdio::null()).start()?.wait()?;
        ensure!(status.success(), "`{line}` failed ({status})");
        Ok(())
    }

    fn read(&mut self) -> Result<String> {
        let (line, output) = (command_line(self), self.output());
        let output = output.with_context(|| format!("could not start `{line}`"))?;
        let complaint = String::from_utf8_lossy(output.stderr.trim_ascii());
        ensure!(output.status.success(), "`{line}` failed: {complaint}");
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}

fn command_line(command: &Command) -> String {
    let mut words = vec![command.get_program()];
    words.extend(command.get_args());
    words.join(" ".as_ref()).to_string_lossy().into_owned()
}
