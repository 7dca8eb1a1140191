//! A test on positions, lowered so that it takes a row of them at once.

use either::{Either, for_both};
use laststone_base::Result;
use laststone_rules::expression::Expr;
use laststone_rules::expression::interval::Interval;
use laststone_rules::passes;

use crate::machine::{Lane, Machine};
use crate::program::{Program, Value};

/// Stands in a row of values for a position that fails the test.
pub const SKIPPED: u32 = u32::MAX;

pub struct Filter<'a> {
    test: &'a Expr,
    /// It has a stage for each number.
    machine: Either<Machine<i32>, Machine<i64>>,
    /// The registers of the test's value and of its fault.
    results: [usize; 2],
}

impl<'a> Filter<'a> {
    pub fn new(test: &'a Expr, bounds: &[Interval]) -> Self {
        let mut program = Program::new();
        let numbers = Vec::from_iter(bounds.iter().map(|&own| program.stage(own).1));
        let value = program.lower(test, &numbers);
        let results = [Value::sure(value.id), value.fault()].map(|own| {
            let own = program.spread(own, bounds.len());
            program.keep(own).offset
        });
        Self {
            test,
            machine: program.compile().machine(),
            results,
        }
    }

    /// Writes `SKIPPED` for those that fail, among the positions from `first` on along its last
    /// number. Tells the steps.
    pub fn apply(&mut self, first: &[u64], row: &mut [u32]) -> Result<u64> {
        for_both!(&mut self.machine, machine => {
            for (stage, &number) in (1..).zip(first) {
                let len = if stage == first.len() { row.len() } else { 1 };
                machine.count(stage, 0, len, number as i64, 1);
                machine.run(stage, len);
            }
            let [values, faults] = self.results.map(|at| &machine.values()[at..][..row.len()]);
            if faults.iter().fold(0, |any, fault| any | fault.get()) != 0 {
                let mut pile = first.to_vec();
                pile[first.len() - 1] += faults.iter().take_while(|own| own.get() == 0).count() as u64;
                passes(Some(self.test), &pile)?;
            }
            for (own, value) in row.iter_mut().zip(values) {
                *own = if value.get() == 0 { SKIPPED } else { *own };
            }
            Ok(machine.steps(first.len(), row.len()))
        })
    }
}
