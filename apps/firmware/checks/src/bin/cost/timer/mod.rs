//! Time, in ticks of a 16 MHz clock.

#[cfg_attr(target_arch = "avr", path = "atmega.rs")]
#[cfg_attr(not(target_arch = "avr"), path = "nrf51.rs")]
mod chip;

pub use chip::{start, ticks};

static mut LONGEST_SLICE: u32 = 0;

/// Times one call that a main loop would wait for.
pub fn slice<T>(call: impl FnOnce() -> T) -> T {
    let before = ticks();
    let result = call();
    let longest = longest_slice().max(ticks() - before);
    // SAFETY: there is one thread, and no interrupt is enabled.
    unsafe { LONGEST_SLICE = longest };
    result
}

pub fn longest_slice() -> u32 {
    // SAFETY: as above.
    unsafe { LONGEST_SLICE }
}
