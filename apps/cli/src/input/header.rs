//! The names above a table, and what each says of its column.

use std::char::REPLACEMENT_CHARACTER;

use super::cells::{Cells, bare, delimiter};
use super::number::{self, is_digits};
use super::text::{fold, quoted};
use crate::failure::{Failure, Result};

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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Heap,
    List,
    LastTake,
    Label,
    Unknown,
}

/// Plain lines have no names.
#[derive(Clone, Default)]
pub struct Header {
    pub names: Vec<String>,
    /// `None` if only spaces could part the columns.
    pub delimiter: Option<char>,
}

impl Header {
    /// `line` as names, whether or not they look like names.
    pub fn split(line: &str) -> Option<Self> {
        let delimiter = delimiter(line);
        let mut cells = Cells::new(delimiter);
        let mut names = match delimiter {
            Some(_) if cells.split(line) => cells.iter().map(String::from).collect(),
            Some(_) => return None,
            None => vec![String::from(bare(line))],
        };
        // A spreadsheet pads every row to the width of the widest.
        while names.pop_if(|name| name.is_empty()).is_some() {}
        let delimiter = delimiter.filter(|_| names.len() > 1);
        Some(Self { names, delimiter })
    }

    /// Columns that are known by their numbers only, as many as `row` has.
    pub fn numbered(row: &str) -> Self {
        let delimiter = delimiter(row);
        let mut cells = Cells::new(delimiter);
        cells.split(row);
        let names = Vec::from_iter((1..=cells.count).map(|number| number.to_string()));
        Self { names, delimiter }
    }

    /// Whether these are names, and not a row or a mistyped one.
    pub fn is_names(&self) -> bool {
        let is_value =
            |name: &String| number::whole(&name.replace('+', "")).is_ok() || number::is_date(name);
        self.names.iter().any(|name| is_name(name)) && !self.names.iter().any(is_value)
    }

    /// Whether this is the header and `above` only a title, rather than the header and a row of
    /// words.
    pub fn outranks(&self, above: &Self, is_after_gap: bool) -> bool {
        let has_letter = self.names.iter().any(|name| name.chars().count() == 1);
        let is_phrase = matches!(&above.names[..], [name] if name.contains(' ') || role(name) == Role::Unknown && name.len() > 1);
        self.width() > above.width()
            || (is_phrase && (is_after_gap || has_letter))
            || self.names.iter().any(|name| role(name).has_heaps())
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
    pub fn fit_labelled(mut self, row: &str, wanted: &[String]) -> Self {
        let words = self.words();
        let fits = words.len() > 1 && words.len() == row.split_whitespace().count();
        if fits && (!wanted.is_empty() || is_short(&words[0]) || role(&words[0]) == Role::Label) {
            self.names = words;
        }
        self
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
            if word.starts_with('(') || ["of", "in", "per", "for", "to"].contains(&&*lower) {
                return Vec::new();
            }
            let is_suffix = |last: &str| match &*lower {
                "size" | "sizes" | "count" => role(last) == Role::Heap,
                "take" => last.eq_ignore_ascii_case("last"),
                _ => is_digits(word),
            };
            match words.last_mut() {
                Some(last) if is_suffix(last) => *last = format!("{last} {word}"),
                _ => words.push(bare(word).into()),
            }
        }
        words
    }

    /// A column by its name, or by its number from 1.
    pub fn find(&self, wanted: &str) -> Result<usize> {
        let mut named = (0..self.names.len()).filter(|&at| is_same(&self.names[at], wanted));
        let cause = match (named.next(), named.next(), wanted.parse::<usize>()) {
            (Some(at), None, _) => return Ok(at),
            (None, _, Ok(number @ 1..)) if number <= self.names.len() => return Ok(number - 1),
            (None, ..) => "there is no column",
            _ => "more than one column is named",
        };
        let (cause, names) = (format!("{cause} {}", quoted(wanted)), listed(&self.names));
        let hint = format!("--column takes a number from 1, or one of {names}");
        Err(Failure::bad_input(cause).hint(hint))
    }

    /// The first column whose name is one of `words`.
    pub fn named(&self, words: &[&str]) -> Option<usize> {
        let is_named = |name: &String| words.contains(&&*words_of(name).join(" "));
        self.names.iter().position(is_named)
    }
}

impl Role {
    pub fn has_heaps(self) -> bool {
        matches!(self, Self::Heap | Self::List)
    }

    pub fn is_read(self) -> bool {
        self.has_heaps() || self == Self::Unknown
    }
}

/// The first few `names`, for a message.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let mut names = names.into_iter().map(|name| quoted(name));
    let first = itertools::join(names.by_ref().take(12), ", ");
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
    if TOTALS.iter().any(|total| cell.eq_ignore_ascii_case(total)) {
        let failure = Failure::bad_input("this row is a total");
        return Err(failure.hint("remove it, or begin it with '# '"));
    }
    Ok(())
}

fn is_name(cell: &str) -> bool {
    let lower = fold(cell).to_lowercase();
    let name = lower.trim_start_matches(['_', '*', '`', '<', REPLACEMENT_CHARACTER]);
    let rest = name.trim_start_matches(char::is_alphabetic);
    let word = &name[..name.len() - rest.len()];
    let digits = rest.trim_start_matches([' ', '=', ':']);
    let is_mistyped = digits.starts_with(char::is_numeric)
        && digits.chars().all(|c| c.is_numeric() || !c.is_alphabetic())
        // `n=5` and `l5` are heaps gone wrong, but `x1` is the first of some columns.
        && (rest.contains(['=', ':'])
            || word.chars().all(|c| "lio".contains(c))
            || (word.len() == 1 && !["0", "1"].contains(&digits)));
    !(word.is_empty() || is_mistyped || is_illegible(cell) || GAPS.contains(&name))
        && name.matches(char::is_alphabetic).count() >= name.matches(char::is_numeric).count()
}

/// Whether too little of `cell` was decoded to tell a word from a number.
pub fn is_illegible(cell: &str) -> bool {
    let is_word = |pair: &[u8]| pair.iter().all(u8::is_ascii_alphabetic);
    cell.contains(REPLACEMENT_CHARACTER) && !cell.as_bytes().windows(2).any(is_word)
}

pub fn role(name: &str) -> Role {
    let words = words_of(name);
    let words = Vec::from_iter(words.iter().map(String::as_str));
    // `Game 1` may well be a heap, where `Game` is not; and so is `stones in the game`.
    let may_count =
        name.ends_with(char::is_numeric) || (words.len() > 2 && HEAPS.contains(&words[0]));
    match words[..] {
        ["last", "take"] | ["lasttake"] => Role::LastTake,
        [] if !may_count => Role::Label,
        ["unnamed"] => Role::Label,
        [.., last] if LABELS.contains(&last) && !may_count => Role::Label,
        _ if words.iter().any(|word| LISTS.contains(word)) => Role::List,
        _ if words.iter().any(|word| HEAPS.contains(word)) => Role::Heap,
        _ => Role::Unknown,
    }
}

/// As `expected`, `Grundy value` and `g(n)` are.
pub fn is_answer(name: &str) -> bool {
    let is_function = |name: &str| name.ends_with(char::is_alphabetic);
    name.strip_suffix("(n)").is_some_and(is_function)
        || words_of(name).iter().any(|word| ANSWERS.contains(&&**word))
}

pub fn words_of(name: &str) -> Vec<String> {
    let name = fold(name).to_lowercase();
    let words = name.split(|c: char| !c.is_alphabetic());
    Vec::from_iter(words.filter(|word| !word.is_empty()).map(String::from))
}

/// As `a`, `h1` and `heap 1` are.
fn is_short(word: &str) -> bool {
    word.chars().count() == 1 || word.ends_with(char::is_numeric)
}

pub fn is_same(name: &str, wanted: &str) -> bool {
    fold(name).to_lowercase() == fold(wanted.trim()).to_lowercase()
}
