//! The infinite sets of moves, and what is known of the remainders that their members leave.

use std::fmt;

use itertools::Itertools;
use laststone::Moves;
use laststone_base::primes::{is_prime, powers, prime_factors};
use num_integer::{Roots, gcd};

/// An infinite set of moves. Each that has a name has density zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Series {
    /// One that the core has.
    Named(Moves<'static>),
    /// The powers of a number above 2, from 1 on.
    Powers(u64),
    /// 1, and the powers of every prime.
    PrimePowers,
    Factorials,
    /// The moves that a condition may allow above every heap in play.
    Unlisted,
}

pub type Members = Box<dyn Iterator<Item = u64>>;

impl Series {
    pub const PRIMES: Self = Self::Named(Moves::Primes);
    pub const SQUARES: Self = Self::Named(Moves::Squares);

    pub const NAMED: [(&'static str, Self); 8] = [
        ("squares", Self::SQUARES),
        ("cubes", Self::Named(Moves::Cubes)),
        ("triangular", Self::Named(Moves::Triangular)),
        ("primes", Self::PRIMES),
        ("powers-of-2", Self::Named(Moves::PowersOfTwo)),
        ("fibonacci-numbers", Self::Named(Moves::FibonacciNumbers)),
        ("prime-powers", Self::PrimePowers),
        ("factorials", Self::Factorials),
    ];

    pub fn powers_of(base: u64) -> Option<Self> {
        match base {
            ..2 => None,
            2 => Some(Self::Named(Moves::PowersOfTwo)),
            _ => Some(Self::Powers(base)),
        }
    }

    /// The set of this name, which is in lower case and has hyphens between its words.
    pub fn named(name: &str) -> Option<Self> {
        match name.strip_prefix("powers-of-") {
            Some(base) => Self::powers_of(base.parse().ok()?),
            None => Some(Self::NAMED.iter().find(|named| named.0 == name)?.1),
        }
    }

    /// The number whose powers it holds.
    pub fn base(self) -> Option<u64> {
        match self {
            Self::Named(Moves::PowersOfTwo) => Some(2),
            Self::Powers(base) => Some(base),
            _ => None,
        }
    }

    /// The members up to `last`, ascending. It starts at once, and holds no table.
    pub fn up_to(self, last: u64) -> Members {
        match self {
            Self::Named(Moves::Primes) | Self::PrimePowers => {
                Box::new((1..=last).filter(move |&n| self.contains(n)))
            }
            Self::Named(moves) => Box::new(moves.up_to(last)),
            Self::Powers(base) => Box::new(powers(base, last)),
            Self::Unlisted => Box::new(std::iter::empty()),
            Self::Factorials => {
                let factorials = (1..).scan(1u64, |product, factor| {
                    *product = product.checked_mul(factor)?;
                    Some(*product)
                });
                Box::new(factorials.take_while(move |&take| take <= last))
            }
        }
    }

    /// [`Series::up_to`] from a sieve, which is slower to start and quicker for very many.
    pub fn sieved(self, last: u64) -> Members {
        match self {
            Self::Named(Moves::Primes) => Box::new(primes(last)),
            Self::PrimePowers => {
                let of_exponent = |exponent: u32| -> Members {
                    let bases = Self::PRIMES.up_to(last.nth_root(exponent));
                    Box::new(bases.map(move |prime| prime.pow(exponent)))
                };
                let higher = (2..u64::BITS).map(of_exponent).kmerge();
                Box::new((1..=last.min(1)).chain(primes(last).merge(higher)))
            }
            _ => self.up_to(last),
        }
    }

    pub fn contains(self, take: u64) -> bool {
        match self {
            Self::Named(Moves::Primes) => is_prime(take),
            Self::PrimePowers => {
                let is_prime_to = |exponent| {
                    let root = take.nth_root(exponent);
                    root.pow(exponent) == take && is_prime(root)
                };
                take == 1 || (1..=take.max(1).ilog2()).any(is_prime_to)
            }
            Self::SQUARES => take > 0 && take.isqrt().pow(2) == take,
            Self::Named(Moves::Cubes) => take > 0 && take.cbrt().pow(3) == take,
            Self::Named(Moves::Triangular) => {
                let square = 8 * u128::from(take) + 1;
                take > 0 && square.isqrt().pow(2) == square
            }
            _ => self.up_to(take).last() == Some(take),
        }
    }

    /// Why it holds a multiple of every number p, if it does.
    pub fn multiple_of_any(self) -> Option<&'static str> {
        Some(match self {
            Self::Named(Moves::Squares) => "the square p*p",
            Self::Named(Moves::Cubes) => "the cube p*p*p",
            Self::Named(Moves::Triangular) => "the triangular number 1 + 2 + ... + 2p = p(2p + 1)",
            Self::Named(Moves::FibonacciNumbers) => {
                "a Fibonacci number (mod p the pairs of neighbours run in a cycle, and so \
                 return to 0, 1)"
            }
            Self::Factorials => "the factorial p!",
            _ => return None,
        })
    }

    /// Marks every remainder that a member of `least` or more can leave, and perhaps others. The
    /// modulus is the length of `marks`.
    pub fn mark_residues(self, least: u64, marks: &mut [bool]) {
        let modulus = marks.len() as u64;
        match (self, self.base()) {
            (_, Some(base)) => mark_powers(base, least, marks),
            (Self::PRIMES | Self::PrimePowers, _) => {
                for (residue, mark) in (0..).zip(&mut *marks) {
                    *mark |= gcd(residue, modulus) == 1;
                }
                for prime in prime_factors(modulus) {
                    match self {
                        Self::PrimePowers => mark_powers(prime, least, marks),
                        _ => marks[(prime % modulus) as usize] |= prime >= least,
                    }
                }
            }
            _ => marks.fill(true),
        }
    }

    /// Members up to `last`, ascending, among which are all that leave a `wanted` remainder. The
    /// primes are passed over if no more than a few of them can.
    pub fn candidates(self, last: u64, wanted: &[bool]) -> Members {
        let modulus = wanted.len() as u64;
        let wants_coprime = || (0..modulus).any(|r| wanted[r as usize] && gcd(r, modulus) == 1);
        if !matches!(self, Self::PRIMES | Self::PrimePowers) || wants_coprime() {
            return self.sieved(last);
        }
        let few = prime_factors(modulus).map(|prime| powers(prime, last));
        Box::new(few.kmerge().filter(move |&take| self.contains(take)))
    }
}

impl fmt::Display for Series {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = Self::NAMED.iter().find(|(_, series)| series == self);
        match self {
            Self::Powers(base) => write!(f, "powers-of-{base}"),
            _ => f.write_str(named.map_or("", |(name, _)| name)),
        }
    }
}

fn primes(last: u64) -> impl Iterator<Item = u64> {
    let primes = primal_sieve::Primes::all().map(|prime| prime as u64);
    primes.take_while(move |&prime| prime <= last)
}

/// Each remainder decides the next, so they run in a cycle once one has come back.
fn mark_powers(base: u64, least: u64, marks: &mut [bool]) {
    let (base, modulus) = (u128::from(base), marks.len() as u128);
    let mut power = 1;
    while power < least.into() {
        power *= base;
    }
    let (mut residue, mut seen) = (power % modulus, vec![false; marks.len()]);
    while !std::mem::replace(&mut seen[residue as usize], true) {
        marks[residue as usize] = true;
        residue = residue * base % modulus;
    }
}
