//! A solved position as an answer to a person.

use laststone::Outcome;
use laststone_base::units::either;
use laststone_host::{Game, Heap, Run, Shape, Sum};

use super::record::Solved;
use crate::Setup;
use crate::words::{Line, Tone, capitalized, joined, name};

/// The most heaps that are named for a game, and the most winning moves besides the first.
const HEAPS: usize = 20;
const OTHERS: usize = 8;

impl Solved<'_> {
    /// Who wins, and then with which moves. `more` follows a list of moves that is cut short.
    pub fn sentences(&self, setup: &Setup, more: &str) -> Vec<Line> {
        let mut lines = vec![self.verdict(setup)];
        match (self.solution.outcome, self.solution.best) {
            (Outcome::Loss, _) => {
                lines.push(Line::plain("No move holds out against perfect play."));
            }
            (Outcome::Win, None) => lines.push(match &self.solution.large_move {
                Some(large) => Line::stressed(Tone::Strong, ["", &capitalized(large), "."]),
                None => Line::plain("They have no legal move."),
            }),
            (Outcome::Win, Some(best)) => {
                let best = capitalized(format_args!("{:#}", self.sum.describe(best)));
                lines.push(Line::stressed(Tone::Strong, ["", &best, "."]));
                lines.extend(others(self, more).map(Line::plain));
            }
        }
        lines
    }

    fn verdict(&self, setup: &Setup) -> Line {
        let heaps = self.sum.heaps();
        let parts = (self.sum.games())
            .map(|(game, own)| format!("{} {}", name(game), position(game, &heaps[own])));
        let mut subject = joined(parts, ", plus ");
        if let Some(take) = setup.last_take {
            subject += &format!(", after a take of {take}");
        }
        if setup.misere {
            subject += ", misère";
        }
        subject += ": the player to move ";
        let end = match (self.solution.nimber, &self.nimber) {
            (Some(nimber), _) => format!(". The nim-sum is {nimber}."),
            (_, Some(nimber)) => format!(". The nim-value is {}.", nimber.brief()),
            _ => ".".into(),
        };
        match self.solution.outcome {
            Outcome::Win => Line::stressed(Tone::Good, [&subject, "wins", &end]),
            Outcome::Loss => Line::stressed(Tone::Bad, [&subject, "loses", &end]),
        }
    }
}

fn position(game: &Game, heaps: &[Heap]) -> String {
    let width = game.names().len();
    if !game.is_written() || width == 1 || heaps.len() > HEAPS {
        return format!("with {}", stones(heaps));
    }
    let each = |numbers: &[Heap]| format!("({})", joined(numbers.iter().map(Heap::brief), ", "));
    format!("at {}", joined(heaps.chunks(width).map(each), " and "))
}

fn stones(heaps: &[Heap]) -> String {
    let named = joined(heaps.iter().take(HEAPS).map(Heap::brief), ", ");
    match heaps {
        [heap] if *heap == 1.into() => "1 stone".into(),
        [_] => format!("{named} stones"),
        _ if heaps.len() > HEAPS => format!("{} heaps of {named}, ...", heaps.len()),
        _ => format!("heaps of {named}"),
    }
}

fn others(solved: &Solved, more: &str) -> Option<String> {
    let (first, later) = solved.moves.split_first()?;
    let rest_of_first = first.plies().nth(1).map(|second| {
        let mut run = *first;
        run.first = second;
        run
    });
    let others = Vec::from_iter(rest_of_first.into_iter().chain(later.iter().copied()));
    let named = &others[..others.len().min(OTHERS)];
    let is_cut = others.len() > OTHERS || solved.solution.is_cut;
    let more = if is_cut { more } else { "" };
    match named {
        [] => None,
        _ if solved.sum.has_leaves() || named.iter().any(|run| run.first.shape != Shape::Take) => {
            let moves = named
                .iter()
                .map(|&run| format!("\n  {:#}", solved.sum.describe(run)));
            Some(format!("These also win{more}:{}", joined(moves, "")))
        }
        _ => {
            let takes = named.iter().map(|&run| take(solved.sum, run));
            Some(format!("Taking {} also wins{more}.", either(takes)))
        }
    }
}

fn take(sum: &Sum, run: Run) -> String {
    sum.describe(run).to_string().replacen("take ", "", 1)
}
