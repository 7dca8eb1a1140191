//! One typical use of each solver. Each returns `Some` if it got the known answer.
//!
//! Large results are borrowed where they lie. Moving one out of its `Result` would copy it, and
//! the copy would be charged to the solver.

use crate::timer;
use core::hint::black_box;
use laststone::{
    Error, Index, Interval, Moves, Multiplier, NimRule, NimSolver, NimSum, NimTable, Nimber, Octal,
    OctalTable, Outcome, OwnedSolver, Position, Rule, Solver, SubtractionSet, Table, Walk, Window,
    Wythoff,
};
use laststone_checks::{LAST_SQUARES_HEAP, SQUARES_IN_FLASH};

pub type Workload = fn() -> Option<()>;

/// Of the multiples of 250, the k whose walk to 10^8 is longest. The peak is broad.
const WORST_K: u64 = 7_000;
/// Its outcomes repeat every 11,757 heaps.
const LONG_PERIOD: &[u32] = &[1, 8, 31, 38, 39];
/// The budget that the manual advises.
const SLICE_STEPS: u32 = 200;

/// A static, so that it counts as RAM and not as stack.
macro_rules! in_ram {
    ($type:ty, $value:expr) => {{
        static mut VALUE: $type = $value;
        let value = &raw mut VALUE;
        // SAFETY: workloads run one at a time, and each borrows its own static once.
        unsafe { &mut *value }
    }};
}

macro_rules! storage {
    ($cell:ty, $length:expr) => {
        black_box(&mut in_ram!([$cell; $length], [0; $length])[..])
    };
}

macro_rules! owned {
    ($words:expr) => {
        black_box(in_ram!(
            OwnedSolver<[u64; $words]>,
            OwnedSolver::new([0; $words])
        ))
    };
}

type Owned<const WORDS: usize> = &'static mut OwnedSolver<[u64; WORDS]>;

/// The stones, the turns that are played from them, and the best first move.
type Game = (u64, u32, u64);

pub const fn named(name: &str) -> Workload {
    match name.as_bytes() {
        b"nothing" => || Some(()),
        b"panic" => || black_box(Some(Some(()))).unwrap(),
        b"rule" => rule,
        b"rule-build" => rule_build,
        b"window" => window,
        b"squares-flash" => || squares(&SQUARES_IN_FLASH),
        b"squares-ram" => squares_in_ram,
        b"primes" => primes,
        b"fibonacci" => fibonacci,
        b"walk-2" => || walk(2, 100_000_000, 3),
        b"walk-3" => || walk(3, u64::MAX, 1),
        b"walk-worst" => || walk(WORST_K, 100_000_000, 1),
        b"walk-100000" => || walk(100_000, 100_000_000, 912),
        b"all-moves-2" => || all_moves(2, 100_000_000, 3),
        b"all-moves-3" => || all_moves(3, u64::MAX, 1),
        b"together" => together,
        b"index" => index,
        b"nim-rule" => nim_rule,
        b"nim-table" => nim_table,
        b"nim" => nim,
        b"wythoff" => wythoff,
        b"kayles" => kayles,
        b"owned-rule" => || owned_set(owned!(4), &[1, 3, 7, 8], (10_000_000, 1, 8)),
        b"owned-search" => || owned_set(owned!(192), LONG_PERIOD, (10u64.pow(15), 1, 1)),
        b"owned-pages" => || owned_set(owned!(32), LONG_PERIOD, (100_000, 1, 39)),
        b"owned-game" => || owned_set(owned!(32), LONG_PERIOD, (100_000, 1_000, 39)),
        b"owned-wide" => || owned_set(owned!(512), &[1, 10_000], (10u64.pow(15), 1, 1)),
        b"owned-squares" => || owned_named(owned!(1_563), Moves::Squares, (100_000, 1, 81)),
        b"owned-primes" => || owned_named(owned!(16), Moves::Primes, (1_000, 1, 5)),
        b"owned-walk-1" => || owned_walk(owned!(132), 1, (u64::MAX, 1, 1)),
        b"owned-walk-3" => || owned_walk(owned!(84), 3, (u64::MAX, 1, 1)),
        b"owned-walk-huge" => || owned_walk(owned!(8), 1 << 56, (u64::MAX, 1, 222)),
        b"owned-walk-worst" => || owned_walk(owned!(10), WORST_K, (100_000_000, 1, 1)),
        b"owned-walk-100000" => || owned_walk(owned!(8), 100_000, (100_000_000, 1, 912)),
        b"owned-walk-game" => || owned_walk(owned!(10), WORST_K, (100_000_000, 1_000, 1)),
        _ => panic!("no such workload"),
    }
}

fn is<T: PartialEq, E>(answer: Result<T, E>, known: T) -> Option<()> {
    (answer.ok()? == known).then_some(())
}

fn stones_1378() -> Option<SubtractionSet<'static>> {
    SubtractionSet::new(black_box(&[1, 3, 7, 8][..])).ok()
}

fn rule() -> Option<()> {
    is(Rule::STONES_1378.best_move(black_box(10_000_000)), Some(8))
}

#[inline(never)]
fn rule_build() -> Option<()> {
    let rule = Rule::build(stones_1378()?, 1_000, storage!(u8, 3));
    let answer = rule.as_ref().ok()?.best_move(black_box(10_000_000));
    is(answer, Some(8))
}

#[inline(never)]
fn window() -> Option<()> {
    let mut window = Window::new(stones_1378()?, storage!(u8, 0));
    let answer = window.as_mut().ok()?.best_move(black_box(10_000_000));
    is(answer, Some(8))
}

fn squares(table: &Table<'_>) -> Option<()> {
    is(table.best_move(black_box(LAST_SQUARES_HEAP)), Some(81))
}

#[inline(never)]
fn squares_in_ram() -> Option<()> {
    let storage = storage!(u8, Table::storage_len(LAST_SQUARES_HEAP));
    let table = Table::build(Moves::Squares, black_box(LAST_SQUARES_HEAP), storage);
    squares(table.as_ref().ok()?)
}

fn primes() -> Option<()> {
    let storage = storage!(u8, Table::storage_len(1_000));
    let table = Table::build(black_box(Moves::Primes), 1_000, storage);
    is(table.as_ref().ok()?.best_move(black_box(1_000)), Some(5))
}

fn fibonacci() -> Option<()> {
    let position = Position::opening(black_box(100_000_000));
    let answer = Walk::new(Multiplier::FIBONACCI_NIM).best_move(position);
    is(answer, Some(3))
}

#[inline(never)]
fn walk(k: u64, stones: u64, best: u64) -> Option<()> {
    let walk = Walk::new(Multiplier::whole(black_box(k)).ok()?);
    let answer = walk.best_move(Position::opening(black_box(stones)));
    is(answer, Some(best))
}

fn all_moves(k: u64, stones: u64, best: u64) -> Option<()> {
    let walk = Walk::new(Multiplier::whole(black_box(k)).ok()?);
    let mut moves = walk.winning_moves(Position::opening(black_box(stones)));
    (moves.as_mut().ok()?.filter(|&take| take <= best).count() == 1).then_some(())
}

/// The solvers of the three founding problems, each built at run time.
fn together() -> Option<()> {
    rule_build()?;
    window()?;
    squares_in_ram()?;
    walk(100_000, 100_000_000, 912)
}

fn index() -> Option<()> {
    let k = Multiplier::whole(black_box(3)).ok()?;
    let stones = black_box(100_000_000);
    let index = Index::build(k, stones, storage!(u64, 128));
    let answer = index.as_ref().ok()?.best_move(Position::opening(stones));
    is(answer, Some(55))
}

fn nim_rule() -> Option<()> {
    let rule = NimRule::build(stones_1378()?, 1_000, storage!(u16, 23));
    let heaps = black_box(&[10_000_000, 300][..]);
    let mut moves = rule.as_ref().ok()?.sum_moves(heaps);
    (moves.as_mut().ok()?.next()?.take == 8).then_some(())
}

fn nim_table() -> Option<()> {
    let table = NimTable::build(Moves::Squares, black_box(1_000), storage!(u16, 1_001));
    let sum = table.as_ref().ok()?.nim_sum(black_box(&[4, 25, 1][..]));
    is(sum.map(|sum| sum.outcome()), Outcome::Loss)
}

fn nim() -> Option<()> {
    let heaps = black_box([3, 4, 5]);
    let sum = heaps.into_iter().fold(NimSum::EMPTY, NimSum::plus);
    let takes = Interval::NIM.takes_to(heaps[0], sum.target(heaps[0])?)?;
    (*takes.start() == 2).then_some(())
}

fn wythoff() -> Option<()> {
    let mut moves = Wythoff::NORMAL.winning_moves(black_box([1_000_000_000, 1_000_000_000]));
    (moves.next()? == [0, 0]).then_some(())
}

fn kayles() -> Option<()> {
    let table = OctalTable::build(black_box(Octal::KAYLES), 167, storage!(u16, 168));
    let value = table.as_ref().ok()?.nimber(black_box(u64::MAX));
    is(value, Nimber::new(8))
}

fn owned_set<const WORDS: usize>(solver: Owned<WORDS>, takes: &[u32], game: Game) -> Option<()> {
    timer::slice(|| solver.set_takes(black_box(takes).iter().copied()).ok())?;
    play(solver, game)
}

fn owned_named<const WORDS: usize>(solver: Owned<WORDS>, moves: Moves, game: Game) -> Option<()> {
    timer::slice(|| solver.set_moves(black_box(moves)).ok())?;
    play(solver, game)
}

fn owned_walk<const WORDS: usize>(solver: Owned<WORDS>, k: u64, game: Game) -> Option<()> {
    let k = Multiplier::whole(black_box(k)).ok()?;
    timer::slice(|| solver.set_multiplier(k));
    play(solver, game)
}

/// Plays both sides, in slices. The loser always takes one.
fn play<const WORDS: usize>(solver: Owned<WORDS>, (stones, turns, best): Game) -> Option<()> {
    solver.set_budget(black_box(SLICE_STEPS));
    let (mut position, mut turn) = (Position::opening(black_box(stones)), 0);
    while turn < turns {
        let take = match timer::slice(|| solver.best_move(position)) {
            Err(Error::Unfinished) => continue,
            answer => answer.ok()?.unwrap_or(1),
        };
        (turn > 0 || take == best).then_some(())?;
        position = Position::after_take(position.stones() - take, take).ok()?;
        turn += 1;
    }
    Some(())
}
