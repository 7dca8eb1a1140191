//! Exported code. The tests that need other languages' tools are run by `cargo xtask export`.

mod drivers;
mod games;
mod lean;
mod players;
mod refusals;
mod sketch;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use laststone_host::{Error, Resources, Sequence};
use laststone_report::export::{Export, Language};

/// A game, and how it is to be exported.
#[derive(Clone, Debug)]
struct Case {
    game: String,
    of: Sequence,
    misere: bool,
    last: Option<u64>,
}

impl Case {
    fn new(game: &str) -> Self {
        Self {
            game: game.into(),
            of: Sequence::Outcomes,
            misere: false,
            last: None,
        }
    }

    fn misere(self) -> Self {
        let misere = true;
        Self { misere, ..self }
    }

    fn nimbers(self) -> Self {
        let of = Sequence::Nimbers;
        Self { of, ..self }
    }

    fn to(self, last: u64) -> Self {
        let last = Some(last);
        Self { last, ..self }
    }

    fn export(&self, lang: Language) -> Export {
        Export {
            lang,
            of: self.of,
            last: self.last,
            misere: self.misere,
            prefix: None,
            observed: false,
        }
    }

    fn write(&self, export: &Export) -> Result<String, Error> {
        let code = export.code(&self.game.parse()?, &Resources::default())?;
        Ok(code.to_string())
    }

    fn code(&self, lang: Language) -> Result<String, Error> {
        self.write(&self.export(lang))
    }
}

/// An empty folder, which is kept for a look after a failure.
fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::remove_dir_all(&folder).ok();
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// The command in `line`. Its program may be given by a variable of its name in capitals.
fn command(folder: &Path, line: &str) -> Command {
    let mut words = line.split_whitespace();
    let program = words.next().unwrap();
    let mut command = Command::new(match program.strip_prefix("./") {
        Some(built) => folder.join(built).into_os_string(),
        None => env::var_os(program.to_uppercase()).unwrap_or(program.into()),
    });
    command.args(words).current_dir(folder);
    command
}

/// What the command prints for this `input`, or else what it complains of.
fn try_run(folder: &Path, line: &str, input: &str) -> Result<String, String> {
    fs::write(folder.join("input"), input).unwrap();
    let input = Stdio::from(fs::File::open(folder.join("input")).unwrap());
    let output = command(folder, line).stdin(input).output();
    let output = output.unwrap_or_else(|error| panic!("`{line}` did not start: {error}"));
    let [printed, errors] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    match output.status.success() {
        true => Ok(printed.into()),
        false => Err(format!(
            "{errors}{}",
            &printed[printed.len().saturating_sub(1_500)..]
        )),
    }
}

fn run(folder: &Path, line: &str, input: &str) -> String {
    try_run(folder, line, input)
        .unwrap_or_else(|said| panic!("`{line}` failed in {folder:?}:\n{said}"))
}
