//! Games of several heaps, solved from their rules alone, and a person who plays them.

use crate::person::{Looks, MOST_STEPS, Person};
use std::collections::HashMap;

pub type Heaps = Vec<usize>;

#[derive(Clone, Copy)]
pub struct Rules {
    /// In the menu.
    pub name: &'static str,
    pub moves: fn(&[usize]) -> Vec<Heaps>,
    pub is_misere: bool,
}

pub const NIM: Rules = Rules {
    name: "Nim",
    moves: |from| {
        let lowered = |heap| {
            (0..from[heap]).map(move |left| [&from[..heap], &[left], &from[heap + 1..]].concat())
        };
        (0..from.len()).flat_map(lowered).collect()
    },
    is_misere: false,
};

pub const WYTHOFF: Rules = Rules {
    name: "Wythoff",
    moves: |from| {
        let both = (1..=from[0].min(from[1])).map(|t| vec![from[0] - t, from[1] - t]);
        both.chain((NIM.moves)(from)).collect()
    },
    is_misere: false,
};

/// `a,b -> a-2*t,b+t; a+t,b-2*t`, which `cargo xtask emulate` builds into the `-own` images.
pub const OWN: Rules = Rules {
    name: "Your game",
    moves: |from| {
        let (a, b) = (from[0], from[1]);
        let from_a = (1..=a / 2).map(|t| vec![a - 2 * t, b + t]);
        from_a
            .chain((1..=b / 2).map(|t| vec![a + t, b - 2 * t]))
            .collect()
    },
    is_misere: false,
};

impl Rules {
    fn wins(self, from: &[usize], known: &mut HashMap<Heaps, bool>) -> bool {
        if !known.contains_key(from) {
            let moves = (self.moves)(from);
            let wins =
                moves.is_empty() && self.is_misere || moves.iter().any(|to| !self.wins(to, known));
            known.insert(from.into(), wins);
        }
        known[from]
    }

    fn winning_moves(self, from: &[usize]) -> Vec<Heaps> {
        let (mut moves, mut known) = ((self.moves)(from), HashMap::new());
        moves.retain(|to| !self.wins(to, &mut known));
        moves
    }
}

/// As the log and the OLED write it: `a-2 b+1`.
pub fn written(from: &[usize], to: &[usize]) -> String {
    let changed = ('a'..)
        .zip(from.iter().zip(to))
        .filter(|(_, (from, to))| from != to);
    let parts =
        changed.map(|(letter, (&from, &to))| format!("{letter}{:+}", to as i32 - from as i32));
    Vec::from_iter(parts).join(" ")
}

fn numbers(text: &str) -> Heaps {
    text.trim_matches(['[', ']'])
        .split(", ")
        .map(|number| number.parse().expect("a number"))
        .collect()
}

impl<B: Looks> Person<B> {
    /// From the choice of game, and back to it. Whoever starts can win: first the person does, with
    /// one hint, and then the robot.
    pub fn win_and_lose_heaps(&mut self, rules: Rules) {
        for (first, wins) in [("You start", true), ("I start", false)] {
            self.choose(rules.name);
            let start = numbers(&self.board.log().latest("pile: "));
            for heap in 0..start.len() {
                self.board.expect_pile(&start, heap);
                self.confirm();
            }
            self.choose("Hard robot");
            self.choose(first);
            B::pass_rule(self);
            assert_eq!(self.play_heaps(rules, start, wins), wins);
            self.board
                .log()
                .expect(if wins { "Human wins" } else { "Computer wins" });
            self.board.expect_result(wins);
            self.choose("New game");
        }
    }

    /// Returns whether the person won.
    fn play_heaps(&mut self, rules: Rules, mut from: Heaps, mut is_persons_turn: bool) -> bool {
        let (mut before, mut has_hint) = (from.clone(), true);
        while let Some(any) = (rules.moves)(&from).pop() {
            let winning = rules.winning_moves(&from);
            let mover = if is_persons_turn {
                let to = match std::mem::take(&mut has_hint) {
                    true => self.hinted(&from, &winning),
                    false => None,
                };
                let to = to.or(winning.last().cloned()).unwrap_or(any);
                self.pick(rules, &from, &to);
                self.board.expect_move(&before, &from, &to);
                self.confirm();
                "Human"
            } else {
                self.board.wait(1_600);
                "Computer"
            };
            let logged = self.board.log().latest(&format!("{mover} takes "));
            let (change, to) = logged.split_once(", leaving ").expect("a move");
            let to = numbers(to);
            assert_eq!(change, written(&from, &to));
            assert!(
                (rules.moves)(&from).contains(&to),
                "{mover} played {change}"
            );
            assert!(
                winning.is_empty() || winning.contains(&to),
                "{mover} missed {winning:?}"
            );
            (before, from, is_persons_turn) = (from, to, !is_persons_turn);
        }
        is_persons_turn == rules.is_misere
    }

    /// Asks for the hint, which must be one of the `winning` moves if there are any.
    fn hinted(&mut self, from: &[usize], winning: &[Heaps]) -> Option<Heaps> {
        self.step_to("offer: ", "Some(Hint)");
        self.confirm();
        let hint = self.board.log().latest("hint: ");
        let hinted = winning
            .iter()
            .find(|to| hint == format!("Take({})", written(from, to)));
        assert!(
            hinted.is_some() || winning.is_empty() && hint == "Lost",
            "{hint}"
        );
        hinted.cloned()
    }

    /// Picks the heaps and steps to the take. Whatever is offered on the way must be legal.
    fn pick(&mut self, rules: Rules, from: &[usize], to: &[usize]) {
        let legal = Vec::from_iter((rules.moves)(from).iter().map(|to| written(from, to)));
        let (wanted, heaps) = (written(from, to), |text: &str| {
            text.replace(char::is_numeric, "")
        });
        for _ in 0..MOST_STEPS {
            let offered = self.offered();
            let (kind, change) = offered
                .trim_end_matches(')')
                .split_once('(')
                .expect("a move");
            assert!(legal.iter().any(|legal| legal == change), "{offered}");
            match kind {
                "Take" if change == wanted => return,
                "Pick" if heaps(change) == heaps(&wanted) => {
                    self.board.expect_picking(from, change);
                    self.confirm();
                }
                _ => self.step(),
            }
        }
        panic!("{wanted} is never offered");
    }
}
