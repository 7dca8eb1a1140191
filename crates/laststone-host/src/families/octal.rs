//! Octal games and Grundy's game, where a move may split a heap.

use laststone::{Nimber, Outcome, Period, Split};

use crate::engine::minimal_period;
use crate::family::{
    Access, Each, Family, Form, LegalMoves, Listed, Outcomes, Pile, Proof, list_bounded, win_if,
};
use crate::kernels::octal::OctalValues;
use crate::{Error, Ply, Resources, Run, Shape, either};

pub struct Octal {
    rules: laststone::Octal,
    values: OctalValues,
}

impl Octal {
    pub fn new(rules: laststone::Octal) -> Self {
        Self {
            rules,
            values: OctalValues::new(rules),
        }
    }
}

/// Whether some move of the game leaves two heaps.
pub fn can_split(rules: laststone::Octal) -> bool {
    let leaves = [1, 2];
    (0..=rules.largest_take()).any(|take| rules.allows(take + 3, Split { take, leaves }))
}

fn ply(split: Split) -> Ply {
    match split.leaves {
        [0, _] => Ply::take(split.take),
        [smaller, _] => Ply::new(0, split.take, Shape::Split(smaller)),
    }
}

impl Outcomes for Octal {
    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>, Error> {
        self.values.reach(access.last, resources)?;
        Ok(self.values.period())
    }

    fn winning_moves(
        &mut self,
        pile: Pile,
        resources: &Resources,
        each: Each<Run>,
    ) -> Result<Listed, Error> {
        match self.outcome(pile, resources)? {
            Outcome::Win => self.moves_to(pile, 0, resources, each),
            Outcome::Loss => Ok(Listed::Whole),
        }
    }

    fn outcome(&mut self, pile: Pile, resources: &Resources) -> Result<Outcome, Error> {
        Ok(win_if(self.nimber(pile, resources)? != 0))
    }

    fn period(&mut self, resources: &Resources) -> Result<Option<Proof>, Error> {
        let loses = |values: &OctalValues, heap| values.nimber(heap).outcome();
        let proof = self.nimber_period(resources)?.map(|proof| Proof {
            period: minimal_period(proof.period, |heap| loses(&self.values, heap)),
            // The moves repeat with the nim-values, whose period can be longer.
            stride: proof.period.length(),
            ..proof
        });
        Ok(proof)
    }
}

impl Family for Octal {
    fn form(&self) -> Form {
        Form::Splitting
    }

    fn rules(&self) -> Option<String> {
        let kinds = [
            ("no heap", [0, 0]),
            ("one heap", [0, 1]),
            ("two heaps", [1, 2]),
        ];
        let clause = |take: u64| {
            let allows =
                |leaves @ [a, b]: [u64; 2]| self.rules.allows(take + a + b, Split { take, leaves });
            let left = Vec::from_iter(
                kinds
                    .iter()
                    .filter(|kind| allows(kind.1))
                    .map(|kind| kind.0),
            );
            match (take, allows([1, 1])) {
                _ if left.is_empty() => None,
                (0, true) => Some("splits a heap in two".into()),
                (0, false) => Some("splits a heap into two of different sizes".into()),
                _ => Some(format!(
                    "takes {take} from a heap, leaving {} in its place",
                    either(left)
                )),
            }
        };
        let clauses = Vec::from_iter((0..=self.rules.largest_take()).filter_map(clause));
        (!clauses.is_empty()).then(|| format!("A move {}.", clauses.join("; or ")))
    }

    fn options(&self, pile: Pile) -> LegalMoves {
        Box::new(
            self.rules
                .options(pile.stones)
                .map(|split| Ok(ply(split).into())),
        )
    }

    fn allows(&self, pile: Pile, Ply { take, shape, .. }: Ply) -> Result<bool, Error> {
        let smaller = match shape {
            Shape::Take => 0,
            Shape::Split(smaller @ 1..) => smaller,
            _ => return Ok(false),
        };
        let leaves = [smaller, (pile.stones - take).saturating_sub(smaller)];
        Ok(self.rules.allows(pile.stones, Split { take, leaves }))
    }

    fn prepare_nimbers(&mut self, access: Access, resources: &Resources) -> Result<(), Error> {
        self.values.reach(access.last, resources)
    }

    #[inline]
    fn nimber(&mut self, pile: Pile, resources: &Resources) -> Result<u64, Error> {
        self.values.reach(pile.stones, resources)?;
        Ok(self.values.nimber(pile.stones).get().into())
    }

    fn moves_to(
        &mut self,
        pile: Pile,
        value: u64,
        resources: &Resources,
        each: Each<Run>,
    ) -> Result<Listed, Error> {
        self.values.reach(pile.stones, resources)?;
        let splits =
            u32::try_from(value).map(|value| self.values.moves_to(pile.stones, Nimber::new(value)));
        let moves = splits.into_iter().flatten().map(ply);
        Ok(list_bounded(pile.stones, moves, each))
    }

    fn nimber_period(&mut self, resources: &Resources) -> Result<Option<Proof>, Error> {
        if self.rules == laststone::Octal::GRUNDY {
            return Err(Error::NoProof(
                "no theorem proves a period of Grundy's game, and none is known",
            ));
        }
        let period = self.values.prove_period(resources)?;
        let settled = match can_split(self.rules) {
            // A split into halves comes last, so the first moves settle only in heaps far above it.
            true => 1 << 62,
            // A move that leaves no heap has a rule of its own.
            false => period.preperiod().max(1) + self.rules.largest_take(),
        };
        Ok(Some(Proof::new(period, settled)))
    }
}
