//! Finite sets: the core's window, streamed nim-values, and periods.

use std::hint::black_box;

use laststone::{Outcome, Solver, SubtractionSet, Window};
use laststone_host::Sequence;
use laststone_host::{Error, Resources};
use laststone_kernels::stream::{self, NimStream};

use crate::baselines::{plain_mex, plain_window, textbook_dp};
use crate::comparison::checksum;
use crate::{Comparison, Method};

const FLAGSHIP: &[u32] = &[1, 3, 7, 8];
const MILLIONS: &[u32] = &[13, 24, 42, 53, 66];
const BILLIONS: &[u32] = &[3, 24, 91, 112, 115];

pub(crate) fn comparisons() -> Vec<Comparison> {
    let mut all = vec![window()];
    for moves in [FLAGSHIP, MILLIONS] {
        all.push(nimbers(moves, "plain mex", plain_mex, |ours| ours));
        #[cfg(feature = "cgt")]
        all.push(nimbers(
            moves,
            "`cgt` 0.11",
            crate::baselines::cgt_nimbers,
            |ours| ours.must(5.0).aim(20.0),
        ));
    }
    all.extend([
        period(&[1, 8, 31, 38, 39], 11_757, |ours| ours),
        period(MILLIONS, 8_265_820, |ours| ours),
        equal_budgets(),
        period(BILLIONS, 17_987_570_846, |ours| ours.must(2.0).aim(10.0)).long(),
    ]);
    all
}

fn set(moves: &[u32]) -> SubtractionSet<'_> {
    SubtractionSet::new(black_box(moves)).unwrap()
}

fn spelt(moves: &[u32]) -> String {
    let moves: Vec<_> = moves.iter().map(u32::to_string).collect();
    format!("{{{}}}", moves.join(","))
}

fn window() -> Comparison {
    const HEAP: usize = 10_000_000;
    // As it is usually posted: the moves are constants, and a heap takes a 64-bit word.
    let baseline = Method::new("textbook DP", || {
        textbook_dp::<u64>(FLAGSHIP, black_box(HEAP))[HEAP]
    });
    let ours = Method::new("`Window`", || {
        let mut window = Window::new(set(FLAGSHIP), &mut []).unwrap();
        u64::from(window.outcome(black_box(HEAP as u64)).unwrap() == Outcome::Win)
    });
    Comparison::new("{1,3,7,8}, outcome of 10^7", baseline)
        .known(1)
        .ours(ours.must(4.0))
}

fn nimbers(
    moves: &'static [u32],
    name: &str,
    baseline: fn(&[u32], usize) -> Vec<u16>,
    targets: fn(Method) -> Method,
) -> Comparison {
    const LAST: usize = 1_000_000;
    let stream = move || {
        let mut values = vec![0; LAST + 1];
        NimStream::new(set(moves), &Resources::default())
            .unwrap()
            .fill(&mut values);
        values
    };
    let baseline = Method::digested(name, move || baseline(black_box(moves), LAST), checksum);
    Comparison::new(format!("{}, nim-values to 10^6", spelt(moves)), baseline)
        .ours(targets(Method::digested("`NimStream`", stream, checksum)))
}

/// Both searches on a set with no preperiod. An undecided search answers 0.
fn searches(
    work: String,
    moves: &'static [u32],
    budget: u64,
    targets: fn(Method) -> Method,
) -> Comparison {
    let baseline = Method::new("plain window, period alone", move || {
        plain_window(black_box(moves), budget).unwrap_or(0)
    });
    let resources = Resources::default();
    let ours = Method::new("`period`", move || {
        match stream::period(set(moves), Sequence::Outcomes, budget, &resources) {
            Ok(period) if period.preperiod() == 0 => period.length(),
            Err(Error::Undecided { searched }) if searched == budget => 0,
            wrong => panic!("{wrong:?}"),
        }
    });
    Comparison::new(work, baseline).ours(targets(ours))
}

fn period(moves: &'static [u32], length: u64, targets: fn(Method) -> Method) -> Comparison {
    let work = format!("{}, period and preperiod", spelt(moves));
    searches(work, moves, u64::MAX, targets).known(length)
}

/// The rates alone. For the whole proof, Brent's method also needs more heaps.
fn equal_budgets() -> Comparison {
    let work = format!("{}, 10^8 heaps of the period search", spelt(BILLIONS));
    searches(work, BILLIONS, 100_000_000, |ours| ours).known(0)
}
