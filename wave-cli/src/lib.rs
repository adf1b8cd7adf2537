//! The `trochoid` command. Data goes to standard output and messages to standard error. Bad input
//! exits with 1 and bad usage with 2.
//!
//! Its hidden modules serve the other front ends of this workspace, and are no stable interface.

mod command;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod gpu;
mod output;
#[doc(hidden)]
pub mod parity;
#[doc(hidden)]
pub mod reel;
mod scene;
#[doc(hidden)]
pub mod studio;
mod values;
#[cfg(feature = "viewer")]
mod viewer;

use clap::Parser;
use std::process::ExitCode;

/// Water that is the same on the CPU and the GPU, bit for bit.
#[derive(Parser)]
#[command(name = "trochoid", bin_name = "trochoid", version)]
struct Cli {
    #[command(subcommand)]
    command: command::Command,
}

/// Runs the command that this process was started with.
pub fn main() -> ExitCode {
    match Cli::parse().command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::note(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
