//! Proved machines, as tables and a loop over the digits.

use laststone_base::Sequence;
use laststone_check::System;
use laststone_guess::Machine;

use super::source::Source;
use super::template::lines;

/// The largest number that C and Rust read as digits. Every system has places for seven times it.
pub const LAST: u64 = 1_000_000_000_000_000_000;

/// The places of a number system that fit 64 bits, from the lowest.
fn places(system: System) -> Vec<u64> {
    let places = system.places::<u128>();
    places.map_while(|place| place.try_into().ok()).collect()
}

impl Source {
    /// `wins` from a machine of the losses, or `grundy` from one of the nim-values.
    pub fn by_machine(&mut self, of: Sequence, machine: &Machine) {
        let places = places(machine.system);
        let body = if of == Sequence::Nimbers {
            // A nim-value may need more digits than the position has.
            let last = places[(places.len() - 1).saturating_sub(machine.overhang)] - 1;
            let answer = self.answer("value", machine);
            self.up_to(last, answer)
        } else {
            self.add_tables("", &[machine], machine.tracks);

            let run = self.fill("run", &[&machine.rows.len().min(1)]);
            self.up_to(places[places.len() - 1] - 1, run)
        };
        self.add_value(of, body);
    }

    /// `best_take` from a machine that reads a heap and that take.
    pub fn by_takes(&mut self, machine: &Machine) {
        let answer = self.answer("take", machine);
        let body = self.up_to(LAST, answer);
        self.add_best_take(body);
    }

    /// The `body` of a function that reads digits, which in C and Rust takes no number above `last`.
    fn up_to(&mut self, last: u64, body: String) -> String {
        let last = (!self.is_python()).then_some(last.min(LAST));
        self.limit(last);
        self.checked(last, [body])
    }

    /// The lines that give the number that `machine` accepts after the position.
    fn answer(&mut self, what: &str, machine: &Machine) -> String {
        let (lead, _) = self.add_finder(what, &[machine], self.names.clone());
        lines([lead, self.fill("answer", &[&format!("find_{what}")])])
    }

    /// Adds the function `find_{what}`, which finds numbers that one of the `machines` accepts after
    /// the `given` ones. It gives the lines that must come before a call, and a call for each.
    pub fn add_finder(
        &mut self,
        what: &str,
        machines: &[&Machine],
        given: Vec<String>,
    ) -> (String, Vec<String>) {
        let (system, inputs) = (machines[0].system, given.len());
        let tracks = (machines.iter()).fold(inputs + 1, |most, it| most.max(it.tracks));
        let states = (machines.iter()).fold(2, |most, it| (it.rows.len() + 1).max(most));
        let (name, table) = (format!("find_{what}"), what.to_uppercase() + "_");
        let firsts = self.add_tables(&table, machines, tracks);
        let outputs = tracks - inputs;
        self.templates
            .set("answers", system.radix().pow(outputs as u32));
        self.add("complete", &[&name, &table, &inputs, &outputs, &states]);
        let calls = firsts.iter().map(|at| self.fill("reads", &[&name, at]));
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
        self.templates.set("letters", letters);
        self.templates.set("digits", places(system).len() - 1);
        let higher_place = match system {
            System::Base(base) => format!("{base} * places[-1]"),
            System::Metallic(1) => "places[-1] + places[-2]".into(),
            System::Metallic(a) => format!("{a} * places[-1] + places[-2]"),
        };
        self.templates.set("higher_place", higher_place);
        if !self.is_python() && self.tables.iter().all(|it| it.name != "$PLACES") {
            let places = places(system).into_iter().rev().skip(1).collect();
            self.add_table("$PLACES", "What each digit is worth.", places);
        }
        let about = "For each state, where each letter leads. State 0 is never left.";
        self.add_table(&format!("${name}NEXT"), about, next);
        let about = "Whether each state accepts.";
        self.add_table(&format!("${name}ACCEPTS"), about, accepts);
        firsts
    }
}
