//! `laststone play`

mod board;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};

use clap::{Args, ValueEnum};
use laststone_host::Resources;
use laststone_play::{Opponent, Player};
use laststone_report::play::{Reply, Round, how_to_move};

use crate::args::{GameArgs, Plus, optional};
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
    #[arg(required = true, value_name = "HEAP", allow_negative_numbers = true)]
    heaps: Vec<String>,
    #[command(flatten)]
    plus: Plus,
    /// Who starts
    #[arg(long, value_enum, default_value_t = First::You, ignore_case = true)]
    first: First,
    /// A fallible opponent makes a third of its moves at random
    #[arg(long, value_enum, default_value_t = Skill::Perfect, ignore_case = true)]
    opponent: Skill,
    /// Makes a fallible opponent repeat its choices
    #[arg(long, value_name = "N")]
    seed: Option<String>,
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
        let sum = self.plus.sum(input, &setup, &heaps)?;
        let seed = optional("--seed", &self.seed, number::word)?;
        let first = match self.first {
            First::You => Player::Human,
            First::Computer => Player::Computer,
        };
        let opponent = match self.opponent {
            Skill::Perfect => Opponent::perfect(),
            Skill::Fallible => {
                Opponent::fallible(seed.unwrap_or_else(|| RandomState::new().hash_one(0)) as u32)
            }
        };
        let mut dialogue = Dialogue {
            round: Round::new(sum, setup.engine(resources), first)?,
            out: output::styled(),
            lines: input.stdin(),
        };
        dialogue.play(opponent)?;
        Ok(dialogue.out.flush()?)
    }
}

struct Dialogue<'a, W> {
    round: Round,
    out: W,
    lines: Lines<'a>,
}

impl<W: Write> Dialogue<'_, W> {
    fn play(&mut self, mut opponent: Opponent) -> Result<()> {
        board::write_rules(&mut self.out, &self.round)?;
        while let Some(turn) = self.round.turn()? {
            if turn == Player::Computer {
                let ply = self.round.choose(&mut opponent)?;
                say(&mut self.out, &self.round.make(ply)?)?;
            } else if !self.players_turn()? {
                return Ok(writeln!(self.out, "The game was left unfinished.")?);
            }
        }
        writeln!(self.out)?;
        Ok(say(&mut self.out, &self.round.result())?)
    }

    /// Asks until the game has changed, and tells whether the player is still there.
    fn players_turn(&mut self) -> Result<bool> {
        board::write_heaps(&mut self.out, self.round.sum())?;
        loop {
            let message = match self.ask()? {
                Reply::Quit => return Ok(false),
                Reply::Move(ply) => match self.round.objection(ply) {
                    Some(cause) => format!("Not allowed: {cause}."),
                    None => {
                        say(&mut self.out, &self.round.make(ply)?)?;
                        return Ok(true);
                    }
                },
                Reply::Impossible(cause) => format!("Not allowed: {cause}."),
                Reply::Undo if self.round.undo() => {
                    writeln!(self.out, "Your last move is taken back.")?;
                    return Ok(true);
                }
                Reply::Undo => "There is no move to undo.".into(),
                Reply::Hint => self.round.hint()?,
                Reply::Why => self.round.why()?.join("\n"),
                Reply::Help => {
                    board::write_rules(&mut self.out, &self.round)?;
                    COMMANDS.into()
                }
                Reply::Unclear => how_to_move(self.round.sum()),
            };
            writeln!(self.out, "{message}")?;
        }
    }

    fn ask(&mut self) -> Result<Reply> {
        write!(self.out, "Your move: ")?;
        self.out.flush()?;
        let line = self.lines.next_row()?.map(str::trim);
        // A terminal has echoed the end of the line, if there was one.
        if line.is_none() || !io::stdin().is_terminal() {
            writeln!(self.out)?;
        }
        Ok(line.map_or(Reply::Quit, |line| Reply::parse(line, self.round.sum())))
    }
}
