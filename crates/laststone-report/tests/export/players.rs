//! Plays exported players in all three languages against the engine.

use std::collections::BTreeSet;
use std::fs;

use fastrand::Rng;
use laststone::Outcome;
use laststone_base::{Meter, Work};
use laststone_host::{Engine, Game, Resources, Sequence, Sum};
use laststone_report::export::{Export, Language};
use laststone_rules::Kind;

use crate::drivers::{self, Functions};
use crate::{Case, folder, games, run, try_run};

const C_FLAGS: &str = "-Wall -Wextra -Werror -pedantic -Wconversion";
const PROGRAMS: [&str; 4] = ["./c", "./c++", "./rust", "python3 main.py"];

struct Player {
    case: Case,
    /// The k-multiple game as it is written, with its two numbers; or else the game itself.
    game: Game,
    engine: Engine,
    has: Functions,
    largest: u64,
    /// In each language.
    codes: Vec<String>,
}

impl Player {
    fn new(number: usize, case: Case) -> Self {
        let code = |lang| {
            let prefix = Some(format!("g{number}"));
            let code = case.write(&Export {
                prefix,
                ..case.export(lang)
            });
            code.unwrap_or_else(|error| panic!("{case:?}: {error}"))
        };
        let codes = Vec::from_iter(drivers::ALL.iter().map(|driver| code(driver.lang)));
        let after = |start: &str| codes[1].split_once(start).map(|it| it.1);
        let until = |start: &str, end: char| after(start).unwrap().split_once(end).unwrap().0;
        let value = if case.of == Sequence::Nimbers {
            "grundy"
        } else {
            "wins"
        };
        let mut game: Game = case.game.parse().unwrap();
        let has = Functions {
            width: until("_NUMBERS: usize = ", ';').parse().unwrap(),
            value_width: until(&format!("pub fn g{number}_{value}("), ')')
                .split(',')
                .count(),
            value,
            has_takes: after("_best_take(").is_some(),
            has_sums: after("_best_sum_move(").is_some(),
        };
        let mut largest = until("_LARGEST: u64 = ", ';').parse().unwrap();
        if let Some(k) = game.multiplier() {
            // Its moves need no table, but its nim-values do.
            largest = case.last.filter(|_| value == "grundy").unwrap_or(largest);
            let (p, q) = (k.numerator().min(1 << 55), k.denominator());
            game = format!("n,m -> n-t,min({p}*t//{q},n-t) if t <= m")
                .parse()
                .unwrap();
        }
        Self {
            engine: Engine::default().with_misere(case.misere),
            largest,
            case,
            game,
            has,
            codes,
        }
    }

    /// Each is a task and its numbers.
    fn questions(&self, rng: &mut Rng) -> Vec<(u8, Vec<u64>)> {
        let (width, largest) = (self.has.width, self.largest);
        assert!(
            largest >= self.case.last.unwrap_or(1 << 50),
            "{:?}",
            self.case
        );
        let side = [120, 14, 6][width - 1].min(largest) + 1;
        let digits = |place: u64| (0..width as u32).map(move |at| place / side.pow(at) % side);
        let small = (0..side.pow(width as u32)).map(|place| Vec::from_iter(digits(place)));
        let region = self.game.written().and_then(|game| game.region.clone());
        let exists = |numbers: &Vec<u64>| {
            let numbers = Vec::from_iter(numbers.iter().map(|&it| it as i64));
            region
                .as_ref()
                .is_none_or(|region| region.holds(&numbers).unwrap())
        };
        let small = Vec::from_iter(small.filter(exists));
        let mut large = Vec::from_iter((0..24).map(|at| {
            let top = [largest, largest / 3, largest.min(150_000)][at % 3];
            let near = top - rng.u64(0..=top.min(if at < 12 { 20 } else { top }));
            let own = |place| match rng.u8(0..4) {
                0 if place > 0 => rng.u64(0..2).min(top),
                1 if place > 0 => rng.u64(0..=top),
                _ => near.saturating_sub(rng.u64(0..2)),
            };
            Vec::from_iter((0..width).map(own))
        }));
        large.retain(exists);
        let sums = (0..40).filter(|_| self.has.has_sums).map(|at| {
            let mut pick = |from: &[Vec<u64>]| rng.choice(from).unwrap().clone();
            let first = if at < 4 && !large.is_empty() {
                &large
            } else {
                &small
            };
            (2, [pick(first), pick(&small), pick(&small)].concat())
        });
        let sums = Vec::from_iter(sums);
        let listed = small.iter().map(|numbers| (1, numbers.clone()));
        let solved = small
            .iter()
            .chain(&large)
            .map(|numbers| (0, numbers.clone()));
        solved.chain(listed).chain(sums).collect()
    }

    fn is_lost(&mut self, numbers: &[u64]) -> bool {
        let Ok(sum) = Sum::new(self.game.clone(), numbers.to_vec()) else {
            return numbers.is_empty() && !self.case.misere;
        };
        let solution = self.engine.solve(&sum);
        let solution = solution.unwrap_or_else(|it| panic!("{:?} {numbers:?}: {it}", self.case));
        solution.outcome == Outcome::Loss
    }

    /// The positions in order, and without the empty heaps of an octal game.
    fn sorted(&self, numbers: &[u64]) -> Vec<u64> {
        let mut positions = Vec::from_iter(numbers.chunks(self.has.width));
        positions.retain(|it| !matches!(self.game.0, Kind::Octal(_)) || it[0] > 0);
        positions.sort();
        positions.concat()
    }

    fn options(&self, numbers: &[u64]) -> BTreeSet<Vec<u64>> {
        let (meter, mut all) = (
            Meter::new(Work::Search, &Resources::default()),
            BTreeSet::new(),
        );
        let listed = self
            .game
            .ruleset()
            .each_option(numbers, &meter, &mut |_, left| {
                let piles = left
                    .0
                    .iter()
                    .flat_map(|(pile, copies)| pile.repeat(*copies as usize));
                all.insert(self.sorted(&Vec::from_iter(piles)));
                Ok(true)
            });
        listed.unwrap();
        all
    }

    fn is_legal(&self, numbers: &[u64], leaves: &[u64]) -> bool {
        if numbers.iter().all(|&number| number < 1_000) {
            return self.options(numbers).contains(&self.sorted(leaves));
        }
        let meter = Meter::new(Work::Search, &Resources::default());
        let game: Game = self
            .game
            .written()
            .map_or(self.game.clone(), |it| Game(Kind::Written(it)));
        let leaves = if leaves.is_empty() { &[0] } else { leaves };
        game.ruleset()
            .move_to(numbers, leaves, &meter)
            .unwrap()
            .is_some()
    }

    /// Whether `rows` is a right answer to a task.
    fn is_right(&mut self, task: u8, numbers: &[u64], rows: &[Vec<u64>]) -> bool {
        let width = self.has.width;
        match (task, rows) {
            (1, _) => self.options(numbers) == rows.iter().map(|it| self.sorted(it)).collect(),
            (2, []) => self.is_lost(numbers),
            (2, [which, leaves]) => {
                let (before, rest) = numbers.split_at(which[0] as usize * width);
                let (moved, after) = rest.split_at(width);
                self.is_legal(moved, leaves) && self.is_lost(&[before, leaves, after].concat())
            }
            (_, [value, take, best @ ..]) => {
                let game: Game = self.case.game.parse().unwrap();
                let alone = Sum::new(game, numbers[..self.has.value_width].to_vec()).unwrap();
                let solution = self.engine.solve(&alone).unwrap();
                let expected = match self.case.of {
                    Sequence::Nimbers => self.engine.nimber(&alone).unwrap(),
                    Sequence::Outcomes => (solution.outcome == Outcome::Win).into(),
                };
                let smallest = solution.best.filter(|_| self.has.has_takes);
                let is_best = match best {
                    _ if self.has.value_width < width && numbers[0] > 20 => true,
                    [leaves] => self.is_legal(numbers, leaves) && self.is_lost(leaves),
                    _ => self.is_lost(numbers) || self.options(numbers).is_empty(),
                };
                is_best && [value[0], take[0]] == [expected, smallest.map_or(0, |it| it.take)]
            }
            _ => false,
        }
    }
}

/// All the players share one program in each language, which their prefixes allow.
fn play(name: &str, cases: Vec<Case>, rust: &str) -> std::path::PathBuf {
    let (folder, mut rng) = (folder(name), Rng::with_seed(33));
    let mut players = Vec::from_iter(
        cases
            .into_iter()
            .enumerate()
            .map(|(at, it)| Player::new(at, it)),
    );
    for (at, driver) in drivers::ALL.iter().enumerate() {
        let write = |name: &str, code: &str| {
            fs::write(folder.join(name).with_extension(driver.extension), code).unwrap();
        };
        for (number, player) in players.iter().enumerate() {
            write(&format!("g{number}"), &player.codes[at]);
        }
        write(
            "main",
            &driver.program(&Vec::from_iter(players.iter().map(|it| &it.has))),
        );
        if driver.lang == Language::Rust {
            write(
                "library",
                &format!("#![no_std]\n{}", driver.includes(players.len())),
            );
        }
    }
    let overflows = "-fsanitize=undefined -fno-sanitize-recover";
    run(
        &folder,
        &format!("gcc -std=c99 {C_FLAGS} {overflows} main.c -o c"),
        "",
    );
    run(
        &folder,
        &format!("g++ -std=c++11 {C_FLAGS} -x c++ main.c -o c++"),
        "",
    );
    run(
        &folder,
        &format!("{rust} --crate-type=lib --emit=metadata -Dwarnings library.rs"),
        "",
    );
    run(
        &folder,
        "rustc --edition=2024 -Adead_code main.rs -o rust",
        "",
    );

    let mut questions = Vec::new();
    for (number, player) in players.iter().enumerate() {
        questions.extend(
            player
                .questions(&mut rng)
                .into_iter()
                .map(|it| (number, it)),
        );
    }
    let line = |number: usize, task: u8, numbers: &[u64]| {
        let words = Vec::from_iter(numbers.iter().map(u64::to_string));
        format!("{number} {task} {} {}\n", numbers.len(), words.join(" "))
    };
    let input = String::from_iter(
        questions
            .iter()
            .map(|(at, (task, it))| line(*at, *task, it)),
    );
    let mut passed = BTreeSet::new();
    for program in PROGRAMS {
        let printed = run(&folder, program, &input);
        assert_eq!(printed.lines().count(), questions.len());
        for (at, ((number, (task, numbers)), answer)) in
            questions.iter().zip(printed.lines()).enumerate()
        {
            let row = |row: &str| {
                row.split_whitespace()
                    .map(|it| it.parse().unwrap())
                    .collect()
            };
            let rows: Vec<Vec<u64>> = answer.split_terminator(';').map(row).collect();
            let player = &mut players[*number];
            let is_right =
                !passed.insert((at, rows.clone())) || player.is_right(*task, numbers, &rows);
            assert!(
                is_right,
                "{program} says {answer} to task {task} at {numbers:?} of {:?}",
                player.case
            );
        }
        let tabled = players
            .iter()
            .enumerate()
            .filter(|it| it.1.largest < 1_000_000);
        for (number, player) in tabled.take(4) {
            let beyond = line(number, 0, &vec![player.largest + 1; player.has.width]);
            assert!(
                try_run(&folder, program, &beyond).is_err(),
                "{program} {:?}",
                player.case
            );
        }
    }
    folder
}

#[test]
#[ignore = "needs compilers and linters"]
fn every_form_of_code_is_right_and_passes_its_linters() {
    let count = games::chosen().len();
    // A condition such as `1 <= s <= 2` is printed as the game has it.
    let clippy = "clippy-driver --edition=2021 -Aclippy::manual_range_contains";
    let folder = play("chosen", games::chosen(), clippy);
    let files =
        |extension: &str| String::from_iter((0..count).map(|at| format!(" g{at}.{extension}")));
    run(
        &folder,
        &format!(
            "avr-gcc -std=c99 -mmcu=atmega328p {C_FLAGS} -Os -c{}",
            files("c")
        ),
        "",
    );
    let sizes = run(&folder, &format!("avr-size -A{}", files("o")), "");
    for section in sizes
        .lines()
        .filter(|line| line.starts_with(".rodata") || line.starts_with(".data"))
    {
        let bytes: u32 = section.split_whitespace().nth(1).unwrap().parse().unwrap();
        assert!(bytes <= 128, "a table is in an AVR's RAM: {section}");
    }
    run(
        &folder,
        &format!(
            "python3 -m ruff check --isolated --ignore=PLR1716{}",
            files("py")
        ),
        "",
    );
    run(
        &folder,
        &format!("python3 -m mypy --strict --no-incremental{}", files("py")),
        "",
    );
}

#[test]
#[ignore = "needs compilers"]
fn players_of_random_games_are_right() {
    let mut rng = Rng::with_seed(std::env::var("SEED").map_or(1, |seed| seed.parse().unwrap()));
    let quick = Resources::default().with_budget(100_000_000);
    let with_a_table_if_needed = |case: Case| {
        let code = case
            .export(Language::C)
            .code(&case.game.parse().unwrap(), &quick);
        if code.is_ok() { case } else { case.to(24) }
    };
    let random = (0..24).map(|_| with_a_table_if_needed(games::random(&mut rng)));
    play(
        "random",
        random.chain([games::every_function()]).collect(),
        "rustc --edition=2018",
    );
}
