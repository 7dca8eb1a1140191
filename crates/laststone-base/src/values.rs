//! The values that a question can be about.

/// Which values of a game are meant. Their periods can differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sequence {
    /// Whether each heap wins.
    Outcomes,
    /// The nim-value of each heap.
    Nimbers,
}

/// A [`Sequence`] and the play that it describes. A position loses exactly when its value is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Of {
    Outcomes,
    /// The outcomes of misère play.
    Misere,
    Nimbers,
}

impl Of {
    pub const fn new(sequence: Sequence, is_misere: bool) -> Self {
        match (sequence, is_misere) {
            (Sequence::Nimbers, _) => Self::Nimbers,
            (_, true) => Self::Misere,
            (_, false) => Self::Outcomes,
        }
    }

    pub const fn sequence(self) -> Sequence {
        match self {
            Self::Nimbers => Sequence::Nimbers,
            Self::Outcomes | Self::Misere => Sequence::Outcomes,
        }
    }
}
