//! The memory limit bounds the peak. This is a program of its own, since it counts every allocation.

use std::alloc::System;
use std::ops::ControlFlow;

use laststone_host::{Engine, Error, Game, Method, Resources, Sequence, Span, Sum};
use peakmem_alloc::{INSTRUMENTED_SYSTEM, PeakMemAlloc, PeakMemAllocTrait};

#[global_allocator]
static ALLOCATOR: &PeakMemAlloc<System> = &INSTRUMENTED_SYSTEM;

/// What is small and of fixed size is not counted: the threads' queues, and a few short lists.
const UNCOUNTED: usize = 400_000;

type Question = fn(Engine, Game, u64) -> Result<(), Error>;

const ONE_HEAP: Question =
    |mut engine, game, heap| engine.solve(&Sum::new(game, [heap])?).map(drop);
const BY_WINDOW: Question =
    |engine, game, heap| ONE_HEAP(engine.with_method(Method::Window), game, heap);
const MISERE: Question = |engine, game, heap| ONE_HEAP(engine.with_misere(true), game, heap);
const TWO_HEAPS: Question =
    |mut engine, game, heap| engine.nimber(&Sum::new(game, [heap, heap / 2])?).map(drop);
const EVERY_MOVE: Question = |mut engine, game, heap| {
    let sum = Sum::new(game, (0..301).map(|less| heap - less * less))?;
    engine
        .winning_moves(&sum, |_| ControlFlow::Continue(()))
        .map(drop)
};
const TABLE: Question =
    |mut engine, game, heap| engine.table(&Span::new(game, heap - 999, heap), true, |_| Ok(()));
const PERIOD: Question = |mut engine, game, _| engine.period(&game, Sequence::Nimbers).map(drop);

#[test]
fn no_question_peaks_above_the_limit() {
    for (name, heap, question) in [
        ("squares", 20_000_000, ONE_HEAP),
        ("squares", 1_000_000, TABLE),
        ("primes", 1_000_000, EVERY_MOVE),
        ("primes", 1_000_000, TABLE),
        ("1,6000000", 13_000_000, BY_WINDOW),
        ("1,38,999,1000", 1_500_000, EVERY_MOVE),
        ("1,2-300,200000", 1_000_000, TABLE),
        ("1,100000", 0, PERIOD),
        ("k=2", 8_000, TWO_HEAPS),
        ("k=5000", 1 << 62, TABLE),
        ("0.56", 0, PERIOD),
        ("grundy", 200_000, ONE_HEAP),
        ("kayles", 30, MISERE),
        ("wythoff", 1_200, TWO_HEAPS),
    ] {
        let mut answered = false;
        for limit in (0..16).map(|step| (300_000.0 * 1.5f64.powi(step)) as usize) {
            let game = name.parse().unwrap();
            ALLOCATOR.reset_peak_memory();
            let result = question(
                Engine::new(Resources::default().with_memory(limit as u64)),
                game,
                heap,
            );
            let peak = ALLOCATOR.get_peak_memory();
            assert!(
                peak <= limit + UNCOUNTED,
                "{name} took {peak} B of {limit}: {result:?}"
            );
            answered = result.is_ok();
            if answered {
                break;
            }
        }
        assert!(answered, "{name}");
    }
}
