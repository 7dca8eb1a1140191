//! The two displays, and what each can show.

/// The most that a note may be at the start.
const LARGEST_NOTE: u8 = 20;

/// What a board shows the game on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Display {
    /// 128x64 pixels.
    Oled,
    /// 5x5 LEDs. They are too few for numbers, so there is no Ask.
    Matrix,
}

impl Display {
    /// The letters in a line of a rule, on the OLED.
    pub const RULE_WIDTH: usize = 25;

    /// The stones that each heap can show, in a game with so many `heaps` among its `numbers`.
    pub fn most_stones(self, heaps: usize, numbers: usize) -> u8 {
        match (self, heaps, numbers) {
            (Self::Oled, 1, 1) => 99,
            (Self::Oled, 1, _) => 45,
            (Self::Oled, 2, 2) => 30,
            (Self::Oled, ..) => 15,
            (Self::Matrix, 1, _) => 25,
            (Self::Matrix, 2, _) => 10,
            (Self::Matrix, ..) => 5,
        }
    }

    /// The most that each number of such a game may be at the start.
    pub fn largest_start(self, heaps: usize, numbers: usize) -> [u8; 3] {
        let mut most = [0; 3];
        most[..numbers].fill(LARGEST_NOTE);
        most[..heaps].fill(self.most_stones(heaps, numbers));
        most
    }
}
