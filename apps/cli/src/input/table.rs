//! The rows of a batch. Each must fit the header, if there is one.

use itertools::Itertools;
use laststone_host::Heap;

use super::cells::{Cells, bare};
use super::fields::{self, Commas};
use super::header::{Header, Role, check_total, is_remark, listed};
use super::lines::{is_filler, uncommented};
use super::number::{self, is_digits, is_grouped};
use super::roles::{COLUMN_HINT, Wanted};
use super::row::Row;
use super::text::{NO_BREAK, fold, quoted};
use crate::failure::{Failure, Result};

#[derive(Default)]
pub struct Table {
    pub cells: Cells,
    pub names: Vec<String>,
    roles: Vec<Role>,
    /// The columns that are left out only because the first row had words in them.
    remarks: Vec<usize>,
    /// For each number of a written game, which of the cells that are read holds it.
    order: Vec<usize>,
    /// Whether some column is not read as heaps, so that a row must say which is which.
    has_labels: bool,
    /// Whether all the heaps of a row are one position, so that each must keep its place.
    is_one_position: bool,
    is_new: bool,
}

impl Table {
    pub fn new(header: Header, wanted: &Wanted) -> Result<Self> {
        let picks = wanted.picks(&header);
        let asked: Vec<_> = picks.iter().map(|name| header.find(name)).try_collect()?;
        let roles = wanted.roles(&header.names, &asked)?;
        let rank = |at| asked.iter().filter(|&other| other < at).count();
        let is_ordered = asked.len() > 1 && !wanted.numbers().is_empty();
        Ok(Self {
            cells: Cells::new(header.delimiter),
            names: header.names,
            has_labels: !roles.iter().all(|role| role.is_read()),
            roles,
            remarks: Vec::new(),
            order: asked.iter().filter(|_| is_ordered).map(rank).collect(),
            is_one_position: wanted.game.names().is_empty(),
            is_new: true,
        })
    }

    #[inline]
    pub fn takes_lone_numbers(&self) -> bool {
        !self.has_labels && !self.cells.is_open
    }

    /// Which columns are read, for whoever may have meant others.
    pub fn note(&self, wanted: &Wanted) -> Option<String> {
        let read = self.roles.iter().positions(|role| role.is_read());
        let (count, read) = (read.clone().count(), listed(read.map(|at| &self.names[at])));
        let what = match wanted.numbers() {
            names if names.is_empty() => "the heaps of a sum".into(),
            names => format!("the game's {}", listed(&names)),
        };
        Some(match (count, self.order.is_empty()) {
            _ if self.names.len() <= 1 || !wanted.columns.is_empty() => return None,
            (1, _) => format!("the heaps are in column {read}; --column picks another"),
            (_, true) => format!("columns {read} are {what}; --column picks others"),
            _ if count == self.names.len() => return None,
            _ => format!("only columns {read} are read; --column picks others"),
        })
    }

    /// Adds what `line` holds to `row`.
    #[inline]
    pub fn read(&mut self, line: &str, row: &mut Row) -> Result<()> {
        if self.cells.is_open {
            self.read_whole(line, row)?;
        } else if !is_filler(line) {
            row.read_commented(line, |line, row| self.read_whole(line, row))?;
        }
        Ok(())
    }

    #[inline]
    pub fn read_whole(&mut self, line: &str, row: &mut Row) -> Result<()> {
        if self.takes_lone_numbers() && !self.cells.delimiter.is_some_and(|it| line.contains(it)) {
            self.read_list(line.trim(), row)?;
        } else if self.cells.split(line) {
            self.read_cells(line, row)?;
        } else {
            return self.cells.check_open(row.room);
        }
        match (row.len(), self.order.len()) {
            (1.., 0) if self.is_one_position && has_gap(line) => {
                let cause = "a cell is empty, and in this game every heap has its place";
                return Err(Failure::bad_input(cause).hint("write 0 for an empty heap"));
            }
            (0, _) | (_, 0) => {}
            (heaps, numbers) if heaps == numbers => row.reorder(&self.order),
            _ => return Err(self.misfit(line, "needs one number in each column")),
        }
        Ok(())
    }

    fn read_cells(&mut self, line: &str, row: &mut Row) -> Result<()> {
        if self.cells.delimiter.is_none() && self.cells.count < self.names.len() {
            return Err(self.misfit(line, "has fewer cells than the header has columns"));
        } else if self.cells.iter().all(str::is_empty) {
            return Ok(());
        } else if std::mem::take(&mut self.is_new) {
            self.set_remarks_aside()?;
        }
        // Unless commas part the cells, one in a cell needs no quotes, and may be a decimal one.
        let is_loose = self.cells.delimiter != Some(',');
        for (at, cell) in self.cells.iter().enumerate().filter(|it| !it.1.is_empty()) {
            let in_column = |it: Failure| it.at(format_args!("column {}", quoted(&self.names[at])));
            let hinted = |failure: Failure| in_column(failure.and_hint(COLUMN_HINT));
            match self.roles.get(at).ok_or_else(|| self.too_wide(line))? {
                Role::Label if self.remarks.contains(&at) && number::cell(cell).is_ok() => {
                    let cause = "there is a number here, and words in the first row";
                    return Err(hinted(Failure::bad_input(cause)));
                }
                Role::Label if at == 0 => check_total(cell)?,
                Role::Label => {}
                Role::LastTake => row.last_take = Some(last_take(cell).map_err(in_column)?),
                Role::List => list(cell, row).map_err(in_column)?,
                Role::Heap => row.push(one(cell, line, is_loose).map_err(in_column)?)?,
                Role::Unknown => row.push(one(cell, line, is_loose).map_err(hinted)?)?,
            }
        }
        match row.len() {
            0 => Err(self.misfit(line, "has no heap")),
            _ => Ok(()),
        }
    }

    fn set_remarks_aside(&mut self) -> Result<()> {
        for (at, (role, cell)) in self.roles.iter_mut().zip(self.cells.iter()).enumerate() {
            if *role == Role::Unknown && is_remark(cell) {
                (*role, self.has_labels) = (Role::Label, true);
                self.remarks.push(at);
            }
        }
        if !self.roles.iter().any(|role| role.is_read()) {
            let names = listed(&self.names);
            let cause = format!("none of the columns {names} seems to hold heaps");
            return Err(Failure::bad_input(cause).hint(COLUMN_HINT));
        }
        Ok(())
    }

    /// A row of nothing but heaps, parted in any way.
    #[inline]
    fn read_list(&mut self, line: &str, row: &mut Row) -> Result<()> {
        self.is_new = false;
        let cell = line.trim_end_matches([',', ';']);
        let is_quoted =
            cell.len() > 2 && cell.starts_with('"') && cell[1..].find('"') == Some(cell.len() - 2);
        match self.roles[..] {
            [] => return row.read(line),
            [Role::List] if is_quoted => return list(bare(cell), row),
            [Role::Heap | Role::Unknown] if is_quoted || is_grouped(&fold(cell), NO_BREAK) => {
                return row.push(one(bare(cell), line, false)?);
            }
            _ => row.read(line)?,
        }
        let is_decimal = |(units, rest)| is_digits(units) && is_digits(rest);
        let is_fixed = match self.roles[..] {
            // A lone name that says nothing of heaps may be a title, but `12,5` and `1 234` may be
            // one cell.
            [Role::Unknown] => {
                cell.split_once(',').is_some_and(is_decimal) || is_grouped(cell, ' ')
            }
            _ => !self.roles.contains(&Role::List),
        };
        if is_fixed && row.len() > self.names.len() {
            let hint = "under the header 'heaps', a row may have any number";
            return Err(self.too_wide(line).and_hint(hint));
        }
        Ok(())
    }

    fn too_wide(&self, line: &str) -> Failure {
        self.misfit(line, "has more cells than the header has columns")
    }

    fn misfit(&self, line: &str, fault: &str) -> Failure {
        let hint = format!("the header names {}", listed(&self.names));
        Failure::bad_input(format_args!("{} {fault}", quoted(line.trim_matches(' ')))).hint(hint)
    }
}

/// The number in a cell of `line`.
#[inline]
fn one(cell: &str, line: &str, is_loose: bool) -> Result<Heap> {
    if is_loose && is_grouped(cell, ',') && !line.contains(&format!("\"{cell}\"")) {
        fields::each_number::<Failure>(cell, Commas::MayGroup, number::cell, |_| Ok(()))?;
    }
    // Where a comma marks decimals, a spreadsheet may show a whole number as 15,00.
    let whole = cell.strip_suffix(",00").or(cell.strip_suffix(",0"));
    Ok(number::cell(whole.unwrap_or(cell))?)
}

/// The heaps in a cell that may have several. Spaces part them, unless that leaves `1` and `000`.
fn list(cell: &str, row: &mut Row) -> Result<()> {
    let is_parted = is_grouped(cell, ' ') && !cell.contains(" 0");
    match number::cell(cell) {
        Ok(only) if !is_parted => row.push(only),
        _ => row.read(cell),
    }
}

fn last_take(cell: &str) -> Result<u64> {
    let hint = |slip| Failure::from(slip).and_hint("leave the cell empty for an opening");
    laststone_report::last_take(cell).map_err(hint)
}

/// An empty cell is no heap, so the heaps after it would each move down one place.
fn has_gap(line: &str) -> bool {
    let line = fold(uncommented(line));
    let cells = line.trim_matches([' ', '|']).split([',', ';', '\t', '|']);
    let mut after_gap = cells.map(bare).skip_while(|cell| !cell.is_empty());
    after_gap.any(|cell| cell.starts_with(char::is_numeric))
}
