//! A written game or a condition never panics, reads back as itself, and has outcomes that agree
//! with its nim-values.
#![no_main]

use laststone::Outcome;
use laststone_host::{Engine, Error, Game, Resources, Span};

const HEADS: [&str; 5] = ["where ", "n -> ", "n -> n-t", "n,x -> ", ""];
/// Bytes above ASCII stand for whole words, so that the fuzzer gets past the spelling.
const WORDS: &str = "t n t n x n-t 0 1 2 63 2^62 ** << >> <= == != && || xor not gcd( min( max( \
                     abs( isqrt( popcount( digit_sum( has_digit( is_prime( is_square( is_power( \
                     -> plus of for in if .. divisors( squares primes ≤ → é";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&head, bytes)) = bytes.split_first() else {
        return;
    };
    let words = Vec::from_iter(WORDS.split(' '));
    let mut text = String::from(HEADS[usize::from(head) % HEADS.len()]);
    text.extend(bytes.iter().map(|&byte| match byte {
        ..0x80 => char::from(byte).to_string(),
        _ => format!(" {} ", words[usize::from(byte) % words.len()]),
    }));
    let Ok(game) = text.parse::<Game>() else {
        return;
    };
    assert_eq!(game.to_string().parse().as_ref(), Ok(&game));
    let last = if game.names().len() == 1 { 12 } else { 2 };
    let resources = Resources::default().with_budget(100_000);
    let mut engine = Engine::new(resources.with_memory(10_000_000));
    // A refusal is as good as an answer: most such games are faulty or endless.
    _ = engine.table(&Span::new(game, 0, last), true, |entry| {
        let loses = entry.outcome == Outcome::Loss;
        assert!(entry.nimber.is_none_or(|nimber| (nimber == 0) == loses));
        Ok::<_, Error>(())
    });
});
