//! A whole player: the values of the positions, the moves, and the move that wins.

use laststone_base::Sequence;
use laststone_check::Case;
use laststone_guess::{Question, Status};
use laststone_host::player::{Lookup, Machines, is_one_take, ranges};
use laststone_host::{Engine, Game, Span};
use laststone_rules::Kind;
use laststone_rules::expression::{Binary, Expr};

use super::loops::{Nest, left};
use super::moves::{Rules, written};
use super::range::{Range, fits};
use super::source::Source;
use super::template::lines;
use super::{Export, best, machine};
use crate::Result;
use crate::words::capitalized;

/// Where no move can be made in more ways than this, trying them all is quick and short.
const FEW_TRIES: i128 = 1_000;
/// In misère play no table of single positions decides a move that splits. So those moves are
/// listed, up to this number unless another is asked for.
const LISTED: u64 = 100;

/// What was found on the way to the values, and helps to find a move.
#[derive(Default)]
pub struct Known {
    /// The rule as a sentence.
    pub rule: Option<String>,
    /// The last number of the table in which the formula was observed, if it is not proved.
    pub observed_to: Option<u64>,
    /// The largest number for `moves` and `best_move`, unless they take all.
    pub largest: Option<u64>,
    has_takes: bool,
    strategy: Option<Vec<Case>>,
    machines: Option<Machines>,
    /// The heaps to the end of the first period, if the values repeat.
    repeat: Option<u64>,
}

pub struct Player<'a> {
    pub export: &'a Export,
    pub game: &'a Game,
    pub engine: Engine,
    pub source: Source,
    pub known: Known,
}

impl Player<'_> {
    pub fn write(&mut self) -> Result<()> {
        let Export { of, misere, .. } = *self.export;
        if let Some(k) = self
            .game
            .multiplier()
            .filter(|_| self.source.names.len() == 1)
        {
            self.source.templates.set("width", 2);
            self.source.add_head(u64::MAX, 2, false);
            self.source.add_multiple(k, misere);
            match of {
                Sequence::Outcomes => self.source.add_openings(misere),
                Sequence::Nimbers => self.add_values(of, self.export.last)?,
            }
            return Ok(());
        }
        if let Some(region) = &written(self.game)?.region {
            self.source.add_is_position(region)?;
        }
        let has_nimbers = of == Sequence::Nimbers || (self.game.splits() && !misere);
        // A table also holds what the moves from the asked positions leave, if that is not far off.
        let rules = Rules::new(self.game, self.export.last)?;
        let wider = self.export.last.map(|last| {
            let left = rules.most(Some(last), Nest::largest_left);
            left.clamp(last.into(), 4 * i128::from(last) + 100)
                .try_into()
                .unwrap_or(last)
        });
        if has_nimbers {
            self.add_values(Sequence::Nimbers, wider)?;
        }
        match of {
            Sequence::Nimbers => {}
            _ if has_nimbers && !is_one_take(self.game) => self.source.add_wins_by("grundy", 0),
            _ => self.add_values(of, wider)?,
        }
        self.add_moves(has_nimbers)
    }

    /// From a period or a table up to `last`, and else from a formula or a machine.
    fn add_values(&mut self, of: Sequence, last: Option<u64>) -> Result<()> {
        let with_takes = of == Sequence::Outcomes && is_one_take(self.game);
        self.known.has_takes = with_takes;
        let lookup = match self.engine.lookup(self.game, of, last) {
            Err(_) if last != self.export.last => {
                self.engine.lookup(self.game, of, self.export.last)?
            }
            lookup => lookup?,
        };
        match lookup {
            None => return self.add_formula(of, with_takes),
            Some(Lookup::Interval(interval)) => self.source.by_interval(interval),
            Some(Lookup::Tables(tables)) if tables.period.is_none() => {
                self.source.by_tables(tables);
                return Ok(());
            }
            Some(Lookup::Tables(tables)) => {
                // A period does not say which of very many written moves to try, but a proof does.
                let is_slow = self.game.is_written() && !with_takes && !self.has_few_tries()?;
                if is_slow && self.add_formula(of, false).is_ok() {
                    return Ok(());
                }
                self.known.repeat = self.known.repeat.max(Some(tables.ranges[0].1 + 1));
                self.source.by_tables(tables);
            }
        }
        let rule = self
            .engine
            .period(self.game, of)
            .ok()
            .and_then(|it| it.rule);
        self.known.rule = rule.map(|rule| sentence(&rule, &["n".into()]));
        Ok(())
    }

    fn has_few_tries(&self) -> Result<bool> {
        Ok(Rules::new(self.game, None)?.most(None, Nest::tries) <= FEW_TRIES)
    }

    fn add_formula(&mut self, of: Sequence, with_takes: bool) -> Result<()> {
        let question = Question::new(self.game, of)?;
        let finding = self.engine.prove(&question)?;
        let parse = |text: &String| Expr::parse(text, question.names()).ok();
        let mut formula = match finding.theorem {
            Some(theorem) => {
                self.known.strategy = theorem.strategy;
                Some(theorem.formula)
            }
            None => finding.formula.as_ref().and_then(parse),
        };
        let needs_machine = finding.machine.is_some_and(|(_, is_needed)| is_needed);
        let rule = finding.rule.filter(|_| !needs_machine);
        self.known.rule = rule.map(|rule| sentence(&rule, question.names()));
        match (finding.obstacle, &formula) {
            (Some(_), Some(formula))
                if self.export.observed && finding.status == Status::Observed =>
            {
                (self.known.observed_to, self.known.has_takes) = (finding.last, false);
                return self.source.by_formula(of, formula);
            }
            (Some(obstacle), _) => return Err(obstacle),
            (None, _) => {}
        }
        let has_few_tries = self.has_few_tries()?;
        let reach = formula.as_ref().map(|it| self.source.reach(&[it]));
        let is_wide = matches!(reach, Some(Ok(None | Some(machine::LAST..))));
        let is_guided = self.known.strategy.is_some() && of == Sequence::Outcomes;
        if !is_wide || with_takes || !(has_few_tries || is_guided) {
            self.known.machines = match self.engine.machines(self.game, of) {
                Err(error) if formula.is_none() => return Err(error),
                machines => machines.ok(),
            };
        }
        formula.take_if(|_| !is_wide && self.known.machines.is_some());
        match (&formula, &self.known.machines) {
            (Some(formula), _) => self.source.by_formula(of, formula)?,
            (None, Some(machines)) => self.source.by_machine(of, &machines.values),
            (None, None) => unreachable!("one of them was kept"),
        }
        let takes = self
            .known
            .machines
            .as_ref()
            .and_then(|it| it.takes.as_ref());
        self.known.has_takes = with_takes && takes.is_some();
        if let Some(takes) = takes.filter(|_| with_takes) {
            self.source.by_takes(takes);
        }
        self.known.machines.take_if(|_| has_few_tries);
        // A move to any nim-value is needed for sums, and where that is quick it serves for 0 too.
        let is_quick = has_few_tries || self.known.machines.is_some();
        self.known
            .strategy
            .take_if(|_| of == Sequence::Nimbers && is_quick);
        Ok(())
    }

    fn add_moves(&mut self, has_nimbers: bool) -> Result<()> {
        let (source, known) = (&mut self.source, &mut self.known);
        let (rules, width) = (Rules::new(self.game, source.last)?, source.names.len());
        let strategy = known.strategy.as_deref().filter(|_| !rules.splits);
        let cases = strategy.map(best::cases);
        let ways = known.machines.as_ref().map(|it| &it.ways[..]);
        let ways = ways.filter(|_| has_nimbers || !(known.has_takes || cases.is_some()));
        let is_listed = rules.splits && !has_nimbers && !known.has_takes;
        let most = is_listed.then(|| self.export.last.unwrap_or(LISTED));
        let last = source.largest(&rules, most, |last| {
            let ranges = Range::of_position(width, Some(last));
            let exprs = cases
                .iter()
                .flatten()
                .flat_map(|(tests, part)| tests.iter().chain(left(std::slice::from_ref(part))));
            let has_digits =
                rules.most(Some(last), Nest::largest_unknown) <= 7 * i128::from(machine::LAST);
            exprs.into_iter().all(|it| fits(it, &ranges))
                && (ways.is_none() || (last <= machine::LAST && has_digits))
        })?;
        let largest = last.unwrap_or(0);
        known.largest = last;
        source.add_head(largest, rules.most_left(largest), rules.splits);
        source.add_moves("moves", "What each legal move leaves.", &rules, last);

        if has_nimbers {
            let search = match (ways, known.repeat.and_then(|it| near(self.game, it))) {
                (Some(ways), _) => source.by_ways(ways, &["value".into()], rules.splits),
                (None, None) => source.fill("find_value", &[&"moves"]),
                (None, Some(near)) => {
                    let about =
                        "Enough of the moves to reach every nim-value that any of them does.";
                    source.add_moves("near_moves", about, &near, last);
                    source.fill("find_value", &[&"near_moves"])
                }
            };
            source.add_move_to(last, search);
        }
        let (last, body) = match (cases, ways) {
            (Some(cases), _) => (
                last,
                lines([
                    source.none_if_lost(has_nimbers),
                    source.by_cases(&cases, last),
                ]),
            ),
            _ if has_nimbers => (None, source.fill("to_zero", &[])),
            _ if known.has_takes => (source.unless_python(last), source.by_take(rules.splits)),
            (None, Some(ways)) => (last, source.by_ways(ways, &[], false)),
            _ if is_listed => {
                let stride = rules.most_left(largest) as usize + 1;
                let span = Span::new(self.game.clone(), 0, largest);
                let (rows, memory) = self.engine.best_leaves(self.game, &span, stride)?;
                source.memory.push(memory);
                (last, source.by_list(rows, &ranges(&span), stride))
            }
            _ => (
                None,
                lines([source.none_if_lost(false), source.fill("find_loss", &[])]),
            ),
        };
        source.add_best_move(last, body);
        Ok(())
    }
}

/// The moves of an octal game whose smaller heap is at most `repeat`, the end of the first period
/// of its nim-values. A whole period can pass from any other smaller heap to the larger one.
fn near(game: &Game, repeat: u64) -> Option<Rules> {
    let mut rules = Rules::new(game, None).ok()?;
    let splits = rules.nests.iter_mut().filter(|nest| nest.parts.len() > 1);
    let mut is_needed = false;
    for smaller in splits.filter_map(|nest| nest.loops.last_mut()) {
        smaller.high = Expr::binary(
            Binary::Min,
            smaller.high.clone(),
            Expr::Number(repeat as i64),
        );
        is_needed = matches!(game.0, Kind::Octal(_));
    }
    is_needed.then_some(rules)
}

/// A `rule` in words as a sentence, for a position whose numbers have these `names`.
fn sentence(rule: &str, names: &[String]) -> String {
    match names {
        _ if rule.starts_with("g(") => format!("The nim-value is g, where {rule}."),
        _ if !rule.starts_with("losing") => format!("{}.", capitalized(rule)),
        [n] => format!("A heap of {n} is {rule}."),
        _ => format!("A position is {rule}."),
    }
}
