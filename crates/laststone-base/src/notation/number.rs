//! Exact numbers, never through a float: `1_000`, `1.5e3`, `2*10^9`, `2^64-1`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use num_bigint::{BigInt, BigUint};

use super::text::{NO_BREAK, fold, quoted};
use super::{ParseError, Result};
use crate::Heap;

const MAX_DIGITS: u64 = 100_000;
/// Bounds the work that one number can ask for.
const MAX_OPERANDS: usize = 32;

/// Reads a number as the command does.
///
/// ```
/// # use laststone_base as laststone_host;
/// use laststone_host::Heap;
///
/// assert_eq!("2^64-1".parse(), Ok(Heap::from(u64::MAX)));
/// assert_eq!("1e30".parse::<Heap>()?.to_u64(), None);
/// assert!("2.5".parse::<Heap>().is_err());
/// # Ok::<(), laststone_host::ParseError>(())
/// ```
impl FromStr for Heap {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self> {
        whole(text)
    }
}

/// One whole number of any size. Since it is only one, commas may mark its thousands.
#[inline]
pub fn whole(text: &str) -> Result<Heap> {
    match text.parse::<u64>() {
        Ok(word) => Ok(word.into()),
        Err(_) => evaluate(text).map_err(|error| error.at(quoted(text))),
    }
}

/// The same in a file, where `2026-12` is a month and not a difference.
#[inline]
pub fn cell(text: &str) -> Result<Heap> {
    match text.parse::<u64>() {
        Ok(word) => Ok(word.into()),
        Err(_) if is_date(fold(text).trim()) => Err(a_date().at(quoted(text))),
        Err(_) => check_addition(text).and_then(|()| whole(text)),
    }
}

/// Refuses a heap such as `5+5`, which is how books write a sum of two. `10^9+7` is one number.
#[inline]
pub fn check_addition(heap: &str) -> Result<()> {
    let is_plain = |term: &str| is_digits(&term.trim().replace(['_', ','], ""));
    let folded = fold(heap);
    if !folded.contains('+') || !folded.split('+').all(is_plain) {
        return Ok(());
    }
    let several = quoted(&Vec::from_iter(folded.split('+').map(str::trim)).join(" "));
    let one = quoted(&whole(&folded.replace(',', ""))?.to_string());
    let both = format!("write {several} for a sum of heaps, or {one} for one heap");
    let cause = format!("{} may be one heap or several", quoted(heap));
    Err(ParseError::bad_input(cause).hint(both))
}

/// A whole number that fits 64 bits.
#[inline]
pub fn word(text: &str) -> Result<u64> {
    let too_large = || ParseError::limit("the limit here is 2^64-1").at(quoted(text));
    whole(text)?.to_u64().ok_or_else(too_large)
}

/// `3`, `5/2` or `2.5`, as a numerator and a denominator.
pub fn fraction(text: &str) -> Result<(u64, u64)> {
    let folded = fold(text);
    if let Some((_, group)) = folded.trim().split_once(',')
        && group.len() == 3
        && group != "000"
    {
        let cause = "the comma may mark thousands or decimals; leave it out, or write a point";
        return Err(ParseError::bad_input(cause).at(quoted(text)));
    }
    if let Some((numerator, denominator)) = folded.split_once('/') {
        return Ok((word(numerator)?, word(denominator)?));
    }
    let at_point = folded.trim().split_once('.');
    let Some((units, decimals)) = at_point.filter(|(_, rest)| is_digits(rest)) else {
        return Ok((word(text)?, 1));
    };
    if !is_digits(units) {
        return Err(not_a_number().at(quoted(text)));
    }
    let decimals = decimals.trim_end_matches('0');
    let numerator = format!("{units}{decimals}").parse().ok();
    let denominator = 10u64.checked_pow(decimals.len() as u32);
    let too_long = || ParseError::limit("a decimal has at most 19 digits").at(quoted(text));
    numerator.zip(denominator).ok_or_else(too_long)
}

/// A size in bytes: `4096`, `160MB`, `1.5G`, `512KiB`.
pub fn bytes(text: &str) -> Result<u64> {
    const PREFIXES: [&str; 5] = ["", "k", "m", "g", "t"];
    let lower = fold(text).trim().to_ascii_lowercase();
    let amount = lower.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = &lower[amount.len()..];
    let (prefix, base) = match unit.trim_end_matches('b') {
        binary if binary.len() == 2 && binary.ends_with('i') => (&binary[..1], 1024u128),
        decimal => (decimal, 1000),
    };
    let power = PREFIXES.iter().position(|known| *known == prefix);
    let unknown = || ParseError::bad_input("a size looks like 500MB or 2GiB").at(quoted(text));
    let power = power.filter(|_| !amount.is_empty()).ok_or_else(unknown)?;
    let (numerator, denominator) = fraction(amount.trim())?;
    let bytes = (u128::from(numerator) * base.pow(power as u32)).checked_div(denominator.into());
    Ok(bytes.ok_or_else(unknown)?.try_into().unwrap_or(u64::MAX))
}

/// Whether `text` is one number with `mark` between its thousands.
pub fn is_grouped(text: &str, mark: char) -> bool {
    text.split_once(mark).is_some_and(|(first, rest)| {
        let is_group = |group: &str| group.len() == 3 && is_digits(group);
        first.len() <= 3
            && is_digits(first)
            && !first.starts_with('0')
            && rest.split(mark).all(is_group)
    })
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `text` is a day or a month as calendars write them: `2026-12-25`, `25.12.26`, `2026-12`.
pub fn is_date(text: &str) -> bool {
    let fits = |part: &str, digits: RangeInclusive<usize>, values: RangeInclusive<u32>| {
        is_digits(part)
            && digits.contains(&part.len())
            && part.parse().is_ok_and(|value| values.contains(&value))
    };
    let is_year = |part: &str| fits(part, 4..=4, 1900..=2199);
    let is_in_month = |month, day| fits(month, 1..=2, 1..=12) && fits(day, 1..=2, 1..=31);
    let is_day = |a, b| is_in_month(a, b) || is_in_month(b, a);
    match text.splitn(4, ['-', '/', '.']).collect::<Vec<_>>()[..] {
        [year, month] => is_year(year) && fits(month, 2..=2, 1..=12) && !text.contains('.'),
        [a, b, c] if [a, b, c].iter().all(|part| fits(part, 2..=2, 0..=99)) => {
            is_day(a, b) || is_day(b, c)
        }
        [a, b, c] => (is_year(a) && is_day(b, c)) || (is_day(a, b) && is_year(c)),
        _ => false,
    }
}

/// A sum of products of powers.
fn evaluate(text: &str) -> Result<Heap> {
    let text = fold(text);
    if is_date(text.trim()) && text.matches(['-', '/', '.']).count() == 2 {
        return Err(a_date());
    }
    check_rounding(text.trim())?;
    let text = plain(text.trim())?;
    if let Some(ends) = text.split_once("..") {
        return Err(range(ends).unwrap_or_else(not_a_number));
    }
    if text.matches(['+', '-', '*', '^']).count() >= MAX_OPERANDS {
        let cause = format!("a number has at most {MAX_OPERANDS} parts");
        return Err(ParseError::limit(cause));
    }
    let (mut total, mut rest) = (BigInt::ZERO, text.as_str());
    loop {
        let unsigned = rest.strip_prefix(['+', '-']).unwrap_or(rest);
        // The sign of an exponent does not begin a term.
        let mut signs = unsigned.match_indices(['+', '-']).map(|(at, _)| at);
        let end = signs.find(|&at| !unsigned[..at].ends_with('e'));
        let (term, later) = unsigned.split_at(end.unwrap_or(unsigned.len()));
        let mut product = BigInt::from(if rest.starts_with('-') { -1 } else { 1 });
        for factor in term.split('*') {
            product *= BigInt::from(power(factor.trim())?);
            within_reach(product.bits())?;
        }
        (total, rest) = (total + product, later);
        if rest.is_empty() {
            break;
        }
    }
    let total = total.to_biguint().ok_or_else(|| {
        let range = text.split_once('-').and_then(range);
        range.unwrap_or_else(|| ParseError::bad_input("it must not be negative"))
    })?;
    // A number of d digits has more than 3 (d - 1) bits, so most need no closer look.
    if total.bits() > 3 * MAX_DIGITS && total >= BigUint::from(10u8).pow(MAX_DIGITS as u32) {
        return Err(too_many_digits());
    }
    Ok(total.into())
}

/// Refuses a number whose last digits are lost, as a spreadsheet's `1.23457E+11` or C's `1.23457e+11`.
fn check_rounding(text: &str) -> Result<()> {
    let Some((mantissa, exponent)) = text.split_once(['E', 'e']) else {
        return Ok(());
    };
    let (units, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let is_printed = exponent.starts_with('+') && (text.contains('E') || decimals.len() >= 5);
    let has_lost = exponent.parse().unwrap_or(0) > decimals.len();
    if !(is_digits(units) && is_printed && has_lost) {
        return Ok(());
    }
    let exact = quoted(&text.to_ascii_lowercase().replace('+', ""));
    Err(ParseError::bad_input("a spreadsheet or a program may have rounded it").hint(format_args!(
        "to save every digit, format the cells as text and enter them again; or if it is exact, write {exact}"
    )))
}

/// `text` in lower case, and with no marks between digits.
fn plain(text: &str) -> Result<String> {
    if is_grouped(text, '.') {
        let whole = text.replace('.', "");
        return Err(ParseError::bad_input(format_args!(
            "the point may mark thousands or decimals; write {whole} if it marks thousands"
        )));
    }
    let units = text.split('.').next().unwrap_or(text);
    let marks = [',', ' ', NO_BREAK, '\''];
    let mark = marks.into_iter().find(|&mark| is_grouped(units, mark));
    let kept = text.replace(|c| c == '_' || Some(c) == mark, "");
    Ok(kept.to_ascii_lowercase().replace("**", "^"))
}

fn power(text: &str) -> Result<BigUint> {
    let Some((base, exponent)) = text.split_once('^') else {
        return decimal(text);
    };
    let (base, exponent) = (decimal(base.trim())?, decimal(exponent.trim())?);
    let exponent = u32::try_from(exponent).map_err(|_| too_many_digits())?;
    let least_bits = base.bits().saturating_sub(1);
    within_reach(least_bits.saturating_mul(exponent.into()))?;
    Ok(base.pow(exponent))
}

/// Digits, with an optional point and exponent that leave a whole number.
fn decimal(text: &str) -> Result<BigUint> {
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let (units, decimals) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    let magnitude = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
    if ![units, decimals, magnitude].into_iter().all(is_digits) {
        return Err(not_a_number());
    }
    let exponent: i32 = exponent.parse().map_err(|_| too_many_digits())?;
    let all = format!("{units}{decimals}");
    let unpadded = all.trim_end_matches('0');
    let zeros = i64::from(exponent) + (all.len() - unpadded.len()) as i64 - decimals.len() as i64;
    let digits = unpadded.trim_start_matches('0');
    if digits.is_empty() {
        return Ok(BigUint::ZERO);
    }
    let zeros =
        u32::try_from(zeros).map_err(|_| ParseError::bad_input("it is not a whole number"))?;
    within_reach((digits.len() as u64 + u64::from(zeros) - 1) * 3)?;
    let digits = BigUint::parse_bytes(digits.as_bytes(), 10).ok_or_else(not_a_number)?;
    Ok(digits * BigUint::from(10u8).pow(zeros))
}

/// Refuses a part that is surely too large before it is computed. `10^100000-1` gets through.
fn within_reach(bits: u64) -> Result<()> {
    if bits > 4 * MAX_DIGITS {
        return Err(too_many_digits());
    }
    Ok(())
}

/// The mistake of a range in place of a number, if these are the ends of one.
fn range((first, last): (&str, &str)) -> Option<ParseError> {
    let last = last.trim_start_matches('=');
    let is_end = |end: &str| end.len() <= 40 && power(end).is_ok();
    (is_end(first) && is_end(last))
        .then(|| ParseError::bad_input("it is a range, where one number is needed"))
}

fn a_date() -> ParseError {
    ParseError::bad_input("it is a date, not a number")
}

fn too_many_digits() -> ParseError {
    ParseError::limit("a number has at most 100,000 digits")
}

fn not_a_number() -> ParseError {
    ParseError::bad_input("it is not a number such as 300, 1e18 or 2^64-1")
}
