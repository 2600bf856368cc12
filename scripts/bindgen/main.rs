//! Splits the compiled crate into the checker and its parts, and does the job of the `wasm-bindgen` command, so that
//! nobody has to install one of the right version.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;
use wasm_split_cli_support::{Options, transform};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder] = arguments.as_slice() else {
        return Err("usage: toolvet-bindgen MODULE.wasm FOLDER".into());
    };
    let folder = Path::new(folder);
    let (whole, checker) = (fs::read(module)?, folder.join("checker.wasm"));

    let mut options = Options::new(&whole);
    options.output_dir = folder;
    options.main_out_path = &checker;
    options.link_name = "./link.js";
    let files_of_parts: BTreeMap<_, _> = transform(options)?.prefetch_map.into_iter().collect();
    fs::write(folder.join("parts.json"), serde_json::to_string(&files_of_parts)?)?;

    Bindgen::new()
        .input_path(&checker)
        .web(true)?
        .typescript(true)
        // Each runtime gets the module in its own way: see `pkg/loaders`.
        .omit_default_module_path(true)
        // Replaces an instance that has trapped or grown large.
        .reset_state_function(true)
        // The parts import the memory, the function table and the stack pointer.
        .keep_lld_exports(true)
        .demangle(false)
        .generate(folder)?;
    Ok(())
}
