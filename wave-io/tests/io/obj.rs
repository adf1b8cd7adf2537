//! OBJ and MTL files as exporters write them.

use crate::meshes::{NONE, OBJ, load, with_files};
use image::ImageFormat::{Bmp, Png, Tga};
use wave_core::model::{Alpha, Model};

const RED: [u8; 4] = [255, 0, 0, 255];

/// A red image of 2 by 1 texels.
pub fn red(format: image::ImageFormat) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(2, 1, [255, 0, 0].into()).write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// The tetrahedron, with a texture coordinate on its first corner, in the material of `body`.
fn drawn(body: &str, texture: (&str, &[u8])) -> Model {
    let obj = OBJ.replace("f 1 3 2", "vt 0.25 0.5\nf 1/1 3 2");
    let (obj, mtl) = (format!("mtllib a.mtl\nusemtl a\n{obj}"), format!("newmtl a\n{body}\n"));
    let files = [("a.obj", obj.as_bytes()), ("a.mtl", mtl.as_bytes()), texture];
    with_files(&files, |file| file.model()).unwrap()
}

#[test]
fn what_only_shades_never_changes_the_hull() {
    let clean = load("a.obj", OBJ).unwrap().mesh(NONE).unwrap();
    let before_faces = [
        "usemtl",
        "usemtl \t",
        "mtllib",
        "mtllib my lost file.mtl",
        "vt 0.5",
        "vt",
        "vt 0,5 0,5",
        "vn -1.#IND00 nan",
        "s off\nvp 0.5\nusemap a",
        "l 1 2 3 4\np 1",
        "f 1 2",
        "# C:\\models\\",
    ];
    let inserted = before_faces.map(|lines| OBJ.replace("f 1 3 2", &format!("{lines}\nf 1 3 2")));
    let after_vertex = [" 1", " 1 0 0 1", " 255 128 0 255", " 0.5 0.5", "# apex"];
    let extended = after_vertex.map(|more| OBJ.replace("v 0 2 0", &format!("v 0 2 0{more}")));
    let rewritten = [
        OBJ.to_uppercase(),
        OBJ.replace(' ', "\t").replace('\n', "\n  "),
        OBJ.replace("v 0 0 3", "v 0 \\\n0 \\\r\n3"),
        OBJ.replace("v 0 0 3", "\u{FEFF}v 0 0 6 2"),
        OBJ.replace("f 2 3 4", "vt 0 0\nvn 0 1 0\nf 2/-5/9 3/0/ 4/9223372036854775807/-5"),
    ];
    for text in inserted.into_iter().chain(extended).chain(rewritten) {
        let file = load("a.obj", &text).unwrap();
        assert!(file.mesh(NONE).unwrap().corners().eq(clean.corners()), "{text}");
        assert_eq!(file.model().unwrap().parts[0].indices.len(), 12);
    }
}

#[test]
fn vertices_come_in_order_of_first_use_within_each_group() {
    let mesh =
        load("a.obj", OBJ.replace("f 1 4 3", "g deck\nf 1 4 3")).unwrap().mesh(NONE).unwrap();
    assert_eq!(mesh.triangles(), [[0, 1, 2], [0, 2, 3], [4, 5, 6], [7, 6, 5]]);
}

#[test]
fn vertex_colours_may_be_partial_have_alpha_or_be_bytes() {
    for colour in ["1 0.2 0", "1 0.2 0 0.5", "255 51 0"] {
        let file = load("a.obj", OBJ.replace("v 0 2 0", &format!("v 0 2 0 {colour}"))).unwrap();
        for vertex in &file.model().unwrap().parts[0].vertices {
            let is_apex = vertex.position == [0.0, 2.0, 0.0];
            assert_eq!(vertex.colour, if is_apex { [1.0, 0.2, 0.0] } else { [1.0; 3] });
        }
    }
}

#[test]
fn a_texture_is_found_however_it_is_named_and_stored() {
    for (statement, name, format) in [
        ("map_Kd red.png", "red.png", Png),
        ("map_Kd red.tga", "red.tga", Tga),
        ("MAP_KD\tRed.TGA", "red.tga", Tga),
        ("map_Kd red.bmp", "red.bmp", Bmp),
        ("map_Kd red paint #2.png", "red paint #2.png", Png),
        ("map_Kd \"red paint.png\"", "red paint.png", Png),
        ("map_Kd .\\Maps\\\\red.png", "maps/RED.png", Png),
        ("map_Kd C:\\Users\\me\\red.png", "red.png", Png),
        ("map_Kd -bm 0.5 -clamp on -mm 0 1 -s 1 -o 0 0 2 red.png", "red.png", Png),
        ("map_Kd -o 0 0 0 2 red.png", "2 red.png", Png),
    ] {
        let model = drawn(&format!("Kd 0 1 0\n{statement}"), (name, &red(format)));
        let part = &model.parts[0];
        assert_eq!(model.warnings, [""; 0]);
        assert_eq!(part.material.texture.as_ref().unwrap().rgba, RED.repeat(2), "{statement}");
        assert_eq!((part.material.colour, part.vertices[0].uv), ([1.0; 3], [0.25, 0.5]));
    }
    let model = drawn("map_Kd -s 2 3 1 -o 0.125 0.25 red.png", ("red.png", &red(Png)));
    assert_eq!(model.parts[0].vertices[0].uv, [0.625, -0.75]);
}

#[test]
fn a_texture_that_cannot_be_read_is_a_warning_and_leaves_the_colour() {
    let png = red(Png);
    for (file, words) in [
        (("other.png", &png[..]), "its file is not found"),
        (("red.png", b"junk"), "must be a whole PNG"),
        (("red.png", &png[..png.len() - 20]), "must be a whole PNG"),
    ] {
        let model = drawn("Kd 0 1 0\nmap_Kd red.png", file);
        let material = &model.parts[0].material;
        assert_eq!((material.colour, &material.texture), ([0.0, 1.0, 0.0], &None));
        let [warning] = &model.warnings[..] else { panic!("{:?}", model.warnings) };
        assert!(warning.contains(&format!("a.obj: texture \"red.png\" is left out: {words}")));
    }
}

#[test]
fn a_material_keeps_what_can_be_read_of_it() {
    let (opaque, glass) = (Alpha::Mask { cutoff: 0.5 }, Alpha::Blend { opacity: 0.25 });
    for (body, colour, alpha, warnings) in [
        ("Kd 0.8 0.1 0 # red\nKa 1\nillum 2.0\nmap_Bump\nNs", [0.8, 0.1, 0.0], opaque, 0),
        ("kd 0.5\nd 0.25", [0.5; 3], glass, 0),
        ("Tr 0.75", [1.0; 3], glass, 0),
        ("d -halo 0.25\nTr 0.25", [1.0; 3], glass, 0),
        ("d 1\nTr 1", [1.0; 3], opaque, 0),
        ("Tr 1", [1.0; 3], opaque, 0),
        ("Kd 0,5 0,5 0,5\nd 0,5", [1.0; 3], opaque, 2),
    ] {
        let model = drawn(body, ("unused", b""));
        let material = &model.parts[0].material;
        assert_eq!(
            (material.colour, material.alpha, model.warnings.len()),
            (colour, alpha, warnings)
        );
    }
}

#[test]
fn material_libraries_are_found_by_one_name_or_a_list() {
    let colour_and_warnings = |header: &str| {
        let obj = format!("{header}\n{OBJ}");
        let mtl = b"newmtl dark red\nKd 0.5 0 0";
        let files = [("a.obj", obj.as_bytes()), ("my boat.mtl", mtl), ("B.MTL", mtl)];
        let (model, for_hull) = with_files(&files, |f| Ok((f.model()?, f.warnings()))).unwrap();
        assert_eq!(for_hull, [""; 0]);
        (model.parts[0].material.colour, model.warnings.len())
    };
    for header in [
        "mtllib my boat.mtl\nusemtl dark red",
        "mtllib lost.mtl .\\b.mtl\nusemtl  dark red ",
        "usemtl dark red\nmtllib b.mtl",
    ] {
        assert_eq!(colour_and_warnings(header), ([0.5, 0.0, 0.0], 0), "{header}");
    }
    assert_eq!(colour_and_warnings("mtllib lost.mtl\nusemtl dark red"), ([1.0; 3], 1));
}

#[test]
fn textures_past_the_limit_are_left_out() {
    // Nine files that each claim 8192² texels, or 256 MiB. With their own bytes, seven fit.
    let mut tga = red(Tga);
    tga[12..16].copy_from_slice(&[0, 32, 0, 32]);
    tga.resize(9000, 0);
    let names = Vec::from_iter((0..9).map(|i| format!("{i}.tga")));
    let mtl = String::from_iter(names.iter().map(|name| format!("newmtl {name}\nmap_Kd {name}\n")));
    let faces = String::from_iter(names.iter().map(|name| format!("usemtl {name}\nf 1 2 3\n")));
    let obj = format!("mtllib a.mtl\n{OBJ}{faces}");
    let mut files = vec![("a.obj", obj.as_bytes()), ("a.mtl", mtl.as_bytes())];
    files.extend(names.iter().map(|name| (name.as_str(), &tga[..])));
    let warnings = with_files(&files, |file| Ok(file.warnings())).unwrap();
    assert_eq!(warnings.len(), 2);
    assert!(warnings.iter().all(|warning| warning.contains("must take at most 2048 MiB")));
}
