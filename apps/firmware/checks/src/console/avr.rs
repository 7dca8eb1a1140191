//! Output and exit through the ATmega328P's serial port.

const STATUS: *mut u8 = 0xC0 as _;
const CONTROL: *mut u8 = 0xC1 as _;
const DATA: *mut u8 = 0xC6 as _;
const HAS_ROOM: u8 = 1 << 5;
const TRANSMIT: u8 = 1 << 3;

/// Writes one byte.
pub fn put(byte: u8) {
    // SAFETY: these are registers of USART0, which nothing else uses, and valid values for them.
    unsafe {
        CONTROL.write_volatile(TRANSMIT);
        while STATUS.read_volatile() & HAS_ROOM == 0 {}
        DATA.write_volatile(byte);
    }
}

/// Ends the run. simavr has no exit status, so xtask stops it at this line.
pub fn exit(passed: bool) -> ! {
    put(b'=');
    put(b'0' + u8::from(!passed));
    put(b'\n');
    loop {
        core::hint::spin_loop();
    }
}
