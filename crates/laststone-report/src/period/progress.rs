//! How far an undecided search went, and what it learnt.

use laststone_base::units::Grouped;
use laststone_host::Error;
use laststone_kernels::octal::{Findings, RareHeaps};
use serde::Serialize;

use crate::record::Exact;
use crate::words::capitalized;

#[derive(Serialize)]
pub struct Progress {
    /// The heaps from 0 on that it looked at, if it goes by heaps.
    pub searched: Option<Exact>,
    /// Why it ended, and then what it learnt.
    pub reason: String,
    #[serde(flatten)]
    values: Option<Values>,
    #[serde(skip)]
    learnt: Vec<String>,
}

/// Of an octal game.
#[derive(Serialize)]
struct Values {
    largest: u64,
    largest_at: Exact,
    rare: Option<RareHeaps>,
}

impl Progress {
    pub fn new(error: &Error, findings: Option<Findings>) -> Self {
        let findings = findings.filter(|found| found.heaps > 0);
        let searched = match (&findings, error) {
            (Some(found), _) => Some(found.heaps),
            (_, Error::Undecided { searched } | Error::NoPeriodYet { searched, .. }) => {
                Some(*searched)
            }
            (_, Error::QuotientEnded { last, .. }) => Some(last + 1),
            (_, Error::Unsearched { .. }) => Some(0),
            _ => None,
        };
        let learnt = findings.as_ref().map(in_words).unwrap_or_default();
        let cause = error.to_string();
        let cause = capitalized(cause.trim_start_matches("undecided: ")) + ".";
        Self {
            searched: searched.map(Exact::from),
            reason: learnt.iter().fold(cause, |text, more| text + " " + more),
            values: findings.map(|found| Values {
                largest: found.largest,
                largest_at: found.largest_at.into(),
                rare: found.rare,
            }),
            learnt,
        }
    }

    /// `subject` is such as "The outcomes of primes".
    pub fn sentences(&self, subject: &str) -> Vec<String> {
        let verdict = format!("{subject} were not proved to repeat");
        match self.searched.as_ref().and_then(|heaps| heaps.0.to_u64()) {
            None | Some(0) => vec![verdict + ".", self.reason.clone()],
            Some(heaps) => {
                let verdict = format!("{verdict} within {} heaps.", Grouped(heaps));
                [&[verdict], &self.learnt[..]].concat()
            }
        }
    }
}

fn in_words(found: &Findings) -> Vec<String> {
    let (largest, at) = (Grouped(found.largest), Grouped(found.largest_at));
    let rare = found.rare.as_ref();
    vec![
        format!("The largest nim-value is {largest}, first at heap {at}."),
        rare.map_or("No mask leaves few rare heaps.".into(), rare_heaps),
    ]
}

fn rare_heaps(rare: &RareHeaps) -> String {
    let parity = match rare.parity {
        Some(0) => ", and a bit more in even heaps",
        Some(_) => ", and a bit more in odd heaps",
        None => "",
    };
    let heaps = match (rare.count, Grouped(rare.last)) {
        (0, _) => "no heap is rare".into(),
        (1, last) => format!("only heap {last} is rare"),
        (count, last) => format!("{} heaps are rare; the last is {last}", Grouped(count)),
    };
    format!("With the mask {:#b}{parity}, {heaps}.", rare.mask)
}
