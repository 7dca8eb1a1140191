//! The solver for a game that has only rules: a search that remembers what it has solved, with a
//! table for the positions of a written game that lie close together.

#![allow(missing_docs, reason = "only what laststone-host exports is an API")]

mod grid;
mod lines;
mod plan;
mod reached;
mod scan;
mod search;
mod shared;
mod table;

use std::sync::Arc;

use laststone_base::{Error, Of, Resources};
use laststone_base::{Meter, Work};
use laststone_rules::STEPS_A_TRY;
use laststone_rules::{Access, Game, Left, Listing, Written, each_position, list_sorted};

use self::plan::Plan;
use self::search::Memo;
use self::table::Table;

pub struct General {
    game: Game,
    of: Of,
    /// Whether a position is settled by its first winning move, with the rest unseen.
    stops_early: bool,
    memo: Memo,
    /// The rules from which tables are filled.
    written: Option<Arc<Written>>,
    table: Option<Table>,
    /// The steps of all searches since the last table was built. Once they are many, another is.
    probed: u64,
}

impl General {
    pub fn new(game: &Game, of: Of) -> Self {
        Self {
            written: game.written(),
            ..Self::untabled(game, of)
        }
    }

    pub fn untabled(game: &Game, of: Of) -> Self {
        Self {
            game: game.clone(),
            of,
            stops_early: of != Of::Nimbers && game.ruleset().surely_ends(),
            memo: Memo::default(),
            written: None,
            table: None,
            probed: 0,
        }
    }

    /// Whether the moves can all be listed without a table.
    pub fn has_few_moves(&self, pile: &[u64]) -> bool {
        let meter = Meter::new(
            Work::Search,
            &Resources::default().with_budget(STEPS_A_TRY * Listing::MOST as u64),
        );
        self.game
            .ruleset()
            .each_option(pile, &meter, &mut |_, _| Ok(true))
            .is_ok()
    }

    fn has_table_for(&self, pile: &[u64]) -> bool {
        self.table
            .as_ref()
            .is_some_and(|table| table.grid.index(pile).is_some())
    }

    fn value_of(&mut self, left: &Left, resources: &Resources) -> Result<u64, Error> {
        let mut odd = left.0.iter().filter(|(_, count)| count % 2 == 1);
        odd.try_fold(0, |sum, (pile, _)| Ok(sum ^ self.value(pile, resources)?))
    }

    /// A table that would hold `pile`, if the present one does not.
    fn plan(&self, pile: &[u64]) -> Option<Plan> {
        let written = self
            .written
            .as_ref()
            .filter(|_| !self.has_table_for(pile))?;
        Some(Plan::new(written, self.of, pile, None))
    }

    /// Builds the `exact` table for `pile`, or a larger one if it has outgrown another.
    fn build(&mut self, exact: Plan, pile: &[u64], resources: &Resources) -> Result<(), Error> {
        let outgrown = self.table.take().map(|table| table.grid);
        (self.memo, self.probed) = (Memo::default(), 0);
        exact.check_limits(resources)?;
        // Near a limit it takes most of what is left, or each next pile would need another table.
        let larger = outgrown.and_then(|grid| {
            let plan = |halvings| Plan::new(&exact.game, self.of, pile, Some((&grid, halvings)));
            (0..u32::BITS)
                .map(plan)
                .find(|plan| plan.check_limits(resources).is_ok())
        });
        self.table = Some(Table::new(
            larger.unwrap_or(exact),
            self.stops_early,
            resources,
        )?);
        Ok(())
    }

    /// Builds a table for `pile`, unless a search answers it in a small part of the time.
    fn reach(&mut self, pile: &[u64], resources: &Resources) -> Result<(), Error> {
        let Some(plan) = self.plan(pile) else {
            return Ok(());
        };
        let steps = match plan.check_limits(resources) {
            Ok(()) => (plan.steps / 16)
                .min(resources.walk_budget())
                .saturating_sub(self.probed),
            Err(_) => resources.walk_budget(),
        };
        match self.probe(pile, steps, resources) {
            Err(growing @ Error::Growing { .. }) => {
                self.build(plan, pile, resources).or(Err(growing))
            }
            Err(Error::SearchEnded { .. } | Error::OverMemory { .. }) => {
                self.build(plan, pile, resources)
            }
            answer => answer.map(drop),
        }
    }

    pub fn value(&mut self, pile: &[u64], resources: &Resources) -> Result<u64, Error> {
        if let Some(value) = self.known(pile) {
            return Ok(value);
        }
        self.reach(pile, resources)?;
        if let Some(table) = &mut self.table {
            table.fill_to(pile, resources)?;
        }
        self.probe(pile, resources.walk_budget(), resources)
    }

    pub fn moves_to(
        &mut self,
        pile: &[u64],
        value: u64,
        resources: &Resources,
        listing: &mut Listing,
    ) -> Result<(), Error> {
        if self.value(pile, resources)? == value {
            return Ok(());
        }
        let mut found = resources.hold(Vec::new())?;
        let is_cut = self.stops_early && !self.has_table_for(pile) && !self.has_few_moves(pile);
        // Where the table is cheap beside trying the moves one by one, it gives them all.
        if let Some(plan) = self
            .plan(pile)
            .filter(|plan| is_cut && plan.steps < resources.walk_budget())
            && plan.check_limits(resources).is_ok()
        {
            self.build(plan, pile, resources)?;
            return self.moves_to(pile, value, resources, listing);
        }
        let is_own = matches!(self.game.0, laststone_rules::Kind::Written(_));
        let table = self.table.as_mut().filter(|_| is_own);
        if table.map_or(Ok(false), |table| {
            table.moves_to(pile, value, &mut found, resources)
        })? {
            list_sorted(&mut found, listing);
            return Ok(());
        }
        let (game, mut found, mut tries) = (self.game.clone(), resources.hold(Vec::new())?, 0);
        game.ruleset().each_option(
            pile,
            &Meter::new(Work::Search, resources),
            &mut |ply, left| {
                if self.value_of(left, resources)? == value {
                    found.push((ply, left.clone()), resources)?;
                }
                tries += 1;
                Ok(!is_cut || found.is_empty() || tries < Listing::MOST)
            },
        )?;
        listing.is_cut |= list_sorted(&mut found, listing) && is_cut;
        Ok(())
    }

    pub fn prepare(&mut self, access: Access, resources: &Resources) -> Result<(), Error> {
        let corner = vec![access.last; self.game.ruleset().width().unwrap_or(0)];
        if access.run > access.last / 16
            && let Some(plan) = self.plan(&corner)
        {
            self.build(plan, &corner, resources)?;
        }
        Ok(())
    }

    pub fn losing_positions(
        &mut self,
        from: &[u64],
        last: u64,
        resources: &Resources,
        each: &mut dyn FnMut(&[u64]) -> bool,
    ) -> Result<(), Error> {
        self.prepare(Access::whole(from[0], last), resources)?;
        match self
            .table
            .as_ref()
            .and_then(|table| table.losing_positions(from, last, each))
        {
            Some(()) => Ok(()),
            None => each_position(from, last, |pile| {
                Ok(self.value(pile, resources)? != 0 || each(pile))
            }),
        }
    }
}
