//! What is asked of each command, and how its answer is held against the game tree.

use std::fmt::Debug;

use fastrand::Rng;
use laststone_rules::expression::Expr;
use serde_json::Value;

use crate::games::{Game, NAMES, Position, Sum, Term, Tree};
use crate::{Run, Stop, run};

type Result<T = ()> = std::result::Result<T, Stop>;
type Question = fn(&mut Trial) -> Result;

pub const QUESTIONS: [(&str, Question); 16] = [
    ("solve", |trial| trial.solve(&[0], false)),
    ("solve", |trial| trial.solve(&[0, 0], false)),
    ("solve", |trial| trial.solve(&[0, 1], false)),
    ("solve", |trial| trial.solve(&[0], true)),
    ("solve", |trial| trial.solve(&[1, 0], true)),
    ("solve", |trial| trial.batch()),
    ("table", |trial| trial.table()),
    ("losing", |trial| trial.losing()),
    ("losing", |trial| trial.far_range()),
    ("period", |trial| trial.period()),
    ("prove", |trial| trial.prove()),
    ("prove", |trial| trial.claim()),
    ("play", |trial| trial.play()),
    ("export", |trial| {
        trial.ask("export GAME --lang c HOW", "").map(drop)
    }),
    ("plot", |trial| {
        trial.ask("plot GAME --to 9 -o - HOW", "").map(drop)
    }),
    ("quotient", |trial| {
        trial.ask("quotient GAME --to 8", "").map(drop)
    }),
];

/// For each width, the largest number of a small position.
const LAST: [i128; 4] = [0, 40, 9, 4];
const HUGE: [i128; 7] = [
    20_001,
    10_000_019,
    1 << 32,
    999_999_866_000_004_473,
    i64::MAX as i128,
    1 << 63,
    1 << 70,
];
/// Hints that name a next step, and that step.
const HINTS: [(&str, &str); 2] = [
    ("--to N exports a table", "export GAME --lang c --to 4 HOW"),
    ("lists the values", "table GAME --to 4 HOW"),
];

pub struct Trial<'a> {
    tree: Tree<'a>,
    game: &'a Game,
    rng: Rng,
    misere: bool,
    of_nimbers: bool,
    /// What `--where` gives.
    condition: Option<Term>,
    pub last_command: String,
}

fn agree<T: PartialEq + Debug>(what: impl Debug, got: T, wanted: T) -> Result {
    match got == wanted {
        true => Ok(()),
        false => Err(Stop::Fault(format!(
            "{what:?}: got {got:?}, not {wanted:?}"
        ))),
    }
}

/// Names the first place at which two lists differ.
fn agree_all<T: PartialEq + Debug>(what: &str, got: &[T], wanted: &[T]) -> Result {
    (0..=got.len()).try_for_each(|at| agree((what, at), got.get(at), wanted.get(at)))
}

fn number(value: &Value) -> i128 {
    value.to_string().trim_matches('"').parse().unwrap()
}

fn rows(run: &Run) -> Vec<Value> {
    run.out.lines().map(|line| line.parse().unwrap()).collect()
}

fn words(position: &[i128]) -> String {
    Vec::from_iter(position.iter().map(i128::to_string)).join(" ")
}

impl<'a> Trial<'a> {
    pub fn new(games: &'a [Game], mut rng: Rng) -> Self {
        let kind = rng.u8(..4);
        Self {
            tree: Tree::new(games),
            game: &games[0],
            misere: kind == 0,
            of_nimbers: kind == 1,
            condition: (rng.u8(..3) == 0).then(|| Term::test(games[0].width, &mut rng)),
            rng,
            last_command: String::new(),
        }
    }

    /// Runs a command line, with its words in capitals filled in.
    fn run(&mut self, line: &str, input: &str) -> Result<Run> {
        let word = |word: &str| match (word, &self.condition) {
            ("GAME", _) => vec![self.game.text()],
            ("OTHER", _) => vec![self.tree.games[1].text()],
            ("HOW" | "PLAY", _) if self.misere => vec!["--misere".into()],
            ("HOW", _) if self.of_nimbers => vec!["--of=nimbers".into()],
            ("WHERE", Some(test)) => vec![format!("--where={}", test.text())],
            ("HOW" | "PLAY" | "WHERE", _) => vec![],
            _ => vec![word.to_owned()],
        };
        let arguments = Vec::from_iter(line.split_whitespace().flat_map(word));
        let quoted = |word: &String| match word.contains(['(', ' ']) {
            true => format!("'{word}'"),
            false => word.clone(),
        };
        self.last_command = Vec::from_iter(arguments.iter().map(quoted)).join(" ");
        run(&arguments, input)
    }

    /// The same, if it answers. A refusal's hint is followed.
    fn ask(&mut self, line: &str, input: &str) -> Result<Run> {
        let run = self.run(line, input)?;
        if run.status == 0 {
            return Ok(run);
        }
        for (hint, next) in HINTS.iter().filter(|(hint, _)| run.err.contains(hint)) {
            let next = self.run(next, "")?;
            let is_small = self.values().is_ok();
            agree((hint, &next.err), next.status == 0 || !is_small, true)?;
        }
        // These have a meaning for every game, and play ends. Only 64 bits may be too few.
        let is_general = ["solve", "table", "losing", "prove"]
            .iter()
            .any(|name| line.starts_with(name));
        let is_bad_input = is_general && run.status == 2 && !run.err.contains("overflows");
        agree(&run.err, is_bad_input, false).and(Err(Stop::Refused))
    }

    /// A position of the game with this place in the list.
    fn position(&mut self, game: usize, last: i128, is_huge: bool) -> Result<Position> {
        let game = &self.tree.games[game];
        let mut position = self.rng.choice(game.positions(last)).ok_or(Stop::Refused)?;
        for number in position
            .iter_mut()
            .take(usize::from(is_huge) * self.rng.usize(1..3))
        {
            *number = self.rng.choice(HUGE).unwrap();
        }
        game.has(&position).then_some(position).ok_or(Stop::Refused)
    }

    /// The nim-value, or for outcomes 0 for a loss and 1 for a win.
    fn value(&mut self, position: &[i128]) -> Result<u64> {
        let sum = [(0, position.to_vec())];
        let value = match self.of_nimbers {
            true => self.tree.nimber(&sum),
            false => self.tree.wins(&sum, self.misere).map(u64::from),
        };
        value.ok_or(Stop::Refused)
    }

    /// Of the small positions that pass the condition.
    fn values(&mut self) -> Result<Vec<(Position, u64)>> {
        let mut positions = self.game.positions(LAST[self.game.width]);
        positions.retain(|position| self.condition.iter().all(|test| test.value(position) != 0));
        let valued = |position: Position| self.value(&position).map(|value| (position, value));
        positions.into_iter().map(valued).collect()
    }

    /// The value in a row of `solve` or `table`.
    fn value_in(&self, row: &Value) -> u64 {
        match self.of_nimbers {
            true => number(&row["nimber"]) as u64,
            false => (row["outcome"] == "win").into(),
        }
    }

    fn position_in(&self, row: &Value) -> Position {
        let names = match row.get("heap") {
            Some(_) => &["heap"],
            None => &NAMES[..self.game.width],
        };
        names.iter().map(|name| number(&row[name])).collect()
    }

    /// A sum with a position of each of these `games`. The first may be huge.
    fn solve(&mut self, games: &[usize], is_huge: bool) -> Result {
        let (mut sum, mut line, mut starts) = (Sum::new(), "solve".to_owned(), vec![0]);
        for (place, &game) in games.iter().enumerate() {
            let last = LAST[self.tree.games[game].width] / games.len() as i128;
            let position = self.position(game, last, is_huge && place == 0)?;
            let name = ["GAME", "OTHER"][game];
            line += &match place {
                0 => format!(" {name} {}", words(&position)),
                _ if game == games[0] => format!(" {}", words(&position)),
                _ => format!(" --plus {name} {}", words(&position)),
            };
            starts.push(starts[place] + position.len() as i128);
            sum.push((game, position));
        }
        let explain = ["", "--explain"][self.rng.usize(..2)];
        let row = rows(&self.ask(&format!("{line} HOW {explain} --format=json"), "")?).remove(0);
        let wins = self.tree.wins(&sum, self.misere).ok_or(Stop::Refused)?;
        agree("wins", row["outcome"] == "win", wins)?;
        if let (true, Some(nimber)) = (row["nimber"].is_number(), self.tree.nimber(&sum)) {
            agree("nimber", number(&row["nimber"]), nimber.into())?;
        }
        let mut wanted = Vec::new();
        for (place, left, next) in self.tree.options(&sum).ok_or(Stop::Refused)? {
            let is_winning = !self.tree.wins(&next, self.misere).ok_or(Stop::Refused)?;
            wanted.extend(is_winning.then_some((place, left)));
        }
        let listed = |ply: &Value| {
            let place = starts.partition_point(|&start| start <= number(&ply["index"])) - 1;
            let position = &sum[place].1;
            let left = match ply["leaves"].as_array() {
                Some(numbers) => numbers.iter().map(number).collect(),
                None => vec![position[0] - number(&ply["take"])],
            };
            let mut left = Vec::from_iter(left.chunks(position.len()).map(<[_]>::to_vec));
            left.sort();
            (place, left)
        };
        let mut moves = Vec::from_iter(row["moves"].as_array().unwrap().iter().map(listed));
        moves.sort();
        agree("moves", (moves, &row["more_moves"]), (wanted, &Value::Null))
    }

    fn batch(&mut self) -> Result {
        let mut values = self.values()?;
        self.rng.shuffle(&mut values);
        let lines = String::from_iter(values.iter().map(|(position, _)| words(position) + "\n"));
        let rows = rows(&self.ask("solve GAME - HOW --format=json", &lines)?);
        let got = Vec::from_iter(rows.iter().map(|row| self.value_in(row)));
        let wanted = Vec::from_iter(values.iter().map(|(_, value)| *value));
        agree_all(&lines.replace('\n', ", "), &got, &wanted)
    }

    fn table(&mut self) -> Result {
        let last = LAST[self.game.width];
        let rows = rows(&self.ask(
            &format!("table GAME --to {last} HOW WHERE --format=json"),
            "",
        )?);
        let got = rows
            .iter()
            .map(|row| (self.position_in(row), self.value_in(row)));
        agree_all("row", &Vec::from_iter(got), &self.values()?)
    }

    fn losing(&mut self) -> Result {
        let line = format!("losing GAME --to {} PLAY WHERE", LAST[self.game.width]);
        let listed = self.ask(&line, "")?.out;
        let losses = self.values()?.into_iter().filter(|(_, value)| *value == 0);
        let losses = Vec::from_iter(losses.map(|(position, _)| words(&position)));
        agree_all(
            "loss",
            &Vec::from_iter(listed.lines().map(String::from)),
            &losses,
        )?;
        let count = self.ask(&format!("{line} --count"), "")?.out;
        agree("count", count.trim(), &losses.len().to_string())
    }

    /// A count agrees with its list. A long range is only counted.
    fn far_range(&mut self) -> Result {
        let far = self.rng.choice(HUGE).unwrap();
        self.run(&format!("losing GAME --to {far} PLAY WHERE --count"), "")?;
        let line = format!("losing GAME --from {far} --to {} PLAY WHERE", far + 3);
        let listed = self.ask(&line, "")?.out.lines().count();
        let count = self.ask(&format!("{line} --count"), "")?.out;
        agree("count", count.trim(), &listed.to_string())
    }

    fn period(&mut self) -> Result {
        let row = rows(&self.ask("period GAME HOW --explain --format=json", "")?).remove(0);
        if self.game.width > 1 || row["period"].is_null() {
            return Ok(());
        }
        let (start, period) = (number(&row["preperiod"]), number(&row["period"]));
        for heap in
            (start..200 - period).filter(|&n| self.game.has(&[n]) && self.game.has(&[n + period]))
        {
            agree(
                (&row, heap),
                self.value(&[heap + period])?,
                self.value(&[heap])?,
            )?;
        }
        Ok(())
    }

    /// The formula and the strategy read back, and are right.
    fn prove(&mut self) -> Result {
        let row = rows(&self.ask("prove GAME HOW WHERE --explain --format=json", "")?).remove(0);
        let names = &NAMES[..self.game.width];
        let at = |text: &Value, position: &[i128]| {
            let numbers = Vec::from_iter(position.iter().map(|&number| number as i64));
            let value = Expr::parse(text.as_str().unwrap(), names).map(|expr| expr.value(&numbers));
            match value {
                Ok(Ok(value)) => Ok(i128::from(value)),
                fault => Err(Stop::Fault(format!("{text} at {position:?}: {fault:?}"))),
            }
        };
        for (position, value) in self.values()? {
            if row["formula"].is_string() {
                let got = at(&row["formula"], &position)?;
                let got = if self.of_nimbers {
                    got
                } else {
                    (got == 0).into()
                };
                agree((&row["formula"], &position), got, value.into())?;
            }
            let options = self.game.options(&position).unwrap_or_default();
            let cases = row["strategy"]
                .as_array()
                .filter(|_| value != 0 && !options.is_empty());
            for case in cases.into_iter().flatten() {
                if at(&case["if"], &position)? != 0 {
                    let left = case["leaves"]
                        .as_array()
                        .unwrap()
                        .iter()
                        .map(|text| at(text, &position));
                    let left = left.collect::<Result<Position>>()?;
                    let mut left = Vec::from_iter(left.chunks(names.len()).map(<[_]>::to_vec));
                    left.sort();
                    let next = Sum::from_iter(left.iter().map(|part| (0, part.clone())));
                    let wins = self.tree.wins(&next, self.misere) == Some(true);
                    agree(
                        (case, &position),
                        (options.contains(&left), wins),
                        (true, false),
                    )?;
                    break;
                }
            }
        }
        Ok(())
    }

    /// A claim that is proved holds at every small position.
    fn claim(&mut self) -> Result {
        let claim = Term::test(self.game.width, &mut self.rng);
        let line = format!("prove GAME {} HOW WHERE --format=json", claim.text());
        let row = rows(&self.ask(&line, "")?).remove(0);
        let values = self.values()?;
        let wrong = values
            .iter()
            .find(|(position, value)| match self.of_nimbers {
                true => claim.value(position) != (*value).into(),
                false => (claim.value(position) != 0) != (*value == 0),
            });
        agree(&row, wrong.filter(|_| row["status"] == "proved"), None)
    }

    /// The computer does not lose a game that it can win, whatever is typed.
    fn play(&mut self) -> Result {
        let position = self.position(0, LAST[self.game.width], false)?;
        let line = format!("play GAME {} PLAY --first=computer", words(&position));
        let dialogue = self.ask(&line, "why\nhint\n1\nundo\nhelp\n")?.out;
        let has_won = self.value(&position)? != 0;
        agree(&dialogue, has_won && dialogue.contains("You win"), false)
    }
}
