//! The micro:bit v1.

use crate::heaps::{NIM, OWN, Rules, WYTHOFF};
use crate::person::{Looks, Person};
use crate::referee::{GAMES, Game, Heap};
use laststone_emulate::{Board, Microbit, Picture};

const SMILE: [&str; 5] = [".....", ".#.#.", ".....", "#...#", ".###."];
const FROWN: [&str; 5] = [".....", ".#.#.", ".....", ".###.", "#...#"];
const CROSS: [&str; 5] = ["#...#", ".#.#.", "..#..", ".#.#.", "#...#"];
const QUESTION: [&str; 5] = [".###.", "#...#", "..##.", ".....", "..#.."];
/// Text moves a column in this time, after a rest on its first letter.
const SCROLL_MS: u32 = 110;

fn letter(letter: char) -> String {
    let rows = match letter {
        '1' => ["..#..", ".##..", "..#..", "..#..", ".###."],
        '2' => ["..#..", ".#.#.", "...#.", "..#..", ".###."],
        'A' => ["..#..", ".#.#.", ".###.", ".#.#.", ".#.#."],
        'E' => [".###.", ".#...", ".##..", ".#...", ".###."],
        'H' => [".#.#.", ".#.#.", ".###.", ".#.#.", ".#.#."],
        'I' => [".###.", "..#..", "..#..", "..#..", ".###."],
        'P' => [".##..", ".#.#.", ".##..", ".#...", ".#..."],
        'T' => [".###.", "..#..", "..#..", "..#..", "..#.."],
        'Y' => [".#.#.", ".#.#.", "..#..", "..#..", "..#.."],
        _ => return String::new(),
    };
    rows.concat()
}

/// From the bottom row up, and dim but for the last stone.
fn pile(count: usize) -> String {
    let leds = format!("{:.<25}", "+".repeat(count - 1) + "#");
    (0..5).rev().map(|row| &leds[5 * row..][..5]).collect()
}

/// A band of rows for each heap, with a dark row between. `led` is given the heap and the stone.
fn bands(heaps: usize, led: impl Fn(usize, usize) -> char) -> String {
    let band = |heap| String::from_iter((0..[25, 10, 5][heaps - 1]).map(|stone| led(heap, stone)));
    Vec::from_iter((0..heaps).map(band)).join(".....")
}

/// Of three looks in one blink, at least one falls wholly in each half.
fn blink(board: &mut Microbit) -> [Picture; 3] {
    [155, 155, 0].map(|ms| {
        let picture = board.picture();
        board.wait(ms);
        picture
    })
}

/// Watches text scroll by, and lays it out as one picture.
fn read(board: &mut Microbit, letters: u32) -> Picture {
    let mut frames: Vec<Picture> = Vec::new();
    // Each look takes 12 ms.
    for _ in 0..(700 + 4 * letters * SCROLL_MS) / 48 {
        let frame = board.picture();
        if !frame.pixels().contains('+') && frames.last() != Some(&frame) {
            frames.push(frame);
        }
        board.wait(36);
    }
    Picture::from_scrolled(&frames)
}

impl Looks for Microbit {
    fn choose_heap(person: &mut Person<Self>, count: usize) {
        person.step_to("pile: ", &format!("[{count}]"));
        assert_eq!(person.board.picture().pixels(), pile(count));
        person.confirm();
    }

    fn pass_rule(person: &mut Person<Self>) {
        let is_own = person.board.log().latest("rule: ") == OWN.name;
        assert_eq!(
            person.board.picture().pixels(),
            letter(if is_own { 'A' } else { 'T' })
        );
        person.confirm();
    }

    fn expect_menu(&mut self, item: &str) {
        let (picture, first) = (self.picture(), item.chars().next().map(letter));
        assert!(picture.pixels().contains('#'));
        assert!(
            picture.pixels().contains(&first.unwrap_or_default()),
            "{picture:?}"
        );
    }

    fn expect_player(&mut self, player: usize) {
        assert_eq!(self.picture().pixels(), letter(['1', '2'][player - 1]));
        self.wait(550);
    }

    fn expect_offer(&mut self, heap: Heap, take: usize) {
        let looks = blink(self);
        for blinking in [".", "#"] {
            let leds = "#".repeat(heap.stones - take)
                + &blinking.repeat(take)
                + &"+".repeat(heap.last_take);
            let leds = format!("{leds:.<25}");
            assert!(
                looks.iter().any(|look| look.pixels() == leds),
                "{leds} is not in {looks:?}"
            );
        }
    }

    fn expect_hint_offer(&mut self) {
        assert_eq!(
            self.picture().save("microbit-hint").pixels(),
            QUESTION.concat()
        );
    }

    fn expect_hint(&mut self, take: Option<usize>) {
        assert_eq!(self.picture().pixels() == CROSS.concat(), take.is_none());
    }

    fn expect_result(&mut self, has_won: bool) {
        let (face, name) = if has_won {
            (SMILE, "microbit-won")
        } else {
            (FROWN, "microbit-lost")
        };
        assert_eq!(self.picture().save(name).pixels(), face.concat());
    }

    fn expect_winner(&mut self, player: usize) {
        self.expect_result(true);
        self.wait(600);
        assert_eq!(self.picture().pixels(), letter(['1', '2'][player - 1]));
    }

    fn expect_pile(&mut self, start: &[usize], chosen: usize) {
        let leds = bands(start.len(), |heap, stone| {
            match start[heap].saturating_sub(stone) {
                0 => '.',
                1 if heap == chosen => '#',
                _ => '+',
            }
        });
        assert_eq!(self.picture().save("microbit-piles").pixels(), leds);
    }

    fn expect_picking(&mut self, from: &[usize], change: &str) {
        let looks = blink(self);
        for throbbing in ['+', '#'] {
            let leds = bands(from.len(), |heap, stone| match stone < from[heap] {
                true if change.contains(["a-", "b-", "c-"][heap]) => throbbing,
                true => '#',
                false => '?',
            });
            let fits = |look: &&Picture| {
                look.pixels()
                    .chars()
                    .zip(leds.chars())
                    .all(|(a, b)| a == b || b == '?')
            };
            let look = looks.iter().find(fits);
            let look = look.unwrap_or_else(|| panic!("{leds} is not in {looks:?}"));
            look.save(&format!("microbit-pick-{}{throbbing}", from.len()));
        }
    }

    fn expect_move(&mut self, before: &[usize], from: &[usize], to: &[usize]) {
        // A hint that nothing wins is a cross at first.
        if self.picture().pixels() == CROSS.concat() {
            self.wait(1_200);
        }
        let looks = blink(self);
        for (going, coming) in [('.', '.'), ('#', '+')] {
            let leds = bands(from.len(), |heap, stone| {
                match (stone < from[heap], stone < to[heap]) {
                    (true, true) => '#',
                    (true, false) => going,
                    (false, true) => coming,
                    (false, false) if stone < before[heap] => '+',
                    (false, false) => '.',
                }
            });
            assert!(
                looks.iter().any(|look| look.pixels() == leds),
                "{leds} is not in {looks:?}"
            );
        }
    }
}

fn person() -> Person<Microbit> {
    person_at("")
}

fn person_at(suffix: &str) -> Person<Microbit> {
    let mut board = Microbit::boot(suffix);
    board.log().expect("laststone on a micro:bit");
    Person {
        board,
        uses_second: true,
    }
}

#[test]
fn every_game_is_won_and_lost() {
    let mut person = person();
    person.choose("Set up");
    for (game, stones) in GAMES.into_iter().zip([13, 13, 10, 10]) {
        person.win_and_lose(game, stones);
    }
}

#[test]
fn nim_and_wythoffs_game_are_won_and_lost() {
    let mut person = person();
    person.choose("Set up");
    person.win_and_lose_heaps(NIM);
    person.win_and_lose_heaps(WYTHOFF);
}

#[test]
fn a_written_game_is_won_and_lost_in_misere_play() {
    let mut person = person_at("-own");
    person.choose("Set up");
    person.win_and_lose_heaps(Rules {
        is_misere: true,
        ..OWN
    });
}

#[test]
fn a_full_heap_is_played_with_button_a_alone() {
    let mut person = Person {
        uses_second: false,
        ..person()
    };
    let game = Game::Squares;
    person.board.picture().save("microbit-menu");
    person.choose("Set up");
    let heap = person.start(game, 25, &["Easy robot", "You start"]);
    let heap = person.take(game, heap, 4);
    let heap = person.watch_robot(game, heap);
    person.board.picture().save("microbit-turn");
    person.back();
    person.choose("Go on");
    person.finish(game, heap, false);
}

#[test]
fn the_rule_is_told_before_the_first_turn() {
    let mut person = person();
    person.confirm();
    let rule = read(&mut person.board, 26);
    rule.save("microbit-rule")
        .expect(&["TAKE", "1", "3", "7", "OR", "8", "STONES"]);
    assert_eq!(person.board.log().count("new game"), 0);
}

#[test]
fn the_pile_counts_both_ways_and_says_its_number() {
    let mut person = person();
    person.choose("Set up");
    person.confirm();
    (0..3).for_each(|_| person.step());
    assert_eq!(person.board.picture().pixels(), pile(3));
    person.back();
    (0..8).for_each(|_| person.step());
    assert_eq!(
        person.board.picture().save("microbit-pile").pixels(),
        pile(18)
    );
    person.board.wait(3_000);
    read(&mut person.board, 9).expect(&["18", "STONES"]);
}

#[test]
fn only_confirming_loses() {
    person().lose_by_only_confirming();
}

#[test]
fn two_people_play() {
    person().play_with_a_friend();
}

#[test]
fn a_crash_restarts_the_toy() {
    person().survive_a_crash();
}

#[test]
fn a_bouncing_button_is_one_gesture() {
    person().bounce();
}

#[test]
fn a_log_that_nobody_reads_does_not_stop_the_game() {
    let mut person = person();
    person.overflow_the_log();
    person.confirm();
    assert_eq!(person.board.picture().pixels(), letter('T'));
}
