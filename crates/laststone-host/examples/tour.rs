//! A tour of the engine. CI also runs it as WebAssembly, where there are no threads and no clock.

use std::error::Error;

use laststone::Outcome;
use laststone_host::{Engine, Game, Resources, Sequence, Span, Sum, survey};

fn main() -> Result<(), Box<dyn Error>> {
    let resources = Resources::default().with_memory(100_000_000);
    let mut engine = Engine::new(resources.clone());

    // Perfect play from a win, until the other player is stuck.
    let mut sum = Sum::new("kayles".parse()?, [7])?.plus("wythoff".parse()?, [4, 6])?;
    println!("{}", engine.explain(&sum, Sequence::Outcomes)?.join("\n"));
    while let Some(best) = engine.solve(&sum)?.best {
        println!("We {:#}.", sum.describe(best));
        sum.play(best)?;
        assert_eq!(engine.outcome(&sum)?, Outcome::Loss);
        let Some(reply) = sum.moves().next().transpose()? else {
            break;
        };
        println!("They {:#}.", sum.describe(reply.first));
        sum.play(reply.first)?;
    }
    assert!(sum.moves().next().is_none());

    let squares = Span::new("squares".parse()?, 0, 10_000_000);
    assert_eq!(engine.count_losing(&squares)?, 69_489.into());

    let game: Game = "0.156".parse()?;
    let period = engine.period(&game, Sequence::Nimbers)?.period;
    assert_eq!(period.map(|period| period.length()), Some(349));

    let mut sets = 0;
    survey(
        12,
        None,
        Sequence::Outcomes,
        1_000_000,
        &resources,
        |_, period| {
            sets += u32::from(period.is_some());
            Ok::<_, laststone_host::Error>(())
        },
    )?;
    assert_eq!(sets, 1 << 11);

    let mut misere = Engine::new(resources).with_misere(true);
    assert_eq!(
        misere.outcome(&Sum::new("kayles".parse()?, [9])?)?,
        Outcome::Loss
    );
    Ok(())
}
