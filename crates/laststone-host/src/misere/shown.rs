//! A quotient as people read it, and what it says about a sum.

use itertools::Itertools;
use laststone::{Octal, Period};
use laststone_base::units::either;
use laststone_base::{Error, ErrorKind, Resources};
use laststone_rules::Pile;

use super::piles::Piles;
use super::quotient::Element;
use super::theory::{Term, quotient_budget};
use super::{Member, Misere};

/// The last heap that is ever listed, and the last unless more are asked for where no theorem could
/// close the quotient.
const MOST_HEAPS: u64 = 1_000_000;
const UNASKED_HEAPS: u64 = 1_000;
/// The steps that a reason gives the quotient, and the most elements or heaps that it lists.
const SHORT_SEARCH: u64 = 1 << 24;
const LISTED: usize = 12;

/// The misère quotient of a game's heaps: a monoid in which each heap has an element, and a sum loses
/// exactly when the product of its elements does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quotient {
    /// The least word of each element, such as `ab^2`. The other fields give places in this list.
    pub elements: Vec<String>,
    /// The elements that have a letter.
    pub generators: Vec<usize>,
    /// Words that are not the least of their elements. These rewrite any word to the least.
    pub relations: Vec<(String, usize)>,
    /// The elements of the sums that lose.
    pub losing: Vec<usize>,
    /// The element of each heap from 0, as far as it holds or to the end of the first period.
    pub heaps: Vec<usize>,
    /// That of the heaps' elements, if it holds for every heap.
    pub period: Option<Period>,
    /// Why it stops short of the heaps that were asked for.
    pub undecided: Option<Error>,
    /// Why it is right, a line at a time.
    pub proof: Vec<String>,
}

impl Misere {
    /// The row of the first game, if a theorem could prove its period.
    pub(super) fn periodic_row(&self) -> Option<usize> {
        match self.piles[0] {
            Piles::Octal(row) if self.theory.forest.rows[row].code != Octal::GRUNDY => Some(row),
            _ => None,
        }
    }

    /// The quotient of the first game's heaps up to `last`, or of them all. It must have had no
    /// other question.
    pub fn quotient(mut self, last: Option<u64>, resources: &Resources) -> Result<Quotient, Error> {
        let of_nimbers = match &mut self.piles[0] {
            Piles::Subtraction(nimbers) if last.is_none_or(|last| last > UNASKED_HEAPS) => nimbers
                .period(resources)
                .ok()
                .flatten()
                .map(|proof| proof.period),
            _ => None,
        };
        let (mut terms, mut period, row) = (Vec::new(), None, self.periodic_row());
        let may_close = last.is_some() || row.is_some() || of_nimbers.is_some();
        let (mut pile, mut memory) = (
            Pile::from_elem(0, 1 + usize::from(self.games[0].ruleset().remembers_take())),
            None,
        );
        let mut list = || {
            while period.is_none() && last.is_none_or(|last| pile[0] <= last) {
                if pile[0] > MOST_HEAPS {
                    return Err(Error::NoProof("a quotient lists at most 1,000,000 heaps"));
                } else if pile[0] > UNASKED_HEAPS && !may_close {
                    return Err(Error::NoProof(
                        "no theorem here proves that this game's quotient closes",
                    ));
                }
                resources.raise(&mut memory, (pile[0] + 1) * 3 * size_of::<Term>() as u64)?;
                self.piles[0].check_ends(&pile, resources)?;
                let term = [self.term(0, &pile, resources)?];
                self.theory
                    .reach(&term, quotient_budget(resources), resources)?;
                terms.extend(term);
                pile[0] += 1;
                period = row
                    .and_then(|row| self.theory.period(row))
                    .or(of_nimbers.filter(|period| end_of(*period) <= pile[0]));
            }
            Ok(())
        };
        let undecided = match list() {
            Err(error) if error.kind() == ErrorKind::BadInput || terms.is_empty() => {
                return Err(error);
            }
            Err(error) if error.kind() == ErrorKind::Budget => Some(Error::QuotientEnded {
                last: terms.len() as u64 - 1,
            }),
            listed => listed.err(),
        };
        let mut heaps = Vec::from_iter(terms.iter().map_while(|term| self.theory.element([term])));
        // The theory looks for a period only now and then.
        let code = row.map(|row| self.theory.forest.rows[row].code);
        let period = period.or_else(|| code?.period(&heaps));
        heaps.truncate(period.map_or(u64::MAX, end_of).min(MOST_HEAPS + 1) as usize);
        let monoid = self.theory.monoid();
        let relations = monoid.relations().into_iter();
        Ok(Quotient {
            elements: monoid.words().iter().map(ToString::to_string).collect(),
            generators: monoid.generators().map_into().collect(),
            relations: relations
                .map(|(word, x)| (word.to_string(), x.into()))
                .collect(),
            losing: monoid
                .elements()
                .filter(|&x| monoid.loses(x))
                .map_into()
                .collect(),
            proof: self.why_it_holds(period, heaps.len() as u64 - 1),
            heaps: heaps.into_iter().map_into().collect(),
            period,
            undecided: undecided.filter(|_| period.is_none()),
        })
    }

    /// Why the first game's outcomes have a period, once that is proved.
    pub fn why_periodic(&self) -> Vec<String> {
        let Some(period) = self.periodic_row().and_then(|row| self.theory.period(row)) else {
            return Vec::new();
        };
        let mut lines = self.introduction();
        lines.extend(self.why_it_holds(Some(period), 0));
        lines.push(
            "A heap loses exactly when its element does, so the outcomes repeat as well.".into(),
        );
        lines
    }

    /// What the quotient says of a sum, and of what its winning move leaves, if it is soon found.
    pub fn reason(
        &mut self,
        sum: &[Member],
        left: Option<&[Member]>,
        resources: &Resources,
    ) -> Result<Vec<String>, Error> {
        let own = self.question(sum, resources)?.terms;
        let left = left
            .map(|left| self.question(left, resources).map(|left| left.terms))
            .transpose()?;
        // A whole game's quotient names its elements as the literature does.
        let whole = self
            .periodic_row()
            .map(|row| Term::Octal(row, u64::MAX.into()));
        let terms = Vec::from_iter(
            own.iter()
                .chain(left.iter().flatten())
                .chain(&whole)
                .cloned(),
        );
        let short = SHORT_SEARCH.min(quotient_budget(resources));
        let is_large = |term: &Term| matches!(term, Term::Nim(size) if *size > UNASKED_HEAPS);
        if own.is_empty() || terms.iter().any(is_large) {
            return Ok(Vec::new());
        }
        self.theory.reach(&terms, short, resources).ok();
        let (monoid, words) = (self.theory.monoid(), self.theory.monoid().words());
        let word = |x: Element| &words[usize::from(x)];
        let product = |terms: &[Term]| {
            let product = self.theory.element(terms)?;
            let verb = if monoid.loses(product) {
                "loses"
            } else {
                "does not lose"
            };
            let factors = terms
                .iter()
                .filter_map(|term| self.theory.element([term]))
                .map(word);
            Some(match terms.len() {
                2..=LISTED => format!(
                    "{} = {}, which {verb}",
                    { factors }.join(" * "),
                    word(product)
                ),
                _ => format!("{}, which {verb}", word(product)),
            })
        };
        let Some(before) = product(&own) else {
            return Ok(Vec::new());
        };
        let mut lines = self.introduction();
        for (member, term) in sum.iter().zip(&own).take(LISTED) {
            if let Term::Octal(row, heap) = term
                && let Some(period) = self.theory.period(*row)
                && *heap >= end_of(period).into()
                && let Some(stand_in) = self.theory.stand_in(*row, heap)
            {
                let (game, length) = (self.games[member.game].brief(), period.length());
                lines.push(format!(
                    "  {game} repeats every {length}, so heap {} has the element of heap {}.",
                    heap.brief(),
                    period.first_like(stand_in)
                ));
            }
        }
        lines.push(format!("This position is {before}."));
        lines.extend(
            left.filter(|left| !left.is_empty())
                .and_then(|left| product(&left))
                .map(|after| format!("The move leaves {after}.")),
        );
        Ok(lines)
    }

    /// Why the quotient holds: by its period, or else up to the heap `last`.
    fn why_it_holds(&self, period: Option<Period>, last: u64) -> Vec<String> {
        let Some(period) = period else {
            return self.checks(last);
        };
        let (start, p) = (period.preperiod().max(1), period.length());
        let Some(row) = self.periodic_row() else {
            let mut lines = self.checks(end_of(period) - 1);
            lines.extend([
                "A heap of a subtraction game plays as the nim-heap of its nim-value".into(),
                format!("(Ferguson, 1974). Those have period {p}, so larger heaps add nothing."),
            ]);
            return lines;
        };
        let t = self.theory.forest.rows[row].code.largest_take();
        let (last, large) = (2 * start + p + t - 1, start + p);
        let mut lines = self.checks(last + p);
        lines.extend([
            format!("Heap n + {p} has the element of heap n for n from {start} to {last}."),
            format!("No move takes more than {t}, so after that one from n + {p} leaves a heap"),
            format!("of at least {large}, and the two have moves to the same elements. Both facts"),
            "then hold for every heap (Plambeck and Siegel, 2008).".into(),
        ]);
        lines
    }

    fn checks(&self, last: u64) -> Vec<String> {
        let mut lines = vec![
            format!("Two facts are proved of all sums of the heaps up to {last}, however many:"),
            "  no sum with a losing element has a move to another;".into(),
            "  every other sum has a move to one, or no move at all.".into(),
            "So by induction the sums with a losing element are those that lose.".into(),
        ];
        if let Some(start) = self.theory.tail.as_ref().and_then(|tail| tail.start) {
            lines.extend([
                format!("A sum with a heap of {start} or more has its outcome of normal play: the"),
                "first heaps show that, and every move in a later one leaves such a heap. So"
                    .into(),
                "from there on the nim-value of a heap gives its element.".into(),
            ]);
        }
        lines
    }

    fn introduction(&self) -> Vec<String> {
        let (monoid, words) = (self.theory.monoid(), self.theory.monoid().words());
        let losing = monoid
            .elements()
            .filter(|&x| monoid.loses(x))
            .map(|x| &words[usize::from(x)])
            .collect_vec();
        let losing = match losing.len() {
            1..=LISTED => either(losing),
            count => format!("one of {count} losing ones"),
        };
        vec![
            format!(
                "These heaps have a misère quotient of order {}. Each has an element, and a sum",
                monoid.order()
            ),
            format!("loses exactly when the product of its elements is {losing}."),
        ]
    }
}

/// The first heap past the first period.
fn end_of(period: Period) -> u64 {
    period.preperiod().saturating_add(period.length())
}
