//! The `trochoid` command.

fn main() -> std::process::ExitCode {
    wave_cli::main()
}
