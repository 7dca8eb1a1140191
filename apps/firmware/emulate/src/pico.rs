//! A Pico in rp2040js or a Pico 2 in rp2350js, with the OLED and the faulty wires of `pico/src`.

use crate::link::Link;
use crate::{Board, Button, Log, Picture};
use std::process::{Command, Stdio};

/// Which board it is.
#[derive(Clone, Copy, Debug)]
pub enum Model {
    /// With an RP2040.
    Pico,
    /// With an RP2350.
    Pico2,
}

/// An OLED module.
#[derive(Clone, Copy, Debug)]
pub struct Module {
    /// `ssd1306` or `sh1106`.
    pub controller: &'static str,
    /// On the I2C bus.
    pub address: u8,
    /// The column of its RAM that the panel shows first.
    pub offset: u8,
    /// What its status reads as. `None` refuses every read.
    pub status: Option<u8>,
}

impl Module {
    /// The usual SSD1306.
    pub const SSD1306: Self = Self {
        controller: "ssd1306",
        address: 0x3C,
        offset: 0,
        status: Some(0x06),
    };
    /// The usual SH1106.
    pub const SH1106: Self = Self {
        controller: "sh1106",
        address: 0x3C,
        offset: 2,
        status: Some(0x08),
    };
}

/// A board running its UF2 file, with a clone's flash chip and a debugger that holds the idle core.
pub struct Pico {
    link: Link,
    log: Log,
}

impl Pico {
    /// Boots it from cold with no display, and stops before it first looks for one. The pin
    /// `jumper` is wired to ground.
    pub fn boot(model: Model, jumper: Option<u8>) -> Self {
        Self::boot_image(model, "", jumper)
    }

    /// The same for the image whose name has this `suffix`.
    pub fn boot_image(model: Model, suffix: &str, jumper: Option<u8>) -> Self {
        let name = ["pico", "pico2"][model as usize];
        let mut node = Command::new("node")
            .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/pico/target/main.js"))
            .arg(name)
            .arg(crate::dist(&format!("laststone-{name}{suffix}.uf2")))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("node");
        let (commands, replies) = node.stdin.take().zip(node.stdout.take()).expect("pipes");
        let mut board = Self {
            link: Link::new(node, Box::new(commands), Box::new(replies)),
            log: Log::new(&format!("laststone-{name}{suffix}.elf")),
        };
        if let Some(pin) = jumper {
            board.link.ask(&format!("ground {pin}"));
        }
        board.wait(50);
        board
    }

    /// Connects a freshly powered module, in place of any other.
    pub fn plug(&mut self, module: Module) {
        let (controller, address, offset) = (module.controller, module.address, module.offset);
        let status = String::from_iter(module.status.map(|status| status.to_string()));
        let command = format!("plug {controller} {address} {offset} {status}");
        self.link.ask(&command);
    }

    /// After `bytes` more, the bus suffers `unplug`, `nack`, `hold-data` or `hold-clock`.
    pub fn fail_after(&mut self, fault: &str, bytes: u32) {
        self.link.ask(&format!("fail {fault} {bytes}"));
    }

    /// Ends a `hold-clock`.
    pub fn release_clock(&mut self) {
        self.link.ask("release-clock");
    }

    /// Makes the bus as slow as a real one at 400 kHz.
    pub fn use_real_bus_speed(&mut self) {
        self.link.ask("byte-nanos 22500");
    }

    /// How often the LED has come on.
    pub fn led_flashes(&mut self) -> u32 {
        self.link.ask("led-flashes").parse().expect("a number")
    }

    /// Whether the LED is on.
    pub fn led_is_on(&mut self) -> bool {
        self.link.ask("led-is-on") == "true"
    }
}

impl Board for Pico {
    fn wait(&mut self, milliseconds: u32) {
        self.link.ask(&format!("run {milliseconds}"));
        self.log.drain(&mut self.link);
    }

    fn set(&mut self, button: Button, is_down: bool) {
        let verb = if is_down { "ground" } else { "open" };
        let pin = [15, 14][button as usize];
        self.link.ask(&format!("{verb} {pin}"));
    }

    fn crash(&mut self) {
        self.link.ask("crash");
        self.wait(2_500);
    }

    fn log(&mut self) -> &mut Log {
        &mut self.log
    }

    fn picture(&mut self) -> Picture {
        Picture::new(128, self.link.ask("picture"))
    }
}
