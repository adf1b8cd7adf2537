//! The golden hashes on other processors, and on Windows, and a build for a microcontroller.

use crate::install::{self, Packages};
use crate::shell::{Result, cargo, has, root, run};
use crate::target::Target;
use crate::{c, embedded, js, web};
use std::env::consts;
use std::path::PathBuf;
use std::process::{Command, Stdio};

const ARM: Packages = Packages {
    apt: "qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross",
    dnf: "qemu-user gcc-aarch64-linux-gnu sysroot-aarch64-fc*-glibc",
    pacman: "qemu-user aarch64-linux-gnu-gcc",
};
const MINGW: Packages =
    Packages { apt: "g++-mingw-w64-x86-64-win32", dnf: "mingw64-gcc-c++", pacman: "mingw-w64-gcc" };
const WINE: Packages = Packages { apt: "wine wine64", dnf: "wine-core", pacman: "wine" };

/// CMake's options for a cross build for Windows.
pub const WINDOWS: &str = "-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc";

/// `unoptimised` is what a user's debug build gets. Our own tests optimise wave-core.
const PROFILES: [&str; 2] = ["unoptimised", "release"];

/// The SIMD level of a WebAssembly build, and the target feature that chooses it.
pub const WASM_BUILDS: [(&str, &str); 2] = [("simd128", "+simd128"), ("scalar", "-simd128")];

/// One release build for each architecture, which runs both its scalar and its SIMD kernel.
pub fn check_architectures() -> Result {
    webassembly(&WASM_BUILDS[..1], &["release"])?;
    if has_cross_compilers() { arm(&["release"]) } else { Ok(()) }
}

pub fn check() -> Result {
    hashes("scalar", &PROFILES, cargo)?;
    webassembly(&WASM_BUILDS, &PROFILES)?;
    embedded::check()?;
    if !has_cross_compilers() {
        return Ok(());
    }
    arm(&PROFILES)?;
    arm_c_library()?;
    windows()
}

pub fn has_cross_compilers() -> bool {
    let has = (consts::OS, consts::ARCH) == ("linux", "x86_64");
    if !has {
        eprintln!("ARM and Windows need cross-compilers that are set up only on Linux on x86-64.");
    }
    has
}

/// Runs `golden` in each profile, which must find the hashes equal with `level` among others.
fn hashes(level: &str, profiles: &[&str], cargo: impl Fn(&str) -> Command) -> Result {
    for profile in profiles {
        let mut golden = cargo(&format!("run --package golden --profile {profile}"));
        let output = golden.stderr(Stdio::inherit()).output().map_err(|error| error.to_string())?;
        let printed = String::from_utf8_lossy(&output.stdout);
        eprint!("{printed}");
        if !output.status.success() || !printed.contains(&format!("{level}: equal")) {
            return Err(format!("the hashes do not hold for {level} in the {profile} profile"));
        }
    }
    Ok(())
}

fn webassembly(builds: &[(&str, &str)], profiles: &[&str]) -> Result {
    js::ensure_node()?;
    let target = Target::ensure(web::TRIPLE)?;
    for &build in builds {
        hashes(build.0, profiles, |args| {
            let mut cargo = wasm_cargo(&target, build, args);
            cargo.env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER", "node tests/golden/run.mjs");
            cargo
        })?;
    }
    Ok(())
}

/// A cargo command for one of [`WASM_BUILDS`].
pub fn wasm_cargo(target: &Target, (level, feature): (&str, &str), args: &str) -> Command {
    let mut cargo = target.cargo(args);
    cargo.env("RUSTFLAGS", format!("-Ctarget-feature={feature}"));
    cargo.env("CARGO_TARGET_DIR", wasm_folder(level));
    cargo
}

pub fn wasm_folder(level: &str) -> PathBuf {
    root().join("target").join(format!("wasm-{level}"))
}

fn arm(profiles: &[&str]) -> Result {
    if !has("qemu-aarch64") || !has("aarch64-linux-gnu-gcc") {
        install::system("QEMU and a linker for aarch64", &ARM)?;
    }
    let target = Target::ensure("aarch64-unknown-linux-gnu")?;
    hashes("neon", profiles, |args| {
        let mut cargo = target.cargo(args);
        cargo.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc");
        let qemu = "qemu-aarch64 -L /usr/aarch64-linux-gnu";
        cargo.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER", qemu);
        cargo
    })
}

/// The C library switches ARM's floating-point state with code of its own.
fn arm_c_library() -> Result {
    let target = Target::ensure("aarch64-unknown-linux-gnu")?;
    let platform = "-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc \
                    -DTROCHOID_RUST_TARGET=aarch64-unknown-linux-gnu \
                    -DTROCHOID_CARGO_PROFILE=release -DTROCHOID_SCENES=OFF";
    c::check_cross("aarch64", &target, platform, "qemu-aarch64;-L;/usr/aarch64-linux-gnu")
}

/// Rust's target for Windows, and its compilers.
pub fn ensure_mingw() -> Result<Target> {
    if !has("x86_64-w64-mingw32-g++") {
        install::system("MinGW", &MINGW)?;
    }
    Target::ensure("x86_64-pc-windows-gnu")
}

pub fn ensure_wine() -> Result {
    if has("wine") { Ok(()) } else { install::system("Wine", &WINE) }
}

/// Runs the C library's tests under Wine, golden hashes included, and checks that all else compiles.
fn windows() -> Result {
    let target = ensure_mingw()?;
    ensure_wine()?;
    c::check_cross("windows", &target, WINDOWS, "wine")?;
    run(&mut target.cargo("check --package wave-cli --package xtask --profile unoptimised"))
}
