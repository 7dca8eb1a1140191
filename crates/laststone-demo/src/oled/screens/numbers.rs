//! Dialling a number, and the answer to a question.

use super::{CHOICES, LARGE, MIDDLE, PLAIN, SMALL, choice, title};
use crate::app::{Advice, App, Field, GROUPS, Key, Keypad, Kind, Menu};
use crate::oled::frame::Frame;
use core::fmt::{self, Display};
use embedded_graphics::text::Alignment::{Center, Left};

pub(super) fn keypad(frame: &mut Frame, field: Field, keypad: &Keypad) {
    let question = match field {
        Field::Stones | Field::AskStones => "How many stones?",
        Field::AskK => "Which k?",
        Field::AskLastTake => "Last take? (0: none)",
    };
    title(frame, question);
    frame.text((MIDDLE, 14), Center, LARGE, Grouped(keypad.value()));
    let (fewest, most) = (keypad.range.start(), Grouped(*keypad.range.end()));
    let range = format_args!("{fewest} to {most}");
    frame.text((MIDDLE, 31), Center, SMALL, range);
    let mut left = 0;
    for (group, keys) in GROUPS.into_iter().enumerate() {
        let key_width = if keys == [Key::Ok] { 16 } else { 9 };
        let width = key_width * keys.len() as i32;
        let (is_chosen, is_open) = (group == keypad.group, keypad.opened.is_some());
        for (&key, x) in keys.iter().zip((left..).step_by(key_width as usize)) {
            let is_chosen = is_open && keypad.key() == Some(key);
            match key {
                _ if !keypad.offers(key) => {}
                Key::Ok => choice(frame, x, key_width, "OK", is_chosen),
                Key::Digit(digit) => choice(frame, x, key_width, digit, is_chosen),
            }
        }
        match (is_chosen, is_open) {
            (true, false) => frame.highlight(left..left + width, CHOICES..CHOICES + 11),
            (true, true) => frame.invert(left..left + width, CHOICES - 2..CHOICES - 1),
            (false, _) => {}
        }
        left += width + 5;
    }
}

pub(super) fn answer(frame: &mut Frame, app: &App, advice: Advice<u64>) {
    let stones = Grouped(app.number(Field::AskStones));
    let plural = if stones.0 == 1 { "" } else { "s" };
    title(frame, format_args!("{stones} stone{plural}"));
    let mut say = |words: fmt::Arguments<'_>| frame.text((0, 12), Left, SMALL, words);
    match (app.kind(), app.number(Field::AskLastTake)) {
        (Kind::Multiple(k), 0) => say(format_args!("k = {}, opening", Grouped(k))),
        (Kind::Multiple(k), last) => say(format_args!("k={k}, after {last}")),
        _ => say(format_args!("{}", app.chosen_item(Menu::AskGame).1)),
    }
    frame.text((0, 25), Left, PLAIN, "The player to move");
    if let Advice::Take(take) = advice {
        frame.text((0, 37), Left, LARGE, "WINS");
        frame.text((42, 41), Left, PLAIN, format_args!("take {take}"));
    } else {
        frame.text((0, 37), Left, LARGE, "LOSES");
        frame.text((51, 41), Left, PLAIN, "to best play");
    }
}

/// A number with commas between its thousands.
struct Grouped(u32);

impl Display for Grouped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0 / 1000, self.0 % 1000) {
            (0, units) => write!(f, "{units}"),
            (thousands, units) => write!(f, "{},{units:03}", Self(thousands)),
        }
    }
}
