//! `wasm-bindgen` must have the very version that the engine was built with, which one lock file ensures.

use anyhow::{Context, Result};

fn main() -> Result<()> {
    let [wasm, folder] = [1, 2].map(|index| std::env::args().nth(index).context("give the .wasm file and a folder"));
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(wasm?)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate(folder?)
}
