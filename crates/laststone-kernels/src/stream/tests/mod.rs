use std::collections::{BTreeSet, HashMap};

use crate::tests::Log;
use laststone::{Outcome, Window};
use laststone_base::Sequence::{Nimbers, Outcomes};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::frame::{Frame, Layout, Seed};
use super::*;

fn set(moves: &[u32]) -> SubtractionSet<'_> {
    SubtractionSet::new(moves).unwrap()
}

/// The rules, as written: nim-values, or 1 for a win and 0 for a loss.
fn naive(moves: &[u32], sequence: Sequence, heaps: usize) -> Vec<u16> {
    let mut values: Vec<u16> = Vec::new();
    for heap in 0..heaps {
        let mut seen = vec![false; moves.len() + 1];
        for below in moves
            .iter()
            .filter_map(|&take| heap.checked_sub(take as usize))
        {
            seen[usize::from(values[below])] = true;
        }
        values.push(seen.iter().position(|seen| !seen).unwrap() as u16);
    }
    let highest = if sequence == Outcomes { 1 } else { u16::MAX };
    values.into_iter().map(|value| value.min(highest)).collect()
}

/// The first window that comes back, and after how many heaps.
fn naive_period(moves: &[u32], sequence: Sequence, heaps: usize) -> Option<(u64, u64)> {
    let (values, mut seen) = (naive(moves, sequence, heaps), HashMap::new());
    let mut windows = values.windows(set(moves).largest() as usize).zip(0..);
    windows.find_map(|(window, heap)| seen.insert(window, heap).map(|first| (first, heap - first)))
}

/// The stream in the form of [`naive`], filled in pieces of the given lengths.
fn streamed(moves: &[u32], sequence: Sequence, lengths: &[usize]) -> Vec<u16> {
    fn pieces<T: Copy + From<u8>>(lengths: &[usize], mut fill: impl FnMut(&mut [T])) -> Vec<T> {
        let mut pieces: Vec<_> = lengths
            .iter()
            .map(|&length| vec![T::from(0xa5); length])
            .collect();
        pieces.iter_mut().for_each(|piece| fill(piece));
        pieces.concat()
    }
    if sequence == Nimbers {
        let mut stream = NimStream::new(set(moves), &Resources::default()).unwrap();
        return pieces(lengths, |values| stream.fill(values));
    }
    let mut stream = OutcomeStream::new(set(moves), &Resources::default()).unwrap();
    let bytes = pieces(lengths, |bits| stream.fill(bits));
    bytes
        .into_iter()
        .flat_map(|byte| (0..8).map(move |bit| u16::from(!byte >> bit & 1)))
        .collect()
}

fn found(moves: &[u32], sequence: Sequence, budget: u64) -> Result<(u64, u64), Error> {
    let period = period(set(moves), sequence, budget, &Resources::default())?;
    Ok((period.preperiod(), period.length()))
}

fn of_the_core(moves: &[u32], sequence: Sequence, budget: u64) -> Option<(u64, u64)> {
    let scratch = 2 * set(moves).largest() as usize + 64;
    let period = match sequence {
        Outcomes => Period::of_outcomes(set(moves), budget, &mut vec![0; scratch]),
        Nimbers => Period::of_nimbers(set(moves), budget, &mut vec![0; scratch]),
    };
    period
        .ok()
        .map(|period| (period.preperiod(), period.length()))
}

fn sparse(largest: u32, most: usize) -> impl Strategy<Value = Vec<u32>> {
    prop::collection::btree_set(1..=largest, 1..=most).prop_map(Vec::from_iter)
}

/// Small sets, sets about the word boundaries, wide sets, and unions of ranges.
fn any_moves() -> impl Strategy<Value = Vec<u32>> {
    let edges = vec![
        1, 2, 7, 8, 9, 63, 64, 65, 127, 128, 129, 191, 192, 193, 255, 256, 257, 511, 512, 513,
        1023, 1024, 1025,
    ];
    let range = (1..400u32, prop_oneof![1..4u32, 62..67u32, 1..200u32])
        .prop_map(|(first, length)| first..first + length);
    let union =
        |ranges: Vec<_>| Vec::from_iter(ranges.into_iter().flatten().collect::<BTreeSet<u32>>());
    prop_oneof![
        sparse(20, 12),
        prop::sample::subsequence(edges, 1..6),
        sparse(1_100, 4),
        sparse(300, 100),
        sparse(3_000, 30),
        prop::collection::vec(range, 1..4).prop_map(union),
    ]
}

fn any_sequence() -> impl Strategy<Value = Sequence> {
    prop_oneof![Just(Outcomes), Just(Nimbers)]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1378), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn streams_follow_the_rules_in_any_lengths(
        moves in any_moves(),
        sequence in any_sequence(),
        lengths in prop::collection::vec(prop_oneof![0..10usize, 0..500usize], 1..16),
    ) {
        let values = streamed(&moves, sequence, &lengths);
        prop_assert_eq!(&values, &naive(&moves, sequence, values.len()));
    }

    #[test]
    fn periods_are_those_of_the_first_window_that_comes_back(moves in sparse(40, 6), sequence in any_sequence()) {
        let expected = naive_period(&moves, sequence, 3_000);
        prop_assert_eq!(found(&moves, sequence, 1 << 20).ok().filter(|(start, length)| start + length + u64::from(set(&moves).largest()) <= 3_000), expected);
    }

    #[test]
    fn periods_agree_with_the_core_within_the_promised_budget(moves in any_moves(), sequence in any_sequence()) {
        if let Some((preperiod, length)) = of_the_core(&moves, sequence, 100_000) {
            let least = preperiod + length + u64::from(set(&moves).largest());
            prop_assert_eq!(found(&moves, sequence, 4 * least), Ok((preperiod, length)));
            prop_assert_eq!(found(&moves, sequence, least - 1), Err(Error::Undecided { searched: least - 1 }));
        }
    }
}

#[test]
fn published_periods() {
    for (moves, outcomes, nimbers) in [
        (&[1, 3, 7, 8][..], (0, 15), (0, 15)),
        (&[2, 4, 7], (4, 3), (8, 3)),
        (&[1, 4, 10], (11, 11), (16, 11)),
        (&[4, 6, 11, 14], (12, 17), (18, 34)),
        (&[1, 8, 31, 38, 39], (0, 11_757), (57, 11_757)),
    ] {
        assert_eq!(found(moves, Outcomes, 100_000), Ok(outcomes), "{moves:?}");
        assert_eq!(found(moves, Nimbers, 100_000), Ok(nimbers), "{moves:?}");
    }
    // With no preperiod, the least budget is enough.
    assert_eq!(
        found(&[2, 16, 61, 75, 77], Outcomes, 3_539_830 + 77),
        Ok((0, 3_539_830))
    );
    assert_eq!(
        found(&[13, 24, 42, 53, 66], Outcomes, 8_265_820 + 66),
        Ok((0, 8_265_820))
    );
}

#[test]
fn no_multiple_of_the_period_and_no_short_prefix_passes() {
    for (moves, length) in [
        (&[1, 2][..], 3),
        (&[1, 3], 2),
        (&[2, 5, 7], 22),
        (&[1, 3, 4], 7),
    ] {
        assert_eq!(found(moves, Nimbers, 1_000), Ok((0, length)));
    }
    assert_eq!(
        streamed(&[1, 3, 4], Nimbers, &[9]),
        [0, 1, 0, 1, 2, 3, 2, 0, 1]
    );
}

#[test]
fn preperiods_on_both_sides_of_every_stride() {
    // The preperiods of this family grow with the square of the smallest move.
    let mut longest = 0;
    for n in 2..60 {
        for sequence in [Outcomes, Nimbers] {
            let moves = [5 * n - 2, 5 * n + 3, 10 * n + 2];
            let (preperiod, length) = of_the_core(&moves, sequence, 1 << 22).unwrap();
            assert_eq!(
                found(&moves, sequence, 1 << 22),
                Ok((preperiod, length)),
                "{moves:?}"
            );
            longest = longest.max(preperiod);
        }
    }
    assert!(longest > 1 << 16);
}

#[test]
fn wide_and_dense_sets() {
    let range = |last| Vec::from_iter(1..=last);
    for sequence in [Outcomes, Nimbers] {
        assert_eq!(found(&[1_000_000], sequence, 1 << 24), Ok((0, 2_000_000)));
        assert_eq!(
            found(&[1, 1_000_000], sequence, 1 << 24),
            Ok((0, 1_000_001))
        );
        assert_eq!(found(&range(65_535), sequence, 1 << 24), Ok((0, 65_536)));
        assert!(steps_per_heap(set(&range(10_000)), sequence) < 20.0);
    }
    assert_eq!(
        found(&range(1_000_000), Outcomes, 1 << 24),
        Ok((0, 1_000_001))
    );
    assert!(
        streamed(&range(65_535), Nimbers, &[70_000])
            .into_iter()
            .eq((0..=u16::MAX).cycle().take(70_000))
    );
    assert_eq!(
        found(&range(65_536), Nimbers, 1 << 24),
        Err(laststone::Error::NimberTooLarge.into())
    );
}

#[test]
fn a_hundred_moves_near_a_million_agree_with_the_core() {
    let moves = Vec::from_iter(
        (0..100)
            .map(|index| 990_000 + index * index)
            .chain([1_000_000]),
    );
    let mut storage = vec![0; Window::storage_len(set(&moves))];
    let window = Window::new(set(&moves), &mut storage).unwrap();
    let expected = window
        .take(3_200_000)
        .map(|outcome| u16::from(outcome == Outcome::Win));
    assert!(expected.eq(streamed(&moves, Outcomes, &[400_000])));
}

#[test]
fn a_window_past_the_memory_limit_is_refused() {
    let (wide, resources) = (
        set(&[3, u32::MAX]),
        Resources::default().with_memory(1 << 20),
    );
    let refused = |error| matches!(error, Some(Error::OverMemory { .. }));
    assert!(refused(OutcomeStream::new(wide, &resources).err()));
    assert!(refused(NimStream::new(wide, &resources).err()));
    assert!(refused(period(wide, Outcomes, u64::MAX, &resources).err()));
    assert!(refused(period(wide, Nimbers, u64::MAX, &resources).err()));
}

#[test]
fn every_checkpoint_leads_to_the_same_period() {
    // Near moves, lone far ones, a long range, and a preperiod that needs a second pass.
    let dense = Vec::from_iter([3, 7].into_iter().chain(150..230).chain([1_500]));
    let sets: [&[u32]; 4] = [
        &[1, 3, 7, 8],
        &[3, 24, 91, 112, 115],
        &dense,
        &[293, 298, 592],
    ];
    for (moves, sequence) in itertools::iproduct!(sets, [Outcomes, Nimbers]) {
        let search =
            |budget, resources: &Resources| period(set(moves), sequence, budget, resources);
        let (log, plain) = (Log::default(), Resources::default());
        for budget in [20_000, 100_000, 1_500_000] {
            let found = search(budget, &log.resuming(None, &plain));
            assert_eq!(found, search(budget, &plain));
        }
        let end = search(2_000_000, &plain);
        for saved in log.sample(5) {
            let resources = Log::default().resuming(Some(&saved), &plain);
            assert_eq!(search(2_000_000, &resources), end, "{moves:?}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(22),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_frame_grows_again_from_its_seed(
        lone in prop::collection::btree_set(prop_oneof![1..130u32, 1..1_500u32], 1..6),
        (start, len) in (1..400u32, prop_oneof![Just(0), 60..140u32]),
    ) {
        fn assert_regrows<S: Stream>(set: SubtractionSet) {
            let window = (set.largest() as usize).div_ceil(S::LANES);
            let (layout, resources) = (Layout { window, stride: 1_024 }, Resources::default());
            let start = |seed| Frame::<S>::start(set, layout, &seed, &resources).unwrap();
            let (mut frame, mut source) = start(Seed::default());
            frame.slide(&mut source);
            let (mut again, mut its_source) = start(frame.seed());
            for _ in 0..4 {
                assert_eq!(frame.agrees_from(2_048, &again, 2_048), Some(0));
                frame.slide(&mut source);
                again.slide(&mut its_source);
            }
        }
        let moves = BTreeSet::from_iter(lone.into_iter().chain(start..start + len));
        let moves = Vec::from_iter(moves);
        assert_regrows::<OutcomeStream>(set(&moves));
        assert_regrows::<NimStream>(set(&moves));
    }
}
