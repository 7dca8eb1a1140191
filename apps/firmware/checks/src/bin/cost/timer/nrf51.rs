//! The nRF51's TIMER0.

const START: *mut u32 = 0x4000_8000 as _;
const CAPTURE: *mut u32 = 0x4000_8040 as _;
const WIDTH: *mut u32 = 0x4000_8508 as _;
const PRESCALER: *mut u32 = 0x4000_8510 as _;
const CAPTURED: *mut u32 = 0x4000_8540 as _;

pub fn start() {
    // SAFETY: these are registers of TIMER0, which nothing else uses, and valid values for them.
    unsafe {
        WIDTH.write_volatile(3);
        PRESCALER.write_volatile(0);
        START.write_volatile(1);
    }
}

pub fn ticks() -> u32 {
    // SAFETY: as above.
    unsafe {
        CAPTURE.write_volatile(1);
        CAPTURED.read_volatile()
    }
}
