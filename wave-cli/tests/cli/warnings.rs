//! Doubts about a scene's files go to standard error, and faults in them have the scene's line.

use crate::{Folder, fails};

const TETRAHEDRON: &str = "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n\
                           f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

/// What a command that must succeed says on standard error.
fn stderr(folder: &Folder, args: &str) -> String {
    let output = folder.trochoid(args).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{args}: {message}");
    message
}

#[test]
fn a_texture_that_cannot_be_read_is_a_warning() {
    let folder = Folder::with(&[
        ("a.obj", TETRAHEDRON),
        ("a.mtl", "newmtl a\nmap_Kd gone.png"),
        ("a.toml", "format = 2\nlook.tier = 'low'\nprop = [{ mesh = 'a.obj' }]"),
    ]);
    for args in ["hull a.obj", "render a.toml --size 8x8 -o a.png"] {
        let message = stderr(&folder, args);
        assert_eq!(message.matches("texture \"gone.png\" is left out").count(), 1, "{message}");
    }
}

#[test]
fn a_height_map_of_8_bits_is_a_warning_with_its_line() {
    let scene = "format = 2\n[bed]\nfile = 'a.png'\nrange = [-51, 0]\nextent = [9, 9]";
    let folder = Folder::with(&[("a.toml", scene)]);
    image::GrayImage::new(2, 2).save(folder.0.path().join("a.png")).unwrap();
    let message = stderr(&folder, "info a.toml");
    assert!(message.starts_with("warning: a.toml:3: ") && message.contains("0.200 m"), "{message}");
}

#[test]
fn a_missing_model_or_image_is_an_error_on_the_line_that_names_it() {
    for table in [
        "[[prop]]\nmesh = 'gone.obj'",
        "[[body]]\nmesh = 'gone.obj'",
        "[look.foam]\nimage = 'gone.png'",
        "[sky]\npanorama = 'gone.hdr'",
    ] {
        let folder = Folder::with(&[("a.toml", &format!("format = 2\n{table}"))]);
        fails(&mut folder.trochoid("render a.toml -o a.png"), 1, "a.toml:3: ");
    }
}
