//! An I2C controller that always returns.
//!
//! The blocking driver of rp2040-hal 0.12 waits without a deadline, and reports success for a short
//! write that nobody acknowledged. A loose display would freeze the game, or go unnoticed.

use crate::Timer;
use crate::hal::gpio::bank0::{Gpio4, Gpio5};
use crate::hal::gpio::{FunctionI2c, OutputEnableOverride, OutputOverride, Pin, PullUp};
use crate::hal::pac::{I2C0, RESETS};
use embedded_hal::delay::DelayNs;
use embedded_hal::digital::InputPin;
use embedded_hal::i2c::{ErrorKind, ErrorType, I2c, NoAcknowledgeSource, Operation};

const BUS_HZ: u32 = 400_000;
/// Draining the whole FIFO takes 0.4 ms.
const DEADLINE_US: u32 = 3_000;

type Line<Gpio> = Pin<Gpio, FunctionI2c, PullUp>;

/// It needs a [`Bus::reset`] before its first use.
pub(crate) struct Bus {
    pub(crate) block: I2C0,
    pub(crate) lines: (Line<Gpio4>, Line<Gpio5>),
    pub(crate) resets: RESETS,
    pub(crate) timer: Timer,
    pub(crate) system_hz: u32,
}

impl Bus {
    pub(crate) fn reset(&mut self) {
        self.resets.reset().modify(|_, w| w.i2c0().set_bit());
        self.resets.reset().modify(|_, w| w.i2c0().clear_bit());
        while self.resets.reset_done().read().i2c0().bit_is_clear() {}
        self.free_data_line();

        // The block leaves reset as a fast-mode controller with 7-bit addresses: only timing is left.
        let (block, period) = (&self.block, self.system_hz / BUS_HZ);
        let (low, hold_300_ns) = (period * 3 / 5, self.system_hz / 3_333_333 + 1);
        // SAFETY: the block is disabled, as these registers require, and at 125 or 150 MHz each count
        // fits its field and is above the datasheet's minimum.
        unsafe {
            block.ic_fs_scl_lcnt().write(|w| w.bits(low));
            block.ic_fs_scl_hcnt().write(|w| w.bits(period - low));
            block.ic_fs_spklen().write(|w| w.bits(low / 16));
            block.ic_sda_hold().write(|w| w.bits(hold_300_ns));
        }
    }

    /// A device cut off in mid-byte holds SDA low until it has had the rest of its nine clocks.
    fn free_data_line(&mut self) {
        let (sda, scl) = &mut self.lines;
        scl.set_output_override(OutputOverride::AlwaysLow);
        for _ in 0..9 {
            if sda.as_input().is_high() == Ok(true) {
                break;
            }
            for drive in [OutputEnableOverride::Enable, OutputEnableOverride::Normal] {
                scl.set_output_enable_override(drive);
                self.timer.delay_us(5);
            }
        }
        scl.set_output_override(OutputOverride::DontInvert);
    }

    fn transfer(&self, address: u8, operations: &mut [Operation<'_>]) -> Result<(), ErrorKind> {
        let mut left: usize = operations.iter().map(length).sum();
        if left == 0 {
            // The block cannot send an address alone.
            return Err(ErrorKind::Other);
        }
        self.block.ic_enable().write(|w| w.enable().disabled());
        // SAFETY: the block is disabled, and the field takes any 7-bit address.
        unsafe { self.block.ic_tar().write(|w| w.bits(address.into())) };
        self.block.ic_clr_intr().read();
        self.block.ic_enable().write(|w| w.enable().enabled());

        let mut queue = |byte: Option<u8>| {
            self.wait(|block| block.ic_status().read().tfnf().bit())?;
            left -= 1;
            self.block.ic_data_cmd().write(|w| {
                w.stop().bit(left == 0).cmd().bit(byte.is_none());
                // SAFETY: the field takes any byte.
                unsafe { w.dat().bits(byte.unwrap_or(0)) }
            });
            Ok(())
        };
        for operation in operations {
            match operation {
                Operation::Write(bytes) => bytes.iter().try_for_each(|&byte| queue(Some(byte)))?,
                Operation::Read(bytes) => {
                    for byte in bytes.iter_mut() {
                        queue(None)?;
                        self.wait(|block| block.ic_status().read().rfne().bit())?;
                        *byte = self.block.ic_data_cmd().read().dat().bits();
                    }
                }
            }
        }
        self.wait(|block| block.ic_raw_intr_stat().read().stop_det().bit())
    }

    fn wait(&self, is_ready: impl Fn(&I2C0) -> bool) -> Result<(), ErrorKind> {
        let start = self.timer.get_counter_low();
        loop {
            // Read first: an abort ends in a stop too, which must not pass for success.
            let ready = is_ready(&self.block);
            if self.block.ic_raw_intr_stat().read().tx_abrt().bit() {
                let source = self.block.ic_tx_abrt_source().read();
                return Err(match source.arb_lost().bit() {
                    true => ErrorKind::ArbitrationLoss,
                    false => ErrorKind::NoAcknowledge(NoAcknowledgeSource::Unknown),
                });
            } else if ready {
                return Ok(());
            } else if self.timer.get_counter_low().wrapping_sub(start) > DEADLINE_US {
                return Err(ErrorKind::Bus);
            }
        }
    }
}

fn length(operation: &Operation<'_>) -> usize {
    match operation {
        Operation::Read(bytes) => bytes.len(),
        Operation::Write(bytes) => bytes.len(),
    }
}

impl ErrorType for Bus {
    type Error = ErrorKind;
}

impl I2c for Bus {
    fn transaction(&mut self, address: u8, parts: &mut [Operation<'_>]) -> Result<(), ErrorKind> {
        self.transfer(address, parts).inspect_err(|_| {
            // The block follows an abort with a stop: let it out before the reset.
            self.timer.delay_us(50);
            self.reset();
        })
    }
}
