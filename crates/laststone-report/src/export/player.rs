//! A whole player: the values of the positions, the moves, and the move that wins.

use laststone_base::units::Grouped;
use laststone_base::{Error, Result, Sequence};
use laststone_check::Case;
use laststone_guess::{Question, Status};
use laststone_host::player::{Lookup, Machines, is_one_take, ranges};
use laststone_host::{Engine, Game, Resources, Span};
use laststone_rules::Kind;
use laststone_rules::expression::{Binary, Expr};

use super::loops::Nest;
use super::moves::{leaves_several, most, nests, written};
use super::range::{Range, fits};
use super::source::Source;
use super::template::lines;
use super::{Export, Language, machine};
use crate::words::capitalized;

/// Where no move can be made in more ways than this, trying them all is quick and short.
const FEW_TRIES: i128 = 1_000;
/// In misère play no table of single positions decides a move that splits. So those moves are
/// listed, up to this number unless another is asked for.
const LISTED: u64 = 100;

/// What was found on the way to the values, and helps to find a move.
#[derive(Default)]
struct Known {
    /// The rule as a sentence.
    rule: Option<String>,
    /// The last number of the table in which the formula was observed, if it is not proved.
    observed_to: Option<u64>,
    has_takes: bool,
    strategy: Option<Vec<Case>>,
    machines: Option<Machines>,
    /// The heaps to the end of the first period, if the values repeat.
    repeat: Option<u64>,
}

struct Player<'a> {
    export: &'a Export,
    game: &'a Game,
    engine: Engine,
    source: Source,
    known: Known,
}

pub fn write(export: &Export, game: &Game, resources: &Resources) -> Result<Source> {
    let mut names = Question::new(game, export.of)?.names().to_vec();
    let k =
        (game.multiplier()).filter(|_| export.of == Sequence::Outcomes || export.last.is_some());
    names.truncate(k.map_or(usize::MAX, |_| 1));
    let mut player = Player {
        export,
        game,
        engine: Engine::new(resources.clone()).with_misere(export.misere),
        source: Source::new(export.lang, export.prefix()?, &names),
        known: Known::default(),
    };
    let (is_sketch, rules) = (export.lang == Language::Arduino, export.rules(game));
    if is_sketch && export.of == Sequence::Nimbers {
        let cause = "a sketch plays the game, so it is not written for nim-values";
        return Err(Error::bad_input(cause));
    } else if is_sketch && export.misere && leaves_several(&*written(game)?) {
        let cause = "a sketch cannot play the sums that a game that splits leaves in misère play";
        return Err(Error::bad_input(cause));
    }
    let mut largest = None;
    if let Some(k) = k {
        player.source.by_multiplier(k, export.of, export.misere);
        if export.of == Sequence::Nimbers {
            player.add_values(export.of, export.last)?;
        }
    } else {
        largest = player.add_functions()?;
    }
    if is_sketch {
        player.add_sketch(&rules.join(" "));
    }

    let (mut source, known, name) = (player.source, player.known, game.brief());
    let mut about = vec![match known.observed_to.map(Grouped) {
        None => format!("Perfect play of the stone game '{name}', by laststone."),
        Some(last) => format!(
            "NOT PROVED: this formula was only observed, for numbers up to {last}, and may be \
             wrong beyond them. It plays the stone game '{name}', by laststone."
        ),
    }];
    let own = source.names.join(", ");
    about.extend(rules.into_iter().skip(1).chain(known.rule));
    about.extend((source.names != names).then(|| format!("Its numbers are called {own} here.")));
    let mut covered = match (source.last, known.observed_to) {
        (Some(last), _) => format!("This covers {own} from 0 to {last}."),
        (None, None) => format!("This is proved for every {own} from 0 on."),
        (None, Some(_)) => format!("This takes every {own} from 0 on."),
    };
    if let Some(largest) = largest.filter(|_| largest != source.last) {
        covered += &format!(" The moves are found up to {largest}.");
    }
    covered.extend((source.last.or(largest)).map(|_| format!(" {}", source.fill("beyond", &[]))));
    source.about = [about, vec![covered]].concat();
    Ok(source)
}

impl Player<'_> {
    /// Gives the largest number for `moves` and `best_move`, unless they take all.
    fn add_functions(&mut self) -> Result<Option<u64>> {
        let (game, of, last) = (self.game, self.export.of, self.export.last);
        if let Some(region) = &written(game)?.region {
            self.source.add_is_position(region)?;
        }
        let has_nimbers = of == Sequence::Nimbers || (game.splits() && !self.export.misere);
        // A table also holds what the moves from the asked positions leave, if that is not far off.
        let left = most(&nests(game, last)?, last, Nest::largest_left);
        let wider = last.map(|last| {
            let wider = left.clamp(last.into(), 4 * i128::from(last) + 100);
            wider.try_into().unwrap_or(last)
        });
        if has_nimbers {
            self.add_values(Sequence::Nimbers, wider)?;
        }
        match of {
            Sequence::Nimbers => {}
            _ if has_nimbers && !is_one_take(game) => self.source.add_wins_by("grundy", 0),
            _ => self.add_values(of, wider)?,
        }
        self.add_moves(has_nimbers)
    }

    /// From a period or a table up to `last`, and else from a formula or a machine.
    fn add_values(&mut self, of: Sequence, last: Option<u64>) -> Result<()> {
        let (game, asked) = (self.game, self.export.last);
        let with_takes = of == Sequence::Outcomes && is_one_take(game);
        self.known.has_takes = with_takes;
        let lookup = match self.engine.lookup(game, of, last) {
            Err(_) if last != asked => self.engine.lookup(game, of, asked)?,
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
                let is_slow = game.is_written() && !with_takes && !self.has_few_tries()?;
                if is_slow && self.add_formula(of, false).is_ok() {
                    return Ok(());
                }
                self.known.repeat = self.known.repeat.max(Some(tables.ranges[0].1 + 1));
                self.source.by_tables(tables);
            }
        }
        let rule = self.engine.period(game, of).ok().and_then(|it| it.rule);
        self.known.rule = rule.map(|rule| sentence(&rule, &["n".into()]));
        Ok(())
    }

    fn has_few_tries(&self) -> Result<bool> {
        Ok(most(&nests(self.game, None)?, None, Nest::tries) <= FEW_TRIES)
    }

    fn add_formula(&mut self, of: Sequence, with_takes: bool) -> Result<()> {
        let (question, has_few_tries) = (Question::new(self.game, of)?, self.has_few_tries()?);
        let (source, known) = (&mut self.source, &mut self.known);
        let finding = self.engine.prove(&question)?;
        let parse = |text: &String| Expr::parse(text, question.names()).ok();
        let mut formula = finding.formula.as_ref().and_then(parse);
        if let Some(theorem) = finding.theorem {
            (formula, known.strategy) = (Some(theorem.formula), theorem.strategy);
        }
        let needs_machine = finding.machine.is_some_and(|(_, is_needed)| is_needed);
        let rule = finding.rule.filter(|_| !needs_machine);
        known.rule = rule.map(|rule| sentence(&rule, question.names()));
        if let Some(obstacle) = finding.obstacle {
            let will_do = self.export.observed && finding.status == Status::Observed;
            let formula = formula.filter(|_| will_do).ok_or(obstacle)?;
            (known.observed_to, known.has_takes) = (finding.last, false);
            return source.by_formula(of, &formula);
        }
        let reach = formula.as_ref().map(|it| source.reach(it));
        let is_wide = matches!(reach, Some(Ok(None | Some(machine::LAST..))));
        let is_guided = known.strategy.is_some() && of == Sequence::Outcomes;
        if !is_wide || with_takes || !(has_few_tries || is_guided) {
            known.machines = match self.engine.machines(self.game, of) {
                Err(error) if formula.is_none() => return Err(error),
                machines => machines.ok(),
            };
        }
        match (&formula, &known.machines) {
            (_, Some(machines)) if !is_wide => source.by_machine(of, &machines.values),
            (Some(formula), _) => source.by_formula(of, formula)?,
            (None, _) => unreachable!("with no formula, there are machines"),
        }
        let takes = known.machines.as_ref().and_then(|it| it.takes.as_ref());
        known.has_takes = with_takes && takes.is_some();
        if let Some(takes) = takes.filter(|_| with_takes) {
            source.by_takes(takes);
        }
        known.machines.take_if(|_| has_few_tries);
        // A move to any nim-value is needed for sums, and where that is quick it serves for 0 too.
        if of == Sequence::Nimbers && (has_few_tries || known.machines.is_some()) {
            known.strategy = None;
        }
        Ok(())
    }

    fn add_moves(&mut self, has_nimbers: bool) -> Result<Option<u64>> {
        let (source, known, splits) = (&mut self.source, &self.known, self.game.splits());
        let (nests, width) = (nests(self.game, source.last)?, source.names.len());
        let cases = known.strategy.as_deref().filter(|_| !splits);
        let ways = known.machines.as_ref().map(|it| &it.ways[..]);
        let ways = ways.filter(|_| has_nimbers || !(known.has_takes || cases.is_some()));
        let is_listed = splits && !has_nimbers && !known.has_takes;
        let asked = is_listed.then(|| self.export.last.unwrap_or(LISTED));
        let last = source.largest(&nests, asked, |last| {
            let ranges = Range::of_position(width, Some(last));
            let cases = cases.into_iter().flatten();
            let mut exprs = cases.flat_map(|it| it.leaves.iter().chain([&it.test]));
            let unknown = most(&nests, Some(last), Nest::largest_unknown);
            let has_digits = last <= machine::LAST && unknown <= 7 * i128::from(machine::LAST);
            exprs.all(|it| fits(it, &ranges)) && (ways.is_none() || has_digits)
        })?;
        let largest = last.unwrap_or(0);
        let most_left = most(&nests, Some(largest), Nest::most_left);
        source.add_head(largest, most_left, splits);
        let about = "What each legal move leaves.";
        source.add_moves(["moves", about], &nests, splits, last);

        let grundy = source.call("grundy");
        if has_nimbers {
            let search = match (ways, known.repeat.and_then(|it| near(self.game, it))) {
                (Some(ways), _) => source.by_ways(ways, &["value".into()], splits),
                (None, None) => source.fill("find_value", &[&"moves"]),
                (None, Some(near)) => {
                    let about =
                        "Enough of the moves to reach every nim-value that any of them does.";
                    source.add_moves(["near_moves", about], &near, splits, last);
                    source.fill("find_value", &[&"near_moves"])
                }
            };
            let none = source.none_if(format!("{grundy} <= value"));
            source.add("move_to", &[&source.checked(last, [none, search])]);
            source.add("best_sum_move", &[]);
        }
        let if_lost = source.none_if(match has_nimbers {
            true => format!("{grundy} == 0"),
            false => source.fill("not", &[&source.call("wins")]),
        });
        let (checked, body) = match (cases, ways) {
            (Some(cases), _) => (last, lines([if_lost, source.by_cases(cases, last)])),
            _ if has_nimbers => (None, source.fill("to_zero", &[])),
            _ if known.has_takes => (last.filter(|_| !source.is_python()), source.by_take(splits)),
            (None, Some(ways)) => (last, source.by_ways(ways, &[], false)),
            _ if is_listed => {
                let span = Span::new(self.game.clone(), 0, largest);
                let stride = most_left as usize + 1;
                let (rows, memory) = self.engine.best_leaves(&span, stride)?;
                source.memory.push(memory);
                (last, source.by_list(rows, &ranges(&span), stride))
            }
            _ => (None, lines([if_lost, source.fill("find_loss", &[])])),
        };
        let checks = checked.map_or(String::new(), |_| source.checked(last, None));
        source.add("best_move", &[&lines([checks, body])]);
        Ok(last)
    }

    /// What makes the C a sketch that plays over the serial port. `rules` is the game in words.
    fn add_sketch(&mut self, rules: &str) {
        let (source, misere) = (&mut self.source, self.export.misere);
        let (is_sum, typed) = (self.game.splits() && !misere, source.names.len());
        source.templates.set("opening", "");
        if self.game.multiplier().is_some() {
            source.templates.set("opening", source.fill("opening", &[]));
            source.templates.set("at", "numbers[at], numbers[at + 1]");
        }
        if !is_sum {
            source.add("lone_move", &[]);
        }
        let help = match (is_sum, typed) {
            (true, 1) => "Type a heap, and then the heaps to leave in its place.",
            (true, _) => "Type a position, and then the positions to leave in its place.",
            (false, 1) => "Type the heap to leave.",
            (false, _) => "Type the numbers to leave.",
        };
        let exists = source.fill(if source.has_region { "exists" } else { "true" }, &[]);
        source.templates.set("rules", format!("{rules:?}"));
        source.add("sketch", &[&help, &is_sum, &misere, &typed, &exists]);
    }
}

/// The moves of an octal game whose smaller heap is at most `repeat`, the end of the first period
/// of its nim-values. A whole period can pass from any other smaller heap to the larger one.
fn near(game: &Game, repeat: u64) -> Option<Vec<Nest>> {
    let (mut nests, mut is_needed) = (nests(game, None).ok()?, false);
    let splits = nests.iter_mut().filter(|nest| nest.parts.len() > 1);
    for smaller in splits.filter_map(|nest| nest.loops.last_mut()) {
        smaller.high = Expr::binary(Binary::Min, &smaller.high, repeat as i64);
        is_needed = matches!(game.0, Kind::Octal(_));
    }
    is_needed.then_some(nests)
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
