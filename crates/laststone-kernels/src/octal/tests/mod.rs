//! The kernel against the core's plain table, and against published values.

mod long;

use std::num::NonZeroUsize;

use laststone::OctalTable;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::solver::Solver;
use super::*;
use crate::tile::TILE_BITS;

fn game(code: &str) -> Octal {
    let digits = code
        .bytes()
        .filter(u8::is_ascii_digit)
        .map(|digit| digit - b'0');
    Octal::new(&digits.collect::<Vec<_>>()).unwrap()
}

fn on_threads(threads: usize) -> Resources {
    Resources::default().with_threads(NonZeroUsize::new(threads).unwrap())
}

fn listed(values: &OctalValues, last: u64) -> Vec<u32> {
    (0..=last).map(|heap| values.nimber(heap).get()).collect()
}

fn assert_agrees_with_the_plain_table(game: Octal, last: u64) {
    let mut storage = vec![0; OctalTable::storage_len(last)];
    let table = OctalTable::build(game, last, &mut storage).unwrap();
    let plain: Vec<_> = (0..=last)
        .map(|heap| table.nimber(heap).unwrap().get())
        .collect();
    for (cpu, threads) in Cpu::all().zip([2, 1, 2]) {
        let (mut values, resources) = (OctalValues::on(game, cpu), on_threads(threads));
        for last in [0, last / 3, last / 4, last] {
            values.reach(last, &resources).unwrap();
        }
        assert!(listed(&values, last) == plain, "{game} on {cpu:?}");
        for (heap, value) in [(last, 0), (last - 1, 1), (last / 2, 2), (7, 0)] {
            let plain = table.moves_to(heap, Nimber::new(value.into())).unwrap();
            assert!(values.moves_to(heap, value).eq(plain.map(Ok)), "{game}");
        }
        if let Some(period) = table.period() {
            assert_eq!(values.prove_period(&resources), Ok(period), "{game}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1378),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_game_agrees_with_the_plain_table(code in "[04]\\.[0-7]{1,4}|0\\.0{0,59}[0-7]{4}") {
        assert_agrees_with_the_plain_table(game(&code), 1_500);
    }
}

#[test]
fn games_whose_runs_are_cut_short_agree_with_the_plain_table() {
    for code in ["0.16", "0.56", "0.354", "0.104", "0.106", "0.054", "0.156"] {
        assert_agrees_with_the_plain_table(game(code), 8_000);
    }
}

#[test]
fn published_periods_are_proved_and_guy_and_smith_agree() {
    let published = [
        ("0.77", 71, 12),
        ("0.156", 3_479, 349),
        ("0.127", 46_578, 4),
        ("0.16", 105_351, 149_459),
        ("0.56", 326_640, 144),
    ];
    for (code, preperiod, length) in published {
        let (game, resources) = (game(code), on_threads(2));
        let period = Period::new(preperiod, length).unwrap();
        assert_eq!(OctalValues::new(game).prove_period(&resources), Ok(period));

        let heaps = (2 * (preperiod + length) + game.largest_take()) as usize;
        let mut values = vec![0; heaps + TILE_BITS];
        Solver::new(game, Cpu::best())
            .solve(&mut values, heaps, u64::MAX, &resources)
            .unwrap();
        assert_eq!(game.period(&values[..heaps]), Some(period));
    }
}

/// These need several pages of values. One wrong value would soon change all that follow it.
#[test]
fn games_with_large_values_end_as_the_ogsolve_crate_has_them() {
    for (code, last_six) in [
        ("0.6", [8, 44, 163, 20, 30, 74]),
        ("0.376", [33, 17, 32, 16, 33, 17]),
    ] {
        let mut values = OctalValues::new(game(code));
        values.reach(60_000, &on_threads(2)).unwrap();
        assert_eq!(listed(&values, 60_000)[59_995..], last_six);
    }
}

/// Its rare heaps reach far past a block, and are enough to be shared among threads.
#[test]
fn distant_rare_heaps_give_the_same_values_on_any_cpu_and_threads() {
    let (game, last) = (game("0.6"), 26_000);
    let mut plain = vec![0u32; last + 1];
    for heap in 2..=last {
        let (rest, mut seen) = (&plain[..heap], [false; 512]);
        // Beside a part of 0, the rest is left whole.
        for (smaller, larger) in rest[..heap.div_ceil(2)].iter().zip(rest.iter().rev()) {
            seen[(smaller ^ larger) as usize] = true;
        }
        plain[heap] = seen.iter().position(|seen| !seen).unwrap() as u32;
    }
    for (cpu, threads) in Cpu::all().zip([1, 5]) {
        let mut values = OctalValues::on(game, cpu);
        values.reach(last as u64, &on_threads(threads)).unwrap();
        assert!(listed(&values, last as u64) == plain, "{cpu:?}");
    }
}

#[test]
fn grundys_game_agrees_with_the_plain_table_and_has_its_published_largest_value() {
    assert_agrees_with_the_plain_table(Octal::GRUNDY, 5_000);
    let mut values = OctalValues::new(Octal::GRUNDY);
    values.reach(763_622, &on_threads(2)).unwrap();
    let values = listed(&values, 763_622);
    assert_eq!(values.iter().position(|&value| value >= 231), Some(763_622));
}

#[test]
fn a_period_answers_a_huge_heap() {
    let mut kayles = OctalValues::new(Octal::KAYLES);
    kayles.reach(u64::MAX, &Resources::default()).unwrap();
    assert_eq!(kayles.nimber(u64::MAX), Nimber::new(8));
    let split = kayles.moves_to(u64::MAX, 0).next().unwrap().unwrap();
    assert!(Octal::KAYLES.allows(u64::MAX, split));
    assert_eq!(
        kayles.nimber(split.leaves[0]),
        kayles.nimber(split.leaves[1])
    );
}

#[test]
fn a_search_that_runs_out_is_undecided_and_can_go_on() {
    let limits = [
        Resources::default().with_budget(1_000_000),
        Resources::default().with_memory(300_000),
    ];
    for limited in limits {
        let mut values = OctalValues::new(game("0.56"));
        let Err(Error::NoPeriodYet { searched, .. }) = values.prove_period(&limited) else {
            panic!("the limit was passed");
        };
        assert!((500..150_000).contains(&searched), "{searched}");
        let period = values.prove_period(&limited.with_budget(u64::MAX).with_memory(u64::MAX));
        assert_eq!(period.map(Period::preperiod), Ok(326_640));
    }
}

#[test]
fn what_cannot_fit_is_refused() {
    let resources = Resources::default();
    let refusal = OctalValues::new(Octal::GRUNDY).reach(u64::MAX, &resources);
    assert!(matches!(refusal, Err(Error::OverMemory { .. })));
    let refusal = OctalValues::new(game("0.007")).reach(100_000, &resources.with_budget(1_000_000));
    assert!(matches!(refusal, Err(Error::OverBudget { .. })));
}
