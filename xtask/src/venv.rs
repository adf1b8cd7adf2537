//! Python's virtual environments.

use crate::install::{self, Packages};
use crate::shell::{Result, command, output, run, tool_folder};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The system's interpreter.
pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

pub struct Venv(PathBuf);

impl Venv {
    /// An empty environment in `folder`, in place of any that was there.
    pub fn fresh(folder: &Path) -> Result<Self> {
        if output(command(PYTHON, "-c").arg("import ensurepip, venv")).is_none() {
            let packages = Packages { apt: "python3-venv", dnf: "python3", pacman: "python" };
            install::system("Python with venv", &packages)?;
        }
        run(command(PYTHON, "-m venv --clear").arg(folder))?;
        Ok(Self(folder.to_owned()))
    }

    /// A named environment with `packages`, separated by spaces. It is cached between runs.
    pub fn tool(name: &str, packages: &str) -> Result<Self> {
        // Suites that run side by side may ask for the same one.
        static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
        let _turn = TURN.lock();
        let kept = Self(tool_folder(name));
        let record = kept.0.join("packages.txt");
        if fs::read_to_string(&record).is_ok_and(|installed| installed == packages)
            && output(&mut kept.python("--version")).is_some()
        {
            return Ok(kept);
        }
        install::consent(packages, &format!("pip install, into {}", kept.0.display()))?;
        let venv = Self::fresh(&kept.0)?;
        run(venv.python("-m pip install --quiet --no-compile").args(packages.split(' ')))?;
        fs::write(record, packages).map_err(|error| error.to_string())?;
        Ok(venv)
    }

    /// Its interpreter. `args` is split at spaces.
    pub fn python(&self, args: &str) -> Command {
        command(self.0.join(if cfg!(windows) { "Scripts/python" } else { "bin/python" }), args)
    }
}
