//! A quotient as people read it, and what it says about a sum.

use itertools::Itertools;
use laststone::{Octal, Period};
use laststone_base::units::{as_lines, either};
use laststone_base::{Error, ErrorKind, Resources, Result};

use super::piles::Piles;
use super::quotient::Element;
use super::theory::Term;
use super::{Member, Misere, Question};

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
    pub fn quotient(mut self, last: Option<u64>, resources: &Resources) -> Result<Quotient> {
        let is_long = last.is_none_or(|last| last > UNASKED_HEAPS);
        let proof = match &mut self.piles[0] {
            Piles::Subtraction(nimbers) if is_long => nimbers.period(resources).unwrap_or(None),
            _ => None,
        };
        let of_nimbers = proof.map(|proof| proof.period);
        let (mut terms, mut period, row) = (Vec::new(), None, self.periodic_row());
        let may_close = last.is_some() || row.is_some() || of_nimbers.is_some();
        let width = 1 + usize::from(self.games[0].ruleset().remembers_take());
        let (mut pile, mut memory) = (vec![0; width], None);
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
                self.theory.reach(&term, resources)?;
                terms.extend(term);
                pile[0] += 1;
                let passed = of_nimbers.filter(|period| end_of(*period) <= pile[0]);
                period = row.and_then(|row| self.theory.period(row)).or(passed);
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
        Ok(Quotient {
            elements: monoid.words(),
            generators: monoid.generators().map_into().collect(),
            relations: monoid.relations(),
            losing: monoid.losing().map_into().collect(),
            proof: as_lines([self.why_it_holds(period, heaps.len() as u64 - 1)]),
            heaps: heaps.into_iter().map_into().collect(),
            period,
            undecided: undecided.filter(|_| period.is_none()),
        })
    }

    /// Why the first game's outcomes have a period, once that is proved.
    pub fn why_periodic(&self) -> Option<String> {
        let period = self.theory.period(self.periodic_row()?)?;
        let (introduction, why) = (self.introduction(), self.why_it_holds(Some(period), 0));
        Some(format!(
            "{introduction}\n{why}\n\
             A heap loses exactly when its element does, so the outcomes repeat as well."
        ))
    }

    /// What the quotient says of a sum, and of what its winning move leaves, if it is soon found.
    pub fn reason(
        &mut self,
        sum: &[Member],
        left: &[Member],
        resources: &Resources,
    ) -> Result<Vec<String>> {
        let own = Question::new(self, sum, resources)?.terms;
        let left = Question::new(self, left, resources)?.terms;
        // A whole game's quotient names its elements as the literature does.
        let whole = self.periodic_row();
        let whole = whole.map(|row| Term::Octal(row, u64::MAX.into()));
        let terms = Vec::from_iter(own.iter().chain(&left).chain(&whole).cloned());
        let is_large = |term: &Term| matches!(term, Term::Nim(size) if *size > UNASKED_HEAPS);
        if own.is_empty() || terms.iter().any(is_large) {
            return Ok(Vec::new());
        }
        let briefly = &resources.at_most(SHORT_SEARCH);
        self.theory.reach(&terms, briefly).ok();
        let Some(before) = self.product(&own) else {
            return Ok(Vec::new());
        };
        let mut lines = vec![self.introduction()];
        for (member, term) in sum.iter().zip(&own).take(LISTED) {
            if let Term::Octal(row, heap) = term
                && let Some(period) = self.theory.period(*row)
                && *heap >= end_of(period).into()
                && let Some(stand_in) = self.theory.stand_in(*row, heap)
            {
                let (game, length) = (self.games[member.game].brief(), period.length());
                let (heap, like) = (heap.brief(), period.first_like(stand_in));
                lines.push(format!(
                    "  {game} repeats every {length}, so heap {heap} has the element of heap {like}."
                ));
            }
        }
        lines.push(format!("This position is {before}."));
        let after = self.product(&left);
        lines.extend(after.map(|after| format!("The move leaves {after}.")));
        Ok(lines)
    }

    /// `a * b = ab, which loses`, if there are `terms` and the quotient has reached them.
    fn product(&self, terms: &[Term]) -> Option<String> {
        let (theory, words) = (&self.theory, self.theory.monoid().words());
        let product = theory.element(terms).filter(|_| !terms.is_empty())?;
        let word = |x: Element| &words[usize::from(x)];
        let loses = theory.monoid().loses(product);
        let verb = if loses { "loses" } else { "does not lose" };
        let mut factors = terms.iter().flat_map(|it| theory.element([it])).map(word);
        Some(match terms.len() {
            2..=LISTED => format!("{} = {}, which {verb}", factors.join(" * "), word(product)),
            _ => format!("{}, which {verb}", word(product)),
        })
    }

    /// Why the quotient holds: by its period, or else up to the heap `last`.
    fn why_it_holds(&self, period: Option<Period>, last: u64) -> String {
        let Some(period) = period else {
            return self.checks(last);
        };
        let (start, p) = (period.preperiod().max(1), period.length());
        let Some(row) = self.periodic_row() else {
            let checks = self.checks(end_of(period) - 1);
            return format!(
                "{checks}\n\
                 A heap of a subtraction game plays as the nim-heap of its nim-value\n\
                 (Ferguson, 1974). Those have period {p}, so larger heaps add nothing."
            );
        };
        let t = self.theory.forest.rows[row].code.largest_take();
        let (last, large) = (2 * start + p + t - 1, start + p);
        let checks = self.checks(last + p);
        format!(
            "{checks}\n\
             Heap n + {p} has the element of heap n for n from {start} to {last}.\n\
             No move takes more than {t}, so after that one from n + {p} leaves a heap\n\
             of at least {large}, and the two have moves to the same elements. Both facts\n\
             then hold for every heap (Plambeck and Siegel, 2008)."
        )
    }

    fn checks(&self, last: u64) -> String {
        let mut text = format!(
            "Two facts are proved of all sums of the heaps up to {last}, however many:\n  \
               no sum with a losing element has a move to another;\n  \
               every other sum has a move to one, or no move at all.\n\
             So by induction the sums with a losing element are those that lose."
        );
        if let Some(start) = self.theory.tail.as_ref().and_then(|tail| tail.start) {
            text += &format!(
                "\nA sum with a heap of {start} or more has its outcome of normal play: the\n\
                 first heaps show that, and every move in a later one leaves such a heap. So\n\
                 from there on the nim-value of a heap gives its element."
            );
        }
        text
    }

    fn introduction(&self) -> String {
        let monoid = self.theory.monoid();
        let (order, words) = (monoid.order(), monoid.words());
        let losing = match monoid.losing().count() {
            1..=LISTED => either(monoid.losing().map(|x| &words[usize::from(x)])),
            count => format!("one of {count} losing ones"),
        };
        format!(
            "These heaps have a misère quotient of order {order}. Each has an element, and a sum\n\
             loses exactly when the product of its elements is {losing}."
        )
    }
}

/// The first heap past the first period.
fn end_of(period: Period) -> u64 {
    period.preperiod().saturating_add(period.length())
}
