//! Turns a game's moves into stages of a program, for the positions of one grid.
//!
//! An unknown with few values becomes that many fixed moves. Any other becomes a loop, whose ends
//! take the place of its linear conditions.

use itertools::{Itertools, izip};
use laststone_rules::expression::interval::{Interval, few_values};
use laststone_rules::expression::{Binary, Expr, Narrowing, Unary};
use laststone_rules::{Move, Part};

use crate::code::{Compiled, Place};
use crate::course::Course;
use crate::grid::{Axis, EMPTY, ESCAPE, FIRST, Grid, NOWHERE};
use crate::program::{Program, Value};

/// The most fixed moves that are made of loops, in all.
const UNROLLED: usize = 128;

/// The moves from one position, or from one value of an unknown.
pub struct Stage {
    pub id: usize,
    pub moves: Vec<Fixed>,
    pub loops: Vec<Loop>,
}

/// One move for each lane.
pub struct Fixed {
    pub rule: usize,
    pub variables: Vec<Place>,
    /// The registers with the cells that it leaves.
    pub parts: Vec<usize>,
}

pub struct Loop {
    pub rule: usize,
    /// Those before its unknown.
    pub variables: Vec<Place>,
    pub first: Place,
    /// It is not positive where the move is illegal.
    pub count: Place,
    /// If the cells of each part are evenly spaced, the first and the step to the next.
    pub lines: Vec<[Place; 2]>,
    /// How many tests its values must still pass, and how some of those drop values unseen.
    pub tests: usize,
    pub narrowings: Vec<Narrowing>,
    pub body: Stage,
}

/// A move whose first unknowns have values.
#[derive(Clone)]
struct Choice<'a> {
    rule: usize,
    variables: Vec<Value>,
    /// Of all its variables, wherever it is legal.
    intervals: Vec<Interval>,
    /// Those that need later unknowns.
    tests: Vec<&'a Expr>,
    /// Whether no test so far has failed, and whether one has had no value.
    passes: Value,
    fault: Value,
}

struct Lowering<'a> {
    course: &'a Course,
    grid: &'a Grid,
    program: Program,
    /// The most values of one unknown that are unrolled, and of all the rest.
    few: usize,
    unrolled: usize,
}

/// The first stage takes cells as its input. No loop of at most `few` values is kept.
pub fn lower(course: &Course, grid: &Grid, few: usize) -> (Stage, Compiled) {
    let mut program = Program::new();
    let (id, cell) = program.stage(Interval::new(FIRST as i64, grid.end as i64 - 1));
    let (variables, exists) = position(&mut program, grid, cell);
    let mut own = Lowering {
        course,
        grid,
        program,
        few,
        unrolled: UNROLLED,
    };
    let mut root = Stage::new(id);
    for (rule, tests) in course.tests.iter().enumerate() {
        if let Some(intervals) = course.game.moves[rule].intervals(tests, &grid.bounds) {
            let choice = Choice {
                rule,
                variables: variables.clone(),
                intervals,
                tests: tests.iter().collect(),
                passes: exists,
                fault: Value::ZERO,
            };
            own.choose(&mut root, choice);
        }
    }
    // A loop that is only a line is the cheapest way to a winning move.
    root.loops
        .sort_by_key(|it| it.lines.is_empty() || it.tests > 0);
    (root, own.program.compile())
}

/// The numbers of the position of `cell`, and whether it has one.
fn position(program: &mut Program, grid: &Grid, cell: Value) -> (Vec<Value>, Value) {
    let (mut numbers, mut exists) = (vec![Value::ZERO; grid.bounds.len()], Value::ONE);
    let mut rest = program.with(Binary::Subtract, cell, FIRST as i64);
    for Axis { measure, values } in grid.axes.iter().rev() {
        let steps = program.with(Binary::Remainder, rest, values.count() as i64);
        rest = program.with(Binary::Divide, rest, values.count() as i64);
        let (operator, start) = match measure.rises {
            true => (Binary::Subtract, program.constant(values.high)),
            false => (Binary::Add, program.constant(values.low)),
        };
        let value = program.binary(operator, start, steps);
        let (places @ [_, _, ..], Some(derived)) = (&measure.places[..], grid.derived) else {
            numbers[measure.places[0]] = value;
            continue;
        };
        let less = |sum, &place: &usize| program.binary(Binary::Subtract, sum, numbers[place]);
        let number = places.iter().fold(value, less);
        let raised = program.with(Binary::Max, number, grid.bounds[derived].low);
        numbers[derived] = program.with(Binary::Min, raised, grid.bounds[derived].high);
        exists = program.binary(Binary::Equal, number, numbers[derived]);
    }
    (numbers, exists)
}

impl Stage {
    fn new(id: usize) -> Self {
        let (moves, loops) = Default::default();
        Self { id, moves, loops }
    }
}

impl<'a> Lowering<'a> {
    fn require(&mut self, choice: &mut Choice, test: Value) {
        let passes = self.program.or(test.fault(), Value::sure(test.id));
        choice.passes = self.program.and(choice.passes, passes);
        self.checked(choice, test);
    }

    /// `value`, whose fault is now that of the move.
    fn checked(&mut self, choice: &mut Choice, value: Value) -> Value {
        choice.fault = self.program.or(choice.fault, value.fault());
        Value::sure(value.id)
    }

    fn choose(&mut self, stage: &mut Stage, mut choice: Choice<'a>) {
        let (x, rule) = (choice.variables.len(), &self.course.game.moves[choice.rule]);
        let is_ready = |test: &mut &Expr| test.last_variable() < Some(x);
        for test in choice.tests.extract_if(.., is_ready).collect_vec() {
            let test = self.program.lower(test, &choice.variables);
            self.require(&mut choice, test);
        }
        let most = self.few.min(self.unrolled);
        if choice.passes == Value::ZERO {
        } else if x == choice.intervals.len() {
            let copies = |part| self.copies(&mut choice, part);
            let cells = rule.parts.iter().flat_map(copies).collect_vec();
            self.add_move(stage, &choice, &cells);
        } else if let Some(values) = few_values(&choice.tests, &choice.intervals, x, most) {
            self.unrolled -= values.len();
            for value in values {
                let mut choice = choice.clone();
                choice.variables.push(self.program.constant(value));
                choice.intervals[x] = Interval::point(value);
                self.choose(stage, choice);
            }
        } else {
            self.add_loop(stage, rule, choice);
        }
    }

    fn keep(&mut self, values: &[Value]) -> Vec<Place> {
        values.iter().map(|&it| self.program.keep(it)).collect()
    }

    fn add_move(&mut self, stage: &mut Stage, choice: &Choice, cells: &[Value]) {
        let [escape, nowhere] = [ESCAPE, NOWHERE].map(|cell| self.program.constant(cell as i64));
        let parts = cells.iter().map(|&cell| {
            let cell = self.program.select(choice.fault, escape, cell);
            let cell = self.program.select(choice.passes, cell, nowhere);
            let cell = self.program.spread(cell, stage.id);
            self.program.keep(cell).offset
        });
        stage.moves.push(Fixed {
            rule: choice.rule,
            parts: parts.collect(),
            variables: self.keep(&choice.variables),
        });
    }

    /// The cell of `part`, twice if it may be left an even number of times.
    fn copies(&mut self, choice: &mut Choice, part: &Part) -> Vec<Value> {
        let numbers = self.numbers(part, &choice.variables);
        let (outside, cell) = (self.is_outside(&numbers), self.cell_of(&numbers));
        let fault = self.program.or(cell.fault(), Value::sure(outside.id));
        choice.fault = self.program.or(choice.fault, fault);
        let Some(count) = &part.count else {
            return vec![Value::sure(cell.id)];
        };
        let count = self.program.lower(count, &choice.variables);
        let count = self.checked(choice, count);
        let empty = self.program.constant(EMPTY as i64);
        let once = self.program.select(count, Value::sure(cell.id), empty);
        let is_odd = self.program.with(Binary::BitAnd, count, 1);
        vec![once, self.program.select(is_odd, empty, once)]
    }

    fn numbers(&mut self, part: &Part, variables: &[Value]) -> Vec<Value> {
        let lower = |number| self.program.lower(number, variables);
        part.numbers.iter().map(lower).collect()
    }

    /// Whether a legal move to `numbers` leaves the grid.
    fn is_outside(&mut self, numbers: &[Value]) -> Value {
        let (course, bounds, program) = (self.course, &self.grid.bounds, &mut self.program);
        let mut outside = Value::ZERO;
        for (place, (&number, bounds)) in numbers.iter().zip(bounds).enumerate() {
            if !course.never_rises[place] {
                let above = program.with(Binary::Greater, number, bounds.high);
                outside = program.or(outside, above);
            }
            if !course.never_falls[place] && bounds.low > 0 {
                let below = program.with(Binary::Less, number, bounds.low);
                outside = program.or(outside, below);
            }
        }
        outside
    }

    /// How far the cell moves if the numbers change by `changes`.
    fn distance(&mut self, changes: &[Value]) -> Value {
        izip!(changes, &self.grid.strides).fold(Value::ZERO, |sum, (&change, &stride)| {
            let stride = self.program.constant(stride);
            let cells = self.program.wrapping(Binary::Multiply, change, stride);
            self.program.wrapping(Binary::Add, sum, cells)
        })
    }

    fn cell_of(&mut self, numbers: &[Value]) -> Value {
        let origin = self.program.constant(self.grid.origin);
        let distance = self.distance(numbers);
        self.program.wrapping(Binary::Add, distance, origin)
    }

    fn add_loop(&mut self, stage: &mut Stage, rule: &Move, mut choice: Choice<'a>) {
        let x = choice.variables.len();
        let Interval { low, high } = choice.intervals[x];
        let mut ends = [low, high].map(|end| self.program.constant(end));
        for test in std::mem::take(&mut choice.tests) {
            if test.last_variable() > Some(x) || self.bound(&mut choice, &mut ends, test).is_none()
            {
                choice.tests.push(test);
            }
        }
        let [first, last] = ends.map(|end| self.checked(&mut choice, end));
        let more = self.program.binary(Binary::Subtract, last, first);
        let count = self.program.with(Binary::Add, more, 1);
        let count = self.checked(&mut choice, count);
        let lines = self.lines(&mut choice, rule, [first, last], count);
        if choice.fault != Value::ZERO {
            let nowhere = self.program.constant(NOWHERE as i64);
            self.add_move(stage, &choice, &[nowhere]);
        }
        let count = self.program.select(choice.fault, Value::ZERO, count);
        let count = self.program.and(choice.passes, count);

        let is_own = |test: &&&Expr| test.last_variable() == Some(x);
        let own_tests = choice.tests.iter().filter(is_own);
        let narrowings = own_tests.map(|test| Narrowing::new(test, x, &rule.floors));
        let mut narrowings = narrowings.filter(Narrowing::narrows).collect_vec();
        narrowings.sort_by_key(Narrowing::lists_members);
        let (id, unknown) = self.program.stage(choice.intervals[x]);
        let mut own = Loop {
            rule: choice.rule,
            variables: self.keep(&choice.variables),
            first: self.program.keep(first),
            count: self.program.keep(count),
            lines: lines.unwrap_or_default(),
            tests: choice.tests.len(),
            narrowings,
            body: Stage::new(id),
        };
        choice.variables.push(unknown);
        (choice.passes, choice.fault) = (Value::ONE, Value::ZERO);
        self.choose(&mut own.body, choice);
        stage.loops.push(own);
    }

    /// The value of `expr` where the next unknown is 0, and what each 1 in that unknown adds.
    fn linear(&mut self, expr: &Expr, variables: &[Value]) -> Option<[Value; 2]> {
        let mut linear = |expr| self.linear(expr, variables);
        let (operator, a, b) = match expr {
            _ if !expr.uses(variables.len()) => {
                return Some([self.program.lower(expr, variables), Value::ZERO]);
            }
            Expr::Variable(_) => return Some([Value::ZERO, Value::ONE]),
            Expr::Unary(Unary::Negate, of) => (Binary::Subtract, [Value::ZERO; 2], linear(of)?),
            Expr::Binary(operator, both) => (*operator, linear(&both[0])?, linear(&both[1])?),
            _ => return None,
        };
        let pairs = match (operator, a, b) {
            (Binary::Add | Binary::Subtract, ..) => [(a[0], b[0]), (a[1], b[1])],
            (Binary::Multiply, [factor, Value::ZERO], both)
            | (Binary::Multiply, both, [factor, Value::ZERO]) => both.map(|own| (own, factor)),
            _ => return None,
        };
        Some(pairs.map(|(a, b)| self.program.binary(operator, a, b)))
    }

    /// Moves the `ends` of the next unknown so that `test` holds between them, if it can.
    fn bound(&mut self, choice: &mut Choice, ends: &mut [Value; 2], test: &Expr) -> Option<()> {
        use Binary::*;
        let (operator, a, b) = test.as_binary()?;
        let gaps = match operator {
            Less | AtMost | Unequal => vec![(b, a)],
            Greater | AtLeast => vec![(a, b)],
            Equal => vec![(a, b), (b, a)],
            _ => return None,
        };
        for (high, low) in gaps {
            let [gap, slope] =
                self.linear(&Expr::binary(Subtract, high, low), &choice.variables)?;
            let (program, values) = (&mut self.program, choice.intervals[choice.variables.len()]);
            if operator == Unequal {
                let is_multiple = gap == Value::ZERO && values.low > 0;
                return is_multiple.then(|| self.require(choice, slope));
            }
            let gap = program.with(Subtract, gap, matches!(operator, Less | Greater).into());
            let slopes = program.interval(slope);
            let (end, nearer, size) = match (slopes.low, slopes.high) {
                (0.., _) => (0, Max, slope),
                (_, ..=0) => (1, Min, program.binary(Subtract, Value::ZERO, slope)),
                _ => return None,
            };
            let size = program.with(Max, size, 1);
            let mut limit = program.binary(Divide, gap, size);
            if nearer == Max {
                limit = program.binary(Subtract, Value::ZERO, limit);
            }
            let limit = program.binary(nearer, ends[end], limit);
            ends[end] = program.select(slope, limit, ends[end]);
            let holds = program.with(AtLeast, gap, 0);
            let may_hold = program.or(slope, holds);
            self.require(choice, may_hold);
        }
        Some(())
    }

    /// [`Loop::lines`], if the next unknown is the last and all that the move leaves is linear.
    fn lines(
        &mut self,
        choice: &mut Choice,
        rule: &Move,
        ends: [Value; 2],
        count: Value,
    ) -> Option<Vec<[Place; 2]>> {
        let (mut lines, mut fault) = (Vec::new(), Value::ZERO);
        (choice.variables.len() + 1 == choice.intervals.len()).then_some(())?;
        for part in &rule.parts {
            part.count.is_none().then_some(())?;
            let linear = |number| self.linear(number, &choice.variables).map(<(_, _)>::from);
            let numbers = part.numbers.iter().map(linear);
            let (at_zero, slopes): (Vec<_>, Vec<_>) = numbers.collect::<Option<_>>()?;
            let (start, stride) = (self.cell_of(&at_zero), self.distance(&slopes));
            let skipped = self.program.wrapping(Binary::Multiply, stride, ends[0]);
            let start = self.program.wrapping(Binary::Add, start, skipped);
            fault = self.program.or(fault, start.fault());
            for end in ends {
                let numbers = self.numbers(part, &[&choice.variables[..], &[end]].concat());
                let outside = self.is_outside(&numbers);
                let outside = self.program.or(outside.fault(), Value::sure(outside.id));
                fault = self.program.or(fault, outside);
            }
            lines.push([start, stride]);
        }
        // An end that fails a test may lie anywhere, and must not stop the rest.
        (fault == Value::ZERO || choice.tests.is_empty()).then_some(())?;
        let has_moves = self.program.with(Binary::Greater, count, 0);
        let fault = self.program.and(has_moves, fault);
        choice.fault = self.program.or(choice.fault, fault);
        let keep = |line: [Value; 2]| line.map(|own| self.program.keep(own));
        Some(lines.into_iter().map(keep).collect())
    }
}
