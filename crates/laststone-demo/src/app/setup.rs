//! Choosing the position that a game starts from.

use super::{App, Dial, Field, Menu, Rival, Round, Screen};
use crate::display::Display;
use crate::game::Position;
use heapless::Vec;
use laststone_play::Player;

impl App {
    /// Where the chosen game starts.
    pub(crate) fn start(&self) -> Position {
        self.starts[self.choice(Menu::Game)]
    }

    /// What that `number` can be, after the numbers before it; ascending.
    pub(super) fn values(&self, number: usize) -> impl Iterator<Item = u8> {
        let game = self.game();
        let most = self.display.largest_start(game.heaps, game.letters.len());
        (0..=most[number]).filter(move |&value| self.starts_with(number, value).next().is_some())
    }

    /// The starts that have this `value` for `number`, and the chosen numbers before it.
    fn starts_with(&self, number: usize, value: u8) -> impl Iterator<Item = Position> {
        let [low, high] = [0, u8::MAX].map(|later| {
            let mut bound = self.start();
            bound[number] = value;
            bound[number + 1..].fill(later);
            bound
        });
        self.game().starts(self.display, low, high)
    }

    /// The screen that chooses one `number` of the start, or after the last the rival.
    pub(super) fn chooser(&self, number: usize) -> Screen {
        if number == self.game().letters.len() {
            return Screen::Menu(Menu::Rival);
        }
        // Only a lone heap has too many sizes to tap through.
        if (self.display, self.game().heaps, number) == (Display::Oled, 1, 0) {
            return self.keypad(Field::Stones);
        }
        let is_less = |&value: &u8| value < self.start()[number];
        let place = self.values(number).take_while(is_less).count();
        Screen::Pile(number, Dial::new(place, self.values(number).count()))
    }

    pub(super) fn before_chooser(&self, number: usize) -> Screen {
        let before = number.checked_sub(1);
        before.map_or(Screen::Menu(Menu::Game), |number| self.chooser(number))
    }

    pub(super) fn pile(&mut self, number: usize, dial: Dial) -> Screen {
        let value = self.values(number).nth(dial.place);
        value.inspect(|&value| self.set_start(number, value));
        Screen::Pile(number, dial)
    }

    /// A heap that the game cannot start from is asked for again, with the nearest one that it can.
    pub(super) fn enter_stones(&mut self, stones: u8) -> Screen {
        let nearest = self.values(0).min_by_key(|value| value.abs_diff(stones));
        self.set_start(0, nearest.unwrap_or(stones));
        self.chooser(usize::from(nearest == Some(stones)))
    }

    /// The later numbers follow, if they must.
    fn set_start(&mut self, number: usize, value: u8) {
        let (game, chosen) = (self.choice(Menu::Game), self.start());
        let distance = |start: &Position| -> u32 {
            let apart = start.iter().zip(chosen).map(|(a, b)| a.abs_diff(b));
            apart.map(u32::from).sum()
        };
        let nearest = self.starts_with(number, value).min_by_key(distance);
        self.starts[game] = nearest.unwrap_or(chosen);
    }

    /// A start near the chosen one, so that a game cannot be won by rote. If possible, best play
    /// from it beats the robot, or wins for the friend who starts.
    pub(super) fn another_start(&self, last: &Round) -> Position {
        let (game, mut low, mut high) = (self.game(), self.start(), self.start());
        let spread = if game.heaps == 1 { 6 } else { 2 };
        for heap in 0..game.heaps {
            (low[heap], high[heap]) = (low[heap].saturating_sub(spread), high[heap] + spread);
        }
        let robot_starts = self.rival() != Rival::Friend && self.starter() == Player::Computer;
        let near = game.starts(self.display, low, high);
        let others: Vec<_, { 5 * 5 * 5 }> = near.filter(|&start| start != last.start).collect();
        let (early, late) = others.split_at(self.clock_ms as usize % others.len().max(1));
        let is_fair = |start: &&Position| (game.best_move)(**start).is_none() == robot_starts;
        let fair = late.iter().chain(early).find(is_fair);
        *fair.or(late.first()).unwrap_or(&self.start())
    }
}
