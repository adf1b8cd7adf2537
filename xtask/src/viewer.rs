//! The viewer's system libraries, and its tests in a real window.

use crate::gpu;
use crate::install::{self, Packages};
use crate::shell::{Result, cargo, command, has, output, run};
use std::env;

const X11: Packages = Packages {
    apt: "libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0",
    dnf: "libX11-xcb libXcursor libXi libxkbcommon-x11",
    pacman: "libx11 libxcursor libxi libxkbcommon-x11",
};

const TEST_TOOLS: Packages = Packages {
    apt: "xvfb xauth xdotool",
    dnf: "xorg-x11-server-Xvfb xdotool",
    pacman: "xorg-server-xvfb xdotool",
};

/// Whether a person could see a window.
pub fn has_display() -> bool {
    let set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(any(windows, target_os = "macos")) { !set("SSH_CONNECTION") } else { set("DISPLAY") }
}

/// Installs the libraries that a window loads, if they are missing.
pub fn ensure_libraries() -> Result {
    gpu::ensure_libraries("X11's client libraries", &X11, |libraries| {
        ["libX11-xcb.so.1", "libXcursor.so.1", "libXi.so.6", "libxkbcommon-x11.so.0"]
            .into_iter()
            .all(|name| libraries.contains(name))
    })
}

/// Installs a display with no screen, and a software GPU that draws to it.
pub fn ensure_display() -> Result {
    gpu::ensure_test_drivers()?;
    ensure_libraries()?;
    if !has("xdotool") || output(&mut command("Xvfb", "-help")).is_none() {
        install::system("Xvfb and xdotool", &TEST_TOOLS)?;
    }
    Ok(())
}

pub fn check() -> Result {
    test("")
}

pub fn check_memory() -> Result {
    let harbour = run(&mut cargo("test --workspace --test io -- --ignored --nocapture soak"));
    harbour.and(test("-- --ignored --nocapture memory"))
}

fn test(filter: &str) -> Result {
    if !cfg!(target_os = "linux") {
        eprintln!("This suite needs Xvfb, and so runs only on Linux.");
        return Ok(());
    }
    ensure_display()?;
    // The whole workspace has the features that the other tests were built with.
    run(&mut cargo(&format!("test --workspace --test viewer {filter}")))
}
