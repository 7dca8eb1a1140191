//! Reads `NAME, ... -> MOVE; MOVE; ...`.

use itertools::Itertools;
use laststone_base::ParseError;
use laststone_base::notation::Result;
use laststone_base::notation::text::fold;

use super::{MAX_NUMBERS, MAX_UNKNOWNS, Move, Part, Unknown, Written};
use crate::expression::{Binary, Expr, Parser};

const MAX_MOVES: usize = 64;
const MAX_BYTES: usize = 100_000;
/// The take, and the columns that a table has beside the numbers.
const TAKEN: [&str; 5] = ["t", "outcome", "nimber", "take", "leaves"];

impl Written {
    pub fn parse(text: &str) -> Result<Self> {
        if text.len() > MAX_BYTES {
            return Err(ParseError::limit(
                "a written game has at most 100,000 bytes",
            ));
        }
        let text = plain(text);
        refuse_bullets(&text)?;
        let mut stretches = stretches(&text).into_iter();
        let head = stretches.next().unwrap_or(0..0);
        let arrow = text[head.clone()].match_indices(['→', '>']).next();
        let body = arrow.map_or(head.end, |(at, arrow)| head.start + at + arrow.len());
        let mut parser = Parser::new(&text, head.start..body)?;
        let names = names(&mut parser)?;

        let stretches = std::iter::once(body..head.end).chain(stretches);
        let mut stretches =
            Vec::from_iter(stretches.filter(|bytes| !text[bytes.clone()].trim().is_empty()));
        if stretches.len() > MAX_MOVES {
            return Err(ParseError::limit(format!(
                "a written game has at most {MAX_MOVES} moves"
            )));
        } else if stretches.is_empty() {
            stretches.push(body..head.end);
        }
        let read = |bytes: std::ops::Range<usize>| {
            let spelling = text[bytes.clone()].split_whitespace().join(" ");
            rule(&mut Parser::new(&text, bytes)?, &parser.names, spelling)
        };
        let moves: Vec<Move> = stretches.into_iter().map(read).try_collect()?;
        Ok(Self {
            spelling: format!(
                "{} -> {}",
                names.join(","),
                moves.iter().map(|rule| &rule.text).join("; ")
            ),
            names,
            moves,
            region: None,
            is_condition: false,
        })
    }
}

/// `text` in ASCII, with spaces in place of its comments and of quotes around it.
fn plain(text: &str) -> String {
    let line = |line: &str| {
        let line = fold(line);
        let (code, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
        code.replace(['\t', '\r', '"', '\''], " ") + &" ".repeat(comment.chars().count())
    };
    text.split('\n').map(line).join("\n")
}

/// A line such as `- n-1` would be a move to a negative number, and so silently no move.
fn refuse_bullets(text: &str) -> Result<()> {
    let mut dashes = text.match_indices("- ").map(|(at, _)| at);
    match dashes.find(|&at| text[..at].trim_end_matches(' ').ends_with('\n')) {
        Some(at) => Err(Parser::new(text, at..at + 1)?
            .mistake("a line cannot begin with '-'")
            .hint("remove the marks of a list; a move goes on if its line ends with the '-'")),
        None => Ok(()),
    }
}

/// The bytes of each move: between each `;` or line break and the next, unless the line is wrapped.
fn stretches(text: &str) -> Vec<std::ops::Range<usize>> {
    let ends = text
        .match_indices([';', '\n'])
        .map(|(at, _)| at)
        .chain([text.len()]);
    let all = ends.scan(0, |start, end| Some(std::mem::replace(start, end + 1)..end));
    all.filter(|bytes| !text[bytes.clone()].trim().is_empty())
        .coalesce(|line, next| {
            let goes_on = !text[line.end..next.start].contains(';')
                && is_wrapped(
                    text[line.clone()].trim_end(),
                    text[next.clone()].trim_start(),
                );
            goes_on.then_some(line.start..next.end).ok_or((line, next))
        })
        .collect()
}

/// Whether `line` ends as no move can, or `next` begins so.
fn is_wrapped(line: &str, next: &str) -> bool {
    const JOINING: [&str; 7] = ["plus", "of", "for", "in", "if", "and", "or"];
    let words = [
        line.rsplit(char::is_whitespace).next(),
        next.split(char::is_whitespace).next(),
    ];
    let is_joining = |word: &str| JOINING.iter().any(|known| word.eq_ignore_ascii_case(known));
    line.ends_with(|c| "+-*/%<>=&|?:,({".contains(c))
        || next.starts_with(|c| "&|?:)}".contains(c))
        || words.into_iter().flatten().any(is_joining)
}

fn names(parser: &mut Parser) -> Result<Vec<String>> {
    let mut names = Vec::new();
    loop {
        let name = parser.new_name(&TAKEN)?;
        parser.names.push(name.to_ascii_lowercase());
        names.push(name.to_owned());
        if parser.accept("->") || parser.accept("→") {
            return Ok(names);
        }
        let example = "a game begins with the names of its numbers, as in 'a,b -> a-t,b; a,b-t'";
        parser
            .expect(",", "',' or '->'")
            .map_err(|error| error.hint(example))?;
        if names.len() == MAX_NUMBERS {
            return Err(ParseError::limit(format!(
                "a position has at most {MAX_NUMBERS} numbers"
            )));
        }
    }
}

/// The take `t` where it has no `for`.
pub fn implied_take(width: usize) -> Unknown {
    Unknown {
        name: "t".into(),
        low: Expr::Number(1),
        high: largest(width),
        is_implied: true,
    }
}

fn largest(width: usize) -> Expr {
    Expr::join(Binary::Max, (0..width).map(Expr::Variable)).unwrap_or(Expr::Number(0))
}

fn rule(parser: &mut Parser, names: &[String], text: String) -> Result<Move> {
    // The results use the unknowns before those are declared.
    let tokens = Vec::from_iter(
        (0..)
            .map(|at| parser.ahead(at).to_owned())
            .take_while(|token| !token.is_empty()),
    );
    let declared = Vec::from_iter(
        tokens
            .windows(2)
            .filter(|pair| pair[0] == "for")
            .map(|pair| pair[1].clone()),
    );
    let has_take = |words: &[String]| words.iter().any(|word| word == "t");
    let mut unknowns = Vec::from_iter(
        (has_take(&tokens) && !has_take(&declared)).then(|| implied_take(names.len())),
    );
    if unknowns.len() + declared.len() > MAX_UNKNOWNS {
        return Err(ParseError::limit(format!(
            "a move has at most {MAX_UNKNOWNS} unknowns, t included"
        )));
    }
    let known = Vec::from_iter(
        names
            .iter()
            .cloned()
            .chain(unknowns.iter().map(|take| take.name.clone())),
    );
    parser.names = [&known[..], &declared].concat();
    parser.names_hint =
        Some("any name but t and the position's needs a 'for', as in 'n -> x for x in 0..n/2'");

    let mut parts = vec![part(parser, names)?];
    while parser.accept("plus") {
        parts.push(part(parser, names)?);
    }
    parser.names = known;
    let mut tests = Vec::new();
    while parser.accept("for") {
        let name = parser.new_name(&[])?.to_owned();
        parser.expect("in", "'in' and a range")?;
        let range = parser.range()?;
        tests.extend(range.test(&Expr::Variable(parser.names.len())));
        parser.names.push(name.to_ascii_lowercase());
        let high = range.high.unwrap_or_else(|| largest(names.len()));
        unknowns.push(Unknown {
            name,
            low: range.low,
            high,
            is_implied: false,
        });
    }
    let has_condition = parser.accept("if");
    if has_condition {
        tests.push(parser.condition()?);
    }
    match parser.peek() {
        "" => Ok(Move::new(text, parts, unknowns, tests)),
        "for" => Err(parser.mistake("'for' comes before 'if'")),
        "->" | "→" => Err(parser.mistake("the names and '->' come once, before the first move")),
        _ if has_condition => Err(parser.unexpected("an operator, or ';' and another move")),
        _ => Err(parser.unexpected("an operator, 'plus', 'for', 'if' or ';'")),
    }
}

fn part(parser: &mut Parser, names: &[String]) -> Result<Part> {
    let (mut count, mut numbers) = (None, vec![parser.expression()?]);
    if parser.accept("of") {
        count = numbers.pop();
        numbers.push(parser.expression()?);
    }
    for name in &names[1..] {
        parser.expect(",", format_args!("',' and what is left of {name}"))?;
        numbers.push(parser.expression()?);
    }
    if parser.peek() == "," {
        let hint = "part two moves with ';', and two positions that one move leaves with 'plus'";
        let mistake = format!(
            "this is a number more than the position {} has",
            names.join(",")
        );
        return Err(parser.mistake(mistake).hint(hint));
    }
    Ok(Part { count, numbers })
}
