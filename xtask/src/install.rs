//! Installs what is missing, with the user's consent.

use crate::shell::{Result, command, has, output, run};
use std::io::{self, IsTerminal};

/// The same software under each package manager's names, separated by spaces.
pub struct Packages {
    pub apt: &'static str,
    pub dnf: &'static str,
    pub pacman: &'static str,
}

fn is_root() -> bool {
    output(&mut command("id", "-u")).as_deref() == Some("0")
}

/// Says that `what` is missing and `how` it would be installed, and asks unless root or in CI.
pub fn consent(what: &str, how: &str) -> Result {
    eprintln!("This needs {what}, which can be installed with: {how}");
    let in_ci = std::env::var("CI").is_ok_and(|ci| !matches!(ci.as_str(), "" | "0" | "false"));
    if in_ci || is_root() {
        return Ok(());
    }
    let mut answer = String::new();
    if io::stdin().is_terminal() {
        eprint!("Install it now? [y/N] ");
        io::stdin().read_line(&mut answer).map_err(|error| error.to_string())?;
    }
    match answer.trim().to_lowercase().as_str() {
        "y" | "yes" => Ok(()),
        _ => Err(format!("install {what} and try again")),
    }
}

/// Installs `what` with the system's package manager.
pub fn system(what: &str, packages: &Packages) -> Result {
    // Suites may run side by side, and a package manager takes one caller at a time.
    static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = TURN.lock();
    let steps = if has("apt-get") {
        let install = "env DEBIAN_FRONTEND=noninteractive apt-get install -y";
        vec!["apt-get update".into(), format!("{install} --no-install-recommends {}", packages.apt)]
    } else if has("dnf") {
        vec![format!("dnf install -y {}", packages.dnf)]
    } else if has("pacman") {
        vec![format!("pacman -S --needed --noconfirm {}", packages.pacman)]
    } else {
        return Err(format!("install {what} (on Debian: {}) and try again", packages.apt));
    };
    consent(what, &steps.join(" && "))?;
    let launcher = if is_root() { "env" } else { "sudo" };
    steps.iter().try_for_each(|step| run(&mut command(launcher, step)))
}
