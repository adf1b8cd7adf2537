//! Follows the C++ tutorial, from its own text.

use crate::shell::{Result, command, output, root, run};
use std::fs;
use std::path::Path;

/// Builds the page's project in `folder` against the library installed under `prefix`, and checks
/// that it prints what the page says.
pub fn cpp(folder: &Path, prefix: &Path) -> Result {
    let describe = |error| format!("the C++ tutorial: {error}");
    let page = fs::read_to_string(root().join("docs/tutorials/cpp.md")).map_err(describe)?;
    let blocks = |language: &str| -> String {
        page.split("```").filter_map(|block| block.strip_prefix(language)).collect()
    };
    fs::create_dir(folder)
        .and_then(|()| fs::write(folder.join("CMakeLists.txt"), blocks("cmake\n")))
        .and_then(|()| fs::write(folder.join("main.cpp"), blocks("cpp\n")))
        .map_err(describe)?;

    let prefix = format!("-DCMAKE_PREFIX_PATH={}", prefix.display());
    run(command("cmake", "--log-level=WARNING -S . -B build").arg(prefix).current_dir(folder))?;
    run(command("cmake", "--build build").current_dir(folder))?;
    match output(&mut command(folder.join("build/boat"), "")) {
        Some(printed) if printed == blocks("text\n").trim() => Ok(()),
        Some(printed) => Err(format!("the C++ tutorial prints other numbers:\n{printed}")),
        None => Err("the C++ tutorial's program failed".into()),
    }
}
