//! A micro:bit v1 in QEMU, advanced one scan of its LEDs at a time.

use crate::gdb::{Access, Gdb};
use crate::link::Link;
use crate::{Board, Button, Log, Picture};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::{thread, time::Duration};

const SCAN_MS: u32 = 3;
/// A multiple of the firmware's dimming cycle.
const SCANS_IN_A_PICTURE: u8 = 4;
const GPIO_OUTSET: u32 = 0x5000_0508;
const GPIO_IN: u32 = 0x5000_0510;

/// Each LED's row pin (lit when high) and column pin (lit when low), as the board is wired.
const WIRING: [[(u32, u32); 5]; 5] = [
    [(13, 4), (14, 7), (13, 5), (14, 8), (13, 6)],
    [(15, 7), (15, 8), (15, 9), (15, 10), (15, 11)],
    [(14, 5), (13, 12), (14, 6), (15, 12), (14, 4)],
    [(13, 11), (13, 10), (13, 9), (13, 8), (13, 7)],
    [(15, 6), (14, 10), (15, 4), (14, 9), (15, 5)],
];

/// A micro:bit v1 running `laststone-microbit-v1.hex`.
pub struct Microbit {
    link: Link,
    gdb: Gdb,
    log: Log,
    high_pins: u32,
}

impl Microbit {
    /// Boots the image whose name has this `suffix`, with neither button down.
    pub fn boot(suffix: &str) -> Self {
        let [qtest, gdb] = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").expect("a port"));
        let port = |listener: &TcpListener| listener.local_addr().expect("an address").port();
        let (qtest_port, gdb_port) = (port(&qtest), port(&gdb));
        let arguments = format!(
            "-M microbit -accel tcg -icount shift=10 -S -display none -serial none -monitor none \
             -qtest tcp:127.0.0.1:{qtest_port},nodelay=on -qtest-log none \
             -gdb chardev:gdb -chardev socket,id=gdb,host=127.0.0.1,port={gdb_port},nodelay=on \
             -device loader,file=laststone-microbit-v1{suffix}.hex"
        );
        let mut qemu = Command::new("qemu-system-arm")
            .args(arguments.split(' '))
            .current_dir(crate::dist(""))
            .stdin(Stdio::null())
            .spawn()
            .expect("qemu-system-arm");
        let [qtest, gdb] = [qtest, gdb].map(|listener| accept(&listener, &mut qemu));
        let commands = Box::new(qtest.try_clone().expect("a socket"));
        let mut board = Self {
            link: Link::new(qemu, commands, Box::new(qtest)),
            gdb: Gdb::new(gdb),
            log: Log::new(&format!("laststone-microbit-v1{suffix}.elf")),
            high_pins: 0,
        };
        board.link.ask("irq_intercept_out /machine/nrf51");
        board.settle();
        board
    }

    /// QEMU's reset forgets the buttons' levels.
    fn settle(&mut self) {
        self.set(Button::Main, false);
        self.set(Button::Second, false);
        self.wait(60);
    }

    /// Runs from one reading of the buttons to the next, and tells which LEDs were lit between.
    fn scan(&mut self) -> [[bool; 5]; 5] {
        self.gdb.run_to(Access::Write, GPIO_OUTSET);
        self.gdb.run_to(Access::Read, GPIO_IN);
        // Any reply comes after the notices of the pins that have changed.
        self.link.ask("endianness");

        let mut lit = [[false; 5]; 5];
        for notice in self.link.notices.drain(..) {
            let pin = |number: &str| 1 << number.parse::<u32>().expect("a pin");
            match notice.split(' ').collect::<Vec<_>>()[..] {
                ["IRQ", "raise", number] => self.high_pins |= pin(number),
                ["IRQ", "lower", number] => self.high_pins &= !pin(number),
                _ => panic!("QEMU said {notice}"),
            }
            for (led, (row, column)) in lit.as_flattened_mut().iter_mut().zip(WIRING.as_flattened())
            {
                *led |= self.high_pins >> row & 1 == 1 && self.high_pins >> column & 1 == 0;
            }
        }
        lit
    }
}

fn accept(listener: &TcpListener, qemu: &mut Child) -> TcpStream {
    listener.set_nonblocking(true).expect("a socket");
    loop {
        if let Ok((stream, _)) = listener.accept() {
            stream.set_nonblocking(false).expect("a socket");
            stream.set_nodelay(true).expect("a socket");
            return stream;
        }
        assert!(matches!(qemu.try_wait(), Ok(None)), "QEMU did not start");
        thread::sleep(Duration::from_millis(5));
    }
}

impl Board for Microbit {
    fn wait(&mut self, milliseconds: u32) {
        for _ in 0..milliseconds.div_ceil(SCAN_MS) {
            self.scan();
        }
        self.log.drain(&mut self.link);
    }

    fn set(&mut self, button: Button, is_down: bool) {
        let (pin, level) = ([17, 26][button as usize], u8::from(!is_down));
        let command = format!("set_irq_in /machine/nrf51 unnamed-gpio-in {pin} {level}");
        self.link.ask(&command);
    }

    fn crash(&mut self) {
        self.gdb.fault_and_run_to(Access::Write, GPIO_OUTSET);
        self.settle();
    }

    fn log(&mut self) -> &mut Log {
        &mut self.log
    }

    /// `#` is an LED that was lit in each of four scans, and `+` one that was lit in some.
    fn picture(&mut self) -> Picture {
        let scans: Vec<_> = (0..SCANS_IN_A_PICTURE).map(|_| self.scan()).collect();
        let led = |at: usize| match scans.iter().filter(|scan| scan.as_flattened()[at]).count() {
            0 => '.',
            lit if lit == scans.len() => '#',
            _ => '+',
        };
        Picture::new(5, (0..25).map(led).collect())
    }
}
