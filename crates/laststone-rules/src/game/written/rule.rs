//! One move of a written game, and the values of its unknowns that make it legal.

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
            let lasts = conditions.iter().map(Expr::last_variable).enumerate();
            let own = lasts.clone().filter(|(_, last)| *last == Some(x));
            let mut own = Vec::from_iter(
                own.map(|(at, _)| (at, Narrowing::new(&conditions[at], x, &floors))),
            );
            own.sort_by_key(|(_, narrowing)| narrowing.lists_members());
            narrowings.push(own);
            earlier.push(
                lasts
                    .filter(|(_, last)| *last < Some(x))
                    .map(|(at, _)| 1 << at)
                    .sum(),
            );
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
        let tests = self.stated().iter().cloned().chain([test]).collect();
        Self::new(
            self.text.clone(),
            self.parts.clone(),
            self.unknowns.clone(),
            tests,
        )
    }

    pub fn stated(&self) -> &[Expr] {
        &self.conditions[..self.stated]
    }

    /// Roughly the nanoseconds that its divisors cost at a position whose numbers reach `largest`.
    pub fn steps_to_factor(&self, largest: u64) -> u64 {
        let narrowings = self.narrowings.iter().flatten();
        let count = narrowings.filter(|(_, it)| it.factors()).count() as u64;
        count * 16 * largest.isqrt().isqrt()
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
        for (Unknown { low, high, .. }, value) in
            self.unknowns.iter().zip(&variables[self.width()..])
        {
            if !(low.value(variables)?..=high.value(variables)?).contains(value) {
                return Ok(false);
            }
        }
        self.passes(variables, self.all_conditions())
    }

    /// What it leaves in the number at `place`, where that may be more than there was.
    pub fn raised(&self, place: usize) -> impl Iterator<Item = &Expr> {
        let mut is_below = Vec::from_iter((0..self.width()).map(|at| at == place));
        for unknown in &self.unknowns {
            is_below.push(unknown.high.is_at_most(&is_below, &self.floors));
        }
        let left = self.parts.iter().map(move |part| &part.numbers[place]);
        left.filter(move |number| !number.is_at_most(&is_below, &self.floors))
    }

    /// Very roughly the nanoseconds of testing the `pending` conditions.
    pub fn steps(&self, pending: Pending) -> u64 {
        self.pending(pending)
            .map(|(_, condition)| condition.steps())
            .sum()
    }
}

/// The counts and the numbers of `parts`.
fn left(parts: &[Part]) -> impl Iterator<Item = &Expr> {
    parts
        .iter()
        .flat_map(|part| part.count.iter().chain(&part.numbers))
}

/// That no number is negative, and that the position is not left as it is, unless that is plain.
fn implied(parts: &[Part], floors: &[Option<i64>], stated: &[Expr]) -> Vec<Expr> {
    let compare = |operator, left: &Expr, right| Expr::binary(operator, left.clone(), right);
    let signs = left(parts).filter(|number| number.floor(floors) < Some(0));
    let mut implied =
        Vec::from_iter(signs.map(|number| compare(Binary::AtLeast, number, Expr::Number(0))));

    let is_changed = |(place, number): (usize, &Expr)| match number {
        Expr::Binary(Binary::Add | Binary::Subtract, both) => {
            both[0] == Expr::Variable(place) && both[1].floor(floors) > Some(0)
        }
        _ => stated.contains(&compare(Binary::Less, number, Expr::Variable(place))),
    };
    let single = parts.iter().filter(|part| part.count.is_none());
    if single.clone().count() > 1
        || single
            .flat_map(|part| part.numbers.iter().enumerate())
            .any(is_changed)
    {
        return implied;
    }
    let counts = parts
        .iter()
        .map(|part| part.count.clone().unwrap_or(Expr::Number(1)));
    let total = Expr::join(Binary::Add, counts).filter(|total| *total != Expr::Number(1));
    let changes = parts.iter().filter_map(|part| {
        let numbers = part
            .numbers
            .iter()
            .enumerate()
            .filter(|(place, number)| **number != Expr::Variable(*place));
        let differs =
            numbers.map(|(place, number)| compare(Binary::Unequal, number, Expr::Variable(place)));
        let is_left = part
            .count
            .iter()
            .map(|count| compare(Binary::Greater, count, Expr::Number(0)));
        Expr::join(
            Binary::And,
            is_left.chain([Expr::join(Binary::Or, differs)?]),
        )
    });
    let is_not_one = total
        .iter()
        .map(|total| compare(Binary::Unequal, total, Expr::Number(1)));
    implied.push(Expr::join(Binary::Or, is_not_one.chain(changes)).unwrap_or(Expr::Number(0)));
    implied
}
