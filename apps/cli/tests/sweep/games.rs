//! Random games as text, and their game trees, which use none of the product's code.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;

pub const NAMES: [&str; 5] = ["a", "b", "c", "t", "x"];
const T: usize = 3;
const X: usize = 4;

// Templates in prefix notation. @ is the number in its own place, $ the next, and k a constant.
const LOWER: &str = "- @ t, - @ t, - @ t, - @ k, - @ k, - @ 1, - @ x, - @ x, - @ * 2 t, - @ * t t, \
                     - // @ k 1, - - @ t x, - - @ $ 1";
const NOT_HIGHER: &str = "// @ k, // @ 2, // * @ 2 + k 1, - @ % @ k, - @ * t $, min @ $, 0, % @ k";
const ANY: &str = "+ @ 1, + @ t, t, - 1 @, - @ 1, - @ t, min * 2 t $, $, 0";
const TAKE_TESTS: &str = "<= t k, <= t k, <= * 2 t @, >= * k t @, < t @, != t k, == % t k 1, \
                          == % @ t 0, != t $, <= t $, == & t - t 1 0, || == t @ < t k";
const TESTS: &str = "> @ 0, >= @ * k k, != % @ k 0, == % + @ $ 2 0, <= @ $, <= $ 1, < $ k, \
                     != @ * k * k * k k, == & @ k 0";
const RANGES: [&str; 6] = [
    "{1,3,4}",
    "{2,5..7}",
    "1..4",
    "squares",
    "{9,powers-of-2}",
    "divisors(a)",
];

#[derive(Clone)]
pub enum Term {
    Number(i128),
    Variable(usize),
    Pair(&'static str, Box<[Term; 2]>),
}

impl Term {
    /// From one of the `templates`, for the number at `place` of `width`.
    fn random(templates: &'static str, place: usize, width: usize, rng: &mut Rng) -> Self {
        let template = rng.choice(Vec::from_iter(templates.split(','))).unwrap();
        Self::read(
            &mut template.split_whitespace(),
            [place, (place + 1) % width],
            rng,
        )
    }

    fn read(
        words: &mut impl Iterator<Item = &'static str>,
        places: [usize; 2],
        rng: &mut Rng,
    ) -> Self {
        match words.next().unwrap() {
            "@" => Self::Variable(places[0]),
            "$" => Self::Variable(places[1]),
            "t" => Self::Variable(T),
            "x" => Self::Variable(X),
            "k" => Self::Number(rng.i128(2..7)),
            word => word.parse().map(Self::Number).unwrap_or_else(|_| {
                Self::Pair(
                    word,
                    Box::new([(); 2].map(|()| Self::read(words, places, rng))),
                )
            }),
        }
    }

    /// A condition on a position.
    pub fn test(width: usize, rng: &mut Rng) -> Self {
        Self::random(TESTS, rng.usize(..width), width, rng)
    }

    pub fn text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Variable(place) => NAMES[*place].into(),
            Self::Pair("min", both) => format!("min({},{})", both[0].text(), both[1].text()),
            Self::Pair(sign, both) => format!("({}{sign}{})", both[0].text(), both[1].text()),
        }
    }

    pub fn value(&self, variables: &[i128]) -> i128 {
        let (sign, [a, b]) = match self {
            Self::Number(number) => return *number,
            Self::Variable(place) => return variables[*place],
            Self::Pair(sign, both) => (*sign, both.each_ref().map(|side| side.value(variables))),
        };
        match sign {
            "+" => a + b,
            "-" => a - b,
            "*" => a * b,
            "//" => a.div_euclid(b),
            "%" => a.rem_euclid(b),
            "&" => a & b,
            "min" => a.min(b),
            "<" => (a < b).into(),
            "<=" => (a <= b).into(),
            ">" => (a > b).into(),
            ">=" => (a >= b).into(),
            "==" => (a == b).into(),
            "!=" => (a != b).into(),
            "||" => (a != 0 || b != 0).into(),
            _ => unreachable!("{sign}"),
        }
    }

    fn uses(&self, variable: usize) -> bool {
        match self {
            Self::Pair(_, both) => both.iter().any(|side| side.uses(variable)),
            _ => matches!(self, Self::Variable(place) if *place == variable),
        }
    }
}

struct Move {
    parts: Vec<Vec<Term>>,
    range: &'static str,
    test: Option<Term>,
}

impl Move {
    /// Whatever it leaves comes earlier in dictionary order, so play ends.
    fn random(width: usize, rng: &mut Rng) -> Self {
        let (pivot, is_strict) = (rng.usize(..width), rng.u8(..4) > 0);
        let part = |rng: &mut Rng, is_strict| {
            Vec::from_iter((0..width).map(|place| match (place == pivot, is_strict) {
                (true, true) => Term::random(LOWER, place, width, rng),
                (true, false) => Term::random(NOT_HIGHER, place, width, rng),
                (_, true) if place > pivot && rng.u8(..3) == 0 => {
                    Term::random(ANY, place, width, rng)
                }
                _ => Term::Variable(place),
            }))
        };
        let mut parts = vec![part(rng, is_strict)];
        if is_strict && rng.u8(..8) == 0 {
            parts.push(part(rng, true));
        }
        let has_take = parts.iter().flatten().any(|number| number.uses(T));
        let tests = if has_take { TAKE_TESTS } else { TESTS };
        Self {
            parts,
            range: rng.choice(RANGES).unwrap(),
            test: rng.bool().then(|| Term::random(tests, pivot, width, rng)),
        }
    }

    fn uses(&self, variable: usize) -> bool {
        self.parts.iter().flatten().any(|term| term.uses(variable))
    }

    fn text(&self) -> String {
        let part = |part: &Vec<Term>| Vec::from_iter(part.iter().map(Term::text)).join(",");
        let mut text = Vec::from_iter(self.parts.iter().map(part)).join(" plus ");
        text.extend(self.uses(X).then(|| format!(" for x in {}", self.range)));
        text.extend(self.test.iter().map(|test| format!(" if {}", test.text())));
        text
    }

    /// The values of x.
    fn members(&self, position: &[i128]) -> Vec<i128> {
        let all = 1..=*position.iter().max().unwrap();
        match self.range {
            _ if !self.uses(X) => vec![0],
            "{1,3,4}" => vec![1, 3, 4],
            "{2,5..7}" => vec![2, 5, 6, 7],
            "1..4" => vec![1, 2, 3, 4],
            "squares" => all.filter(|x| x.isqrt().pow(2) == *x).collect(),
            "divisors(a)" => (1..=position[0]).filter(|x| position[0] % x == 0).collect(),
            _ => all.filter(|x| x.count_ones() == 1).chain([9]).collect(),
        }
    }
}

pub type Position = Vec<i128>;

pub struct Game {
    pub width: usize,
    region: Option<Term>,
    moves: Vec<Move>,
}

impl Game {
    pub fn random(rng: &mut Rng) -> Self {
        let width = rng.choice([1, 1, 1, 2, 2, 3]).unwrap();
        Self {
            width,
            region: (rng.u8(..5) == 0).then(|| Term::test(width, rng)),
            moves: Vec::from_iter((0..rng.usize(1..4)).map(|_| Move::random(width, rng))),
        }
    }

    pub fn text(&self) -> String {
        let region = self
            .region
            .iter()
            .map(|region| format!(" where {}", region.text()));
        let moves = Vec::from_iter(self.moves.iter().map(Move::text)).join("; ");
        format!(
            "{}{} -> {moves}",
            NAMES[..self.width].join(","),
            String::from_iter(region)
        )
    }

    pub fn has(&self, position: &[i128]) -> bool {
        position.iter().all(|&number| number >= 0)
            && self.region.iter().all(|region| region.value(position) != 0)
    }

    /// The positions with no number above `last`, in dictionary order.
    pub fn positions(&self, last: i128) -> Vec<Position> {
        let digits = |at: i128| {
            let places = (0..self.width as u32).rev();
            Vec::from_iter(places.map(|place| at / (last + 1).pow(place) % (last + 1)))
        };
        let all = (0..(last + 1).pow(self.width as u32)).map(digits);
        all.filter(|position| self.has(position)).collect()
    }

    /// What each move leaves, in ascending order; or `None` if there are too many takes to try.
    pub fn options(&self, position: &[i128]) -> Option<BTreeSet<Vec<Position>>> {
        let (mut options, largest) = (BTreeSet::new(), *position.iter().max().unwrap());
        let mut variables = [0; NAMES.len()];
        variables[..self.width].copy_from_slice(position);
        for rule in &self.moves {
            (largest < 300 || !(rule.uses(T) || rule.uses(X))).then_some(())?;
            let members = rule.members(position);
            for t in 1..=if rule.uses(T) { largest } else { 1 } {
                for &x in &members {
                    (variables[T], variables[X]) = (t, x);
                    let numbers =
                        |part: &Vec<Term>| part.iter().map(|term| term.value(&variables)).collect();
                    let mut left: Vec<Position> = rule.parts.iter().map(numbers).collect();
                    left.sort();
                    let is_legal = rule.test.iter().all(|test| test.value(&variables) != 0)
                        && left.iter().all(|part| self.has(part))
                        && left != [position];
                    options.extend(is_legal.then_some(left));
                }
            }
        }
        Some(options)
    }
}

/// Positions side by side, each with its game's place in the list.
pub type Sum = Vec<(usize, Position)>;

/// Its values are `None` where the tree is too large.
pub struct Tree<'a> {
    pub games: &'a [Game],
    nimbers: HashMap<(usize, Position), u64>,
    misere_wins: HashMap<Sum, bool>,
    /// How many more positions may be opened for this question.
    fuel: u32,
}

impl<'a> Tree<'a> {
    pub fn new(games: &'a [Game]) -> Self {
        Self {
            games,
            nimbers: HashMap::new(),
            misere_wins: HashMap::new(),
            fuel: 0,
        }
    }

    /// Each move's place in the sum, and what it leaves there.
    pub fn options(&self, sum: &[(usize, Position)]) -> Option<Vec<(usize, Vec<Position>, Sum)>> {
        let mut options = Vec::new();
        for (place, (game, position)) in sum.iter().enumerate() {
            for left in self.games[*game].options(position)? {
                let mut next = sum.to_vec();
                next.splice(place..=place, left.iter().map(|part| (*game, part.clone())));
                next.sort();
                options.push((place, left, next));
            }
        }
        Some(options)
    }

    pub fn nimber(&mut self, sum: &[(usize, Position)]) -> Option<u64> {
        self.fuel = 1_000;
        self.nim_sum(sum)
    }

    pub fn wins(&mut self, sum: &[(usize, Position)], misere: bool) -> Option<bool> {
        self.fuel = 300;
        match misere {
            true => self.wins_misere(sum),
            false => self.nimber(sum).map(|nimber| nimber != 0),
        }
    }

    fn nim_sum(&mut self, sum: &[(usize, Position)]) -> Option<u64> {
        sum.iter().try_fold(0, |total, part| {
            if !self.nimbers.contains_key(part) {
                self.fuel = self.fuel.checked_sub(1)?;
                let options = self.options(std::slice::from_ref(part))?;
                let reached = options.iter().map(|(.., next)| self.nim_sum(next));
                let reached = reached.collect::<Option<BTreeSet<_>>>()?;
                self.nimbers
                    .insert(part.clone(), (0..).find(|value| !reached.contains(value))?);
            }
            Some(total ^ self.nimbers[part])
        })
    }

    fn wins_misere(&mut self, sum: &[(usize, Position)]) -> Option<bool> {
        if !self.misere_wins.contains_key(sum) {
            self.fuel = self.fuel.checked_sub(1)?;
            let options = self.options(sum)?;
            let mut wins = options.is_empty();
            for (.., next) in &options {
                wins = wins || !self.wins_misere(next)?;
            }
            self.misere_wins.insert(sum.to_vec(), wins);
        }
        Some(self.misere_wins[sum])
    }
}
