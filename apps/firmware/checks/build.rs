//! Gives every 32-bit CPU 16 KB of RAM, at the addresses of the QEMU machine that runs it.

use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=memory");
    let (cpu, out) = (env::var("CARGO_CFG_TARGET_ARCH")?, env::var("OUT_DIR")?);
    match cpu.as_str() {
        // avr-gcc knows the chip's memory.
        "avr" => return Ok(()),
        "riscv32" => println!("cargo::rustc-link-arg=-Tmemory.x"),
        _ => {}
    }
    fs::copy(format!("memory/{cpu}.x"), format!("{out}/memory.x"))?;
    println!("cargo::rustc-link-search={out}");
    println!("cargo::rustc-link-arg=-Tlink.x");
    Ok(())
}
