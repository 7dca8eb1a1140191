//! The losing positions or the nim-values, as an SVG picture.
//!
//! `losing`, `nimbers` and `pairs` ask the engine, and pick a picture to suit the range. It is a
//! `board` of numbered squares or a `chart` with axes, and goes on a `page`.

mod bins;
mod board;
mod chart;
mod colours;
mod losing;
mod nimbers;
mod page;
mod pairs;
mod progress;
mod shading;
mod study;

use laststone_base::Remedy;
use laststone_host::Error;
use laststone_host::{Resources, Sequence};

use self::study::Study;
pub use self::study::{MAX_FOLD, short_period};
use crate::{Result, Setup};

/// A picture of the heaps up to `last`, in rows of `fold` if that is given.
pub fn svg(
    setup: Setup,
    last: u64,
    condition: Option<String>,
    sequence: Sequence,
    fold: Option<u64>,
    resources: &Resources,
) -> Result<String> {
    let mut study = Study::new(setup, last, resources);
    study.condition = condition;
    let span = study.span(0)?;
    let has_pairs = !span.is_line();
    if has_pairs && !study.setup.game.has_pairs() {
        let pin = "a condition can pin the others, as in 'c == 1 && d == 0'";
        return Err(
            Error::bad_input("a plot is for a game of one or two numbers")
                .with(Remedy::Rewrite(pin.into())),
        );
    }
    if has_pairs && crate::period::is_family(&study.setup.game) {
        study.note_theorem(sequence);
    }
    let page = match sequence {
        Sequence::Outcomes if has_pairs => study.losing_pairs(),
        Sequence::Nimbers if has_pairs => study.pair_nimbers(),
        Sequence::Outcomes => study.losing_heaps(fold),
        Sequence::Nimbers => study.nimbers(fold),
    };
    Ok(page?.svg())
}
