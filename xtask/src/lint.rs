//! Formatting and lints.

use crate::install;
use crate::shell::{Result, cargo, command, output, run};
use crate::venv::Venv;

pub fn ensure_components() -> Result {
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
    // The first leaves out the test that needs a window. Other features would check wgpu again.
    for targets in ["--all-targets", "--test viewer"] {
        let features = "--features benches/gpu,benches/c";
        run(&mut cargo(&format!("clippy --workspace {targets} {features} -- -D warnings")))?;
    }
    python()
}

/// Runs ruff on all the Python that there is.
pub fn python() -> Result {
    let venv = Venv::tool("ruff", "ruff==0.17.8")?;
    run(&mut venv.python("-m ruff check --no-cache"))?;
    run(&mut venv.python("-m ruff format --no-cache --check"))
}
