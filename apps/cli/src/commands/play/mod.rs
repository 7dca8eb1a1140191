//! `laststone play`

mod board;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};

use clap::{Args, ValueEnum};
use laststone_host::Resources;
use laststone_play::{Opponent, Player};
use laststone_report::play::{Reply, Round, how_to_move};

use crate::args::{GameArgs, Plus};
use crate::failure::Result;
use crate::input::{Input, lines::Lines, number};
use crate::output::{self, say};

const COMMANDS: &str = "  hint  names a winning move
  why   gives the reason why this position wins or loses
  undo  takes back your last move
  quit  leaves the game";

/// Play against the computer
#[derive(Args)]
#[command(after_help = "\
At the prompt, type a move, or hint, why, undo, help or quit.

Examples:
  laststone play 1,3,7,8 25
  laststone play fibonacci-nim 50 --first computer --opponent fallible
  laststone play nim 3 4 5 --misere
  laststone play kayles 12")]
pub struct Play {
    #[command(flatten)]
    game: GameArgs,
    /// The stones in each heap; in the k-multiple game each heap keeps its own limit
    #[arg(required = true, value_name = "HEAP")]
    heaps: Vec<String>,
    #[command(flatten)]
    plus: Plus,
    /// Who starts
    #[arg(long, value_enum, default_value_t = First::You)]
    first: First,
    /// A fallible opponent makes a third of its moves at random
    #[arg(long, value_enum, default_value_t = Skill::Perfect)]
    opponent: Skill,
    /// Makes a fallible opponent repeat its choices
    #[arg(long, value_name = "N", value_parser = number::word)]
    seed: Option<u64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum First {
    #[value(aliases = ["me", "human"])]
    You,
    Computer,
}

#[derive(Clone, Copy, ValueEnum)]
enum Skill {
    Perfect,
    Fallible,
}

impl Play {
    pub fn run(&self, input: &Input, resources: &Resources) -> Result<()> {
        let setup = self.game.parse(input)?;
        let heaps = self.game.heaps(input, &setup.game, &self.heaps)?;
        let sum = self.plus.sum(input, &setup, heaps)?;
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
        let first = match self.first {
            First::You => Player::Human,
            First::Computer => Player::Computer,
        };
        let mut opponent = match self.opponent {
            Skill::Perfect => Opponent::perfect(),
            Skill::Fallible => Opponent::fallible(seed as u32),
        };
        let mut round = Round::new(sum, setup.engine(resources), first)?;
        let (out, mut lines) = (&mut output::styled(), input.stdin());
        board::write_rules(out, &round)?;
        while let Some(turn) = round.turn()? {
            if turn == Player::Computer {
                let ply = round.choose(&mut opponent)?;
                say(out, &round.make(ply)?)?;
            } else if !players_turn(out, &mut lines, &mut round)? {
                return Ok(writeln!(out, "The game was left unfinished.")?);
            }
        }
        writeln!(out)?;
        Ok(say(out, &round.result())?)
    }
}

/// Asks until the game has changed, and tells whether the player is still there.
fn players_turn(out: &mut impl Write, lines: &mut Lines, round: &mut Round) -> Result<bool> {
    board::write_heaps(out, round.sum())?;
    loop {
        write!(out, "Your move: ")?;
        out.flush()?;
        let line = lines.next()?;
        // A terminal has echoed the end of the line, if there was one.
        if line.is_none() || !io::stdin().is_terminal() {
            writeln!(out)?;
        }
        let message = match line.map_or(Reply::Quit, |(_, line)| round.read(line)) {
            Reply::Quit => return Ok(false),
            Reply::Move(ply) => break say(out, &round.make(ply)?)?,
            Reply::Undo if round.undo() => break writeln!(out, "Your last move is taken back.")?,
            Reply::Undo => "There is no move to undo.".into(),
            Reply::Refused(cause) => format!("Not allowed: {cause}."),
            Reply::Hint => round.hint()?,
            Reply::Why => round.why()?.join("\n"),
            Reply::Help => board::write_rules(out, round).map(|()| COMMANDS.into())?,
            Reply::Unclear => how_to_move(round.sum()),
        };
        writeln!(out, "{message}")?;
    }
    Ok(true)
}
