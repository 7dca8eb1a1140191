//! Proved machines, as tables and a loop over the digits.

use laststone_base::Sequence;
use laststone_check::System;
use laststone_guess::Machine;

use super::array::Array;
use super::source::Source;
use super::template::{Syntax, lines};

/// The largest number that C and Rust read as digits. Every system has places for seven times it.
pub const LAST: u64 = 1_000_000_000_000_000_000;

/// The places of a number system that fit 64 bits, from the lowest.
fn places(system: System) -> Vec<u64> {
    let places = system.places::<u128>();
    places.map_while(|place| place.try_into().ok()).collect()
}

impl Source {
    /// `wins` from a machine of the losses, or `grundy` from one of the nim-values.
    pub(super) fn by_machine(&mut self, of: Sequence, machine: &Machine) {
        let (places, is_number) = (places(machine.system), of == Sequence::Nimbers);
        // A nim-value may need more digits than the position has.
        let spare = if is_number { machine.overhang } else { 0 };
        let last = (places[(places.len() - 1).saturating_sub(spare)] - 1).min(LAST);
        let last = (!self.is(Syntax::Python)).then_some(last);
        let body = if is_number {
            self.answer("value", machine)
        } else {
            self.add_tables("", &[machine], machine.tracks);
            let letters = machine.system.radix().pow(machine.tracks as u32);
            let start = machine.rows.len().min(1);
            self.fill("run", &[&start, &letters, &(places.len() - 1)])
        };
        self.add_value(of, lines([self.check(last), body]));
        self.limit(last);
    }

    /// `best_take` from a machine that reads a heap and that take.
    pub(super) fn by_takes(&mut self, machine: &Machine) {
        let last = (!self.is(Syntax::Python)).then_some(LAST);
        let body = self.answer("take", machine);
        self.add_best_take(lines([self.check(last), body]));
        self.limit(last);
    }

    /// The body of a function that gives the number that `machine` accepts after the position.
    fn answer(&mut self, what: &str, machine: &Machine) -> String {
        let (lead, _) = self.add_finder(what, &[machine], self.names.clone());
        lines([lead, self.fill("answer", &[&format!("find_{what}")])])
    }

    /// Adds the function `find_{what}`, which finds numbers that one of the `machines` accepts after
    /// the `given` ones. It gives the lines that must come before a call, and a call for each.
    pub(super) fn add_finder(
        &mut self,
        what: &str,
        machines: &[&Machine],
        given: Vec<String>,
    ) -> (String, Vec<String>) {
        let (system, inputs) = (machines[0].system, given.len());
        let tracks = machines
            .iter()
            .map(|it| it.tracks)
            .fold(inputs + 1, usize::max);
        let states = machines
            .iter()
            .map(|it| it.rows.len() + 1)
            .fold(2, usize::max);
        let (name, table) = (format!("find_{what}"), what.to_uppercase() + "_");
        let firsts = self.add_tables(&table, machines, tracks);
        let [next, accepts] = ["NEXT", "ACCEPTS"].map(|it| format!("${table}{it}"));
        let (outputs, digits) = (tracks - inputs, places(system).len() - 1);
        let [answers, letters] = [outputs, tracks].map(|it| system.radix().pow(it as u32));
        self.add(self.fill(
            "complete",
            &[
                &name, &next, &accepts, &inputs, &outputs, &states, &answers, &letters, &digits,
            ],
        ));
        let calls = firsts
            .iter()
            .map(|first| self.fill("reads", &[&name, first]));
        let lead = self.fill("reading", &[&given.join(", "), &outputs]);
        (lead, calls.collect())
    }

    /// Adds the rows of the `machines`, one after another, and gives the first row of each. One
    /// that reads fewer than `tracks` numbers accepts only zeros for the rest.
    fn add_tables(&mut self, name: &str, machines: &[&Machine], tracks: usize) -> Vec<usize> {
        let system = machines[0].system;
        let letters = system.radix().pow(tracks as u32);
        let (mut next, mut accepts, mut firsts) = (Vec::new(), Vec::new(), Vec::new());
        for machine in machines {
            let spread = system.radix().pow((tracks - machine.tracks) as u32);
            firsts.push(accepts.len());
            // A machine that accepts nothing still needs the row of a start.
            let dead = if machine.rows.is_empty() { 2 } else { 1 };
            accepts.resize(accepts.len() + dead, 0);
            accepts.extend(machine.accepts.iter().map(|&it| u64::from(it)));
            next.resize(next.len() + dead * letters, 0);
            for target in machine.rows.iter().flatten() {
                next.push(target.map_or(0, |state| state as u64 + 1));
                next.resize(next.len() + spread - 1, 0);
            }
        }
        self.templates.set("radix", system.radix());
        let higher_place = match system {
            System::Base(base) => format!("{base} * places[-1]"),
            System::Metallic(1) => "places[-1] + places[-2]".into(),
            System::Metallic(a) => format!("{a} * places[-1] + places[-2]"),
        };
        self.templates.set("higher_place", higher_place);
        if !self.is(Syntax::Python) && self.tables.iter().all(|it| it.name != "$PLACES") {
            let places = places(system).into_iter().rev().skip(1).collect();
            (self.tables).push(Array::numbers(
                "$PLACES",
                "What each digit is worth.",
                places,
            ));
        }
        let about = "For each state, where each letter leads. State 0 is never left.";
        self.tables.extend([
            Array::numbers(format!("${name}NEXT"), about, next),
            Array::numbers(
                format!("${name}ACCEPTS"),
                "Whether each state accepts.",
                accepts,
            ),
        ]);
        firsts
    }
}
