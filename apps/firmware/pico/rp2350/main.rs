//! The game on a Raspberry Pi Pico 2: what is particular to its RP2350.

#![no_std]
#![no_main]

#[path = "../bus.rs"]
mod bus;
#[path = "../toy.rs"]
mod toy;

use hal::block::ImageDef;
use hal::clocks::ClocksManager;
use hal::pac::{RESETS, TIMER0 as TIMER};
use rp235x_hal as hal;

type Timer = hal::Timer<hal::timer::CopyableTimer0>;

const BOARD: &str = "Pico 2";

#[unsafe(link_section = ".image_def")]
#[used]
static IMAGE_DEF: ImageDef = ImageDef::secure_exe();

#[hal::entry]
fn main() -> ! {
    toy::run()
}

fn start_timer(timer: TIMER, resets: &mut RESETS, clocks: &ClocksManager) -> Timer {
    Timer::new_timer0(timer, resets, clocks)
}
