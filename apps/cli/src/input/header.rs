//! The names above a table, and which of its columns hold the position.

use std::char::REPLACEMENT_CHARACTER;

use laststone_host::Game;

use super::cells::{self, Cells};
use super::number::{self, is_digits};
use super::text::{fold, quoted};
use crate::failure::{Failure, Result};
use crate::output::joined;

/// A column of these holds any number of heaps in a cell, as the command's own CSV does.
const LISTS: &[&str] = &["heaps", "piles", "position", "positions", "sizes", "堆"];
const HEAPS: &[&str] = &["heap", "pile", "stones", "size", "count", "石子", "石子数"];
const LABELS: &[&str] = &[
    "id", "index", "no", "nr", "row", "line", "case", "test", "game", "round", "name", "player",
    "date", "time", "year", "note", "notes", "remark", "remarks", "comment", "comments", "outcome",
    "nimber", "take", "序号", "编号", "日期", "备注",
];
/// A column of these is what a test expects, if another can hold the heaps.
const ANSWERS: &[&str] = &[
    "expected", "answer", "result", "output", "win", "wins", "winner", "winning", "loses",
    "losing", "outcomes", "grundy", "sg", "nimbers", "nim", "答案", "结果",
];
const TOTALS: &[&str] = &[
    "total",
    "totals",
    "grand total",
    "sum",
    "average",
    "合计",
    "总计",
];
/// What programs write where a number is missing.
const GAPS: &[&str] = &[
    "n/a", "n.a.", "na", "nan", "null", "none", "nil", "inf", "true", "false",
];

pub const COLUMN_HINT: &str = "--column NAME picks a column of heaps";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Heap,
    List,
    LastTake,
    Label,
    Unknown,
}

/// What the command says of a batch's columns.
#[derive(Default)]
pub struct Wanted {
    /// Those of `--column`.
    pub columns: Vec<String>,
    /// The names of a written game's numbers.
    pub numbers: Vec<String>,
    pub has_multiplier: bool,
    /// Whether all the heaps of a row are one position, so that each must keep its place.
    pub is_one_position: bool,
}

impl Wanted {
    pub fn new(game: &Game, columns: Vec<String>) -> Self {
        let numbers = game.names().into_iter().filter(|_| game.is_written());
        Self {
            columns,
            numbers: numbers.map(String::from).collect(),
            has_multiplier: game.multiplier().is_some(),
            is_one_position: game.names().is_empty(),
        }
    }

    /// The columns to read, unless `header` is to show them.
    pub fn picks(&self, header: &Header) -> &[String] {
        let has_numbers =
            self.numbers.len() > 1 && self.numbers.iter().all(|name| header.has(name));
        match self.columns.is_empty() && has_numbers {
            true => &self.numbers,
            false => &self.columns,
        }
    }
}

pub struct Header {
    pub names: Vec<String>,
    /// `None` if only spaces could part the columns.
    pub cells: Option<Cells>,
}

impl Header {
    /// `line` as names, whether or not they look like names.
    pub fn split(line: &str) -> Option<Self> {
        let mut cells = Cells::like(line);
        let mut names: Vec<String> = match &mut cells {
            Some(cells) => cells
                .split(line)
                .then(|| cells.iter().map(String::from).collect())?,
            None => vec![cells::bare(line).into()],
        };
        // A spreadsheet pads every row to the width of the widest.
        while names.pop_if(|name| name.is_empty()).is_some() {}
        Some(Self {
            cells: cells.filter(|_| names.len() > 1),
            names,
        })
    }

    /// Columns that are known by their numbers only, as many as `row` has.
    pub fn numbered(row: &str) -> Self {
        let mut cells = Cells::like(row);
        let count = match &mut cells {
            Some(cells) => {
                cells.split(row);
                cells.iter().count()
            }
            None => row.split_whitespace().count(),
        };
        Self {
            names: (1..=count).map(|number| number.to_string()).collect(),
            cells,
        }
    }

    /// Whether these are names, and not a row or a mistyped one.
    pub fn is_names(&self) -> bool {
        self.names.iter().any(|name| is_name(name))
            && !self
                .names
                .iter()
                .any(|name| number::whole(&name.replace('+', "")).is_ok() || number::is_date(name))
    }

    /// Whether this is the header and `above` only a title, rather than the header and a row of
    /// words.
    pub fn outranks(&self, above: &Self, is_after_gap: bool) -> bool {
        let has_letter = self.names.iter().any(|name| name.chars().count() == 1);
        self.width() > above.width()
            || (above.is_phrase() && (is_after_gap || has_letter))
            || self
                .names
                .iter()
                .any(|name| matches!(role(name), Role::Heap | Role::List))
    }

    /// Whether this is one cell that could as well be a title.
    fn is_phrase(&self) -> bool {
        matches!(&self.names[..], [name] if name.contains(' ') || role(name) == Role::Unknown && name.len() > 1)
    }

    pub fn has(&self, wanted: &str) -> bool {
        let mut names = self.names.iter().cloned().chain(self.words());
        names.any(|name| is_same(&name, wanted))
    }

    /// Takes the words of a lone name for columns, if they are short, or fit the first `row` and
    /// are no phrase.
    pub fn fit(mut self, row: &str, wanted: &[String]) -> Self {
        let words = self.words();
        let is_known = |word: &String| is_short(word) || role(word) != Role::Unknown;
        let is_asked = wanted.iter().any(|name| !is_same(&self.names[0], name));
        let is_columns = words.len() == row.split_whitespace().count()
            && (is_asked
                || words.iter().all(is_known)
                || words.iter().all(|word| role(word) == Role::Unknown));
        if words.len() > 1 && (is_columns || self.width() > 1) {
            self.names = words;
        }
        self
    }

    /// Takes the words of a lone name for columns if they fit `row`, and a column is `wanted` or
    /// the first word is a label, as in `n move`. A title such as `Allowed moves` stays whole.
    pub fn fit_labelled(self, row: &str, wanted: &[String]) -> Self {
        let is_label = |word: &String| is_short(word) || role(word) == Role::Label;
        let words = self.words();
        let fits = words.len() == row.split_whitespace().count();
        match fits && words.len() > 1 && (!wanted.is_empty() || is_label(&words[0])) {
            true => Self {
                names: words,
                ..self
            },
            false => self,
        }
    }

    fn width(&self) -> usize {
        let words = self.words();
        match words.iter().all(|word| is_short(word)) {
            true => words.len().max(self.names.len()),
            false => self.names.len(),
        }
    }

    /// The columns that spaces would make of a lone name. `heap 1` and `heap size` are one each.
    fn words(&self) -> Vec<String> {
        let mut words: Vec<String> = Vec::new();
        let [name] = &self.names[..] else {
            return words;
        };
        for word in name.split_whitespace() {
            let lower = word.to_lowercase();
            let is_suffix = |last: &str| match &*lower {
                "size" | "sizes" | "count" => matches!(role(last), Role::Heap),
                "take" => last.eq_ignore_ascii_case("last"),
                _ => is_digits(word),
            };
            match words.last_mut() {
                _ if word.starts_with('(')
                    || ["of", "in", "per", "for", "to"].contains(&&*lower) =>
                {
                    return Vec::new();
                }
                Some(last) if is_suffix(last) => *last = format!("{last} {word}"),
                _ => words.push(cells::bare(word).into()),
            }
        }
        words
    }

    /// Whether each column is read, and as what. Those that are `Unknown` are summed.
    pub fn roles(&self, command: &Wanted) -> Result<Vec<Role>> {
        let wanted = command.picks(self);
        let mut roles: Vec<_> = self.names.iter().map(|name| role(name)).collect();
        let is_heap = |role: &Role| matches!(role, Role::Heap | Role::List);
        let picked: Vec<usize> = if !wanted.is_empty() {
            wanted
                .iter()
                .map(|name| self.find(name))
                .collect::<Result<_>>()?
        } else if matches!(roles[..], [Role::Label | Role::LastTake]) {
            return Ok(vec![Role::Unknown]);
        } else {
            (0..roles.len()).filter(|&at| is_heap(&roles[at])).collect()
        };
        if let Some(name) = self.names.iter().find(|name| is_illegible(name))
            && picked.is_empty()
        {
            let cause = format!("the name of column {} cannot be read", quoted(name));
            return Err(Failure::bad_input(cause));
        }
        // `heap,stones` may number the heaps, where `heap 1,heap 2` or `left pile,right pile`
        // cannot.
        let stems: Vec<_> = picked.iter().map(|&at| words_of(&self.names[at])).collect();
        if wanted.is_empty()
            && stems.iter().any(|stem| stem.len() == 1)
            && stems.iter().any(|stem| *stem != stems[0])
        {
            let names = picked.iter().map(|&at| &self.names[at]);
            let cause = format!("more than one column may hold the heaps: {}", listed(names));
            return Err(Failure::bad_input(cause).hint(COLUMN_HINT));
        }
        for (at, role) in roles.iter_mut().enumerate() {
            *role = match (*role, picked.contains(&at)) {
                (Role::List, true) => Role::List,
                (_, true) => Role::Heap,
                (Role::LastTake, _) => Role::LastTake,
                (role, _) if picked.is_empty() => role,
                _ => Role::Label,
            };
        }
        let is_summed = |at: &usize| roles[*at] == Role::Unknown;
        let summed = (0..roles.len()).filter(is_summed);
        let (answers, heaps): (Vec<_>, Vec<_>) = summed.partition(|&at| is_answer(&self.names[at]));
        if !heaps.is_empty() {
            answers.into_iter().for_each(|at| roles[at] = Role::Label);
        }
        let is_k = |&at: &usize| is_same(&self.names[at], "k");
        if command.has_multiplier && heaps.len() > 1 && heaps.iter().any(is_k) {
            let cause = "column 'k' may be the game's k, but a batch has one game for all its rows";
            return Err(Failure::bad_input(cause).hint(COLUMN_HINT));
        }
        Ok(roles)
    }

    /// A column by its name, or by its number from 1.
    pub fn find(&self, wanted: &str) -> Result<usize> {
        let mut named = (0..self.names.len()).filter(|&at| is_same(&self.names[at], wanted));
        let numbered = wanted
            .parse::<usize>()
            .ok()
            .and_then(|number| number.checked_sub(1));
        let cause = match (named.next(), named.next(), numbered) {
            (Some(at), None, _) => return Ok(at),
            (None, _, Some(at)) if at < self.names.len() => return Ok(at),
            (None, ..) => "there is no column",
            _ => "more than one column is named",
        };
        Err(
            Failure::bad_input(format_args!("{cause} {}", quoted(wanted))).hint(format_args!(
                "--column takes a number from 1, or one of {}",
                listed(&self.names)
            )),
        )
    }
}

/// The first few `names`, for a message.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let mut names = names.into_iter().map(|name| quoted(name));
    let first = joined(names.by_ref().take(12), ", ");
    first + names.next().map_or("", |_| ", ...")
}

/// Whether `cell` is words, and not a number that is mistyped or missing.
pub fn is_remark(cell: &str) -> bool {
    is_name(cell) && cell.chars().count() > 1 && !cell.contains(char::is_numeric)
}

/// Refuses the label of the row that a spreadsheet adds under a table.
#[inline]
pub fn check_total(cell: &str) -> Result<()> {
    let cell = cell.trim_end_matches(':');
    match TOTALS.iter().any(|total| cell.eq_ignore_ascii_case(total)) {
        true => {
            Err(Failure::bad_input("this row is a total").hint("remove it, or begin it with '# '"))
        }
        false => Ok(()),
    }
}

fn is_name(cell: &str) -> bool {
    if is_illegible(cell) {
        return false;
    }
    let cell = fold(cell).to_lowercase();
    let cell = cell.trim_start_matches(['_', '*', '`', '<', REPLACEMENT_CHARACTER]);
    let rest = cell.trim_start_matches(char::is_alphabetic);
    let word = &cell[..cell.len() - rest.len()];
    let digits = rest.trim_start_matches([' ', '=', ':']);
    let count = |kind: fn(char) -> bool| cell.chars().filter(|&c| kind(c)).count();
    let is_mistyped = digits.starts_with(char::is_numeric)
        && digits.chars().all(|c| c.is_numeric() || !c.is_alphabetic())
        // `n=5` and `l5` are heaps gone wrong, but `x1` is the first of some columns.
        && (rest.contains(['=', ':'])
            || word.chars().all(|c| "lio".contains(c))
            || (word.len() == 1 && !["0", "1"].contains(&digits)));
    !word.is_empty()
        && !is_mistyped
        && !GAPS.contains(&cell)
        && count(char::is_alphabetic) >= count(char::is_numeric)
}

/// Whether too little of `cell` was decoded to tell a word from a number.
fn is_illegible(cell: &str) -> bool {
    let is_word = |pair: &[u8]| pair.iter().all(u8::is_ascii_alphabetic);
    cell.contains(REPLACEMENT_CHARACTER) && !cell.as_bytes().windows(2).any(is_word)
}

fn role(name: &str) -> Role {
    let words = words_of(name);
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    // `Game 1` may well be a heap, where `Game` is not.
    let is_numbered = name.ends_with(char::is_numeric);
    match words[..] {
        ["last", "take"] | ["lasttake"] => Role::LastTake,
        [] if !is_numbered => Role::Label,
        ["unnamed"] => Role::Label,
        [.., last] if LABELS.contains(&last) && !is_numbered && !counts_stones(&words) => {
            Role::Label
        }
        _ if words.iter().any(|word| LISTS.contains(word)) => Role::List,
        _ if words.iter().any(|word| HEAPS.contains(word)) => Role::Heap,
        _ => Role::Unknown,
    }
}

/// As `expected`, `Grundy value` and `g(n)` are.
fn is_answer(name: &str) -> bool {
    let is_function = name
        .strip_suffix("(n)")
        .is_some_and(|f| f.ends_with(char::is_alphabetic));
    is_function || words_of(name).iter().any(|word| ANSWERS.contains(&&**word))
}

/// As in `stones in the game`, which is not about the game.
fn counts_stones(words: &[&str]) -> bool {
    words.len() > 2 && HEAPS.contains(&words[0])
}

pub fn words_of(name: &str) -> Vec<String> {
    let name = fold(name).to_lowercase();
    let words = name.split(|c: char| !c.is_alphabetic());
    words
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

/// As `a`, `h1` and `heap 1` are.
fn is_short(word: &str) -> bool {
    word.chars().count() == 1 || word.ends_with(char::is_numeric)
}

fn is_same(name: &str, wanted: &str) -> bool {
    fold(name).to_lowercase() == fold(wanted.trim()).to_lowercase()
}
