//! Checks the golden hashes with each instruction set that the platform has.

use std::process::ExitCode;
use wave_core::Simd;

fn main() -> ExitCode {
    let mut code = ExitCode::SUCCESS;
    for simd in Simd::available() {
        match golden::check(simd) {
            Ok(()) => print_line(&format!("{}: equal", simd.name())),
            Err(lines) => {
                print_line(&format!("{} gives other hashes:\n{lines}", simd.name()));
                code = ExitCode::FAILURE;
            }
        }
    }
    code
}

#[cfg(not(target_family = "wasm"))]
fn print_line(line: &str) {
    println!("{line}");
}

/// WebAssembly has no output of its own. `run.mjs` supplies this.
#[cfg(target_family = "wasm")]
#[allow(unsafe_code)]
fn print_line(line: &str) {
    #[link(wasm_import_module = "host")]
    // SAFETY: the host only reads the module's memory, within its bounds.
    unsafe extern "C" {
        safe fn print(text: *const u8, length: usize);
    }
    print(line.as_ptr(), line.len());
}
