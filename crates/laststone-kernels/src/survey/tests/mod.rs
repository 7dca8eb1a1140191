use std::num::NonZeroUsize;

use super::*;

type Row = (Vec<u32>, Option<Period>);

fn rows(max_move: u32, size: Option<u32>, budget: u64, threads: usize) -> Result<Vec<Row>, Error> {
    let resources = Resources::default().with_threads(NonZeroUsize::new(threads).unwrap());
    let mut rows = Vec::new();
    survey(
        max_move,
        size,
        Sequence::Nimbers,
        budget,
        &resources,
        |set, period| {
            rows.push((set.as_slice().to_vec(), period));
            Ok::<_, Error>(())
        },
    )?;
    Ok(rows)
}

#[test]
fn sets_come_by_size_then_in_dictionary_order() {
    let sets: Vec<_> = rows(4, None, 1_000, 1)
        .unwrap()
        .into_iter()
        .map(|row| row.0)
        .collect();
    let expected: [&[u32]; 8] = [
        &[4],
        &[1, 4],
        &[2, 4],
        &[3, 4],
        &[1, 2, 4],
        &[1, 3, 4],
        &[2, 3, 4],
        &[1, 2, 3, 4],
    ];
    assert_eq!(sets, expected);
}

#[test]
fn every_set_is_counted_and_given_once() {
    for max_move in 1..=9 {
        for size in (0..=10).map(Some).chain([None]) {
            let rows = rows(max_move, size, 1_000, 1).unwrap();
            let fits = |others: &u32| size.is_none_or(|size| others.count_ones() + 1 == size);
            let count = (0..1 << (max_move - 1)).filter(fits).count();
            assert_eq!(
                (rows.len(), count_sets(max_move, size)),
                (count, count as u64)
            );
            assert!(rows.is_sorted_by(|a, b| (a.0.len(), &a.0) < (b.0.len(), &b.0)));
        }
    }
}

#[test]
fn rows_agree_with_the_core_on_any_number_of_threads() {
    let alone = rows(16, None, 1 << 20, 1).unwrap();
    assert_eq!(alone, rows(16, None, 1 << 20, 3).unwrap());
    for (moves, period) in alone {
        let set = SubtractionSet::new(&moves).unwrap();
        assert_eq!(
            period,
            Some(Period::of_nimbers(set, 1 << 20, &mut [0; 64]).unwrap())
        );
    }
}

#[test]
fn a_set_past_the_budget_is_undecided() {
    let rows = rows(3, Some(2), 7, 1).unwrap();
    assert_eq!(
        rows,
        [(vec![1, 3], Period::new(0, 2).ok()), (vec![2, 3], None)]
    );
}

#[test]
fn endless_surveys_are_refused() {
    for (max_move, size) in [
        (50, None),
        (u32::MAX, None),
        (1_000, Some(500)),
        (u32::MAX, Some(2)),
        (1_000, Some(4)),
    ] {
        assert!(matches!(
            rows(max_move, size, 100_000_000, 1),
            Err(Error::OverBudget { .. })
        ));
    }
    assert!(matches!(
        rows(u32::MAX, Some(u32::MAX), 1_000, 1),
        Err(Error::OverMemory { .. })
    ));
    assert_eq!(
        rows(0, None, 1_000, 1),
        Err(laststone::Error::ZeroMove.into())
    );
}

#[test]
fn a_failing_reader_ends_the_survey() {
    let (stop, mut calls) = (Error::Undecided { searched: 0 }, 0);
    let result = survey(
        30,
        None,
        Sequence::Outcomes,
        1_000,
        &Resources::default(),
        |_, _| {
            calls += 1;
            if calls == 10 {
                Err(stop.clone())
            } else {
                Ok(())
            }
        },
    );
    assert_eq!((result, calls), (Err(stop), 10));
}

#[test]
fn shards_are_dealt_the_rows_in_turn() {
    for (size, count) in itertools::iproduct!([None, Some(1), Some(3)], [1, 2, 7, 100]) {
        let all = rows(7, size, 1_000, 1).unwrap();
        for number in 1..=count {
            let (shard, mut rows) = (Shard::new(number, count).unwrap(), Vec::new());
            let each = |set: SubtractionSet, period| {
                rows.push((set.as_slice().to_vec(), period));
                Ok::<_, Error>(())
            };
            let resources = Resources::default();
            survey_shard(7, size, shard, Sequence::Nimbers, 1_000, &resources, each).unwrap();
            let dealt = all.iter().skip(number as usize - 1).step_by(count as usize);
            assert!(rows.iter().eq(dealt), "{number}/{count}");
            assert_eq!(shard.share_of(all.len() as u64), rows.len() as u64);
        }
    }
    assert_eq!([0, 4].map(|number| Shard::new(number, 3)), [None; 2]);
}
