//! Sets of positions, and machines, that are defined in logic.

use laststone_base::{Error, Of, Result};
use laststone_rules::expression::{Binary, Expr};

use crate::{Automaton, Logic, System, Track, VALUE, position, tracks};

impl Logic<'_> {
    /// The same set, as one that reads exactly these `tracks`, in order.
    pub fn over(self, tracks: Vec<Track>, set: &Automaton) -> Result<Automaton> {
        assert!(set.tracks().iter().all(|track| tracks.contains(track)));
        match set.tracks() == tracks {
            true => Ok(set.clone()),
            false => self.and(&self.constant(tracks, true)?, set),
        }
    }

    /// The values that these `tracks` have in `set`.
    pub fn only(self, tracks: Vec<Track>, set: &Automaton) -> Result<Automaton> {
        let others = set.tracks().iter().filter(|it| !tracks.contains(it));
        let set = self.exists(&Vec::from_iter(others.copied()), set)?;
        self.over(tracks, &set)
    }

    /// Where all the `tests` hold. The small ones come first, to keep the products small.
    pub fn all(self, tests: &[Expr]) -> Result<Automaton> {
        let mut sets = Vec::new();
        for (at, test) in tests.iter().enumerate() {
            self.meter.spend(at as u64)?;
            if !tests[..at].contains(test) {
                sets.push(self.truth(test)?);
            }
        }
        sets.sort_by_key(|set| set.states() * set.letters());
        let everywhere = self.constant(Vec::new(), true)?;
        sets.iter()
            .try_fold(everywhere, |all, set| self.and(&all, set))
    }

    /// The machine of a claim, which is the condition for losing, or the nim-value.
    pub fn claim(self, of: Of, claim: &Expr) -> Result<Automaton> {
        match of {
            Of::Nimbers => self.equals(VALUE, claim),
            _ => self.truth(claim),
        }
    }

    /// The machine of one heap whose `values` from `start` on repeat for ever.
    pub fn periodic(self, of: Of, values: &[u32], start: usize) -> Result<Automaton> {
        self.repeating(of, &[(start, values.len())], values)
    }

    /// The machine of `values` in a box, in dictionary order. Each of its `sides` has a start and
    /// an end, between which the values repeat for ever.
    pub fn repeating(self, of: Of, sides: &[(usize, usize)], values: &[u32]) -> Result<Automaton> {
        let System::Base(radix) = self.system else {
            return Err(Error::NoProof("a table is made a machine only in a base"));
        };
        let (radix, tracks) = (usize::from(radix), tracks(of, sides.len()));
        let largest = values.iter().copied().max().unwrap_or(0) as usize;
        let count = tracks.len();
        // A state is a place in the box, and the first digits of a nim-value.
        let follow = |&[mut place, mut value]: &[usize; 2], mut letter: usize| {
            if count > sides.len() {
                (value, letter) = (value * radix + letter % radix, letter / radix);
            }
            let (mut next, mut stride) = (0, 1);
            for &(start, end) in sides.iter().rev() {
                let number = place % end * radix + letter % radix;
                next += stride * number.min(start + number.saturating_sub(start) % (end - start));
                (place, letter, stride) = (place / end, letter / radix, stride * end);
            }
            (value <= largest).then_some([next, value])
        };
        let is_value = |&[place, value]: &[usize; 2]| values[place] as usize == value;
        self.build(tracks, [0, 0], follow, is_value)
    }

    /// The positions on which two machines differ.
    pub fn differences(self, a: &Automaton, b: &Automaton) -> Result<Automaton> {
        self.exists(&[VALUE], &self.combine(a, b, |a, b| a != b)?)
    }

    /// The tuples of `set` whose `track` is the least that goes with their other numbers.
    pub fn least(self, track: Track, set: &Automaton) -> Result<Automaton> {
        let lower = self.new_track();
        let [a, b] = [lower, track].map(Expr::Variable);
        let is_lower = self.truth(&Expr::binary(Binary::Less, a, b))?;
        let beaten = self.and(&moved(set, track, lower), &is_lower)?;
        self.and_not(set, &self.exists(&[lower], &beaten)?)
    }

    /// The first of some `positions` by `keys`, which are natural numbers, and then by its own
    /// numbers, as in a dictionary.
    pub fn first(self, positions: &Automaton, keys: &[Expr], width: usize) -> Result<Automaton> {
        let tracks = Vec::from_iter(0..width);
        let mut left = self.over(tracks.clone(), positions)?;
        for key in keys.iter().chain(&position(width)) {
            let track = self.new_track();
            let keyed = self.and(&left, &self.equals(track, key)?)?;
            let least = self.least(track, &self.exists(&tracks, &keyed)?)?;
            left = self.exists(&[track], &self.and(&keyed, &least)?)?;
        }
        Ok(left)
    }

    /// The tuples of `set` whose [`VALUE`] is the nim-sum of those that the `parts` give.
    pub(crate) fn nim_sum(self, set: &Automaton, parts: &[Automaton]) -> Result<Automaton> {
        // The nim-sums of the first part, of the first two, and so on.
        let earlier = (1..parts.len()).map(|_| self.new_track());
        let sums = Vec::from_iter(earlier.chain([VALUE]));
        let mut all = self.and(set, &moved(&parts[0], VALUE, sums[0]))?;
        for (part, sums) in parts[1..].iter().zip(sums.windows(2)) {
            let own = self.new_track();
            let xor = self.bitwise([sums[0], own, sums[1]], |a, b| a ^ b)?;
            let added = self.exists(&[own], &self.and(&moved(part, VALUE, own), &xor)?)?;
            all = self.exists(&[sums[0]], &self.and(&all, &added)?)?;
        }
        Ok(all)
    }
}

/// `set` with the name `to` for its track `from`.
fn moved(set: &Automaton, from: Track, to: Track) -> Automaton {
    let rename = |&track: &Track| if track == from { to } else { track };
    set.renamed(set.tracks().iter().map(rename).collect())
}
