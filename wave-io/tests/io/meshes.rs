//! Model files of each format, as tools write them.

use crate::refused;
use glam::{DVec3, dvec3};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use wave_core::mesh::{Repair, Solid};
use wave_io::Error;
use wave_io::mesh::{FileUp, Import, MeshFile};

/// A tetrahedron with legs of 1, 2 and 3 m, which holds 1 m³.
const CORNERS: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 3.0]];
const FACES: [[u8; 3]; 4] = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];
pub const OBJ: &str =
    "o keel\nv 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
pub const NONE: &[&str] = &[];

/// Loads the first of these files, and gives it to `then` while they all exist.
pub fn with_files<T>(
    files: &[(&str, &[u8])],
    then: impl FnOnce(MeshFile) -> Result<T, Error>,
) -> Result<T, Error> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    MeshFile::load(folder.path().join(files[0].0), Import::default()).and_then(then)
}

pub fn load(name: &str, bytes: impl AsRef<[u8]>) -> Result<MeshFile, Error> {
    with_files(&[(name, bytes.as_ref())], Ok)
}

/// The volume and the centroid, of a mesh that must be closed and wound outward.
pub fn measure(file: &MeshFile, exclude: &[&str]) -> (f64, DVec3) {
    let (solid, diagnosis) =
        Solid::repair(&file.mesh(exclude).unwrap(), &Repair::default()).unwrap();
    assert_eq!((diagnosis.proxy, diagnosis.flipped_triangles), (None, 0));
    (solid.volume(), solid.centroid())
}

#[track_caller]
pub fn assert_solid((volume, centroid): (f64, DVec3), expected: (f64, DVec3)) {
    assert!(
        (volume - expected.0).abs() < 1e-6 && centroid.distance(expected.1) < 1e-6,
        "{volume} {centroid}"
    );
}

fn text_stl(name: &str) -> String {
    let vertex = |corner: u8| CORNERS[corner as usize].map(|x| format!("{x:e}")).join(" ");
    let facet = |face: [u8; 3]| {
        format!(
            "facet normal nan nan nan\n outer loop\n  vertex {}\n endloop\nendfacet\n",
            face.map(vertex).join("\n  vertex ")
        )
    };
    format!("solid{name}\n{}endsolid{name}\n", FACES.map(facet).concat())
}

pub fn binary_stl(count: u32) -> Vec<u8> {
    let mut bytes = format!("{:80}", "solid as SolidWorks begins its binary files\n").into_bytes();
    bytes.extend(count.to_le_bytes());
    for face in FACES {
        bytes.extend([0; 12]);
        bytes.extend(
            face.iter().flat_map(|&corner| CORNERS[corner as usize]).flat_map(f32::to_le_bytes),
        );
        bytes.extend([0; 2]);
    }
    bytes
}

fn buffer() -> Vec<u8> {
    CORNERS.as_flattened().iter().flat_map(|x| x.to_le_bytes()).chain(FACES.concat()).collect()
}

/// The tetrahedron as glTF. The first of `nodes` is the root.
pub fn gltf(uri: &str, nodes: &str) -> String {
    format!(
        r#"{{"asset":{{"version":"2.0"}},"scenes":[{{"nodes":[0]}}],"nodes":[{nodes}],
        "meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}},"indices":1,"material":0}}]}}],
        "materials":[{{"pbrMetallicRoughness":{{"baseColorFactor":[0.5,0.25,0,1]}}}}],
        "accessors":[{{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3","min":[0,0,0],"max":[1,2,3]}},
        {{"bufferView":1,"componentType":5121,"count":12,"type":"SCALAR"}}],
        "bufferViews":[{{"buffer":0,"byteLength":48}},{{"buffer":0,"byteOffset":48,"byteLength":12}}],
        "buffers":[{{{uri}"byteLength":60}}]}}"#
    )
}

pub fn glb(json: &str) -> Vec<u8> {
    let json = format!("{json:0$}", json.len().next_multiple_of(4));
    let word = |number: usize| (number as u32).to_le_bytes();
    let parts: [&[u8]; _] = [
        b"glTF",
        &word(2),
        &word(88 + json.len()),
        &word(json.len()),
        b"JSON",
        json.as_bytes(),
        &word(60),
        b"BIN\0",
        &buffer(),
    ];
    parts.concat()
}

pub const ONE_NODE: &str = r#"{"mesh":0}"#;

#[test]
fn every_format_gives_the_same_solid_however_it_was_saved() {
    let utf16 = |text: &str| {
        Vec::from_iter(format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes))
    };
    let data = r#""uri":"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAEBAAAIBAAEDAAMCAQID","#;
    let linked = gltf(r#""uri":"my%20boat.bin","#, ONE_NODE);
    let files = [
        load("a.obj", OBJ),
        load(
            "A.OBJ",
            format!("\u{FEFF}mtllib lost.mtl\n{}l 1 2", OBJ.replace("f 2 3 4", "f -3 -2 -1"))
                .replace('\n', " \r\n"),
        ),
        load("a.obj", OBJ.replace('\n', "\r")),
        load(
            "a.obj",
            OBJ.replace("f 1 3 2", "f 1 3 \\\n 2 # the back").replace("v 1 0 0", "v 1 0 0 # bow"),
        ),
        load("a.obj", [b"# caf\xE9\n", OBJ.as_bytes()].concat()),
        load("a.obj", utf16(OBJ)),
        load("a.stl", text_stl("")),
        load("a.stl", utf16(&text_stl(" my boat").to_uppercase())),
        load("a.stl", binary_stl(4)),
        load("a.stl", [binary_stl(4), vec![0; 100]].concat()),
        load("a.gltf", format!("\u{FEFF}{}", gltf(data, ONE_NODE))),
        with_files(&[("a.gltf", linked.as_bytes()), ("my boat.bin", &buffer())], Ok),
        load("a.glb", glb(&gltf("", ONE_NODE))),
        load("a.glb", [glb(&gltf("", ONE_NODE)), vec![0; 7]].concat()),
    ];
    for file in files {
        assert_solid(measure(&file.unwrap(), NONE), (1.0, dvec3(0.25, 0.5, 0.75)));
    }
}

#[test]
fn scale_and_up_axis_turn_a_file_without_mirroring_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.obj");
    std::fs::write(&path, OBJ).unwrap();
    for (up, centroid) in [(FileUp::Z, dvec3(0.5, 1.5, -1.0)), (FileUp::X, dvec3(-1.0, 0.5, 1.5))] {
        assert_solid(
            measure(&MeshFile::load(&path, Import::default().scale(2.0).up(up)).unwrap(), NONE),
            (8.0, centroid),
        );
    }
    refused(MeshFile::load(&path, Import::default().scale(0.0)), None, "scale must be");
}

#[test]
fn gltf_nodes_place_mirror_and_name_their_meshes() {
    let nodes = r#"{"translation":[10,0,0],"rotation":[0,0.70710678,0,0.70710678],"children":[1,2]},
        {"name":"Hull","mesh":0,"scale":[-2,1,1]},
        {"name":"Mast.001","matrix":[1,0,0,0,0,1,0,0,0,0,1,0,0,5,0,1],"children":[3]},{"name":"flag","mesh":0}"#;
    let file = load("a.glb", glb(&gltf("", nodes))).unwrap();
    assert_eq!(file.parts(), ["Hull", "Mast.001", "flag"]);
    assert_solid(measure(&file, &["mast*"]), (2.0, dvec3(10.75, 0.5, 0.5)));
    assert_solid(measure(&file, &["*U*l"]), (1.0, dvec3(10.75, 5.5, -0.25)));
    refused(
        file.mesh(&["sail"]),
        None,
        r#"exclude must name a part, got "sail"; the parts are ["Hull""#,
    );
    refused(file.mesh(&["*"]), None, "exclude must leave some");
    assert_eq!(file.model().unwrap().parts[0].material.colour, [0.5, 0.25, 0.0]);
}

#[test]
fn every_solid_of_a_text_stl_is_read() {
    let file = load("a.stl", text_stl(" port") + &text_stl(" starboard")).unwrap();
    assert_eq!(
        (file.mesh(NONE).unwrap().triangles().len(), file.parts()),
        (8, vec!["port", "starboard"])
    );
}

#[test]
fn each_material_is_a_part_and_is_shaded_flat_without_normals() {
    let obj = format!("mtllib a.mtl\nusemtl red\n{OBJ}usemtl blue\nf 1 2 3\n");
    let mtl = b"newmtl red\nKd 0.8 0.1 0\nnewmtl blue\nKd 0 0 1\n";
    let model = with_files(&[("a.obj", obj.as_bytes()), ("a.mtl", mtl)], |file| file.model());
    let parts = model.unwrap().parts.into_iter();
    assert_eq!(
        Vec::from_iter(parts.map(|part| (part.material.colour, part.vertices[0].normal))),
        [([0.8, 0.1, 0.0], [0.0, 0.0, -1.0]), ([0.0, 0.0, 1.0], [0.0, 0.0, 1.0])]
    );
}

#[test]
fn broken_files_are_refused_with_the_cause() {
    refused(load("a.fbx", OBJ), None, "ends in .obj, .stl, .gltf or .glb");
    refused(load("a.obj", ""), None, "mesh is empty");
    refused(load("a.obj", OBJ.replace("0 2 0", "0 nan 0")), None, "mesh coordinate must be");
    refused(
        load("a.obj", OBJ.replace("0 2 0", "0 2,5 0")),
        Some(4),
        r#"with decimal points, got "v 0 2,5 0""#,
    );
    for corner in ["5", "-5", "0", "4294967297", "-9223372036854775808"] {
        refused(load("a.obj", format!("{OBJ}f 2 3 {corner}")), Some(10), "a face names a vertex");
    }
    refused(load("a.obj", OBJ.replace("0 0 3", "0 0 -1.#IND00")), Some(5), "a vertex must be");
    refused(load("a.obj", "v 0 0 0\nsurf 0 1 0 1 1"), None, "free-form surfaces are not read");
    refused(
        load("a.obj", OBJ.to_owned() + "f" + &" 1".repeat(2_000_003)),
        None,
        "2000000 triangles",
    );
    refused(load("a.stl", binary_stl(5)), None, "holds 4 of its 5 triangles");
    refused(load("a.stl", binary_stl(u32::MAX)), None, "2000000 triangles");
    refused(load("a.stl", text_stl("").replace("endsolid", "")), None, "cut short");
    refused(
        load("a.stl", text_stl("").replace("2e0", "2,0")),
        Some(5),
        "a vertex must be three numbers",
    );
    refused(load("a.stl", OBJ), Some(1), "an STL file must be");

    let edited = |from, to| load("a.glb", glb(&gltf("", ONE_NODE).replace(from, to)));
    refused(edited(r#""count":4"#, r#""count":4000000000"#), None, "over 2000000 triangles");
    refused(edited(r#""count":4"#, r#""count":5"#), None, "reaches past its buffer view");
    refused(edited(r#""count":4"#, r#""count":3"#), None, "names vertex 3 of only 3");
    refused(edited(r#""POSITION":0"#, r#""POSITION":7"#), None, "names accessor 7, but has 2");
    refused(edited("5121", "5126"), None, "accessor 1 is of the wrong type");
    refused(edited(ONE_NODE, r#"{"mesh":0,"children":[0]}"#), None, "more than one parent");
    refused(load("a.gltf", gltf(r#""uri":"lost.bin","#, ONE_NODE)), None, "lost.bin: cannot read");
}

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_file_loads_whole_or_is_refused_by_its_name(
        format in 0..6_usize,
        damage in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(b"\0\xFF0129-/ \n".to_vec())), 1..3),
    ) {
        let (name, mut bytes) = match format {
            0 => ("a.obj", OBJ.into()),
            1 => ("a.stl", text_stl("").into()),
            2 => ("a.stl", binary_stl(4)),
            _ => ("a.glb", glb(&gltf("", ONE_NODE))),
        };
        // Most of the damage goes to digits, which leaves the text well formed.
        let digits: Vec<_> = (0..bytes.len()).filter(|&i| format < 4 || bytes[i].is_ascii_digit()).collect();
        damage.into_iter().for_each(|(place, byte)| bytes[*place.get(&digits)] = byte);
        match load(name, bytes) {
            Ok(file) => prop_assert!(file.model().unwrap().parts.iter().all(|p| p.indices.iter().all(|&i| (i as usize) < p.vertices.len()))),
            Err(error) => prop_assert!(error.path().unwrap().ends_with(name)),
        }
    }
}
