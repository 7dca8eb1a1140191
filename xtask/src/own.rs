//! A game of one's own for a board. `apps/fit` does the work.

use crate::board::Board;
use crate::shell::{Run, cargo};
use anyhow::{Result, ensure};
use std::path::PathBuf;
use std::process::Stdio;

#[derive(clap::Args)]
pub(crate) struct OwnGame {
    /// Add a game of your own, such as 2,5,7 or 'a,b -> a-t,b; a,b-2*t'
    #[arg(long)]
    pub game: Option<String>,
    /// In it, whoever cannot move wins
    #[arg(long, requires = "game")]
    pub misere: bool,
    /// Its first position, such as 7,10
    #[arg(long, requires = "game", value_name = "NUMBERS")]
    pub start: Option<String>,
}

impl OwnGame {
    /// The file that builds the game, if one was given, into the board's firmware.
    pub(crate) fn fit(&self, board: Board) -> Result<Option<PathBuf>> {
        let Some(game) = &self.game else {
            return Ok(None);
        };
        let mut fit = cargo(".");
        fit.args(["run", "--package=laststone-fit", "--", board.display()])
            .arg(format!("--game={game}"))
            .args(self.misere.then_some("--misere"))
            .args(self.start.iter().map(|start| format!("--start={start}")))
            .stdout(Stdio::piped());
        let fitted = fit.start()?.wait_with_output()?;
        ensure!(fitted.status.success(), "no image was built");
        Ok(Some(String::from_utf8(fitted.stdout)?.trim_end().into()))
    }
}
