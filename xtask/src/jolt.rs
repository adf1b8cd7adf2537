//! Jolt, the physics engine of examples/vulkan. Debian has no package of it, and conda-forge has.

use crate::install;
use crate::shell::{Result, command, has, run, tool_folder};
use std::path::PathBuf;

const VERSION: &str = "5.5.0";

/// Installs Jolt if it is missing, and returns its folder for `CMAKE_PREFIX_PATH`.
pub fn ensure() -> Result<PathBuf> {
    let prefix = tool_folder(&format!("jolt-{VERSION}"));
    if prefix.join("lib/cmake/Jolt/JoltConfig.cmake").is_file() {
        return Ok(prefix);
    }
    if !has("micromamba") {
        return Err("install micromamba, which fetches Jolt, and try again".into());
    }
    // Its only dependency is a C++ library, which would hide the system's from the GPU's driver.
    let create = format!("create -y -q -c conda-forge --no-deps jolt-physics={VERSION} -p");
    install::consent("Jolt", &format!("micromamba {create} {}", prefix.display()))?;
    run(command("micromamba", &create).arg(&prefix))?;
    Ok(prefix)
}
