//! Games as values: the notation, each game's legal moves, and positions. Nothing here solves.

#![allow(missing_docs, reason = "only what laststone-host exports is an API")]

mod bounds;
mod game;
mod ply;
mod question;
pub mod respell;
mod rules;
mod shape;
pub mod sum;
pub mod words;

pub use bounds::{Area, Bounds, as_cube, passes};
pub use game::{
    Code, Game, Kind, MAX_NUMBERS, MAX_UNKNOWNS, Move, Part, Pending, Series, Set, Unknown,
    Variables, Written, expression, substitutes,
};
pub use ply::{Choice, Ply, Run, Shape};
pub use question::{Access, Each, Listing, list_sorted, next_size};
pub use rules::{
    BY_THEOREM, EachOption, Leaves, Left, LegalMoves, Pile, Ruleset, STEPS_A_TRY, can_split,
    ply_of, position, position_in_words, splitting_takes, variables, written_ply,
};
pub use shape::Likeness;
pub use sum::Sum;
