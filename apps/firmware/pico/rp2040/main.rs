//! The game on a Raspberry Pi Pico: what is particular to its RP2040.

#![no_std]
#![no_main]

#[path = "../bus.rs"]
mod bus;
#[path = "../toy.rs"]
mod toy;

use hal::Timer;
use hal::clocks::ClocksManager;
use hal::pac::{RESETS, TIMER};
use rp2040_hal as hal;

const BOARD: &str = "Pico";

/// Slower than the loader for the Pico's own flash chip, but it suits those of clones too.
#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_GENERIC_03H;

#[hal::entry]
fn main() -> ! {
    toy::run()
}

fn start_timer(timer: TIMER, resets: &mut RESETS, clocks: &ClocksManager) -> Timer {
    Timer::new(timer, resets, clocks)
}
