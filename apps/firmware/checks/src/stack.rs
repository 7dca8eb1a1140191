//! Measures the stack by painting it.

use core::hint::black_box;

const PAINT: u32 = 0xC0FF_EE57;

unsafe extern "C" {
    /// The lowest word of the stack, from the runtime's linker script.
    #[cfg_attr(target_arch = "arm", link_name = "_stack_end")]
    #[cfg_attr(target_arch = "riscv32", link_name = "__estack")]
    #[cfg_attr(target_arch = "avr", link_name = "__heap_start")]
    static mut STACK_BOTTOM: u32;
}

/// Runs `work`, and gives the bytes of stack that it used; `None` if it reached the bottom.
#[inline(never)]
pub fn peak_stack<T>(work: fn() -> T) -> (T, Option<usize>) {
    let top: *mut u32;
    // SAFETY: this only reads the stack pointer.
    unsafe {
        #[cfg(target_arch = "arm")]
        core::arch::asm!("mov {}, sp", out(reg) top);
        #[cfg(target_arch = "riscv32")]
        core::arch::asm!("mv {}, sp", out(reg) top);
        #[cfg(target_arch = "avr")]
        {
            // It is a register in memory, and points at the first free byte.
            let pointer = (0x5D as *const *mut u32).read_volatile();
            top = pointer.wrapping_sub(1);
        }
    }
    let bottom = top.with_addr((&raw mut STACK_BOTTOM).addr());

    let mut word = bottom;
    while word < top {
        // SAFETY: the word is in the stack and below the stack pointer. Nothing else uses it, since
        // this loop calls nothing and no interrupt is enabled.
        unsafe { word.write_volatile(PAINT) };
        word = word.wrapping_add(1);
    }
    let result = black_box(work)();

    let mut word = bottom;
    // SAFETY: as above.
    while word < top && unsafe { word.read_volatile() } == PAINT {
        word = word.wrapping_add(1);
    }
    (
        result,
        (word > bottom).then(|| top.addr().saturating_sub(word.addr())),
    )
}

/// A checksum of an AVR's statics, which lie below its stack. A large frame can step over the paint
/// and land on them.
pub fn statics_checksum() -> u16 {
    const RAM: usize = 0x100;
    if !cfg!(target_arch = "avr") {
        return 0;
    }
    (RAM..(&raw const STACK_BOTTOM).addr()).fold(0, |sum: u16, address| {
        // SAFETY: the address is in RAM, and start-up has initialised it.
        let byte = unsafe { (address as *const u8).read_volatile() };
        sum.rotate_left(1).wrapping_add(byte.into())
    })
}
