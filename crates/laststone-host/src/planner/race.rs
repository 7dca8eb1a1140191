//! Nobody knows beforehand whether a solver or a proof answers sooner, so they take turns.

use laststone_base::{Error, ErrorKind, Resources, Result, Work};

/// The steps of each early turn of the solver, and the most of the search for a proof after it.
const TURNS: [(u64, u64); 2] = [(4_000_000, 16_000_000), (64_000_000, 1_500_000_000)];
/// A search for a proof gets one step for so many that it would save.
pub const SHARE: u64 = 16;
/// No proof is found in fewer steps.
const LEAST_PROOF: u64 = 3_000_000;

/// The answer of `solver`, or that of `by_proof`, which is given the budget of its search.
/// Both work on one `state`, and neither may hand anything out before it fails.
#[inline]
pub fn race<S, T>(
    state: &mut S,
    resources: &Resources,
    mut solver: impl FnMut(&mut S, &Resources) -> Result<T>,
    mut by_proof: impl FnMut(&mut S, &Resources) -> Option<Result<T>>,
) -> Result<T> {
    let (budget, whole_proof) = (resources.budget_or(u64::MAX), Work::Proof.budget(resources));
    for (steps, most) in TURNS.into_iter().take_while(|turn| turn.0 < budget) {
        let (needed, is_known) = match solver(state, &resources.within(steps)) {
            Err(Error::OverBudget { needed, .. }) if needed > 2 * steps => (needed, true),
            // It is nearly done, or else it has only counted so far.
            Err(Error::OverBudget { .. }) => (SHARE * steps, false),
            Err(error) if error.kind() != ErrorKind::BadInput => (u64::MAX, false),
            answer => return answer,
        };
        let share = (needed / SHARE).min(most).min(whole_proof);
        if share >= LEAST_PROOF
            && let Some(answer) = by_proof(state, &resources.within(share))
        {
            return answer;
        } else if is_known && needed / SHARE <= most {
            break;
        }
    }
    solver(state, resources).or_else(|refusal| match refusal.kind() {
        ErrorKind::BadInput => Err(refusal),
        _ => by_proof(state, resources).unwrap_or(Err(refusal)),
    })
}
