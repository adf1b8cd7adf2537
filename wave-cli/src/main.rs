//! The `trochoid` command. Data goes to standard output and messages to standard error. Bad input
//! exits with 1 and bad usage with 2.

mod command;
mod engine;
mod gpu;
mod output;
mod reel;
mod scene;
mod studio;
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

fn main() -> ExitCode {
    match Cli::parse().command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::note(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
