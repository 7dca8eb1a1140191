use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};

use laststone::SubtractionSet;
use laststone_base::Progress;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::plan::BLOCK_TILES;
use super::*;
use crate::tile::TILE_BITS;

const NAMED: [Moves; 6] = [
    Moves::Squares,
    Moves::Cubes,
    Moves::Triangular,
    Moves::Primes,
    Moves::PowersOfTwo,
    Moves::FibonacciNumbers,
];
const BLOCK: u64 = (BLOCK_TILES * TILE_BITS) as u64;

/// From the rules: the least value that no move reaches.
fn naive_nimbers(moves: Moves, last: u64) -> Vec<u16> {
    let takes: Vec<usize> = moves.up_to(last).map(|take| take as usize).collect();
    let mut reached_from = vec![usize::MAX; takes.len() + 1];
    let mut values: Vec<u16> = Vec::new();
    for heap in 0..=last as usize {
        for take in takes.iter().take_while(|&&take| take <= heap) {
            reached_from[usize::from(values[heap - take])] = heap;
        }
        values.push(reached_from.iter().position(|&from| from != heap).unwrap() as u16);
    }
    values
}

fn bits_of_zeros(values: &[u16]) -> Vec<u8> {
    let byte = |values: &[u16]| {
        values
            .iter()
            .rfold(0, |byte, &value| byte << 1 | u8::from(value == 0))
    };
    values.chunks(8).map(byte).collect()
}

fn threads(count: usize) -> Resources {
    Resources::default().with_threads(NonZeroUsize::new(count).unwrap())
}

/// Runs each kernel in a chosen layout, with threads however small the table.
fn check(moves: Moves, expected: &[u16], modulus: usize, cpu: Cpu, count: usize) {
    let (last, resources) = (expected.len() as u64 - 1, threads(count));
    let case = format!("{moves:?} to {last}, mod {modulus}, {cpu:?}, {count} threads");
    let plan = plan(moves, last, modulus, cpu).unwrap();
    let bits = sieve(
        &plan,
        &Estimate::outcomes(moves, last),
        resources.pool(),
        &resources,
    );
    assert!(bits.unwrap() == bits_of_zeros(expected), "{case}");
    for has_marks in [false, true] {
        let values = peel::peel(&plan, resources.pool(), count, has_marks, &resources);
        assert!(values.unwrap() == expected, "{case}, marks: {has_marks}");
    }
    let takes: Vec<_> = moves.up_to(last).map(|take| take as usize).collect();
    if takes.len() <= few::MOST_MOVES {
        let values = few::nimbers(&takes, expected.len(), cpu, &resources);
        assert!(values.unwrap() == expected, "{case}, in one sweep");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_set_in_any_layout_matches_the_rules(
        takes in prop::collection::btree_set(prop_oneof![1..70u32, 1..5_000u32, 1..400_000u32], 1..40),
        last in prop_oneof![0..5_000u64, 0..500_000u64],
        modulus in prop_oneof![1..4usize, 1..70usize],
        portable: bool,
        count in 1..4usize,
    ) {
        let takes = Vec::from_iter(takes);
        let moves = Moves::Set(SubtractionSet::new(&takes).unwrap());
        let cpu = if portable { Cpu::all().next().unwrap() } else { Cpu::best() };
        check(moves, &naive_nimbers(moves, last), modulus, cpu, count);
    }
}

#[test]
fn long_runs_match_the_rules() {
    let resources = Resources::default();
    let nimbers = |takes: &[u32], last| {
        nimbers(
            Moves::Set(SubtractionSet::new(takes).unwrap()),
            last,
            &resources,
        )
    };
    let mut dice = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        let starts = [dice.u32(1..4), dice.u32(200..900), dice.u32(1_100..5_000)];
        let takes = Vec::from_iter(
            starts
                .into_iter()
                .flat_map(|first| first..first + dice.u32(64..190)),
        );
        let moves = Moves::Set(SubtractionSet::new(&takes).unwrap());
        assert!(
            runs::are_long(&takes) && nimbers(&takes, 4_000) == Ok(naive_nimbers(moves, 4_000))
        );
    }
    let nim = Vec::from_iter(1..=70_000);
    assert!(nimbers(&nim, 65_535).unwrap().into_iter().eq(0..=65_535));
    assert_eq!(
        nimbers(&nim, 65_536),
        Err(laststone::Error::NimberTooLarge.into())
    );
}

#[test]
fn named_sets_match_the_rules_at_word_and_tile_edges() {
    let resources = Resources::default();
    for moves in NAMED {
        let expected = naive_nimbers(moves, 20_000);
        for last in [
            0, 1, 2, 7, 8, 63, 64, 65, 2047, 2048, 2049, 4095, 4096, 16_383, 16_384, 20_000,
        ] {
            let expected = &expected[..=last as usize];
            let (bits, values) = (
                losing_bits(moves, last, &resources),
                nimbers(moves, last, &resources),
            );
            assert!(
                bits.unwrap() == bits_of_zeros(expected),
                "{moves:?} to {last}"
            );
            assert!(values.unwrap() == expected, "{moves:?} to {last}");
        }
    }
}

#[test]
fn moves_at_the_edges_of_words_and_bands_match_the_rules() {
    for modulus in [1, 2] {
        for edge in [64, 2048, 16_384, BLOCK as u32].map(|lag| lag * modulus) {
            let takes = [edge - 1, edge, edge + 1];
            for takes in [&takes[..1], &takes[1..2], &takes[..]] {
                let moves = Moves::Set(SubtractionSet::new(takes).unwrap());
                let expected = naive_nimbers(moves, 3 * u64::from(edge));
                check(moves, &expected, modulus as usize, Cpu::best(), 1);
            }
        }
    }
}

#[test]
fn every_cpu_path_and_thread_count_gives_the_same_squares() {
    let expected = naive_nimbers(Moves::Squares, 2 * BLOCK);
    for cpu in Cpu::all() {
        for (modulus, count) in [(1, 1), (1, 3), (5, 2)] {
            check(Moves::Squares, &expected, modulus, cpu, count);
        }
    }
}

#[test]
fn the_layouts_of_big_tables_match_the_rules() {
    for (moves, modulus, last) in [
        (Moves::Squares, 5, 5 * BLOCK + 40_000),
        (Moves::Squares, 65, 140_000),
        (Moves::Triangular, 15, 70_000),
        (Moves::Primes, 30, 70_000),
    ] {
        check(moves, &naive_nimbers(moves, last), modulus, Cpu::best(), 2);
    }
}

#[test]
fn primes_past_a_block_match_the_cores_sieve() {
    let (last, resources) = (2 * BLOCK + 9_999, threads(2));
    let primes = Vec::from_iter(takes(Moves::Primes, last).map(|take| take as u32));
    let mut expected = vec![0; Table::storage_len(last)];
    Table::build(
        Moves::Set(SubtractionSet::new(&primes).unwrap()),
        last,
        &mut expected,
    )
    .unwrap();
    assert!(losing_bits(Moves::Primes, last, &resources).unwrap() == expected);
}

/// The losing heaps are OEIS A030193.
#[test]
fn squares_have_the_published_numbers_of_losing_heaps() {
    let mut shorter = Vec::new();
    for (last, count) in [
        (100_000, 2_781),
        (1_000_000, 13_952),
        (10_000_000, 69_489),
        (100_000_000, 346_814),
    ] {
        let mut bits = losing_bits(Moves::Squares, last, &threads(2)).unwrap();
        assert_eq!(
            bits.iter().map(|byte| byte.count_ones()).sum::<u32>(),
            count
        );
        assert!(
            bits.starts_with(&shorter),
            "the table to {last} starts differently"
        );
        bits.pop();
        shorter = bits;
    }
}

/// The nim-values are OEIS A014586.
#[test]
fn squares_have_the_published_largest_nimber() {
    let values = nimbers(Moves::Squares, 999_999, &threads(2)).unwrap();
    assert_eq!(values.iter().max(), Some(&168));
}

#[test]
fn members_are_the_cores_and_fit_their_estimate() {
    for moves in NAMED {
        for last in [0, 1, 2, 3, 8, 27, 113, 50_000] {
            assert!(takes(moves, last).count() <= estimate::move_count(moves, last) as usize);
            assert!(takes(moves, last).eq(moves.up_to(last)));
        }
    }
}

#[test]
fn work_past_the_limits_is_refused() {
    let resources = Resources::default();
    let over_memory = |error| matches!(error, Some(Error::OverMemory { .. }));
    for (moves, last) in [
        (Moves::Squares, 10_000_000_000_000),
        (Moves::Primes, 10_000_000_000),
    ] {
        assert!(over_memory(losing_bits(moves, last, &resources).err()));
    }
    let unlimited = Resources::default()
        .with_memory(u64::MAX)
        .with_budget(u64::MAX);
    for moves in NAMED {
        assert!(over_memory(losing_bits(moves, u64::MAX, &resources).err()));
        assert!(over_memory(nimbers(moves, u64::MAX, &resources).err()));
        assert!(losing_bits(moves, u64::MAX, &unlimited).is_err());
    }
    let result = nimbers(Moves::Squares, 1_000_000, &resources.with_budget(1_000));
    assert!(matches!(result, Err(Error::OverBudget { .. })));
}

#[test]
fn the_most_moves_of_one_sweep_give_the_largest_value() {
    let takes = Vec::from_iter(1..=few::MOST_MOVES as u32);
    let moves = Moves::Set(SubtractionSet::new(&takes).unwrap());
    check(moves, &naive_nimbers(moves, 200), 1, Cpu::best(), 1);
}

#[test]
fn the_promised_sizes_are_admitted() {
    for estimate in [
        Estimate::outcomes(Moves::Squares, 1 << 32),
        Estimate::nimbers(Moves::Squares, 1 << 26),
    ] {
        assert_eq!(
            Resources::default().check_limits(estimate.bytes(2), estimate.steps()),
            Ok(())
        );
    }
}

#[test]
fn progress_adds_up_to_its_total() {
    #[derive(Default)]
    struct Left(Mutex<Option<u64>>);
    impl Progress for Left {
        fn start(&self, _: &'static str, total: u64) {
            *self.0.lock().unwrap() = Some(total);
        }
        fn advance(&self, units: u64) {
            *self.0.lock().unwrap().as_mut().unwrap() -= units;
        }
        fn finish(&self) {}
    }
    let left = Arc::new(Left::default());
    let resources = threads(2).with_progress(left.clone());
    losing_bits(Moves::Cubes, 3 * BLOCK, &resources).unwrap();
    assert_eq!(left.0.lock().unwrap().take(), Some(0));
    nimbers(Moves::Cubes, 3 * BLOCK, &resources).unwrap();
    assert_eq!(left.0.lock().unwrap().take(), Some(0));
}
