//! Copies each block of code out of the pages, as `PAGE-NUMBER.LANGUAGE`, for the tests to include.
//! A tutorial's blocks of Rust are one program, and go together in `tutorial-PAGE.rs`.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=../../README.md\ncargo::rerun-if-changed=../../docs");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    fs::remove_dir_all(&out).and_then(|()| fs::create_dir(&out))?;
    for (name, text) in [read("../../README.md".as_ref())?].into_iter().chain(pages("../../docs")?)
    {
        for (code, number) in blocks(&text, "rust").zip(1..) {
            // `include!` takes one expression.
            fs::write(out.join(format!("{name}-{number}.rust")), format!("{{{code}}}"))?;
        }
        copy_blocks(&text, &["toml", "wgsl"], &out, &name)?;
    }
    for (name, text) in pages("../../docs/tutorials")? {
        let name = format!("tutorial-{name}");
        fs::write(out.join(format!("{name}.rs")), String::from_iter(blocks(&text, "rust")))?;
        copy_blocks(&text, &["toml", "text"], &out, &name)?;
    }
    Ok(())
}

/// A page's name and text.
fn read(page: &Path) -> io::Result<(String, String)> {
    Ok((page.file_stem().unwrap_or_default().display().to_string(), fs::read_to_string(page)?))
}

fn pages(folder: &str) -> io::Result<Vec<(String, String)>> {
    let paths = fs::read_dir(folder)?.flatten().map(|file| file.path());
    paths.filter(|path| path.extension() == Some("md".as_ref())).map(|path| read(&path)).collect()
}

fn blocks<'a>(text: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    text.split("```").filter_map(move |block| block.strip_prefix(language))
}

fn copy_blocks(text: &str, languages: &[&str], out: &Path, name: &str) -> io::Result<()> {
    for language in languages {
        for (code, number) in blocks(text, language).zip(1..) {
            fs::write(out.join(format!("{name}-{number}.{language}")), code)?;
        }
    }
    Ok(())
}
