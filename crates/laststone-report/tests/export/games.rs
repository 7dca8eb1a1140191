//! The games that are exported.

use fastrand::Rng;

use crate::Case;

/// Between them they reach every form of the code.
pub fn chosen() -> Vec<Case> {
    let new = Case::new;
    let many = Vec::from_iter((1..400).map(|at: u64| (at * at + 3 * at).to_string())).join(",");
    vec![
        new("nim"),
        new("nim").misere(),
        new("nim").nimbers(),
        new("1-3"),
        new("3-14").misere(),
        new("1e19-2^64-1"),
        new("1,3,7,8"),
        new("1,3,7,8").nimbers(),
        new("2,4,7").misere(),
        new("1,8,31,38,39"),
        new("5,300,70000").misere(),
        new(&many).to(500),
        new("powers-of-2,powers-of-3").misere(),
        new("1,primes").to(300),
        new("0.3122"),
        new("0.0"),
        new("0.123").misere().to(300),
        new("squares").to(0),
        new("squares").nimbers().to(900),
        new("primes").misere().to(2_000),
        new("k=1"),
        new("k=2").to(1_000),
        new("k=2").nimbers().to(50),
        new("k=5/2").misere(),
        new("k=3"),
        new("k=7.14159265358979"),
        new("k=1000"),
        new("k=2^64-1").misere(),
        new("where n % t == 0 && 1 < t < n").misere().to(700),
        new("kayles"),
        new("kayles").misere().to(20),
        new("dawsons-chess").nimbers(),
        new("grundy").to(200),
        new("laskers-nim"),
        new("n -> s of n/s for s in {2,3,5} if n > 0 && n % s == 0").to(200),
        new("where t <= n/2").misere(),
        new("n,z -> n-t,z; n,z/2 if n > 0").nimbers(),
        new("n -> n/3").nimbers(),
        new("wythoff"),
        new("wythoff").nimbers().to(20),
        new("a,b -> a-2*t,b+t; a+t,b-2*t"),
        new("a,b -> a-2*t,b+t; a+t,b-2*t").misere(),
        new("a,b -> a-2*t,b+t; a+t,b-3*t").to(20),
        new("int,fn -> int-1,fn-2; int-2,fn-1"),
        new("euclid").misere().to(40),
        new("empty-and-divide"),
        new("a,b,c -> a-t,b,c; a,b-t,c; a,b,c-t"),
        new("n,s where s <= 1 -> n-t,1 for t in {1,2} if s == 0; n-t,0 for t in {1,3} if s == 1"),
        new("{1,2,k}").to(30),
        new("n,s where s <= 1 -> n-t*t,1-s; n-1,s if s == 1")
            .nimbers()
            .to(30),
        new("s,n,k where 1 <= s <= 2 && k == 3 -> 3-s,n-t,k if t <= k*s").to(20),
        new("n,s where 1 <= s <= 2 -> t,s plus n-t,3-s if t < n; n-1,s")
            .misere()
            .to(6),
        new("a -> (a-t)//3 for t in 1..a//2; a-t"),
    ]
}

/// A game that uses every function and every infinite set, also with negative numbers.
pub fn every_function() -> Case {
    let tests = [
        "(t - 9) // 4 == (3 - n) % -5",
        "gcd(t - 7, n) == 3 && isqrt(n + t) % 2 == 0",
        "popcount(t - 5) % 3 == digit_sum(3 - t * n) % 3 && t > 11",
        "has_digit(-n * t, 7) && is_prime(t - 4)",
        "is_square(n - t - 3) && is_power(t - 2, n % 4)",
        "(t - 20 >> n % 3) + (1 << t % 4) == (-2) ** (n % 3)",
        "(~t & n | t xor 9) % 7 == (t < n) + (n > 9 ? 3 : 4) && t > 15",
        "n - t - 2 in cubes || n - t - 2 in triangular && t > 17",
        "(n - t - 2 in fibonacci-numbers) != (t - 3 in factorials) && t - 9 in prime-powers",
        "n % 3 != 0 && t // (n % 3) == max(4, min(n, 6), abs(9 - n))",
    ];
    let moves = (0..)
        .zip(tests)
        .map(|(at, test)| format!("n-t,{} if {test}", at % 3));
    Case::new(&format!("n,z -> {}", Vec::from_iter(moves).join("; "))).to(40)
}

/// A game in which every move lowers the sum of the numbers. It may have no short rule.
pub fn random(rng: &mut Rng) -> Case {
    let width = rng.usize(1..=2);
    let moves = Vec::from_iter((0..rng.usize(1..=3)).map(|_| random_move(rng, width)));
    let case = Case::new(&format!(
        "{} -> {}",
        ["a", "a,b"][width - 1],
        moves.join("; ")
    ));
    match rng.u8(0..4) {
        0 if !case.game.contains("plus") => case.misere(),
        1 => case.nimbers(),
        _ => case,
    }
}

fn random_move(rng: &mut Rng, width: usize) -> String {
    let results: &[&str] = match width {
        1 => &["a-t", "a-t", "a-#*t", "(a-t)//#", "a-t-#", "t plus a-t-#"],
        _ => &[
            "a-t,b",
            "a,b-t",
            "a-t,b-t",
            "a-2*t,b+t",
            "b-t,a",
            "a-t,b-#",
            "a//#,b-t",
        ],
    };
    let ranges = [
        "",
        "",
        " for t in {#,#+#}",
        " for t in 1..#",
        " for t in #..a//2",
    ];
    let tests = [
        "",
        "",
        " if t % # == 0",
        " if 2*t <= a + #",
        " if t < # || t == a",
        " if (a - 2*t) % 3 != 1",
        " if #*t > a - #",
    ];
    let text = [results, &ranges, &tests].map(|texts| *rng.choice(texts).unwrap());
    let digit = |letter| {
        if letter == '#' {
            rng.char('1'..='4')
        } else {
            letter
        }
    };
    text.concat().chars().map(digit).collect()
}
