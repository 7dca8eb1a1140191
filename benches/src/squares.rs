//! Squares and the other infinite sets: the host's tables of outcomes and nim-values.

use std::hint::black_box;
use std::num::NonZeroUsize;

use laststone::Moves::{self, Squares};
use laststone_host::Resources;
use laststone_kernels::table;

#[cfg(feature = "cgt")]
use crate::baselines::cgt_nimbers;
use crate::baselines::{forward_sieve, plain_mex, textbook_dp};
use crate::comparison::checksum;
use crate::{Comparison, Method};

/// Boils a table down to an answer.
type Digest<T> = fn(T) -> u64;

pub(crate) fn comparisons() -> Vec<Comparison> {
    let dp = |last| listed("textbook DP", textbook_dp, Squares, last, losing_cells);
    let sieve = |last| listed("forward sieve", forward_sieve, Squares, last, losing_cells);
    let mex = |moves, last| listed("plain mex", plain_mex, moves, last, checksum);
    #[cfg(feature = "cgt")]
    let cgt = |last| listed("`cgt` 0.11", cgt_nimbers, Squares, last, checksum);
    let outcomes = |last, threads| outcomes(last, threads, |bits| checksum(losing_heaps(&bits)));
    let squares = |last, threads| nimbers(Squares, last, threads, checksum);
    let mut all = vec![
        dp(100_000)
            .on("Squares, outcomes to 10^5")
            .ours(outcomes(100_000, 1).must(10.0).aim(50.0)),
        dp(10_000_000)
            .on("Squares, outcomes to 10^7")
            .ours(outcomes(10_000_000, 1).must(60.0)),
        sieve(100_000_000)
            .on("Squares, outcomes to 10^8")
            .ours(outcomes(100_000_000, 1).must(10.0))
            .ours(outcomes(100_000_000, 2).must(30.0).aim(100.0)),
        published_count().long(),
        mex(Squares, 400_000)
            .on("Squares, nim-values to 4x10^5")
            .ours(squares(400_000, 1)),
        mex(Squares, 4_000_000)
            .on("Squares, nim-values to 4x10^6")
            .ours(squares(4_000_000, 1))
            .ours(squares(4_000_000, 2).must(7.0).aim(20.0)),
        #[cfg(feature = "cgt")]
        cgt(1_000_000)
            .on("Squares, nim-values to 10^6")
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
        let baseline = mex(moves, last).on(format!("{name}, nim-values to 10^{exponent}"));
        baseline.ours(nimbers(moves, last, 1, checksum).must(1.0))
    }));
    all
}

/// No baseline gets this far in minutes, so one thread stands in for it.
fn published_count() -> Comparison {
    let losses = |bits: Vec<u8>| losing_heaps(&bits).count() as u64;
    let [one, two] = [1, 2].map(|threads| outcomes((1 << 30) - 1, threads, losses));
    let baseline = one.on("Squares, outcomes below 2^30");
    baseline.known(1_816_355).ours(two)
}

/// The largest value and its first heap, as the project sen-ltd/subtract-a-square reports them.
fn published_maximum() -> Comparison {
    let first_maximum = |values: Vec<u16>| {
        let most = *values.iter().max().unwrap();
        let heap = values.iter().position(|&value| value == most).unwrap();
        checksum([most.into(), heap as u64])
    };
    let [one, two] = [1, 2].map(|threads| nimbers(Squares, (1 << 24) - 1, threads, first_maximum));
    let baseline = one.on("Squares, nim-values below 2^24");
    baseline.known(checksum([450u64, 16_669_564])).ours(two)
}

/// A baseline that is handed the list of moves.
fn listed<T: 'static>(
    name: &str,
    baseline: fn(&[u32], usize) -> T,
    moves: Moves<'static>,
    last: u64,
    digest: Digest<T>,
) -> Method {
    let run = move || {
        let takes = Vec::from_iter(table::takes(moves, last).map(|take| take as u32));
        baseline(black_box(&takes), last as usize)
    };
    Method::digested(name, run, digest)
}

/// The baselines leave zero in the cell of each losing heap.
fn losing_cells(wins: Vec<u8>) -> u64 {
    checksum((0..wins.len() as u64).filter(|&heap| wins[heap as usize] == 0))
}

fn losing_heaps(bits: &[u8]) -> impl Iterator<Item = u64> {
    (0..bits.len() as u64 * 8).filter(|heap| bits[(heap / 8) as usize] >> (heap % 8) & 1 == 1)
}

fn outcomes(last: u64, threads: usize, digest: Digest<Vec<u8>>) -> Method {
    let run = move |limits: &_| table::losing_bits(Squares, black_box(last), limits).unwrap();
    on_threads("`losing_bits`", threads, run, digest)
}

fn nimbers(moves: Moves<'static>, last: u64, threads: usize, digest: Digest<Vec<u16>>) -> Method {
    let run = move |resources: &_| table::nimbers(moves, black_box(last), resources).unwrap();
    on_threads("`nimbers`", threads, run, digest)
}

/// Each run starts its own thread pool, as a run of the command does.
fn on_threads<T: 'static>(
    name: &str,
    threads: usize,
    run: impl Fn(&Resources) -> T + 'static,
    digest: Digest<T>,
) -> Method {
    let plural = if threads == 1 { "" } else { "s" };
    let name = format!("{name}, {threads} thread{plural}");
    let threads = NonZeroUsize::new(threads).unwrap();
    let run = move || run(&Resources::default().with_threads(threads));
    Method::digested(&name, run, digest)
}
