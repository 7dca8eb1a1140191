//! What the colours mean. Each scale only darkens, so it reads without colour vision, and in print.

use laststone_base::units::Grouped;

use super::bins::Block;

pub type Colour = &'static str;

pub const WHITE: Colour = "#fff";
pub const INK: Colour = "#1a1a1a";
pub const MUTED: Colour = "#555";
pub const RULE: Colour = "#c4c9d0";
pub const LOSES: Colour = "#12306b";
/// From the largest share to the smallest.
const SHARES: [Colour; 7] = [
    LOSES, "#22549e", "#2b7fb8", "#45a8c0", "#80c9b9", "#bde0a8", "#ece9a0",
];
/// From the smallest nim-value above 0 to the largest. Dark text reads on them all.
const VALUES: [Colour; 9] = [
    "#fffbe9", "#ffefbd", "#fee094", "#fdcf6f", "#fbbb52", "#f7a53e", "#ef8f31", "#e47a29",
    "#d76824",
];

#[derive(Default)]
pub struct Legend {
    pub heading: String,
    pub keys: Vec<(Colour, String)>,
}

pub fn outcome_legend() -> Legend {
    let keys = [(LOSES, "loses (P)"), (WHITE, "wins (N)")];
    let keys = keys.map(|(colour, verb)| (colour, format!("the player to move {verb}")));
    let (heading, keys) = (String::new(), keys.into());
    Legend { heading, keys }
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

    pub fn legend(&self, heading: String) -> Legend {
        let mut keys = vec![(LOSES, "0 (loses)".into())];
        for first in (1..=self.largest).step_by(self.step as usize) {
            let meaning = match (first + self.step - 1).min(self.largest) {
                last if last == first => Grouped(first).to_string(),
                last => format!("{}–{}", Grouped(first), Grouped(last)),
            };
            keys.push((self.colour(first), meaning));
        }
        Legend { heading, keys }
    }
}

/// Colours each block by its share, which is above 0 and at most 1. The legend has the colours used.
pub fn of_shares(shares: Vec<(Block, f64)>, heading: String) -> (Vec<(Block, Colour)>, Legend) {
    // 100%, 50%, 20%, 10%, 5%, ...
    let percent = |step: usize| [100.0, 50.0, 20.0][step % 3] / 10f64.powi(step as i32 / 3);
    let step = |share: f64| (1..).take_while(|&it| 100.0 * share <= percent(it)).count();
    let (steps, palest) = (shares.iter().map(|it| step(it.1)), SHARES.len() - 1);
    // The darkest colour stands for 100%, unless smaller shares need the room.
    let excess = steps.clone().max().unwrap_or(0).saturating_sub(palest);
    let top = steps.fold(excess, usize::min);
    let colour = |(block, share)| (block, SHARES[(step(share) - top).min(palest)]);
    let blocks = Vec::from_iter(shares.into_iter().map(colour));

    let mut keys = vec![(WHITE, "none".into())];
    for (shade, colour) in SHARES.into_iter().enumerate().rev() {
        let (low, high) = (percent(top + shade + 1), percent(top + shade));
        match blocks.iter().any(|block| block.1 == colour) {
            true if shade == palest => keys.push((colour, format!("≤ {high}%"))),
            true => keys.push((colour, format!("{low}–{high}%"))),
            false => {}
        }
    }
    (blocks, Legend { heading, keys })
}
