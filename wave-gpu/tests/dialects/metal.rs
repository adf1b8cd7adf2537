//! MSL is C++14 with vectors, so it runs on the CPU against a mock `<metal_stdlib>`. That
//! shows that the text is valid C++, gives the right bits, and relies on no undefined overflow or
//! shift. It does not show that Apple's compiler accepts it.

use std::fs;
use std::process::Command;

use wave_core::axes::{Axes, Handedness, Up};
use wave_core::shader::{Dialect, Library, Words};
use wave_parity::TestShader;

use crate::jobs::{Job, check_kit, from_bytes, to_bytes};
use crate::vertices::{self, check_vertices};

/// Compiles text that defines the kernel `trochoid_main`, and runs it on each input of each job.
fn run_as_cpp(text: &str, jobs: &[Job]) -> Vec<Words> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("test.metal"), text).unwrap();
    fs::write(folder.path().join("jobs"), to_bytes(jobs)).unwrap();
    let sources = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/dialects/metal");
    let flags = "-std=c++14 -pedantic -Wall -Werror -Wno-attributes -fsanitize=undefined \
                 -fsanitize-undefined-trap-on-error -o test -I . -I";
    let mut compiler = Command::new("c++");
    compiler.args(flags.split_whitespace()).args([sources, &format!("{sources}/main.cpp")]);
    crate::run(compiler.current_dir(&folder));
    crate::run(Command::new(folder.path().join("test")).current_dir(&folder));
    from_bytes(&fs::read(folder.path().join("answers")).unwrap())
}

#[test]
fn msl_as_cpp_with_undefined_behaviour_trapped() {
    check_kit(|jobs| run_as_cpp(&TestShader::new(Dialect::Msl).ready(), jobs));
    let axes = Axes::new(Up::Y, Handedness::Left, 0.3048).unwrap();
    check_vertices(axes, |on_site, jobs| {
        let text = format!(
            "{}{}
            struct TrochoidWords {{ int all[16]; }};
            void trochoid_main(int4 *table, int4 *maps, int4 *inputs, TrochoidWords *out, uint i) {{
                TrochoidHost host = {{table, maps}};
                int4 a = inputs[2 * i], b = inputs[2 * i + 1];
                int *w = out[i].all;
                {}
            }}",
            crate::from_manual("metal", 0),
            Library::new(Dialect::Msl).site(on_site).axes(axes),
            vertices::statements(Dialect::Msl, on_site)
        );
        run_as_cpp(&text, jobs)
    });
}
