//! The words of the menus.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) enum Menu {
    Home,
    Game,
    Rival,
    First,
    Pause,
    Again,
    AskGame,
}

/// A choice, and what explains it. The 5x5 LEDs rest on the name's first letter, so those differ.
pub(crate) type Item = (&'static str, &'static str);

impl Menu {
    pub(crate) const COUNT: usize = Self::AskGame as usize + 1;

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Home => "LAST STONE",
            Self::Game => "Play which game?",
            Self::Rival => "Play against",
            Self::First => "Who starts?",
            Self::Pause => "Paused",
            Self::Again => "Another game?",
            Self::AskGame => "Ask about",
        }
    }

    /// The games to play, and the goal that explains *Play*, are in [`crate::game`].
    pub(crate) fn items(self) -> &'static [Item] {
        match self {
            Self::Home => &[
                ("Play", ""),
                ("Set up", "Game, stones and players"),
                ("Ask", "Who wins, and how?"),
            ],
            Self::Game => &[],
            Self::Rival => &[
                ("Easy robot", "I slip up now and then"),
                ("Hard robot", "One slip and I have you"),
                ("2 players", "Take turns with a friend"),
            ],
            Self::First => &[
                ("You start", "Make the first take"),
                ("I start", "Let me show you how"),
            ],
            Self::Pause => &[("Go on", ""), ("Stop", "")],
            Self::Again => &[("Again", ""), ("New game", "")],
            Self::AskGame => &[
                ("1, 3, 7, 8", "Take 1, 3, 7 or 8 stones"),
                ("Squares", "Take a square number"),
                ("Fibonacci nim", "Take up to 2 times the\nlast take"),
                ("Any k", "Take up to k times the\nlast take"),
            ],
        }
    }
}
