//! `trochoid shader`.

use crate::output;
use std::io::Write;
use wave_core::shader;

/// Prints the generated shader library, which gives the CPU's bits
#[derive(clap::Args)]
pub struct Args {
    /// The shading language
    #[arg(long, ignore_case = true, default_value = "wgsl")]
    dialect: Dialect,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Dialect {
    Wgsl,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let dialect = match args.dialect {
        Dialect::Wgsl => shader::Dialect::Wgsl,
    };
    output::print(|out| out.write_all(shader::text(dialect).as_bytes()))
}
