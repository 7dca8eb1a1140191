//! Emulated boards that run the very images that people flash.
//!
//! The boards move in lock step with the caller: their time passes only in [`Board::wait`], so a
//! scenario repeats exactly, however busy this machine is. This is test code, and a fault panics.

mod board;
mod gdb;
mod link;
mod log;
mod microbit;
mod pico;
mod picture;

pub use board::{Board, Button};
pub use log::Log;
pub use microbit::Microbit;
pub use pico::{Model, Module, Pico};
pub use picture::Picture;

/// A file that `cargo xtask dist` made.
fn dist(file: &str) -> std::path::PathBuf {
    let folder = std::env::var_os("LASTSTONE_DIST").expect("run this with `cargo xtask emulate`");
    std::path::Path::new(&folder).join(file)
}
