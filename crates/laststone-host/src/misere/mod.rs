//! Misère play, where nim-values do not settle it or are dearer than it needs.

mod search;
mod shift;

pub(crate) use search::{Search, Searched};
pub(crate) use shift::Shifted;
