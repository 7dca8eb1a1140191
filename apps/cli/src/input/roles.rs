//! Which columns of a batch hold the position.

use itertools::Itertools;
use laststone_host::Game;

use super::header::{Header, Role, is_answer, is_illegible, is_same, listed, role, words_of};
use super::number::is_digits;
use super::text::quoted;
use crate::failure::{Failure, Result};

pub const COLUMN_HINT: &str = "--column NAME picks a column of heaps";

/// What the command says of a batch's columns.
pub struct Wanted<'a> {
    /// Those of `--column`.
    pub columns: &'a [String],
    pub game: &'a Game,
}

impl Wanted<'_> {
    /// The columns that are asked for by name, and not by number.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.columns.iter().filter(|name| !is_digits(name))
    }

    /// The names of a written game's numbers, if it has several.
    pub fn numbers(&self) -> Vec<String> {
        match self.game.names() {
            names if names.len() > 1 && self.game.is_written() => {
                names.into_iter().map_into().collect()
            }
            _ => Vec::new(),
        }
    }

    /// The columns to read, unless `header` is to show them.
    pub fn picks(&self, header: &Header) -> Vec<String> {
        match self.numbers() {
            names if self.columns.is_empty() && names.iter().all(|name| header.has(name)) => names,
            _ => self.columns.into(),
        }
    }

    /// Whether each column is read, and as what, if those `asked` for are. `Unknown` ones are summed.
    pub fn roles(&self, names: &[String], asked: &[usize]) -> Result<Vec<Role>> {
        let mut roles = Vec::from_iter(names.iter().map(|name| role(name)));
        let picked = match (asked, &roles[..]) {
            ([], [Role::Label | Role::LastTake]) => return Ok(vec![Role::Unknown]),
            ([], _) => roles.iter().positions(|role| role.has_heaps()).collect(),
            _ => asked.to_vec(),
        };
        if let ([], Some(name)) = (&picked[..], names.iter().find(|name| is_illegible(name))) {
            let cause = format!("the name of column {} cannot be read", quoted(name));
            return Err(Failure::bad_input(cause));
        }
        // `heap,stones` may number the heaps, where `heap 1,heap 2` or `left pile,right pile`
        // cannot.
        let stems = || picked.iter().map(|&at| words_of(&names[at]));
        if asked.is_empty() && stems().any(|stem| stem.len() == 1) && !stems().all_equal() {
            let names = listed(picked.iter().map(|&at| &names[at]));
            let cause = format!("more than one column may hold the heaps: {names}");
            return Err(Failure::bad_input(cause).hint(COLUMN_HINT));
        }
        let is_summed =
            |(role, name): &(&Role, &String)| **role == Role::Unknown && !is_answer(name);
        let summed = Vec::from_iter(roles.iter().zip(names).filter(is_summed).map(|it| it.1));
        let has_k = summed.len() > 1 && summed.iter().any(|name| is_same(name, "k"));
        if picked.is_empty() && has_k && self.game.multiplier().is_some() {
            let cause = "column 'k' may be the game's k, but a batch has one game for all its rows";
            return Err(Failure::bad_input(cause).hint(COLUMN_HINT));
        }
        for (at, role) in roles.iter_mut().enumerate() {
            *role = match (*role, picked.contains(&at)) {
                (Role::List, true) | (Role::LastTake, false) => *role,
                (_, true) => Role::Heap,
                _ if picked.is_empty() && (summed.is_empty() || !is_answer(&names[at])) => *role,
                _ => Role::Label,
            };
        }
        Ok(roles)
    }
}
