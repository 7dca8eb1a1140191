//! A set with parameters: `{1,2,k}` is short for `n,k -> n-t,k for t in {1,2,k}`.

use itertools::Itertools;
use laststone_base::ParseError;
use laststone_base::notation::Result;

use super::Written;
use crate::expression::Parser;
use crate::expression::tokens::tokens;

impl Written {
    /// The game of the `set`, if it has a parameter: a letter, perhaps with digits after it. Any
    /// longer name is more likely a slip, such as `sqares`.
    pub fn of_parameters(set: &str) -> Option<Result<Self>> {
        let is_name = |token: &&str| {
            let letter = token.trim_end_matches(|c: char| c.is_ascii_digit());
            matches!(letter.as_bytes(), [letter] if letter.is_ascii_alphabetic())
        };
        set.contains(char::is_alphabetic).then_some(())?;
        let tokens = Vec::from_iter(tokens(set).into_iter().map(|(_, token)| token));
        let names = tokens.iter().copied().filter(is_name);
        let names = Vec::from_iter(names.unique_by(|name| name.to_ascii_lowercase()));
        (!names.is_empty()).then(|| read(set, &tokens, &names))
    }
}

fn read(set: &str, tokens: &[&str], names: &[&str]) -> Result<Written> {
    let mut parser = Parser::new(set, 0..set.len())?;
    parser.names = Vec::from_iter(names.iter().map(|name| name.to_ascii_lowercase()));
    if parser.names.iter().any(|name| name == "n" || name == "t") {
        return Err(ParseError::bad_input("n is the heap and t the take, so neither is a parameter")
            .hint("choose another letter, as in '{1,2,k}'; or for takes that depend on the heap, write 'n -> n-t for t in {1,n//2}'"));
    }
    // Between numbers of a set, '-' makes a range.
    let is_range = |item: &[&str]| {
        matches!(item, ["{" | ",", _, "-", end, "," | "}"]
            if names.contains(end) && tokens.iter().filter(|&token| token == end).count() == 1)
    };
    if let Some(&[_, first, _, end, _]) = tokens.windows(5).find(|item| is_range(item)) {
        let both = format!("write {first}..{end} for a range, or ({first}-{end}) for a difference");
        return Err(ParseError::bad_input("'-' in a set could mean two things").hint(both));
    }
    parser.range(false)?;
    parser.expect("", "the end of the set")?;
    let (set, names) = (set.split_whitespace().join(" "), names.join(","));
    // A difference may be negative, and that is no take.
    let test = if tokens.contains(&"-") {
        " if t > 0"
    } else {
        ""
    };
    let game = Written::parse(&format!("n,{names} -> n-t,{names} for t in {set}{test}"))?;
    Ok(game.named(set))
}
