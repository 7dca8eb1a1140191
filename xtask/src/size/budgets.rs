//! The workloads of `apps/firmware/checks`, and the most that each may cost.

/// Its name, what it does, and its code, flash, static RAM, stack and time. Flash is code and
/// constants. Code and time have some slack, since they move with the compiler.
pub(super) type Workload = (&'static str, &'static str, [u64; 5]);

/// On the Cortex-M0, in instructions.
#[rustfmt::skip]
pub(super) const SOLVERS: &[Workload] = &[
    ("rule",          "`Rule` of {1,3,7,8} in flash, heap 10^7",       [1_000,  1_100,      0,   256,       3_000]),
    ("rule-build",    "`Rule::build` of {1,3,7,8}, heap 10^7",         [4_000,  4_100,      8,   512,      30_000]),
    ("window",        "`Window` on {1,3,7,8}, heap 10^7",              [1_400,  1_500,      0,   256, 350_000_000]),
    ("squares-flash", "`Table` of squares in flash, heap 10^5",        [  600, 13_200,      0,   256,       2_000]),
    ("squares-ram",   "`Table::build` of squares, heap 10^5",          [1_600,  1_700, 12_504,   256,  90_000_000]),
    ("primes",        "`Table::build` of primes, heap 1,000",          [2_000,  2_100,    128,   384,   3_500_000]),
    ("fibonacci",     "`Walk`, constant k = 2, heap 10^8",             [1_600,  1_700,      0,   256,       5_000]),
    ("walk-2",        "`Walk`, k = 2, heap 10^8",                      [3_000,  3_100,      0,   256,       6_000]),
    ("walk-3",        "`Walk`, k = 3, heap 2^64 − 1",                  [3_000,  3_100,      0, 1_024,   2_500_000]),
    ("walk-worst",    "`Walk`, k = 7,000, the worst for heap 10^8",    [3_000,  3_100,      0, 1_024,  25_000_000]),
    ("walk-100000",   "`Walk`, k = 10^5, heap 10^8",                   [3_000,  3_100,      0, 1_024,   3_000_000]),
    ("all-moves-2",   "`Walk`, all moves, k = 2, heap 10^8",           [3_500,  3_600,      0,   512,      30_000]),
    ("all-moves-3",   "`Walk`, all moves, k = 3, heap 2^64 − 1",       [3_500,  3_600,      0, 1_024,  12_000_000]),
    ("together",      "`Rule`, `Window`, `Table` and `Walk` together", [6_144,  6_300, 12_508, 1_024, 450_000_000]),
    ("index",         "`Index::build`, k = 3, heap 10^8",              [2_000,  2_100,  1_024,   384,      30_000]),
    ("nim-rule",      "`NimRule::build` of {1,3,7,8}, a sum of two",   [5_000,  5_100,     48, 2_048,     100_000]),
    ("nim-table",     "`NimTable::build` of squares to 1,000, a sum",  [1_500,  1_600,  2_004,   256,   3_000_000]),
    ("nim",           "`NimSum` and `Interval::NIM`, a sum of three",  [1_000,  1_100,      0,   256,       1_000]),
    ("wythoff",       "`Wythoff`, two heaps of 10^9",                  [1_200,  1_300,      0,   512,      15_000]),
    ("kayles",        "`OctalTable::build` of Kayles and its period",  [3_000,  3_100,    336,   512,   3_000_000]),
];

/// The same for an `OwnedSolver` with a budget of 200 steps, asked until it answers.
#[rustfmt::skip]
pub(super) const OWNED: &[Workload] = &[
    ("owned-rule",       "{1,3,7,8}, heap 10^7, 4 words",         [5_000, 5_100,    288, 1_024,        40_000]),
    ("owned-search",     "{1,8,31,38,39}, heap 10^15, 192 words", [5_000, 5_100,  1_792, 1_024,    22_000_000]),
    ("owned-pages",      "The same, heap 10^5, 32 words: no rule", [5_000, 5_100,   512, 1_024,    30_000_000]),
    ("owned-game",       "The same, and 999 more moves",          [5_000, 5_100,    512, 1_024,    42_000_000]),
    ("owned-wide",       "{1,10000}, heap 10^15, 512 words",      [5_000, 5_100,  4_352, 1_024,    40_000_000]),
    ("owned-squares",    "Squares, heap 10^5, 1,563 words",       [6_200, 6_300, 12_760, 1_024,    90_000_000]),
    ("owned-primes",     "Primes, heap 1,000, 16 words",          [6_200, 6_300,    384, 1_024,    10_000_000]),
    ("owned-walk-1",     "k = 1, heap 2^64 − 1, 132 words",       [3_800, 3_900,  1_312,   768,     2_500_000]),
    ("owned-walk-3",     "k = 3, heap 2^64 − 1, 84 words",        [3_800, 3_900,    928,   768,     3_000_000]),
    ("owned-walk-huge",  "k = 2^56, heap 2^64 − 1, 8 words",      [3_800, 3_900,    320,   768,     2_000_000]),
    ("owned-walk-worst", "k = 7,000, heap 10^8, 10 words",        [3_800, 3_900,    336,   768,    25_000_000]),
    ("owned-walk-game",  "The same, and 999 more moves",          [3_800, 3_900,    336,   768,    40_000_000]),
];

/// The instructions that no call of an `OwnedSolver` may pass.
pub(super) const LONGEST_CALL: u64 = 50_000;

/// On the ATmega328P, in cycles. Constants count as static RAM too.
#[rustfmt::skip]
pub(super) const ON_AVR: &[Workload] = &[
    ("rule",              "Constant `Rule` of {1,3,7,8}, heap 10^7", [ 1_900,  1_950,  48,   256,     20_000]),
    ("rule-build",        "`Rule::build` of {1,3,7,8}, heap 10^7",   [ 9_500,  9_600,  48,   384,    120_000]),
    ("fibonacci",         "`Walk`, constant k = 2, heap 10^8",       [ 6_700,  6_800,  48,   384,     50_000]),
    ("walk-100000",       "`Walk`, k = 10^5, heap 10^8",             [ 9_700,  9_800,  48, 1_024, 25_000_000]),
    ("owned-rule",        "`OwnedSolver`, {1,3,7,8}, heap 10^7",     [10_700, 10_800, 288,   512,    250_000]),
    ("owned-walk-100000", "`OwnedSolver`, k = 10^5, heap 10^8",      [ 8_400,  8_500, 256,   512, 25_000_000]),
];

/// The flash and static RAM of a board's image. The smallest board has 128 KB and 16 KB.
pub(super) const IMAGE: [u64; 2] = [80 << 10, 2 << 10];
