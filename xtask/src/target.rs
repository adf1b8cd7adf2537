//! Builds for a platform other than this one.

use crate::install;
use crate::shell::{Result, cargo, command, has, output, run, tool_folder};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A platform whose standard library is available.
pub struct Target {
    triple: &'static str,
    /// The library's source, where rustup could not install it prebuilt.
    source: Option<PathBuf>,
}

impl Target {
    /// Gets the platform's prebuilt libraries or, where rustup cannot, their source.
    pub fn ensure(triple: &'static str) -> Result<Self> {
        let rustc = |args: &str| output(&mut command("rustc", args)).ok_or("cannot run rustc");
        if Path::new(&rustc(&format!("--print target-libdir --target {triple}"))?).is_dir() {
            return Ok(Self { triple, source: None });
        }
        let version = rustc("--version")?.split(' ').nth(1).unwrap_or_default().to_owned();
        let prefix = tool_folder(&format!("rust-src-{version}"));
        let source = prefix.join("lib/rustlib/src/rust/library");
        if !source.is_dir() {
            let add = format!("target add {triple}");
            install::consent(&format!("Rust's {triple} target"), &format!("rustup {add}"))?;
            let Err(failure) = run(&mut command("rustup", &add)) else {
                return Ok(Self { triple, source: None });
            };
            if !has("micromamba") {
                return Err(format!(
                    "{failure}, and there is no micromamba to fetch Rust's source"
                ));
            }
            let create = format!("create -y -q -c conda-forge --no-deps rust-src={version} -p");
            let how = format!("micromamba {create} {}", prefix.display());
            install::consent("Rust's source, to build that target's libraries instead", &how)?;
            run(command("micromamba", &create).arg(&prefix))?;
        }
        Ok(Self { triple, source: Some(source) })
    }

    /// A cargo command for this platform. More arguments may follow, so `args` has no `--`.
    pub fn cargo(&self, args: &str) -> Command {
        let mut cargo = cargo(&format!("{args} --target {}", self.triple));
        cargo.envs(self.variables());
        cargo
    }

    /// The environment in which cargo finds this platform's standard library.
    pub fn variables(&self) -> Vec<(&'static str, OsString)> {
        let Some(source) = &self.source else { return Vec::new() };
        let crates = if self.triple.contains("-none-") { "core,alloc" } else { "std,panic_abort" };
        // These are unsupported internals, so they are set only for the commands that need them.
        vec![
            ("RUSTC_BOOTSTRAP", "1".into()),
            ("__CARGO_TESTS_ONLY_SRC_ROOT", source.into()),
            ("CARGO_UNSTABLE_BUILD_STD", crates.into()),
        ]
    }
}
