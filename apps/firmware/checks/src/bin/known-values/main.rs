//! The core's known values, on a microcontroller. `cargo xtask cross` runs it.
//!
//! The AVR's flash holds one case at a time: the one whose index is in `LASTSTONE_CASE`.

#![no_std]
#![no_main]

mod cases;
mod example;
mod game_loop;
mod games;
mod owned;

use laststone_checks::{console, peak_stack, statics_checksum};

const INDEX: usize = match option_env!("LASTSTONE_CASE") {
    Some(digits) => match usize::from_str_radix(digits, 10) {
        Ok(index) => index,
        Err(_) => panic!("LASTSTONE_CASE must be a number"),
    },
    None => 0,
};

/// A copy of the one case, since a slice of them all would link them all.
const CHOSEN: &[(&str, cases::Case)] = match (cfg!(target_arch = "avr"), INDEX < cases::ALL.len()) {
    (false, _) => cases::ALL,
    (true, true) => &[cases::ALL[INDEX % cases::ALL.len()]],
    (true, false) => &[],
};

#[cfg_attr(target_arch = "avr", unsafe(no_mangle))]
#[cfg_attr(not(target_arch = "avr"), laststone_checks::entry)]
fn main() -> ! {
    for &(name, case) in CHOSEN {
        print(name);
        // No case has a static that changes.
        let statics = statics_checksum();
        let (result, stack) = peak_stack(case);
        let stack = stack.filter(|_| statics_checksum() == statics);
        result.unwrap();
        print(": ok, in ");
        print_number(stack.expect("out of RAM"));
        print(" B of stack\n");
    }
    console::exit(true)
}

/// Formatting would take a quarter of the AVR's flash.
fn print(text: &str) {
    text.bytes().for_each(console::put);
}

fn print_number(number: usize) {
    if number >= 10 {
        print_number(number / 10);
    }
    console::put(b'0' + (number % 10) as u8);
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    if let Some(place) = info.location() {
        print(": failed in ");
        print(place.file());
        print(", line ");
        print_number(place.line() as usize);
        print("\n");
    }
    #[cfg(not(target_arch = "avr"))]
    semihosting::println!("{}", info.message());
    console::exit(false)
}
