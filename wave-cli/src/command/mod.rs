//! The subcommands, one to a file.

mod bake;
mod bench;
mod float;
mod hull;
mod info;
mod kit;
mod outline;
mod parity;
mod render;
mod sample;
mod shader;
#[cfg(feature = "viewer")]
mod view;
mod waves;

#[derive(clap::Subcommand)]
pub enum Command {
    #[cfg(feature = "viewer")]
    View(view::Args),
    Render(render::Args),
    Sample(sample::Args),
    Waves(waves::Args),
    Info(info::Args),
    Bake(bake::Args),
    Hull(hull::Args),
    Float(float::Args),
    Shader(shader::Args),
    Parity(parity::Args),
    #[command(subcommand)]
    Kit(kit::Command),
    Bench(bench::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            #[cfg(feature = "viewer")]
            Self::View(args) => view::run(args),
            Self::Render(args) => render::run(args),
            Self::Sample(args) => sample::run(args),
            Self::Waves(args) => waves::run(args),
            Self::Info(args) => info::run(args),
            Self::Bake(args) => bake::run(args),
            Self::Hull(args) => hull::run(args),
            Self::Float(args) => float::run(args),
            Self::Shader(args) => shader::run(args),
            Self::Parity(args) => parity::run(args),
            Self::Kit(command) => kit::run(command),
            Self::Bench(args) => bench::run(args),
        }
    }
}
