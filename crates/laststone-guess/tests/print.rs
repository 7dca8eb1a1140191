//! Every expression that is printed reads back with the same values.

use laststone_rules::Series;
use laststone_rules::expression::Binary::*;
use laststone_rules::expression::{Expr, Unary};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const NAMES: [&str; 3] = ["a", "b", "c2"];

fn any_expr() -> impl Strategy<Value = Expr> {
    use Unary::*;
    let unary = [
        Negate, Not, Complement, Abs, Isqrt, Popcount, DigitSum, IsPrime, IsSquare,
    ];
    let binary = [
        Or, Or, And, And, Equal, Equal, Unequal, Less, AtMost, Greater, AtLeast, BitOr, Xor,
        BitAnd, ShiftLeft, ShiftRight, Add, Subtract, Multiply, Divide, Remainder, Power, Gcd, Min,
        Max, IsPower, HasDigit,
    ];
    let texts = ["a == 1", "a == -2", "1 <= a <= 3", "b in {0,2}"];
    let leaf = prop_oneof![
        4 => (-3..6i64).prop_map(Expr::Number),
        1 => select(&[i64::MIN, i64::MAX][..]).prop_map(Expr::Number),
        6 => (0..3usize).prop_map(Expr::Variable),
        3 => select(texts.to_vec()).prop_map(|text| Expr::parse(text, &NAMES).unwrap()),
    ];
    leaf.prop_recursive(4, 24, 3, move |inner| {
        let [a, b, c] = [(); 3].map(|()| inner.clone());
        prop_oneof![
            2 => (select(unary.to_vec()), a.clone()).prop_map(|(it, a)| Expr::unary(it, a)),
            8 => (select(binary.to_vec()), a.clone(), b.clone())
                .prop_map(|(it, a, b)| Expr::binary(it, a, b)),
            1 => [a.clone(), b, c].prop_map(|all| Expr::If(Box::new(all))),
            1 => a.prop_map(|a| Expr::In(Box::new(a), Series::SQUARES)),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn it_reads_back(expr in any_expr(), positions in any::<[[u8; 3]; 6]>()) {
        let text = expr.text(&NAMES);
        let read = Expr::parse(&text, &NAMES);
        prop_assert!(read.is_ok(), "{text}: {read:?}");
        for position in positions.map(|numbers| numbers.map(|it| i64::from(it % 5))) {
            prop_assert_eq!(read.as_ref().unwrap().value(&position), expr.value(&position), "{}", text);
        }
    }
}

#[test]
fn it_has_few_brackets() {
    for text in [
        "a % 11 == b % 11",
        "1 <= a % 800 <= 300",
        "a % 7 not in {0,2..4}",
        "(a & (a + 1)) == 0",
        "(a + b) % 3 + 3 * ((a // 3) ^ (b // 3))",
        "a == 0 && b > 1 || a - (b - 1) > -3",
        "a > 1 ? a xor 1 : b == 0 ? 2 : min(a, b)",
    ] {
        assert_eq!(Expr::parse(text, &NAMES).unwrap().text(&NAMES), text);
    }
}
