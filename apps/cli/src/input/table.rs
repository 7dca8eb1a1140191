//! The rows under a header. Each must fit it.

use laststone_host::Heap;

use super::cells::{Cells, bare};
use super::fields::{self, Commas};
use super::header::{self, COLUMN_HINT, Header, Role, Wanted, listed};
use super::lines::MAX_LINE_BYTES;
use super::number::{self, is_digits};
use super::room::{Item, Room};
use super::row::{Row, read_heaps};
use super::text::{NO_BREAK, fold, quoted};
use crate::failure::{Failure, Result};

pub struct Table {
    cells: Option<Cells>,
    columns: Columns,
    /// For each number of a written game, which of the cells that are read holds it.
    order: Vec<usize>,
}

struct Columns {
    names: Vec<String>,
    roles: Vec<Role>,
    /// The columns that are left out only because the first row had words in them.
    remarks: Vec<usize>,
    /// Whether every column is read as heaps, so that a row need not say which is which.
    is_sum: bool,
    is_new: bool,
}

impl Table {
    pub fn new(header: Header, wanted: &Wanted) -> Result<Self> {
        let roles = header.roles(wanted)?;
        let mut order = Vec::new();
        if let (picks @ [_, _, ..], [_, _, ..]) = (wanted.picks(&header), &wanted.numbers[..]) {
            let places = picks.iter().map(|name| header.find(name));
            let places = places.collect::<Result<Vec<_>>>()?;
            order.extend(
                places
                    .iter()
                    .map(|at| places.iter().filter(|&other| other < at).count()),
            );
        }
        let columns = Columns {
            is_sum: roles.iter().all(|&role| is_read(role)),
            names: header.names,
            roles,
            remarks: Vec::new(),
            is_new: true,
        };
        Ok(Self {
            cells: header.cells,
            columns,
            order,
        })
    }

    /// Whether a quoted cell goes on in the next line.
    #[inline]
    pub fn is_in_cell(&self) -> bool {
        self.cells
            .as_ref()
            .is_some_and(|cells| cells.unfinished().is_some())
    }

    /// Whether every column is read as heaps.
    #[inline]
    pub fn is_sum(&self) -> bool {
        self.columns.is_sum
    }

    /// Which columns are read, for whoever may have meant others.
    pub fn note(&self, wanted: &Wanted) -> Option<String> {
        let Columns { names, roles, .. } = &self.columns;
        let read = || {
            names
                .iter()
                .zip(roles)
                .filter(|(_, role)| is_read(**role))
                .map(|(name, _)| name)
        };
        match read().count() {
            _ if names.len() == 1 => None,
            1 => Some(format!(
                "the heaps are in column {}; --column picks another",
                listed(read())
            )),
            count if !self.order.is_empty() => (count < names.len()).then(|| {
                format!(
                    "only columns {} are read; --column picks others",
                    listed(read())
                )
            }),
            _ => Some(format!(
                "columns {} are {}; --column picks others",
                listed(read()),
                match wanted.numbers.len() {
                    ..2 => "the heaps of a sum".into(),
                    _ => format!("the game's {}", listed(&wanted.numbers)),
                }
            )),
        }
    }

    /// Adds what `line` holds to `row`.
    #[inline]
    pub fn read(&mut self, line: &str, row: &mut Row) -> Result<()> {
        self.read_cells(line, row)?;
        if !self.order.is_empty() && !row.is_empty() {
            if row.len() != self.order.len() {
                let cause = format!("{} needs one number in each column", quoted(line.trim()));
                return Err(Failure::bad_input(cause).hint(self.columns.listing()));
            }
            row.reorder(&self.order);
        }
        Ok(())
    }

    #[inline]
    fn read_cells(&mut self, line: &str, row: &mut Row) -> Result<()> {
        let columns = &mut self.columns;
        match &mut self.cells {
            Some(cells)
                if !columns.is_sum
                    || cells.unfinished().is_some()
                    || line.contains(cells.delimiter()) =>
            {
                if cells.split(line) {
                    let is_loose = cells.delimiter() != ',';
                    columns.read(line, || cells.iter(), is_loose, row)?;
                }
                check_open(cells, row.room)
            }
            None if !columns.is_sum => {
                if line.split_whitespace().count() < columns.names.len() {
                    return Err(columns.misfit(line, "fewer"));
                }
                columns.read(line, || line.split_whitespace().map(bare), true, row)
            }
            _ => columns.read_list(line, row),
        }
    }
}

impl Columns {
    /// `is_loose` says that a comma in a cell needs no quotes, and so may be a decimal one.
    fn read<'a, I>(
        &mut self,
        line: &str,
        cells: impl Fn() -> I,
        is_loose: bool,
        row: &mut Row,
    ) -> Result<()>
    where
        I: Iterator<Item = &'a str>,
    {
        if cells().all(str::is_empty) {
            return Ok(());
        }
        if std::mem::take(&mut self.is_new) {
            self.set_remarks_aside(cells())?;
        }
        for (at, cell) in cells().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let in_column =
                |failure: Failure| failure.at(format_args!("column {}", quoted(&self.names[at])));
            match self.roles.get(at) {
                None => return Err(self.misfit(line, "more")),
                Some(Role::Label) if self.remarks.contains(&at) && number::cell(cell).is_ok() => {
                    let failure =
                        Failure::bad_input("there is a number here, and words in the first row");
                    return Err(in_column(failure.hint(COLUMN_HINT)));
                }
                Some(Role::Label) if at == 0 => header::check_total(cell)?,
                Some(Role::Label) => {}
                Some(Role::LastTake) => row.set_last_take(cell).map_err(in_column)?,
                Some(Role::List) => list(cell, row).map_err(in_column)?,
                Some(&role) => {
                    let heap = one(cell, line, is_loose).map_err(|failure| match role {
                        Role::Unknown => in_column(failure.and_hint(COLUMN_HINT)),
                        _ => in_column(failure),
                    });
                    row.push(heap?)?;
                }
            }
        }
        if row.is_empty() {
            let cause = format!("{} has no heap", quoted(line));
            return Err(Failure::bad_input(cause).hint(self.listing()));
        }
        Ok(())
    }

    fn set_remarks_aside<'a>(&mut self, cells: impl Iterator<Item = &'a str>) -> Result<()> {
        for (at, (role, cell)) in self.roles.iter_mut().zip(cells).enumerate() {
            if *role == Role::Unknown && header::is_remark(cell) {
                *role = Role::Label;
                self.remarks.push(at);
                self.is_sum = false;
            }
        }
        if !self.roles.iter().any(|&role| is_read(role)) {
            let cause = format!(
                "none of the columns {} seems to hold heaps",
                listed(&self.names)
            );
            return Err(Failure::bad_input(cause).hint(COLUMN_HINT));
        }
        Ok(())
    }

    /// A row of nothing but heaps, parted in any way.
    #[inline]
    fn read_list(&mut self, line: &str, row: &mut Row) -> Result<()> {
        let line = line.trim();
        self.is_new = false;
        let cell = line.trim_end_matches([',', ';']);
        let is_one_cell =
            cell.len() > 2 && cell.starts_with('"') && cell[1..].find('"') == Some(cell.len() - 2);
        match self.roles[..] {
            [Role::List] if is_one_cell => return list(bare(cell), row),
            [Role::Heap | Role::Unknown]
                if is_one_cell || number::is_grouped(&fold(cell), NO_BREAK) =>
            {
                return row.push(one(bare(cell), line, false)?);
            }
            _ => read_heaps(line, row)?,
        }
        let has_room = match self.roles[..] {
            // A lone name that says nothing of heaps may be a title, but `12,5` and `1 234` may be
            // one cell.
            [Role::Unknown] => {
                let is_decimal = cell
                    .split_once(',')
                    .is_some_and(|(units, rest)| is_digits(units) && is_digits(rest));
                row.len() <= 1 || !(is_decimal || number::is_grouped(cell, ' '))
            }
            _ => row.len() <= self.names.len() || self.roles.contains(&Role::List),
        };
        if !has_room {
            return Err(self
                .misfit(line, "more")
                .and_hint("under the header 'heaps', a row may have any number"));
        }
        Ok(())
    }

    fn misfit(&self, line: &str, more_or_fewer: &str) -> Failure {
        let cause = format!(
            "{} has {more_or_fewer} cells than the header has columns",
            quoted(line.trim())
        );
        Failure::bad_input(cause).hint(self.listing())
    }

    fn listing(&self) -> String {
        format!("the header names {}", listed(&self.names))
    }
}

/// Bounds a quoted cell that goes on from line to line.
#[inline]
pub fn check_open(cells: &Cells, room: &Room) -> Result<()> {
    match cells.unfinished() {
        Some(bytes) if bytes > MAX_LINE_BYTES => Err(unclosed()),
        Some(bytes) => room.hold(Item::KeptByte, bytes),
        None => Ok(()),
    }
}

pub fn unclosed() -> Failure {
    Failure::bad_input("a quote is not closed")
}

fn is_read(role: Role) -> bool {
    matches!(role, Role::Heap | Role::List | Role::Unknown)
}

/// The number in a cell of `line`.
#[inline]
fn one(cell: &str, line: &str, is_loose: bool) -> Result<Heap> {
    if is_loose && number::is_grouped(cell, ',') && !line.contains(&format!("\"{cell}\"")) {
        fields::each_number(cell, Commas::MayGroup, number::cell, |_| {
            Ok::<_, Failure>(())
        })?;
    }
    // Where a comma marks decimals, a spreadsheet may show a whole number as 15,00.
    let whole = [",00", ",0"]
        .iter()
        .find_map(|zeros| cell.strip_suffix(zeros));
    Ok(number::cell(whole.unwrap_or(cell))?)
}

/// The heaps in a cell that may have several. Spaces part them, unless that leaves `1` and `000`.
fn list(cell: &str, row: &mut Row) -> Result<()> {
    let is_parted = number::is_grouped(cell, ' ') && !cell.contains(" 0");
    match number::cell(cell) {
        Ok(only) if !is_parted => row.push(only),
        _ => read_heaps(cell, row),
    }
}
