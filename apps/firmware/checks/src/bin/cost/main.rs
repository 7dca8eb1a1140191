//! Links the one workload that `LASTSTONE_WORKLOAD` names, and reports its stack, its time
//! and its longest slice. `cargo xtask size` runs it.
//!
//! Nothing here formats or panics, so any such code in the binary comes from the workload.

#![no_std]
#![no_main]

mod timer;
mod workloads;

use core::hint::black_box;
use laststone_checks::console;

const WORKLOAD: workloads::Workload = workloads::named(match option_env!("LASTSTONE_WORKLOAD") {
    Some(name) => name,
    None => "nothing",
});

#[cfg_attr(target_arch = "avr", unsafe(no_mangle))]
#[cfg_attr(not(target_arch = "avr"), laststone_checks::entry)]
fn main() -> ! {
    let (Some(()), Some(stack)) = laststone_checks::peak_stack(WORKLOAD) else {
        console::exit(false)
    };
    report(stack as u32);
    timer::start();
    black_box(WORKLOAD)();
    report(timer::ticks());
    report(timer::longest_slice());
    console::exit(true)
}

/// Prints a line in binary, which takes no division.
fn report(value: u32) {
    for bit in (0..u32::BITS).rev() {
        console::put(b'0' + (value >> bit & 1) as u8);
    }
    console::put(b'\n');
}

/// Never inlined, so that it is in the symbol table exactly when something can panic.
#[panic_handler]
#[inline(never)]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    console::exit(false)
}
