//! The games solved from their rules alone. It shares no code with the firmware.

#[derive(Clone, Copy, PartialEq)]
pub enum Game {
    Stones1378,
    Squares,
    Multiple(usize),
}

pub const GAMES: [Game; 4] = [
    Game::Stones1378,
    Game::Squares,
    Game::Multiple(2),
    Game::Multiple(3),
];

#[derive(Clone, Copy)]
pub struct Heap {
    pub stones: usize,
    /// Zero at the opening.
    pub last_take: usize,
}

impl Heap {
    pub fn opening(stones: usize) -> Self {
        Self {
            stones,
            last_take: 0,
        }
    }

    pub fn after(self, take: usize) -> Self {
        Self {
            stones: self.stones - take,
            last_take: take,
        }
    }
}

impl Game {
    pub fn name(self) -> &'static str {
        match self {
            Self::Stones1378 => "1, 3, 7, 8",
            Self::Squares => "Squares",
            Self::Multiple(2) => "Double",
            Self::Multiple(_) => "Triple",
        }
    }

    pub fn takes(self, heap: Heap) -> Vec<usize> {
        let is_legal = |&take: &usize| match self {
            Self::Stones1378 => [1, 3, 7, 8].contains(&take),
            Self::Squares => take.isqrt().pow(2) == take,
            Self::Multiple(_) if heap.last_take == 0 => take < heap.stones,
            Self::Multiple(k) => take <= k * heap.last_take,
        };
        (1..=heap.stones).filter(is_legal).collect()
    }

    /// The smallest winning take.
    pub fn best(self, heap: Heap) -> Option<usize> {
        // wins[stones][last take]
        let mut wins: Vec<Vec<bool>> = Vec::new();
        let best = |wins: &[Vec<bool>], heap: Heap| {
            self.takes(heap)
                .into_iter()
                .find(|&take| !wins[heap.stones - take][take])
        };
        for stones in 0..heap.stones {
            let row = (0..=heap.stones - stones)
                .map(|last_take| best(&wins, Heap { stones, last_take }).is_some());
            wins.push(row.collect());
        }
        best(&wins, heap)
    }
}
