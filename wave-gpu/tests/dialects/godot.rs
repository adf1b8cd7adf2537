//! Godot's language in Godot itself. Vertices read the table and the maps as the add-on does.

use std::fs;
use std::path::Path;
use std::process::Command;

use wave_core::axes::Axes;
use wave_core::shader::{Dialect, Library};
use wave_parity::TestShader;

use crate::jobs::{Job, check_kit, from_bytes, to_bytes};
use crate::vertices::{self, VERTICES, check_vertices};

fn check_parity(renderer: &str) {
    let (folder, here) = (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")));
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    let host = here.join("../integrations/godot/src/draw/shaders/host.gdshaderinc");
    write("host.gdshaderinc", &fs::read(host).unwrap());
    write("upload.gd", include_bytes!("godot/upload.gd"));
    write("project.godot", b"config_version=5");
    write("answer.gd", include_bytes!("godot/answer.gd"));
    write("trochoid.gdshaderinc", Library::new(Dialect::Godot).site(true).text().as_bytes());

    let run = |shader: &str, jobs: &[Job]| {
        write("answer.gdshader", shader.as_bytes());
        write("jobs", &to_bytes(jobs));
        let mut godot = Command::new(std::env::var_os("GODOT").unwrap_or("godot".into()));
        godot.args(["--rendering-method", renderer, "--script", "answer.gd"]);
        let log = crate::run(godot.current_dir(&folder));
        log.lines().filter(|line| line.contains("Device")).for_each(|line| println!("{line}"));
        from_bytes(&fs::read(folder.path().join("answers")).unwrap())
    };
    check_kit(|jobs| run(&TestShader::new(Dialect::Godot).ready(), jobs));
    check_vertices(Axes::NATIVE, |on_site, jobs| {
        // A row of pixels for each point, and a pixel's red and green for each half of a word.
        let shader = format!(
            "shader_type canvas_item;
            #include \"host.gdshaderinc\"
            #include \"trochoid.gdshaderinc\"
            uniform ivec4 test_inputs[{}];
            void fragment() {{
                ivec2 pixel = ivec2(FRAGCOORD.xy);
                ivec4 a = test_inputs[2 * pixel.y];
                ivec4 b = test_inputs[2 * pixel.y + 1];
                int w[16];
                {}
                int bits = w[pixel.x >> 1] >> (16 * (pixel.x & 1));
                COLOR = vec4(float(bits & 255), float((bits >> 8) & 255), 0.0, 255.0) / 255.0;
            }}",
            2 * VERTICES,
            vertices::statements(Dialect::Godot, on_site)
        );
        run(&shader, jobs)
    });
}

#[test]
#[ignore = "needs Godot 4 and a display"]
fn godot_forward_plus() {
    check_parity("forward_plus");
}

#[test]
#[ignore = "needs Godot 4 and a display"]
fn godot_compatibility() {
    check_parity("gl_compatibility");
}
