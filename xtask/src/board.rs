//! The boards that have a firmware.

use crate::firmware;
use crate::shell::{Run, root};
use crate::tools::targets::{CORTEX_M0, CORTEX_M4, CORTEX_M33};
use anyhow::Result;
use clap::ValueEnum;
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
    pub(crate) fn all() -> &'static [Self] {
        Self::value_variants()
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Pico => "pico",
            Self::Pico2 => "pico2",
            Self::MicrobitV1 => "microbit-v1",
            Self::MicrobitV2 => "microbit-v2",
        }
    }

    pub(crate) fn package(self) -> String {
        format!("laststone-{}", self.name())
    }

    pub(crate) fn display(self) -> &'static str {
        match self {
            Self::Pico | Self::Pico2 => "oled",
            Self::MicrobitV1 | Self::MicrobitV2 => "matrix",
        }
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
        let mut cargo = firmware::cargo(verb, &self.package(), self.target())?;
        if matches!(self, Self::Pico | Self::Pico2) {
            cargo.current_dir(root().join(firmware::PICO_WORKSPACE));
        }
        Ok(cargo)
    }

    /// Builds the firmware, with the file of an `own` game if there is one, and returns its ELF file.
    pub(crate) fn build(self, own: Option<&Path>) -> Result<PathBuf> {
        let mut build = self.cargo("build")?;
        build.envs(own.map(|file| ("LASTSTONE_GAME", file))).run()?;
        Ok(firmware::output(self.target(), &self.package()))
    }
}
