//! The checker. A proof rests on this crate, on the parser of the rules, and on nothing else.
//!
//! A position loses exactly when no move leads to a loss, and its nim-value is the least that no
//! move leads to. If play always ends, then by induction just one set of losses, and one set of
//! nim-values, meets that equation. So a *machine* that meets it everywhere is right, wherever it
//! came from. Both "play always ends" and "meets it everywhere" are sentences about sums of natural
//! numbers and about the machine, and logic on automata decides those.

#![allow(missing_docs, reason = "only what laststone-host exports is an API")]

mod automaton;
mod compile;
mod linear;
mod logic;

mod order;
mod system;

pub use self::automaton::{Automaton, DEAD, Track, per_letter};
use laststone_base::Error;
use laststone_base::{Meter, Of};
use laststone_rules::expression::{Binary, Expr};
use laststone_rules::{Move, Part, Written};

use self::linear::Linear;
pub use self::logic::Logic;

pub use self::order::Order;
pub use self::system::System;

/// The track of a nim-value. A position's numbers have the tracks from 0.
pub const VALUE: Track = 100;

pub const MAY_NOT_END: Error =
    Error::NoProof("no order of the positions was found that shows that play ends");

/// The moves of a game that is proved to end, as automata of one number system.
#[derive(Clone)]
pub struct Checker {
    pub system: System,
    pub width: usize,
    pub moves: Vec<Legal>,
    /// Every position that a move leaves comes before the one that it was made in.
    pub order: Order,
}

/// A move whose unknowns are all natural numbers.
#[derive(Clone)]
pub struct Legal {
    /// The positions and unknowns for which it may be made.
    when: Automaton,
    pub tracks: Vec<Track>,
    /// The game's own unknowns, in terms of those tracks.
    pub unknowns: Vec<Expr>,
    pub parts: Vec<Part>,
}

/// A machine that the checker has passed. Nothing else can make one.
#[derive(Clone)]
pub struct Proof {
    checker: Checker,
    goal: Of,
    machine: Automaton,
}

/// One case of a winning strategy, in the numbers of a position. From a winning position, the first
/// case whose test holds gives the move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub test: Expr,
    /// Which of the game's moves it makes, and with which values of its unknowns.
    pub rule: usize,
    pub unknowns: Vec<Expr>,
    pub leaves: Vec<Expr>,
}

pub enum Verdict {
    Proved(Proof),
    /// `first` accepts the first position, in the checker's order, where the equation fails. The
    /// machine is right before it, so it is truly wrong there, and `right` has the true value.
    /// Later failures may be only echoes.
    Wrong {
        first: Automaton,
        right: Automaton,
    },
}

impl Checker {
    /// Fails unless the rules fit automata, and play is proved to end.
    pub fn new(logic: Logic, game: &Written) -> Result<Self, Error> {
        let (system, width) = (logic.system, game.names.len());
        let moves = game.moves.iter().map(|rule| Legal::new(logic, rule, width));
        let moves: Vec<_> = moves.collect::<Result<_, _>>()?;
        let bounds = game.moves.iter().flat_map(|rule| &rule.unknowns);
        let tests = game.moves.iter().flat_map(|rule| &rule.conditions);
        let nodes = tests.chain(bounds.map(|u| &u.high)).flat_map(Expr::nodes);
        let limit = nodes.filter_map(Expr::constant).max().unwrap_or(0);
        'orders: for order in Order::candidates(width, limit.saturating_add(1)) {
            for rule in &moves {
                if !rule.descends(logic, &order, width)? {
                    continue 'orders;
                }
            }
            return Ok(Self {
                system,
                width,
                moves,
                order,
            });
        }
        Err(MAY_NOT_END)
    }

    pub fn check(&self, logic: Logic, goal: Of, machine: &Automaton) -> Result<Verdict, Error> {
        let machine = logic.over(tracks(goal, self.width), machine)?;
        let everywhere = || self.refute(logic, goal, &machine, &Expr::Number(1));
        match logic.meter.within(logic.meter.left() / 4 * 3, everywhere) {
            Ok(Some(wrong)) => Ok(wrong),
            Ok(None) => Ok(Verdict::Proved(Proof {
                checker: self.clone(),
                goal,
                machine,
            })),
            // A wrong machine can have huge echoes, and still fail among the first positions.
            Err(limit) => {
                let key = &self.order.keys(&position(self.width))[0];
                let early = |most| Expr::binary(Binary::AtMost, key.clone(), Expr::Number(most));
                let refute = |most| self.refute(logic, goal, &machine, &early(most)).ok()?;
                [15, 255].into_iter().find_map(refute).ok_or(limit)
            }
        }
    }

    /// The first of some `positions` where the equation fails. They must begin the order.
    fn refute(
        &self,
        logic: Logic,
        goal: Of,
        machine: &Automaton,
        positions: &Expr,
    ) -> Result<Option<Verdict>, Error> {
        let (positions, nothing) = (logic.truth(positions)?, logic.constant(Vec::new(), false)?);
        let (mut reached, mut can_move) = (nothing.clone(), nothing);
        for rule in &self.moves {
            let when = logic.and(&rule.when, &positions)?;
            let rule = Legal {
                when,
                ..rule.clone()
            };
            let leads = rule.leads_into(logic, goal, machine)?;
            reached = logic.or(&reached, &logic.exists(&rule.tracks, &leads)?)?;
            if goal == Of::Misere {
                can_move = logic.or(&can_move, &logic.exists(&rule.tracks, &rule.when)?)?;
            }
        }
        let expected = match goal {
            Of::Outcomes => logic.not(&reached)?,
            Of::Misere => logic.and_not(&can_move, &reached)?,
            Of::Nimbers => logic.least(VALUE, &logic.not(&reached)?)?,
        };
        let wrong = logic.and(&logic.differences(machine, &expected)?, &positions)?;
        if wrong.is_empty() {
            return Ok(None);
        }
        Ok(Some(Verdict::Wrong {
            first: logic.first(&wrong, &self.order, self.width)?,
            right: logic.over(tracks(goal, self.width), &expected)?,
        }))
    }
}

impl Legal {
    fn new(logic: Logic, rule: &Move, width: usize) -> Result<Self, Error> {
        // An unknown that might be negative is counted from its lower bound.
        let (mut variables, mut tests) = (position(width), Vec::new());
        for unknown in &rule.unknowns {
            let [low, high] = [&unknown.low, &unknown.high].map(|end| end.with(&variables));
            let value = match (low.constant(), Expr::Variable(variables.len())) {
                (Some(0..), track) => track,
                (_, track) => Expr::binary(Binary::Add, low.clone(), track),
            };
            tests.push(Expr::binary(Binary::AtMost, low, value.clone()));
            tests.push(Expr::binary(Binary::AtMost, value.clone(), high));
            variables.push(value);
        }
        tests.extend(rule.conditions.iter().map(|test| test.with(&variables)));
        let mut when = logic.constant(Vec::new(), true)?;
        for test in &tests {
            when = logic.and(&when, &logic.truth(test)?)?;
        }
        let part = |part: &Part| Part {
            count: part.count.as_ref().map(|count| count.with(&variables)),
            numbers: part
                .numbers
                .iter()
                .map(|number| number.with(&variables))
                .collect(),
        };
        Ok(Self {
            when,
            tracks: (width..variables.len()).collect(),
            parts: rule.parts.iter().map(part).collect(),
            unknowns: variables[width..].to_vec(),
        })
    }

    fn descends(&self, logic: Logic, order: &Order, width: usize) -> Result<bool, Error> {
        for part in &self.parts {
            let is_left = logic.truth(part.count.as_ref().unwrap_or(&Expr::Number(1)))?;
            let is_before = logic.truth(&order.is_before(&part.numbers, &position(width)))?;
            if !logic
                .and_not(&logic.and(&self.when, &is_left)?, &is_before)?
                .is_empty()
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The positions and unknowns for which the move is legal and leaves a loss, by the `machine`;
    /// or, for nim-values, leaves positions whose nim-sum is [`VALUE`].
    pub fn leads_into(
        &self,
        logic: Logic,
        goal: Of,
        machine: &Automaton,
    ) -> Result<Automaton, Error> {
        if goal != Of::Nimbers {
            let [
                Part {
                    count: None,
                    numbers,
                },
            ] = &self.parts[..]
            else {
                return Err(Error::NoProof(
                    "outcomes alone do not decide a game that splits",
                ));
            };
            return logic.and(
                &self.when,
                &logic.holds_of(machine, &Vec::from_iter(numbers))?,
            );
        }
        let value_of = |part: &Part, track: Track| {
            let value = Expr::Variable(track);
            let of_one = logic.holds_of(
                machine,
                &Vec::from_iter(part.numbers.iter().chain([&value])),
            )?;
            let Some(count) = part.count.clone() else {
                return Ok(of_one);
            };
            let is_odd = logic.truth(&Expr::binary(Binary::Remainder, count, Expr::Number(2)))?;
            let cancelled = logic.and_not(&logic.equals(track, &Expr::Number(0))?, &is_odd)?;
            logic.or(&logic.and(&of_one, &is_odd)?, &cancelled)
        };
        // The nim-sums of the first part, of the first two, and so on.
        let earlier = (1..self.parts.len()).map(|_| logic.new_track());
        let sums = Vec::from_iter(earlier.chain([VALUE]));
        let mut leads = logic.and(&self.when, &value_of(&self.parts[0], sums[0])?)?;
        for (part, sums) in self.parts[1..].iter().zip(sums.windows(2)) {
            let own = logic.new_track();
            let xor = logic.bitwise([sums[0], own, sums[1]], |a, b| a ^ b)?;
            let added = logic.exists(&[own], &logic.and(&value_of(part, own)?, &xor)?)?;
            leads = logic.exists(&[sums[0]], &logic.and(&leads, &added)?)?;
        }
        Ok(leads)
    }
}

impl Proof {
    pub fn checker(&self) -> &Checker {
        &self.checker
    }

    pub fn goal(&self) -> Of {
        self.goal
    }

    /// Its tracks are those of [`tracks`].
    pub fn machine(&self) -> &Automaton {
        &self.machine
    }

    pub fn logic<'a>(&self, meter: &'a Meter) -> Logic<'a> {
        let system = self.checker.system;
        Logic { system, meter }
    }

    /// The losing positions.
    pub fn losses(&self, meter: &Meter) -> Result<Automaton, Error> {
        let logic = self.logic(meter);
        match self.goal {
            Of::Nimbers => {
                let is_zero = logic.equals(VALUE, &Expr::Number(0))?;
                logic.exists(&[VALUE], &logic.and(&self.machine, &is_zero)?)
            }
            _ => Ok(self.machine.clone()),
        }
    }
}

/// The tracks of a machine: a position's numbers, and then its nim-value if it is of those.
pub fn tracks(goal: Of, width: usize) -> Vec<Track> {
    let value = (goal == Of::Nimbers).then_some(VALUE);
    (0..width).chain(value).collect()
}

impl Logic<'_> {
    /// The same set, as one that reads exactly these `tracks`, in order.
    pub fn over(self, tracks: Vec<Track>, set: &Automaton) -> Result<Automaton, Error> {
        assert!(set.tracks().iter().all(|track| tracks.contains(track)));
        self.and(&self.constant(tracks, true)?, set)
    }

    /// The machine of a claim, which is the condition for losing, or the nim-value.
    pub fn claim(self, goal: Of, claim: &Expr) -> Result<Automaton, Error> {
        match goal {
            Of::Nimbers => self.equals(VALUE, claim),
            _ => self.truth(claim),
        }
    }

    /// The machine of one heap whose `values` from `start` on repeat for ever.
    pub fn periodic(self, goal: Of, values: &[u32], start: usize) -> Result<Automaton, Error> {
        let System::Base(radix) = self.system else {
            return Err(Error::NoProof("a table is made a machine only in a base"));
        };
        let (radix, length) = (usize::from(radix), values.len() - start);
        let fold = |heap: usize| heap.min(start + heap.saturating_sub(start) % length);
        if goal != Of::Nimbers {
            let follow = |&[heap]: &[usize; 1], digit| Some([fold(heap * radix + digit)]);
            return self.build(vec![0], [0], follow, |&[heap]| values[heap] == 0);
        }
        let largest = values.iter().copied().max().unwrap_or(0) as usize;
        let follow = |&[heap, value]: &[usize; 2], letter| {
            let value = value * radix + letter % radix;
            (value <= largest).then(|| [fold(heap * radix + letter / radix), value])
        };
        let is_value = |&[heap, value]: &[usize; 2]| values[heap] as usize == value;
        self.build(vec![0, VALUE], [0, 0], follow, is_value)
    }

    /// The positions on which two machines differ.
    pub fn differences(self, a: &Automaton, b: &Automaton) -> Result<Automaton, Error> {
        self.exists(&[VALUE], &self.combine(a, b, |a, b| a != b)?)
    }

    /// The tuples of `set` whose `track` is the least that goes with their other numbers.
    pub fn least(self, track: Track, set: &Automaton) -> Result<Automaton, Error> {
        let lower = self.new_track();
        let rename = |&own: &Track| if own == track { lower } else { own };
        let others = set.renamed(set.tracks().iter().map(rename).collect());
        let [a, b] = [lower, track].map(Expr::Variable);
        let beaten = self.and(&others, &self.truth(&Expr::binary(Binary::Less, a, b))?)?;
        self.and_not(set, &self.exists(&[lower], &beaten)?)
    }

    /// The first of some `positions` in `order`, with ties broken as in a dictionary.
    pub fn first(
        self,
        positions: &Automaton,
        order: &Order,
        width: usize,
    ) -> Result<Automaton, Error> {
        let (tracks, numbers) = (Vec::from_iter(0..width), position(width));
        let mut left = self.over(tracks.clone(), positions)?;
        for key in order.keys(&numbers).iter().chain(&numbers) {
            let track = self.new_track();
            let keyed = self.and(&left, &self.equals(track, key)?)?;
            let least = self.least(track, &self.exists(&tracks, &keyed)?)?;
            left = self.exists(&[track], &self.and(&keyed, &least)?)?;
        }
        Ok(left)
    }
}

pub fn position(width: usize) -> Vec<Expr> {
    (0..width).map(Expr::Variable).collect()
}
