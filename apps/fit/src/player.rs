//! The game's exported player: its source, and a program around it that answers questions.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use laststone_demo::{MOST_MOVES, Position};
use laststone_fit::{Left, Options};
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::{fs, path::Path};
use tempfile::TempDir;

/// The module `player`: what `laststone export` writes, and the same for a [`Position`].
pub(crate) fn export(root: &Path, game: &str, is_misere: bool, numbers: usize) -> Result<String> {
    // Only a game with no proved rule needs the table, which takes flash.
    let last = ["--to=99", "--to=60", "--to=20"][numbers - 1];
    let cargo = |verb| {
        let mut cargo = Command::new("cargo");
        cargo.current_dir(root).args([verb, "-plaststone-cli"]);
        cargo
    };
    let is_built = cargo("build").status()?.success();
    ensure!(is_built, "laststone does not build");
    let exported = cargo("run")
        .args(["--quiet", "--", "export", "--lang=rust", last])
        .args(is_misere.then_some("--misere"))
        .args(["--", game])
        .output()?;
    // Its hints name options that only the command has.
    let complaint = String::from_utf8_lossy(&exported.stderr);
    let reason = complaint
        .lines()
        .find_map(|line| line.strip_prefix("error: "));
    ensure!(
        exported.status.success(),
        "the game cannot be exported: {}",
        reason.unwrap_or(&complaint)
    );
    let source = String::from_utf8(exported.stdout)?;
    let each = ["from[0].into()", "from[1].into()", "from[2].into()"][..numbers].join(", ");
    let exists = match source.contains("\npub fn is_position(") {
        true => format!(" && is_position({each})"),
        false => String::new(),
    };
    Ok(format!(
        "#[allow(dead_code)]
mod player {{
{source}
pub fn covers(from: [u8; 3]) -> bool {{
    from.iter().all(|&number| u64::from(number) <= LARGEST){exists}
}}

pub fn any_move(from: [u8; 3], mut test: impl FnMut([u64; 3]) -> bool) -> bool {{
    moves({each}, |leaves| test(padded(leaves)))
}}

pub fn winning_move(from: [u8; 3]) -> Option<[u64; 3]> {{
    best_move({each}).map(padded)
}}

fn padded(leaves: Leaves) -> [u64; 3] {{
    core::array::from_fn(|number| leaves.get(number).copied().unwrap_or(0))
}}
}}"
    ))
}

/// For each three bytes that it reads, it writes a line of numbers. The line is empty if the player
/// does not cover that position, and else holds how many moves win (0 or 1), that one, and them all.
const PROBE: &str = r#"
fn main() {
    let mut from = [0; 3];
    while std::io::Read::read_exact(&mut std::io::stdin(), &mut from).is_ok() {
        if player::covers(from) {
            let (best, mut moves) = (player::winning_move(from), std::collections::BTreeSet::new());
            player::any_move(from, |to| moves.insert(to) && moves.len() > MOST_MOVES);
            print!("{}", best.iter().len());
            best.iter().chain(&moves).flatten().for_each(|number| print!(" {number}"));
        }
        println!();
    }
}"#;

/// The player, running on this machine. It ends when its input closes.
pub(crate) struct Probe {
    questions: ChildStdin,
    answers: Lines<BufReader<ChildStdout>>,
    _folder: TempDir,
}

impl Probe {
    pub(crate) fn start(player: &str, parent: &Path) -> Result<Self> {
        let folder = TempDir::new_in(parent)?;
        let source = folder.path().join("probe.rs");
        let program = source.with_extension("exe");
        let limit = format!("const MOST_MOVES: usize = {MOST_MOVES};");
        fs::write(&source, [player, &limit, PROBE].join("\n"))?;
        let built = Command::new("rustc")
            .args(["--edition=2024", "-Copt-level=1", "-o"])
            .args([&program, &source])
            .status()?;
        ensure!(built.success(), "the exported player does not compile");
        let mut program = Command::new(program);
        let program = program
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        Ok(Self {
            questions: program.stdin.context("no input")?,
            answers: BufReader::new(program.stdout.context("no output")?).lines(),
            _folder: folder,
        })
    }

    pub(crate) fn ask(&mut self, from: Position) -> Result<Option<Options>> {
        self.questions.write_all(&from)?;
        let line = self
            .answers
            .next()
            .context("the exported player failed")??;
        let numbers: Vec<u64> = line.split_whitespace().map(str::parse).try_collect()?;
        Ok(numbers.split_first().map(|(&winning, rest)| {
            let (best, moves): (&[Left], _) = rest.as_chunks().0.split_at(winning as usize);
            let (best, moves) = (best.first().copied(), moves.into());
            Options { best, moves }
        }))
    }
}
