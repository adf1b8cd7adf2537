//! Generates the header, and checks that the committed one has not drifted.
//!
//! cbindgen reads one module at a time, so that each topic's types and functions stay together.
//! `cargo xtask header` writes the file.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};
use trochoid::*;

const WIDTH: usize = 110;

fn file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// A module's own documentation, as comments.
fn introduction(source: &str) -> String {
    let lines = source.lines().map_while(|line| line.strip_prefix("//!"));
    let mut in_code = false;
    let comment = |line: &str| {
        in_code ^= line.starts_with(" ```");
        let indent = if in_code { "    " } else { "" };
        (!line.starts_with(" ```")).then(|| format!("//{indent}{line}\n"))
    };
    lines.filter_map(comment).collect()
}

fn names_after<'a>(source: &'a str, keyword: &'a str) -> impl Iterator<Item = &'a str> {
    source.lines().filter_map(move |line| line.strip_prefix(keyword)?.split([' ', ';']).next())
}

/// Each record's defaults, as `Debug` prints them.
fn defaults() -> Vec<String> {
    macro_rules! print {
        ($($record:ty),*) => { vec![$(format!("{:?}", <$record>::default())),*] };
    }
    print![
        waves::wave_wave,
        waves::wave_spectrum,
        sea::wave_sea_desc,
        weather::wave_change,
        surface::wave_summary,
        surface::wave_component,
        query::wave_sample,
        query::wave_water,
        fittings::wave_propeller,
        fittings::wave_foil,
        fittings::wave_fitting,
        fittings::wave_probe,
        hull::wave_hull_desc,
        hull::wave_mesh,
        hull::wave_hull_info,
        mass::wave_hydrostatics,
        mass::wave_stability,
        body::wave_body,
        step::wave_load,
        immersion::wave_probe_state,
        step::wave_step,
        world::wave_behaviour,
        world::wave_world_info,
        world::wave_threads,
        lines::wave_line,
        lines::wave_tension,
        events::wave_event,
        surf::wave_surf,
        site::wave_lake,
        site::wave_river_point,
        site::wave_flow_map,
        site::wave_river,
        site::wave_noise,
        site::wave_site_desc,
        places::wave_site_info,
        places::wave_basin,
        places::wave_place,
        places::wave_fall,
        places::wave_shore_waves,
        coast::wave_breaker,
        coast::wave_local_waves,
        shader::wave_anchor,
        parity::wave_parity_data,
        objects::wave_object,
        lights::wave_light,
        frame::wave_cascade,
        frame::wave_frame,
        renderer::wave_renderer_desc
    ]
}

/// A macro that lists every field in order, which C99 and C++17 both take without a warning.
fn initialiser(name: &str, printed: &str) -> String {
    let printed = printed.replacen("size: 0", &format!("sizeof({name})"), 1);
    let printed = printed.replace('[', "{ ");
    let words =
        printed.split(' ').filter(|word| !word.ends_with(':') && !word.starts_with("wave_"));
    let values = words.collect::<Vec<_>>().join(" ");
    let swaps = [("{ ", "{"), (" }", "}"), ("]", "}"), ("0x0", "NULL"), ("None", "NULL")];
    let values = swaps.iter().fold(values, |values, (from, to)| values.replace(from, to));
    let mut text = format!("#define {}_INIT", name.to_uppercase());
    for word in values.replace("-1e300", "WAVE_UNSET").split(' ') {
        let line = text.lines().last().unwrap_or_default().len();
        text += if line + word.len() + 3 > WIDTH { " \\\n    " } else { " " };
        text += &word.replace(".0,", ",").replace(".0}", "}");
    }
    text
}

fn section(module: &str) -> String {
    let source = fs::read_to_string(file(&format!("src/{module}.rs"))).unwrap();
    let types = names_after(&source, "pub struct ").chain(names_after(&source, "pub enum "));
    let config = fs::read_to_string(file("cbindgen.toml")).unwrap();
    let config = format!("{config}export.include = {:?}\n", types.collect::<Vec<_>>());

    // cbindgen would make a type of each use of the alias.
    let mut plain = source.clone();
    while let Some((before, after)) = plain.split_once(": Out<") {
        let (inner, after) = after.split_once('>').unwrap();
        plain = format!("{before}: *mut {inner}{after}");
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    fs::write(folder.join("section.rs"), plain).unwrap();
    fs::write(folder.join("section.toml"), config).unwrap();
    let mut cbindgen = Command::new(env::var_os("CBINDGEN").unwrap_or("cbindgen".into()));
    let output =
        cbindgen.args(["--config", "section.toml", "section.rs"]).current_dir(folder).output();
    let output = output.expect("cbindgen is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut text = String::from_utf8(output.stdout).unwrap();

    for printed in defaults() {
        let name = printed.split(' ').next().unwrap();
        let end = format!("}} {name};");
        text = text.replace(&end, &format!("{end}\n{}", initialiser(name, &printed)));
    }
    // Each record's size is explained once, at the top.
    let lines = text.trim().lines().filter(|line| !line.trim().starts_with("// Set by WAVE_"));
    let rule = format!("// {}\n", "-".repeat(WIDTH - 3));
    format!("{rule}{}{rule}\n{}\n\n", introduction(&source), lines.collect::<Vec<_>>().join("\n"))
}

/// A header of the modules that `source` declares. `includes` go at its top.
fn header(name: &str, about: &str, includes: &str, source: &str) -> String {
    let sections: String = names_after(source, "pub mod ").map(section).collect();
    let guard = name.to_uppercase().replace('.', "_");
    format!(
        "{about}//\n// Generated by cbindgen from wave-ffi/src, so do not edit it. MIT or Apache-2.0.\n\n\
         #ifndef {guard}\n#define {guard}\n\n{includes}\n\n\
         #ifdef __cplusplus\nextern \"C\" {{\n#endif\n\n{sections}\
         #ifdef __cplusplus\n}}\n#endif\n\n#endif\n",
    )
}

#[test]
#[ignore = "`cargo xtask test c` installs cbindgen and runs it"]
fn the_headers_are_what_the_source_gives() {
    let root = fs::read_to_string(file("src/lib.rs")).unwrap();
    let (main, renderer) = root.split_once("sections of trochoid_renderer.h").unwrap();
    let about = "// Trochoid's renderer, for any graphics API. The rules at the top of trochoid.h hold here too. A\n\
                 // library that was built with TROCHOID_RENDERER off has none of these functions.\n";
    for (name, about, includes, source) in [
        ("trochoid.h", &*introduction(&root), "#include <stddef.h>\n#include <stdint.h>", main),
        ("trochoid_renderer.h", about, "#include \"trochoid.h\"", renderer),
    ] {
        let (path, header) = (file("include").join(name), header(name, about, includes, source));
        assert!(header.is_ascii(), "some compilers warn of any other text");
        assert_eq!(header.matches("\n    size_t size;").count(), header.matches("_INIT {").count());
        if env::var_os("TROCHOID_ACCEPT").is_some() {
            fs::write(&path, &header).unwrap();
        }
        let committed = fs::read_to_string(path).unwrap();
        assert!(committed.lines().eq(header.lines()), "{name} has drifted: run cargo xtask header");
    }
}
