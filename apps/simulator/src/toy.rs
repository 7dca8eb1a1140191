//! A board's main loop, fed with presses of known length.

use crate::oled::Oled;
use crate::terminal::Size;
use crossterm::style::{Color, Stylize};
use laststone_demo::{Display, MatrixConsole, OledConsole, Pressed, Shortcut};
use std::collections::VecDeque;
use std::iter::repeat_n;

const POLL_MS: u32 = 2;
/// Long enough for the contacts to count as settled.
const REST_MS: u32 = 30;
/// Time runs this much faster during a press, so that the toy keeps up with the keyboard.
const HASTE: u32 = 8;
/// The LEDs' brightness is averaged over this many scans.
const SCANS_SEEN: usize = 4;

#[derive(Clone, Copy)]
pub(crate) enum Press {
    Tap,
    Hold,
    TapSecond,
    LongHold,
}

enum Console {
    Oled(Box<OledConsole<Oled>>, Oled),
    /// With its latest scans.
    Matrix(Box<MatrixConsole>, [[[u8; 5]; 5]; SCANS_SEEN]),
}

pub(crate) struct Toy {
    console: Console,
    /// What happens at each of the coming polls.
    inputs: VecDeque<(Pressed, Option<Shortcut>)>,
}

impl Toy {
    pub(crate) fn new(display: Display) -> Self {
        let console = match display {
            Display::Oled => {
                let oled = Oled::new();
                Console::Oled(Box::new(OledConsole::new(oled.clone())), oled)
            }
            Display::Matrix => Console::Matrix(Box::default(), Default::default()),
        };
        let inputs = VecDeque::new();
        let mut toy = Self { console, inputs };
        // The driver gives a display time to power up, and ignores presses until then.
        toy.run(300);
        toy
    }

    pub(crate) fn press(&mut self, press: Press) {
        let (main, second, ms) = match press {
            Press::Tap => (true, false, 40),
            Press::Hold => (true, false, 600),
            Press::TapSecond => (false, true, 40),
            Press::LongHold => (false, true, 1000),
        };
        let polls = |pressed, ms| repeat_n((pressed, None), (ms / POLL_MS) as usize);
        self.inputs.extend(polls(Pressed { main, second }, ms));
        self.inputs.extend(polls(Pressed::default(), REST_MS));
    }

    /// It waits for the presses before it.
    pub(crate) fn follow(&mut self, shortcut: Shortcut) {
        self.inputs.push_back((Pressed::default(), Some(shortcut)));
    }

    pub(crate) fn run(&mut self, ms: u32) {
        let polls = ms / POLL_MS;
        for _ in 0..(self.inputs.len() as u32).clamp(polls, polls * HASTE) {
            let (pressed, shortcut) = self.inputs.pop_front().unwrap_or_default();
            match &mut self.console {
                Console::Oled(console, _) => {
                    shortcut.inspect(|&shortcut| console.follow(shortcut));
                    console.poll(POLL_MS, pressed);
                }
                Console::Matrix(console, scans) => {
                    shortcut.inspect(|&shortcut| console.follow(shortcut));
                    scans.rotate_right(1);
                    scans[0] = console.scan(POLL_MS, pressed);
                }
            }
        }
    }

    pub(crate) fn lines(&self, room: Size) -> Vec<String> {
        let scans = match &self.console {
            Console::Oled(_, oled) => return oled.lines(room),
            Console::Matrix(_, scans) => scans,
        };
        let led = |x: usize, y: usize| match scans.iter().filter(|scan| scan[y][x] == 1).count() {
            0 => "··".with(Color::DarkGrey),
            SCANS_SEEN => "██".with(Color::Red),
            _ => "░░".with(Color::Red),
        };
        let row = |y| (0..5).map(|x| format!("  {}", led(x, y))).collect();
        (0..5).flat_map(|y| [String::new(), row(y)]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(display: Display, presses: &[Press], columns: usize) -> Vec<String> {
        let mut toy = Toy::new(display);
        presses.iter().for_each(|&press| toy.press(press));
        while !toy.inputs.is_empty() {
            toy.run(20);
        }
        toy.run(20);
        toy.lines(Size { columns, rows: 40 })
    }

    #[test]
    fn the_oled_shows_the_first_turn_at_either_size() {
        let blocks = after(Display::Oled, &[Press::Hold], 128);
        let waists = blocks.join("\n").matches("█████████ ").count();
        let hollow = blocks.concat().matches("█       █   ").count();
        assert!(hollow > 0, "the first take is marked");
        assert_eq!((blocks.len(), waists), (32, 23));

        let dots = |character: char| match character {
            ' ' => 0,
            '▀' | '▄' => 1,
            '█' => 2,
            braille => (u32::from(braille) - 0x2800).count_ones(),
        };
        let lit = |lines: &[String]| lines.concat().chars().map(dots).sum::<u32>();
        let braille = after(Display::Oled, &[Press::TapSecond], 80);
        assert_eq!((braille.len(), lit(&braille)), (16, lit(&blocks)));
    }

    #[test]
    fn a_long_hold_goes_back() {
        let there_and_back = [Press::Tap, Press::Hold, Press::LongHold];
        assert_eq!(
            after(Display::Oled, &there_and_back, 80),
            after(Display::Oled, &[Press::Tap], 80)
        );
    }

    #[test]
    fn the_matrix_shows_dim_and_bright_leds() {
        let pile = after(Display::Matrix, &[Press::Tap, Press::Hold, Press::Hold], 80).concat();
        let leds = ["██", "░░", "··"].map(|led| pile.matches(led).count());
        assert_eq!(leds, [1, 23, 1]);
    }

    #[test]
    fn digits_wait_for_the_presses_before_them() {
        let mut toy = Toy::new(Display::Matrix);
        toy.follow(Shortcut::Previous);
        toy.press(Press::Hold);
        toy.press(Press::Hold);
        toy.follow(Shortcut::Digit(1));
        toy.follow(Shortcut::Digit(3));
        toy.run(2_000);
        let pile = toy.lines(Size::default()).concat();
        assert_eq!(pile.matches("░░").count(), 12);
    }
}
