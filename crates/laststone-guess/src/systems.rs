//! The number systems in which a game's rule is looked for.

use itertools::{Itertools, chain};
use laststone_base::{Error, Meter, Result};
use laststone_check::{Logic, System};
use laststone_rules::Written;
use laststone_rules::expression::{Binary, Expr};

/// The number systems that are tried for any game, the likeliest first.
const SYSTEMS: [System; 7] = [
    System::BINARY,
    System::FIBONACCI,
    System::Base(3),
    System::Metallic(2),
    System::Metallic(3),
    System::Base(5),
    System::Base(10),
];
/// The largest base that a game's own constants may suggest.
const BASE: i64 = 36;

/// What `work` gives in the first number system that can say what it needs; or else, why base 2
/// cannot.
pub fn first_fit<'a, T>(
    game: &Written,
    meter: &'a Meter,
    mut work: impl FnMut(Logic<'a>) -> Result<T>,
) -> Result<T> {
    let is_fit = |result: &Result<T>| !matches!(result, Err(Error::NoProof(_)));
    let mut work = |system| work(Logic { system, meter });
    match work(System::BINARY) {
        first if is_fit(&first) => first,
        unfit => (systems(game).into_iter().skip(1).map(work).find(is_fit)).unwrap_or(unfit),
    }
}

/// The number systems to try. A game that divides by 2 and by 3 suggests the bases 2, 3 and 6.
pub fn systems(game: &Written) -> Vec<System> {
    let parts = game.moves.iter().flat_map(|rule| &rule.parts);
    let tests = game.moves.iter().flat_map(|rule| rule.stated());
    let nodes = chain(parts.flat_map(|part| &part.numbers), tests).flat_map(Expr::nodes);
    let factor = |node: &Expr| match node {
        Expr::Binary(Binary::Divide | Binary::IsPower, both) => both[1].constant(),
        Expr::In(_, series) => series.base()?.try_into().ok(),
        _ => None,
    };
    let is_base = |base: &i64| (2..=BASE).contains(base);
    let factors = Vec::from_iter(nodes.filter_map(factor).filter(is_base).unique());
    let products = factors.iter().tuple_combinations().map(|(a, b)| a * b);
    let all = factors
        .iter()
        .fold(1, |product: i64, &factor| product.saturating_mul(factor));
    // The digits of a power of a base tell nothing new.
    let root = |base: i64| {
        (2..base)
            .find(|root| root.pow(base.ilog(*root)) == base)
            .unwrap_or(base)
    };
    let bases = chain!(factors.iter().copied(), products, [all]);
    let bases = bases.filter(|it| (2..=BASE * BASE).contains(it)).map(root);
    let own = bases.filter(is_base).map(|base| System::Base(base as u8));
    chain!([System::BINARY], own, SYSTEMS).unique().collect()
}
