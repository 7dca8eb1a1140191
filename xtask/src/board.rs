//! The boards that have a firmware.

use crate::firmware;
use crate::paths::root;
use crate::shell::Run;
use crate::tools::targets::{CORTEX_M0, CORTEX_M4, CORTEX_M33};
use anyhow::Result;
use clap::ValueEnum;
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub(crate) enum Board {
    /// Raspberry Pi Pico with a button and an OLED
    Pico,
    /// Raspberry Pi Pico 2, wired as the Pico
    Pico2,
    /// BBC micro:bit v1
    MicrobitV1,
    /// BBC micro:bit v2
    MicrobitV2,
}

impl Board {
    pub(crate) const ALL: [Self; 4] = [Self::Pico, Self::Pico2, Self::MicrobitV1, Self::MicrobitV2];

    pub(crate) fn is_pico(self) -> bool {
        matches!(self, Self::Pico | Self::Pico2)
    }

    fn target(self) -> &'static str {
        match self {
            Self::Pico | Self::MicrobitV1 => CORTEX_M0,
            Self::Pico2 => CORTEX_M33,
            Self::MicrobitV2 => CORTEX_M4,
        }
    }

    /// `cargo VERB` for its firmware.
    pub(crate) fn cargo(self, verb: &str) -> Result<Command> {
        let mut cargo = firmware::cargo(&format!("{verb} -p laststone-{self}"), self.target())?;
        if self.is_pico() {
            cargo.current_dir(root(firmware::PICO_WORKSPACE));
        }
        Ok(cargo)
    }

    /// Builds the firmware, with the file of an `own` game if there is one, and returns its ELF file.
    pub(crate) fn build(self, own: Option<&Path>) -> Result<PathBuf> {
        let mut build = self.cargo("build")?;
        build.envs(own.map(|file| ("LASTSTONE_GAME", file))).run()?;
        Ok(firmware::output(
            self.target(),
            &format!("laststone-{self}"),
        ))
    }
}

/// Its name on the command line.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().unwrap_or_default().get_name())
    }
}
