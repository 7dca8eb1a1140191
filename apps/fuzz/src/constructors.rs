//! The core's constructors never panic, and the solvers that they give agree with each other.
#![no_main]

use laststone::*;
use libfuzzer_sys::arbitrary::{self, Arbitrary};

const BUDGET: u64 = 2_000;

#[derive(Arbitrary, Debug)]
struct Case {
    moves: Vec<u32>,
    shift: u8,
    heap: u64,
    last_take: u64,
    storage: u16,
    dirt: u8,
    /// A preperiod and a period, and also a k.
    claimed: (u64, u64),
}

libfuzzer_sys::fuzz_target!(|case: Case| {
    let (heap, storage) = (case.heap, usize::from(case.storage));
    let moves = case.moves.iter().take(16);
    let moves = Vec::from_iter(moves.map(|take| take >> (case.shift % 32)));
    if let Ok(set) = SubtractionSet::new(&moves) {
        outcomes(set, heap, &vec![case.dirt; storage % 512], case.claimed);
        nimbers(set, heap, &vec![case.dirt.into(); storage % 512]);
    }
    if let Ok(k) = Multiplier::new(case.claimed.0, case.claimed.1) {
        let position = Position::after_take(heap, case.last_take).unwrap_or(heap.into());
        multiple(k, position, &mut vec![heap; storage % 4_096]);
    }
});

fn answers<S: Solver>(solver: S, position: S::Position) -> Option<Vec<u64>> {
    solver.winning_moves(position).ok().map(Iterator::collect)
}

fn agree<T: PartialEq + std::fmt::Debug>(answers: impl IntoIterator<Item = Option<T>>) {
    let all: Vec<T> = answers.into_iter().flatten().collect();
    assert!(all.iter().all(|one| *one == all[0]), "{all:?}");
}

fn outcomes(set: SubtractionSet, heap: u64, dirty: &[u8], claimed: (u64, u64)) {
    let [mut a, mut b, mut c] = [(); 3].map(|()| dirty.to_vec());
    let table = Table::build(Moves::Set(set), heap, &mut a).ok();
    let rule = Rule::build(set, BUDGET, &mut b).ok();
    let window = Window::new(set, &mut c).ok().filter(|_| heap < BUDGET);
    let period = Period::new(claimed.0, claimed.1).ok();
    assert!(period.is_none_or(|period| period.misere(set).fold(set, heap) <= heap));
    let claimed = table.and_then(|table| Rule::from_table(table, period?).ok());
    agree([
        table.and_then(|table| answers(table.misere(), heap)),
        rule.and_then(|rule| answers(rule.misere(), heap)),
        claimed.and_then(|rule| answers(rule.misere(), heap)),
        window.and_then(|mut window| answers(window.misere(), heap)),
    ]);
    if let Ok(trusted) = Table::from_bits(Moves::Primes, heap, dirty) {
        assert!(trusted.best_move(heap).is_ok());
    }
}

fn nimbers(set: SubtractionSet, heap: u64, dirty: &[u16]) {
    let [mut a, mut b, mut c] = [(); 3].map(|()| dirty.to_vec());
    let window = NimWindow::new(set, &mut c).ok().filter(|_| heap < BUDGET);
    let table = NimTable::build(Moves::Set(set), heap, &mut a);
    let rule = NimRule::build(set, BUDGET, &mut b);
    agree([
        table.and_then(|table| table.nimber(heap)).ok(),
        rule.and_then(|rule| rule.nimber(heap)).ok(),
        window.and_then(|mut window| window.nth(heap as usize)),
    ]);
    if let Ok(trusted) = NimTable::from_values(Moves::Squares, dirty) {
        let found = trusted.sum_moves(&[heap, 0]).map(Iterator::count);
        assert_eq!(found.is_ok(), heap <= trusted.last());
    }
}

fn multiple(k: Multiplier, position: Position, storage: &mut [u64]) {
    let (walk, stones) = (Walk::new(k).with_budget(BUDGET), position.stones());
    let index = Index::build(k, stones, storage).ok();
    agree([
        answers(&walk, position),
        index.and_then(|index| answers(&index, position)),
    ]);
    for take in answers(&walk, position).into_iter().flatten() {
        assert!(take <= k.max_take(position));
        let left = k.play(position, take).unwrap();
        assert_eq!(walk.outcome(left), Ok(Outcome::Loss));
    }
    if let Ok(terms) = walk.decompose(stones) {
        assert_eq!(terms.sum::<u64>(), stones);
        let next = walk.losing_openings(stones).unwrap().next();
        assert!(next.is_none_or(|next| next >= stones));
    }
}
