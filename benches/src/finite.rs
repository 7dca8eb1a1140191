//! Finite sets: the core's window, streamed nim-values, and periods.

use std::collections::BTreeSet;
use std::hint::black_box;

use laststone::{Outcome, Solver, SubtractionSet, Window};
use laststone_host::{Error, Resources, Sequence};
use laststone_kernels::stream::{self, NimStream, Stream};

use crate::baselines::{plain_mex, plain_window, textbook_dp};
use crate::comparison::checksum;
use crate::{Comparison, Method};

const FLAGSHIP: &[u32] = &[1, 3, 7, 8];
const MILLIONS: &[u32] = &[13, 24, 42, 53, 66];
const BILLIONS: &[u32] = &[3, 24, 91, 112, 115];
/// The nim-values go up to this heap.
const LAST: usize = 1_000_000;

pub(crate) fn comparisons() -> Vec<Comparison> {
    let mut all = vec![window()];
    for moves in [FLAGSHIP, MILLIONS] {
        all.push(nimbers(moves, "plain mex", plain_mex).ours(streamed(moves)));
        #[cfg(feature = "cgt")]
        let cgt = nimbers(moves, "`cgt` 0.11", crate::baselines::cgt_nimbers);
        #[cfg(feature = "cgt")]
        all.push(cgt.ours(streamed(moves).must(5.0).aim(20.0)));
    }
    let whole = |moves| plain_search(moves, u64::MAX, "period and preperiod");
    for (moves, length) in [(&[1, 8, 31, 38, 39][..], 11_757), (MILLIONS, 8_265_820)] {
        all.push(whole(moves).known(length).ours(search(moves, u64::MAX)));
    }
    // The rates alone. For the whole proof, Brent's method also needs more heaps.
    let rates = plain_search(BILLIONS, 100_000_000, "10^8 heaps of the period search");
    all.push(rates.known(0).ours(search(BILLIONS, 100_000_000)));
    let ours = search(BILLIONS, u64::MAX).must(2.0).aim(10.0);
    all.push(whole(BILLIONS).known(17_987_570_846).ours(ours).long());
    all
}

fn set(moves: &[u32]) -> SubtractionSet<'_> {
    SubtractionSet::new(black_box(moves)).unwrap()
}

fn spelt(moves: &[u32]) -> String {
    format!("{:?}", BTreeSet::from_iter(moves)).replace(' ', "")
}

fn window() -> Comparison {
    const HEAP: usize = 10_000_000;
    // As it is usually posted: the moves are constants, and a heap takes a 64-bit word.
    let dp = || textbook_dp::<u64>(FLAGSHIP, black_box(HEAP))[HEAP];
    let ours = Method::new("`Window`", || {
        let mut window = Window::new(set(FLAGSHIP), &mut []).unwrap();
        u64::from(window.outcome(black_box(HEAP as u64)).unwrap() == Outcome::Win)
    });
    let baseline = Method::new("textbook DP", dp).on("{1,3,7,8}, outcome of 10^7");
    baseline.known(1).ours(ours.must(4.0))
}

fn nimbers(moves: &'static [u32], name: &str, of: fn(&[u32], usize) -> Vec<u16>) -> Comparison {
    let baseline = Method::digested(name, move || of(black_box(moves), LAST), checksum);
    baseline.on(format!("{}, nim-values to 10^6", spelt(moves)))
}

fn streamed(moves: &'static [u32]) -> Method {
    let run = move || {
        let (mut values, resources) = (vec![0; LAST + 1], Resources::default());
        let mut stream = NimStream::new(set(moves), &resources).unwrap();
        stream.fill(&mut values);
        values
    };
    Method::digested("`NimStream`", run, checksum)
}

/// Both searches are for a set with no preperiod. An undecided one answers 0.
fn plain_search(moves: &'static [u32], budget: u64, work: &str) -> Comparison {
    let run = move || plain_window(black_box(moves), budget).unwrap_or(0);
    Method::new("plain window, period alone", run).on(format!("{}, {work}", spelt(moves)))
}

fn search(moves: &'static [u32], budget: u64) -> Method {
    let resources = Resources::default();
    Method::new("`period`", move || {
        match stream::period(set(moves), Sequence::Outcomes, budget, &resources) {
            Ok(period) if period.preperiod() == 0 => period.length(),
            Err(Error::Undecided { searched }) if searched == budget => 0,
            wrong => panic!("{wrong:?}"),
        }
    })
}
