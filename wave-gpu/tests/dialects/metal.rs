//! MSL is C++14 with vectors, so it runs on the CPU against a mock `<metal_stdlib>`. That
//! shows that the text is valid C++, gives the right bits, and relies on no undefined overflow or
//! shift. It does not show that Apple's compiler accepts it.

use std::fs;
use std::process::Command;

use wave_core::axes::{Axes, Handedness, Up};
use wave_core::shader::{Dialect, Library};

use crate::cases::{compare, from_bytes, to_bytes};
use crate::query::Query;

#[test]
fn msl_as_cpp_with_undefined_behaviour_trapped() {
    let (axes, queries) = (Axes::new(Up::Y, Handedness::Left, 0.3048).unwrap(), Query::all());
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    let library = Library::new(Dialect::Msl).site(true).axes(axes);
    let case = |(number, query): (usize, &Query)| {
        format!("case {number}: {{\n{}}} break;\n", query.statements(Dialect::Msl))
    };
    write("host.h", crate::from_manual("metal", 0).as_bytes());
    write("trochoid.h", library.text().as_bytes());
    write("queries.h", queries.iter().enumerate().map(case).collect::<String>().as_bytes());

    let sources = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/dialects/metal");
    let flags = "-std=c++14 -pedantic -Wall -Werror -fsanitize=undefined \
                 -fsanitize-undefined-trap-on-error -o test -I . -I";
    let mut compiler = Command::new("c++");
    compiler.args(flags.split_whitespace()).args([sources, &format!("{sources}/main.cpp")]);
    crate::run(compiler.current_dir(&folder));

    let mut numbers = 0..;
    compare(axes, &queries, |_, jobs| {
        write("jobs", &to_bytes(jobs));
        let number = numbers.next().unwrap().to_string();
        crate::run(Command::new(folder.path().join("test")).arg(number).current_dir(&folder));
        from_bytes(&fs::read(folder.path().join("answers")).unwrap())
    });
}
