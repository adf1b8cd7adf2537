//! `cargo xtask dist`: the packages that need no Rust to use.

mod build;
mod check;

pub use build::archive;

use crate::outside::Outside;
use crate::shell::{Result, root};
use crate::{cross, files, js, python};
use std::path::{Path, PathBuf};

#[derive(Debug)]
struct Package {
    name: &'static str,
    /// Gives the file that it has built.
    build: fn() -> Result<PathBuf>,
    /// Unpacks that file, and follows its tutorial.
    check: fn(&Outside, &Path) -> Result,
}

const PACKAGES: &[Package] = &[
    Package { name: "command", build: build::command, check: check::command },
    Package { name: "c-linux", build: build::c_linux, check: check::c_linux },
    Package { name: "c-windows", build: build::c_windows, check: check::c_windows },
    Package { name: "wheel", build: python::wheel, check: check::wheel },
    Package { name: "npm", build: js::build, check: js::follow_tutorial },
];

#[derive(Debug)]
pub struct Plan {
    packages: Vec<&'static Package>,
    check: bool,
}

impl Plan {
    /// Names of packages, or none for all, and perhaps `--check`.
    pub fn parse(words: &[&str]) -> Result<Self> {
        let find = |&word: &&str| {
            PACKAGES.iter().find(|package| package.name == word).ok_or_else(|| {
                let names = Vec::from_iter(PACKAGES.iter().map(|package| package.name));
                format!("there is no package {word:?}; there are {}", names.join(", "))
            })
        };
        let named = words.iter().filter(|&&word| word != "--check").map(find);
        let named = named.collect::<Result<Vec<_>>>()?;
        let packages = if named.is_empty() { PACKAGES.iter().collect() } else { named };
        Ok(Self { packages, check: words.contains(&"--check") })
    }

    pub fn run(&self) -> Result {
        let is_native = |package: &&Package| package.name != "npm";
        if self.packages.iter().any(is_native) && !cross::has_cross_compilers() {
            return Err("only the package npm can be built on this system".into());
        }
        let folder = root().join("target").join("dist");
        for package in &self.packages {
            let built = (package.build)()?;
            files::copy(&built, &folder)?;
            let file = folder.join(built.file_name().unwrap_or_default());
            let megabytes = files::read(&file)?.len() as f64 / 1e6;
            eprintln!("Built {}, of {megabytes:.2} MB", file.display());
            if self.check {
                (package.check)(&Outside::new(package.name)?, &file)?;
            }
        }
        Ok(())
    }
}

pub fn check_all() -> Result {
    Plan::parse(&["--check"])?.run()
}

#[test]
fn a_misspelt_package_builds_nothing() {
    assert!(Plan::parse(&["npm", "whel"]).unwrap_err().contains("\"whel\"; there are command,"));
    let (one, all) = (Plan::parse(&["npm"]).unwrap(), Plan::parse(&["--check"]).unwrap());
    assert_eq!((one.packages[0].name, one.packages.len(), one.check), ("npm", 1, false));
    assert_eq!((all.packages.len(), all.check), (5, true));
}
