//! `cargo xtask`: runs the demo and the checks, and installs what they need.

mod bevy;
mod c;
mod cross;
mod dialects;
mod dist;
mod embedded;
mod files;
mod fuzz;
mod godot;
mod gpu;
mod install;
mod jolt;
mod js;
mod lint;
mod outside;
mod python;
mod shell;
mod target;
mod tutorial;
mod venv;
mod viewer;
mod web;

use shell::{Result, cargo, run};
use std::process::ExitCode;
use std::time::Instant;

#[derive(Debug)]
struct Suite {
    name: &'static str,
    about: &'static str,
    run: fn() -> Result,
}

const SUITES: &[Suite] = &[
    Suite { name: "lint", about: "rustfmt, clippy, and ruff on any Python", run: lint::check },
    Suite {
        name: "embedded",
        about: "a program with no allocator links for a Cortex-M4F",
        run: embedded::check,
    },
    Suite { name: "c", about: "libtrochoid, installed and used from C and C++", run: c::check },
    Suite { name: "rust", about: "every crate's tests and doc tests, GPU included", run: rust },
    Suite {
        name: "hashes",
        about: "the golden hashes on aarch64 and WebAssembly",
        run: cross::check_architectures,
    },
    Suite {
        name: "python",
        about: "the Python package, its stubs and examples",
        run: python::check,
    },
];

/// These take minutes, mostly to build for another platform or profile, so they run only when named.
const LONG_SUITES: &[Suite] = &[
    Suite { name: "js", about: "the npm package and its types, under node", run: js::check },
    Suite {
        name: "viewer",
        about: "the viewer, driven in a window under Xvfb",
        run: viewer::check,
    },
    Suite {
        name: "cross",
        about: "the golden hashes in more builds, and on Windows",
        run: cross::check,
    },
    Suite {
        name: "back-ends",
        about: "a C++ host on each graphics API, against wgpu's pictures",
        run: c::check_back_ends,
    },
    Suite {
        name: "c-small",
        about: "libtrochoid without scenes or the renderer, and its size",
        run: c::check_small,
    },
    Suite {
        name: "packages",
        about: "the Python wheel, sdist and git URL, each installed afresh",
        run: python::packages,
    },
    Suite {
        name: "memory",
        about: "memory stays level in an hour of a world, and in the viewer",
        run: viewer::check_memory,
    },
    Suite { name: "bevy", about: "the Bevy plugin, with Rust 1.97", run: bevy::check },
    Suite { name: "godot", about: "the Godot add-on, from its zip", run: godot::check },
    Suite { name: "web", about: "the two pages, in Chromium and in Firefox", run: web::check },
    Suite { name: "three", about: "the three.js example, in Chromium", run: js::check_three },
    Suite {
        name: "dist",
        about: "each package of `dist` runs its tutorial, with no Rust",
        run: dist::check_all,
    },
];

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args_os().map(|w| w.to_string_lossy().into()).collect();
    let words: Vec<&str> = words.iter().skip(1).map(String::as_str).collect();
    let outcome = match words.as_slice() {
        ["demo"] => demo(),
        ["install", prefix] if !prefix.starts_with('-') => c::install(prefix.as_ref()),
        ["godot"] => godot::build().map(drop),
        ["header"] => c::header(true),
        ["manual"] => manual(),
        ["web"] => web::build().map(drop),
        ["web", "--serve"] => web::serve("8080"),
        ["web", "--serve", port] if !port.starts_with('-') => web::serve(port),
        ["pictures"] => pictures(false),
        ["pictures", "--accept"] => pictures(true),
        ["help"] | [.., "--help" | "-h"] => {
            println!("{}", usage());
            Ok(())
        }
        ["fuzz", words @ ..] => match fuzz::Plan::parse(words) {
            Ok(plan) => plan.run(),
            Err(message) => return usage_error(&message),
        },
        ["dist", words @ ..] => match dist::Plan::parse(words) {
            Ok(plan) => plan.run(),
            Err(message) => return usage_error(&message),
        },
        ["test", names @ ..] => match choose(names) {
            Ok(suites) => test(&suites),
            Err(name) => return usage_error(&format!("there is no suite {name:?}")),
        },
        _ => {
            return usage_error(
                "expected demo, test, fuzz, dist, godot, install PREFIX, header, manual, pictures or web",
            );
        }
    };
    if let Err(message) = outcome {
        eprintln!("error: {message}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn usage() -> String {
    let [suites, long]: [String; 2] = [SUITES, LONG_SUITES]
        .map(|list| list.iter().map(|s| format!("\n  {:11}{}", s.name, s.about)).collect());
    format!(
        "cargo xtask demo             view the ocean preset, or with no display draw ocean.png\n\
         cargo xtask install PREFIX   build the C library, and install it in that folder\n\
         cargo xtask dist [NAME...]   build the packages that need no Rust; --check also tries them\n\
         cargo xtask godot            build the Godot add-on's zip\n\
         cargo xtask header           regenerate the C header\n\
         cargo xtask manual           write the manual's tables of keys anew from the declarations\n\
         cargo xtask pictures         render each test picture beside its reference; --accept keeps them\n\
         cargo xtask web              build the viewer for browsers; --serve [PORT] serves it here\n\
         cargo xtask fuzz [TARGET...] fuzz each for ten minutes, or for --seconds N\n\
         cargo xtask test [SUITE...]  run the checks\n\n\
         Suites that run by default:{suites}\n\nSuites that run when named:{long}"
    )
}

fn usage_error(message: &str) -> ExitCode {
    eprintln!("error: {message}\n\n{}", usage());
    ExitCode::from(2)
}

fn pictures(accept: bool) -> Result {
    gpu::ensure_test_drivers()?;
    let mut test = cargo("test --workspace --test water pictures -- --nocapture");
    run(test.envs(accept.then_some(("TROCHOID_ACCEPT", "1"))))
}

fn manual() -> Result {
    run(cargo("test --workspace --test keys").env("TROCHOID_ACCEPT", "1"))
}

fn demo() -> Result {
    gpu::ensure_any_driver()?;
    let build = "run --profile demo --package wave-cli --features wave-core/quick-build";
    if viewer::has_display() {
        viewer::ensure_libraries()?;
        return run(&mut cargo(&format!("{build} -- view ocean")));
    }
    run(&mut cargo(&format!("{build} --no-default-features -- render ocean -o ocean.png")))?;
    eprintln!("The picture is {}", shell::root().join("ocean.png").display());
    Ok(())
}

fn rust() -> Result {
    gpu::ensure_test_drivers()?;
    dialects::ensure_compilers()?;
    let own = run(&mut cargo("test --workspace --no-fail-fast"));
    if std::env::var_os("TROCHOID_OUTSIDE").is_none() {
        return own;
    }
    // Tests on other people's files are marked as ignored, so that they never pass unrun.
    own.and(run(&mut cargo("test --workspace --no-fail-fast --tests -- --ignored outside_")))
}

/// The suites of these names, or the usual ones for none. Fails with a name that is unknown.
fn choose<'a>(names: &[&'a str]) -> std::result::Result<Vec<&'static Suite>, &'a str> {
    if names.is_empty() {
        return Ok(SUITES.iter().collect());
    }
    let find = |name| SUITES.iter().chain(LONG_SUITES).find(|suite| suite.name == name);
    names.iter().map(|&name| find(name).ok_or(name)).collect()
}

/// Runs every suite even if one fails, so that one run shows all that is wrong.
fn test(suites: &[&Suite]) -> Result {
    let fails = |suite: &Suite| {
        let start = Instant::now();
        eprintln!("\n== {}: {}", suite.name, suite.about);
        let outcome = (suite.run)();
        match &outcome {
            Ok(()) => eprintln!("== {}: ok, in {} s", suite.name, start.elapsed().as_secs()),
            Err(message) => eprintln!("== {}: FAILED: {message}", suite.name),
        }
        outcome.is_err().then_some(suite.name)
    };
    // These mostly use one core, so they run in turn beside the rest.
    let (beside, rest): (Vec<&Suite>, _) =
        suites.iter().partition(|suite| ["c", "python"].contains(&suite.name));
    let mut failed = Vec::new();
    std::thread::scope(|scope| {
        let beside = scope.spawn(|| Vec::from_iter(beside.into_iter().filter_map(fails)));
        failed.extend(rest.into_iter().filter_map(fails));
        failed.extend(beside.join().unwrap_or(vec!["c or python"]));
    });
    if failed.is_empty() { Ok(()) } else { Err(format!("failed: {}", failed.join(", "))) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_misspelt_suite_runs_nothing() {
        assert_eq!(choose(&["lint", "rsut"]).unwrap_err(), "rsut");
        assert_eq!(choose(&["rust"]).unwrap()[0].name, "rust");
        assert_eq!(choose(&["packages"]).unwrap()[0].name, "packages");
        assert_eq!(choose(&[]).unwrap().len(), SUITES.len());
    }

    #[test]
    fn a_failure_is_reported_and_does_not_hide_later_ones() {
        let suite = |name, run| Suite { name, about: "", run };
        let fail = || Err("broken".into());
        let suites = [&suite("a", fail), &suite("b", || Ok(())), &suite("c", fail)];
        assert_eq!(test(&suites), Err("failed: a, c".into()));
    }
}
