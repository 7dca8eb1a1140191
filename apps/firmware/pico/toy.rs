//! The main loop of a Pico or a Pico 2.
//!
//! The OLED is on GP4 (SDA) and GP5 (SCL). The button joins GP15 to ground, and an optional second
//! one GP14. A wire from GP10, GP11 or GP12 to ground sets the OLED's column offset.

use crate::bus::Bus;
use crate::hal::fugit::MicrosDurationU32;
use crate::hal::{Clock, Sio, Watchdog, clocks, gpio, pac};
use crate::{BOARD, TIMER, start_timer};
use cortex_m::peripheral::syst::SystClkSource;
use defmt_rtt as _;
use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{InputPin, OutputPin};
use laststone_demo::{OledConsole, Pressed};
use panic_probe as _;

const CRYSTAL_HZ: u32 = 12_000_000;
const POLLS_PER_SECOND: u32 = 500;
/// A panic or a hang restarts the toy after this long. It is far more than any answer takes.
const WATCHDOG_US: u32 = 2_000_000;

pub(crate) fn run() -> ! {
    defmt::info!("laststone on a {=str}", BOARD);
    let mut chip = defmt::unwrap!(pac::Peripherals::take());
    let mut watchdog = Watchdog::new(chip.WATCHDOG);
    let Ok(clocks) = clocks::init_clocks_and_plls(
        CRYSTAL_HZ,
        chip.XOSC,
        chip.CLOCKS,
        chip.PLL_SYS,
        chip.PLL_USB,
        &mut chip.RESETS,
        &mut watchdog,
    ) else {
        defmt::panic!("the clocks did not start")
    };
    let system_hz = clocks.system_clock.freq().to_Hz();
    watchdog.start(MicrosDurationU32::from_ticks(WATCHDOG_US));

    // SAFETY: the chips name this field of `chip` differently, and nothing takes it from there.
    // The HAL keeps the first handle, and never touches the register that the second one writes.
    let (timer, registers) = unsafe { (TIMER::steal(), TIMER::steal()) };
    let mut timer = start_timer(timer, &mut chip.RESETS, &clocks);
    // Otherwise the timer stands still while a debugger holds the idle core.
    registers
        .dbgpause()
        .write(|w| w.dbg0().clear_bit().dbg1().clear_bit());

    let bank = Sio::new(chip.SIO).gpio_bank0;
    let pins = gpio::Pins::new(chip.IO_BANK0, chip.PADS_BANK0, bank, &mut chip.RESETS);
    let mut main_button = pins.gpio15.into_pull_up_input();
    let mut second_button = pins.gpio14.into_pull_up_input();
    let mut led = pins.gpio25.into_push_pull_output();
    let mut bus = Bus {
        block: chip.I2C0,
        lines: (pins.gpio4.reconfigure(), pins.gpio5.reconfigure()),
        resets: chip.RESETS,
        timer,
        system_hz,
    };
    bus.reset();
    let mut console = OledConsole::new(bus);

    let jumpers = [
        (pins.gpio10.into_pull_up_input().into_dyn_pin(), 0),
        (pins.gpio11.into_pull_up_input().into_dyn_pin(), 2),
        (pins.gpio12.into_pull_up_input().into_dyn_pin(), 4),
    ];
    // An open pin needs time to follow its pull-up.
    timer.delay_us(100);
    for (mut jumper, offset) in jumpers {
        if jumper.is_low() == Ok(true) {
            console = console.with_column_offset(offset);
        }
    }

    let mut wake = defmt::unwrap!(cortex_m::Peripherals::take()).SYST;
    wake.set_clock_source(SystClkSource::Core);
    wake.set_reload(system_hz / POLLS_PER_SECOND - 1);
    wake.clear_current();
    wake.enable_interrupt();
    wake.enable_counter();

    let mut before = 0;
    loop {
        let now = timer.get_counter().duration_since_epoch().to_millis();
        let pressed = Pressed {
            main: main_button.is_low() == Ok(true),
            second: second_button.is_low() == Ok(true),
        };
        let Ok(()) = led.set_state(console.poll((now - before) as u32, pressed));
        before = now;
        watchdog.feed();
        cortex_m::asm::wfi();
    }
}

/// Only ends the main loop's sleep.
#[cortex_m_rt::exception]
fn SysTick() {}
