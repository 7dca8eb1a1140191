//! The parsers and the command's readers never panic, and what they accept reads back as itself.
#![no_main]

use laststone_base::notation::number;
use laststone_cli::{read_batch, read_moves};
use laststone_host::Game;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&parser, bytes)) = bytes.split_first() else {
        return;
    };
    let text = String::from_utf8_lossy(bytes);
    match parser % 7 {
        0 => {
            if let Ok(heap) = number::whole(&text) {
                assert_eq!(number::whole(&heap.to_string()).unwrap(), heap);
            }
        }
        1 => check_game(text.parse().ok()),
        2 => drop(number::bytes(&text)),
        3 => check_game(read_moves(bytes)),
        4 => check_batch(bytes, &[]),
        5 => check_batch(bytes, &["a".into()]),
        _ => check_batch(bytes, &["2".into()]),
    }
});

fn check_game(game: Option<Game>) {
    if let Some(game) = game {
        assert_eq!(game.to_string().parse(), Ok(game));
    }
}

fn check_batch(bytes: &[u8], columns: &[String]) {
    if let Some(positions) = read_batch(bytes, columns) {
        let line =
            |heaps: &Vec<_>| String::from_iter(heaps.iter().map(|heap| format!("{heap};"))) + "\n";
        let clean = String::from_iter(positions.iter().map(line));
        assert_eq!(read_batch(clean.as_bytes(), &[]), Some(positions));
    }
}
