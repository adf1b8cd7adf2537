//! A user's surroundings: a folder outside the checkout, and no Rust on the path.

use crate::files::empty_folder;
use crate::shell::{Result, command};
use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{self, Command};

/// The folder is removed when this is dropped.
pub struct Outside {
    pub folder: PathBuf,
    path: OsString,
}

impl Outside {
    pub fn new(name: &str) -> Result<Self> {
        let has_rust = |folder: &Path| {
            ["cargo", "rustc"]
                .iter()
                .any(|name| folder.join(format!("{name}{EXE_SUFFIX}")).exists())
        };
        let path = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths(env::split_paths(&path).filter(|folder| !has_rust(folder)));
        let folder = env::temp_dir().join(format!("trochoid-{name}-{}", process::id()));
        empty_folder(&folder)?;
        Ok(Self { folder, path: path.map_err(|error| error.to_string())? })
    }

    /// A program to run here. `args` is split at spaces.
    pub fn command(&self, program: impl AsRef<OsStr>, args: &str) -> Command {
        self.confine(command(program, args))
    }

    /// Makes a command run here, without the variables through which cargo leads to the checkout.
    pub fn confine(&self, mut command: Command) -> Command {
        command.current_dir(&self.folder).env("PATH", &self.path);
        command.env_remove("CARGO").env_remove("LD_LIBRARY_PATH");
        command
    }
}

impl Drop for Outside {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.folder);
    }
}
