//! Just enough of GDB's remote protocol to run QEMU from one memory access to another.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

/// A firmware that has crashed never makes the access.
const PATIENCE: Duration = Duration::from_secs(120);

/// The numbers are GDB's kinds of watchpoint.
#[derive(Clone, Copy)]
pub(crate) enum Access {
    Write = 2,
    Read = 3,
}

pub(crate) struct Gdb(BufReader<TcpStream>);

impl Gdb {
    pub(crate) fn new(stream: TcpStream) -> Self {
        stream.set_read_timeout(Some(PATIENCE)).expect("a timeout");
        Self(BufReader::new(stream))
    }

    /// Runs the CPU, and stops it just before it next accesses the word at `address`.
    pub(crate) fn run_to(&mut self, access: Access, address: u32) {
        self.resume("c", access, address);
    }

    /// The same, but from an address that cannot be executed, so that the CPU faults first.
    pub(crate) fn fault_and_run_to(&mut self, access: Access, address: u32) {
        self.resume("ce0000001", access, address);
    }

    fn resume(&mut self, command: &str, access: Access, address: u32) {
        let watchpoint = format!("{},{address:x},4", access as u8);
        assert_eq!(self.ask(&format!("Z{watchpoint}")), "OK");
        let stop = self.ask(command);
        assert!(stop.contains("watch"), "the CPU stopped with {stop}");
        assert_eq!(self.ask(&format!("z{watchpoint}")), "OK");
    }

    fn ask(&mut self, command: &str) -> String {
        let checksum = command.bytes().fold(0, u8::wrapping_add);
        // The `+` acknowledges the reply before.
        let packet = format!("+${command}#{checksum:02x}");
        let mut reply = Vec::new();
        self.0
            .get_mut()
            .write_all(packet.as_bytes())
            .and_then(|()| self.0.skip_until(b'$'))
            .and_then(|_| self.0.read_until(b'#', &mut reply))
            .and_then(|_| self.0.read_exact(&mut [0; 2]))
            .expect("the firmware has crashed, or QEMU has ended");
        reply.pop();
        String::from_utf8_lossy(&reply).into()
    }
}
