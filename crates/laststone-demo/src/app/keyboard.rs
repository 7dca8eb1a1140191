//! The simulator's short cuts, for what takes a button many presses. No board links them.

use super::{App, Dial, Field, Picker, Question, Screen, Turn};

/// Digits that come sooner than this after each other make one number.
const NUMBER_MS: u32 = 1000;

/// A key that no board has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    /// Goes to the next choice.
    Next,
    /// Goes to the choice before.
    Previous,
    /// Types a digit, or goes to the choice with that number.
    Digit(u32),
}

impl App {
    pub(crate) fn follow(&mut self, shortcut: Shortcut) {
        let next = match shortcut {
            Shortcut::Next => self.turn(Turn::Next),
            Shortcut::Previous => self.turn(Turn::Previous),
            Shortcut::Digit(digit) => Ok(self.type_digit(digit)),
        };
        self.show(next);
        if let Shortcut::Digit(digit) = shortcut {
            self.last_digit = digit;
        }
    }

    fn type_digit(&mut self, digit: u32) -> Screen {
        let tens = self.last_digit * u32::from(self.age_ms < NUMBER_MS);
        let mut meant = [10 * tens + digit, digit].into_iter();
        let mut screen = match self.screen {
            Screen::Answer(_) => self.keypad(Field::AskStones),
            _ => self.screen.clone(),
        };
        match (&mut screen, self.menu()) {
            (_, Some(menu)) if (1..=self.items(menu)).contains(&(digit as usize)) => {
                self.choose(menu, digit as usize - 1);
            }
            (Screen::Number(_, keypad), _) => keypad.type_digit(digit),
            (Screen::Pile(number, dial), _) => {
                let place = |typed| self.values(*number).position(|value| typed == value.into());
                if let Some(place) = meant.find_map(place) {
                    return self.pile(*number, Dial::new(place, dial.places));
                }
            }
            (Screen::Round(round), _) if round.offer().is_some() => {
                if let Some(place) = meant.find_map(|typed| place_of(typed, &round.picker)) {
                    round.offer_answer(place);
                }
            }
            _ => {}
        }
        screen
    }
}

/// The answer that was `typed`: its amount, or else its place from 1.
fn place_of(typed: u32, picker: &Picker) -> Option<usize> {
    let (question, mut answers) = (picker.question(), picker.answers().zip(1..));
    answers.position(|(answer, count)| match question {
        Question::Heaps => typed == count,
        Question::Amount(heap) => typed == answer.first.amount(heap).into(),
    })
}
