//! Cuts a line into the numbers on it, and refuses a cut that may be inside one number.

use std::borrow::Cow;

use super::number::{check_addition, is_digits, is_grouped};
use super::text::{NO_BREAK, fold, quoted};
use super::{ParseError, Result};
use crate::Heap;

/// A short line can spell many huge numbers. This many words hold 20 million digits.
const MAX_EXTRA_WORDS: u64 = 1 << 20;

/// What a comma can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Commas {
    /// Always between two numbers, as in a set or under a header with commas.
    Separate,
    /// That, or between the thousands of one.
    MayGroup,
}

/// Gives `each` the numbers of `line`, as `read` takes them.
#[inline]
pub fn each_number<E: From<ParseError>>(
    line: &str,
    commas: Commas,
    read: fn(&str) -> Result<Heap>,
    mut each: impl FnMut(Heap) -> Result<(), E>,
) -> Result<(), E> {
    if let Ok(only) = line.parse::<u64>() {
        return each(only.into());
    }
    let (folded, mut extra_words) = (fold(line), 0);
    if is_numbered(&folded) {
        let cause = format!("{} may begin with the number of its row", quoted(line));
        let hint = "remove that number, or its brackets";
        return Err(ParseError::bad_input(cause).hint(hint).into());
    }
    split(&folded, commas, |field| {
        // Only quotes leave spaces in a field, and a spreadsheet puts them around a list too.
        if is_grouped(field, ' ') && !field.contains(" 0") {
            return Err(ambiguous(field, ' ').into());
        }
        check_addition(field)?;
        let number = read(field)?;
        extra_words += number.words() - 1;
        check_size(extra_words)?;
        each(number)
    })
}

/// Whether `line` is as `1) 3 3` or `[1] 3 3` is, and not a list of numbers that each have
/// brackets.
fn is_numbered(line: &str) -> bool {
    let is_lone = |part: &str| is_digits(part.trim_matches([' ', '\t', ',', ';', '(', '[', '{']));
    let mut parts = line.split([')', ']']);
    let has_number = |part: &str| part.contains(|c: char| c.is_ascii_digit());
    let (first, last) = (parts.next(), parts.next_back());
    first.is_some_and(is_lone)
        && last.is_some_and(|last| {
            has_number(last) || parts.any(|part| has_number(part) && !is_lone(part))
        })
}

/// Refuses a line whose numbers take too many words beyond one each.
#[inline]
pub fn check_size(extra_words: u64) -> Result<()> {
    if extra_words > MAX_EXTRA_WORDS {
        let cause = "the numbers on one line have at most 20 million digits";
        return Err(ParseError::limit(cause));
    }
    Ok(())
}

/// Gives `each` the fields of folded `text`, which spaces, commas, semicolons and brackets part.
///
/// What is in quotes is always one field.
pub fn split<E: From<ParseError>>(
    text: &str,
    commas: Commas,
    mut each: impl FnMut(&str) -> Result<(), E>,
) -> Result<(), E> {
    if text.matches('"').count() % 2 == 1 {
        let unclosed = ParseError::bad_input("a quote is not closed");
        return Err(unclosed.at(quoted(text)).into());
    }
    for (index, part) in text.split('"').enumerate() {
        if index % 2 == 0 {
            split_unquoted(part, commas, &mut each)?;
        } else if !part.trim().is_empty() {
            each(part.trim())?;
        }
    }
    Ok(())
}

fn split_unquoted<E: From<ParseError>>(
    text: &str,
    commas: Commas,
    each: &mut impl FnMut(&str) -> Result<(), E>,
) -> Result<(), E> {
    let mut text = Cow::from(text);
    for spaced in [" + ", " - ", " * ", " ^ "] {
        if text.contains(spaced) {
            text = text.replace(spaced, spaced.trim()).into();
        }
    }
    let marks: &[char] = match commas {
        Commas::MayGroup => &[',', NO_BREAK],
        Commas::Separate => &[NO_BREAK],
    };
    let mut previous = "";
    for word in text.split(|c: char| c.is_ascii_whitespace() || ";()[]{}".contains(c)) {
        let word = word.trim_matches([',', '\'', NO_BREAK]);
        if is_digits(word) && !word.starts_with('0') {
            each(word)?;
            previous = word;
            continue;
        }
        let end = word.find(['.', 'e', 'E', '+', '-', '*', '^']);
        let units = &word[..end.unwrap_or(word.len())];
        if let Some(&mark) = marks.iter().find(|&&mark| is_grouped(units, mark)) {
            // Nobody writes a number of its own with a zero in front.
            if !units.split(mark).any(|group| group.starts_with('0')) {
                return Err(ambiguous(word, mark).into());
            }
            each(word)?;
            continue;
        }
        let fields = word.split([',', NO_BREAK]);
        for (index, field) in fields.filter(|field| !field.is_empty()).enumerate() {
            let digits = field.bytes().take_while(u8::is_ascii_digit).count();
            let padded = field.starts_with('0') && digits > 1 && is_digits(previous);
            // A spreadsheet's 1,23E+05, and a sum with a space before its sign.
            let decimals = index > 0 && previous.len() == 1 && field[digits..].starts_with("E+");
            let added = !previous.is_empty() && field.starts_with('+');
            if decimals || added || (padded && (index > 0 || digits == 3)) {
                let (one, other) = (quoted(previous), quoted(field));
                let cause = format!("{one} and {other} look like parts of one number");
                let hint = "write each number with no spaces or commas in it";
                return Err(ParseError::bad_input(cause).hint(hint).into());
            }
            each(field)?;
            previous = field;
        }
    }
    Ok(())
}

/// The refusal of a `word` whose `mark` may stand between thousands.
pub fn ambiguous(word: &str, mark: char) -> ParseError {
    let one = quoted(&word.replace(mark, ""));
    let several = match mark {
        ' ' => quoted(&word.replace(mark, "; ")) + " with no quotes",
        _ => quoted(&word.replace(mark, " ")),
    };
    ParseError::bad_input(format!("{} may be one number or several", quoted(word)))
        .hint(format!("write {one} for one, or {several} for several"))
}
