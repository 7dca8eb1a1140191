//! Written games on one thread, beside the same loops written by hand.

use std::hint::black_box;
use std::num::NonZeroUsize;

use laststone_host::{Engine, Error, Resources, Span};

use crate::comparison::checksum;
use crate::{Comparison, Method};

const THREE_HEAPS: &str =
    "a,b,c -> a-t,b,c; a,b-t,c; a,b,c-t; a-t,b-t,c; a-t,b,c-t; a,b-t,c-t; a-t,b-t,c-t";

pub(crate) fn comparisons() -> Vec<Comparison> {
    let linear = |name, game, last, by_hand: fn(_) -> _| {
        nimbers(name, last, by_hand).ours(written(game, last).must(0.5).aim(1.0))
    };
    let (queen, split) = (
        "a,b -> a-t,b; a,b-t; a-t,b-t",
        "n -> n-t; t plus n-t if t < n",
    );
    let divide = "a,b -> t,a-t if t < a; t,b-t if t < b";
    vec![
        linear("Wythoff's game", queen, 400, wythoff),
        linear("Lasker's Nim", split, 10_000, lasker),
        linear("Empty and Divide", divide, 400, empty_and_divide),
        tested("where (n xor t) % 3 == 1", |t, n| (n ^ t) % 3 == 1),
        tested("where n % t < t // 2", |t, n| n % t < t / 2),
        tested("where n & t == 0", |t, n| n & t == 0),
        three_heaps(),
    ]
}

/// With no proof in place of the table.
pub(crate) fn engine() -> Engine {
    let resources = Resources::default().with_threads(NonZeroUsize::MIN);
    Engine::new(resources.with_memory(300_000_000)).with_method(laststone_host::Method::Window)
}

fn nimbers(name: &str, last: usize, by_hand: impl Fn(usize) -> Vec<u32> + 'static) -> Comparison {
    let loops = Method::digested("loops by hand", move || by_hand(black_box(last)), checksum);
    loops.on(format!("Written: {name}, nim-values to {last}"))
}

fn written(game: &'static str, last: usize) -> Method {
    let solve = move || {
        let (span, mut values) = (Span::new(game.parse().unwrap(), 0, last as u64), Vec::new());
        let keep = |_, value| {
            values.push(value);
            Ok::<_, Error>(())
        };
        engine().nimbers(&span, keep).unwrap();
        values
    };
    Method::digested("`Engine`", solve, checksum)
}

/// The values of `cells` in order. `moves` stamps those that a cell's moves reach.
fn by_mex(cells: usize, moves: impl Fn(usize, &[u32], &mut [u32], u32)) -> Vec<u32> {
    let (mut values, mut seen) = (vec![0; cells], vec![0; 1 << 16]);
    for (cell, stamp) in (0..cells).zip(1..) {
        moves(cell, &values, &mut seen, stamp);
        values[cell] = seen.iter().take_while(|&&own| own == stamp).count() as u32;
    }
    values
}

fn wythoff(last: usize) -> Vec<u32> {
    let side = last + 1;
    by_mex(side * side, |cell, values, seen, stamp| {
        let (a, b) = (cell / side, cell % side);
        for (most, stride) in [(a, side), (b, 1), (a.min(b), side + 1)] {
            for t in 1..most + 1 {
                seen[values[cell - t * stride] as usize] = stamp;
            }
        }
    })
}

fn empty_and_divide(last: usize) -> Vec<u32> {
    let side = last + 1;
    let (mut values, mut seen) = (vec![0; side * side], vec![0; 1 << 16]);
    let mut stamp = 0;
    // A move leaves two heaps below the larger one, so the pairs are solved in square shells.
    for larger in 0..side {
        for (a, b) in (0..=larger).flat_map(|other| [(larger, other), (other, larger)]) {
            stamp += 1;
            for heap in [a, b] {
                for t in 1..heap {
                    seen[values[t * side + heap - t] as usize] = stamp;
                }
            }
            values[a * side + b] = seen.iter().take_while(|&&own| own == stamp).count() as u32;
        }
    }
    values
}

fn lasker(last: usize) -> Vec<u32> {
    by_mex(last + 1, |n, values, seen, stamp| {
        for t in 1..n + 1 {
            seen[values[n - t] as usize] = stamp;
        }
        for t in 1..n {
            seen[(values[t] ^ values[n - t]) as usize] = stamp;
        }
    })
}

/// A game of one heap, whose takes are those that it `allows`.
fn tested(game: &'static str, allows: impl Fn(i64, i64) -> bool + 'static) -> Comparison {
    let by_hand = move |last| {
        by_mex(last + 1, |n, values, seen, stamp| {
            for t in 1..n + 1 {
                if allows(t as i64, n as i64) {
                    seen[values[n - t] as usize] = stamp;
                }
            }
        })
    };
    nimbers(&format!("`{game}`"), 10_000, by_hand).ours(written(game, 10_000).must(0.25))
}

/// Project Euler 260: the sum of the heaps of the losing positions that ascend.
fn three_heaps() -> Comparison {
    const LAST: usize = 1_000;
    let written = Method::new("`Engine`, in 300 MB", || {
        let span = Span::new(THREE_HEAPS.parse().unwrap(), 0, LAST as u64);
        let mut total = 0;
        let add = |heaps: &[u64]| {
            total += heaps.iter().sum::<u64>();
            Ok::<_, Error>(())
        };
        let ascending = span.only("a <= b <= c").unwrap();
        engine().losing_positions(&ascending, add).unwrap();
        total
    });
    let sieve = Method::new("a flag for each line", || sieve_of_lines(black_box(LAST)));
    let baseline = sieve.on("Written: three-heap Wythoff, outcomes to 1000");
    baseline.known(167_542_057).ours(written.must(0.5))
}

fn sieve_of_lines(last: usize) -> u64 {
    let side = 2 * last + 1;
    let (mut has_loss, mut total) = ([(); 7].map(|()| vec![false; side * side]), 0);
    for a in 0..=last {
        for b in 0..=last {
            for c in 0..last + 1 {
                let (ab, ac, bc) = (last + b - a, last + c - a, last + c - b);
                let lines = [(a, b), (b, c), (a, c), (ab, c), (b, ac), (a, bc), (ab, ac)];
                let lines = lines.map(|(row, column)| row * side + column);
                if !(0..7).any(|ray| has_loss[ray][lines[ray]]) {
                    (0..7).for_each(|ray| has_loss[ray][lines[ray]] = true);
                    total += if a <= b && b <= c { a + b + c } else { 0 };
                }
            }
        }
    }
    total as u64
}
