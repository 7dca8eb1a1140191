//! The laststone toy: play against a robot, or ask who wins.
//!
//! A board reads its buttons and hands them to one of two consoles: [`OledConsole`] drives a
//! 128x64 OLED over I2C, and [`MatrixConsole`] says which of 5x5 LEDs to light.

#![no_std]
#![forbid(unsafe_code)]

/// `defmt::info!`, or nothing without the `defmt` feature.
macro_rules! log {
    ($format:literal $(, $value:expr)*) => {{
        #[cfg(feature = "defmt")]
        defmt::info!($format $(, $value)*);
        $(let _ = &$value;)*
    }};
}

mod app;
mod buttons;
mod display;
mod game;
mod kind;
mod matrix;
mod oled;

#[doc(hidden)]
pub use app::Shortcut;
pub use buttons::Pressed;
pub use display::Display;
pub use game::{MOST_MOVES, Position};
pub use matrix::MatrixConsole;
pub use oled::OledConsole;
