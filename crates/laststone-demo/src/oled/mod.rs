//! The toy on a 128x64 OLED.

mod art;
mod driver;
mod frame;
mod screens;
#[cfg(test)]
mod tests;

use crate::app::{App, Shortcut};
use crate::buttons::{Buttons, Hold, Pressed};
use crate::display::Display;
use crate::game::OWN;
use driver::Driver;
use embedded_hal::digital::PinState;
use embedded_hal::i2c::I2c;
use frame::Frame;

const LED_BLINK_MS: u32 = 256;

/// Play and Ask, on an SSD1306 or SH1106 at address 0x3C or 0x3D.
pub struct OledConsole<Bus> {
    app: App,
    buttons: Buttons,
    driver: Driver<Bus>,
    frame: Frame,
    drawn_hold: Hold,
    dark_ms: u32,
}

impl<Bus: I2c> OledConsole<Bus> {
    /// Starts at the first screen. The display need not be there yet.
    pub fn new(bus: Bus) -> Self {
        let mut console = Self {
            app: App::new(Display::Oled, OWN),
            buttons: Buttons::new(),
            driver: Driver::new(bus),
            frame: Frame::new(),
            drawn_hold: Hold::default(),
            dark_ms: 0,
        };
        console.draw(true);
        console
    }

    /// Starts the picture at this column of the controller's RAM, in place of 0 on an SSD1306 and
    /// 2 on an SH1106. It is for a module whose picture is shifted. More than 4 counts as 4.
    #[must_use]
    pub fn with_column_offset(mut self, offset: u8) -> Self {
        self.driver.offset = Some(offset);
        self
    }

    /// Follows the buttons and sends the display at most one eighth of a picture, so that it returns
    /// within a few milliseconds. Call it every 5 ms or sooner.
    ///
    /// Returns the state of an LED that blinks while the display does not answer. The game stands
    /// still meanwhile, so that nobody moves blind.
    pub fn poll(&mut self, elapsed_ms: u32, pressed: Pressed) -> PinState {
        let gesture = self.buttons.poll(elapsed_ms, pressed);
        if self.driver.is_connected() {
            let (page, is_held) = (screens::rule_page(&self.app), self.buttons.is_held());
            let changed = self.app.advance(elapsed_ms, gesture, is_held);
            self.draw(changed || screens::rule_page(&self.app) != page);
            self.dark_ms = 0;
        } else {
            self.dark_ms = self.dark_ms.wrapping_add(elapsed_ms);
        }
        self.driver.poll(elapsed_ms, &mut self.frame);
        PinState::from(self.dark_ms / LED_BLINK_MS % 2 == 1)
    }

    #[doc(hidden)]
    pub fn follow(&mut self, shortcut: Shortcut) {
        self.app.follow(shortcut);
        self.draw(true);
    }

    fn draw(&mut self, screen_changed: bool) {
        let hold = self.buttons.hold();
        if screen_changed {
            screens::draw(&mut self.frame, &self.app);
        }
        if screen_changed || hold != self.drawn_hold {
            screens::draw_footer(&mut self.frame, &self.app, hold);
            self.drawn_hold = hold;
        }
    }
}
