//! The one column of a table that holds moves or games, and the `--column` that may pick it.

use super::header::{Header, check_total, listed, words_of};
use super::lines::uncommented;
use super::room::Room;
use super::table;
use crate::failure::{Failure, Result};

pub struct Column {
    header: Header,
    at: usize,
}

impl Column {
    /// The column that is `wanted`, or else the first that has one of `names`, or else the only
    /// one.
    pub fn new(header: Header, names: &[&str], wanted: &[String]) -> Result<Self> {
        let at = match (wanted, named(&header, names)) {
            ([wanted], _) => header.find(wanted)?,
            ([], Some(at)) => at,
            ([], None) if header.names.len() == 1 => 0,
            ([], None) => {
                let (all, name) = (listed(&header.names), names[0]);
                let cause = format!("none of the columns {all} is named '{name}'");
                return Err(Failure::bad_input(cause)
                    .hint("name one so; or pick one with --column NAME, unless a batch uses it"));
            }
            _ => return Err(Failure::bad_input("only one --column is read here")),
        };
        Ok(Self { header, at })
    }

    pub fn name(&self) -> &str {
        &self.header.names[self.at]
    }

    /// Whether it is the only column, so that its cell is the whole line.
    pub fn is_alone(&self) -> bool {
        self.header.names.len() == 1
    }

    /// Its cell in the row that ends with `line`. It is empty if a quoted cell goes on.
    pub fn cell<'a>(&'a mut self, line: &'a str, room: &Room) -> Result<&'a str> {
        let width = self.header.names.len();
        let cells = match &mut self.header.cells {
            _ if width == 1 || line.is_empty() => return Ok(line),
            None => Vec::from_iter(uncommented(line).split_whitespace()),
            Some(cells) => match cells.split(line) {
                true => cells.iter().collect(),
                false => return table::check_open(cells, room).map(|()| ""),
            },
        };
        if cells.iter().skip(width).any(|cell| !cell.is_empty()) {
            let cause = "the row has more cells than the header has columns";
            return Err(Failure::bad_input(cause).hint("a cell with commas in it needs \"quotes\""));
        }
        if self.at > 0 {
            check_total(cells.first().unwrap_or(&""))?;
        }
        Ok(cells.get(self.at).unwrap_or(&""))
    }

    /// There are no more lines.
    pub fn end(&self) -> Result<()> {
        match self
            .header
            .cells
            .as_ref()
            .and_then(|cells| cells.unfinished())
        {
            Some(_) => Err(table::unclosed()),
            None => Ok(()),
        }
    }
}

/// The first column of `header` that has one of `names`.
pub fn named(header: &Header, names: &[&str]) -> Option<usize> {
    let is_named =
        |name: &String| matches!(&words_of(name)[..], [word] if names.contains(&&**word));
    header.names.iter().position(is_named)
}
