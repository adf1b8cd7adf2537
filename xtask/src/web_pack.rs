//! `web-pack MODULE PAGES FOLDER`: fills a folder with the module, compressed, the JavaScript that
//! binds it, and the pages.

use flate2::Compression;
use flate2::read::GzEncoder;
use std::error::Error;
use std::fs::{self, File};
use std::path::PathBuf;
use std::{env, io};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [module, pages, folder] = &paths[..] else {
        return Err("expected MODULE PAGES FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("trochoid").web(true)?;
    bindgen.remove_name_section(true).generate(folder)?;

    let bound = folder.join("trochoid_bg.wasm");
    // Some servers send `Content-Encoding` for a `.gz`, so it would be decompressed twice.
    let mut packed = File::create(folder.join("trochoid.wasm.gzip"))?;
    io::copy(&mut GzEncoder::new(File::open(&bound)?, Compression::best()), &mut packed)?;
    fs::remove_file(bound)?;

    for page in fs::read_dir(pages)? {
        let page = page?;
        fs::copy(page.path(), folder.join(page.file_name()))?;
    }
    Ok(())
}
