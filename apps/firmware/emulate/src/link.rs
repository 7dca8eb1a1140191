//! An emulator's process, and the line protocol to it: QEMU's qtest, which `pico/` imitates.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Child;

pub(crate) struct Link {
    process: Child,
    commands: Box<dyn Write>,
    replies: BufReader<Box<dyn Read>>,
    /// Lines that came unasked.
    pub(crate) notices: Vec<String>,
}

impl Link {
    pub(crate) fn new(process: Child, commands: Box<dyn Write>, replies: Box<dyn Read>) -> Self {
        Self {
            process,
            commands,
            replies: BufReader::new(replies),
            notices: Vec::new(),
        }
    }

    pub(crate) fn ask(&mut self, command: &str) -> String {
        let sent = self.commands.write_all(format!("{command}\n").as_bytes());
        sent.expect("the emulator has ended");
        for line in (&mut self.replies).lines().map_while(Result::ok) {
            if let Some(reply) = line.strip_prefix("OK") {
                return reply.trim().to_owned();
            }
            assert!(!line.starts_with("FAIL"), "`{command}`: {line}");
            self.notices.push(line);
        }
        panic!("the emulator ended during `{command}`")
    }

    pub(crate) fn read(&mut self, address: u32, length: u32) -> Vec<u8> {
        let reply = self.ask(&format!("read {address} {length}"));
        let digits = reply.trim_start_matches("0x");
        let byte = |at| u8::from_str_radix(&digits[at..at + 2], 16).expect("hexadecimal");
        (0..digits.len()).step_by(2).map(byte).collect()
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}
