//! Which screen is up, and where each gesture leads. Nothing here draws.

mod dial;
mod keyboard;
mod keypad;
mod menu;
mod picker;
mod round;
mod setup;

pub(crate) use crate::kind::{Advice, Kind};
pub(crate) use dial::{Dial, Motion, Turn};
pub use keyboard::Shortcut;
pub(crate) use keypad::{GROUPS, Key, Keypad};
pub(crate) use menu::Menu;
pub(crate) use picker::{Picker, Question};
pub(crate) use round::{ANSWERS_IN_A_ROW, Offer, Phase, Rival, Round};

use crate::buttons::Gesture;
use crate::display::Display;
use crate::game::{BUILT_IN, Game, Position};
use crate::kind::{LARGEST_K, heap};
use heapless::Vec;
use laststone::Error;
use laststone_play::Player;

const GAMES: usize = BUILT_IN.len() + 1;
const HOME: Screen = Screen::Menu(Menu::Home);

#[derive(Clone, Debug)]
pub(crate) enum Screen {
    /// Any menu but the two that belong to a round.
    Menu(Menu),
    Number(Field, Keypad),
    /// Chooses one number of the start: a stone for each step.
    Pile(usize, Dial),
    /// The matrix tells the rule before a game, since its turns cannot list the takes.
    Rule,
    /// Once it is over, it shows [`Menu::Again`].
    Round(Round),
    /// Shows [`Menu::Pause`].
    Paused(Round),
    Answer(Advice<u64>),
    /// The core refused a question. The menus' limits are there to prevent that.
    Failed(Error),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) enum Field {
    Stones,
    AskK,
    AskStones,
    /// Zero stands for the opening.
    AskLastTake,
}

pub(crate) struct App {
    display: Display,
    pub(crate) screen: Screen,
    /// The time since the screen last changed.
    pub(crate) age_ms: u32,
    /// Seeds the easy robot and the next heap: nobody presses a button at the same millisecond twice.
    clock_ms: u32,
    /// The digit that brought this screen up, from a keyboard; or else zero.
    last_digit: u32,
    choices: [usize; Menu::COUNT],
    games: Vec<&'static Game, GAMES>,
    /// Where each game starts.
    starts: Vec<Position, GAMES>,
    numbers: [u32; 4],
    /// The score against each [`Rival`], indexed by [`Player`].
    wins: [[u32; 2]; 3],
}

impl App {
    /// The person's `own` game comes last in the menu, and is the one that *Play* starts.
    pub(crate) fn new(display: Display, own: Option<&'static Game>) -> Self {
        let games: Vec<_, GAMES> = BUILT_IN.into_iter().chain(own).collect();
        let mut app = Self {
            display,
            screen: HOME,
            age_ms: 0,
            clock_ms: 0,
            last_digit: 0,
            choices: [0; Menu::COUNT],
            starts: games.iter().map(|game| game.start).collect(),
            games,
            numbers: [0, 3, 300, 0],
            wins: [[0; 2]; 3],
        };
        app.choose(Menu::Game, own.map_or(0, |_| BUILT_IN.len()));
        app.show(Ok(HOME));
        app
    }

    /// Lets `ms` pass and follows the gesture, if any. Returns whether the screen changed.
    ///
    /// The robot waits while a button `is_held`. Otherwise a press meant to hurry it could end in
    /// the person's turn, and make a take.
    pub(crate) fn advance(&mut self, ms: u32, gesture: Option<Gesture>, is_held: bool) -> bool {
        self.clock_ms = self.clock_ms.wrapping_add(ms);
        self.age_ms = self.age_ms.saturating_add(ms);
        let robot_is_due = matches!(&self.screen,
            Screen::Round(round) if round.pause_ms().is_some_and(|ms| self.age_ms >= ms));
        gesture.inspect(|gesture| log!("gesture: {}", gesture));
        let next = match gesture {
            Some(Gesture::Step) => self.turn(Turn::Tap),
            Some(Gesture::Confirm) => self.confirm(),
            Some(Gesture::Back) => Ok(self.back()),
            None if robot_is_due && !is_held => self.confirm(),
            None => return false,
        };
        self.show(next);
        true
    }

    /// The menu that the screen offers, if any.
    pub(crate) fn menu(&self) -> Option<Menu> {
        match &self.screen {
            Screen::Menu(menu) => Some(*menu),
            Screen::Paused(_) => Some(Menu::Pause),
            Screen::Round(round) => round.winner().map(|_| Menu::Again),
            _ => None,
        }
    }

    pub(crate) fn choice(&self, menu: Menu) -> usize {
        self.choices[menu as usize]
    }

    pub(crate) fn chosen_item(&self, menu: Menu) -> menu::Item {
        match (menu, self.choice(menu)) {
            (Menu::Game, _) => (self.game().name, self.game().rule),
            (Menu::Home, 0) => (menu.items()[0].0, self.game().goal),
            (_, choice) => menu.items()[choice],
        }
    }

    pub(crate) fn number(&self, field: Field) -> u32 {
        self.numbers[field as usize]
    }

    pub(crate) fn wins(&self, player: Player) -> u32 {
        self.wins[self.rival() as usize][player as usize]
    }

    /// The game chosen in [`Menu::Game`].
    pub(crate) fn game(&self) -> &'static Game {
        self.games[self.choice(Menu::Game)]
    }

    /// The game chosen in [`Menu::AskGame`].
    pub(crate) fn kind(&self) -> Kind {
        match self.choice(Menu::AskGame) {
            0 => Kind::Stones1378,
            1 => Kind::Squares,
            2 => Kind::Multiple(2),
            _ => Kind::Multiple(self.number(Field::AskK)),
        }
    }

    pub(crate) fn rival(&self) -> Rival {
        [Rival::Easy, Rival::Hard, Rival::Friend][self.choice(Menu::Rival)]
    }

    fn show(&mut self, screen: Result<Screen, Error>) {
        self.screen = screen.unwrap_or_else(Screen::Failed);
        (self.age_ms, self.last_digit) = (0, 0);
        match (&self.screen, self.menu()) {
            (_, Some(menu)) => log!("menu {}: {}", menu, self.chosen_item(menu).0),
            (Screen::Number(field, keypad), _) => log!("keypad {}: {}", field, keypad.value()),
            (Screen::Pile(..), _) => log!("pile: {}", self.game().shown(&self.start())),
            (Screen::Rule, _) => log!("rule: {}", self.game().name),
            (Screen::Round(round), _) => log!("offer: {}", round.offer()),
            (Screen::Answer(advice), _) => log!("answer: {}", advice),
            (Screen::Failed(error), _) => log!("failed: {}", error),
            _ => {}
        }
    }

    pub(crate) fn items(&self, menu: Menu) -> usize {
        match (menu, self.display) {
            (Menu::Game, _) => self.games.len(),
            (Menu::Home, Display::Matrix) => menu.items().len() - 1,
            _ => menu.items().len(),
        }
    }

    fn choose(&mut self, menu: Menu, place: usize) {
        self.choices[menu as usize] = place;
    }

    /// Moves round the screen's ring of choices. Where there is none, a tap confirms.
    fn turn(&mut self, turn: Turn) -> Result<Screen, Error> {
        let mut screen = self.screen.clone();
        match (&mut screen, self.menu()) {
            (_, Some(menu)) => self.choose(menu, turn.from(self.choice(menu), self.items(menu))),
            (Screen::Number(_, keypad), _) => keypad.turn(turn),
            (Screen::Pile(number, dial), _) => return Ok(self.pile(*number, dial.turned(turn))),
            (Screen::Round(round), _) if round.offer().is_some() => round.turn(turn),
            (Screen::Answer(_), _) => {
                let heaps = self.kind().largest_heap() as usize + 1;
                let stones = turn.from(self.number(Field::AskStones) as usize, heaps);
                self.numbers[Field::AskStones as usize] = stones as u32;
                return self.answer();
            }
            _ if turn == Turn::Tap => return self.confirm(),
            _ => {}
        }
        Ok(screen)
    }

    fn confirm(&mut self) -> Result<Screen, Error> {
        let choice = self.menu().map(|menu| self.choice(menu));
        Ok(match (self.screen.clone(), choice) {
            (Screen::Menu(Menu::Home), Some(0)) | (Screen::Menu(Menu::First), _) => self.begin(),
            (Screen::Menu(Menu::Home), Some(1)) => Screen::Menu(Menu::Game),
            (Screen::Menu(Menu::Home), _) => Screen::Menu(Menu::AskGame),
            (Screen::Menu(Menu::Game), _) => self.chooser(0),
            (Screen::Pile(number, _), _) => self.chooser(number + 1),
            (Screen::Menu(Menu::Rival), _) if self.rival() == Rival::Friend => self.begin(),
            (Screen::Menu(Menu::Rival), _) => Screen::Menu(Menu::First),
            (Screen::Rule, _) => self.new_round(self.start()),
            (Screen::Round(last), Some(0)) => self.new_round(self.another_start(&last)),
            (Screen::Round(round), None) => self.play(round),
            (Screen::Round(_), _) => Screen::Menu(Menu::Game),
            (Screen::Paused(round), Some(0)) => Screen::Round(round),
            (Screen::Menu(Menu::AskGame), _) if self.asks_for_k() => self.keypad(Field::AskK),
            (Screen::Menu(Menu::AskGame) | Screen::Answer(_), _) => self.keypad(Field::AskStones),
            (Screen::Number(field, mut keypad), _) => match keypad.confirm() {
                Some(number) => self.enter(field, number)?,
                None => Screen::Number(field, keypad),
            },
            (Screen::Menu(_) | Screen::Paused(_) | Screen::Failed(_), _) => HOME,
        })
    }

    fn back(&mut self) -> Screen {
        match self.screen.clone() {
            Screen::Number(field, keypad) => match keypad.undo() {
                Some(keypad) => Screen::Number(field, keypad),
                None => self.before(field),
            },
            Screen::Pile(number, dial) => match dial.turn_round() {
                Some(dial) => self.pile(number, dial),
                None => self.before_chooser(number),
            },
            Screen::Menu(Menu::Rival) => self.before_chooser(self.game().letters.len()),
            Screen::Menu(Menu::First) => Screen::Menu(Menu::Rival),
            Screen::Round(mut round) if self.menu().is_none() => {
                if round.undo() {
                    return Screen::Round(round);
                }
                self.choose(Menu::Pause, 0);
                Screen::Paused(round)
            }
            Screen::Paused(round) => Screen::Round(round),
            Screen::Answer(_) => Screen::Menu(Menu::AskGame),
            Screen::Menu(_) | Screen::Rule | Screen::Round(_) | Screen::Failed(_) => HOME,
        }
    }

    fn before(&self, field: Field) -> Screen {
        match field {
            Field::Stones => Screen::Menu(Menu::Game),
            Field::AskLastTake => self.keypad(Field::AskStones),
            Field::AskStones if self.asks_for_k() => self.keypad(Field::AskK),
            Field::AskK | Field::AskStones => Screen::Menu(Menu::AskGame),
        }
    }

    fn asks_for_k(&self) -> bool {
        self.choice(Menu::AskGame) == Menu::AskGame.items().len() - 1
    }

    fn keypad(&self, field: Field) -> Screen {
        let mut suggested = self.number(field);
        let range = match field {
            Field::Stones => {
                suggested = self.start()[0].into();
                let ends = [self.values(0).next(), self.values(0).last()];
                let [fewest, most] = ends.map(|end| end.map_or(suggested, u32::from));
                fewest..=most
            }
            Field::AskK => 1..=LARGEST_K,
            Field::AskStones | Field::AskLastTake => 0..=self.kind().largest_heap(),
        };
        Screen::Number(field, Keypad::new(range, suggested))
    }

    fn enter(&mut self, field: Field, number: u32) -> Result<Screen, Error> {
        self.numbers[field as usize] = number;
        Ok(match (field, self.kind()) {
            (Field::Stones, _) => self.enter_stones(number as u8),
            (Field::AskK, _) => self.keypad(Field::AskStones),
            (Field::AskStones, Kind::Multiple(_)) => self.keypad(Field::AskLastTake),
            (Field::AskStones | Field::AskLastTake, _) => self.answer()?,
        })
    }

    fn answer(&self) -> Result<Screen, Error> {
        let heap = heap(
            self.number(Field::AskStones),
            self.number(Field::AskLastTake),
        );
        Ok(Screen::Answer(self.kind().best_take(heap)?.into()))
    }

    fn begin(&mut self) -> Screen {
        self.choose(Menu::Home, 0);
        match self.display {
            Display::Oled => self.new_round(self.start()),
            Display::Matrix => Screen::Rule,
        }
    }

    fn starter(&self) -> Player {
        let first = match self.rival() {
            // Two people start by turns.
            Rival::Friend => (self.wins(Player::Human) ^ self.wins(Player::Computer)) as usize % 2,
            Rival::Easy | Rival::Hard => self.choice(Menu::First),
        };
        [Player::Human, Player::Computer][first]
    }

    fn new_round(&self, start: Position) -> Screen {
        let (game, rival, first) = (self.game(), self.rival(), self.starter());
        Screen::Round(Round::new(game, start, rival, first, self.clock_ms))
    }

    fn play(&mut self, mut round: Round) -> Screen {
        round.confirm();
        if let Some(winner) = round.winner() {
            self.wins[self.rival() as usize][winner as usize] = self.wins(winner).saturating_add(1);
            self.choose(Menu::Again, 0);
        }
        Screen::Round(round)
    }
}
