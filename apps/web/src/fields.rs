//! The page's fields, read as games, positions and numbers. A slip names its field.

use std::collections::BTreeMap;
use std::sync::Arc;

use laststone_base::notation::{fields, number};
use laststone_host::{Game, Heap, Resources, Sequence, Sum};
use laststone_report::{Setup, after_take, last_take};
use laststone_rules::respell;
use serde_json::Value;

use crate::problem::{Problem, Result};
use crate::progress::Tasks;

/// A phone's browser ends a page that takes much more.
const MEMORY: u64 = 1_000_000_000;
const MAX_GAMES: usize = 8;

/// By the names that they have in a link.
pub struct Fields(pub BTreeMap<String, String>);

impl Fields {
    pub fn text(&self, name: &str) -> Option<&str> {
        let text = self.0.get(name)?;
        (!text.trim().is_empty()).then_some(text)
    }

    pub fn is(&self, name: &str, value: &str) -> bool {
        self.text(name) == Some(value)
    }

    /// What `read` makes of a field, unless it is empty.
    pub fn read<T>(&self, name: &str, read: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        let value = self.text(name).map(read).transpose();
        value.map_err(|problem| problem.in_field(name))
    }

    pub fn number(&self, name: &str) -> Result<Option<u64>> {
        self.read(name, |text| Ok(number::word(text)?))
    }

    pub fn resources(&self) -> Result<Resources> {
        let resources = Resources::default().with_memory(MEMORY).with_total_budget();
        let resources = resources.with_progress(Arc::new(Tasks::default()));
        Ok(match self.number("budget")? {
            Some(steps) => resources.with_budget(steps),
            None => resources,
        })
    }

    /// Misère play has no nim-values.
    pub fn sequence(&self) -> Sequence {
        match self.is("of", "nimbers") && !self.is("misere", "1") {
            true => Sequence::Nimbers,
            false => Sequence::Outcomes,
        }
    }

    pub fn setup(&self) -> Result<Setup> {
        let game = self.game("game")?;
        let take = (game.multiplier()).map(|_| self.read("last", |text| Ok(last_take(text)?)));
        Ok(Setup {
            game,
            misere: self.is("misere", "1"),
            last_take: take.transpose()?.flatten(),
        })
    }

    /// `game` with `heaps`, plus `game2` with `heaps2`, and so on.
    pub fn sum(&self) -> Result<Sum> {
        let (setup, mut sum) = (self.setup()?, Sum::default());
        for [game, heaps] in self.parts() {
            let plus = sum.plus(self.game(&game)?, self.heaps(&heaps)?);
            sum = plus.map_err(|error| Problem::new(error).in_field(&heaps))?;
        }
        after_take(&mut sum, setup.last_take).map_err(|it| Problem::new(it).in_field("last"))?;
        Ok(sum)
    }

    /// Text from a link of format 1, as today's notation spells the same.
    pub fn respelt(&self) -> Value {
        let respelt = |name: &str, text| match name.starts_with("heaps") {
            true => respell::heaps(text),
            false => respell::text(text),
        };
        let fields = self.0.iter();
        Value::from_iter(fields.map(|(name, text)| (name, respelt(name, text))))
    }

    /// The names of the fields of each game in the sum. One with nothing typed yet is left out.
    pub fn parts(&self) -> impl Iterator<Item = [String; 2]> {
        let later = (2..=MAX_GAMES).map(|part| [format!("game{part}"), format!("heaps{part}")]);
        let later = later.filter(|names| names.iter().any(|name| self.text(name).is_some()));
        [["game".into(), "heaps".into()]].into_iter().chain(later)
    }

    pub fn game(&self, name: &str) -> Result<Game> {
        let game = self.read(name, |text| match text.trim_start().starts_with('@') {
            true => Err(Problem::new("a page reads no file, so paste its text here")),
            false => Ok(text.parse()?),
        })?;
        game.ok_or_else(|| Problem::new("type a game, such as 1,3,7,8 or nim").in_field(name))
    }

    pub fn heaps(&self, name: &str) -> Result<Vec<Heap>> {
        let mut heaps = Vec::new();
        self.read(name, |text| {
            fields::each_number(text, fields::Commas::MayGroup, number::whole, |heap| {
                heaps.push(heap);
                Ok(())
            })
        })?;
        match heaps.is_empty() {
            true => Err(Problem::new("type the stones in each heap, such as 3 4 5").in_field(name)),
            false => Ok(heaps),
        }
    }
}
