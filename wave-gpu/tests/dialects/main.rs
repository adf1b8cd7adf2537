//! The library gives the CPU's bits in every dialect. The parity kit checks the exact functions,
//! and `vertices` the rest. Hosts' functions are the kit's, or those that docs/shaders.md shows.

#[cfg(target_os = "linux")]
mod engines;
#[cfg(target_os = "linux")]
mod faults;
#[cfg(target_os = "linux")]
mod gl;
#[cfg(unix)]
mod godot;
mod jobs;
#[cfg(unix)]
mod metal;
mod parts;
mod vertices;
#[cfg(target_os = "linux")]
mod vulkan;

use std::process::Command;

/// One of the manual's blocks of code in this language, counting from 0.
fn from_manual(language: &str, index: usize) -> &'static str {
    let manual = include_str!("../../../docs/shaders.md");
    manual.split("```").filter_map(|block| block.strip_prefix(language)).nth(index).unwrap()
}

/// Runs a program that must succeed, and returns what it printed.
fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| {
        panic!("cannot run {command:?}, which `cargo xtask test rust` installs: {error}")
    });
    let [out, errors] = [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(output.status.success(), "{command:?} ended with {}:\n{out}{errors}", output.status);
    out.into()
}
