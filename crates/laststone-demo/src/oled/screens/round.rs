//! A turn, and the result of a game.

use super::{BESIDE_ROBOT, CHOICES, LARGE, MIDDLE, PLAIN, RIGHT, SMALL, choice, robot, row};
use crate::app::{Advice, App, Menu, Offer, Phase, Round, TAKES_IN_A_ROW};
use crate::oled::art;
use crate::oled::frame::{Frame, WIDTH};
use core::fmt;
use embedded_graphics::text::Alignment::{Center, Left, Right};
use laststone_play::Player;

const TAKE_WIDTH: i32 = 16;
const HINT_WIDTH: i32 = 40;

pub(super) fn turn(frame: &mut Frame, round: &Round) {
    news(frame, round);
    let left = round.heap().stones();
    frame.text((RIGHT, 0), Right, PLAIN, format_args!("{left} left"));
    stones(frame, round);
    let below = (MIDDLE, CHOICES + 1);
    match round.phase {
        Phase::Choosing(_) => offers(frame, round),
        Phase::Taking(take) => frame.text(below, Center, PLAIN, format_args!("I take {take}!")),
        _ => frame.text(below, Center, PLAIN, "Let me think"),
    }
}

fn news(frame: &mut Frame, round: &Round) {
    let mut say = |words: fmt::Arguments<'_>| frame.text((0, 0), Left, PLAIN, words);
    match (round.player_number(), round.hint) {
        (Some(player), _) => say(format_args!("Player {player}, go!")),
        (_, Some(Advice::Take(take))) => say(format_args!("Psst! Take {take}")),
        (_, Some(Advice::Lost)) => say(format_args!("No take wins")),
        (None, None) => match (round.phase, round.heap().last_take()) {
            (Phase::Choosing(_), Some(take)) => say(format_args!("I took {take}")),
            (Phase::Choosing(_), None) => say(format_args!("You start")),
            (_, Some(take)) => say(format_args!("You took {take}")),
            (_, None) => say(format_args!("I start")),
        },
    }
}

fn stones(frame: &mut Frame, round: &Round) {
    let fits_large = round.first_stones <= 3 * art::LARGE_STONES.in_a_row;
    let art = if fits_large {
        art::LARGE_STONES
    } else {
        art::SMALL_STONES
    };
    let heap = round.heap();
    for stone in 0..heap.stones() + heap.last_take().unwrap_or(0) {
        let look = if stone >= heap.stones() {
            art.gone
        } else if stone >= heap.stones() - round.marked() {
            art.marked
        } else {
            art.resting
        };
        let (column, row) = ((stone % art.in_a_row) as i32, (stone / art.in_a_row) as i32);
        // A gap after every five makes them easy to count.
        let gaps = column / 5 * (art.pitch.0 / 3);
        frame.sprite(
            (2 + column * art.pitch.0 + gaps, 12 + row * art.pitch.1),
            look,
        );
    }
}

/// The row of legal takes that holds the chosen one. The hint ends the first row.
fn offers(frame: &mut Frame, round: &Round) {
    let is_chosen = |offer| round.offer() == Some(offer);
    let place = round.legal_takes().position(|take| take == round.marked());
    let skipped = place.unwrap_or(0) / TAKES_IN_A_ROW * TAKES_IN_A_ROW;
    let mut takes = round.legal_takes().skip(skipped);
    for (slot, take) in (0..TAKES_IN_A_ROW as i32).zip(&mut takes) {
        choice(
            frame,
            TAKE_WIDTH * slot,
            TAKE_WIDTH,
            take,
            is_chosen(Offer::Take(take)),
        );
    }
    if takes.next().is_some() {
        let end = TAKE_WIDTH * TAKES_IN_A_ROW as i32;
        frame.text((end + 1, CHOICES + 1), Left, PLAIN, ">");
    }
    if round.offers_hint() && skipped == 0 {
        let label = format_args!("hint x{}", round.hints_left);
        frame.text((RIGHT - 2, CHOICES + 2), Right, SMALL, label);
        if is_chosen(Offer::Hint) {
            frame.highlight(WIDTH - HINT_WIDTH..WIDTH, CHOICES..CHOICES + 11);
        }
    }
}

pub(super) fn result(frame: &mut Frame, app: &App, round: &Round, winner: Player) {
    let (face, verdict, who) = match (round.player_number(), winner) {
        (None, Player::Human) => (art::DIZZY, "YOU WIN!", "You"),
        (None, Player::Computer) => (art::SMUG, "I WIN!", "I"),
        (Some(_), Player::Human) => (art::FRIENDLY, "P1 WINS!", "Player 1"),
        (Some(_), Player::Computer) => (art::FRIENDLY, "P2 WINS!", "Player 2"),
    };
    let (us, them) = round
        .player_number()
        .map_or(("You", "Me"), |_| ("P1", "P2"));
    let [ours, theirs] = [Player::Human, Player::Computer].map(|player| app.wins(player).min(999));
    let take = round.heap().last_take().unwrap_or(0);
    robot(frame, (2, 6), face);
    let mut say =
        |y, font, words: fmt::Arguments<'_>| frame.text((BESIDE_ROBOT, y), Center, font, words);
    say(1, LARGE, format_args!("{verdict}"));
    say(18, SMALL, format_args!("{who} took {take}"));
    say(29, PLAIN, format_args!("{us} {ours}-{theirs} {them}"));
    row(frame, app, Menu::Again);
}
