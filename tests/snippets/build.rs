//! Copies each block of code out of the pages, as `PAGE-NUMBER.LANGUAGE`, for the tests to include.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=../../README.md\ncargo::rerun-if-changed=../../docs");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    fs::remove_dir_all(&out).and_then(|()| fs::create_dir(&out))?;
    copy_blocks("../../README.md".as_ref(), &out)?;
    for page in fs::read_dir("../../docs")? {
        let page = page?.path();
        if page.extension().is_some_and(|extension| extension == "md") {
            copy_blocks(&page, &out)?;
        }
    }
    Ok(())
}

fn copy_blocks(page: &Path, out: &Path) -> io::Result<()> {
    let (text, name) = (fs::read_to_string(page)?, page.file_stem().unwrap_or_default().display());
    for language in ["rust", "toml", "wgsl"] {
        let blocks = text.split("```").filter_map(|block| block.strip_prefix(language));
        for (code, number) in blocks.zip(1..) {
            // `include!` takes one expression.
            let code = if language == "rust" { format!("{{{code}}}") } else { code.into() };
            fs::write(out.join(format!("{name}-{number}.{language}")), code)?;
        }
    }
    Ok(())
}
