//! `laststone play`

mod board;
mod computer;
mod reply;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};

use clap::{Args, ValueEnum};
use laststone_host::{Engine, Error, Ply, Resources, Sequence, Sum};
use laststone_play::{Opponent, Player};

use self::reply::Reply;
use crate::args::{GameArgs, Plus, optional};
use crate::failure::{Failure, Result};
use crate::input::{lines::Lines, number};
use crate::output::{self, BAD, GOOD, STRONG};

const MAX_HEAPS: usize = 32;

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
    pub fn run(&self, resources: &Resources) -> Result<()> {
        let setup = self.game.parse()?;
        let sum = setup.sum(&self.game.heaps(&self.heaps)?, &self.plus)?;
        if sum.heaps().iter().any(|heap| heap.to_u64().is_none()) {
            return Err(Failure::limit("a heap to play with is at most 2^64-1"));
        }
        if sum.heaps().len() > MAX_HEAPS {
            return Err(Failure::limit(format_args!(
                "a game begins with at most {MAX_HEAPS} heaps"
            )));
        }
        let seed = optional("--seed", &self.seed, number::word)?;
        let mut round = Round {
            sum,
            turn: match self.first {
                First::You => Player::Human,
                First::Computer => Player::Computer,
            },
            has_moved: false,
            earlier: Vec::new(),
            engine: setup.engine(resources),
            opponent: match self.opponent {
                Skill::Perfect => Opponent::perfect(),
                Skill::Fallible => {
                    Opponent::fallible(seed.unwrap_or_else(|| RandomState::new().hash_one(0)) as u32)
                }
            },
            out: output::styled(),
            lines: None,
        };
        // A game that is out of reach is refused before anyone moves.
        round.engine.solve(&round.sum)?;
        board::write_rules(&mut round.out, &round.sum, setup.misere)?;
        round.play()?;
        Ok(round.out.flush()?)
    }
}

struct Round<W> {
    sum: Sum,
    turn: Player,
    has_moved: bool,
    /// The position before each of the player's moves.
    earlier: Vec<Sum>,
    engine: Engine,
    opponent: Opponent,
    out: W,
    /// Opened after the first prompt, since that waits for input.
    lines: Option<Lines<'static>>,
}

impl<W: Write> Round<W> {
    fn play(&mut self) -> Result<()> {
        while self.sum.moves().next().transpose()?.is_some() {
            match self.turn {
                Player::Computer => self.computers_turn()?,
                Player::Human => {
                    if !self.players_turn()? {
                        return Ok(writeln!(self.out, "The game was left unfinished.")?);
                    }
                }
            }
        }
        Ok(self.write_result()?)
    }

    fn computers_turn(&mut self) -> Result<()> {
        let (winning, misere) = (self.engine.solve(&self.sum)?.best, self.engine.is_misere());
        let chosen = computer::choose(&mut self.opponent, &self.sum, winning, misere);
        self.make(chosen.ok_or(Error::IllegalMove)?)
    }

    /// Makes a legal move for whoever is to move, and says what it was and what it left.
    fn make(&mut self, ply: Ply) -> Result<()> {
        let order = format!("{:#}", self.sum.describe(ply));
        self.sum.play(ply)?;
        match self.turn {
            Player::Human => writeln!(self.out, "You {order}.")?,
            Player::Computer => {
                let told = order.replacen(' ', "s ", 1);
                writeln!(self.out, "The computer {STRONG}{told}{STRONG:#}.")?;
            }
        }
        (self.turn, self.has_moved) = (self.turn.other(), true);
        Ok(())
    }

    /// Asks until the game has changed, and tells whether the player is still there.
    fn players_turn(&mut self) -> Result<bool> {
        board::write_heaps(&mut self.out, &self.sum)?;
        loop {
            let message = match self.ask()? {
                Reply::Quit => return Ok(false),
                Reply::Move(ply) => match self.sum.clone().play(ply) {
                    Err(Error::IllegalMove) => {
                        format!("Not allowed: {}.", board::objection(&self.sum, ply))
                    }
                    _ => {
                        self.earlier.push(self.sum.clone());
                        return self.make(ply).map(|()| true);
                    }
                },
                Reply::Impossible(cause) => format!("Not allowed: {cause}."),
                Reply::Undo => match self.earlier.pop() {
                    Some(before) => {
                        self.sum = before;
                        writeln!(self.out, "Your last move is taken back.")?;
                        return Ok(true);
                    }
                    None => "There is no move to undo.".into(),
                },
                Reply::Hint => match self.engine.solve(&self.sum)?.best {
                    Some(winning) => format!("Hint: {}.", self.sum.describe(winning)),
                    None => "Hint: no move wins against perfect play.".into(),
                },
                Reply::Why => self
                    .engine
                    .explain(&self.sum, Sequence::Outcomes)?
                    .join("\n"),
                Reply::Help => {
                    board::write_rules(&mut self.out, &self.sum, self.engine.is_misere())?;
                    reply::COMMANDS.into()
                }
                Reply::Unclear => reply::how_to_move(&self.sum),
            };
            writeln!(self.out, "{message}")?;
        }
    }

    fn ask(&mut self) -> Result<Reply> {
        write!(self.out, "Your move: ")?;
        self.out.flush()?;
        let lines = match &mut self.lines {
            Some(lines) => lines,
            unopened => unopened.insert(Lines::stdin()?),
        };
        let line = lines.next()?;
        // A terminal has echoed the end of the line, if there was one.
        if line.is_none() || !io::stdin().is_terminal() {
            writeln!(self.out)?;
        }
        Ok(line.map_or(Reply::Quit, |line| Reply::parse(line, &self.sum)))
    }

    fn write_result(&mut self) -> io::Result<()> {
        let name = |player| {
            if player == Player::Human {
                "You"
            } else {
                "The computer"
            }
        };
        let (stuck, misere) = (self.turn, self.engine.is_misere());
        let is_empty = self.sum.heaps().iter().all(|heap| *heap == 0.into());
        match (misere && self.has_moved, is_empty) {
            (true, true) => write!(self.out, "\n{} took the last stone. ", name(stuck.other()))?,
            (true, false) => write!(self.out, "\n{} made the last move. ", name(stuck.other()))?,
            (false, _) => write!(self.out, "\n{} cannot move. ", name(stuck))?,
        }
        match (stuck == Player::Human) == misere {
            true => writeln!(self.out, "{GOOD}You win!{GOOD:#}"),
            false => writeln!(self.out, "{BAD}The computer wins.{BAD:#}"),
        }
    }
}
