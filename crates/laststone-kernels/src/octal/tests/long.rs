//! Runs that forget, and runs that go on from a checkpoint, against a whole table.

use crate::tests::Log;

use super::*;

/// Room for a run of a game with small values, and for no table of 700,000 heaps beside it.
fn cramped(threads: usize) -> Resources {
    on_threads(threads).with_memory(2_000_000)
}

fn whole(game: Octal, last: u64) -> OctalValues {
    let mut values = OctalValues::new(game);
    values.reach(last, &on_threads(1)).unwrap();
    values
}

/// A run that has forgotten all that it could on the way to `heap`.
fn forgetful(game: Octal, heap: u64, resources: &Resources) -> OctalValues {
    let mut values = OctalValues::new(game);
    values.solve_to(heap, resources).unwrap();
    values
}

fn winning_moves(values: &OctalValues, heap: u64) -> Vec<Result<Split, Error>> {
    values.moves_to(heap, 0).take(3).collect()
}

#[test]
fn a_run_that_forgets_proves_the_same_periods_and_recalls_any_heap() {
    for code in ["0.16", "0.56", "0.127"] {
        let game = game(code);
        let (mut table, roomy) = (OctalValues::new(game), on_threads(1));
        let mut values = OctalValues::new(game);
        let resuming = Log::default().resuming(None, &cramped(2));
        assert_eq!(values.prove_period(&resuming), table.prove_period(&roomy));
        let is_replayed = matches!(values.state, State::Periodic(Periodic::Replayed(_)));
        assert!(is_replayed || code == "0.127", "{code}");
        let outcomes = table.prove_outcome_period(&roomy);
        assert_eq!(values.prove_outcome_period(&resuming), outcomes, "{code}");
        for heap in [u64::MAX, 5, 300_001, 100_000, 100_001, 1 << 40, 20_000] {
            values.reach(heap, &resuming).unwrap();
            assert_eq!(values.nimber(heap), table.nimber(heap), "{code} {heap}");
            assert_eq!(winning_moves(&values, heap), winning_moves(&table, heap));
        }

        // With no checkpoint, a table that fits is made again.
        let resources = cramped(1);
        let mut values = forgetful(game, 100_000, &resources);
        assert_eq!(values.prove_period(&resources), table.prove_period(&roomy));
        assert!(listed(&values, 400_000) == listed(&table, 400_000));
    }
}

#[test]
fn a_tally_and_far_heaps_need_no_table() {
    for code in ["0.167", "0.106"] {
        let (game, last) = (game(code), 1_200_000);
        let table = whole(game, last);
        let tally = Tally::new(1, last + 1, true);
        let tally = OctalValues::new(game).tally(tally, &cramped(2)).unwrap();
        let listed = listed(&table, last);
        let mut heaps = 0;
        for first in &tally.firsts {
            let mut found = (1..=last).filter(|&heap| listed[heap as usize] == first.value.into());
            assert_eq!(found.next(), Some(first.heap));
            assert_eq!(found.count() as u64 + 1, tally.count(first));
            assert_eq!(first.best().map(Ok), table.moves_to(first.heap, 0).next());
            heaps += tally.count(first);
        }
        assert_eq!(heaps, last);

        let (mut values, resources) = (OctalValues::new(game), cramped(1));
        values.approach(last - 100_000, last, &resources).unwrap();
        for heap in (last - 100_000..=last).step_by(997).chain([100_000]) {
            values.reach(heap, &resources).unwrap();
            assert_eq!(values.nimber(heap), table.nimber(heap));
            assert_eq!(winning_moves(&values, heap), winning_moves(&table, heap));
        }
    }
}

#[test]
fn moves_that_may_leave_a_forgotten_heap_end_in_an_error() {
    let (game, heap, resources) = (game("0.167"), 200_000, cramped(1));
    let values = forgetful(game, heap, &resources);
    let mut moves = Vec::from_iter(values.moves_to(heap, 0));
    assert_eq!(moves.pop(), Some(Err(Error::unsettled(heap))));
    assert!(moves.len() > 100);
    assert!(
        whole(game, heap)
            .moves_to(heap, 0)
            .take(moves.len())
            .eq(moves)
    );
}

/// The last two rare heaps of 0.354 are 1,096 and 3,227. In 0.56 the first 64 is at heap 22,778.
#[test]
fn a_rare_heap_starts_the_run_again_and_a_new_bit_does_not() {
    let resources = on_threads(1);
    for (code, solved, kept, starts_again) in [
        ("0.354", 2_700, 1_280, true),
        ("0.56", 20_000, 8_192, false),
    ] {
        let (game, last) = (game(code), 23_000);
        let mut values = whole(game, solved);
        let search = values.search(&resources).unwrap().unwrap();
        assert!(search.forget(kept, &resources).unwrap().is_none());
        values.solve_to(last, &resources).unwrap();
        let search = values.search(&resources).unwrap().unwrap();
        assert_eq!(search.is_whole(), starts_again, "{code}");
        let table = whole(game, last);
        assert!((last - 500..=last).all(|heap| values.nimber(heap) == table.nimber(heap)));
    }
}

/// The first 65 of 0.205 needs a move to 64, which must leave one of a few forgotten heaps.
#[test]
fn a_heap_that_cannot_be_settled_ends_the_run() {
    let (heap, resources) = (4_227_929, on_threads(2).with_memory(3_000_000));
    let mut values = forgetful(game("0.205"), heap - 1, &resources);
    assert_eq!(values.findings().unwrap().largest, 64);
    assert_eq!(values.reach(heap, &resources), Err(Error::unsettled(heap)));
}

#[test]
fn every_checkpoint_leads_to_the_same_end() {
    let search = |code, resources: &Resources| {
        let mut values = OctalValues::new(game(code));
        let period = values.prove_period(resources);
        (period, values.findings())
    };
    for (code, budget) in [
        ("0.16", u64::MAX),
        ("0.167", 4_000_000),
        ("0.007", 3_000_000),
    ] {
        let (log, limits) = (Log::default(), |n| cramped(n).with_budget(budget));
        let end = search(code, &log.resuming(None, &limits(1)));
        assert_eq!(end.0.is_ok(), code == "0.16");
        assert_eq!(search(code, &on_threads(1).with_budget(budget)), end);
        for saved in log.sample(6) {
            let resources = Log::default().resuming(Some(&saved), &limits(3));
            assert_eq!(search(code, &resources), end);
        }
    }
}

#[test]
fn a_tally_goes_further_from_any_checkpoint_but_not_back() {
    let tally = |end, resources: &Resources| {
        OctalValues::new(game("0.167")).tally(Tally::new(9, end, true), resources)
    };
    let log = Log::default();
    tally(200_001, &log.resuming(None, &cramped(1))).unwrap();
    let (further, saved) = (tally(300_000, &on_threads(1)), log.sample(4));
    let resuming = |saved| Log::default().resuming(saved, &cramped(2));
    for saved in &saved {
        assert_eq!(tally(300_000, &resuming(Some(saved))), further);
    }
    let refusal = tally(200_000, &resuming(saved.last())).unwrap_err();
    assert!(refusal.to_string().contains("has come to heap 200000"));
}

#[test]
fn the_memory_that_is_held_does_not_grow_with_the_heaps() {
    let held = |end| {
        let (mut values, resources) = (OctalValues::new(game("0.106")), cramped(1));
        let resources = Log::default().resuming(None, &resources);
        values.tally(Tally::new(0, end, false), &resources).unwrap();
        2_000_000 - resources.free_memory()
    };
    let (short, long) = (held(400_000), held(4_000_000));
    assert!(long < short + short / 10, "{short} {long}");
}
