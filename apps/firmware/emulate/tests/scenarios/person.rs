//! Someone at a board: works the menus, plays whole games, and checks every step.

use crate::referee::{Game, Heap};
use laststone_emulate::{Board, Button};

pub const TAP_MS: u32 = 45;
pub const HOLD_MS: u32 = 550;
/// More than the options of any screen.
pub const MOST_STEPS: usize = 100;

/// What differs between the displays.
pub trait Looks: Board + Sized {
    fn choose_heap(person: &mut Person<Self>, stones: usize);
    /// Gets from the last menu to the first turn.
    fn pass_rule(_person: &mut Person<Self>) {}
    fn expect_menu(&mut self, item: &str);
    /// A turn against the robot has just begun.
    fn expect_news(&mut self, _heap: Heap) {}
    /// The turn of one of two people has just begun.
    fn expect_player(&mut self, player: usize);
    fn expect_offer(&mut self, heap: Heap, take: usize);
    fn expect_hint_offer(&mut self);
    fn expect_hint(&mut self, take: Option<usize>);
    fn expect_result(&mut self, has_won: bool);
    fn expect_winner(&mut self, player: usize);
    /// One `heap` of several is being set up.
    fn expect_pile(&mut self, start: &[usize], heap: usize);
    /// The heaps that `change` takes from are being picked.
    fn expect_picking(&mut self, from: &[usize], change: &str);
    /// The last move was from `before`, and the one on offer leaves `to`.
    fn expect_move(&mut self, before: &[usize], from: &[usize], to: &[usize]);
}

pub struct Person<B> {
    pub board: B,
    /// Otherwise only the main button is touched.
    pub uses_second: bool,
}

impl<B: Looks> Person<B> {
    pub fn step(&mut self) {
        self.board.press(Button::Main, TAP_MS);
    }

    pub fn confirm(&mut self) {
        match self.uses_second {
            true => self.board.press(Button::Second, TAP_MS),
            false => self.board.press(Button::Main, HOLD_MS),
        }
    }

    pub fn back(&mut self) {
        match self.uses_second {
            true => self.board.press(Button::Second, 1_000),
            false => self.board.press(Button::Main, 1_900),
        }
    }

    /// Steps until the latest log line that starts with `prefix` ends with `wanted`.
    pub fn step_to(&mut self, prefix: &str, wanted: &str) {
        for _ in 0..MOST_STEPS {
            if self.board.log().latest(prefix).ends_with(wanted) {
                return;
            }
            self.step();
        }
        panic!("`{wanted}` is never offered");
    }

    pub fn choose(&mut self, item: &str) {
        self.step_to("menu ", item);
        self.board.expect_menu(item);
        self.confirm();
    }

    /// From the choice of game to the first turn. `players` are the items of the last menus.
    pub fn start(&mut self, game: Game, stones: usize, players: &[&str]) -> Heap {
        let name = game.name();
        self.choose(name);
        B::choose_heap(self, stones);
        players.iter().for_each(|item| self.choose(item));
        B::pass_rule(self);
        let started = self.board.log().latest("new game: ");
        assert!(started.starts_with(&format!("{name}, [{stones}] stones")));
        Heap::opening(stones)
    }

    /// Steps from the smallest take to `take`, past every legal take between and no other.
    pub fn offer(&mut self, game: Game, heap: Heap, take: usize) {
        for legal in game.takes(heap) {
            assert_eq!(self.offered(), format!("Take({legal})"));
            if legal == take {
                return self.board.expect_offer(heap, take);
            }
            self.step();
            if self.offered() == "Hint" {
                self.step();
            }
        }
        panic!("{take} is not legal");
    }

    pub fn take(&mut self, game: Game, heap: Heap, take: usize) -> Heap {
        self.offer(game, heap, take);
        self.confirm();
        self.expect_take("Human", heap, take)
    }

    /// Asks for a hint, and makes the take that it leaves on offer.
    pub fn take_hint(&mut self, game: Game, heap: Heap) -> Heap {
        let best = game.best(heap);
        self.step_to("offer: ", "Some(Hint)");
        self.board.expect_hint_offer();
        self.confirm();
        let hint = best.map_or("Lost".into(), |take| format!("Take({take})"));
        self.board.log().expect(&format!("hint: {hint}"));
        self.board.expect_hint(best);
        self.confirm();
        self.expect_take("Human", heap, best.unwrap_or(1))
    }

    /// Waits out the robot's turn, and checks that its take is legal.
    pub fn watch_robot(&mut self, game: Game, heap: Heap) -> Heap {
        self.board.wait(1_600);
        let take = self
            .board
            .log()
            .latest("the robot picks ")
            .parse()
            .expect("a number");
        assert!(game.takes(heap).contains(&take), "the robot took {take}");
        self.expect_take("Computer", heap, take)
    }

    /// Plays on from the person's turn, as well as can be. Returns whether the person won.
    pub fn finish(&mut self, game: Game, mut heap: Heap, robot_is_hard: bool) -> bool {
        let has_won = loop {
            self.board.expect_news(heap);
            heap = self.take(game, heap, game.best(heap).unwrap_or(1));
            if heap.stones == 0 {
                break true;
            }
            let best = game.best(heap).filter(|_| robot_is_hard);
            heap = self.watch_robot(game, heap);
            assert!(
                best.is_none_or(|best| best == heap.last_take),
                "the robot missed {best:?}"
            );
            if heap.stones == 0 {
                break false;
            }
        };
        self.board.log().expect(if has_won {
            "Human wins"
        } else {
            "Computer wins"
        });
        self.board.expect_result(has_won);
        has_won
    }

    /// Whoever starts from `stones` can win: first the person does, and then the robot. The
    /// person's first take follows the hint.
    pub fn win_and_lose(&mut self, game: Game, stones: usize) {
        for (first, wins) in [("You start", true), ("I start", false)] {
            let mut heap = self.start(game, stones, &["Hard robot", first]);
            if !wins {
                heap = self.watch_robot(game, heap);
            }
            heap = self.take_hint(game, heap);
            heap = self.watch_robot(game, heap);
            assert_eq!(heap.stones > 0 && self.finish(game, heap, true), wins);
            self.choose("New game");
        }
    }

    /// From the first screen, the first item starts a game.
    pub fn start_quickly(&mut self) -> Heap {
        self.board.expect_menu("Play");
        self.confirm();
        B::pass_rule(self);
        self.board
            .log()
            .expect("new game: 1, 3, 7, 8, [24] stones, Easy");
        self.board.expect_offer(Heap::opening(24), 1);
        Heap::opening(24)
    }

    /// From the end of a game that began at `last`.
    pub fn play_again(&mut self, last: Heap) -> Heap {
        self.confirm();
        let started = self.board.log().latest("new game: ");
        let stones = started
            .split(['[', ']'])
            .nth(1)
            .and_then(|word| word.parse().ok());
        let stones = stones.expect("a heap");
        assert_ne!(stones, last.stones);
        Heap::opening(stones)
    }

    /// The hard robot allows one hint, and beats someone who then only confirms.
    pub fn lose_by_only_confirming(&mut self) {
        let game = Game::Stones1378;
        self.choose("Set up");
        let heap = self.start(game, 24, &["Hard robot", "You start"]);
        let heap = self.take_hint(game, heap);
        let heap = self.watch_robot(game, heap);
        game.takes(heap).iter().for_each(|_| self.step());
        assert_eq!(self.offered(), "Take(1)", "there is no second hint");
        for _ in 0..MOST_STEPS {
            if self.board.log().latest("menu ").starts_with("Again") {
                break;
            }
            self.confirm();
        }
        self.board.log().expect("Computer wins");
        assert_eq!(self.board.log().count("hint: "), 1);
    }

    /// Two people play twice, and whoever starts wins. One of them taps twice too often.
    pub fn play_with_a_friend(&mut self) {
        let game = Game::Multiple(2);
        self.choose("Set up");
        let opening = self.start(game, 18, &["2 players"]);
        self.board.expect_player(1);
        self.offer(game, opening, 7);
        self.back();
        self.step();
        self.board.expect_offer(opening, 5);
        self.confirm();
        let heap = self.expect_take("Human", opening, 5);
        self.finish_with_a_friend(game, heap, 2);
        self.board.expect_winner(1);
        let another = self.play_again(opening);
        self.finish_with_a_friend(game, another, 2);
        self.board.expect_winner(2);
        assert_eq!(self.board.log().count("the robot picks"), 0);
    }

    fn finish_with_a_friend(&mut self, game: Game, mut heap: Heap, mut player: usize) {
        while heap.stones > 0 {
            self.board.expect_player(player);
            let take = game.best(heap).unwrap_or(heap.stones / 2 + 1);
            let take = take.min(game.takes(heap).len());
            self.offer(game, heap, take);
            self.confirm();
            heap = self.expect_take(["Human", "Computer"][player - 1], heap, take);
            player = 3 - player;
        }
    }

    /// After a crash in mid-game, the toy is back at its first screen and plays.
    pub fn survive_a_crash(&mut self) {
        self.start_quickly();
        self.board.crash();
        assert_eq!(self.board.log().count("laststone on a"), 2);
        self.start_quickly();
    }

    /// Presses and releases with contacts that chatter, and checks that each is one gesture.
    pub fn bounce(&mut self) {
        for (button, held_ms, gesture) in [
            (Button::Main, TAP_MS, "Step"),
            (Button::Main, HOLD_MS, "Confirm"),
            (Button::Main, 1_900, "Back"),
            (Button::Second, TAP_MS, "Confirm"),
        ] {
            let before = self.board.log().count("gesture");
            for (is_down, steady_ms) in [(true, held_ms), (false, 90)] {
                for (level, ms) in [is_down, !is_down]
                    .into_iter()
                    .cycle()
                    .zip([3, 3, 9, 6, 12, 3, steady_ms])
                {
                    self.board.set(button, level);
                    self.board.wait(ms);
                }
            }
            self.board.log().expect(&format!("gesture: {gesture}"));
            assert_eq!(self.board.log().count("gesture"), before + 1);
        }
    }

    /// Logs several times what the ring holds, with nobody reading.
    pub fn overflow_the_log(&mut self) {
        self.board.log().is_abandoned = true;
        (0..120).for_each(|_| self.step());
    }

    pub fn offered(&mut self) -> String {
        let offer = self.board.log().latest("offer: Some(");
        offer[..offer.len() - 1].into()
    }

    fn expect_take(&mut self, player: &str, heap: Heap, take: usize) -> Heap {
        let left = heap.after(take);
        self.board
            .log()
            .expect(&format!("{player} takes {take}, leaving [{}]", left.stones));
        left
    }
}
