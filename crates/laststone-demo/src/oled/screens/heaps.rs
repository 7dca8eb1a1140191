//! The stones on the table: a lone heap, or a band for each heap and a line of notes.

use super::{CHOICES, MIDDLE, PLAIN, RIGHT, SMALL, title};
use crate::app::{App, Question, Round};
use crate::game::{Change, Position};
use crate::oled::art::{LARGE_STONES, Look, SMALL_STONES};
use crate::oled::frame::Frame;
use embedded_graphics::text::Alignment::{Center, Left, Right};

const TOP: i32 = 11;
const HEIGHT: i32 = 32;
/// Of a label, and of the line of notes.
const LINE: i32 = 8;
const LABEL_WIDTH: i32 = 23;
/// How far apart stones lie, across and down.
const LARGE_PITCH: (i32, i32) = (12, 10);
const SMALL_PITCH: (i32, i32) = (6, 6);

pub(super) fn turn(frame: &mut Frame, round: &Round) {
    let (marked, question) = (round.marked(), round.picker.question());
    let is_choosing = round.answer_place().is_some();
    let is_chosen = |number| match question {
        Question::Amount(heap) if is_choosing && round.game.heaps > 1 => number == heap,
        Question::Amount(_) if round.game.heaps == 1 => false,
        _ => number < round.game.heaps && marked.amount(number) > 0,
    };
    let before = round.last.map_or(round.position, |last| last.from);
    table(frame, marked, before, round.start, is_chosen);
}

/// Choosing one `number` of the start.
pub(super) fn pile(frame: &mut Frame, app: &App, number: usize) {
    let (game, [from, to]) = (app.game(), [app.start(); 2]);
    match number < game.heaps {
        true => title(frame, "How many stones?"),
        false => title(frame, "Which number?"),
    }
    let (place, numbers) = (number + 1, game.letters.len());
    frame.text((RIGHT, 0), Right, SMALL, format_args!("{place}/{numbers}"));
    let still = Change { game, from, to };
    table(frame, still, from, from, |other| other == number);
    let (letter, value) = (game.letters[number], from[number]);
    let chosen = format_args!("{letter} = {value}");
    frame.text((MIDDLE, CHOICES + 1), Center, PLAIN, chosen);
}

/// The stones that `marked` would take are hollow, and those gone since `before` leave a mark.
fn table(
    frame: &mut Frame,
    marked: Change,
    before: Position,
    start: Position,
    is_chosen: impl Fn(usize) -> bool,
) {
    let Change { game, from, to } = marked;
    let (heaps, numbers) = (game.heaps, game.letters.len());
    let height = HEIGHT - if numbers > heaps { LINE } else { 0 };
    let band = height / heaps as i32;
    let (left, large_row, small_row) = match numbers {
        1 => (2, 10, 20),
        _ => (LABEL_WIDTH + 5, 8, 15),
    };
    let places = |heap: usize| from[heap].max(to[heap]).max(before[heap]);
    let most = (0..heaps).map(|heap| places(heap).max(start[heap])).max();
    let fits_large = i32::from(most.unwrap_or(0)) <= band / LARGE_PITCH.1 * large_row;
    let (art, pitch, in_a_row) = match fits_large {
        true => (LARGE_STONES, LARGE_PITCH, large_row),
        false => (SMALL_STONES, SMALL_PITCH, small_row),
    };
    for (heap, top) in (0..heaps).zip((TOP + 1..).step_by(band as usize)) {
        for stone in 0..places(heap) {
            let look = match (stone < from[heap], stone < to[heap]) {
                (true, true) => Look::Resting,
                (true, false) => Look::Marked,
                (false, true) => Look::Coming,
                (false, false) => Look::Gone,
            };
            let (column, row) = (i32::from(stone) % in_a_row, i32::from(stone) / in_a_row);
            // A gap after every five makes them easy to count.
            let x = left + column * pitch.0 + column / 5 * (pitch.0 / 3);
            frame.sprite((x, top + row * pitch.1), art, look as usize);
        }
    }
    for number in (0..numbers).filter(|_| numbers > 1) {
        let (x, y) = match number.checked_sub(heaps) {
            None => (0, TOP + 1 + band * number as i32),
            Some(note) => (MIDDLE * note as i32, TOP + height),
        };
        let (letter, value) = (game.letters[number], from[number]);
        frame.text((x + 2, y), Left, SMALL, format_args!("{letter}={value}"));
        if is_chosen(number) {
            frame.highlight(x..x + LABEL_WIDTH, y..y + LINE);
        }
    }
}
