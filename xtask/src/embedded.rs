//! Builds wave-core for a microcontroller, which fails if the standard library leaks in.

use crate::install;
use crate::shell::{Result, cargo, command, has, output, run, tool_folder};
use std::path::{Path, PathBuf};

const TARGET: &str = "thumbv7em-none-eabihf";

pub fn check() -> Result {
    let source = ensure_target()?;
    for features in ["", "--features alloc"] {
        let mut build = cargo(&format!(
            "build --package wave-core --target {TARGET} --no-default-features {features}"
        ));
        if let Some(source) = &source {
            // Both variables are unsupported internals, so they are set for this command alone.
            build.env("RUSTC_BOOTSTRAP", "1").env("__CARGO_TESTS_ONLY_SRC_ROOT", source);
            build.arg("-Zbuild-std=core,alloc");
        }
        run(&mut build)?;
    }
    Ok(())
}

/// Gets the target's prebuilt libraries or, where rustup cannot, the folder of their source.
fn ensure_target() -> Result<Option<PathBuf>> {
    let rustc = |args: &str| output(&mut command("rustc", args)).ok_or("cannot run rustc");
    if Path::new(&rustc(&format!("--print target-libdir --target {TARGET}"))?).is_dir() {
        return Ok(None);
    }
    let version = rustc("--version")?.split(' ').nth(1).unwrap_or_default().to_owned();
    let prefix = tool_folder(&format!("rust-src-{version}"));
    let source = prefix.join("lib/rustlib/src/rust/library");
    if source.is_dir() {
        return Ok(Some(source));
    }

    let add = format!("target add {TARGET}");
    install::consent(&format!("Rust's {TARGET} target"), &format!("rustup {add}"))?;
    let Err(failure) = run(&mut command("rustup", &add)) else { return Ok(None) };
    if !has("micromamba") {
        return Err(format!(
            "{failure}, and there is no micromamba to fetch Rust's source instead"
        ));
    }
    let create = format!("create -y -q -c conda-forge --no-deps rust-src={version} -p");
    let how = format!("micromamba {create} {}", prefix.display());
    install::consent("Rust's source, to build that target's libraries instead", &how)?;
    run(command("micromamba", &create).arg(&prefix))?;
    Ok(Some(source))
}
