//! Unpacks each native package as a user would, and follows its tutorial.

use crate::install::{self, Packages};
use crate::outside::Outside;
use crate::shell::{self, Result, has, output, root, run, tool_folder};
use crate::tutorial::{Page, cpp_project};
use crate::venv::{PYTHON, Venv};
use crate::{cross, files, gpu};
use std::path::{Path, PathBuf};

const COMPILER: Packages =
    Packages { apt: "g++ pkg-config", dnf: "gcc-c++ pkgconf", pacman: "gcc pkgconf" };

/// The Rust tutorial ends by drawing a scene with the command.
pub fn command(outside: &Outside, archive: &Path) -> Result {
    gpu::ensure_test_drivers()?;
    let trochoid = unpack(outside, archive)?.join("trochoid");
    check_glibc(&trochoid, 35)?;
    let tutorial = Page::read("tutorials/rust")?;
    let scene = tutorial.blocks("toml").last().ok_or("the Rust tutorial has no scene")?;
    files::write(&outside.folder.join("boat.toml"), scene)?;
    run(&mut outside.command(&trochoid, "render boat.toml -o boat.png"))?;
    check_picture(&outside.folder.join("boat.png"))?;
    run(&mut outside.command(&trochoid, "parity boat.toml"))
}

pub fn c_linux(outside: &Outside, archive: &Path) -> Result {
    if !has("c++") || !has("pkg-config") {
        install::system("a C++ compiler and pkg-config", &COMPILER)?;
    }
    let sdk = unpack_sdk(outside, archive)?;
    check_glibc(&sdk.join("lib/libtrochoid.so"), 35)?;
    for shared in [false, true] {
        let (tutorial, build) = build_cpp(outside, &sdk, "", shared)?;
        tutorial.expect(&mut outside.command(build.join("boat"), ""))?;
    }
    files::copy(&root().join("examples/c/crate.c"), &outside.folder)?;
    let script = "eval cc crate.c $(pkg-config --cflags --libs trochoid) -o crate && ./crate";
    let mut shell = outside.command("sh", "-c");
    shell.env("PKG_CONFIG_PATH", sdk.join("lib/pkgconfig")).env("LD_LIBRARY_PATH", sdk.join("lib"));
    run(shell.arg(script))
}

pub fn c_windows(outside: &Outside, archive: &Path) -> Result {
    cross::ensure_wine()?;
    let sdk = unpack_sdk(outside, archive)?;
    let options = "-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++ \
                   -DCMAKE_EXE_LINKER_FLAGS=-static";
    for shared in [false, true] {
        let (tutorial, build) = build_cpp(outside, &sdk, options, shared)?;
        if shared {
            files::copy(&sdk.join("bin/trochoid.dll"), &build)?;
        }
        // Windows has this library, and Wine 8 lacks it.
        let mut compile = outside.command("x86_64-w64-mingw32-gcc", "-shared -o");
        compile.arg(build.join("bcryptprimitives.dll"));
        run(compile.arg(root().join("wave-ffi/tests/c/bcryptprimitives.c")))?;
        let mut wine = outside.command("wine", "");
        wine.env("WINEPREFIX", tool_folder("wine")).env("WINEDEBUG", "-all");
        tutorial.expect(wine.arg(build.join("boat.exe")))?;
    }
    Ok(())
}

pub fn wheel(outside: &Outside, wheel: &Path) -> Result {
    gpu::ensure_test_drivers()?;
    if !wheel.to_string_lossy().contains("-abi3-manylinux_") {
        return Err(format!("{} is not a manylinux wheel", wheel.display()));
    }
    run(outside.command(PYTHON, "-m zipfile --extract").arg(wheel).arg("wheel"))?;
    check_glibc(&outside.folder.join("wheel/trochoid/_trochoid.abi3.so"), 35)?;

    let venv = Venv::fresh(&outside.folder.join(".venv"))?;
    let python = |args| outside.confine(venv.python(args));
    run(python("-m pip install --quiet --only-binary :all: matplotlib").arg(wheel))?;
    let tutorial = Page::read("tutorials/python")?;
    tutorial.write("python", &outside.folder.join("afloat.py"))?;
    tutorial.expect(&mut python("-I afloat.py"))?;
    ["motion.png", "boat.png"].iter().try_for_each(|name| check_picture(&outside.folder.join(name)))
}

/// Gives the archive's one folder.
fn unpack(outside: &Outside, archive: &Path) -> Result<PathBuf> {
    let name = archive.file_name().unwrap_or_default().to_string_lossy();
    let (mut unpacker, folder) = match name.strip_suffix(".zip") {
        Some(folder) => (outside.command("cmake", "-E tar xf"), folder),
        None => (outside.command("tar", "-xzf"), name.trim_end_matches(".tar.gz")),
    };
    run(unpacker.arg(archive))?;
    Ok(outside.folder.join(folder))
}

/// Also looks for the files that the tutorial does not use.
fn unpack_sdk(outside: &Outside, archive: &Path) -> Result<PathBuf> {
    let sdk = unpack(outside, archive)?;
    for file in [
        "include/trochoid_renderer.h",
        "lib/pkgconfig/trochoid.pc",
        "share/trochoid/backends/trochoid_gl.cpp",
        "share/trochoid/backends/trochoid_vulkan.cpp",
        "share/doc/trochoid/LICENSE-MIT",
    ] {
        files::read(&sdk.join(file))?;
    }
    Ok(sdk)
}

/// Builds the C++ tutorial's project, and gives the folder that holds its program.
fn build_cpp(
    outside: &Outside,
    sdk: &Path,
    options: &str,
    shared: bool,
) -> Result<(Page, PathBuf)> {
    let tutorial = cpp_project(&outside.folder.join("boat"))?;
    let configure =
        format!("--log-level=WARNING -S boat -B boat/build {options} -DBUILD_SHARED_LIBS={shared}");
    run(outside
        .command("cmake", &configure)
        .arg(format!("-DCMAKE_PREFIX_PATH={}", sdk.display())))?;
    run(&mut outside.command("cmake", "--build boat/build"))?;
    Ok((tutorial, outside.folder.join("boat/build")))
}

/// A blank picture would compress to less than this asks for.
fn check_picture(file: &Path) -> Result {
    let bytes = files::read(file)?;
    let is_picture = bytes.starts_with(b"\x89PNG") && bytes.len() > 20_000;
    if is_picture { Ok(()) } else { Err(format!("{} is blank, or not a PNG", file.display())) }
}

/// Fails if a program or a library needs a glibc after 2.`minor`, which is the manual's figure.
fn check_glibc(file: &Path, minor: u32) -> Result {
    let versions = output(shell::command("readelf", "--version-info").arg(file));
    let needed = versions.as_deref().and_then(newest_glibc);
    let needed = needed.ok_or(format!("readelf finds no glibc in {}", file.display()))?;
    eprintln!("{} needs glibc 2.{needed}", file.file_name().unwrap_or_default().display());
    if needed > minor {
        return Err(format!("the manual says glibc 2.{minor}: build on an older system"));
    }
    Ok(())
}

/// The greatest N of any `GLIBC_2.N` in a text.
fn newest_glibc(text: &str) -> Option<u32> {
    let minor = |rest: &str| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
    text.split("GLIBC_2.").skip(1).filter_map(minor).max()
}

#[test]
fn versions_of_glibc_are_compared_as_numbers() {
    assert_eq!(newest_glibc("7 (GLIBC_2.2.5) GLIBC_2.34 GCC_4.2.0 GLIBC_2.9\n"), Some(34));
    assert_eq!(newest_glibc("GLIBC_PRIVATE"), None);
}
