//! A game against the computer. It is played again from the link's moves for each question.

use itertools::Itertools;
use laststone_host::{Ply, Run, Shape, Sum};
use laststone_play::{Opponent, Player};
use laststone_report::play::{Reply, Round, positions, stones};
use laststone_report::words::{Line, capitalized, joined};
use serde::Serialize;

use crate::fields::Fields;
use crate::problem::{Problem, Result};
use crate::rows::{Row, Seats};
use crate::{code, kept};

/// The most moves that are listed for each part of a position.
const LISTED: usize = 1_000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Board {
    told: Vec<Line>,
    rows: Vec<Row>,
    /// The player's moves, the computer's move, or the result: whichever is next.
    moves: Vec<Move>,
    reply: Option<String>,
    result: Option<Line>,
    has_every_move: bool,
    /// Legal moves, as they would be typed.
    examples: Vec<String>,
}

#[derive(Serialize)]
pub struct Move {
    code: String,
    words: String,
    index: usize,
    shape: &'static str,
    take: f64,
    /// The smaller part of a split, or 0.
    smaller: f64,
}

#[derive(Serialize)]
pub struct Hint {
    words: String,
    code: Option<String>,
}

pub fn board(fields: &Fields) -> Result<Board> {
    let seed = fields.number("seed")?.unwrap_or(0) as u32;
    replay(fields, |round, told, seats| {
        let mut opponent = match fields.is("opponent", "fallible") {
            true => Opponent::fallible(seed ^ (told.len() as u32).wrapping_mul(0x9e37_79b9)),
            false => Opponent::perfect(),
        };
        let turn = round.turn()?;
        let reply = (turn == Some(Player::Computer)).then(|| round.choose(&mut opponent));
        let (sum, reply) = (round.sum(), reply.transpose()?);
        let (mut plies, mut together, mut has_every_move) = (Vec::new(), Vec::new(), true);
        for (_, heaps) in positions(sum).filter(|_| turn == Some(Player::Human)) {
            let own = sum.moves_at(heaps.start).map_ok(Run::plies).flatten_ok();
            let own: Vec<_> = own.take(LISTED + 1).try_collect()?;
            let lowers_several = |&ply: &Ply| lowered(sum, ply).is_some_and(|all| all.len() > 1);
            if heaps.len() > 1 && (own.len() > LISTED || own.iter().any(lowers_several)) {
                together.push(heaps.start);
            }
            has_every_move &= own.len() <= LISTED;
            plies.extend(own.into_iter().take(LISTED));
        }
        let kinds = plies.iter().unique_by(|ply| ply.shape == Shape::Take);
        Ok(Board {
            told,
            rows: seats.rows(sum, &together),
            moves: plies.iter().map(|&ply| described(sum, ply)).try_collect()?,
            reply: reply.map(|ply| code::of(sum, ply)).transpose()?,
            result: turn.is_none().then(|| round.result()),
            has_every_move,
            examples: kinds.map(|&ply| as_typed(sum, ply)).collect(),
        })
    })
}

pub fn hint(fields: &Fields) -> Result<Hint> {
    replay(fields, |round, _, _| {
        let winning = round.winning_move()?;
        Ok(Hint {
            words: round.hint()?,
            code: winning.map(|ply| code::of(round.sum(), ply)).transpose()?,
        })
    })
}

pub fn why(fields: &Fields) -> Result<Vec<String>> {
    replay(fields, |round, _, _| Ok(round.why()?))
}

/// The move whose code is the field `picked`, or whose words are the field `typed`.
pub fn chosen(fields: &Fields) -> Result<Move> {
    replay(fields, |round, _, _| {
        let sum = round.sum();
        if let Some(code) = fields.text("picked") {
            let (ply, _) = legal(round, code).ok_or_else(|| Problem::new("no move does that"))?;
            let code = code.into();
            return Ok(Move {
                code,
                ..described(sum, ply)?
            });
        }
        let cause = match Reply::parse(fields.text("typed").unwrap_or_default(), sum) {
            Reply::Move(ply) => match round.objection(ply) {
                Some(cause) => cause,
                None => return described(sum, ply),
            },
            Reply::Impossible(cause) => cause.into(),
            _ => "that is not written like the examples".into(),
        };
        // What follows a semicolon is about the command's own help.
        let cause = cause.split(';').next().unwrap_or_default();
        Err(Problem::new(format_args!("not allowed: {cause}")).in_field("typed"))
    })
}

fn legal(round: &Round, code: &str) -> Option<(Ply, u64)> {
    code::read(round.sum(), code).filter(|&(ply, _)| round.objection(ply).is_none())
}

/// Gives `then` the game after the link's moves, what was said of each, and where the heaps lie.
fn replay<T>(
    fields: &Fields,
    then: impl FnOnce(&mut Round, Vec<Line>, Seats) -> Result<T>,
) -> Result<T> {
    let first = match fields.is("first", "computer") {
        true => Player::Computer,
        false => Player::Human,
    };
    let mut round = Round::new(fields.sum()?, kept::engine(fields)?, first)?;
    let (mut told, mut seats) = (Vec::new(), Seats::new(round.sum()));
    for code in fields.text("moves").unwrap_or_default().split_whitespace() {
        let illegal = || Problem::new("the link has a move that this game does not allow");
        let (before, (ply, kept)) = (
            round.sum().clone(),
            legal(&round, code).ok_or_else(illegal)?,
        );
        told.push(round.make(ply)?);
        seats.follow(&before, ply, kept, round.sum());
    }
    let result = then(&mut round, told, seats);
    kept::keep(fields, round.engine);
    result
}

fn described(sum: &Sum, ply: Ply) -> Result<Move> {
    // A written move that only lowers one number is drawn as a take.
    let drawn = match lowered(sum, ply).as_deref() {
        Some(&[(index, take)]) => Ply::new(index, take, Shape::Take),
        _ => ply,
    };
    let (shape, smaller) = match drawn.shape {
        Shape::Take | Shape::Down => ("take", 0),
        Shape::Split(smaller) => ("take", smaller),
        Shape::Both => ("both", 0),
        _ => ("other", 0),
    };
    Ok(Move {
        code: code::of(sum, ply)?,
        words: capitalized(format_args!("{:#}", sum.describe(ply))),
        index: drawn.index,
        shape,
        take: drawn.take as f64,
        smaller: smaller as f64,
    })
}

/// The heaps that a written move changes, and what it takes from each, if that is all it does.
fn lowered(sum: &Sum, ply: Ply) -> Option<Vec<(usize, u64)>> {
    let (_, heaps) = positions(sum).find(|(_, heaps)| heaps.contains(&ply.index))?;
    let is_written = matches!(ply.shape, Shape::Choice(_));
    let left = (sum.leaves(ply)).filter(|left| is_written && left.len() == heaps.len())?;
    let changed = heaps
        .zip(left)
        .filter(|(at, left)| sum.heaps()[*at] != *left);
    changed
        .map(|(index, left)| Some((index, stones(sum, index).checked_sub(left.to_u64()?)?)))
        .collect()
}

fn as_typed(sum: &Sum, ply: Ply) -> String {
    let (take, heap) = (ply.take, ply.index + 1);
    let within = match positions(sum).count() {
        1 => String::new(),
        _ => format!("heap {heap} "),
    };
    match (ply.shape, sum.leaves(ply)) {
        (Shape::Both, _) => format!("{within}take {take} from both"),
        (Shape::Take, _) if sum.heaps().len() == 1 => format!("take {take}"),
        (Shape::Take | Shape::Down, _) | (_, None) => format!("take {take} from heap {heap}"),
        (_, Some(left)) if left.is_empty() => format!("{within}leave nothing"),
        (_, Some(left)) => format!("{within}leave {}", joined(left, ", ")),
    }
}
