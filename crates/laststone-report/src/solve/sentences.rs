//! A solved position as an answer to a person.

use itertools::join;
use laststone::Outcome;
use laststone_base::units::either;
use laststone_host::{Game, Heap, Shape};

use super::record::Solved;
use crate::Setup;
use crate::words::{Line, Tone, capitalized, name};

/// The most heaps that are named for a game, and the most winning moves besides the first.
const HEAPS: usize = 20;
const OTHERS: usize = 8;

impl Solved<'_> {
    /// Who wins, and then with which moves. `more` follows a list of moves that is cut short.
    pub fn sentences(&self, setup: &Setup, more: &str) -> Vec<Line> {
        let order = |order: String| Line::stressed(Tone::Strong, ["", &capitalized(order), "."]);
        let best = match (
            self.solution.outcome,
            self.solution.best,
            &self.solution.large_move,
        ) {
            (Outcome::Loss, ..) => Line::plain("No move holds out against perfect play."),
            (_, Some(best), _) => order(format!("{:#}", self.sum.describe(best))),
            (.., Some(large)) => order(large.to_string()),
            _ => Line::plain("They have no legal move."),
        };
        let others = others(self, more).map(Line::plain);
        Vec::from_iter([self.verdict(setup), best].into_iter().chain(others))
    }

    fn verdict(&self, setup: &Setup) -> Line {
        let heaps = self.sum.heaps();
        let parts = (self.sum.games())
            .map(|(game, own)| format!("{} {}", name(game), position(game, &heaps[own])));
        let mut subject = join(parts, ", plus ");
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
    let named = |heaps: &[Heap]| join(heaps.iter().take(HEAPS).map(Heap::brief), ", ");
    match (heaps, game.names().len()) {
        _ if heaps.len() > HEAPS => format!("with {} heaps of {}, ...", heaps.len(), named(heaps)),
        (_, width @ 2..) if game.is_written() => {
            format!("at ({})", join(heaps.chunks(width).map(named), ") and ("))
        }
        ([heap], _) if *heap == 1.into() => "with 1 stone".into(),
        ([_], _) => format!("with {} stones", named(heaps)),
        _ => format!("with heaps of {}", named(heaps)),
    }
}

fn others(solved: &Solved, more: &str) -> Option<String> {
    let (sum, mut others) = (solved.sum, solved.moves.to_vec());
    match others.first()?.plies().nth(1) {
        Some(second) => others[0].first = second,
        None => drop(others.remove(0)),
    }
    let is_cut = others.len() > OTHERS || solved.solution.is_cut;
    let (more, named) = (if is_cut { more } else { "" }, others.iter().take(OTHERS));
    if others.is_empty() {
        None
    } else if sum.has_leaves() || named.clone().any(|run| run.first.shape != Shape::Take) {
        let moves = named.map(|&run| format!("\n  {:#}", sum.describe(run)));
        Some(format!("These also win{more}:{}", join(moves, "")))
    } else {
        let takes = named.map(|&run| sum.describe(run).to_string().replacen("take ", "", 1));
        Some(format!("Taking {} also wins{more}.", either(takes)))
    }
}
