//! Squares and the other infinite sets: the host's tables of outcomes and nim-values.

use std::hint::black_box;
use std::num::NonZeroUsize;

use laststone::Moves;
use laststone_host::Resources;
use laststone_kernels::table;

use crate::baselines::{forward_sieve, plain_mex, textbook_dp};
use crate::comparison::checksum;
use crate::{Comparison, Method};

pub(crate) fn comparisons() -> Vec<Comparison> {
    let dp = |last| losing_cells("textbook DP", textbook_dp, last);
    let mex = |moves, last| listed("plain mex", plain_mex, moves, last, checksum);
    let outcomes = |last, threads| outcomes(last, threads, |bits| checksum(losing_heaps(&bits)));
    let squares = |last, threads| nimbers(Moves::Squares, last, threads, checksum);
    let mut all = vec![
        Comparison::new("Squares, outcomes to 10^5", dp(100_000))
            .ours(outcomes(100_000, 1).must(10.0).aim(50.0)),
        Comparison::new("Squares, outcomes to 10^7", dp(10_000_000))
            .ours(outcomes(10_000_000, 1).must(60.0)),
        Comparison::new(
            "Squares, outcomes to 10^8",
            losing_cells("forward sieve", forward_sieve, 100_000_000),
        )
        .ours(outcomes(100_000_000, 1).must(10.0))
        .ours(outcomes(100_000_000, 2).must(30.0).aim(100.0)),
        published_count().long(),
        Comparison::new(
            "Squares, nim-values to 4x10^5",
            mex(Moves::Squares, 400_000),
        )
        .ours(squares(400_000, 1)),
        Comparison::new(
            "Squares, nim-values to 4x10^6",
            mex(Moves::Squares, 4_000_000),
        )
        .ours(squares(4_000_000, 1))
        .ours(squares(4_000_000, 2).must(7.0).aim(20.0)),
        #[cfg(feature = "cgt")]
        Comparison::new(
            "Squares, nim-values to 10^6",
            listed(
                "`cgt` 0.11",
                crate::baselines::cgt_nimbers,
                Moves::Squares,
                1_000_000,
                checksum,
            ),
        )
        .ours(squares(1_000_000, 2).must(50.0)),
        published_maximum().long(),
    ];
    let others = [
        ("Cubes", Moves::Cubes, 6),
        ("Triangular numbers", Moves::Triangular, 6),
        ("Primes", Moves::Primes, 5),
        ("Powers of 2", Moves::PowersOfTwo, 6),
        ("Fibonacci numbers", Moves::FibonacciNumbers, 6),
    ];
    all.extend(others.map(|(name, moves, exponent)| {
        let last = 10u64.pow(exponent);
        Comparison::new(
            format!("{name}, nim-values to 10^{exponent}"),
            mex(moves, last),
        )
        .ours(nimbers(moves, last, 1, checksum).must(1.0))
    }));
    all
}

/// No baseline gets this far in minutes, so one thread stands in for it.
fn published_count() -> Comparison {
    let count = |threads| {
        outcomes((1 << 30) - 1, threads, |bits| {
            losing_heaps(&bits).count() as u64
        })
    };
    Comparison::new("Squares, outcomes below 2^30", count(1))
        .known(1_816_355)
        .ours(count(2))
}

/// The largest value and its first heap, as the project sen-ltd/subtract-a-square reports them.
fn published_maximum() -> Comparison {
    let first_maximum = |values: Vec<u16>| {
        let (heap, &value) = values
            .iter()
            .enumerate()
            .rev()
            .max_by_key(|(_, value)| **value)
            .unwrap();
        checksum([value.into(), heap as u64])
    };
    let maximum = |threads| nimbers(Moves::Squares, (1 << 24) - 1, threads, first_maximum);
    Comparison::new("Squares, nim-values below 2^24", maximum(1))
        .known(checksum([450u64, 16_669_564]))
        .ours(maximum(2))
}

/// A baseline that is handed the list of moves.
fn listed<T: 'static>(
    name: &str,
    baseline: fn(&[u32], usize) -> T,
    moves: Moves<'static>,
    last: u64,
    digest: fn(T) -> u64,
) -> Method {
    let run = move || {
        let takes = table::members(moves, last, &Resources::default()).unwrap();
        baseline(black_box(&takes), last as usize)
    };
    Method::digested(name, run, digest)
}

/// A baseline for squares that leaves zero in the cell of each losing heap.
fn losing_cells(name: &str, baseline: fn(&[u32], usize) -> Vec<u8>, last: u64) -> Method {
    listed(name, baseline, Moves::Squares, last, |wins| {
        checksum(
            (0u64..)
                .zip(wins)
                .filter_map(|(heap, win)| (win == 0).then_some(heap)),
        )
    })
}

fn losing_heaps(bits: &[u8]) -> impl Iterator<Item = u64> {
    (0..bits.len() as u64 * 8).filter(|heap| bits[(heap / 8) as usize] >> (heap % 8) & 1 == 1)
}

fn outcomes(last: u64, threads: usize, digest: fn(Vec<u8>) -> u64) -> Method {
    let run = move |resources: &_| {
        table::losing_bits(Moves::Squares, black_box(last), resources).unwrap()
    };
    on_threads("`losing_bits`", threads, run, digest)
}

fn nimbers(
    moves: Moves<'static>,
    last: u64,
    threads: usize,
    digest: fn(Vec<u16>) -> u64,
) -> Method {
    let run = move |resources: &_| table::nimbers(moves, black_box(last), resources).unwrap();
    on_threads("`nimbers`", threads, run, digest)
}

/// Each run starts its own thread pool, as a run of the command does.
fn on_threads<T: 'static>(
    name: &str,
    threads: usize,
    run: impl Fn(&Resources) -> T + 'static,
    digest: fn(T) -> u64,
) -> Method {
    let name = format!(
        "{name}, {threads} thread{}",
        if threads == 1 { "" } else { "s" }
    );
    let threads = NonZeroUsize::new(threads).unwrap();
    Method::digested(
        &name,
        move || run(&Resources::default().with_threads(threads)),
        digest,
    )
}
