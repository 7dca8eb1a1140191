//! A condition never panics, reads back as itself, and has outcomes that agree with its nim-values.
#![no_main]

use laststone::Outcome;
use laststone_host::{Engine, Error, Game, Span};

/// Bytes above ASCII stand for whole words, so that the fuzzer gets past the spelling.
const WORDS: &str = "t n t n 0 1 2 63 2^62 ** << >> <= == != && || xor not gcd( min( max( abs( \
                     isqrt( popcount( digit_sum( has_digit( is_prime( is_square( is_power( ≤ é";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let words = Vec::from_iter(WORDS.split(' '));
    let text = String::from_iter(bytes.iter().map(|&byte| match byte {
        ..0x80 => char::from(byte).to_string(),
        _ => format!(" {} ", words[usize::from(byte) % words.len()]),
    }));
    let Ok(game) = format!("where {text}").parse::<Game>() else {
        return;
    };
    assert_eq!(game.to_string().parse().as_ref(), Ok(&game));
    let solved = Engine::default().table(&Span::new(game, 0, 20), true, |entry| {
        assert_eq!(entry.outcome == Outcome::Loss, entry.nimber == Some(0));
        Ok(())
    });
    assert!(matches!(solved, Ok(()) | Err(Error::Condition { .. })));
});
