//! People use the boards. `cargo xtask emulate` runs this.

mod heaps;
mod microbit;
mod person;
mod pico;
mod referee;
