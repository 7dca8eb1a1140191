//! `emulate`: plays the images of `dist` in emulators. The scenarios are in `apps/firmware/emulate`.

use crate::board::Board;
use crate::shell::Run;
use crate::{dist, firmware, own, paths, tools};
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
    let scenarios = || firmware::host_cargo("test --test=scenarios");
    if let Some(filter) = &filter {
        scenarios().arg("--no-run").run()?;
        let listed = scenarios().args(["--", "--list", filter]).read()?;
        ensure!(
            listed.contains(": test"),
            "no scenario's name contains `{filter}`"
        );
    }
    let mut tests = scenarios();
    tools::npm_run(firmware::PICO_EMULATOR, "build")?;
    tools::provide_qemu(&mut tests)?;
    for board in [Board::Pico, Board::Pico2, Board::MicrobitV1] {
        dist::image(board, None)?;
    }
    for (board, misere) in [(Board::Pico, false), (Board::MicrobitV1, true)] {
        dist::image(board, Some(&own::fit(board, OWN_GAME, misere, None)?))?;
    }
    if let Some(folder) = screens {
        tests.env("LASTSTONE_SCREENS", path::absolute(folder)?);
    }
    tests.env("LASTSTONE_DIST", paths::dist(""));
    tests.args(filter).run()
}
