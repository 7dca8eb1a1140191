//! Reads `NAME, ... [where CONDITION] -> MOVE; MOVE; ...`.

use itertools::Itertools;
use laststone_base::ParseError;
use laststone_base::notation::Result;
use laststone_base::notation::text::fold;

use super::{MAX_NUMBERS, MAX_UNKNOWNS, Move, Part, Unknown, Written};
use crate::expression::{Binary, Expr, Parser, Unary, at_most};

const MAX_MOVES: usize = 64;
const MAX_BYTES: usize = 100_000;
/// Of the region with what a move leaves in place of its names.
const MAX_REGION_NODES: usize = 20_000;
/// The take, and the columns that a table has beside the numbers.
const TAKEN: [&str; 5] = ["t", "outcome", "nimber", "take", "leaves"];

impl Written {
    pub fn parse(text: &str) -> Result<Self> {
        at_most(text.len(), MAX_BYTES, "a written game has", "bytes")?;
        let text = plain(text);
        refuse_bullets(&text)?;
        let mut stretches = stretches(&text).into_iter();
        let head = stretches.next().unwrap_or(0..0);
        let mut arrows = text[head.clone()].match_indices(['→', '>']);
        let is_arrow =
            |&(at, sign): &(usize, &str)| sign == "→" || text[..head.start + at].ends_with('-');
        let arrow = arrows.clone().find(is_arrow).or(arrows.next());
        let body = arrow.map_or(head.end, |(at, arrow)| head.start + at + arrow.len());
        let mut parser = Parser::new(&text, head.start..body)?;
        let names = names(&mut parser)?;
        let region = parser.accept("where").then(|| {
            let first = parser.next;
            let region = parser.condition()?;
            let words = parser.source(first..parser.next).split_whitespace();
            Ok((region, format!(" where {}", words.format(" "))))
        });
        let (region, clause) = region.transpose()?.unzip();
        if !parser.accept("→") {
            parser.expect("->", "an operator or '->'")?;
        }

        let stretches = std::iter::once(body..head.end).chain(stretches);
        let mut stretches =
            Vec::from_iter(stretches.filter(|bytes| !text[bytes.clone()].trim().is_empty()));
        at_most(stretches.len(), MAX_MOVES, "a written game has", "moves")?;
        if stretches.is_empty() {
            stretches.push(body..head.end);
        }
        let read = |bytes: std::ops::Range<usize>| {
            let spelling = text[bytes.clone()].split_whitespace().join(" ");
            let own = &mut Parser::new(&text, bytes)?;
            rule(own, &parser.names, region.as_ref(), spelling)
        };
        let moves: Vec<Move> = stretches.into_iter().map(read).try_collect()?;
        let game = Self {
            spelling: String::new(),
            names,
            moves,
            region,
            clause: clause.unwrap_or_default(),
            is_condition: false,
        };
        let spelling = game.written_out();
        Ok(game.named(spelling))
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
    let ends = text.match_indices([';', '\n']).map(|(at, _)| at);
    let next = |start: &mut usize, end| Some(std::mem::replace(start, end + 1)..end);
    let all = ends.chain([text.len()]).scan(0, next);
    let lines = all.filter(|bytes| !text[bytes.clone()].trim().is_empty());
    let moves = lines.coalesce(|line, next| {
        let goes_on = !text[line.end..next.start].contains(';')
            && is_wrapped(text[line.clone()].trim(), text[next.clone()].trim());
        goes_on.then_some(line.start..next.end).ok_or((line, next))
    });
    moves.collect()
}

/// Whether `line` ends as no move can, or `next` begins so.
fn is_wrapped(line: &str, next: &str) -> bool {
    const JOINING: [&str; 8] = ["where", "plus", "of", "for", "in", "if", "and", "or"];
    let words = [
        line.rsplit(char::is_whitespace).next(),
        next.split(char::is_whitespace).next(),
    ];
    let is_joining = |word: &str| JOINING.iter().any(|known| word.eq_ignore_ascii_case(known));
    line.ends_with(|c| "+-*/%<>=&|?:,({".contains(c))
        || next.starts_with(|c| "&|?:)}→".contains(c))
        || next.starts_with("->")
        || words.into_iter().flatten().any(is_joining)
}

fn names(parser: &mut Parser) -> Result<Vec<String>> {
    let (mut names, has_brackets) = (Vec::new(), parser.accept("("));
    loop {
        let name = parser.new_name(&TAKEN)?;
        parser.names.push(name.to_ascii_lowercase());
        names.push(name.to_owned());
        if (!has_brackets || parser.accept(")")) && ["->", "→", "where"].contains(&parser.peek())
        {
            return Ok(names);
        }
        let example = "a game begins with the names of its numbers, as in 'a,b -> a-t,b; a,b-t'";
        let wanted = match has_brackets {
            true => "',', or ')' and '->'",
            false => "',' or '->'",
        };
        parser.expect(",", wanted).map_err(|it| it.hint(example))?;
        at_most(names.len() + 1, MAX_NUMBERS, "a position has", "numbers")?;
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

fn rule(
    parser: &mut Parser,
    names: &[String],
    region: Option<&Expr>,
    text: String,
) -> Result<Move> {
    // The results use the unknowns before those are declared.
    let pairs = parser.rest().tuple_windows();
    let fors = pairs.filter(|&(word, _)| word == "for");
    let declared = Vec::from_iter(fors.map(|(_, name)| name.to_owned()));
    let has_take = parser.rest().contains(&"t") && !declared.contains(&"t".into());
    let mut unknowns = Vec::from_iter(has_take.then(|| implied_take(names.len())));
    let count = unknowns.len() + declared.len();
    at_most(count, MAX_UNKNOWNS, "a move has", "unknowns, t included")?;
    let mut known = names.to_vec();
    known.extend(has_take.then(|| "t".into()));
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
        let (mut range, x) = (parser.range(false)?, parser.names.len());
        // A take is never above the largest number anyway, so its whole range may end there.
        if !parts.iter().any(|part| part.takes(x)) {
            range = range.cut_at(&largest(names.len()));
        }
        tests.extend(range.test(&Expr::Variable(x)));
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
    for (region, part) in region.into_iter().cartesian_product(&parts) {
        tests.push(is_inside(region, part)?);
    }
    match parser.peek() {
        "" => Ok(Move::new(text, parts, unknowns, tests)),
        "for" => Err(parser.mistake("'for' comes before 'if'")),
        "->" | "→" => Err(parser.mistake("the names and '->' come once, before the first move")),
        _ if has_condition => Err(parser.unexpected("an operator, or ';' and another move")),
        _ => Err(parser.unexpected("an operator, 'plus', 'for', 'if' or ';'")),
    }
}

/// That what `part` leaves is in `region`.
fn is_inside(region: &Expr, part: &Part) -> Result<Expr> {
    use Binary::*;
    let largest = part.numbers.iter().map(|number| number.nodes().count());
    if region.nodes().count() * largest.max().unwrap_or(0) > MAX_REGION_NODES {
        let limit = "the condition after 'where' is too long for moves as long as these";
        return Err(ParseError::limit(limit));
    }
    // A negative number is no move, though the region may have no value there.
    let can_fail = region.nodes().any(|node| match node {
        Expr::Binary(Divide | Remainder | Power | ShiftLeft | ShiftRight, both) => {
            both[1].constant().is_none()
        }
        node => matches!(node, Expr::Unary(Unary::Isqrt, _)),
    });
    let signs = part.numbers.iter().filter(|_| can_fail);
    let signs = signs.map(|number| Expr::binary(AtLeast, number, 0));
    let inside = Expr::all(signs.chain([region.with(&part.numbers)]));
    let no_copy = part.count.iter().map(|it| Expr::binary(AtMost, it, 0));
    Ok(Expr::any(no_copy.chain([inside])))
}

fn part(parser: &mut Parser, names: &[String]) -> Result<Part> {
    let first = |parser: &mut Parser| {
        let has_brackets = parser.is_position() == Some(true) && parser.accept("(");
        parser.expression().map(|first| (has_brackets, vec![first]))
    };
    let (mut count, (mut has_brackets, mut numbers)) = (None, first(parser)?);
    if !has_brackets && parser.accept("of") {
        count = numbers.pop();
        (has_brackets, numbers) = first(parser)?;
    }
    for name in &names[1..] {
        parser.expect(",", format_args!("',' and what is left of {name}"))?;
        numbers.push(parser.expression()?);
    }
    if parser.peek() == "," {
        let hint = "part two moves with ';', and two positions that one move leaves with 'plus'";
        let names = names.join(",");
        let mistake = format!("this is a number more than the position {names} has");
        return Err(parser.mistake(mistake).hint(hint));
    }
    if has_brackets {
        parser.expect(")", "')'")?;
    }
    Ok(Part { count, numbers })
}
