//! A game against the computer. It is played again from the link's moves for each question.

use itertools::Itertools;
use laststone_host::{Heap, Ply, Run, Shape, Sum};
use laststone_play::{Opponent, Player};
use laststone_report::play::{Reply, Round, position, positions, stones};
use laststone_report::words::{Line, capitalized};
use serde_json::{Value, json};

use crate::fields::Fields;
use crate::problem::{Problem, Result};
use crate::rows::Seats;
use crate::{code, kept};

/// The most moves that are listed for each part of a position.
const LISTED: usize = 1_000;

/// The game after the link's moves, what was said of each, and where the heaps lie.
pub struct Replayed<'a> {
    fields: &'a Fields,
    pub round: Round,
    told: Vec<Line>,
    seats: Seats,
}

pub fn replay(fields: &Fields, ask: fn(&mut Replayed) -> Result<Value>) -> Result<Value> {
    let first = match fields.is("first", "computer") {
        true => Player::Computer,
        false => Player::Human,
    };
    let mut round = Round::new(fields.sum()?, kept::engine(fields)?, first)?;
    let (mut told, mut seats) = (Vec::new(), Seats::new(round.sum()));
    for code in fields.text("moves").unwrap_or_default().split_whitespace() {
        let before = round.sum().clone();
        let refusal = "the link has a move that this game does not allow";
        let (ply, kept) = legal(&round, code, refusal)?;
        told.push(round.make(ply)?);
        seats.follow(&before, ply, kept, round.sum());
    }
    let mut game = Replayed {
        fields,
        round,
        told,
        seats,
    };
    let answer = ask(&mut game);
    kept::keep(fields, game.round.engine);
    answer
}

/// With the player's moves, the computer's move, or the result: whichever is next.
pub fn board(game: &mut Replayed) -> Result<Value> {
    let seed = game.fields.number("seed")?.unwrap_or(0) as u32;
    let round = &mut game.round;
    let mut opponent = match game.fields.is("opponent", "fallible") {
        true => Opponent::fallible(seed ^ (game.told.len() as u32).wrapping_mul(0x9e37_79b9)),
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
    Ok(json!({
        "told": game.told,
        "rows": game.seats.rows(sum, &together),
        "moves": plies.iter().map(|&ply| described(sum, ply)).collect::<Result<Value>>()?,
        "reply": reply.map(|ply| code::of(sum, ply)).transpose()?,
        "result": turn.is_none().then(|| round.result()),
        "hasEveryMove": has_every_move,
        "examples": Value::from_iter(kinds.map(|&ply| as_typed(sum, ply))),
    }))
}

pub fn hint(Replayed { round, .. }: &mut Replayed) -> Result<Value> {
    let code = round.winning_move()?.map(|ply| code::of(round.sum(), ply));
    Ok(json!({ "words": round.hint()?, "code": code.transpose()? }))
}

/// The move whose code is the field `picked`, or whose words are the field `typed`.
pub fn chosen(Replayed { fields, round, .. }: &mut Replayed) -> Result<Value> {
    if let Some(code) = fields.text("picked") {
        let mut picked = described(round.sum(), legal(round, code, "no move does that")?.0)?;
        picked["code"] = code.into();
        return Ok(picked);
    }
    let cause = match round.read(fields.text("typed").unwrap_or_default()) {
        Reply::Move(ply) => return described(round.sum(), ply),
        Reply::Refused(cause) => cause,
        _ => "that is not written like the examples".into(),
    };
    // What follows a semicolon is about the command's own help.
    let cause = cause.split(';').next().unwrap_or_default();
    Err(Problem::new(format_args!("not allowed: {cause}")).in_field("typed"))
}

fn legal(round: &Round, code: &str, refusal: &str) -> Result<(Ply, u64)> {
    let read = code::read(round.sum(), code).filter(|&(ply, _)| round.allows(ply));
    read.ok_or_else(|| Problem::new(refusal))
}

fn described(sum: &Sum, ply: Ply) -> Result<Value> {
    let (index, take, shape, smaller) = match (lowered(sum, ply).as_deref(), ply.shape) {
        // A written move that only lowers one number is drawn as a take.
        (Some(&[(index, take)]), _) => (index, take, "take", 0),
        (_, Shape::Take | Shape::Down) => (ply.index, ply.take, "take", 0),
        (_, Shape::Split(smaller)) => (ply.index, ply.take, "take", smaller),
        (_, Shape::Both) => (ply.index, ply.take, "both", 0),
        _ => (ply.index, ply.take, "other", 0),
    };
    Ok(json!({
        "code": code::of(sum, ply)?,
        "words": capitalized(format_args!("{:#}", sum.describe(ply))),
        "index": index,
        "shape": shape,
        "take": take,
        "smaller": smaller,
    }))
}

/// The heaps that a written move changes, and what it takes from each, if that is all it does.
fn lowered(sum: &Sum, ply: Ply) -> Option<Vec<(usize, u64)>> {
    let (_, heaps) = position(sum, ply.index)?;
    let is_written = matches!(ply.shape, Shape::Choice(_));
    let left = (sum.leaves(ply)).filter(|left| is_written && left.len() == heaps.len())?;
    let changed = heaps.zip(left).filter(|it| sum.heaps()[it.0] != it.1);
    let take = |(at, left): (_, Heap)| Some((at, stones(sum, at).checked_sub(left.to_u64()?)?));
    changed.map(take).collect()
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
        (_, Some(left)) => format!("{within}leave {}", left.iter().join(", ")),
    }
}
