//! The Pico and the Pico 2, with their OLED.

/// Makes a test of each function on each board.
macro_rules! on_both_boards {
    ($($scenario:ident),* $(,)?) => {
        mod rp2040 {
            $(#[test] fn $scenario() { super::$scenario(super::Model::Pico) })*
        }
        mod rp2350 {
            $(#[test] fn $scenario() { super::$scenario(super::Model::Pico2) })*
        }
    };
}

mod games;
mod hardware;

use crate::heaps::written;
use crate::person::{Looks, Person};
use crate::referee::Heap;
use laststone_emulate::{Board, Model, Module, Pico, Picture};

/// The lower halves of the large and the small stones, and then of their outlines.
const RESTING: [&[&str]; 2] = [
    &[".#########.", "..#######..", "...#####...", "..........."],
    &[".#####.", ".#####.", ".#####.", "..###..", "......."],
];
const MARKED: [&[&str]; 2] = [
    &[".#.......#.", "..#.....#..", "...#####...", "..........."],
    &[
        "..###..", ".#...#.", ".#...#.", ".#...#.", "..###..", ".......",
    ],
];
/// A plus sign, at either size.
const COMING: &[&str] = &["..#..", "..#..", "#####", "..#..", "..#.."];

fn label(heaps: &[usize], heap: usize) -> String {
    format!("{}={}", ["a", "b", "c"][heap], heaps[heap])
}

fn count_stones(picture: &Picture, shapes: [&[&str]; 2]) -> usize {
    let table = picture.rows(11..43);
    shapes.iter().map(|shape| table.count(shape)).sum()
}

impl Looks for Pico {
    fn choose_heap(person: &mut Person<Self>, stones: usize) {
        person.dial(&stones.to_string());
    }

    fn expect_menu(&mut self, item: &str) {
        self.picture()
            .expect_chosen(item)
            .expect(&["tap:next", "hold:OK"]);
    }

    fn expect_news(&mut self, heap: Heap) {
        let news = match heap.last_take {
            0 => "You start".into(),
            take => format!("I took {take} "),
        };
        self.picture().expect(&[&news]);
    }

    fn expect_player(&mut self, player: usize) {
        self.picture().expect(&[&format!("Player {player}, go!")]);
    }

    fn expect_offer(&mut self, heap: Heap, take: usize) {
        let picture = self.picture();
        picture
            .expect(&[&format!("{} left", heap.stones)])
            .expect_chosen(&take.to_string());
        let seen = [RESTING, MARKED].map(|shapes| count_stones(&picture, shapes));
        assert_eq!(seen, [heap.stones - take, take], "{picture:?}");
    }

    fn expect_hint_offer(&mut self) {
        self.picture()
            .expect_chosen("hint x")
            .expect(&["hold:hint"]);
    }

    fn expect_hint(&mut self, take: Option<usize>) {
        let hint = take.map_or("No take wins".into(), |take| format!("Psst! Take {take}"));
        self.picture().expect(&[&hint]);
    }

    fn expect_result(&mut self, has_won: bool) {
        self.picture()
            .expect(&[if has_won { "YOU WIN!" } else { "I WIN!" }])
            .expect_chosen("Again");
    }

    fn expect_winner(&mut self, player: usize) {
        self.picture().expect(&[&format!("P{player} WINS!")]);
    }

    fn expect_pile(&mut self, start: &[usize], heap: usize) {
        let picture = self.picture();
        picture
            .save(&format!("pico-pile-{}", start.len()))
            .expect_chosen(&label(start, heap));
        assert_eq!(count_stones(&picture, RESTING), start.iter().sum::<usize>());
    }

    fn expect_picking(&mut self, from: &[usize], change: &str) {
        let picture = self.picture();
        picture
            .save(&format!("pico-pick-{}", from.len()))
            .expect(&["hold:pick"]);
        for (heap, letter) in ('a'..).take(from.len()).enumerate() {
            let is_lit = picture.has_chosen(&label(from, heap));
            assert_eq!(is_lit, change.contains(letter), "{picture:?}");
        }
    }

    fn expect_move(&mut self, _: &[usize], from: &[usize], to: &[usize]) {
        let picture = self.picture();
        let kept: usize = from.iter().zip(to).map(|(from, to)| from.min(to)).sum();
        let [before, after] = [from, to].map(|heaps| heaps.iter().sum::<usize>());
        let [resting, marked] = [RESTING, MARKED].map(|shapes| count_stones(&picture, shapes));
        let seen = [resting, marked, picture.rows(11..43).count(COMING)];
        assert_eq!(seen, [kept, before - kept, after - kept], "{picture:?}");
        let name = written(from, to).replace(' ', "");
        picture
            .save(&format!("pico-{}-{name}", from.len()))
            .expect(&["hold:take"]);
    }
}

impl Person<Pico> {
    fn with(model: Model, module: Module) -> Self {
        Self::before(Pico::boot(model, None), model, module)
    }

    fn before(mut board: Pico, model: Model, module: Module) -> Self {
        board.plug(module);
        board.wait(300);
        board
            .log()
            .expect(["laststone on a Pico", "laststone on a Pico 2"][model as usize]);
        Self {
            board,
            uses_second: true,
        }
    }

    fn at(model: Model) -> Self {
        Self::with(model, Module::SSD1306)
    }

    fn with_one_button(model: Model) -> Self {
        Self {
            uses_second: false,
            ..Self::at(model)
        }
    }

    /// Confirms whenever the wanted key is lit, alone or in its group, and otherwise steps.
    fn dial(&mut self, number: &str) {
        for digit in number.matches(char::is_numeric) {
            let typed = self.board.log().count("typed");
            while self.board.log().count("typed") == typed {
                self.confirm_key(digit);
            }
        }
        self.board.picture().expect(&[number]);
        self.confirm_key("OK");
    }

    fn confirm_key(&mut self, key: &str) {
        for _ in 0..5 {
            if self.board.picture().has_chosen(key) {
                return self.confirm();
            }
            self.step();
        }
        panic!("`{key}` is never lit");
    }

    fn snap(&mut self, name: &str, texts: &[&str]) {
        self.board
            .picture()
            .save(&format!("pico-{name}"))
            .expect(texts);
    }
}
