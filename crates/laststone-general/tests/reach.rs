//! Known values, within limits that only the right method meets.

use laststone_base::{Error, Of, Resources};
use laststone_general::General;
use laststone_rules::{Area, Bounds, Listing};

fn solver(game: &str, of: Of) -> General {
    General::new(&game.parse().unwrap(), of)
}

fn limits(bytes: u64, steps: u64) -> Resources {
    Resources::default().with_memory(bytes).with_budget(steps)
}

#[test]
fn a_table_takes_a_byte_and_a_few_steps_for_each_outcome() {
    for (game, width, last, losses) in [
        (
            "n -> n-1; n/2; n/3; n*2/5 if n%7==0",
            1,
            10_000_000,
            2_949_082,
        ),
        ("euclid", 2, 2_000, 1_530_629),
    ] {
        let bounds = Bounds::cube(width, 0, last);
        let resources = limits(bounds.positions() + 100_000, 20 * bounds.positions());
        let area = &Area { bounds, test: None };
        let count = solver(game, Of::Outcomes).count_losing(area, &resources);
        assert_eq!(count, Ok(losses), "{game}");
    }
}

#[test]
fn each_number_has_a_bound_of_its_own() {
    let mut remembered = solver("n,s -> n-t,t for t in 1..20 if t != s", Of::Outcomes);
    let resources = limits(500_000, 20_000_000);
    let refusal = remembered.value(&[1_000_000, 0], &resources);
    assert!(
        matches!(
            refusal,
            Err(Error::OverMemory {
                needed: ..22_000_000,
                ..
            })
        ),
        "{refusal:?}"
    );

    // The losses are the heaps from 1 to 300, modulo 800.
    let mut ranged = solver("n,p,q -> n-t,p,q if p<=t<=q || (t==n && n<p)", Of::Misere);
    for (heap, value) in [(65_535, 1), (65_100, 0), (65_101, 1)] {
        assert_eq!(ranged.value(&[heap, 300, 500], &resources), Ok(value));
    }
}

/// LeetCode 464.
#[test]
fn a_search_stops_at_a_winning_move_and_knows_that_a_mask_ends() {
    let game = "n,u -> max(n-k,0),u|1<<k for k in 1..20 if n>0 && u>>k&1==0";
    let value = |steps| solver(game, Of::Outcomes).value(&[200, 0], &limits(10_000_000, steps));
    assert_eq!(value(50_000_000), Ok(0));
    assert!(matches!(value(100_000), Err(Error::OverMemory { .. })));
}

#[test]
fn a_long_line_has_one_loss() {
    let (mut euclid, resources) = (solver("euclid", Of::Outcomes), limits(1_000_000, 100_000));
    for pair in [[2_147_483_647, 3], [997, 2_000_000_000], [1 << 30, 1]] {
        let mut moves = 0;
        let count = &mut |_| {
            moves += 1;
            true
        };
        let mut listing = Listing::new(count);
        euclid.moves(&pair, &mut listing, &resources).unwrap();
        assert!(!listing.is_cut);
        assert_eq!(moves, 1);
    }
}

#[test]
fn a_table_grows_wider_with_its_values() {
    let (mut nim, resources) = (
        solver("n -> n-t", Of::Nimbers),
        limits(5_000_000, 5_000_000),
    );
    for heap in [31, 32, 32_767, 32_768, 70_000] {
        assert_eq!(nim.value(&[heap], &resources), Ok(heap));
    }
}
