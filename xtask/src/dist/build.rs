//! Builds the archives of the command and of the C SDK. Each holds one folder, named as it is.

use crate::shell::{self, Result, cargo, root, run};
use crate::{c, cross, files};
use std::path::{Path, PathBuf};

pub fn command() -> Result<PathBuf> {
    let (target, folder) = (root().join("target"), staging("trochoid", "linux")?);
    run(cargo("build --locked --release --package wave-cli --target-dir").arg(&target))?;
    files::copy(&target.join("release/trochoid"), &folder)?;
    run(shell::command("strip", "").arg(folder.join("trochoid")))?;
    files::copy_licences(&folder)?;
    archive(&folder, "tar.gz")
}

pub fn c_linux() -> Result<PathBuf> {
    let folder = staging("trochoid-sdk", "linux")?;
    let build = root().join("target/cmake-dist-linux");
    c::install_with(&build, &folder, "-DCMAKE_INSTALL_LIBDIR=lib", &[])?;
    archive(&folder, "tar.gz")
}

pub fn c_windows() -> Result<PathBuf> {
    let (target, folder) = (cross::ensure_mingw()?, staging("trochoid-sdk", "windows-mingw")?);
    let build = root().join("target/cmake-dist-windows");
    c::install_with(&build, &folder, cross::WINDOWS, &target.variables())?;
    archive(&folder, "zip")
}

/// An empty folder with the archive's name.
fn staging(product: &str, system: &str) -> Result<PathBuf> {
    let name = format!("{product}-{}-x86_64-{system}", env!("CARGO_PKG_VERSION"));
    let folder = root().join("target").join("staging").join(name);
    files::empty_folder(&folder)?;
    Ok(folder)
}

/// Packs a folder beside itself. The extension is `tar.gz` or `zip`.
pub fn archive(folder: &Path, extension: &str) -> Result<PathBuf> {
    let (file, name) = (folder.with_added_extension(extension), folder.file_name());
    let (mut packer, options) = match extension {
        "zip" => (shell::command("cmake", "-E tar cf"), "--format=zip"),
        _ => (shell::command("tar", "--owner=0 --group=0 -czf"), "--sort=name"),
    };
    run(packer.arg(&file).arg(options).args(name).current_dir(folder.with_file_name("")))?;
    Ok(file)
}
