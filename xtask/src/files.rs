//! Reads and writes files, with errors that name them.

use crate::shell::{Result, root};
use std::path::Path;
use std::{fs, io};

fn about(path: &Path) -> impl Fn(io::Error) -> String {
    move |error| format!("{}: {error}", path.display())
}

pub fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).map_err(about(file))
}

pub fn write(file: &Path, text: &str) -> Result {
    fs::write(file, text).map_err(about(file))
}

/// Makes an empty folder, in place of any that was there.
pub fn empty_folder(folder: &Path) -> Result {
    fs::remove_dir_all(folder).ok();
    fs::create_dir_all(folder).map_err(about(folder))
}

/// Copies a file into a folder, under its own name.
pub fn copy(file: &Path, folder: &Path) -> Result {
    fs::create_dir_all(folder).map_err(about(folder))?;
    fs::copy(file, folder.join(file.file_name().unwrap_or_default())).map(drop).map_err(about(file))
}

/// Moves a file, and makes its new folder.
pub fn rename(from: &Path, to: &Path) -> Result {
    let moved = fs::create_dir_all(to.with_file_name("")).and_then(|()| fs::rename(from, to));
    moved.map_err(about(to))
}

/// Copies a folder's files, but not its folders.
pub fn copy_files(from: &Path, to: &Path) -> Result {
    let paths = fs::read_dir(from).map_err(about(from))?.flatten().map(|entry| entry.path());
    paths.filter(|path| path.is_file()).try_for_each(|file| copy(&file, to))
}

pub fn copy_licences(folder: &Path) -> Result {
    ["LICENSE-MIT", "LICENSE-APACHE"].iter().try_for_each(|name| copy(&root().join(name), folder))
}
