//! The one column of a table that holds moves or games, and the `--column` that may pick it.

use super::cells::Cells;
use super::header::{Header, check_total, listed};
use super::lines::uncommented;
use super::room::Room;
use crate::failure::{Failure, Result};

/// By default it is the only one, and its cell is the whole line.
#[derive(Default)]
pub struct Column {
    pub name: String,
    pub cells: Cells,
    at: usize,
    /// How many other columns there are.
    pub others: usize,
}

impl Column {
    /// The column that is `wanted`, or else the first that has one of `names`, or else the only
    /// one.
    pub fn new(header: &Header, names: &[&str], wanted: &[String]) -> Result<Self> {
        let at = match (wanted, header.named(names)) {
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
        Ok(Self {
            name: header.names[at].clone(),
            cells: Cells::new(header.delimiter),
            at,
            others: header.names.len() - 1,
        })
    }

    /// Its cell in the row that ends with `line`. It is empty if a quoted cell goes on.
    pub fn cell<'a>(&'a mut self, line: &'a str, room: &Room) -> Result<&'a str> {
        let cells = &mut self.cells;
        if self.others == 0 || line.is_empty() {
            return Ok(line);
        } else if !cells.split(cells.delimiter.map_or(uncommented(line), |_| line)) {
            return cells.check_open(room).map(|()| "");
        } else if !cells.iter().skip(self.others + 1).all(str::is_empty) {
            let cause = "the row has more cells than the header has columns";
            return Err(Failure::bad_input(cause).hint("a cell with commas in it needs \"quotes\""));
        } else if self.at > 0 {
            check_total(cells.iter().next().unwrap_or(""))?;
        }
        let cell = cells.iter().nth(self.at);
        Ok(cell.unwrap_or(""))
    }
}
