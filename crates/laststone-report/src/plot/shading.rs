//! What the colours mean. Each scale only darkens, so it reads without colour vision, and in print.

use super::chart::Block;
use super::colours::{Colour, LOSES, WHITE};
use super::page::Legend;
use crate::words::grouped;

/// From the largest share to the smallest.
const SHARES: [Colour; 7] = [
    LOSES, "#22549e", "#2b7fb8", "#45a8c0", "#80c9b9", "#bde0a8", "#ece9a0",
];
/// From the smallest nim-value above 0 to the largest. Dark text reads on them all.
const VALUES: [Colour; 9] = [
    "#fffbe9", "#ffefbd", "#fee094", "#fdcf6f", "#fbbb52", "#f7a53e", "#ef8f31", "#e47a29",
    "#d76824",
];

pub fn of_outcome(loses: bool) -> Colour {
    if loses { LOSES } else { WHITE }
}

pub fn outcome_legend() -> Legend {
    let keys = vec![
        (LOSES, "the player to move loses (P)".into()),
        (WHITE, "the player to move wins (N)".into()),
    ];
    Legend {
        keys,
        ..Legend::default()
    }
}

/// Colours for the nim-values up to a largest: one for 0, and equal steps above it.
pub struct ValueScale {
    largest: u64,
    step: u64,
}

impl ValueScale {
    pub fn new(largest: u64) -> Self {
        let step = largest.div_ceil(VALUES.len() as u64).max(1);
        Self { largest, step }
    }

    pub fn colour(&self, value: u64) -> Colour {
        let Some(above_one) = value.checked_sub(1) else {
            return LOSES;
        };
        // A few values are spread over the scale, so that they differ more.
        let steps = self.largest.div_ceil(self.step) as usize;
        let spread = ((VALUES.len() - 1) / (steps - 1).max(1)).min(2);
        VALUES[(above_one / self.step) as usize * spread]
    }

    pub fn legend(&self, heading: impl Into<String>) -> Legend {
        let mut keys = vec![(LOSES, "0 (loses)".into())];
        for first in (1..=self.largest).step_by(self.step as usize) {
            let meaning = match (first + self.step - 1).min(self.largest) {
                last if last == first => grouped(first),
                last => format!("{}–{}", grouped(first), grouped(last)),
            };
            keys.push((self.colour(first), meaning));
        }
        let heading = heading.into();
        Legend { heading, keys }
    }
}

/// Colours each block by its share, which is above 0 and at most 1. The legend has the colours used.
pub fn of_shares(
    shares: impl Iterator<Item = (f64, Block)> + Clone,
    heading: String,
) -> (impl Iterator<Item = (Block, Colour)>, Legend) {
    // 100%, 50%, 20%, 10%, 5%, ...
    let percent = |step: usize| [100.0, 50.0, 20.0][step % 3] / 10f64.powi(step as i32 / 3);
    let step = move |share: f64| {
        (1..)
            .take_while(|&next| 100.0 * share <= percent(next))
            .count()
    };
    let steps = || shares.clone().map(|(share, _)| step(share));
    // The darkest colour stands for 100%, unless smaller shares need the room.
    let excess = steps().max().unwrap_or(0).saturating_sub(SHARES.len() - 1);
    let top = steps().min().unwrap_or(0).min(excess);
    let colour = move |share| SHARES[(step(share) - top).min(SHARES.len() - 1)];
    let blocks = shares.map(move |(share, block)| (block, colour(share)));

    let mut keys = vec![(WHITE, "none".into())];
    for (shade, colour) in SHARES.into_iter().enumerate().rev() {
        if blocks.clone().any(|(_, used)| used == colour) {
            let (low, high) = (percent(top + shade + 1), percent(top + shade));
            keys.push(match shade + 1 < SHARES.len() {
                true => (colour, format!("{low}–{high}%")),
                false => (colour, format!("≤ {high}%")),
            });
        }
    }
    (blocks, Legend { heading, keys })
}
