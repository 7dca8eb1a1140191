//! The game on a BBC micro:bit, v1 or v2: A steps and B confirms.

#![no_std]
#![no_main]

use defmt_rtt as _;
use embedded_hal::digital::InputPin;
use laststone_demo::{MatrixConsole, Pressed};
use microbit::display::blocking::Display;
use microbit::gpio::NUM_ROWS;
use microbit::hal::Timer;
use panic_probe as _;

const ROW_MS: u32 = 1;
const SCAN_MS: u32 = ROW_MS * NUM_ROWS as u32;

#[cortex_m_rt::entry]
fn main() -> ! {
    defmt::info!("laststone on a micro:bit");
    let mut board = defmt::unwrap!(microbit::Board::take());
    let mut timer = Timer::new(board.TIMER0);
    let mut display = Display::new(board.display_pins);
    display.set_delay_ms(ROW_MS);

    let mut console = MatrixConsole::new();
    loop {
        let pressed = Pressed {
            main: board.buttons.button_a.is_low() == Ok(true),
            second: board.buttons.button_b.is_low() == Ok(true),
        };
        display.show(&mut timer, console.scan(SCAN_MS, pressed), SCAN_MS);
    }
}

/// A panic ends here too. The chip restarts by itself if a stack overflow locks it up.
#[cortex_m_rt::exception(trampoline = false)]
unsafe fn HardFault() -> ! {
    cortex_m::peripheral::SCB::sys_reset()
}
