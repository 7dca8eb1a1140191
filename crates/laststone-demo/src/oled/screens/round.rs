//! A turn, and the result of a game.

use super::{BESIDE_ROBOT, CHOICES, LARGE, MIDDLE, PLAIN, RIGHT, SMALL, choice, heaps, robot, row};
use crate::app::{ANSWERS_IN_A_ROW, Advice, App, Menu, Offer, Phase, Question, Round};
use crate::game::Change;
use crate::oled::art::Face;
use crate::oled::frame::{Frame, WIDTH};
use core::fmt;
use embedded_graphics::text::Alignment::{Center, Left, Right};
use laststone_play::Player;

const ANSWERS_WIDTH: i32 = 80;
const HINT_WIDTH: i32 = 40;

pub(super) fn turn(frame: &mut Frame, round: &Round) {
    news(frame, round);
    if round.game.letters.len() == 1 {
        let left = round.position[0];
        frame.text((RIGHT, 0), Right, PLAIN, format_args!("{left} left"));
    }
    heaps::turn(frame, round);
    let mut say =
        |words: fmt::Arguments<'_>| frame.text((MIDDLE, CHOICES + 1), Center, PLAIN, words);
    match round.phase {
        Phase::Choosing(_) => offers(frame, round),
        Phase::Taking(take) if take.is_a_take() => say(format_args!("I take {take}!")),
        Phase::Taking(change) => say(format_args!("I play {change}")),
        _ => say(format_args!("Let me think")),
    }
}

fn news(frame: &mut Frame, round: &Round) {
    let mut say = |words: fmt::Arguments<'_>| frame.text((0, 0), Left, PLAIN, words);
    let is_choosing = matches!(round.phase, Phase::Choosing(_));
    let (mover, subject) = [("You", "You"), ("Me", "I")][usize::from(is_choosing)];
    if let Some(Offer::Take(change) | Offer::Pick(change)) = round.offer()
        && round.picker.is_narrowed()
        && !matches!(round.hint, Some(Advice::Take(_)))
    {
        return say(format_args!("Play {change}?"));
    }
    match (round.player_number(), round.hint, round.last) {
        (_, Some(Advice::Take(take)), _) if take.is_a_take() => {
            say(format_args!("Psst! Take {take}"))
        }
        (_, Some(Advice::Take(change)), _) => say(format_args!("Psst! {change}")),
        (_, Some(Advice::Lost), _) => say(format_args!("No take wins")),
        (Some(player), ..) => say(format_args!("Player {player}, go!")),
        (.., Some(take)) if take.is_a_take() => say(format_args!("{subject} took {take}")),
        (.., Some(change)) => say(format_args!("{mover}: {change}")),
        (.., None) if is_choosing => say(format_args!("You start")),
        (.., None) => say(format_args!("I start")),
    }
}

/// The row of answers that holds the chosen one. The hint ends the first row.
fn offers(frame: &mut Frame, round: &Round) {
    let question = round.picker.question();
    let in_a_row = match question {
        Question::Heaps => 3,
        Question::Amount(_) => ANSWERS_IN_A_ROW,
    };
    let (width, chosen) = (ANSWERS_WIDTH / in_a_row as i32, round.answer_place());
    let skipped = chosen.unwrap_or(0) / in_a_row * in_a_row;
    let mut answers = round.picker.answers().enumerate().skip(skipped);
    for (slot, (place, answer)) in (0..in_a_row as i32).zip(&mut answers) {
        let label = Label(question, answer.first);
        choice(frame, width * slot, width, label, chosen == Some(place));
    }
    if answers.next().is_some() {
        frame.text((ANSWERS_WIDTH + 1, CHOICES + 1), Left, PLAIN, ">");
    }
    if round.offers_hint() && skipped < ANSWERS_IN_A_ROW {
        let label = format_args!("hint x{}", round.hints_left);
        frame.text((RIGHT - 2, CHOICES + 2), Right, SMALL, label);
        if let Some(Offer::Hint) = round.offer() {
            frame.highlight(WIDTH - HINT_WIDTH..WIDTH, CHOICES..CHOICES + 11);
        }
    }
}

/// An amount, or the heaps that lose stones and then those that gain: `a`, `ab` or `a>b`.
struct Label(Question, Change);

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Self(question, change) = self;
        let letters = |f: &mut fmt::Formatter<'_>, stones: fn(Change, usize) -> u8| {
            let mut heaps = (0..change.game.heaps).filter(|&heap| stones(change, heap) > 0);
            heaps.try_for_each(|heap| f.write_str(change.game.letters[heap]))
        };
        match question {
            Question::Amount(heap) if change.game.heaps > 1 || change.amount(heap) > 9 => {
                write!(f, "{}", change.amount(heap))
            }
            Question::Heaps if change.size() > 0 => {
                letters(f, Change::taken)?;
                let adds = (0..change.game.heaps).any(|heap| change.added(heap) > 0);
                f.write_str(if adds { ">" } else { "" })?;
                letters(f, Change::added)
            }
            _ => change.fmt(f),
        }
    }
}

pub(super) fn result(frame: &mut Frame, app: &App, round: &Round) {
    let (face, verdict) = match (round.player_number(), round.winner()) {
        (None, Some(Player::Human)) => (Face::Dizzy, "YOU WIN!"),
        (None, _) => (Face::Smug, "I WIN!"),
        (Some(1), _) => (Face::Friendly, "P1 WINS!"),
        (Some(_), _) => (Face::Friendly, "P2 WINS!"),
    };
    let (players, us, them) = match round.player_number() {
        None => (["You", "I"], "You", "Me"),
        Some(_) => (["Player 1", "Player 2"], "P1", "P2"),
    };
    let who = players[round.turn.other() as usize];
    let [ours, theirs] = [Player::Human, Player::Computer].map(|player| app.wins(player).min(999));
    robot(frame, (2, 6), face);
    let mut say =
        |y, font, words: fmt::Arguments<'_>| frame.text((BESIDE_ROBOT, y), Center, font, words);
    say(1, LARGE, format_args!("{verdict}"));
    match round.last.filter(|last| last.is_a_take()) {
        Some(take) => say(18, SMALL, format_args!("{who} took {take}")),
        None => say(18, SMALL, format_args!("{who} moved last")),
    }
    say(29, PLAIN, format_args!("{us} {ours}-{theirs} {them}"));
    row(frame, app, Menu::Again);
}
