//! Output and exit through the emulator.

/// Writes one byte.
pub fn put(byte: u8) {
    semihosting::sys::arm_compat::sys_writec(byte);
}

/// Ends the run.
pub fn exit(passed: bool) -> ! {
    semihosting::process::exit((!passed).into())
}
