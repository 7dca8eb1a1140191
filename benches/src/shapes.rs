//! Written games of many shapes on one thread, beside the table that one would write by hand.

use std::hint::black_box;

use laststone_host::{Span, Sum};

use crate::written::engine;
use crate::{Comparison, Method};

/// A table in dictionary order: a byte for each outcome, or two for each nim-value.
struct Table<const N: usize, const NIMBERS: bool> {
    sides: [usize; N],
    wins: Vec<bool>,
    values: Vec<u16>,
    seen: Vec<u32>,
    stamp: u32,
}

impl<const N: usize, const NIMBERS: bool> Table<N, NIMBERS> {
    /// The number of losses. `moves` gives `None` once an outcome is known.
    fn losses(sides: [usize; N], moves: impl Fn(&mut Self, [usize; N]) -> Option<()>) -> u64 {
        let (cells, mut position, mut losses) = (sides.iter().product(), [0; N], 0);
        let mut table = Self {
            sides,
            wins: vec![false; if NIMBERS { 0 } else { cells }],
            values: vec![0; if NIMBERS { cells } else { 0 }],
            seen: vec![0; 1 << 16],
            stamp: 0,
        };
        for cell in 0..cells {
            table.stamp += 1;
            let wins = moves(&mut table, position).is_none();
            if NIMBERS {
                let mex = table.seen.iter().take_while(|&&own| own == table.stamp);
                table.values[cell] = mex.count() as u16;
                losses += u64::from(table.values[cell] == 0);
            } else {
                table.wins[cell] = wins;
                losses += u64::from(!wins);
            }
            for (number, side) in position.iter_mut().zip(sides).rev() {
                *number = if *number + 1 < side { *number + 1 } else { 0 };
                if *number > 0 {
                    break;
                }
            }
        }
        losses
    }

    /// A move to `left`, if it `is_legal`.
    #[inline(always)]
    fn to(&mut self, is_legal: bool, left: impl FnOnce() -> [usize; N]) -> Option<()> {
        if is_legal {
            let numbers = left().into_iter().zip(self.sides);
            let cell = numbers.fold(0, |cell, (number, side)| cell * side + number);
            match NIMBERS {
                true => self.seen[usize::from(self.values[cell])] = self.stamp,
                false => self.wins[cell].then_some(())?,
            }
        }
        Some(())
    }
}

/// The rows for the outcomes and the nim-values of `$game`, whose moves by hand are `$moves`.
macro_rules! rows {
    ($game:literal, $sides:expr, $moves:expr) => {{
        let outcomes = || Table::<_, false>::losses(black_box($sides), $moves);
        let nimbers = || Table::<_, true>::losses(black_box($sides), $moves);
        let last = $sides[0] as u64 - 1;
        rows($game, last, [outcomes, nimbers])
    }};
}

pub(crate) fn comparisons() -> Vec<Comparison> {
    let tables = [
        rows!(
            "n -> n-2; n-7; n*3//4; n-n%10 if n%3 > 0",
            [4_000_001],
            |table, [n]| {
                table.to(n >= 2, || [n - 2])?;
                table.to(n >= 7, || [n - 7])?;
                table.to(n > 0, || [n * 3 / 4])?;
                table.to(n % 3 > 0 && n % 10 > 0, || [n - n % 10])
            }
        ),
        rows!(
            "n -> n-t for t in 1..24 if (n+t*t)%7 < 3",
            [1_000_001],
            |table, [n]| {
                (1..n.min(24) + 1).try_for_each(|t| table.to((n + t * t) % 7 < 3, || [n - t]))
            }
        ),
        rows!(
            "n -> n-t if t*t <= n && (n|t)%5 > 0; n//3",
            [100_001],
            |table, [n]| {
                (1..n.isqrt() + 1).try_for_each(|t| table.to((n | t) % 5 > 0, || [n - t]))?;
                table.to(n > 0, || [n / 3])
            }
        ),
        rows!(
            "a,b -> a-3,b; a//2,b-1; a,b-b//4 if (a xor b)%3 > 0",
            [2_001; 2],
            |table, [a, b]| {
                table.to(a >= 3, || [a - 3, b])?;
                table.to(b >= 1, || [a / 2, b - 1])?;
                table.to(b >= 4 && (a ^ b) % 3 > 0, || [a, b - b / 4])
            }
        ),
        rows!(
            "a,b -> a-t,b-t//3; a,b-t if t <= a//2",
            [301; 2],
            |table, [a, b]| {
                (1..a.min(3 * b + 2) + 1)
                    .try_for_each(|t| table.to(true, || [a - t, b - t / 3]))?;
                (1..b.min(a / 2) + 1).try_for_each(|t| table.to(true, || [a, b - t]))
            }
        ),
        rows!("euclid", [2_001; 2], |table, [a, b]| {
            (1..b.checked_div(a).unwrap_or(0) + 1)
                .try_for_each(|t| table.to(true, || [a, b - t * a]))?;
            (1..a.checked_div(b).unwrap_or(0) + 1)
                .try_for_each(|t| table.to(true, || [a - t * b, b]))
        }),
        rows!(
            "a,b,c -> a-1,b,c//2; a,b-2,c-1; a,b,c-1 if (a+b)%4 > 0",
            [161; 3],
            |table, [a, b, c]| {
                table.to(a >= 1, || [a - 1, b, c / 2])?;
                table.to(b >= 2 && c >= 1, || [a, b - 2, c - 1])?;
                table.to(c >= 1 && (a + b) % 4 > 0, || [a, b, c - 1])
            }
        ),
        rows!(
            "a,b,c -> a-t,min(b,a),c if t%3 != c%3; a,b-t,c-t; a,b,c-1",
            [71; 3],
            |table, [a, b, c]| {
                (1..a + 1).try_for_each(|t| table.to(t % 3 != c % 3, || [a - t, b.min(a), c]))?;
                (1..b.min(c) + 1).try_for_each(|t| table.to(true, || [a, b - t, c - t]))?;
                table.to(c >= 1, || [a, b, c - 1])
            }
        ),
    ];
    let tables = tables.into_iter().flatten();
    tables.chain([no_take_twice()]).collect()
}

fn rows(game: &'static str, last: u64, by_hand: [fn() -> u64; 2]) -> [Comparison; 2] {
    let span = move || Span::new(game.parse().unwrap(), 0, last);
    let outcomes = move || engine().count_losing(&span()).unwrap().to_u64().unwrap();
    let nimbers = move || engine().counts(&span()).unwrap()[0].count as u64;
    let row = |values, by_hand, ours: Method| {
        let work = format!("Shapes: `{game}`, {values} to {last}");
        let baseline = Method::new("a table by hand", by_hand).on(work);
        baseline.ours(ours.must(0.125).aim(1.0))
    };
    [
        row("outcomes", by_hand[0], Method::new("`Engine`", outcomes)),
        row("nim-values", by_hand[1], Method::new("`Engine`", nimbers)),
    ]
}

/// LeetCode 464: each take may be made once, and whoever reaches the total wins.
fn no_take_twice() -> Comparison {
    const GAME: &str = "n,u -> max(n-k,0),u|1<<k for k in 1..20 if n > 0 && u>>k&1 == 0";
    fn wins(left: u32, used: usize, known: &mut [Option<bool>]) -> bool {
        known[used].unwrap_or_else(|| {
            let mut free = (1..21).rev().filter(|k| used >> k & 1 == 0);
            let own = free.any(|k| k >= left || !wins(left - k, used | 1 << k, known));
            *known[used].insert(own)
        })
    }
    let by_hand = || wins(black_box(200), 0, &mut vec![None; 1 << 21]).into();
    let ours = Method::new("`Engine`", || {
        let position = Sum::new(GAME.parse().unwrap(), [200, 0]).unwrap();
        (engine().outcome(&position) == Ok(laststone::Outcome::Win)).into()
    });
    let work = format!("Shapes: `{GAME}`, outcome of (200, 0)");
    let baseline = Method::new("a search by hand", by_hand).on(work);
    baseline.ours(ours.aim(0.125))
}
