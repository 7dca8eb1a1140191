//! `emulate`: plays the images of `dist` in emulators. The scenarios are in `apps/firmware/emulate`.

use crate::board::Board;
use crate::own::OwnGame;
use crate::shell::Run;
use crate::tools::{node, qemu};
use crate::{dist, firmware, shipped};
use anyhow::{Result, ensure};
use std::path::{self, PathBuf};

/// The scenarios have its rules too, written their own way.
const OWN_GAME: &str = "a,b -> a-2*t,b+t; a+t,b-2*t";

#[derive(clap::Args, Default)]
pub(crate) struct Options {
    /// Run only the scenarios whose name contains this
    filter: Option<String>,
    /// Save the screens as PNG files in this folder
    #[arg(long, value_name = "FOLDER")]
    screens: Option<PathBuf>,
}

pub(crate) fn run(Options { filter, screens }: Options) -> Result<()> {
    let scenarios = || {
        let mut tests = firmware::host_cargo("test");
        tests.arg("--test=scenarios");
        tests
    };
    if let Some(filter) = &filter {
        scenarios().arg("--no-run").run()?;
        let listed = scenarios().args(["--", "--list", filter]).read()?;
        ensure!(
            listed.contains(": test"),
            "no scenario's name contains `{filter}`"
        );
    }
    let mut tests = scenarios();
    node::run_script(node::PICO, "build")?;
    qemu::provide(&mut tests)?;
    for board in [Board::Pico, Board::Pico2, Board::MicrobitV1] {
        dist::image(board, None)?;
    }
    for (board, misere) in [(Board::Pico, false), (Board::MicrobitV1, true)] {
        let (game, start) = (Some(OWN_GAME.into()), None);
        let own = OwnGame {
            game,
            misere,
            start,
        }
        .fit(board)?;
        dist::image(board, own.as_deref())?;
    }
    if let Some(folder) = screens {
        tests.env("LASTSTONE_SCREENS", path::absolute(folder)?);
    }
    tests
        .env("LASTSTONE_DIST", shipped::folder())
        .args(filter)
        .run()
}
