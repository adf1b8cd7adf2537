//! The Bevy plugin, which is a workspace of its own since Bevy needs a newer Rust.

use crate::gpu;
use crate::shell::{Result, command, root, run};
use std::env;

/// `BEVY_TOOLCHAIN` names one of rustup's, by default `stable`.
pub fn check() -> Result {
    gpu::ensure_any_driver()?;
    let toolchain = env::var("BEVY_TOOLCHAIN").unwrap_or("stable".into());
    let cargo = |args: &str| {
        let mut cargo = command("cargo", &format!("+{toolchain} {args}"));
        cargo.current_dir(root().join("integrations/bevy"));
        run(cargo.env("CARGO_TARGET_DIR", root().join("target/bevy")))
    };
    // A nightly of 1.97 will do, though its number is lower than the 1.97.1 that Bevy names.
    let all = "--locked --ignore-rust-version --all-features";
    cargo(&format!("clippy {all} --all-targets -- -D warnings"))?;
    cargo(&format!("test {all}"))
}
