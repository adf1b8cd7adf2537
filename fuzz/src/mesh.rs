//! Model files: read, repaired, made into hulls, and clipped by still water and by waves.
//!
//! An input's first byte chooses the format, and its second the options.

use crate::mutation::{self, Dice};
use crate::properties::{accepted, of_step};
use std::collections::HashMap;
use std::io::Write;
use wave_core::float::{Body, Hull, HullDesc, State, Weight};
use wave_core::glam::{DQuat, DVec3};
use wave_core::mesh::{Proxy, Repair, Solid};
use wave_core::{Sea, Wave};
use wave_io::mesh::{Import, MeshFile};

/// What loads can be drawn, and what is repaired is closed and floats.
pub fn check(input: &[u8]) -> bool {
    let &[format, options, ref bytes @ ..] = input else { return false };
    let suffix = [".obj", ".stl", ".gltf", ".glb"][usize::from(format % 4)];
    let mut file = tempfile::NamedTempFile::with_suffix(suffix).unwrap();
    file.write_all(bytes).unwrap();
    let Some(file) = accepted(MeshFile::load(&file, Import::default())) else { return false };
    for part in accepted(file.model()).into_iter().flat_map(|model| model.parts) {
        assert!(part.indices.iter().all(|&index| (index as usize) < part.vertices.len()));
        let mut numbers = part.vertices.iter().flat_map(|v| [v.position, v.normal, v.colour]);
        assert!(numbers.all(|numbers| numbers.iter().all(|number| number.is_finite())));
    }

    // A proxy takes a thousand times as long as the rest, so most inputs do without.
    let (mesh, dice) = (file.mesh::<&str>(&[]).unwrap(), &mut Dice::of(input));
    let [low, high] = mesh.bounds();
    let repair = Repair::default().triangles(12 + usize::from(options));
    let repair = match dice.below(96) {
        0 | 1 => repair,
        2 => repair.proxy(Proxy::Always),
        3 => repair.below(low.y + (high.y - low.y) * f64::from(options) / 255.0),
        _ => repair.proxy(Proxy::Never),
    };
    let Some((solid, _)) = accepted(Solid::repair(&mesh, &repair)) else { return true };
    assert!(solid.volume() > 0.0 && solid.volume().is_finite() && solid.centroid().is_finite());
    assert_closed(solid.mesh().triangles());

    let mut desc = HullDesc::default().triangles(12 + usize::from(options));
    desc.probes = (options % 8 == 1).then_some(4 + usize::from(options / 8));
    accepted(Hull::new(&solid, &desc)).into_iter().for_each(|hull| float(hull, dice));
    true
}

/// Each edge is run along as often one way as the other.
fn assert_closed(triangles: &[[u32; 3]]) {
    let mut balance = HashMap::<_, i32>::new();
    for (from, to) in triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]) {
        *balance.entry((from.min(to), from.max(to))).or_default() += from.cmp(&to) as i32;
    }
    assert!(balance.values().all(|&surplus| surplus == 0), "{triangles:?}");
}

fn float(hull: Hull, dice: &mut Dice) {
    assert_closed(hull.triangles());
    // Clipping is hardest with a corner exactly in the surface.
    let turn = DQuat::from_scaled_axis(DVec3::new(0.5, 0.1, 0.3) * dice.below(3) as f64);
    let position = -(turn * hull.points().nth(dice.below(hull.points().len())).unwrap());
    let cut = format!("{:?}", hull.hydrostatics(position, turn).unwrap());
    assert!(!cut.contains("NaN") && !cut.contains("inf"), "{cut}");
    let clear = hull.hydrostatics(DVec3::Y * 1e6, turn).unwrap();
    assert_eq!((clear.displaced_volume, clear.wetted_area), (0.0, 0.0));

    let Some(mass) = accepted(hull.mass(Weight::Density(500.0))) else { return };
    let stability = (accepted(hull.warning(&mass)), accepted(hull.righting_arm(&mass, 30.0)));
    assert!(!format!("{stability:?}").contains("NaN"), "{stability:?}");
    let sea = Sea::from_waves(&[Wave::new(9.0).amplitude(0.4)], 0.0, None).unwrap();
    let mut body = Body::new(hull, mass).state(State::at(position, turn));
    of_step(&mut body, &sea.at(1.0).unwrap(), [1.0 / 60.0, 1.0][dice.below(2)]);
}

/// A tetrahedron.
const CORNERS: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 3.0]];
const FACES: [[u8; 3]; 4] = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];

/// [`CORNERS`] and then [`FACES`].
const DATA_URI: &str = "\"uri\":\"data:application/octet-stream;base64,\
    AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAEBAAAIBAAEDAAMCAQID\",";

fn gltf(uri: &str) -> String {
    format!(
        r#"{{"asset":{{"version":"2.0"}},"scene":0,"scenes":[{{"nodes":[0]}}],"nodes":[
{{"mesh":0,"name":"hull","children":[1],"rotation":[0,0.6,0,0.8],"scale":[1,-1,2],"translation":[0,1,0]}},
{{"mesh":0,"matrix":[1,0,0,0,0,1,0,0,0,0,1,0,5,0,0,1]}}],
"meshes":[{{"primitives":[{{"attributes":{{"POSITION":0,"NORMAL":2,"COLOR_0":0,"TEXCOORD_0":3}},"indices":1,"mode":4,"material":0}}]}}],
"materials":[{{"pbrMetallicRoughness":{{"baseColorFactor":[0.5,0.25,0,1],"baseColorTexture":{{"index":0}}}}}}],
"textures":[{{"source":0}}],"images":[{{"uri":"absent.png"}},{{"bufferView":0,"mimeType":"image/png"}}],
"accessors":[{{"bufferView":0,"byteOffset":0,"componentType":5126,"count":4,"type":"VEC3","min":[0,0,0],"max":[1,2,3]}},
{{"bufferView":1,"componentType":5121,"count":12,"type":"SCALAR"}},
{{"componentType":5126,"count":4,"type":"VEC3","sparse":{{"count":2,"indices":{{"bufferView":1,"componentType":5121}},"values":{{"bufferView":0,"byteOffset":12}}}}}},
{{"bufferView":0,"componentType":5123,"normalized":true,"count":4,"type":"VEC2"}}],
"bufferViews":[{{"buffer":0,"byteLength":48,"byteStride":12}},{{"buffer":0,"byteOffset":48,"byteLength":12}}],
"buffers":[{{{uri}"byteLength":60}}]}}"#
    )
}

fn glb() -> Vec<u8> {
    let json = gltf("");
    let json = format!("{json:0$}", json.len().next_multiple_of(4));
    let word = |number: usize| (number as u32).to_le_bytes();
    let corners = Vec::from_iter(CORNERS.as_flattened().iter().flat_map(|x| x.to_le_bytes()));
    let head: [&[u8]; _] = [b"glTF", &word(2), &word(88 + json.len()), &word(json.len()), b"JSON"];
    let body: [&[u8]; _] = [json.as_bytes(), &word(60), b"BIN\0", &corners, FACES.as_flattened()];
    [head.concat(), body.concat()].concat()
}

/// Small solids in each format, sound and not.
pub fn seeds() -> Vec<Vec<u8>> {
    let (mut text, mut binary) = (String::new(), [&[0; 80][..], &[4, 0, 0, 0]].concat());
    for corners in FACES.map(|face| face.map(|corner| CORNERS[usize::from(corner)])) {
        let vertices = corners.map(|[x, y, z]| format!("vertex {x} {y} {z}\n")).concat();
        text += &format!("facet normal 0 0 0\nouter loop\n{vertices}endloop\nendfacet\n");
        let numbers = corners.as_flattened().iter().flat_map(|x| x.to_le_bytes());
        binary.extend([0; 12].into_iter().chain(numbers).chain([0; 2]));
    }
    let cube = include_str!("../../wave-core/tests/float/data/box.obj");
    let wedge = "o keel\nv 0 0 0 1 0 0\nv 3 0 0\nv 0 0 1\nv 0 1 0\nv 3 1 0\nv 0 1 1\nvt 0 1\nvn 0 1 0\n\
                 usemtl red\nf 1/1/1 2/1/1 3/1/1\nf 1 4 5 2\nf 2 5 6 3\nf -4 -1 -3 \\\n-6\ng deck\n";
    let files: [(u8, Vec<u8>); _] = [
        (0, cube.into()),
        (0, wedge.into()),
        (0, format!("{wedge}f 4 6 5\n").into()),
        (0, format!("{cube}\nv 0 0 0\nv 9 0 0\nv 0 2 0\nv 0 0 3\nf -4 -2 -3\nf -4 -3 -1\nf -4 -1 -2\nf -3 -2 -1\n").into()),
        (1, format!("solid a\n{text}endsolid a\n").into()),
        (1, binary),
        (2, gltf(DATA_URI).into()),
        (3, glb()),
    ];
    let with_options = |(format, bytes): &(u8, Vec<u8>)| {
        [0, 65, 128].map(|options| [&[*format, options], &bytes[..]].concat())
    };
    files.iter().flat_map(with_options).collect()
}

/// Changes a number, or repeats some of the file's own lines.
pub fn mutate(input: &[u8], dice: &mut Dice) -> Vec<u8> {
    let Some((head, file)) = input.split_at_checked(2).filter(|(_, file)| !file.is_empty()) else {
        return input.to_vec();
    };
    [head, &mutation::text(file, &[file.to_vec()], dice)].concat()
}
