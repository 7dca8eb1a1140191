//! Tests that have a name of their own, such as "n is a power of 2".

use itertools::iproduct;
use laststone_rules::expression::Binary::IsPower;
use laststone_rules::expression::Expr;

use crate::algebra::offset;

/// Tests of digits, which no modulus or line can say, and their words.
const IDIOMS: [(&str, &str); 12] = [
    ("(x & (x + 1)) == 0", "{x} is one less than a power of 2"),
    ("(x & (x - 1)) == 0", "{x} is 0 or a power of 2"),
    (
        "(x & -x) % 3 == 1",
        "{x} is an odd number times a power of 4",
    ),
    (
        "(x & -x) % 3 == 2",
        "{x} is twice an odd number times a power of 4",
    ),
    ("is_power(x, 2)", "{x} is a power of 2"),
    ("is_power(x, 3)", "{x} is a power of 3"),
    ("is_power(x, 4)", "{x} is a power of 4"),
    ("x in fibonacci-numbers", "{x} is a Fibonacci number"),
    ("(x | y) < 2", "the larger of {x} and {y} is below 2"),
    ("(x & y) == 0", "{x} & {y} is 0"),
    (
        "y < (x & -x)",
        "{y} is below the largest power of 2 that divides {x}",
    ),
    (
        "(x & -x) == (y & -y)",
        "the largest power of 2 that divides {x} is that of {y}",
    ),
];

/// The same for what no automaton can check, and so can only be observed.
const UNCHECKED: [(&str, &str); 6] = [
    ("is_prime(x)", "{x} is prime"),
    ("is_square(x)", "{x} is a square"),
    ("x in triangular", "{x} is a triangular number"),
    (
        "popcount(x) % 2 == 0",
        "the count of ones in binary {x} is even",
    ),
    ("gcd(x, y) == 1", "gcd({x}, {y}) is 1"),
    (
        "abs(x * x - y * y) < x * y",
        "the larger of {x} and {y} is below the golden ratio times the smaller",
    ),
];

/// A test of digits, the words for it, and what stands for `{x}` and `{y}` in those.
pub type Idiom = (Expr, &'static str, [Expr; 2]);

/// Each way to use an idiom on some of these `numbers`, or on their neighbours.
pub fn idioms(numbers: &[Expr], with_unchecked: bool) -> Vec<Idiom> {
    let unchecked = UNCHECKED.iter().filter(|_| with_unchecked);
    let mut idioms = Vec::new();
    for &(text, words) in IDIOMS.iter().chain(unchecked) {
        let test = Expr::parse(text, &["x", "y"]).expect("an idiom is an expression");
        let shifts: &[[i64; 2]] = match test {
            Expr::Binary(IsPower, _) => &[[0; 2], [1; 2], [-1; 2], [2; 2], [-2; 2], [3; 2]],
            _ if test.uses(1) && text.contains("-x") => &[[0, 0], [1, 0], [1, 1]],
            _ => &[[0; 2]],
        };
        for (x, y, shift) in iproduct!(numbers, numbers, shifts) {
            if (x != y) == test.uses(1) {
                let both = [offset(x, shift[0]), offset(y, shift[1])];
                idioms.push((test.with(&both), words, both));
            }
        }
    }
    idioms
}
