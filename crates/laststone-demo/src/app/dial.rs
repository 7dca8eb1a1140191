//! A long ring of choices, on which a tap too many is cheap to undo.

/// What moves round a ring of choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Tap,
    /// A keyboard's arrows, after which taps count up again.
    Next,
    Previous,
}

impl Turn {
    /// Where it leads from `place`, among so many `places`.
    pub(crate) fn from(self, place: usize, places: usize) -> usize {
        match self {
            Self::Tap | Self::Next => (place + 1) % places,
            Self::Previous => (place + places - 1) % places,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    /// Not tapped yet.
    Still,
    Up,
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dial {
    pub(crate) place: usize,
    pub(crate) motion: Motion,
    pub(crate) places: usize,
}

impl Dial {
    pub(crate) fn new(place: usize, places: usize) -> Self {
        Self {
            place,
            motion: Motion::Still,
            places,
        }
    }

    pub(crate) fn turned(self, turn: Turn) -> Self {
        match (turn, self.motion) {
            (Turn::Tap, Motion::Down) => self.moved(Turn::Previous, Motion::Down),
            (Turn::Tap, _) => self.moved(Turn::Next, Motion::Up),
            _ => self.moved(turn, Motion::Still),
        }
    }

    /// Undoes the last tap, and has further taps count down. `None` unless taps were counting up.
    pub(crate) fn turn_round(self) -> Option<Self> {
        (self.motion == Motion::Up).then(|| self.moved(Turn::Previous, Motion::Down))
    }

    fn moved(mut self, turn: Turn, motion: Motion) -> Self {
        (self.place, self.motion) = (turn.from(self.place, self.places), motion);
        self
    }
}
