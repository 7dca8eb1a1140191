//! The simulator's short cuts, for what takes a button many presses. No board links them.

use super::{App, Dial, Field, Phase, Question, Screen};
use laststone::Error;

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
            Shortcut::Next => self.shift(|_| 1),
            Shortcut::Previous => self.shift(|places| places - 1),
            Shortcut::Digit(digit) => Ok(self.type_digit(digit)),
        };
        self.show(next);
        if let Shortcut::Digit(digit) = shortcut {
            self.last_digit = digit;
        }
    }

    /// Moves round the screen's ring of choices, `by` so many of its places.
    fn shift(&mut self, by: fn(usize) -> usize) -> Result<Screen, Error> {
        let shifted = |dial: Dial| dial.at(dial.place + by(dial.places));
        let mut screen = self.screen.clone();
        match (&mut screen, self.menu()) {
            (_, Some(menu)) => self.choose(menu, self.choice(menu) + by(self.items(menu))),
            (Screen::Number(_, keypad), _) => (0..by(keypad.places())).for_each(|_| keypad.step()),
            (Screen::Pile(number, dial), _) => return Ok(self.pile(*number, shifted(*dial))),
            (Screen::Round(round), _) => {
                if let Phase::Choosing(dial) = round.phase {
                    round.turn_to(shifted(dial));
                }
            }
            (Screen::Answer(_), _) => return self.answer_further(by),
            _ => {}
        }
        Ok(screen)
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
                    return self.pile(*number, dial.at(place));
                }
            }
            (Screen::Round(round), _) if round.offer().is_some() => {
                let question = round.picker.question();
                let place = meant.find_map(|typed| {
                    let mut answers = round.picker.answers().zip(1..);
                    answers.position(|(answer, count)| match question {
                        Question::Heaps => typed == count,
                        Question::Amount(heap) => typed == answer.first.amount(heap).into(),
                    })
                });
                if let Some(place) = place {
                    round.offer_answer(place);
                }
            }
            _ => {}
        }
        screen
    }
}
