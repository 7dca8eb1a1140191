//! Gives every 32-bit CPU 16 KB of RAM, at the addresses of the QEMU machine that runs it.

use std::{env, error::Error, fs};

const ARM: &str = "
MEMORY {
    FLASH : ORIGIN = 0, LENGTH = 128K
    RAM : ORIGIN = 0x20000000, LENGTH = 16K
}
";

const RISCV: &str = r#"
MEMORY {
    FLASH : ORIGIN = 0x80000000, LENGTH = 128K
    RAM : ORIGIN = 0x80100000, LENGTH = 16K
}
REGION_ALIAS("REGION_TEXT", FLASH);
REGION_ALIAS("REGION_RODATA", FLASH);
REGION_ALIAS("REGION_DATA", RAM);
REGION_ALIAS("REGION_BSS", RAM);
REGION_ALIAS("REGION_HEAP", RAM);
REGION_ALIAS("REGION_STACK", RAM);
"#;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("CARGO_CFG_TARGET_ARCH")? == "avr" {
        // avr-gcc knows the chip's memory.
        return Ok(());
    }
    let out = env::var("OUT_DIR")?;
    let is_arm = env::var("CARGO_CFG_TARGET_ARCH")? == "arm";
    fs::write(format!("{out}/memory.x"), if is_arm { ARM } else { RISCV })?;
    println!("cargo::rustc-link-search={out}");
    if !is_arm {
        println!("cargo::rustc-link-arg=-Tmemory.x");
    }
    println!("cargo::rustc-link-arg=-Tlink.x");
    Ok(())
}
