//! Formatting and lints.

use crate::install::{self, Packages};
use crate::shell::{Result, cargo, command, has, output, root, run, tool_folder};
use std::path::{Path, PathBuf};

pub fn check() -> Result {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if output(cargo(subcommand).arg("--version")).is_none() {
            install::consent(component, &format!("rustup component add {component}"))?;
            run(command("rustup", "component add").arg(component))?;
        }
    }
    run(&mut cargo("fmt --all --check"))?;
    run(&mut cargo(
        "clippy --workspace --all-targets --features benches/gpu,benches/c -- -D warnings",
    ))?;
    // That leaves out the test that needs a window, and the build that has no viewer.
    run(&mut cargo("clippy --package wave-cli --test viewer -- -D warnings"))?;
    run(&mut cargo("clippy --package wave-cli --no-default-features -- -D warnings"))?;
    if holds_python(&root()) {
        let ruff = ruff()?;
        run(&mut command(&ruff, "check"))?;
        run(&mut command(&ruff, "format --check"))?;
    }
    Ok(())
}

fn holds_python(folder: &Path) -> bool {
    folder.read_dir().into_iter().flatten().flatten().any(|entry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            !name.starts_with('.') && name != "target" && holds_python(&entry.path())
        } else {
            name.ends_with(".py") || name.ends_with(".pyi")
        }
    })
}

/// The system's ruff, or else one in a virtual environment of its own.
fn ruff() -> Result<PathBuf> {
    let venv = tool_folder("ruff");
    let (python, programs) = if cfg!(windows) {
        ("python", venv.join("Scripts"))
    } else {
        ("python3", venv.join("bin"))
    };
    let own = programs.join("ruff");
    if let Some(found) = [Path::new("ruff"), &own].into_iter().find(|ruff| has(ruff)) {
        return Ok(found.to_owned());
    }
    if output(command(python, "-c").arg("import ensurepip, venv")).is_none() {
        let packages = Packages { apt: "python3-venv", dnf: "python3", pacman: "python" };
        install::system("Python with venv", &packages)?;
    }
    install::consent("ruff", &format!("pip install ruff, into {}", venv.display()))?;
    run(command(python, "-m venv").arg(&venv))?;
    run(&mut command(programs.join("python"), "-m pip install --quiet ruff"))?;
    Ok(own)
}
