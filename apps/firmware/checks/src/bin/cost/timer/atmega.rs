//! The ATmega328P's Timer1. It counts every 1,024 cycles, and so overflows after four seconds.

use laststone_checks::console;

const FLAGS: *mut u8 = 0x36 as _;
const CONTROL: *mut u8 = 0x81 as _;
const COUNT: *mut u16 = 0x84 as _;
const OVERFLOWED: u8 = 1;
const EVERY_1024_CYCLES: u8 = 5;

pub fn start() {
    // SAFETY: this is a register of Timer1, which nothing else uses, and a valid value for it.
    unsafe { CONTROL.write_volatile(EVERY_1024_CYCLES) }
}

pub fn ticks() -> u32 {
    // SAFETY: as above.
    let (count, flags) = unsafe { (COUNT.read_volatile(), FLAGS.read_volatile()) };
    if flags & OVERFLOWED != 0 {
        console::exit(false)
    }
    u32::from(count) * 1_024
}
