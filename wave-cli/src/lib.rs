//! The `trochoid` command. Data goes to standard output and messages to standard error. Bad input
//! exits with 1 and bad usage with 2.
//!
//! This is a library only so that the viewer can be built for browsers. To draw a scene from Rust,
//! use `wave-scene`.

#[cfg(not(target_arch = "wasm32"))]
mod adapter;
#[cfg(not(target_arch = "wasm32"))]
mod command;
#[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a page has no standard output"))]
mod output;
#[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a page has no arguments"))]
mod scene;
#[cfg(not(target_arch = "wasm32"))]
mod shaders;
#[cfg(not(target_arch = "wasm32"))]
mod values;
#[cfg(feature = "viewer")]
mod viewer;

#[cfg(not(target_arch = "wasm32"))]
use {clap::Parser, std::process::ExitCode};

/// Water that is the same on the CPU and the GPU, bit for bit.
#[cfg(not(target_arch = "wasm32"))]
#[derive(Parser)]
#[command(name = "trochoid", bin_name = "trochoid", version)]
struct Cli {
    #[command(subcommand)]
    command: command::Command,
}

/// Runs the command that this process was started with.
#[cfg(not(target_arch = "wasm32"))]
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
