//! The terms and tests that short formulas are made of, each list with the simplest first.

use itertools::{Itertools, iproduct};
use laststone_base::units::all_of;

use crate::plus;

/// A test, and its opposite: in the notation, and in words.
pub struct Test {
    pub text: [String; 2],
    pub words: [String; 2],
    /// Whether it is plain enough to qualify any other test.
    pub is_plain: bool,
}

/// Values that a nim-value might have. Each binds at least as tightly as a sum.
pub fn terms(names: &[String], with_any: bool) -> Vec<String> {
    let mut terms = Vec::from_iter(["0".into()].into_iter().chain(sums(names)));
    for x in sums(names).iter().map(|x| bracketed(x)) {
        terms.extend((2..=8).flat_map(|m| [format!("{x} % {m}"), format!("{x} // {m}")]));
    }
    for x in names {
        terms.extend(iproduct!(1..=3, 2..=4).map(|(c, d)| format!("({x} + {c}) // {d}")));
        terms.extend(iproduct!(2..=4, 2..=4).map(|(d, m)| format!("{x} // {d} % {m}")));
        terms.extend([format!("2 * {x}"), format!("({x} & -{x})")]);
        if with_any {
            terms.extend(["popcount", "digit_sum", "isqrt"].map(|f| format!("{f}({x})")));
        }
    }
    terms.extend(
        nim_sums(names)
            .into_iter()
            .map(|(sum, _)| format!("({sum})")),
    );
    terms
}

/// Tests of a position. They compare with small numbers and with the `notable` ones. Some that no
/// automaton can check are among them if `with_any` is set.
pub fn tests(names: &[String], notable: &[i64], with_any: bool) -> Vec<Test> {
    let mut tests = Vec::new();
    for x in names {
        tests.extend((0..=2).flat_map(|c| [equal(x, x, c), less(x, c + 1)]));
        tests.extend([1, 0].map(|r| residue(x, 2, r)));
    }
    for (x, y) in names.iter().tuple_combinations() {
        tests.extend([
            is(format!("{x} == {y}"), x, &format!("equal to {y}")),
            less(x, y),
            less(y, x),
        ]);
    }
    if names.len() > 1 {
        let mut small = less(&format!("({})", names.join(" | ")), 2);
        small.words = ["every number is below 2", "some number is above 1"].map(String::from);
        tests.push(small);
    }
    tests.iter_mut().for_each(|test| test.is_plain = true);

    for (sum, parts) in nim_sums(names) {
        tests.push(equal(
            &format!("({sum})"),
            &format!("the nim-sum of {parts}"),
            0,
        ));
    }
    for x in sums(names) {
        let numbers = (0..=8).chain(notable.iter().copied());
        tests.extend(numbers.flat_map(|c| [equal(&x, &x, c), less(&x, c + 1)]));
        for m in 2..=8 {
            tests.extend((0..m).map(|r| residue(&x, m, r)));
            tests.extend((2..m - 1).map(|r| less(&format!("{} % {m}", bracketed(&x)), r)));
        }
    }
    for x in names {
        let low_bit = format!("({x} & -{x})");
        tests.push(is(
            format!("({x} & ({x} + 1)) == 0"),
            x,
            "one less than a power of 2",
        ));
        tests.push(is(
            format!("({x} & ({x} - 1)) == 0"),
            x,
            "0 or a power of 2",
        ));
        tests.push(is(
            format!("{low_bit} % 3 == 1"),
            x,
            "an odd number times a power of 4",
        ));
        tests.push(is(
            format!("{low_bit} % 3 == 2"),
            x,
            "twice an odd number times a power of 4",
        ));
        for (c, base) in iproduct!([0, 1, -1, 2, -2, 3], 2..=4) {
            let power = format!("is_power({}, {base})", plus(x, c));
            tests.push(is(power, &plus(x, c), &format!("a power of {base}")));
        }
        tests.push(is(
            format!("{x} in fibonacci-numbers"),
            x,
            "a Fibonacci number",
        ));
        if with_any {
            tests.push(is(format!("is_prime({x})"), x, "prime"));
            tests.push(is(format!("is_square({x})"), x, "a square"));
            tests.push(is(format!("{x} in triangular"), x, "a triangular number"));
            tests.push(is(
                format!("popcount({x}) % 2 == 0"),
                &format!("the count of ones in binary {x}"),
                "even",
            ));
        }
    }
    for [x, y] in names
        .iter()
        .permutations(2)
        .filter(|_| names.len() <= 3)
        .map(|pair| [pair[0], pair[1]])
    {
        let others = [
            plus(y, 1),
            plus(y, 2),
            plus(y, 3),
            format!("2 * {y}"),
            format!("2 * {y} + 1"),
            format!("3 * {y}"),
        ];
        tests.extend(
            others
                .iter()
                .flat_map(|other| [equal(x, x, other), less(x, other)]),
        );
        for (m, k) in iproduct!(2..=8, 2..=8).filter(|(m, k)| x < y && (m == k || names.len() == 2))
        {
            let mut test = equal(
                &format!("{x} % {m}"),
                &format!("{x} mod {m}"),
                format!("{y} % {k}"),
            );
            test.words = test.words.map(|words| words.replace('%', "mod"));
            tests.push(test);
        }
        for c in [0, 1] {
            let [x1, y1] = [x, y].map(|name| bracketed(&plus(name, c)));
            let power = |of: &str| format!("the largest power of 2 that divides {of}");
            let mut above = less(y, format!("({x1} & -{x1})"));
            above.words =
                ["below", "at least"].map(|is| format!("{y} is {is} {}", power(&plus(x, c))));
            let same = format!("({x1} & -{x1}) == ({y1} & -{y1})");
            tests.extend([
                above,
                is(
                    same,
                    &power(&plus(x, c)),
                    &format!("that of {}", plus(y, c)),
                ),
            ]);
        }
        tests.push(equal(&format!("({x} & {y})"), &format!("{x} & {y}"), 0));
        if with_any {
            let golden = format!("abs({x} * {x} - {y} * {y}) < {x} * {y}");
            tests.push(is(
                golden,
                &format!("the larger of {x} and {y}"),
                "below the golden ratio times the smaller",
            ));
            tests.push(equal(
                &format!("gcd({x}, {y})"),
                &format!("gcd({x}, {y})"),
                1,
            ));
        }
    }
    tests
}

/// The numbers, and the simplest sums and extremes of several.
fn sums(names: &[String]) -> Vec<String> {
    let mut sums = names.to_vec();
    for (x, y) in names
        .iter()
        .tuple_combinations()
        .filter(|_| names.len() <= 3)
    {
        sums.extend([
            format!("{x} + {y}"),
            format!("abs({x} - {y})"),
            format!("{x} - {y}"),
        ]);
        sums.extend(["min", "max"].map(|f| format!("{f}({x}, {y})")));
    }
    if names.len() > 2 {
        sums.push(names.join(" + "));
    }
    sums
}

/// Each with its parts in words.
fn nim_sums(names: &[String]) -> Vec<(String, String)> {
    let mut lists = Vec::from_iter(
        names
            .iter()
            .cloned()
            .powerset()
            .filter(|some| some.len() > 1),
    );
    let shifted = [1, -1].map(|c| plus("", c));
    let divided = (2..=8).flat_map(|m| [format!(" % {m}"), format!(" // {m}")]);
    for change in shifted
        .into_iter()
        .chain(divided)
        .filter(|_| names.len() > 1)
    {
        lists.push(names.iter().map(|x| format!("{x}{change}")).collect());
    }
    let sum = |parts: Vec<String>| {
        (
            parts.iter().map(|x| bracketed(x)).join(" ^ "),
            all_of(parts).replace('%', "mod"),
        )
    };
    lists.into_iter().map(sum).collect()
}

fn bracketed(term: &str) -> String {
    match term.contains(' ') && !term.ends_with(')') {
        true => format!("({term})"),
        false => term.into(),
    }
}

fn is(text: String, subject: &str, what: &str) -> Test {
    let opposite = match (text.split_once(" == "), text.starts_with("is_")) {
        (Some((left, right)), _) => format!("{left} != {right}"),
        (None, true) => format!("!{text}"),
        (None, false) => format!("!({text})"),
    };
    Test {
        text: [text, opposite],
        words: ["is", "is not"].map(|is| format!("{subject} {is} {what}")),
        is_plain: false,
    }
}

fn equal(term: &str, words: &str, other: impl ToString) -> Test {
    let other = other.to_string();
    is(format!("{term} == {other}"), words, &other)
}

fn less(term: &str, other: impl ToString) -> Test {
    let text = ["<", ">="].map(|relation| format!("{term} {relation} {}", other.to_string()));
    Test {
        words: text.clone().map(|text| text.replace('%', "mod")),
        text,
        is_plain: false,
    }
}

fn residue(term: &str, modulus: i64, rest: i64) -> Test {
    let of = format!("{} % {modulus}", bracketed(term));
    if modulus > 2 {
        return equal(&of, &of.replace('%', "mod"), rest);
    }
    let both = [rest, 1 - rest];
    Test {
        text: both.map(|rest| format!("{of} == {rest}")),
        words: both.map(|rest| format!("{term} is {}", ["even", "odd"][rest as usize])),
        is_plain: false,
    }
}
