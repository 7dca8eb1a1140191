//! Keeps an SSD1306 or SH1106 showing a frame, whatever happens to the wires.
//!
//! The usual crates drive one controller each, chosen at compile time, and send a whole frame at
//! once. Both controllers have page addressing, so one small driver serves either.

use super::frame::{Frame, PAGES, WIDTH};
use embedded_hal::i2c::{Error, I2c, Operation};

const ADDRESSES: [u8; 2] = [0x3C, 0x3D];
/// Also the time that a module gets to come out of its power-on reset.
const RETRY_MS: u32 = 200;
const REFRESH_MS: u32 = 100;

/// The control bytes that open a transfer.
const COMMANDS: u8 = 0x00;
const DATA: u8 = 0x40;
const ONE_DATA_BYTE: u8 = 0xC0;

/// The SH1106's RAM is this much wider than the panel, which usually shows the middle of it.
const SPARE_COLUMNS: u8 = 4;
/// Neither is a likely status of a panel that is off.
const MARKS: [u8; 2] = [0xA5, 0x9A];

const NOP: u8 = 0xE3;
const PANEL_OFF: u8 = 0xAE;
const PANEL_ON: u8 = 0xAF;
const PAGE: u8 = 0xB0;
const COLUMN_LOW: u8 = 0x00;
const COLUMN_HIGH: u8 = 0x10;

/// One start-up for both controllers, so that no wrong guess can leave a panel dark. Timing and
/// voltages keep their reset values, and the SH1106's converter is on from reset.
#[rustfmt::skip]
const START_UP: &[u8] = &[
    // An SH1106 ignores these two commands, and takes their arguments for a column.
    0x20, 0x02, // Page addressing.
    0x8D, 0x14, // Charge pump on.
    0xA8, 63,   // 64 rows,
    0xDA, 0x12, // wired to alternate sides,
    0xD3, 0,    // with no offset,
    0x40,       // from RAM line 0.
    0xA1, 0xC8, // Mirror both axes: upright with the pins at the top.
    0x81, 0x80, // Middle contrast.
    0xA4, 0xA6, // Show the RAM, not inverted.
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Controller {
    Ssd1306,
    Sh1106,
}

pub(super) struct Driver<Bus> {
    bus: Bus,
    address: u8,
    /// That of the module at `address`, while it answers.
    controller: Option<Controller>,
    /// The panel stays off until the noise in its RAM is overwritten.
    is_on: bool,
    /// The column at which the picture starts, if it is not the controller's usual one.
    pub(super) offset: Option<u8>,
    idle_ms: u32,
    refreshed_page: usize,
    said_missing: bool,
}

impl<Bus: I2c> Driver<Bus> {
    pub(super) fn new(bus: Bus) -> Self {
        Self {
            bus,
            address: 0,
            controller: None,
            is_on: false,
            offset: None,
            idle_ms: 0,
            refreshed_page: 0,
            said_missing: false,
        }
    }

    pub(super) fn is_connected(&self) -> bool {
        self.controller.is_some()
    }

    /// Does one short piece of work, if any is due.
    pub(super) fn poll(&mut self, elapsed_ms: u32, frame: &mut Frame) {
        self.idle_ms = self.idle_ms.saturating_add(elapsed_ms);
        if self.is_connected() {
            if let Err(error) = self.update(frame) {
                log!("display lost: {}", error.kind());
                (self.controller, self.idle_ms) = (None, 0);
            }
        } else if self.idle_ms >= RETRY_MS {
            self.controller = ADDRESSES.iter().find_map(|&at| self.connect(at).ok());
            (self.is_on, self.idle_ms, frame.unsent) = (false, 0, [true; PAGES]);
            match self.controller {
                Some(controller) => log!("display: {} at {=u8:#x}", controller, self.address),
                None if !self.said_missing => log!("display: none answers"),
                None => {}
            }
            self.said_missing = !self.is_connected();
        }
    }

    fn connect(&mut self, address: u8) -> Result<Controller, Bus::Error> {
        self.address = address;
        // The NOP completes a two-byte command that a bus error cut short.
        self.send(COMMANDS, &[NOP, PANEL_OFF])?;
        self.send(COMMANDS, START_UP)?;
        // Only an SH1106 lets I2C read its RAM. The status byte is no guide: modules of each kind
        // are reported with the other's. A wrong answer shifts the picture by two columns.
        for mark in MARKS {
            self.go_to(0)?;
            self.send(DATA, &[mark])?;
            self.go_to(0)?;
            self.bus.write(address, &[ONE_DATA_BYTE])?;
            // The first byte read is a dummy, and an SSD1306 may refuse to be read at all.
            let mut read = [0; 2];
            if self.bus.read(address, &mut read).is_ok() && read[1] == mark {
                return Ok(Controller::Sh1106);
            }
        }
        Ok(Controller::Ssd1306)
    }

    fn update(&mut self, frame: &mut Frame) -> Result<(), Bus::Error> {
        if let Some(page) = frame.unsent.iter().position(|&unsent| unsent) {
            self.send_page(page as u8, &frame.pages[page])?;
            frame.unsent[page] = false;
        } else if !self.is_on || self.idle_ms >= REFRESH_MS {
            // A module that lost power for an instant answers as before, but has forgotten
            // everything. Saying it all again, slowly, mends that.
            self.send(COMMANDS, START_UP)?;
            self.send(COMMANDS, &[PANEL_ON])?;
            (self.is_on, self.idle_ms) = (true, 0);
            self.refreshed_page = (self.refreshed_page + 1) % PAGES;
            frame.unsent[self.refreshed_page] = true;
        }
        Ok(())
    }

    /// Blanks any spare columns too, so that no noise shows beside a shifted picture.
    fn send_page(&mut self, page: u8, pixels: &[u8]) -> Result<(), Bus::Error> {
        let (offset, spare) = match (self.offset, self.controller) {
            (None | Some(0), Some(Controller::Ssd1306)) => (0, 0),
            (offset, _) => (offset.unwrap_or(SPARE_COLUMNS / 2), SPARE_COLUMNS),
        };
        let mut row = [0; WIDTH as usize + SPARE_COLUMNS as usize];
        row[offset.min(spare).into()..][..pixels.len()].copy_from_slice(pixels);
        self.go_to(page)?;
        self.send(DATA, &row[..pixels.len() + usize::from(spare)])
    }

    /// Goes to the first column of `page`.
    fn go_to(&mut self, page: u8) -> Result<(), Bus::Error> {
        self.send(COMMANDS, &[PAGE | page, COLUMN_LOW, COLUMN_HIGH])
    }

    fn send(&mut self, control: u8, bytes: &[u8]) -> Result<(), Bus::Error> {
        let mut writes = [Operation::Write(&[control]), Operation::Write(bytes)];
        self.bus.transaction(self.address, &mut writes)
    }
}
