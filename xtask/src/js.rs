//! The npm package: its build, its tests under node, and the three.js example in Chromium.

use crate::cross::{WASM_BUILDS, wasm_cargo, wasm_folder};
use crate::install::{self, Packages};
use crate::outside::Outside;
use crate::shell::{Result, command, has, root, run};
use crate::target::Target;
use crate::tutorial::Page;
use crate::{files, web};
use std::path::{Path, PathBuf};
use std::process::Command;

const NODE: Packages = Packages { apt: "nodejs npm", dnf: "nodejs npm", pacman: "nodejs npm" };
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
const TYPESCRIPT: &str = "typescript@7.1.2";
const PLAYWRIGHT: &str = "playwright-core@1.66.1";

/// The most that the packed package may weigh.
const MAX_BYTES: usize = 900_000;

pub fn ensure_node() -> Result {
    if has("node") && has(NPM) { Ok(()) } else { install::system("Node.js and npm", &NODE) }
}

/// Builds the package, and gives the path of its archive.
pub fn build() -> Result<PathBuf> {
    ensure_node()?;
    // The golden hashes use the same build of wave-core, so it is compiled once for both.
    let (target, simd) = (Target::ensure(web::TRIPLE)?, WASM_BUILDS[0]);
    run(&mut wasm_cargo(&target, simd, "build --locked --package wave-js --release"))?;
    let module = wasm_folder(simd.0).join(web::TRIPLE).join("release/wave_js.wasm");

    let (built, version) = (root().join("target").join("npm"), env!("CARGO_PKG_VERSION"));
    let folder = built.join("package");
    files::empty_folder(&built)?;
    web::bind("npm", "dev", &module, &folder)?;
    files::copy_files(&root().join("wave-js/package"), &folder)?;
    files::copy_licences(&folder)?;
    run(command(NPM, &format!("pkg set version={version}")).current_dir(&folder))?;
    run(command(NPM, "pack --silent --pack-destination ..").current_dir(&folder))?;
    Ok(built.join(format!("trochoid-{version}.tgz")))
}

/// Installs the package and some tools in a new project.
fn install(outside: &Outside, package: &Path, tools: &str) -> Result {
    let how = format!("install --no-audit --no-fund --ignore-scripts {tools}");
    if !tools.is_empty() {
        install::consent(tools, &format!("npm install, into {}", outside.folder.display()))?;
    }
    run(outside.command(NPM, &how).arg(package))
}

pub fn follow_tutorial(outside: &Outside, package: &Path) -> Result {
    let tutorial = Page::read("tutorials/javascript")?;
    run(&mut outside.command(NPM, "init --yes --silent"))?;
    install(outside, package, "")?;
    tutorial.write("js", &outside.folder.join("boat.mjs"))?;
    tutorial.expect(&mut outside.command("node", "boat.mjs"))
}

pub fn check() -> Result {
    let (package, outside) = (build()?, Outside::new("js")?);
    let bytes = files::read(&package)?.len();
    eprintln!("Compressed, the package is {bytes} bytes.");
    if bytes >= MAX_BYTES {
        return Err(format!("it must be under {MAX_BYTES} bytes"));
    }
    follow_tutorial(&outside, &package)?;
    install(&outside, &package, TYPESCRIPT)?;
    files::copy_files(&root().join("wave-js/tests"), &outside.folder)?;
    Page::read("javascript")?.write("js", &outside.folder.join("manual.mjs"))?;
    run(&mut node(&outside, "manual.mjs"))?;
    // With no paths, node runs each file whose name ends in `.test.mjs`.
    run(&mut node(&outside, "--test"))?;
    run(&mut outside.command(NPM, "exec --no -- tsc"))
}

pub fn check_three() -> Result {
    let (browser, package) = (web::ensure_browser()?, build()?);
    let outside = Outside::new("three")?;
    files::copy_files(&root().join("examples/three"), &outside.folder)?;
    files::copy_files(&root().join("wave-js/tests/three"), &outside.folder)?;
    install(&outside, &package, PLAYWRIGHT)?;
    run(node(&outside, "--test").env("TROCHOID_BROWSER", browser))
}

fn node(outside: &Outside, args: &str) -> Command {
    let mut node = outside.command("node", args);
    node.env("TROCHOID_CHECKOUT", root());
    node
}
