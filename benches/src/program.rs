//! Timing whole programs.

use std::env;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The `laststone` command, if it has been built beside this program, as `cargo xtask compare` does.
pub(crate) fn laststone() -> Option<PathBuf> {
    let name = format!("laststone{}", env::consts::EXE_SUFFIX);
    let program = env::current_exe().ok()?;
    // Criterion's programs lie one folder deeper.
    let folders = program.ancestors().skip(1).take(2);
    folders
        .map(|folder| folder.join(&name))
        .find(|path| path.is_file())
}

/// What `program` prints. Its `arguments` are quoted as for a shell.
pub(crate) fn run(program: &Path, arguments: &str, input: &str) -> Vec<u8> {
    let mut child = Command::new(program)
        .args(shlex::split(arguments).unwrap())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_bytes()).unwrap());
        child.wait_with_output().unwrap()
    });
    // The second is that of a question that is given up.
    assert!(matches!(output.status.code(), Some(0 | 3)));
    output.stdout
}

/// The number after each `label` in a program's `output`. It may be in quotes.
pub(crate) fn numbers_after(label: &str, output: &[u8]) -> impl Iterator<Item = u64> {
    let rests = str::from_utf8(output).unwrap().split(label).skip(1);
    rests.map(|rest| {
        let mut words = rest
            .trim_start_matches('"')
            .split(|each: char| !each.is_ascii_digit());
        words.next().unwrap().parse().unwrap()
    })
}
