//! Binds the page's engine for its worker: `bindgen ENGINE.wasm FOLDER`.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, engine, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        bail!("run this with `cargo xtask web`");
    };
    Bindgen::new()
        .input_path(engine)
        .out_name("engine")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
