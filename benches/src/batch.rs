//! A batch through `laststone solve GAME -`, beside the same solving with no reading or writing.
//!
//! The solving takes less than the I/O exactly when the whole run takes twice as long or more.

use std::cell::LazyCell;
use std::ops::ControlFlow;
use std::path::Path;
use std::rc::Rc;

use laststone_host::{Engine, Game, Heap, Run, Sum};

use crate::program::{numbers_after, run};
use crate::{Comparison, Method};

pub(crate) fn comparisons(command: &'static Path) -> Vec<Comparison> {
    let founding = [("1,3,7,8", 7), ("squares", 5), ("k=100000", 8)];
    let beyond = [("1,3,7,8", 18), ("squares", 7), ("k=100000", 18)];
    let sizes = |(game, limit)| [5, 6].map(|lines| batch(command, game, limit, lines));
    let larger = beyond.map(|(game, limit)| batch(command, game, limit, 6));
    founding.into_iter().flat_map(sizes).chain(larger).collect()
}

/// 10^`exponent` scattered heaps of up to 10^`limit` stones. The answer is the wrapping sum of all winning takes.
fn batch(command: &'static Path, game: &'static str, limit: u32, exponent: u32) -> Comparison {
    let input = Rc::new(LazyCell::new(move || {
        let stones = (0..10u64.pow(exponent))
            .map(|line| (line.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 1) % 10u64.pow(limit) + 1);
        let text: String = stones.clone().map(|stones| format!("{stones}\n")).collect();
        (text, stones.map(Heap::from).collect::<Vec<_>>())
    }));
    let (shared, arguments) = (Rc::clone(&input), format!("solve {game} - --format json"));
    let whole = move || run(command, &arguments, &shared.0);
    let sum = |json: Vec<u8>| numbers_after("\"take\":", &json).fold(0, u64::wrapping_add);
    let solving = move || {
        let (game, mut engine): (Game, _) = (game.parse().unwrap(), Engine::default());
        engine.prepare(&game, input.1.chunks(1));
        let (mut sum, mut total) = (Sum::new(game, [0]).unwrap(), 0);
        for heaps in input.1.chunks(1) {
            sum.set_heaps(heaps).unwrap();
            let add = |run: Run| {
                let takes = run.plies().map(|ply| ply.take);
                total = takes.fold(total, u64::wrapping_add);
                ControlFlow::Continue(())
            };
            engine.winning_moves(&sum, add).unwrap();
        }
        total
    };
    let work = format!("`solve {game} -`, 10^{exponent} heaps up to 10^{limit}, as JSON");
    let whole = Method::digested("the whole command", whole, sum).on(work);
    whole.ours(Method::new("its solving alone", solving).must(2.0))
}
