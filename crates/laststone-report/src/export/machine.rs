//! A proved machine, as tables and a loop over the digits.

use laststone_check::System;
use laststone_guess::Machine;
use laststone_host::strategy::Term;

use super::Source;
use super::array::Array;
use super::language::Language::{C, Python, Rust};
use super::language::lines;
use crate::words::joined;

// The words in capitals that name no table are filled in, and `$` begins the names of the tables.
const C_DIGITS: &str = "\
// Takes the digit at a place from each number, and makes one letter of them.
static uint32_t next_letter(uint64_t *rest, uint64_t place) {
    uint32_t letter = 0;
    for (int i = 0; i < WIDTH; i++) {
        letter = letter * RADIX + (uint32_t)(rest[i] / place);
        rest[i] %= place;
    }
    return letter;
}";
const RUST_DIGITS: &str = "\
/// Takes the digit at a place from each number, and makes one letter of them.
fn next_letter(rest: &mut [u64], place: u64) -> usize {
    let mut letter = 0;
    for number in rest {
        letter = letter * RADIX + (*number / place) as usize;
        *number %= place;
    }
    letter
}";
const PYTHON_DIGITS: &str = r#"def _letters(rest: list[int]) -> list[tuple[int, int]]:
    """Each place from the highest, with the numbers' digits there as one letter."""
    places = [1, RADIX]
    while places[-1] <= max(rest):
        places.append(HIGHER)
    for _ in range(OVERHANG):
        places.append(HIGHER)
    word = []
    for place in reversed(places):
        letter = 0
        for number in rest:
            letter = letter * RADIX + number // place
        rest = [number % place for number in rest]
        word.append((place, letter))
    return word"#;

const C_WINS: &str = "\
uint64_t rest[] = {NUMBERS};
uint32_t state = START;
for (int at = 0; at < DIGITS; at++) {
    state = $NEXT[state * LETTERS + next_letter(rest, PLACES[at])];
}
return $ACCEPTS[state] == 0;";
const RUST_WINS: &str = "\
let (mut rest, mut state) = ([NUMBERS], START);
for place in PLACES {
    state = $NEXT[state * LETTERS + next_letter(&mut rest, place)] as usize;
}
$ACCEPTS[state] == 0";
const PYTHON_WINS: &str = "\
state = START
for _, letter in _letters([NUMBERS]):
    state = $NEXT[state * LETTERS + letter]
return $ACCEPTS[state] == 0";

const C_NUMBER: &str = "\
// For each state, 1 more than the digits of the answer that lead to it, or 0.
uint64_t rest[] = {NUMBERS}, ways[STATES] = {0, 1};
for (int at = 0; at < DIGITS; at++) {
    uint32_t letter = next_letter(rest, PLACES[at]) * RADIX;
    uint64_t longer[STATES] = {0};
    for (uint32_t state = 1; state < STATES; state++) {
        for (uint32_t digit = 0; digit < RADIX && ways[state] != 0; digit++) {
            uint32_t target = $NEXT[state * LETTERS + letter + digit];
            longer[target] = ways[state] + digit * PLACES[at];
        }
    }
    for (uint32_t state = 1; state < STATES; state++) ways[state] = longer[state];
}
uint32_t end = 1;
while (ways[end] == 0 || $ACCEPTS[end] == 0) end++;
return ways[end] - 1;";
const RUST_NUMBER: &str = "\
// Each state that can be reached, with the digits of the answer that lead to it.
let (mut rest, mut ways) = ([NUMBERS], [None; STATES]);
ways[1] = Some(0u64);
for place in PLACES {
    let letter = next_letter(&mut rest, place) * RADIX;
    let mut longer = [None; STATES];
    for (state, way) in ways.into_iter().enumerate().skip(1) {
        let targets = &$NEXT[state * LETTERS + letter..][..RADIX];
        for (digit, &target) in (0..).zip(targets).filter(|_| way.is_some()) {
            longer[target as usize] = way.map(|way| way.wrapping_add(digit * place));
        }
    }
    ways = longer;
}
let mut ends = ways.into_iter().zip($ACCEPTS);
ends.find_map(|(way, accepts)| way.filter(|_| accepts == 1)).unwrap_or(0)";
const PYTHON_NUMBER: &str = "\
# Each state that can be reached, with the digits of the answer that lead to it.
ways = {1: 0}
for place, letter in _letters([NUMBERS]):
    ways = {
        $NEXT[state * LETTERS + letter * RADIX + digit]: way + digit * place
        for state, way in ways.items()
        for digit in range(RADIX)
    }
return next(way for state, way in ways.items() if $ACCEPTS[state] == 1)";

/// The places of a number system that fit 64 bits.
pub struct Digits {
    system: System,
    /// From the lowest. Every number that they spell fits too.
    places: Vec<u64>,
    overhang: usize,
    /// The largest number that leaves room for the digits of an answer.
    pub last: u64,
}

impl Digits {
    /// For an answer that can be `overhang` digits longer than the numbers.
    pub fn new(system: System, overhang: usize) -> Self {
        let places = system
            .places::<u128>()
            .map_while(|place| u64::try_from(place).ok());
        let mut places = Vec::from_iter(places);
        let last = places[(places.len() - 1).saturating_sub(overhang)] - 1;
        places.pop();
        Self {
            system,
            places,
            overhang,
            last: last.min(Term::LARGEST),
        }
    }
}

impl Source {
    /// Adds the function that reads the digits, and what it needs.
    pub(super) fn read(&mut self, digits: &Digits) {
        let higher = match digits.system {
            System::Base(base) => format!("{base} * places[-1]"),
            System::Metallic(1) => "places[-1] + places[-2]".into(),
            System::Metallic(a) => format!("{a} * places[-1] + places[-2]"),
        };
        let function = self.lang.pick([C_DIGITS, RUST_DIGITS, PYTHON_DIGITS]);
        let function = match digits.overhang {
            0 => function.replace(
                "    for _ in range(OVERHANG):\n        places.append(HIGHER)\n",
                "",
            ),
            more => function.replace("OVERHANG", &more.to_string()),
        };
        let function = function.replace("WIDTH", &self.names.len().to_string());
        let function = function.replace("RADIX", &digits.system.radix().to_string());
        self.functions.push(function.replace("HIGHER", &higher));
        if self.lang != Python {
            let places = digits.places.iter().rev().copied().collect();
            self.tables.push(Array::numbers(
                "PLACES",
                "What each digit is worth.",
                places,
            ));
        }
    }

    /// Adds the tables of `machine`, whose names begin with `prefix`, and gives the body of a
    /// function that runs it. If it reads a number more than the position has, that is the answer.
    pub(super) fn by_machine(
        &mut self,
        machine: &Machine,
        digits: &Digits,
        prefix: &str,
    ) -> Vec<String> {
        let (radix, states) = (machine.system.radix(), machine.rows.len() + 1);
        let letters = radix.pow(machine.tracks as u32);
        let targets = machine
            .rows
            .iter()
            .flatten()
            .map(|it| it.map_or(0, |it| it as u64 + 1));
        let next = std::iter::repeat_n(0, letters).chain(targets).collect();
        let accepts = [false]
            .iter()
            .chain(&machine.accepts)
            .map(|&it| it.into())
            .collect();
        self.tables.extend([
            Array::numbers(
                prefix.to_owned() + "NEXT",
                "For each state, where each letter leads. State 0 is never left.",
                next,
            ),
            Array::numbers(
                prefix.to_owned() + "ACCEPTS",
                "Whether each state accepts.",
                accepts,
            ),
        ]);
        let body = match (self.lang, machine.tracks > self.names.len()) {
            (C, false) => C_WINS,
            (Rust, false) => RUST_WINS,
            (Python, false) => PYTHON_WINS,
            (lang, true) => lang.pick([C_NUMBER, RUST_NUMBER, PYTHON_NUMBER]),
        };
        let numbers = [
            ("START", (states - 1).min(1)),
            ("STATES", states),
            ("LETTERS", letters),
            ("DIGITS", digits.places.len()),
            ("RADIX", radix),
        ];
        let fill =
            |body: String, (name, number): (&str, usize)| body.replace(name, &number.to_string());
        let body = numbers.into_iter().fold(body.replace('$', prefix), fill);
        lines(&body.replace("NUMBERS", &joined(&self.names, ", ")))
    }
}
