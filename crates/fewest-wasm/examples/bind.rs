//! Writes a WebAssembly module into a folder, with the JavaScript that calls it and the page's phrases. As a
//! part of this workspace it always has the same version of wasm-bindgen as the module, which
//! an installed tool would not.

use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("give the module and the folder".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen
        .input_path(module)
        .out_name("fewest")
        .no_modules(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    std::fs::write(Path::new(folder).join("phrases.js"), fewest_text::page_script())?;
    Ok(())
}
