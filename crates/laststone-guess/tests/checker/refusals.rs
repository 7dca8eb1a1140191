//! What the checker must refuse, whatever the search proposes.

use std::sync::Arc;

use laststone_base::{Error, Of};
use laststone_check::{Checker, Logic, MAY_NOT_END, Moves, NO_SUM, Proof, System};
use laststone_guess::Search;
use laststone_rules::Written;
use laststone_rules::expression::Expr;

use crate::{meter, prove, tables};

fn checker(logic: Logic, game: &str, region: &str, measure: &[&str]) -> Result<Checker, Error> {
    let game = Arc::new(Written::parse(game).unwrap());
    let read = |text: &&str| Expr::parse(text, &game.names).unwrap();
    let moves = Moves::new(logic, &game)?.within(logic, &[read(&region)])?;
    Checker::new(logic, moves, &Vec::from_iter(measure.iter().map(read)))
}

#[test]
fn a_region_must_be_closed_and_a_measure_must_be_natural_and_fall() {
    let (system, meter) = (System::BINARY, &meter(u64::MAX));
    let refusal =
        |game, region, measure| checker(Logic { system, meter }, game, region, measure).err();
    let leaves = Some(Error::NoProof("a move leaves the region"));
    assert_eq!(refusal("n -> n-2", "n % 2 == 1", &["n"]), None);
    assert_eq!(
        refusal("n -> n-2; n-1 if n == 1000001", "n % 2 == 1", &["n"]),
        leaves
    );
    assert_eq!(refusal("n -> n-2 plus 0", "n % 2 == 1", &["n"]), leaves);
    assert_eq!(refusal("n -> n+1 if n < 9", "n <= 9", &["9 - n"]), None);
    assert_eq!(refusal("n -> n+1", "1", &["9 - n"]), Some(MAY_NOT_END));
    assert_eq!(refusal("n -> n-1", "1", &[]), Some(MAY_NOT_END));
    assert_eq!(refusal("a,b -> a-1,2*b; a,b-1", "1", &["a", "b"]), None);
    assert_eq!(
        refusal("a,b -> a-1,2*b; a,b-1", "1", &["b", "a"]),
        Some(MAY_NOT_END)
    );
    assert_eq!(
        refusal("a,b -> a-1,2*b; a,b-1", "1", &["99*a + b"]),
        Some(MAY_NOT_END)
    );
}

#[test]
fn a_sum_needs_independent_heaps_and_the_proofs_of_those_heaps() {
    let (system, meter) = (System::BINARY, &meter(u64::MAX));
    let logic = Logic { system, meter };
    let search = |game: &Arc<Written>, of, region: Option<&Expr>| {
        Search::new(Arc::clone(game), of, region, &tables, meter).run()
    };
    let sum = |game,
               region,
               groups: &[Vec<usize>],
               prove: &dyn Fn(&Arc<Written>) -> Result<Proof, Error>| {
        checker(logic, game, region, &["a + b"])
            .unwrap()
            .sum(logic, groups, &[0, 0], prove)
            .err()
    };
    let (heaps, nim) = ([vec![0], vec![1]], "a,b -> a-t,b; a,b-t");
    let honest = |game: &Arc<Written>| search(game, Of::Nimbers, None);
    assert_eq!(sum(nim, "1", &heaps, &honest), None);
    assert_eq!(sum(nim, "b < 4", &heaps, &honest), None);
    for tied in [
        "a,b -> a-t,b; a,b-t; a-1,b-1",
        "a,b -> a-t,b if b != 1000001; a,b-t",
        "a,b -> a-1-b%2,b if a >= 2; a,b-t",
        "a,b -> a-x,b for x in 1..b; a,b-t",
        "a,b -> a-t,b plus 0,b; a,b-t",
    ] {
        let checker = checker(logic, tied, "1", &["a + b"]);
        let refusal = checker.and_then(|it| it.sum(logic, &heaps, &[0, 0], honest));
        assert!(refusal.is_err(), "{tied}");
    }
    assert_eq!(sum(nim, "1", &[vec![0]], &honest), Some(NO_SUM));
    assert_eq!(sum(nim, "1", &[vec![0], vec![0, 1]], &honest), Some(NO_SUM));

    let small = Expr::parse("n < 9", &["n"]).unwrap();
    let another = Arc::new(Written::parse("n -> n-1").unwrap());
    assert_eq!(sum(nim, "1", &heaps, &|_| honest(&another)), Some(NO_SUM));
    assert_eq!(
        sum(nim, "1", &heaps, &|game| search(game, Of::Outcomes, None)),
        Some(NO_SUM)
    );
    assert_eq!(
        sum(nim, "1", &heaps, &|game| search(
            game,
            Of::Nimbers,
            Some(&small)
        )),
        Some(NO_SUM)
    );
}

#[test]
fn a_claim_about_a_sum_is_judged_heap_by_heap() {
    let game = "a,b,c -> a-t,b,c if t <= 28; a,b-t,c if t <= 28; a,b,c-t if t <= 28";
    let (proof, _) = prove(
        &game.parse().unwrap(),
        Of::Outcomes,
        "",
        &meter(200_000_000),
    )
    .unwrap();
    assert_eq!(proof.summands().len(), 3);
    let is_proved = |of, claim| {
        let claim = Expr::parse(claim, &["a", "b", "c"]).unwrap();
        proof
            .differences(of, &claim, &meter(20_000_000))
            .is_ok_and(|wrong| wrong.is_empty())
    };
    assert!(is_proved(Of::Outcomes, "(a%29 xor b%29 xor c%29) == 0"));
    assert!(is_proved(Of::Outcomes, "c%29 == (b%29 xor a%29)"));
    assert!(is_proved(Of::Nimbers, "a%29 xor b%29 xor c%29"));
    assert!(!is_proved(Of::Misere, "(a%29 xor b%29 xor c%29) == 0"));
    for wrong in [
        "a%29 == b%29",
        "(a%29 xor b%29 xor c%28) == 0",
        "(a%29 xor b%29 xor c%29) == 1",
        "(a%29 xor b%29 xor c%29) == (a + b > 1000001)",
    ] {
        assert!(!is_proved(Of::Outcomes, wrong), "{wrong}");
    }
}
