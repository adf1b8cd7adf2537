//! Formatting and lints.

use crate::shell::{Result, cargo, command, output, run};
use crate::target::Target;
use crate::venv::Venv;
use crate::{embedded, install, web};
use std::process::Command;

fn ensure_components() -> Result {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if output(cargo(subcommand).arg("--version")).is_none() {
            install::consent(component, &format!("rustup component add {component}"))?;
            run(command("rustup", "component add").arg(component))?;
        }
    }
    Ok(())
}

pub fn check() -> Result {
    ensure_components()?;
    run(&mut cargo("fmt --all --check"))?;
    for engine in ["bevy", "godot"] {
        run(&mut cargo(&format!("fmt --check --manifest-path integrations/{engine}/Cargo.toml")))?;
    }
    // The first leaves out the test that needs a window. Other features would check wgpu again.
    for targets in ["--all-targets", "--test viewer"] {
        let features = "--features benches/gpu,benches/c,xtask/web-pack";
        deny_warnings(cargo(&format!("clippy --workspace {targets} {features}")))?;
    }
    // Code that only other platforms compile.
    deny_warnings(web::wasm_cargo("clippy --package wave-js")?)?;
    deny_warnings(Target::ensure(embedded::TRIPLE)?.cargo("clippy --package example-bare-metal"))?;
    deny_warnings(
        Target::ensure("aarch64-unknown-linux-gnu")?.cargo("clippy --package wave-core"),
    )?;
    python()
}

fn deny_warnings(mut clippy: Command) -> Result {
    run(clippy.args(["--", "-D", "warnings"]))
}

/// Lints all Python files and checks their formatting, with ruff.
pub fn python() -> Result {
    let venv = Venv::tool("ruff", "ruff==0.17.8")?;
    run(&mut venv.python("-m ruff check --no-cache"))?;
    run(&mut venv.python("-m ruff format --no-cache --check"))
}
