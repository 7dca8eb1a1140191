//! The k-multiple game for any k, by a walk along its losing openings that needs no table.

use laststone::Multiplier;

use super::source::Source;

impl Source {
    /// Adds `take_within`, `moves` and `best_move`.
    pub(super) fn add_multiple(&mut self, k: Multiplier, is_misere: bool) {
        let (p, q) = (k.numerator(), k.denominator());
        // The largest take whose multiple fits 64 bits.
        let safe = ((u128::from(q) << 64) - 1) / u128::from(p);
        let [p, q, safe, whole, rest] = [p, q, safe as u64, p / q, p % q].map(|it| self.number(it));
        let values: [&dyn std::fmt::Display; 5] = [&p, &q, &safe, &whole, &rest];
        let is_fine = k
            .denominator()
            .checked_mul(k.numerator() % k.denominator())
            .is_none();
        let fine = self.templates.try_fill("times_fine_fraction", &values);
        let times = match fine.filter(|_| is_fine) {
            _ if k.denominator() == 1 => self.fill("times_whole", &[&p, &safe]),
            Some(fine) => fine,
            None => self.fill("times_fraction", &values),
        };
        // Each level is at least about k times the next, and twice it. The last two rest at 1.
        let levels = u64::MAX.ilog((k.numerator() / k.denominator()).max(2)) + 4;
        let heap = match is_misere {
            true => self.fill("one_less", &[]),
            false => "n".into(),
        };
        self.add(self.fill("take_within", &[&times, &levels, &heap]));
        self.add(self.fill("multiple_moves", &[]));
    }

    /// Adds `best_take` and `wins`, which are of an opening.
    pub(super) fn add_openings(&mut self, is_misere: bool) {
        let take = format!("$take_within(n, {})", self.fill("one_less", &[]));
        self.add_best_take(self.fill("result", &[&take]));
        self.add_wins_by("best_take", if is_misere { 2 } else { 0 });
    }
}
