//! Perfect play as plain data, which a few lines of any language can follow.
//!
//! The command lays these out as code. They are no part of the crate's API.
#![allow(missing_docs)]

mod tables;
mod term;

use laststone::Period;
use laststone_base::Work;
use laststone_base::memory::Reservation;
use laststone_base::{Error, Meter, Of, Sequence};
use laststone_guess::{Machine, Question};
use laststone_rules::expression::Expr;
use laststone_rules::{Game, Leaves};

pub use self::tables::Bits;
pub use self::term::Term;
use super::{Engine, Span};

/// The most losing openings of a k-multiple game that are written out.
const MOST_OPENINGS: usize = 100_000;

#[derive(Debug)]
pub struct Strategy {
    /// Of a position's numbers.
    pub names: Vec<String>,
    /// The proved rule, if it can be put in words.
    pub rule: Option<String>,
    pub form: Form,
    /// What its tables hold of the memory limit.
    pub memory: Option<Reservation>,
}

#[derive(Debug)]
pub enum Form {
    /// Heaps below `idle` win without a move. Of any other, let r be n - `idle`, modulo `period` if
    /// there is one. It loses if r is below `smallest`, and else takes the larger of `smallest`
    /// and r - (`smallest` - 1).
    Interval {
        idle: u64,
        smallest: u64,
        period: Option<u128>,
    },
    /// The k-multiple game, by its losing openings from 1 to 2^64-1. Write the heap, less 1 in
    /// misère play, greedily as a sum of them. The smallest part wins if it may be taken, and else
    /// nothing does.
    Openings(Vec<u64>),
    /// Tables of the positions whose numbers are all below `side`, in dictionary order. A period
    /// extends them to every heap.
    Tables {
        side: u64,
        period: Option<Period>,
        values: Values,
        takes: Option<Takes>,
    },
    /// The machine of the losses or the nim-values, and a term for the wins or the nim-value if
    /// there is a short one. The machine of `takes` reads a heap and its smallest winning take, or
    /// 0.
    Proved {
        term: Option<Term>,
        machine: Machine,
        takes: Option<Machine>,
    },
}

#[derive(Debug)]
pub enum Values {
    /// A heap wins if it has a winning take, or is below this.
    ByTake(u64),
    Wins(Bits),
    Nimbers(Vec<u64>),
}

#[derive(Debug)]
pub enum Takes {
    /// The smallest winning take of each heap, or 0.
    Listed(Vec<u64>),
    /// The first of these that the heap allows, and that leaves a losing one.
    FirstOf(Vec<u64>),
}

impl Engine {
    /// Play of any position by the proved rule, or else of the numbers up to `last` by a table.
    #[doc(hidden)]
    pub fn strategy(
        &mut self,
        game: &Game,
        sequence: Sequence,
        last: Option<u64>,
    ) -> Result<Strategy, Error> {
        let question = Question::new(game, sequence)?;
        let (rules, mut memory) = (game.ruleset(), None);
        let with_takes = sequence == Sequence::Outcomes && is_one_take(game);
        let form = match (rules.interval(), game.multiplier(), last) {
            (Some((smallest, largest)), ..) if with_takes => Form::Interval {
                idle: if self.is_misere { smallest } else { 0 },
                smallest,
                period: largest.map(|largest| u128::from(smallest) + u128::from(largest)),
            },
            (_, Some(_), None) if with_takes => Form::Openings(self.openings(game)?),
            _ => match self.tables(game, sequence, with_takes, last, &mut memory) {
                Err(Error::NoProof(_) | Error::Inapplicable(_)) if last.is_none() => {
                    return self.proved(&question, with_takes);
                }
                tables => tables?,
            },
        };
        let is_periodic = matches!(
            form,
            Form::Interval { .. }
                | Form::Tables {
                    period: Some(_),
                    ..
                }
        );
        let rule = is_periodic.then(|| self.period(game, sequence).ok()?.rule);
        Ok(Strategy {
            names: game.names().into_iter().map(String::from).collect(),
            rule: rule.flatten(),
            form,
            memory,
        })
    }

    fn proved(&mut self, question: &Question, with_takes: bool) -> Result<Strategy, Error> {
        let (of, names) = (Of::new(question.sequence, self.is_misere), question.names());
        let (slot, resources) = self.slot(&question.game);
        let (player, meter) = (
            slot.rule(of, None, Work::Proof.budget(resources), resources)?,
            Meter::new(Work::Proof, resources),
        );
        let machine = player.machine(of, None, &meter)?;
        let is_take = question
            .game
            .written()
            .is_some_and(|game| game.take().is_some());
        let takes = player
            .proof()
            .filter(|_| with_takes && is_take)
            .map(|proof| best_takes(proof, &meter));
        let finding = self.prove(question)?;
        let is_proved = finding.obstacle.is_none();
        let formula = finding.formula.filter(|_| is_proved);
        let term = formula.and_then(|text| Term::new(&Expr::parse(&text, names).ok()?, of));
        Ok(Strategy {
            names: names.into(),
            rule: finding
                .rule
                .filter(|_| is_proved && finding.machine.is_none()),
            form: Form::Proved {
                term,
                machine: Machine::new(&machine),
                takes: takes.transpose()?.as_ref().map(Machine::new),
            },
            memory: None,
        })
    }

    fn openings(&self, game: &Game) -> Result<Vec<u64>, Error> {
        let (mut normal, mut openings) = (Self::new(self.resources.clone()), Vec::new());
        normal.losing(&Span::new(game.clone(), 1, u64::MAX), |offset| {
            openings.push(offset + 1);
            match openings.len() {
                ..=MOST_OPENINGS => Ok(()),
                _ => Err(Error::NoProof(
                    "this k has too many losing openings to write out",
                )),
            }
        })?;
        Ok(openings)
    }
}

/// Whether every move is one take from one heap.
fn is_one_take(game: &Game) -> bool {
    let (rules, written) = (game.ruleset(), game.written());
    match rules.leaves() {
        Leaves::None => rules.width() == Some(1),
        Leaves::Nonempty => {
            written.is_some_and(|game| game.moves.iter().all(|it| it.parts.len() == 1))
        }
        Leaves::All => written.is_some_and(|game| game.take().is_some()),
    }
}

/// For a game whose only move is a take: each heap, and then its least winning take or 0.
fn best_takes(
    proof: &laststone_check::Proof,
    meter: &Meter,
) -> Result<laststone_check::Automaton, Error> {
    use laststone_check::VALUE;
    let (logic, take) = (proof.logic(meter), &proof.checker().moves().legal()[0]);
    let ways = take.leads_into(logic, proof.of(), &proof.machine(proof.of(), meter)?)?;
    let takes = logic.and(&ways, &logic.equals(VALUE, &take.reading.unknowns[0])?)?;
    let takes = logic.over(vec![0, VALUE], &logic.exists(&take.reading.tracks, &takes)?)?;
    let none = logic.equals(VALUE, &Expr::Number(0))?;
    let none = logic.and_not(&none, &logic.exists(&[VALUE], &takes)?)?;
    logic.or(&logic.least(VALUE, &takes)?, &none)
}
