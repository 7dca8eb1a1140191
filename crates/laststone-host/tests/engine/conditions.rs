//! The language of conditions, against the same expressions in Rust.

use laststone_host::{Engine, Error, Game, Ply, Sequence, Shape, Span};
use proptest::prelude::*;

use crate::{game, seeded, sum};

/// An expression in full brackets, and its value for t = 5 and n = 12 unless it has none.
fn any_expression() -> impl Strategy<Value = (String, Option<i64>)> {
    let number = prop_oneof![6 => 0..9i64, 1 => 60..66i64, 1 => 0..i64::MAX];
    let leaf = prop_oneof![
        Just(("t".to_owned(), Some(5))),
        Just(("n".to_owned(), Some(12))),
        number.prop_map(|number| (number.to_string(), Some(number))),
    ];
    leaf.prop_recursive(4, 16, 2, |inner| {
        let signs = "+ - - * // % ** << >> & | xor < <= == != > >= && ||".split(' ');
        let sign = prop::sample::select(Vec::from_iter(signs));
        (inner.clone(), sign, inner).prop_map(|((left, a), sign, (right, b))| {
            let value = a.and_then(|a| match (sign, a) {
                ("&&", 0) => Some(0),
                ("||", _) if a != 0 => Some(1),
                _ => apply(a.into(), sign, b?.into())?.try_into().ok(),
            });
            (format!("({left} {sign} {right})"), value)
        })
    })
}

fn apply(a: i128, sign: &str, b: i128) -> Option<i128> {
    let floor = || (b != 0).then(|| (a * b.signum()).div_euclid(b.abs()));
    let power = |a: i128| match (a, b) {
        _ if b < 0 => None,
        (-1..=1, 1..) => Some(if b % 2 == 0 { a * a } else { a }),
        _ => a.checked_pow(b.try_into().ok()?),
    };
    Some(match sign {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "//" => floor()?,
        "%" => a - floor()? * b,
        "**" => power(a)?,
        "<<" if a == 0 && b >= 0 => 0,
        "<<" => a.checked_mul(power(2)?)?,
        ">>" => (b >= 0).then(|| a >> b.min(100))?,
        "&" => a & b,
        "|" => a | b,
        "xor" => a ^ b,
        "<" => (a < b).into(),
        "<=" => (a <= b).into(),
        "==" => (a == b).into(),
        "!=" => (a != b).into(),
        ">" => (a > b).into(),
        ">=" => (a >= b).into(),
        _ => (b != 0).into(),
    })
}

/// Whether 5 may be taken from 12.
fn holds(condition: &str) -> Result<bool, Error> {
    let mut position = sum(&format!("where n > 0 && ({condition})"), [12]);
    match position.play(Ply::new(0, 5, Shape::Take)) {
        Err(Error::IllegalMove) => Ok(false),
        played => played.map(|()| true),
    }
}

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn values_and_faults((text, value) in any_expression()) {
        let expected = value.map_or("0".into(), |value| format!("~{} + 1 - 1", !value));
        let expected = if value == Some(i64::MAX) || value == Some(i64::MIN) { return Ok(()) } else { expected };
        match holds(&format!("{text} == {expected}")) {
            Err(Error::Condition { take: 5, heap: 12, .. }) => prop_assert_eq!(value, None),
            holds => prop_assert_eq!((holds, value.is_some()), (Ok(true), true)),
        }
    }
}

#[test]
fn precedence_and_functions() {
    for truth in [
        "t & 1 == 1",
        "1 + 2 * 3 << 1 == 14",
        "-2 ** 2 == -4 && 2 ** 3 ** 2 == 512",
        "1 <= t < n <= 12 && !(1 < n < t)",
        "not t == 4 and t mod 2",
        "1 < (t & n) < 5 && (t == 5) | (n == 5)",
        "n ^ t == 9 && 10^3 == 1e3",
        "n - t - 1 == 6 && n / t // 2 == 1 && -7 // 2 == -4 && -7 % 2 == 1",
        "T ≤ N ≠ 3",
        "gcd(n, -8) == 4 && min(t, n) == 5 && max(t, n) == 12 && abs(t - n) == 7",
        "isqrt(n) == 3 && popcount(n) == 2 && digit_sum(n) == 3",
        "has_digit(n, 2) && !has_digit(n, 0) && has_digit(0, 0)",
        "is_prime(t) && !is_prime(1) && !is_prime(-5) && is_prime(2^61-1)",
        "is_square(t - 1) && !is_square(-4) && is_power(1, 7) && is_power(t * 25, t) && !is_power(0, 2)",
    ] {
        assert_eq!(holds(truth), Ok(true), "{truth}");
    }
}

#[test]
fn a_plain_set_is_that_set() {
    for (condition, set) in [
        ("where t <= 3", "1-3"),
        ("WHERE(t == 1 || t == 3 or 7 <= t < 9)", "1,3,7,8"),
        ("where t % 2 == 1 && 10 > t", "1,3,5,7,9"),
        ("where t == 1 || is_prime(t)", "1,primes"),
        (
            "where is_square(t) || is_power(t, 2)",
            "powers-of-2,squares",
        ),
    ] {
        assert_eq!(game(condition), game(set));
    }
    let count = |name| Engine::default().count_losing(&Span::new(game(name), 0, 300_000));
    assert_eq!(count("where isqrt(t) ** 2 == t"), count("squares"));
}

#[test]
fn a_mistake_is_pointed_at() {
    for (text, cause, marked) in [
        ("where t <= n/", "found the end", ""),
        ("where t = 3", "an operator", "="),
        ("where t < x + 1", "not known", "x"),
        ("where 2t < n", "not a whole number", "2t"),
        ("where (t < n", "expected ')'", ""),
        ("where gcd(t) > 1", "second number", ")"),
        ("where t^2 < n", "two things", "^"),
        ("where t == 1 | t == 3", "cannot join", "=="),
        ("where t > 1 & t < n", "cannot join", "<"),
        ("where t ≤ é", "not known", "é"),
    ] {
        let error = text.parse::<Game>().unwrap_err().to_string();
        let lines = Vec::from_iter(error.lines());
        let above = lines[1]
            .chars()
            .zip(lines[2].chars())
            .filter(|pair| pair.1 == '^');
        assert_eq!(
            String::from_iter(above.map(|pair| pair.0)),
            marked,
            "{error}"
        );
        assert!(lines[0].contains(cause), "{error}");
    }
    let chains = "1<(".repeat(30) + "t" + &")<1".repeat(30);
    for text in [
        "(".repeat(40),
        "-".repeat(900),
        "t+".repeat(600),
        chains,
        "t < 2^63".into(),
    ] {
        assert!(
            format!("where {text}")
                .parse::<Game>()
                .unwrap_err()
                .is_limit()
        );
    }
}

#[test]
fn a_fault_names_the_take_and_the_heap() {
    for (name, message) in [
        ("where n // (t - 3) > 0", "divides by zero at t = 3, n = 3"),
        ("where 1 << t > 5", "overflows 64 bits at t = 63, n = 100"),
    ] {
        let error = Engine::default().solve(&sum(name, [100])).unwrap_err();
        assert!(error.to_string().ends_with(message), "{error}");
    }
}

#[test]
fn a_pattern_is_observed_and_never_proved() {
    let (divisor, mut engine) = (game("where n % t == 0 && t < n"), Engine::default());
    let proved = engine.period(&divisor, Sequence::Outcomes);
    assert!(matches!(proved, Err(Error::NoProof(_))));
    let pattern = "in heaps 0 to 10,000: losing exactly when n is odd or n is 0";
    assert_eq!(
        engine.observe(&divisor, Sequence::Outcomes),
        Ok(Some(pattern.into()))
    );
    assert_eq!(engine.observe(&game("primes"), Sequence::Nimbers), Ok(None));
    let far = engine.solve(&sum("where t*t <= n", [1 << 40]));
    assert!(matches!(far, Err(Error::OverMemory { .. })), "{far:?}");
}
