//! Runs the fuzz targets under libFuzzer.

use crate::install::{self, Packages};
use crate::shell::{Result, cargo, command, has, run, tool_folder};
use std::path::PathBuf;

const TARGETS: &[&str] = &["saved", "scene", "tables", "maps", "images", "mesh", "calls", "frames"];

const COMPILER: Packages = Packages { apt: "g++", dnf: "gcc-c++", pacman: "gcc" };

#[derive(Debug, PartialEq)]
pub struct Plan<'a> {
    targets: Vec<&'a str>,
    /// For each target.
    seconds: u32,
}

impl<'a> Plan<'a> {
    /// From `[TARGET...] [--seconds N]`.
    pub fn parse(mut words: &[&'a str]) -> Result<Self> {
        let mut plan = Self { targets: Vec::new(), seconds: 600 };
        while let [word, rest @ ..] = words {
            words = rest;
            if *word == "--seconds" {
                let seconds = words.split_off_first().and_then(|number| number.parse().ok());
                plan.seconds = seconds
                    .filter(|&seconds| seconds > 0)
                    .ok_or("--seconds must be a whole number from 1")?;
            } else if TARGETS.contains(word) {
                plan.targets.push(word);
            } else {
                return Err(format!(
                    "there is no target {word:?}; they are {}",
                    TARGETS.join(", ")
                ));
            }
        }
        if plan.targets.is_empty() {
            plan.targets = TARGETS.to_vec();
        }
        Ok(plan)
    }

    /// Stops at the first failing input, which libFuzzer saves in `fuzz/artifacts`.
    pub fn run(&self) -> Result {
        let program = ensure_cargo_fuzz()?;
        // Sanitizers need a nightly compiler. Debug assertions turn on overflow checks.
        // Tracing comparisons would halve the speed, and the targets' own mutators know the formats.
        let build =
            "fuzz run --sanitizer none --debug-assertions --no-trace-compares --codegen-units 16";
        let limits = "-max_len=8192 -timeout=30 -print_final_stats=1";
        self.targets.iter().try_for_each(|target| {
            let seconds = self.seconds;
            run(&mut command(
                &program,
                &format!("{build} {target} -- -max_total_time={seconds} {limits}"),
            ))
        })
    }
}

fn ensure_cargo_fuzz() -> Result<PathBuf> {
    if cfg!(target_os = "linux") && !has("c++") {
        install::system("a C++ compiler", &COMPILER)?;
    }
    let (folder, name) = (tool_folder("fuzz"), "cargo-fuzz");
    let own = folder.join("bin").join(name);
    if let Some(found) = [name.into(), own.clone()].into_iter().find(|program| has(program)) {
        return Ok(found);
    }
    let install = "install cargo-fuzz@0.13.2 --locked --root";
    install::consent(name, &format!("cargo {install} {}", folder.display()))?;
    run(cargo(install).arg(folder)).map(|()| own)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_choose_targets_and_a_time() {
        let plan = |targets: &[_], seconds| Ok(Plan { targets: targets.to_vec(), seconds });
        assert_eq!(Plan::parse(&[]), plan(TARGETS, 600));
        assert_eq!(Plan::parse(&["--seconds", "5", "mesh"]), plan(&["mesh"], 5));
        assert!(Plan::parse(&["mehs"]).unwrap_err().contains("they are saved, scene"));
        assert!(Plan::parse(&["--seconds"]).is_err() && Plan::parse(&["--seconds", "0"]).is_err());
    }

    #[test]
    fn every_target_is_listed() {
        let files = std::fs::read_dir(crate::shell::root().join("fuzz/targets")).unwrap();
        let mut found =
            Vec::from_iter(files.map(|file| file.unwrap().file_name().into_string().unwrap()));
        let mut listed = Vec::from_iter(TARGETS.iter().map(|target| format!("{target}.rs")));
        [&mut found, &mut listed].into_iter().for_each(|names| names.sort());
        assert_eq!(found, listed);
    }
}
