//! The Godot add-on: its zip, and its tests in a project that has only that.

use crate::outside::Outside;
use crate::shell::{Result, cargo, command, has, root, run};
use crate::{c, cross, dist, files, viewer};
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

const OTHER_PLATFORMS: &str = "To add a platform, run `cargo build --release` in integrations/godot \
    on it, put the library in addons/trochoid/bin, and give it a line in trochoid.gdextension, such as \
    macos = \"bin/libtrochoid_godot.dylib\".";

fn source() -> PathBuf {
    root().join("integrations/godot")
}

/// Makes a cargo command build the add-on, which is a workspace of its own.
fn in_workspace(mut cargo: Command) -> Command {
    cargo.current_dir(source()).env("CARGO_TARGET_DIR", root().join("target/godot"));
    cargo
}

/// Builds the zip, and returns its path.
pub fn build() -> Result<PathBuf> {
    if !cross::has_cross_compilers() {
        return Err(format!("the zip is built only on Linux on x86-64. {OTHER_PLATFORMS}"));
    }
    // CMake packs the zip.
    c::ensure_cmake()?;
    let (built, addons) = (root().join("target/godot"), root().join("target/staging/addons"));
    let addon = addons.join("trochoid");
    files::empty_folder(&addons)?;
    run(&mut in_workspace(cargo("build --locked --release")))?;
    run(&mut in_workspace(cross::ensure_mingw()?.cargo("build --locked --release")))?;
    files::copy(&built.join("release/libtrochoid_godot.so"), &addon.join("bin"))?;
    files::copy(
        &built.join("x86_64-pc-windows-gnu/release/trochoid_godot.dll"),
        &addon.join("bin"),
    )?;
    files::copy_files(&source().join("addon"), &addon)?;
    files::copy_files(&source().join("addon/demo"), &addon.join("demo"))?;
    files::copy_licences(&addon)?;

    let zip = root().join(format!("target/dist/trochoid-godot-{}.zip", env!("CARGO_PKG_VERSION")));
    files::rename(&dist::archive(&addons, "zip")?, &zip)?;
    eprintln!("Built {}, for Linux and Windows on x86-64.\n{OTHER_PLATFORMS}", zip.display());
    Ok(zip)
}

/// `GODOT` names the editor's program, by default `godot`.
pub fn check() -> Result {
    let godot = env::var("GODOT").unwrap_or("godot".into());
    if !has(&godot) {
        return Err("install Godot 4.6 or later, and name its program in GODOT".into());
    }
    viewer::ensure_display()?;
    run(&mut in_workspace(cargo("clippy --locked -- -D warnings")))?;
    let (zip, project) = (build()?, Outside::new("godot")?);
    run(project.command("cmake", "-E tar xf").arg(zip))?;
    files::copy_files(&source().join("tests"), &project.folder.join("tests"))?;
    files::copy(&root().join("tests/golden/hashes.txt"), &project.folder)?;

    let play = |settings: &str, arguments: &str| {
        files::write(
            &project.folder.join("project.godot"),
            &format!("config_version=5\n{settings}"),
        )?;
        let mut xvfb = command("xvfb-run", "--auto-servernum");
        xvfb.args(["--server-args=-screen 0 1280x800x24", &godot, "--audio-driver", "Dummy"]);
        xvfb.args(arguments.split(' ')).env("XDG_DATA_HOME", project.folder.join(".data"));
        xvfb.env("XDG_CONFIG_HOME", project.folder.join(".config"));
        passes(project.confine(xvfb), arguments)
    };
    play("[editor_plugins]\nenabled=PackedStringArray(\"res://tests/plugin.cfg\")", "--editor")?;
    let tests = "--fixed-fps 60 --resolution 64x64 --script tests/run.gd --";
    play("", &format!("--headless {tests} sea floating"))?;
    play("[physics]\n3d/physics_engine=\"Jolt Physics\"", &format!("--headless {tests} floating"))?;
    ["forward_plus", "mobile", "gl_compatibility"]
        .iter()
        .try_for_each(|method| play("", &format!("--rendering-method {method} {tests} drawing")))
}

/// Runs Godot, whose tests must pass, and which must then quit with no complaint.
fn passes(mut godot: Command, name: &str) -> Result {
    let log = root().join("target/godot/test.log");
    let (output, errors) = opened_twice(&log)?;
    let status = run(godot.stdout(output).stderr(errors));
    let text = String::from_utf8_lossy(&files::read(&log)?).into_owned();
    if status.is_ok() && is_clean(&text) {
        let results =
            text.lines().filter(|line| line.starts_with("ok") || line.starts_with("    -"));
        results.for_each(|line| eprintln!("{line}"));
        return Ok(());
    }
    Err(format!("{text}\n`godot {name}` failed, or printed something after its tests"))
}

fn opened_twice(path: &Path) -> Result<(std::fs::File, std::fs::File)> {
    let both = std::fs::File::create(path).and_then(|file| Ok((file.try_clone()?, file)));
    both.map_err(|error| format!("{}: {error}", path.display()))
}

/// Godot reports leaks as it quits, after the tests' last line.
fn is_clean(log: &str) -> bool {
    log.trim_end().ends_with(" passed, 0 failed")
}

#[test]
fn a_leak_after_the_tests_is_a_failure() {
    assert!(is_clean("ok a\n1 passed, 0 failed\n"));
    assert!(!is_clean("1 passed, 0 failed\nWARNING: 1 RID of type \"Texture\" was leaked.\n"));
    assert!(!is_clean("1 passed, 10 failed\n"));
}
