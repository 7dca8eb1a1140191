//! The toy on 5x5 LEDs: a stone is an LED, and menus scroll.

mod scroll;

use crate::app::{Advice, App, Menu, Motion, Offer, Phase, Round, Screen, Shortcut};
use crate::buttons::{Buttons, Pressed};
use crate::display::Display;
use crate::game::{Change, OWN};
use core::array;
use laststone_play::Player;
use scroll::{duration_ms, scroll};

const BLINK_MS: u32 = 250;
const ROBOT_BLINK_MS: u32 = 80;
const CROSS_MS: u32 = 1200;
const PLAYER_MS: u32 = 600;
const FACE_MS: u32 = 3000;
const PILE_MS: u32 = 3000;
const HELP: &str = "   A:NEXT B:OK HOLD B:BACK   ";
/// A dim LED is lit in one scan of this many.
const DIM_SCANS: u8 = 4;

type Leds = [[u8; 5]; 5];
type Symbol = [&'static str; 5];
const SMILE: Symbol = [".....", ".#.#.", ".....", "#...#", ".###."];
const FROWN: Symbol = [".....", ".#.#.", ".....", ".###.", "#...#"];
const CROSS: Symbol = ["#...#", ".#.#.", "..#..", ".#.#.", "#...#"];
const QUESTION: Symbol = [".###.", "#...#", "..##.", ".....", "..#.."];

/// Play, on a board with 5x5 LEDs that its main loop scans.
pub struct MatrixConsole {
    app: App,
    buttons: Buttons,
    scans: u8,
}

impl MatrixConsole {
    /// Starts at the first menu.
    pub fn new() -> Self {
        Self {
            app: App::new(Display::Matrix, OWN),
            buttons: Buttons::new(),
            scans: 0,
        }
    }

    /// The LEDs to light (1) for the next scan, row by row. Call it every 5 ms or sooner.
    pub fn scan(&mut self, elapsed_ms: u32, pressed: Pressed) -> [[u8; 5]; 5] {
        let gesture = self.buttons.poll(elapsed_ms, pressed);
        let is_held = self.buttons.is_held();
        self.app.advance(elapsed_ms, gesture, is_held);
        self.scans = (self.scans + 1) % DIM_SCANS;

        let age_ms = self.app.age_ms;
        match &self.app.screen {
            Screen::Menu(menu) => self.menu(*menu, age_ms),
            Screen::Paused(_) => self.menu(Menu::Pause, age_ms),
            Screen::Pile(number, _) => self.pile(*number, age_ms),
            Screen::Rule => {
                let game = self.app.game();
                scroll(&[game.rule, ". ", game.goal, ".   B:PLAY   "], age_ms)
            }
            Screen::Round(round) if round.winner().is_some() => self.result(round, age_ms),
            Screen::Round(round) => self.turn(round, age_ms),
            _ => symbol(CROSS),
        }
    }

    #[doc(hidden)]
    pub fn follow(&mut self, shortcut: Shortcut) {
        self.app.follow(shortcut);
    }

    fn menu(&self, menu: Menu, age_ms: u32) -> Leds {
        scroll(&[self.app.chosen_item(menu).0, HELP], age_ms)
    }

    /// Unlike a turn, it is dim but for the last stone of the heap being chosen, and a lone heap
    /// fills from the bottom. Left alone, it says its number; a note does so at once.
    fn pile(&self, number: usize, age_ms: u32) -> Leds {
        let (game, start) = (self.app.game(), self.app.start());
        let [tens, units] = [start[number] / 10, start[number] % 10].map(digit);
        let ([letter, equals, stones], rest_ms) = match game.letters.len() {
            1 => (["", "", " STONES"], PILE_MS),
            _ if number < game.heaps => ([game.letters[number], "=", ""], PILE_MS),
            _ => ([game.letters[number], "=", ""], 0),
        };
        let tens = tens.trim_start_matches('0');
        let text = [letter, equals, tens, units, stones, "   A:MORE B:OK  "];
        if let Some(age_ms) = (age_ms % (rest_ms + duration_ms(&text))).checked_sub(rest_ms) {
            return scroll(&text, age_ms);
        }
        let mut leds = stones_of(game.heaps, |heap, stone| {
            let is_last = heap == number && stone + 1 == start[heap];
            is_last || stone < start[heap] && self.lights_dim()
        });
        if game.heaps == 1 {
            leds.reverse();
        }
        leds
    }

    /// The stones that would go blink, and those that would come blink dimly. The last take glows
    /// where it lay. While the heap is being picked, all of it throbs.
    fn turn(&self, round: &Round, age_ms: u32) -> Leds {
        let offer = round.offer();
        let blink_ms = match round.phase {
            Phase::Choosing(dial) => {
                let is_fresh = dial.motion == Motion::Still && !round.picker.is_narrowed();
                let has_begun = |ms| is_fresh && age_ms < ms;
                match (offer, round.hint, round.player_number()) {
                    (Some(Offer::Hint), ..) => return symbol(QUESTION),
                    (_, Some(Advice::Lost), _) if has_begun(CROSS_MS) => return symbol(CROSS),
                    (.., Some(player)) if has_begun(PLAYER_MS) => return player_number(player),
                    _ => BLINK_MS,
                }
            }
            _ => ROBOT_BLINK_MS,
        };
        let is_picking = matches!(offer, Some(Offer::Pick(_))) && !round.picker.is_narrowed();
        let (Change { from, to, .. }, is_dim_lit) = (round.marked(), self.lights_dim());
        let before = round.last.map_or(from, |last| last.from);
        let is_blink_lit = !(age_ms / blink_ms).is_multiple_of(2);
        stones_of(round.game.heaps, |heap, stone| {
            match (stone < from[heap], stone < to[heap]) {
                (true, _) if is_picking && to[heap] < from[heap] => is_blink_lit || is_dim_lit,
                (true, true) => true,
                (true, false) => is_blink_lit,
                (false, true) => is_blink_lit && is_dim_lit,
                (false, false) => stone < before[heap] && is_dim_lit,
            }
        })
    }

    /// A face, which between two people takes turns with the winner's number; then the menu.
    fn result(&self, round: &Round, age_ms: u32) -> Leds {
        match round.player_number() {
            _ if self.app.choice(Menu::Again) > 0 => self.menu(Menu::Again, age_ms),
            _ if age_ms >= FACE_MS => self.menu(Menu::Again, age_ms - FACE_MS),
            Some(player) if (age_ms / PLAYER_MS) % 2 == 1 => player_number(player),
            None if round.winner() == Some(Player::Computer) => symbol(FROWN),
            _ => symbol(SMILE),
        }
    }

    fn lights_dim(&self) -> bool {
        self.scans == 0
    }
}

impl Default for MatrixConsole {
    fn default() -> Self {
        Self::new()
    }
}

fn leds(is_lit: impl Fn(usize, usize) -> bool) -> Leds {
    array::from_fn(|y| array::from_fn(|x| is_lit(x, y).into()))
}

/// Asks about each LED by its heap and stone. A dark row lies between heaps.
fn stones_of(heaps: usize, is_lit: impl Fn(usize, u8) -> bool) -> Leds {
    let pitch = [6, 3, 2][heaps - 1];
    let row = |y: usize| {
        let (heap, row) = (y / pitch, y % pitch);
        array::from_fn(|x| (row + 1 < pitch && is_lit(heap, (5 * row + x) as u8)).into())
    };
    array::from_fn(row)
}

fn symbol(rows: Symbol) -> Leds {
    leds(|x, y| rows[y].as_bytes()[x] == b'#')
}

fn digit(value: u8) -> &'static str {
    ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"][usize::from(value)]
}

fn player_number(player: u8) -> Leds {
    scroll(&[digit(player), " "], 0)
}
