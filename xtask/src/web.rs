//! The viewer for browsers: a folder of static files, a server for it, and its tests.

use crate::files::copy_files;
use crate::install::{self, Packages};
use crate::shell::{Result, cargo, command, has, root, run, tool_folder};
use crate::target::Target;
use crate::venv::{PYTHON, Venv};
use crate::viewer;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const TRIPLE: &str = "wasm32-unknown-unknown";

const CHROMIUM: Packages = Packages { apt: "chromium", dnf: "chromium", pacman: "chromium" };
const FIREFOX: Packages = Packages { apt: "firefox-esr", dnf: "firefox", pacman: "firefox" };
const BROWSERS: [&str; 3] = ["chromium", "chromium-browser", "google-chrome"];

/// Builds the folder, and gives its path.
pub fn build() -> Result<PathBuf> {
    let (built, folder) = (root().join("target"), root().join("target").join("www"));
    run(&mut wasm_cargo("rustc --crate-type cdylib")?)?;
    fs::remove_dir_all(&folder).ok();
    bind("viewer", "web", &built.join(TRIPLE).join("web/wave_cli.wasm"), &folder)?;
    copy_files(&root().join("wave-cli/web"), &folder)?;
    eprintln!("The pages are in {}", folder.display());
    Ok(folder)
}

/// Runs `web-pack`, built in this profile. Only a large module repays optimising it.
pub fn bind(kind: &str, profile: &str, module: &Path, folder: &Path) -> Result {
    let mut pack = cargo("run --package xtask --bin web-pack --features web-pack --profile");
    // In a shared folder, the packer and the module would each rebuild the other's macros.
    pack.arg(profile).arg("--target-dir").arg(tool_folder("web-pack"));
    run(pack.args(["--", kind]).arg(module).arg(folder))
}

/// Builds the folder and serves it on localhost, until interrupted.
pub fn serve(port: &str) -> Result {
    let port: u16 = port.parse().map_err(|_| format!("PORT must be 0 to 65535, got {port:?}"))?;
    let folder = build()?;
    run(command(PYTHON, &format!("-m http.server {port} --bind 127.0.0.1 --directory")).arg(folder))
}

/// The name of Chromium's program.
pub fn ensure_browser() -> Result<&'static str> {
    ensure_program("Chromium", &BROWSERS, &CHROMIUM)
}

/// The first of `names` that is installed, once one is.
fn ensure_program(what: &str, names: &[&'static str], packages: &Packages) -> Result<&'static str> {
    let find = || names.iter().copied().find(|name| has(name));
    if find().is_none() {
        install::system(what, packages)?;
    }
    find().ok_or(format!("{what} is not on the PATH"))
}

pub fn check() -> Result {
    let browser = ensure_browser()?;
    let firefox = ensure_program("Firefox", &["firefox-esr", "firefox"], &FIREFOX)?;
    viewer::ensure_display()?;
    let venv = Venv::tool("web", "pillow playwright pytest websockets")?;
    let mut pytest =
        venv.python("-B -m pytest -p no:cacheprovider -v --durations=5 wave-cli/tests/web");
    pytest.env("TROCHOID_FIREFOX", firefox);
    run(pytest.env("TROCHOID_WWW", build()?).env("TROCHOID_BROWSER", browser))
}

/// A cargo command on the viewer's library, for a browser.
pub fn wasm_cargo(args: &str) -> Result<Command> {
    let args = format!("{args} --package wave-cli --lib --profile web");
    let mut cargo = Target::ensure(TRIPLE)?.cargo(&args);
    cargo.arg("--target-dir").arg(root().join("target"));
    cargo.env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", "-C target-feature=+simd128");
    Ok(cargo)
}
