//! Writes the JavaScript that binds a WebAssembly module.
//!
//! `web-pack viewer MODULE FOLDER` also compresses the module, and `web-pack npm MODULE FOLDER` also
//! writes its types.

use flate2::Compression;
use flate2::read::GzEncoder;
use std::error::Error;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, io};
use wasm_bindgen_cli_support::Bindgen;

type Result = std::result::Result<(), Box<dyn Error>>;

fn main() -> Result {
    let words: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let usage = "expected viewer or npm, MODULE and FOLDER";
    let [kind, module, folder] = &words[..] else { return Err(usage.into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.remove_name_section(true);
    match kind.to_str() {
        Some("viewer") => viewer(bindgen, folder),
        Some("npm") => npm(bindgen, folder),
        _ => Err(usage.into()),
    }
}

fn viewer(mut bindgen: Bindgen, folder: &Path) -> Result {
    bindgen.out_name("trochoid").generate(folder)?;
    let bound = folder.join("trochoid_bg.wasm");
    // Some servers send `Content-Encoding` for a `.gz`, so it would be decompressed twice.
    let mut packed = File::create(folder.join("trochoid.wasm.gzip"))?;
    io::copy(&mut GzEncoder::new(File::open(&bound)?, Compression::best()), &mut packed)?;
    Ok(fs::remove_file(bound)?)
}

fn npm(mut bindgen: Bindgen, folder: &Path) -> Result {
    bindgen.out_name("bindings").typescript(true).omit_default_module_path(false);
    bindgen.generate(folder)?;
    // The package loads its module itself, so the loader's types are left out.
    let types = fs::read_to_string(folder.join("bindings.d.ts"))?;
    let (api, _) = types.split_once("export type InitInput").ok_or("the loader has no types")?;
    let library = "/// <reference lib=\"esnext.disposable\" />";
    fs::write(folder.join("index.d.ts"), format!("{library}\n{api}"))?;
    fs::remove_file(folder.join("bindings.d.ts"))?;
    Ok(fs::remove_file(folder.join("bindings_bg.wasm.d.ts"))?)
}
