//! Misère play without nim-values: a shift for one heap of a set, and else a search.

mod search;
mod shift;

pub(crate) use search::{Search, Searched};
pub(crate) use shift::Shifted;
