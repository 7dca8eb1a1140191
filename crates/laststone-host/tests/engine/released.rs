//! Whatever solver an `Analysis` picks, it answers as a search of the whole game tree does.

use std::collections::HashMap;

use laststone::{Move, Moves, Multiplier, Outcome, Position, SubtractionSet};
use laststone_host::finite::Sequence;
use laststone_host::{Analysis, Error, Heap, Method, Options, Resources, Row, Rules, pattern};
use proptest::prelude::*;

use crate::{power_of_ten, seeded};

/// A heap, and the most that may be taken from it.
type Pile = (u64, u64);

#[derive(Clone, Debug)]
enum Spec {
    Set(Vec<u32>),
    Named(Moves<'static>),
    Multiple(u64, u64),
}

impl Spec {
    fn rules(&self) -> Rules<'_> {
        match self {
            Self::Set(moves) => Rules::Subtraction(Moves::Set(SubtractionSet::new(moves).unwrap())),
            Self::Named(moves) => Rules::Subtraction(*moves),
            Self::Multiple(p, q) => Rules::Multiple(Multiplier::new(*p, *q).unwrap()),
        }
    }

    fn pile(&self, stones: u64, last_take: Option<u64>) -> Pile {
        match (self, last_take) {
            (Self::Multiple(..), None) => (stones, stones.saturating_sub(1)),
            (Self::Multiple(p, q), Some(last)) => (stones, stones.min(last * p / q)),
            _ => (stones, stones),
        }
    }

    fn options(&self, (stones, limit): Pile) -> Vec<(u64, Pile)> {
        let takes: Vec<u64> = match self.rules() {
            Rules::Subtraction(moves) => moves.up_to(stones).collect(),
            Rules::Multiple(_) => (1..=limit).collect(),
        };
        takes
            .into_iter()
            .map(|take| (take, self.pile(stones - take, Some(take))))
            .collect()
    }
}

struct Search<'a> {
    spec: &'a Spec,
    misere: bool,
    outcomes: HashMap<Vec<Pile>, Outcome>,
    nimbers: HashMap<Pile, u32>,
}

impl<'a> Search<'a> {
    fn new(spec: &'a Spec, misere: bool) -> Self {
        Self {
            spec,
            misere,
            outcomes: HashMap::new(),
            nimbers: HashMap::new(),
        }
    }

    fn solve(&mut self, piles: &[Pile]) -> (Outcome, Vec<Move>) {
        let (mut stuck, mut winning) = (true, Vec::new());
        for (index, &pile) in piles.iter().enumerate() {
            for (take, left) in self.spec.options(pile) {
                let mut next = piles.to_vec();
                (next[index], stuck) = (left, false);
                if !self.outcomes.contains_key(&next) {
                    let (outcome, _) = self.solve(&next);
                    self.outcomes.insert(next.clone(), outcome);
                }
                if self.outcomes[&next] == Outcome::Loss {
                    winning.push(Move { index, take });
                }
            }
        }
        let wins = !winning.is_empty() || (stuck && self.misere);
        (if wins { Outcome::Win } else { Outcome::Loss }, winning)
    }

    fn nimber(&mut self, pile: Pile) -> u32 {
        if !self.nimbers.contains_key(&pile) {
            let options = self.spec.options(pile).into_iter();
            let reached: Vec<u32> = options.map(|(_, left)| self.nimber(left)).collect();
            self.nimbers
                .insert(pile, (0..).find(|value| !reached.contains(value)).unwrap());
        }
        self.nimbers[&pile]
    }
}

fn any_game() -> impl Strategy<Value = (Spec, Options)> {
    use Moves::*;
    let named = [
        Squares,
        Cubes,
        Triangular,
        Primes,
        PowersOfTwo,
        FibonacciNumbers,
    ];
    let spec = prop_oneof![
        prop::collection::btree_set(prop_oneof![1..12u32, 1..140u32], 1..5)
            .prop_map(|moves| Spec::Set(Vec::from_iter(moves))),
        prop::sample::select(named.to_vec()).prop_map(Spec::Named),
        (1..4u64, 0..20u64).prop_map(|(q, extra)| Spec::Multiple(q + extra, q)),
    ];
    let method = prop::sample::select(vec![Method::Auto, Method::Rule, Method::Window]);
    let last_take = prop::option::of(1..9u64);
    (spec, any::<bool>(), method, last_take).prop_map(|(spec, misere, method, last_take)| {
        let last_take = last_take.filter(|_| matches!(spec, Spec::Multiple(..)));
        (
            spec,
            Options {
                misere,
                last_take,
                method,
                first_move_only: false,
            },
        )
    })
}

fn keep<T>(kept: &mut Vec<T>) -> impl FnMut(T) -> Result<(), Error> {
    |item| {
        kept.push(item);
        Ok(())
    }
}

fn rows(analysis: &mut Analysis, from: &Heap, to: &Heap) -> Vec<Row> {
    let mut rows = Vec::new();
    analysis.rows(from, to, true, keep(&mut rows)).unwrap();
    rows
}

fn losing(analysis: &mut Analysis, from: &Heap, to: &Heap) -> Vec<u64> {
    let mut offsets = Vec::new();
    analysis.losing(from, to, keep(&mut offsets)).unwrap();
    assert_eq!(
        analysis.count_losing(from, to),
        Ok((offsets.len() as u64).into())
    );
    offsets
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn single_heaps_in_any_order((spec, options) in any_game(), heaps in prop::collection::vec(0..120u64, 1..14)) {
        let (resources, mut search) = (Resources::default(), Search::new(&spec, options.misere));
        let mut analysis = Analysis::new(spec.rules(), options, &resources);
        for heap in heaps {
            let (outcome, moves) = search.solve(&[spec.pile(heap, options.last_take)]);
            let best = moves.first().map(|best| best.take);
            let answer = analysis.solve(&[heap.into()]).unwrap();
            prop_assert_eq!((answer.outcome, &answer.moves), (outcome, &moves));
            prop_assert_eq!(analysis.best_move(heap), Ok((outcome, best)));
            prop_assert!(!analysis.explain(&[heap.into()]).unwrap().1.is_empty());
        }
    }

    #[test]
    fn sums((spec, options) in any_game(), heaps in prop::collection::vec((0..12u64, prop::option::of(1..5u64)), 2..4)) {
        let (resources, options) = (Resources::default(), Options { misere: false, ..options });
        let piles = Vec::from_iter(heaps.iter().map(|&(stones, last)| spec.pile(stones, last)));
        let positions = Vec::from_iter(heaps.iter().map(|&(stones, last)| match last {
            Some(last) => Position::after_take(stones, last).unwrap(),
            None => Position::opening(stones),
        }));
        let mut analysis = Analysis::new(spec.rules(), options, &resources);
        let answer = analysis.solve_positions(&positions).unwrap().clone();
        let first_only = Options { first_move_only: true, ..options };
        let mut first = Analysis::new(spec.rules(), first_only, &resources);
        prop_assert!(first.solve_positions(&positions).unwrap().moves.iter().eq(answer.moves.first()));
        prop_assert_eq!((answer.outcome, answer.moves), Search::new(&spec, false).solve(&piles));
    }

    #[test]
    fn ranges((spec, options) in any_game(), from in 0..60u64, more in 0..70u64) {
        let (resources, mut search) = (Resources::default(), Search::new(&spec, options.misere));
        let expected = Vec::from_iter((0..=more).map(|offset| {
            let pile = spec.pile(from + offset, options.last_take);
            let (outcome, moves) = search.solve(&[pile]);
            let nimber = (!options.misere).then(|| laststone::Nimber::new(search.nimber(pile)));
            Row { offset, outcome, nimber, take: moves.first().map(|best| best.take) }
        }));
        let losses = expected.iter().filter(|row| row.outcome == Outcome::Loss).map(|row| row.offset);
        let (from, to) = (from.into(), (from + more).into());
        let analysis = || Analysis::new(spec.rules(), options, &resources);
        prop_assert_eq!(losing(&mut analysis(), &from, &to), Vec::from_iter(losses));
        prop_assert_eq!(rows(&mut analysis(), &from, &to), expected);
    }

    /// The window never uses the period, and rolls many times over on the way.
    #[test]
    fn far_heaps_by_window_and_by_rule(
        moves in prop::collection::btree_set(1..140u32, 1..4).prop_map(Vec::from_iter),
        misere: bool,
        from in 500_000..700_000u64,
    ) {
        let (spec, resources) = (Spec::Set(moves), Resources::default());
        let ask = |method, from: Heap| {
            let options = Options { misere, method, ..Options::default() };
            let mut analysis = Analysis::new(spec.rules(), options, &resources);
            let to = from.plus(300);
            let sum = analysis.solve(&[to.clone(), 5.into(), from.clone()]).cloned();
            (sum, losing(&mut analysis, &from, &to), rows(&mut analysis, &from, &to))
        };
        let rolled = ask(Method::Window, from.into());
        prop_assert_eq!(&ask(Method::Rule, from.into()), &rolled);

        let Spec::Set(moves) = &spec else { unreachable!() };
        let set = SubtractionSet::new(moves).unwrap();
        let length = pattern(set, Sequence::Nimbers, false, &resources).unwrap().period.length();
        let huge = power_of_ten(50).to_big() * length + from;
        prop_assert_eq!(&ask(Method::Auto, huge.into()), &rolled);
        let straddling = u64::MAX - (u64::MAX - from) % length;
        prop_assert_eq!(&ask(Method::Auto, straddling.into()), &rolled);
    }
}

#[test]
fn whole_periods_are_counted_at_once() {
    let (spec, resources) = (Spec::Set(vec![1, 3, 7, 8]), Resources::default());
    let mut analysis = Analysis::new(spec.rules(), Options::default(), &resources);
    let periods = power_of_ten(1_000).to_big();
    let count = analysis.count_losing(&1.into(), &(&periods * 15u8).into());
    assert_eq!(count, Ok((periods * 4u8).into()));
}

#[test]
fn a_small_heap_does_not_wait_for_a_long_period() {
    let (spec, resources) = (
        Spec::Set(vec![3, 24, 91, 112, 115]),
        Resources::default().with_budget(1_000),
    );
    let solve = |method, heap: u64| {
        let options = Options {
            method,
            ..Options::default()
        };
        Analysis::new(spec.rules(), options, &resources).best_move(heap)
    };
    assert_eq!(solve(Method::Auto, 3), Ok((Outcome::Win, Some(3))));
    assert!(solve(Method::Auto, 1_000).is_ok());
    assert_eq!(
        solve(Method::Auto, 1_001),
        Err(Error::Undecided { searched: 1_000 })
    );
    assert_eq!(
        solve(Method::Rule, 3),
        Err(Error::Undecided { searched: 1_000 })
    );
    assert_eq!(
        solve(Method::Window, 1_001),
        Err(Error::OverBudget {
            needed: 1_001,
            budget: 1_000
        })
    );
}

#[test]
fn the_window_and_the_walk_fit_in_a_megabyte() {
    let resources = Resources::default().with_memory(1_000_000);
    let options = Options {
        method: Method::Window,
        ..Options::default()
    };
    let best = |spec: Spec, heap| Analysis::new(spec.rules(), options, &resources).best_move(heap);
    assert_eq!(
        best(Spec::Set(vec![1, 3, 7, 8]), 100_000_000),
        Ok((Outcome::Win, Some(8)))
    );
    assert_eq!(
        best(Spec::Multiple(100_000, 1), 100_000_000),
        Ok((Outcome::Win, Some(912)))
    );
}

#[test]
fn earlier_questions_never_make_a_later_one_fail() {
    let resources = Resources::default().with_memory(1_000_000);
    let (spec, options) = (
        Spec::Set(vec![1, 3, 7, 8]),
        Options {
            method: Method::Window,
            ..Options::default()
        },
    );
    let mut analysis = Analysis::new(spec.rules(), options, &resources);
    for _ in 0..12 {
        assert_eq!(analysis.best_move(15_000_000), Ok((Outcome::Loss, None)));
    }
    // Room to spare for the second sum would take in more moves than nim-values allow.
    let (spec, resources) = (Spec::Set(Vec::from_iter(1..=100_000)), Resources::default());
    let mut analysis = Analysis::new(spec.rules(), Options::default(), &resources);
    for heap in [50_000, 60_000] {
        assert_eq!(
            analysis.solve(&[heap.into(), 1.into()]).unwrap().moves[0].take,
            heap - 1
        );
    }
}

#[test]
fn rules_in_words() {
    let words = |moves: &[u32], sequence, misere| {
        let set = SubtractionSet::new(moves).unwrap();
        pattern(set, sequence, misere, &Resources::default())
            .unwrap()
            .rule
    };
    let outcomes = |moves, misere| words(moves, Sequence::Outcomes, misere).unwrap();
    assert_eq!(
        outcomes(&[1, 3, 7, 8], false),
        "losing exactly when n mod 15 is 0, 2, 4 or 6"
    );
    assert_eq!(
        outcomes(&[1, 3, 7, 8], true),
        "losing exactly when n mod 15 is 1, 3, 5 or 7"
    );
    assert_eq!(
        outcomes(&[50], false),
        "losing exactly when n mod 100 is 0 to 49"
    );
    assert_eq!(
        outcomes(&[2, 4, 7], false),
        "losing exactly when n is 0 or 1, or when n >= 4 and n mod 3 is 0"
    );
    assert_eq!(
        words(&[2, 4, 7], Sequence::Nimbers, false).unwrap(),
        "nim-values begin 0 0 1 1 2 2 0 3, then repeat 1 0 2"
    );
    assert_eq!(words(&[1, 8, 31, 38, 39], Sequence::Outcomes, false), None);
}
