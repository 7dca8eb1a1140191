//! Looks for a short formula that fits a sample of positions.
//!
//! A formula is a list of cases, "if this, then that; or else if ...", with the outcome or a term
//! as the answer of each. Every test and answer is known by the positions of the sample that it
//! holds for, a bit each, so trying a case costs a few words.

use std::cmp::Reverse;

use itertools::{Itertools, chain, iproduct};
use laststone_base::Of;
use laststone_base::units::all_of;
use laststone_rules::expression::Expr;

use crate::table::{Table, is_in};
use crate::vocabulary::{self, Test};
use crate::{Formula, Repeat, plus};

/// The most cases before the last, the most characters, and the most wrong tries.
const CASES: usize = 4;
const CHARACTERS: usize = 120;
const TRIES: usize = 6;
/// Very roughly the steps of one try.
pub const STEPS: u64 = 30_000_000;

const WORDS: usize = 8;
type Bits = [u64; WORDS];

/// A position and its value.
pub type Example = (Vec<i64>, u32);

/// What a formula is for.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    pub names: &'a [String],
    pub goal: Of,
    /// It need only hold where this does.
    pub domain: Option<&'a Expr>,
    /// Whether it may use what no automaton can check.
    pub with_any: bool,
}

pub enum Judgement {
    Right,
    WrongAt(Example),
    Unusable,
}

/// A test or its opposite.
#[derive(Clone, Copy)]
struct Literal<'a> {
    test: &'a Test,
    side: usize,
    holds: Bits,
}

struct Answer {
    text: String,
    is_right: Bits,
}

/// Where all of some literals hold, an answer. The last case has none.
type Case<'a> = (Vec<Literal<'a>>, &'a Answer);

impl Judgement {
    /// Whether `formula` holds on the whole table.
    pub fn by(table: &Table, wanted: Wanted, formula: &Formula) -> Self {
        match table.first_against(wanted.goal, &formula.expr, wanted.domain) {
            Some(place) => Self::WrongAt((table.position(place), table.values[place])),
            None => Self::Right,
        }
    }
}

impl<'a> Wanted<'a> {
    /// A formula for every position, which automata can check.
    pub fn new(names: &'a [String], goal: Of) -> Self {
        Self {
            names,
            goal,
            domain: None,
            with_any: false,
        }
    }

    /// A formula that `judge` finds right. Where it finds one wrong, the next fits that place too.
    pub fn find(
        self,
        table: &Table,
        mut judge: impl FnMut(&Formula) -> Judgement,
    ) -> Option<Formula> {
        let repeat = self
            .repeat(table)
            .and_then(|repeat| repeat.formula(&self.names[0], self.goal));
        let repeat = repeat.filter(|formula| matches!(judge(formula), Judgement::Right));
        let (mut sample, mut notable) = (self.sample(table), Vec::new());
        for _ in 0..TRIES {
            let is_shorter = |new: &Formula| {
                repeat
                    .as_ref()
                    .is_none_or(|old| new.text.len() < old.text.len())
            };
            let Some(formula) = self.fit(&sample, &notable).filter(is_shorter) else {
                break;
            };
            match judge(&formula) {
                Judgement::Right => return Some(formula),
                Judgement::Unusable => break,
                Judgement::WrongAt(example) => {
                    notable.extend(&example.0);
                    sample.push(example);
                }
            }
        }
        repeat
    }

    /// How the values of a game of one heap seem to repeat.
    pub fn repeat(self, table: &Table) -> Option<Repeat> {
        let value = |&value: &u32| {
            if self.goal == Of::Nimbers {
                value
            } else {
                value.min(1)
            }
        };
        (table.width() == 1)
            .then(|| Repeat::apparent(&Vec::from_iter(table.values.iter().map(value))))?
    }

    /// The smallest positions, some losses, which can be rare, and some of any kind.
    fn sample(self, table: &Table) -> Vec<Example> {
        let (share, mut random) = ((64 * WORDS - TRIES) / 3, fastrand::Rng::with_seed(1));
        let is_wanted = |place: &usize| {
            table.values[*place] != Table::OUTSIDE
                && (self.domain.is_none() || is_in(self.domain, &table.position(*place)))
        };
        let side = num_integer::Roots::nth_root(&share, table.width() as u32);
        let corner = table
            .sides
            .iter()
            .map(|&own| 0..side.min(own))
            .multi_cartesian_product();
        let smallest = corner.map(|numbers| table.place(&numbers));
        // A draw of a `usize` would give the web page another sample, and so another formula.
        let mut below = |end: usize| random.u64(..end as u64) as usize;
        let mut all_losses = table
            .values
            .iter()
            .positions(|&value| value == 0)
            .filter(is_wanted);
        let mut losses = Vec::from_iter(all_losses.by_ref().take(share));
        for (seen, place) in (share + 1..).zip(all_losses) {
            if let Some(kept) = losses.get_mut(below(seen)) {
                *kept = place;
            }
        }
        let any = (0..100 * share)
            .map(|_| below(table.values.len()))
            .filter(is_wanted);
        let places = chain!(smallest.filter(is_wanted), losses, any.take(share)).unique();
        places
            .map(|place| (table.position(place), table.values[place]))
            .collect()
    }

    fn fit(self, sample: &[Example], notable: &[i64]) -> Option<Formula> {
        let values = |text: &str| -> Option<Vec<i64>> {
            let expr = Expr::parse(text, self.names).ok()?;
            sample
                .iter()
                .map(|(position, _)| expr.value(position).ok())
                .collect()
        };
        let everywhere = bits(sample.iter().map(|_| true));
        let tests = vocabulary::tests(self.names, notable, self.with_any);
        let mut literals = Vec::new();
        for test in &tests {
            if let Some(values) = values(&test.text[0]) {
                let holds =
                    |side| bits(values.iter().map(|&value| usize::from(value == 0) == side));
                literals.extend([0, 1].map(|side| Literal {
                    test,
                    side,
                    holds: holds(side),
                }));
            }
        }
        let literals = Vec::from_iter(literals.into_iter().unique_by(|literal| literal.holds));

        let mut answers = Vec::new();
        if self.goal == Of::Nimbers {
            let terms = vocabulary::terms(self.names, self.with_any);
            let terms = Vec::from_iter(terms.iter().filter_map(|term| Some((term, values(term)?))));
            for (offset, (term, values)) in iproduct!([0, 1, -1, 2, -2, 3, -3, 4], &terms) {
                let is_right = values
                    .iter()
                    .zip(sample)
                    .map(|(x, (_, value))| x.checked_add(offset) == Some((*value).into()));
                let text = if *term == "0" {
                    offset.to_string()
                } else {
                    plus(term, offset)
                };
                answers.push(Answer {
                    text,
                    is_right: bits(is_right),
                });
            }
        } else {
            answers.extend([true, false].map(|loses| Answer {
                text: u8::from(loses).to_string(),
                is_right: bits(sample.iter().map(|&(_, value)| (value == 0) == loses)),
            }));
        }
        let answers = Vec::from_iter(answers.into_iter().unique_by(|answer| answer.is_right));

        let plain = Vec::from_iter(
            literals
                .iter()
                .copied()
                .filter(|literal| literal.test.is_plain),
        );
        let lists = [&[][..], &plain].into_iter().flat_map(|qualifiers| {
            let search = Search {
                literals: &literals,
                qualifiers,
                answers: &answers,
            };
            search.lists(everywhere, CASES)
        });
        let spelt = lists
            .map(|cases| pruned(cases, everywhere))
            .map(|cases| match self.goal {
                Of::Nimbers => value_text(&cases, self.names),
                _ => loss_text(&cases),
            });
        let [text, words] = spelt.min_by_key(|[text, _]| text.len())?;
        Formula::new(text, words, self.names).filter(|formula| formula.text.len() <= CHARACTERS)
    }
}

struct Search<'a, 'b> {
    literals: &'b [Literal<'a>],
    /// One of these may join a literal in a case.
    qualifiers: &'b [Literal<'a>],
    answers: &'a [Answer],
}

impl<'a> Search<'a, '_> {
    /// Some lists that answer all the positions that are `left`. Each of the likeliest answers is
    /// tried first, in the case that covers the most.
    fn lists(&self, left: Bits, cases: usize) -> Vec<Vec<Case<'a>>> {
        let by_cover = |answer: &&Answer| Reverse(count(and(left, answer.is_right)));
        let likeliest = Vec::from_iter(self.answers.iter().sorted_by_cached_key(by_cover).take(3));
        if and(left, likeliest[0].is_right) == left {
            return vec![vec![(Vec::new(), likeliest[0])]];
        }
        let mut lists = Vec::new();
        for answer in likeliest.into_iter().filter(|_| cases > 0) {
            let wrong = and(left, answer.is_right.map(|word| !word));
            let (mut best, mut covered, mut most) = (Vec::new(), [0; WORDS], 0);
            for qualifier in chain!([None], self.qualifiers.iter().map(Some)) {
                let [left, wrong] =
                    [left, wrong].map(|set| qualifier.map_or(set, |q| and(set, q.holds)));
                for literal in self.literals {
                    let cover = and(left, literal.holds);
                    if and(wrong, literal.holds) == [0; WORDS] && count(cover) > most {
                        best = chain!(qualifier, [literal]).copied().collect();
                        (covered, most) = (cover, count(cover));
                    }
                }
            }
            if most > 0 {
                let rest = self.lists(and(left, covered.map(|word| !word)), cases - 1);
                lists.extend(
                    rest.into_iter()
                        .map(|rest| chain!([(best.clone(), answer)], rest).collect()),
                );
            }
        }
        lists
    }
}

/// Without the cases that later ones have made needless.
fn pruned(mut cases: Vec<Case>, everywhere: Bits) -> Vec<Case> {
    let is_right = |cases: &[Case]| {
        let answer = |left: Bits, (literals, answer): &Case| {
            let cover = literals
                .iter()
                .fold(left, |cover, literal| and(cover, literal.holds));
            (and(cover, answer.is_right) == cover).then(|| and(left, cover.map(|word| !word)))
        };
        cases.iter().try_fold(everywhere, answer).is_some()
    };
    for at in (0..cases.len() - 1).rev() {
        let case = cases.remove(at);
        if !is_right(&cases) {
            cases.insert(at, case);
        }
    }
    cases
}

/// A condition in the notation and in words, with the operator that joins its parts, if any.
struct Condition([String; 2], Option<bool>);

impl Condition {
    fn join(is_and: bool, parts: Vec<Self>) -> Self {
        let parts = match <[Self; 1]>::try_from(parts) {
            Ok([only]) => return only,
            Err(parts) => parts,
        };
        let spelt = |at: usize, by: [&str; 2]| {
            let part = |Self(part, joined): &Self| match *joined == Some(!is_and) {
                true => format!("({})", part[at]),
                false => part[at].clone(),
            };
            parts.iter().map(part).join(by[usize::from(is_and)])
        };
        Self(
            [spelt(0, [" || ", " && "]), spelt(1, [" or ", " and "])],
            Some(is_and),
        )
    }

    /// That all the `literals` hold, or with `flip` 1 that not all do.
    fn of(literals: &[Literal], flip: usize) -> Self {
        let one = |&Literal { test, side, .. }: &Literal| {
            Self(
                [&test.text, &test.words].map(|both| both[side ^ flip].clone()),
                None,
            )
        };
        Self::join(flip == 0, literals.iter().map(one).collect())
    }
}

fn loss_text(cases: &[Case]) -> [String; 2] {
    let conditions = cases[..cases.len() - 1]
        .iter()
        .rev()
        .map(|(literals, answer)| {
            let wins = answer.text == "0";
            (wins, Condition::of(literals, wins.into()))
        });
    let nest = |(_, later), (wins, first)| (wins, Condition::join(wins, vec![first, later]));
    let Some((_, Condition([text, words], _))) = conditions.reduce(nest) else {
        let always = if cases[0].1.text == "1" {
            "always"
        } else {
            "never"
        };
        return [cases[0].1.text.clone(), format!("{always} losing")];
    };
    // "a is odd and b is odd" is "a and b are both odd".
    let clauses: Option<Vec<_>> = words
        .split(" and ")
        .map(|clause| clause.split_once(" is "))
        .collect();
    let words = match clauses.map(|clauses| clauses.into_iter().unzip::<_, _, Vec<_>, Vec<_>>()) {
        Some((subjects, what))
            if what.len() > 1 && what.iter().all_equal() && !words.contains('(') =>
        {
            let each = if what.len() == 2 { "both" } else { "all" };
            format!(
                "{} are {each} {}",
                all_of(subjects.into_iter().map(String::from)),
                what[0]
            )
        }
        _ => words,
    };
    [text, format!("losing exactly when {words}")]
}

fn value_text(cases: &[Case], names: &[String]) -> [String; 2] {
    let (mut text, mut words) = (String::new(), format!("g({}) = ", names.join(", ")));
    for (literals, Answer { text: answer, .. }) in cases {
        let is_wrapped = answer.starts_with('(') && answer.ends_with(')');
        let answer = if is_wrapped {
            &answer[1..answer.len() - 1]
        } else {
            answer
        };
        let in_words = answer.replace('%', "mod").replace('^', "xor");
        if literals.is_empty() {
            (text, words) = (text + answer, words + &in_words);
        } else {
            let Condition([test, test_words], _) = Condition::of(literals, 0);
            text += &format!("{test} ? {answer} : ");
            words += &format!("{in_words} if {test_words}; else ");
        }
    }
    [text, words]
}

fn bits(each: impl Iterator<Item = bool>) -> Bits {
    let mut bits = [0; WORDS];
    each.enumerate()
        .for_each(|(at, is_set)| bits[at / 64] |= u64::from(is_set) << (at % 64));
    bits
}

fn and(a: Bits, b: Bits) -> Bits {
    std::array::from_fn(|at| a[at] & b[at])
}

fn count(bits: Bits) -> u32 {
    bits.iter().map(|word| word.count_ones()).sum()
}
