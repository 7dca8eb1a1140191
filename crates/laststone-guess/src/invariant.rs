//! Why a move never joins two losing positions, in a way that a reader can check by hand.
//!
//! The checker has already shown that it never does. Each reason here is decided by logic too.

use std::slice::from_ref;

use itertools::{Itertools, chain, iproduct};
use laststone_base::units::all_of;
use laststone_check::{Automaton, Logic, Reading, position};
use laststone_rules::Move;
use laststone_rules::expression::Binary::*;
use laststone_rules::expression::Expr;
use num_integer::lcm;

use crate::algebra::{
    FALSE, all, any, by, cost, difference, distinct, is_test, modulus, not, one_of_tuples,
    operands, pruned,
};
use crate::{Phrases, Read, Theorem, region};

/// The most steps that go into the reason for one move.
const STEPS: u64 = 400_000_000;
/// The most values of one term that are listed, and the most tuples of several.
const VALUES: i64 = 5_000;
const TUPLES: i64 = 32;

/// One move, made from the positions that a formula marks as losses.
struct Departure<'a> {
    logic: Logic<'a>,
    phrases: Phrases<'a>,
    formula: &'a Expr,
    marked: Expr,
    /// The positions with the ways to make it, and the numbers that those leave.
    ways: Automaton,
    left: &'a [Expr],
}

impl Theorem {
    /// A sentence or two on why `rule` leads from a marked position only to others.
    pub(crate) fn leaves_marks(&self, rule: &Move, logic: Logic) -> String {
        let (reading, meter) = (Reading::new(rule).by_results(), logic.meter);
        let marked = all(chain(&self.region, [&self.formula]).cloned());
        let reason = meter.within(STEPS, || {
            let mut departure = Departure {
                logic,
                phrases: Phrases::new(&self.game.names),
                formula: &self.formula,
                marked,
                ways: logic.all(&reading.tests).ok()?,
                left: &reading.parts[0].numbers,
            };
            departure.by_nim_sum().or_else(|| {
                let marked = logic.truth(&departure.marked).ok()?;
                departure.ways = logic.and(&departure.ways, &marked).ok()?;
                if departure.ways.is_empty() {
                    return Some("cannot be made from a marked position".into());
                }
                let reason = meter.within(STEPS / 4, || departure.by_invariant());
                reason.or_else(|| departure.by_remainders())
            })
        });
        let reason = reason.unwrap_or_else(|| {
            let unknowns = rule.unknowns.iter().map(|unknown| unknown.name.clone());
            let names = Vec::from_iter(chain(self.game.names.clone(), unknowns));
            let after = pruned(&self.formula.with(&rule.parts[0].numbers).folded());
            let after = Phrases::new(&names).condition(&after);
            format!("would have to end where {after}, and from a marked position it never does")
        });
        format!("  The move `{}` {reason}.", rule.text)
    }
}

impl Departure<'_> {
    /// The formula says that a nim-sum is 0, and the move changes just one part of that.
    fn by_nim_sum(&self) -> Option<String> {
        let Expr::Binary(Equal, both) = self.formula else {
            return None;
        };
        let parts = operands(Xor, &both[0]);
        let touched = parts.iter().filter(|&&part| part.with(self.left) != *part);
        let is_nim_sum = both[1] == FALSE && parts.len() > 1;
        let part = touched.exactly_one().ok().filter(|_| is_nim_sum)?;
        let is_same = Expr::binary(Equal, part.with(self.left), (*part).clone());
        self.is_never(&self.ways, &is_same).then(|| {
            let part = self.phrases.value(part);
            format!("changes {part} and no other part of the nim-sum, which is then not 0")
        })
    }

    /// The move keeps some terms and changes another, which in marked positions they determine.
    fn by_invariant(&self) -> Option<String> {
        let (numbers, remainders) = (position(self.left.len()), self.remainders());
        let pairs = numbers.iter().tuple_combinations();
        let gaps = pairs.map(|(x, y)| difference(x, y));
        let sums = Vec::from_iter(chain(numbers.clone(), gaps));
        let rests = iproduct!(&sums, remainders.iter().filter_map(modulus));
        let rests = Vec::from_iter(rests.map(|(sum, modulus)| by(sum, Remainder, modulus)));
        let plain = distinct([sums, rests].concat());

        let change = |term: &Expr| Expr::binary(Unequal, term.with(self.left), term);
        let kept = plain
            .iter()
            .filter(|term| self.is_never(&self.ways, &change(term)));
        let (same, others): (Vec<_>, Vec<_>) = kept.cloned().partition(|it| numbers.contains(it));
        let with_one = others
            .into_iter()
            .map(|other| [&same[..], &[other]].concat());
        let kept = Vec::from_iter(chain([Vec::new(), same.clone()], with_one).dedup());

        // It may change one of several remainders, though not always the same one.
        let is_term = |it: &&Expr| !is_test(it) && it.constant().is_none();
        let parts = self.formula.nodes().filter(is_term);
        let terms = distinct(chain(plain, parts.cloned()).collect()).into_iter();
        let changed = terms.sorted_by_cached_key(cost).map(|term| vec![term]);
        let mut changed = chain(changed, [remainders])
            .filter(|terms| self.is_never(&self.ways, &not(&any(terms.iter().map(change)))));
        let (kept, changed) = changed.find_map(|changed| {
            let kept = kept.iter().find(|it| self.determine(it, &changed))?;
            Some((kept, changed))
        })?;

        let words = |terms: &[Expr]| all_of(terms.iter().map(|term| self.phrases.value(term)));
        let one_of = if changed.len() > 1 { "one of " } else { "" };
        let what = words(&changed);
        Some(match (kept.is_empty(), words(kept)) {
            (true, _) => {
                format!("changes {one_of}{what}. But all marked positions have the same {what}")
            }
            (_, kept) => format!(
                "keeps {kept}, and changes {one_of}{what}. But marked positions with the same \
                 {kept} have the same {what}"
            ),
        })
    }

    /// Whether marked positions that agree in the `kept` terms agree in the `changed` ones too.
    fn determine(&self, kept: &[Expr], changed: &[Expr]) -> bool {
        let own = |number: Expr| match kept.contains(&number) {
            true => number,
            false => Expr::Variable(self.logic.new_track()),
        };
        let other = Vec::from_iter(position(self.left.len()).into_iter().map(own));
        let compared = |relation, term: &Expr| Expr::binary(relation, term.with(&other), term);
        let tests = chain!(
            [self.marked.clone(), self.marked.with(&other)],
            kept.iter().map(|term| compared(Equal, term)),
            [any(changed.iter().map(|term| compared(Unequal, term)))]
        );
        let apart = self.logic.all(&Vec::from_iter(tests));
        apart.is_ok_and(|apart| apart.is_empty())
    }

    /// Marked positions have only some remainders, and from those the move leads to others. Each
    /// remainder of the formula is tried, and then those of all the numbers together.
    fn by_remainders(&self) -> Option<String> {
        let (numbers, remainders) = (position(self.left.len()), self.remainders());
        let marked = self.logic.truth(&self.marked).ok()?;
        let tracks = Vec::from_iter(0..numbers.len());
        let marked = self.logic.over(tracks, &marked).ok()?;
        let bounds = region::bounds(self.logic, &marked).ok()?;
        let state = |(number, bound): (&Expr, Option<i64>)| {
            let own = remainders.iter().filter(|it| it.nodes().contains(number));
            let common = own
                .filter_map(modulus)
                .fold(1, |all, it| lcm(all, it).min(VALUES));
            match bound {
                Some(_) => Some(number.clone()),
                None => (common > 1).then(|| by(number, Remainder, common)),
            }
        };
        let state = Vec::from_iter(numbers.iter().zip(bounds).filter_map(state));
        let state = Some(&state[..]).filter(|it| !it.is_empty());
        chain(remainders.iter().map(from_ref), state).find_map(|terms| {
            let before = self.listed(&marked, terms, &numbers)?;
            let after = self.listed(&self.ways, terms, self.left)?;
            self.is_never(&marked, &after).then(|| {
                let [before, after] = [before, after].map(|it| self.phrases.condition(&it));
                format!(
                    "leads from where {before} to where {after}. Every marked position is among the \
                     first, and none is among the second"
                )
            })
        })
    }

    /// A list of the values that some `terms` have at the position `numbers`, throughout `set`.
    fn listed(&self, set: &Automaton, terms: &[Expr], numbers: &[Expr]) -> Option<Expr> {
        let (logic, own) = (
            self.logic,
            terms.iter().map(|it| it.with(numbers)).collect_vec(),
        );
        let mut read = set.tracks().to_vec();
        read.retain(|&track| own.iter().any(|term| term.uses(track)));
        let set = &logic.only(read, set).ok()?;
        let (mut both, mut tracks) = (set.clone(), Vec::new());
        for term in &own {
            tracks.push(logic.new_track());
            both = logic
                .and(&both, &logic.equals(*tracks.last()?, term).ok()?)
                .ok()?;
        }
        let (values, mut entries) = (logic.only(tracks, &both).ok()?, Vec::new());
        let most = if own.len() > 1 { TUPLES } else { VALUES };
        values.completions(&[], &mut |entry| {
            entries.push(Vec::from_iter(entry.iter().flat_map(i64::try_from)));
            entries.len() < most as usize
        });
        let list = one_of_tuples(&Vec::from_iter(terms), &entries);
        self.is_never(set, &not(&list.with(numbers)))
            .then_some(list)
    }

    /// Those of the formula, in order.
    fn remainders(&self) -> Vec<Expr> {
        let remainders = self.formula.nodes().filter(|it| modulus(it).is_some());
        let mut remainders = distinct(remainders.cloned().collect());
        remainders.reverse();
        remainders
    }

    fn is_never(&self, set: &Automaton, test: &Expr) -> bool {
        let meet = |test| self.logic.and(set, &test);
        let both = self.logic.truth(test).and_then(meet);
        both.is_ok_and(|both| both.is_empty())
    }
}
