//! One move of a written game, and the values of its unknowns that make it legal.

use crate::expression::interval::{Interval, shave};
use crate::expression::{Binary, Expr, Fault, Narrowing, Runs};

/// A bit for each of a move's conditions that is still to be tested.
pub type Pending = u64;

#[derive(Clone, Debug)]
pub struct Move {
    /// As it was typed, but with single spaces.
    pub text: String,
    /// The positions that it leaves.
    pub parts: Vec<Part>,
    pub unknowns: Vec<Unknown>,
    /// With the unknowns' bounds, these say exactly when the move is legal.
    pub conditions: Vec<Expr>,
    /// For each variable, a number that it is never below, if one is known.
    pub floors: Vec<Option<i64>>,
    /// How many of the conditions were written, and not implied by the notation.
    stated: usize,
    /// For each unknown, the conditions in which it is the last, by their place.
    narrowings: Vec<Vec<(usize, Narrowing)>>,
    /// For each unknown, the conditions that need only what comes before it.
    earlier: Vec<Pending>,
}

#[derive(Clone, Debug)]
pub struct Part {
    /// How many copies are left, if not one.
    pub count: Option<Expr>,
    pub numbers: Vec<Expr>,
}

/// It runs from `low` to `high`, both included.
#[derive(Clone, Debug)]
pub struct Unknown {
    pub name: String,
    pub low: Expr,
    pub high: Expr,
    /// Whether it is the take `t`, with no `for`.
    pub is_implied: bool,
}

impl Part {
    /// Whether it takes the variable `x` from one of the numbers.
    pub fn takes(&self, x: usize) -> bool {
        let is_lowered = |(place, number): (usize, &Expr)| {
            let (before, take) = (Expr::Variable(place), Expr::Variable(x));
            number.as_binary() == Some((Binary::Subtract, &before, &take))
        };
        self.numbers.iter().enumerate().any(is_lowered)
    }
}

impl Unknown {
    /// The same with what `own` makes of its ends, which are then stated.
    pub fn map(&self, own: impl Fn(&Expr) -> Expr) -> Self {
        Self {
            name: self.name.clone(),
            low: own(&self.low),
            high: own(&self.high),
            is_implied: false,
        }
    }
}

impl Move {
    pub fn new(text: String, parts: Vec<Part>, unknowns: Vec<Unknown>, tests: Vec<Expr>) -> Self {
        let width = parts[0].numbers.len();
        let mut floors = vec![Some(0); width];
        for unknown in &unknowns {
            floors.push(unknown.low.floor(&floors));
        }
        let mut conditions = Vec::from_iter(tests.into_iter().flat_map(Expr::conjuncts));
        // `Pending` has a bit for each condition, so those past its last are joined into one.
        let most = Pending::BITS as usize / 2 - 1;
        let join_tail = |conditions: &mut Vec<Expr>, kept: usize| {
            let tail = conditions.split_off(kept.min(conditions.len()));
            conditions.extend(Expr::join(Binary::And, tail));
        };
        join_tail(&mut conditions, most);
        let stated = conditions.len();
        conditions.extend(implied(&parts, &floors, &conditions));
        join_tail(&mut conditions, stated + most);

        let (mut narrowings, mut earlier) = (Vec::new(), Vec::new());
        // A move with no unknown is treated as having one with a single value.
        for x in width..floors.len().max(width + 1) {
            let (mut own, mut before) = (Vec::new(), 0);
            for (at, condition) in conditions.iter().enumerate() {
                match condition.last_variable() {
                    Some(last) if last == x => {
                        own.push((at, Narrowing::new(condition, x, &floors)))
                    }
                    last => before |= Pending::from(last < Some(x)) << at,
                }
            }
            own.sort_by_key(|(_, narrowing)| narrowing.lists_members());
            narrowings.push(own);
            earlier.push(before);
        }
        Self {
            text,
            parts,
            unknowns,
            conditions,
            floors,
            stated,
            narrowings,
            earlier,
        }
    }

    /// The same move where `test` holds too.
    pub fn and(&self, test: Expr) -> Self {
        self.with_tests(self.stated().iter().cloned().chain([test]).collect())
    }

    /// The same move with these in place of its stated conditions.
    pub(crate) fn with_tests(&self, tests: Vec<Expr>) -> Self {
        let (parts, unknowns) = (self.parts.clone(), self.unknowns.clone());
        Self::new(self.text.clone(), parts, unknowns, tests)
    }

    /// What it leaves, if that is always one position.
    pub fn only_part(&self) -> Option<&Part> {
        Some(&self.parts[0]).filter(|first| self.parts.len() == 1 && first.count.is_none())
    }

    /// The values of the variables where `tests` hold within `bounds`, unless they never do.
    pub fn intervals(&self, tests: &[Expr], bounds: &[Interval]) -> Option<Vec<Interval>> {
        let mut variables = bounds.to_vec();
        for Unknown { low, high, .. } in &self.unknowns {
            let [low, high] = [low, high].map(|end| Interval::of(end, &variables).0);
            variables.push(Interval::new(low.low, high.high.max(low.low)));
        }
        shave(tests, &mut variables).map(|()| variables)
    }

    pub fn stated(&self) -> &[Expr] {
        &self.conditions[..self.stated]
    }

    pub(crate) fn steps_to_factor(&self, position: &[i64]) -> u64 {
        let narrowings = self.narrowings.iter().flatten();
        narrowings.map(|it| it.1.steps_to_factor(position)).sum()
    }

    /// How many numbers a position has.
    #[inline]
    pub fn width(&self) -> usize {
        self.parts[0].numbers.len()
    }

    /// How many loops go through its unknowns: at least one.
    #[inline]
    pub fn depth(&self) -> usize {
        self.earlier.len()
    }

    #[inline]
    pub fn all_conditions(&self) -> Pending {
        Pending::MAX.unbounded_shr(Pending::BITS - self.conditions.len() as u32)
    }

    #[inline]
    pub fn pending(&self, mut pending: Pending) -> impl Iterator<Item = (usize, &Expr)> {
        std::iter::from_fn(move || {
            let at = pending.trailing_zeros() as usize;
            pending &= pending.wrapping_sub(1);
            Some((at, self.conditions.get(at)?))
        })
    }

    /// Values of the unknown `level`, among which are all the legal ones, once those before it are
    /// in `variables`. The conditions that all of them pass are struck from `pending`.
    pub fn candidates(
        &self,
        level: usize,
        variables: &mut [i64],
        pending: &mut Pending,
    ) -> Result<Runs, Fault> {
        for (at, condition) in self.pending(*pending & self.earlier[level]) {
            match condition.holds(variables) {
                Ok(true) => *pending ^= 1 << at,
                Ok(false) => return Ok(Runs::default()),
                // A condition before it may yet rule the move out.
                Err(_) => {}
            }
        }
        let mut values = match self.unknowns.get(level) {
            Some(Unknown { low, high, .. }) => {
                Runs::between(low.value(variables)?, high.value(variables)?)
            }
            None => Runs::between(0, 0),
        };
        for (at, narrowing) in &self.narrowings[level] {
            if narrowing.apply(&mut values, self.width() + level, variables) {
                *pending &= !(1 << at);
            }
        }
        Ok(values)
    }

    /// Whether the `pending` conditions hold.
    #[inline]
    pub fn passes(&self, variables: &[i64], pending: Pending) -> Result<bool, Fault> {
        for (_, condition) in self.pending(pending) {
            if !condition.holds(variables)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline]
    pub fn is_legal(&self, variables: &[i64]) -> Result<bool, Fault> {
        let values = &variables[self.width()..];
        for (Unknown { low, high, .. }, value) in self.unknowns.iter().zip(values) {
            if !(low.value(variables)?..=high.value(variables)?).contains(value) {
                return Ok(false);
            }
        }
        self.passes(variables, self.all_conditions())
    }

    /// Whether it never leaves more than there was in the number at `place`.
    pub(crate) fn never_raises(&self, place: usize) -> bool {
        let mut is_below = Vec::from_iter((0..self.width()).map(|at| at == place));
        for unknown in &self.unknowns {
            is_below.push(unknown.high.is_at_most(&is_below, &self.floors));
        }
        let mut left = self.parts.iter().map(|part| &part.numbers[place]);
        left.all(|number| number.is_at_most(&is_below, &self.floors))
    }

    /// Very roughly the nanoseconds of testing the `pending` conditions.
    pub fn steps(&self, pending: Pending) -> u64 {
        self.pending(pending).map(|(_, test)| test.steps()).sum()
    }
}

/// That no number is negative, and that the position is not left as it is, unless that is plain.
fn implied(parts: &[Part], floors: &[Option<i64>], stated: &[Expr]) -> Vec<Expr> {
    use Binary::*;
    let left = parts
        .iter()
        .flat_map(|it| it.count.iter().chain(&it.numbers));
    let signs = left.filter(|number| number.floor(floors) < Some(0));
    let mut implied = Vec::from_iter(signs.map(|number| Expr::binary(AtLeast, number, 0)));

    let is_changed = |(place, number): (usize, &Expr)| match number.as_binary() {
        Some((Add | Subtract, a, b)) => *a == Expr::Variable(place) && b.floor(floors) > Some(0),
        _ => stated.contains(&Expr::binary(Less, number, Expr::Variable(place))),
    };
    let single = parts.iter().filter(|part| part.count.is_none());
    let mut numbers = single.clone().flat_map(|it| it.numbers.iter().enumerate());
    if single.count() > 1 || numbers.any(is_changed) {
        return implied;
    }
    let counts = parts.iter().map(|it| it.count.clone().unwrap_or(1.into()));
    let total = Expr::join(Add, counts).filter(|total| *total != 1.into());
    let changes = parts.iter().filter_map(|part| {
        let pairs = part.numbers.iter().zip((0..).map(Expr::Variable));
        let changed = pairs.filter(|(after, before)| *after != before);
        let differs = Expr::join(Or, changed.map(|(a, b)| Expr::binary(Unequal, a, b)))?;
        let is_left = part.count.iter().map(|it| Expr::binary(Greater, it, 0));
        Some(Expr::all(is_left.chain([differs])))
    });
    let is_not_one = total.iter().map(|total| Expr::binary(Unequal, total, 1));
    implied.push(Expr::any(is_not_one.chain(changes)));
    implied
}
