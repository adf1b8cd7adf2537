//! GPU drivers. Windows and macOS always have one; on Linux, Mesa's llvmpipe stands in for a GPU.

use crate::install::{self, Packages};
use crate::shell::{Result, command, output};

const MESA: Packages = Packages {
    apt: "mesa-vulkan-drivers libvulkan1 libegl1 libegl-mesa0 libgles2 libgl1-mesa-dri",
    dnf: "mesa-vulkan-drivers vulkan-loader mesa-libEGL libglvnd-gles mesa-dri-drivers",
    pacman: "vulkan-swrast vulkan-icd-loader mesa libglvnd",
};

/// Ensures that a Vulkan or OpenGL driver is installed.
pub fn ensure_any_driver() -> Result {
    ensure_libraries("a Vulkan or OpenGL driver", &MESA, |libraries| {
        let has = |name| libraries.contains(name);
        has("libvulkan.so.1") && (has("libvulkan_") || has("libGLX_nvidia"))
            || has("libEGL.so.1") && has("libEGL_")
    })
}

/// Makes sure that the tests have both Vulkan and OpenGL, even with no GPU.
pub fn ensure_test_drivers() -> Result {
    ensure_libraries("Mesa's Vulkan and OpenGL drivers", &MESA, |libraries| {
        ["libvulkan.so.1", "libvulkan_lvp", "libEGL.so.1", "libEGL_mesa", "libGLESv2.so.2"]
            .into_iter()
            .all(|name| libraries.contains(name))
    })
}

/// Installs `packages` unless `enough` accepts the list of shared libraries that the system has.
pub fn ensure_libraries(what: &str, packages: &Packages, enough: fn(&str) -> bool) -> Result {
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let Some(libraries) = output(&mut command("/sbin/ldconfig", "-p")) else {
        eprintln!(
            "This needs {what}. The system's libraries cannot be listed, so that is assumed."
        );
        return Ok(());
    };
    if enough(&libraries) { Ok(()) } else { install::system(what, packages) }
}
