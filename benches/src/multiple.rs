//! The k-multiple game: one opening, from k = 1 to 10^6, beside the two-table method.

use std::cell::RefCell;
use std::hint::black_box;

use laststone::{Multiplier, Position, Solver, Walk};
use laststone_host::{Engine, Resources, Sum};

use crate::baselines::TwoTables;
use crate::{Comparison, Method};

thread_local! {
    /// One pair for the whole grid, since the largest takes 460 MB.
    static TABLES: RefCell<TwoTables> = RefCell::default();
}

pub(crate) fn comparisons() -> Vec<Comparison> {
    let small = [(1, 1), (2, 1), (5, 2), (3, 1), (10, 1)];
    let large = (1..6).flat_map(|zeros| [3, 10].map(|k| (k * 10u64.pow(zeros), 1)));
    let fractions = small.into_iter().chain(large);
    let multipliers = fractions.map(|(above, below)| Multiplier::new(above, below).unwrap());
    let openings = |exponent| multipliers.clone().map(move |k| opening(k, exponent));
    openings(8).chain(openings(18)).collect()
}

/// The smallest winning take from 10^`exponent` stones, or 0.
fn opening(k: Multiplier, exponent: u32) -> Comparison {
    let n = 10u64.pow(exponent);
    let baseline = Method::new("two-table method", move || {
        let (n, above, below) = black_box((n, k.numerator(), k.denominator()));
        let take = TABLES.with_borrow_mut(|tables| tables.first_take(n, above, below));
        take.unwrap_or(0)
    });
    let mut walk = Method::new("`Walk`, in 1 KB", move || {
        let take = Walk::new(black_box(k)).best_move(Position::opening(black_box(n)));
        take.unwrap().unwrap_or(0)
    });
    if (k.numerator(), exponent) == (100_000, 8) {
        walk = walk.must(100.0);
    }
    let resources = Resources::default().with_memory(1_000_000);
    let heap = Sum::new(k.into(), [n]).unwrap();
    let host = Method::new("`Engine`, in 1 MB", move || {
        let solution = Engine::new(resources.clone()).solve(black_box(&heap));
        solution.unwrap().best.map_or(0, |best| best.take)
    });
    let baseline = baseline.on(format!("k-multiple, n = 10^{exponent}, k = {k}"));
    baseline.ours(walk.aim(1.0)).ours(host.must(0.5))
}
