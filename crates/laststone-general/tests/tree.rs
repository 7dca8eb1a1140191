//! Random games with every operator, against a search of the game tree that tries every take.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use laststone_base::{Error, ErrorKind, Meter, Of, Resources, Work};
use laststone_general::General;
use laststone_rules::expression::{Expr, Fault};
use laststone_rules::{Area, Bounds, Game, Listing, Move, Run, Written, passes};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const NAMES: [&str; 3] = ["a", "b", "c"];

/// In all text, `@` is the number in its own place and `$` the next. `#` is any expression.
const NUMBERS: &[&str] = &[
    "@",
    "@",
    "@",
    "@",
    "@-t",
    "@-t",
    "@-t",
    "@-t",
    "@-1",
    "@-2*t",
    "@-t*$",
    "@-t*t",
    "@-t/2",
    "@/2",
    "@/t",
    "@*3/7",
    "@-@%5",
    "@-isqrt(@)",
    "t-1",
    "$-1",
    "@-x",
    "@-t-x",
    "min(@,$-t)",
    "max(@-t,0)",
    "min(@-1,#)",
    "@-1-abs(#)%9",
    "(#)%@",
    "@-2**t",
    "min(@+1,40)",
    "@|1<<t%4",
];
const PAIRS: &[&str] = &[
    "a-2*t,b+t",
    "a+t,b-2*t",
    "a-2,b+1",
    "a+1,b-3",
    "t,a-t",
    "a-t,t",
];
const RANGES: &[&str] = &[
    "0..@",
    "1..@/3",
    "2..40",
    "-3..3",
    "{1,3,$}",
    "divisors(@+1)",
    "primes",
];
const CONDITIONS: &[&str] = &[
    "#",
    "(#) % 3 == 1",
    "(#) % 5 < 2",
    "(#) < (#)",
    "t < @",
    "2*t <= @",
    "2*t >= @",
    "3*t == @",
    "t != 2",
    "t <= 30",
    "20 <= t <= 60 || t == @",
    "@ % t == 0",
    "t*t <= @",
    "(@-$)*t <= 50",
    "$ > 0 && @ % $ != 1",
    "@ > 0",
    "is_square(t)",
];
const BINARY: &[&str] = &[
    "(L+R)",
    "(L-R)",
    "(L*R)",
    "(L//R)",
    "(L%R)",
    "(L&R)",
    "(L|R)",
    "(L xor R)",
    "(L<<R)",
    "(L>>R)",
    "(L**(R%5))",
    "(L<R)",
    "(L<=R)",
    "(L==R)",
    "(L!=R)",
    "(L>R)",
    "(L&&R)",
    "(L||R)",
    "min(L,R)",
    "max(L,R)",
    "gcd(L,R)",
    "is_power(L,R)",
    "has_digit(L,R)",
    "(L%2 ? L : R)",
    "(-L)",
    "(~L)",
    "(!L)",
    "abs(L)",
    "isqrt(L)",
    "popcount(L)",
    "digit_sum(L)",
    "is_prime(L)",
    "is_square(L)",
    "(L in cubes)",
    "(L//7)",
    "(L%11)",
    "(L%8)",
];
const LEAVES: &[&str] = &[
    "@",
    "@",
    "$",
    "t",
    "t",
    "(@-9)",
    "0",
    "2",
    "3",
    "10",
    "100003",
    "(@*99991)",
    "(t*3037000500)",
    "(@+9223372036854775790)",
];

fn filled(texts: &'static [&str]) -> impl Strategy<Value = String> {
    let any = select(LEAVES)
        .prop_map(String::from)
        .prop_recursive(3, 6, 2, |inner| {
            (select(BINARY), inner.clone(), inner)
                .prop_map(|(text, a, b)| text.replace('L', &a).replace('R', &b))
        });
    (select(texts), any.clone(), any)
        .prop_map(|(text, a, b)| text.replacen('#', &a, 1).replace('#', &b))
}

fn any_move(width: usize) -> impl Strategy<Value = String> {
    let at = move |text: &str, at: usize| {
        text.replace('@', NAMES[at])
            .replace('$', NAMES[(at + 1) % width])
    };
    let part = move || {
        let numbers = prop::collection::vec(filled(NUMBERS), width);
        numbers.prop_map(move |own| {
            Vec::from_iter((0..width).map(|place| at(&own[place], place))).join(",")
        })
    };
    let left = prop_oneof![
        12 => part(),
        if width == 2 { 6 } else { 0 } => select(PAIRS).prop_map(String::from),
        1 => (part(), part()).prop_map(|(a, b)| format!("{a} plus {b}")),
        1 => part().prop_map(|own| format!("a%3 of {own}")),
    ];
    let condition = prop::option::weighted(0.6, filled(CONDITIONS));
    (left, select(RANGES), condition).prop_map(move |(mut text, range, condition)| {
        if text.contains("-x") {
            text += &format!(" for x in {}", at(range, 0));
        }
        text.extend(condition.map(|own| format!(" if {}", at(&own, 0))));
        text
    })
}

fn any_game() -> impl Strategy<Value = String> {
    select(&[1, 1, 2, 2, 3][..]).prop_flat_map(|width| {
        let moves = prop::collection::vec(any_move(width), 1..4);
        moves.prop_map(move |moves| format!("{} -> {}", NAMES[..width].join(","), moves.join("; ")))
    })
}

/// Why a position has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Failure {
    /// The tree is too large, or has a fault in a move that something else may rule out first.
    Unclear,
    /// A circle, or a fault in a move that would be legal.
    Sure,
}

/// The positions that a move leaves, sorted.
type Leaves = Vec<Vec<i64>>;

struct Tree {
    game: Arc<Written>,
    of: Of,
    values: HashMap<Vec<i64>, Result<u64, Failure>>,
    tries: u64,
}

impl Tree {
    fn options(&mut self, pile: &[i64]) -> Result<BTreeSet<Leaves>, Failure> {
        let (game, mut options) = (Arc::clone(&self.game), BTreeSet::new());
        let mut moves = game.moves.iter();
        moves.try_for_each(|rule| self.choose(rule, &mut pile.to_vec(), &mut options))?;
        Ok(options)
    }

    fn choose(
        &mut self,
        rule: &Move,
        variables: &mut Vec<i64>,
        options: &mut BTreeSet<Leaves>,
    ) -> Result<(), Failure> {
        self.tries = self.tries.checked_sub(1).ok_or(Failure::Unclear)?;
        if let Some(unknown) = rule.unknowns.get(variables.len() - rule.width()) {
            let [low, high] =
                [&unknown.low, &unknown.high].map(|end| end.value(variables).unwrap());
            return (low..=high).try_for_each(|value| {
                variables.push(value);
                self.choose(rule, variables, options)?;
                variables.pop();
                Ok(())
            });
        }
        let tests = Vec::from_iter(rule.conditions.iter().map(|test| test.holds(variables)));
        match tests.iter().find(|test| **test != Ok(true)) {
            Some(Ok(_)) => return Ok(()),
            // Past the first take that a bound rules out, an overflow does no harm.
            Some(Err(Fault::Overflow)) if variables[rule.width()..].iter().any(|&own| own != 1) => {
                return Err(Failure::Unclear);
            }
            Some(_) if tests.contains(&Ok(false)) => return Err(Failure::Unclear),
            Some(_) => return Err(Failure::Sure),
            None => {}
        }
        let (mut leaves, value) = (Vec::new(), |expr: &Expr| {
            expr.value(variables).or(Err(Failure::Sure))
        });
        for part in &rule.parts {
            let count = part.count.as_ref().map_or(Ok(1), value)?;
            if count > 0 {
                let numbers: Vec<_> = part.numbers.iter().map(value).collect::<Result<_, _>>()?;
                leaves.extend(vec![numbers; count as usize]);
            }
        }
        leaves.sort();
        options.insert(leaves);
        Ok(())
    }

    fn sum(&mut self, leaves: &Leaves) -> Result<u64, Failure> {
        leaves
            .iter()
            .try_fold(0, |sum, pile| Ok(sum ^ self.value(pile)?))
    }

    fn value(&mut self, pile: &[i64]) -> Result<u64, Failure> {
        if let Some(&known) = self.values.get(pile) {
            return known;
        }
        self.values.insert(pile.to_vec(), Err(Failure::Sure));
        let reached = self
            .options(pile)
            .and_then(|options| options.iter().map(|own| self.sum(own)).collect());
        let value = reached.map(|reached: BTreeSet<u64>| match self.of {
            Of::Nimbers => (0..).find(|value| !reached.contains(value)).unwrap(),
            of => (reached.contains(&0) || of == Of::Misere && reached.is_empty()).into(),
        });
        self.values.insert(pile.to_vec(), value);
        value
    }

    /// Whether the solver's `answer` is right. A search for an outcome need not meet a fault.
    fn check<T: PartialEq + std::fmt::Debug>(
        &self,
        answer: Result<T, Error>,
        right: Result<T, Failure>,
    ) -> Result<(), TestCaseError> {
        match (right, self.of) {
            (Ok(right), _) => prop_assert_eq!(answer, Ok(right)),
            (Err(Failure::Sure), Of::Nimbers) => {
                // Play may also grow without end, and the solver may meet that first.
                let is_told = |error: &Error| {
                    error.kind() == ErrorKind::BadInput || matches!(error, Error::Growing { .. })
                };
                prop_assert!(answer.as_ref().is_err_and(is_told), "{answer:?}");
            }
            _ => {}
        }
        Ok(())
    }
}

fn setting(text: &str, of: Of) -> (Game, General, Tree) {
    let game: Game = text.parse().unwrap();
    let of = if game.splits() { Of::Nimbers } else { of };
    let tree = Tree {
        game: game.written().unwrap(),
        of,
        values: HashMap::new(),
        tries: 400_000,
    };
    (game.clone(), General::new(&game, of), tree)
}

fn resources() -> Resources {
    Resources::default().with_budget(50_000_000)
}

fn far(text: &str) -> String {
    let words = text.split_inclusive(|c: char| !c.is_alphabetic() && c != '_');
    let fixed = words.map(|word| match word.strip_prefix('t') {
        Some(rest) if !rest.starts_with(char::is_alphabetic) => format!("3{rest}"),
        _ => word.into(),
    });
    String::from_iter(fixed)
        .replace("a-", "a//99-")
        .replace("b-", "b//70-")
        .replace("c-", "c//999-")
}

fn signed(pile: &[u64]) -> Vec<i64> {
    pile.iter().map(|&number| number as i64).collect()
}

fn config() -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(300, |cases| cases.parse().unwrap());
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(30), None);
    ProptestConfig {
        cases,
        rng_seed,
        failure_persistence,
        ..ProptestConfig::default()
    }
}

/// For each width, enough for several blocks of cells and for loops that are narrowed.
const LARGEST: [u64; 4] = [0, 420, 40, 9];
const ALL: &[Of] = &[Of::Nimbers, Of::Outcomes, Of::Misere];

/// The second box of each game outgrows the table of the first.
#[test]
fn the_nim_values_of_rays_agree_with_the_game_tree() {
    for (text, boxes) in [
        ("a,b -> a-t,b; a,b-t; a-t,b-t", [&[40, 70][..], &[70, 70]]),
        (
            "a,b -> a-2*t,b-t; a,b-3*t; a-t,b-t*50; a-t,b",
            [&[90, 20], &[150, 20]],
        ),
        (
            "a,b,c -> a-t,b,c-t; a,b-t,c-2*t; a,b,c-t",
            [&[9, 0, 30], &[12, 7, 30]],
        ),
    ] {
        let (_, mut solver, mut tree) = setting(text, Of::Nimbers);
        tree.tries = u64::MAX;
        for high in boxes {
            let mut bounds = Bounds::cube(high.len(), 0, 0);
            bounds.high = high.into();
            let (area, meter) = (
                &Area { bounds, test: None },
                &Meter::new(Work::Table, &resources()),
            );
            solver.fill(area, meter).unwrap();
            let agrees = area.bounds.each(|pile| {
                assert_eq!(
                    solver.metered_value(pile, meter).ok(),
                    Some(tree.value(&signed(pile))?)
                );
                Ok::<_, Failure>(true)
            });
            assert_eq!(agrees, Ok(()), "{text}");
        }
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn tables_agree_with_the_game_tree(text in any_game(), of in select(ALL), low in 0..3u64, is_filtered: bool) {
        let ((game, mut solver, mut tree), resources) = (setting(&text, of), &resources());
        let names = game.names();
        let bounds = Bounds::cube(names.len(), low, LARGEST[names.len()]);
        let test = format!("a > 3 && (a + {}) % 3 != 1", names[names.len() - 1]);
        let test = Some(Expr::parse(&test, &names).unwrap()).filter(|_| is_filtered);
        let mut right = Vec::new();
        let solved = bounds.each(|pile| {
            if test.as_ref().is_none_or(|test| test.holds(&signed(pile)) == Ok(true)) {
                right.push((pile.to_vec(), tree.value(&signed(pile))?));
            }
            Ok(true)
        });
        if solved == Err(Failure::Unclear) {
            return Ok(());
        }
        let (mut values, mut losses) = (Vec::new(), Vec::new());
        let area = &Area { bounds: bounds.clone(), test: test.as_ref() };
        let answer = solver.fill(area, &Meter::new(Work::Table, resources)).and_then(|()| {
            bounds.each(|pile| {
                if passes(test.as_ref(), pile)? {
                    values.push((pile.to_vec(), solver.value(pile, resources)?));
                }
                Ok(true)
            })
        });
        tree.check(answer.map(|()| &values), solved.map(|()| &right))?;
        if solved.is_ok() {
            solver.losing(area, resources, &mut |pile| {
                losses.push((pile.to_vec(), 0));
                true
            })?;
            for count in solver.counts(area, resources)?.iter() {
                let own = Vec::from_iter(right.iter().filter(|own| own.1 == count.value));
                prop_assert_eq!((count.count, &count.first[..]), (own.len() as u64, &own[0].0[..]));
            }
            right.retain(|own| own.1 == 0);
            prop_assert_eq!(solver.count_losing(area, resources)?, right.len() as u128);
            prop_assert_eq!(losses, right);
        }
    }

    /// A far position has wide lanes, and a search in place of a table.
    #[test]
    fn lone_positions_and_their_moves_agree_with_the_game_tree(
        text in any_game(),
        of in select(ALL),
        piles in prop::collection::vec([0..600u64, 0..600, 0..600], 1..5),
        scale in select(&[1, 1, 1, 1 << 14, 1 << 30, 1 << 52][..]),
    ) {
        // From so far, only moves that go a long way leave a small tree.
        let text = if scale == 1 { text } else { far(&text) };
        let ((game, mut solver, mut tree), resources) = (setting(&text, of), &resources());
        tree.tries /= if scale == 1 { 1 } else { 300 };
        let width = game.names().len();
        for numbers in piles {
            let pile = Vec::from_iter(numbers[..width].iter().map(|own| own % LARGEST[width] * scale));
            let right = tree.value(&signed(&pile));
            if right == Err(Failure::Unclear) || right.is_err() && scale > 1 {
                break;
            }
            tree.check(solver.value(&pile, resources), right)?;
            let (Ok(1..), Ok(mut winning)) = (right, tree.options(&signed(&pile))) else { continue };
            winning.retain(|leaves| tree.sum(leaves) == Ok(0));
            let mut listed = BTreeSet::new();
            let keep = &mut |run: Run| {
                let left = game.ruleset().after(&pile, run.first).unwrap().sorted();
                let parts = left.0.iter().flat_map(|(pile, count)| vec![signed(pile); *count as usize]);
                listed.insert(Vec::from_iter(parts))
            };
            solver.moves(&pile, &mut Listing::new(keep), resources)?;
            prop_assert_eq!(listed, winning);
        }
    }
}
