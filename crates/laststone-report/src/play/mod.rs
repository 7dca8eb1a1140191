//! A game in progress against the computer.

mod computer;
mod moves;
mod reply;

use laststone_host::{Engine, Error, Ply, Sequence, Sum};
use laststone_play::{Opponent, Player};

use self::moves::objection;
pub use self::moves::{how_to_move, position, positions, results, stones, takes};
pub use self::reply::Reply;
use crate::Result;
use crate::words::{Line, Tone, name};

pub struct Round {
    sum: Sum,
    turn: Player,
    has_moved: bool,
    /// The position before each of the player's moves.
    earlier: Vec<Sum>,
    pub engine: Engine,
}

impl Round {
    /// A game that is out of reach is refused before anyone moves.
    pub fn new(sum: Sum, mut engine: Engine, first: Player) -> Result<Self> {
        if sum.heaps().iter().any(|heap| heap.to_u64().is_none()) {
            return Err(Error::limit("a heap to play with is at most 2^64-1"));
        }
        if sum.heaps().len() > 32 {
            return Err(Error::limit("a game begins with at most 32 heaps"));
        }
        engine.solve(&sum)?;
        Ok(Self {
            sum,
            turn: first,
            has_moved: false,
            earlier: Vec::new(),
            engine,
        })
    }

    pub fn sum(&self) -> &Sum {
        &self.sum
    }

    /// Who is to move, unless the game is over.
    pub fn turn(&self) -> Result<Option<Player>> {
        Ok(self.sum.moves().next().transpose()?.map(|_| self.turn))
    }

    pub fn rules(&self) -> Vec<String> {
        let misere = self.engine.is_misere();

        let stuck = if misere { "wins" } else { "loses" };
        let names = itertools::join(self.sum.games().map(|it| name(it.0)), " plus ");
        let mut lines = vec![format!("Playing {names}. Whoever cannot move {stuck}.")];
        lines.extend(self.sum.games().filter_map(|(game, _)| game.rules()));
        lines
    }

    /// The move that `opponent` makes here.
    pub fn choose(&mut self, opponent: &mut Opponent) -> Result<Ply> {
        let (winning, misere) = (self.winning_move()?, self.engine.is_misere());
        computer::choose(opponent, &self.sum, winning, misere).ok_or(Error::IllegalMove)
    }

    pub fn allows(&self, ply: Ply) -> bool {
        self.sum.after(ply).err() != Some(Error::IllegalMove)
    }

    /// What the player means by `line`. Any move is a legal one.
    pub fn read(&self, line: &str) -> Reply {
        match Reply::parse(line, &self.sum) {
            Reply::Move(ply) if !self.allows(ply) => Reply::Refused(objection(&self.sum, ply)),
            reply => reply,
        }
    }

    /// Makes a legal move for whoever is to move, and says what it was and what it left.
    pub fn make(&mut self, ply: Ply) -> Result<Line> {
        let before = self.sum.clone();
        self.sum.play(ply)?;
        let order = format!("{:#}", before.describe(ply));
        let told = match self.turn {
            Player::Human => {
                self.earlier.push(before);
                Line::plain(format!("You {order}."))
            }
            Player::Computer => {
                let told = order.replacen(' ', "s ", 1);
                Line::stressed(Tone::Strong, ["The computer ", &told, "."])
            }
        };
        (self.turn, self.has_moved) = (self.turn.other(), true);
        Ok(told)
    }

    /// Takes back the player's last move and the reply to it, and tells whether there was one.
    pub fn undo(&mut self) -> bool {
        self.earlier.pop().map(|before| self.sum = before).is_some()
    }

    pub fn winning_move(&mut self) -> Result<Option<Ply>> {
        Ok(self.engine.solve(&self.sum)?.best)
    }

    pub fn hint(&mut self) -> Result<String> {
        Ok(match self.winning_move()? {
            Some(winning) => format!("Hint: {}.", self.sum.describe(winning)),
            None => "Hint: no move wins against perfect play.".into(),
        })
    }

    pub fn why(&mut self) -> Result<Vec<String>> {
        self.engine.explain(&self.sum, Sequence::Outcomes)
    }

    /// Who has won a game that is over.
    pub fn result(&self) -> Line {
        let name = |player| match player {
            Player::Human => "You",
            Player::Computer => "The computer",
        };
        let (stuck, misere) = (self.turn, self.engine.is_misere());
        let is_empty = self.sum.heaps().iter().all(|heap| *heap == 0.into());
        let cause = match (misere && self.has_moved, is_empty) {
            (true, true) => format!("{} took the last stone. ", name(stuck.other())),
            (true, false) => format!("{} made the last move. ", name(stuck.other())),
            (false, _) => format!("{} cannot move. ", name(stuck)),
        };
        match (stuck == Player::Human) == misere {
            true => Line::stressed(Tone::Good, [&cause, "You win!", ""]),
            false => Line::stressed(Tone::Bad, [&cause, "The computer wins.", ""]),
        }
    }
}
