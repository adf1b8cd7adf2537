//! Model files: read, repaired, made into hulls, and clipped by still water and by waves.
//!
//! An input's first byte chooses the format, and its second the options.

use crate::mutation::{self, Rng};
use crate::properties::{accepted, check_step};
use std::collections::HashMap;
use wave_core::float::{Body, Hull, HullDesc, State, Weight};
use wave_core::glam::{DQuat, DVec3};
use wave_core::mesh::{Proxy, Repair, Solid};
use wave_core::model::Alpha;
use wave_core::{Sea, Wave};
use wave_io::mesh::{Import, MeshFile};

/// What loads can be drawn, and what is repaired is closed and floats.
pub fn check(input: &[u8]) -> bool {
    let &[format, options, ref bytes @ ..] = input else { return false };
    let Some(file) = load(format, bytes) else { return false };

    // A proxy takes a thousand times as long as the rest, so most inputs do without.
    let (mesh, rng) = (file.mesh::<&str>(&[]).unwrap(), &mut Rng::from_input(input));
    let [low, high] = mesh.bounds();
    let repair = Repair::default().triangles(12 + usize::from(options));
    let repair = match rng.below(96) {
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
    accepted(Hull::new(&solid, &desc)).into_iter().for_each(|hull| float(hull, rng));
    true
}

/// Loads an input, and checks that the renderer would take its model. The last three formats are
/// files that a sound OBJ names.
fn load(format: u8, bytes: &[u8]) -> Option<MeshFile> {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    let names = ["a.obj", "a.stl", "a.gltf", "a.glb", "a.mtl", "a.tga", "a.bmp"];
    let name = names[usize::from(format) % names.len()];
    let is_linked = names[4..].contains(&name);
    if is_linked {
        write("a.obj", format!("mtllib a.mtl\n{WEDGE}").as_bytes());
        write("a.mtl", format!("newmtl red\nmap_Kd {name}").as_bytes());
    }
    write(name, bytes);
    let path = folder.path().join(if is_linked { "a.obj" } else { name });
    let file = accepted(MeshFile::load(path, Import::default()));
    assert!(file.is_some() || !is_linked, "a material or a texture refused a hull");

    for part in file.as_ref()?.model().unwrap().parts {
        assert!(part.indices.iter().all(|&index| (index as usize) < part.vertices.len()));
        let mut numbers = part.vertices.iter().flat_map(|v| [v.position, v.normal, v.colour]);
        assert!(numbers.all(|numbers| numbers.iter().all(|number| number.is_finite())));
        assert!(part.vertices.iter().flat_map(|vertex| vertex.uv).all(|x| x.abs() <= 1e7));
        if let Alpha::Mask { cutoff: value } | Alpha::Blend { opacity: value } = part.material.alpha
        {
            assert!((0.0..=1.0).contains(&value));
        }
    }
    file
}

/// Each edge is traversed as often one way as the other.
fn assert_closed(triangles: &[[u32; 3]]) {
    let mut balance = HashMap::<_, i32>::new();
    for (from, to) in triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]) {
        *balance.entry((from.min(to), from.max(to))).or_default() += from.cmp(&to) as i32;
    }
    assert!(balance.values().all(|&surplus| surplus == 0), "{triangles:?}");
}

fn float(hull: Hull, rng: &mut Rng) {
    assert_closed(hull.triangles());
    // Clipping is hardest with a corner exactly in the surface.
    let turn = DQuat::from_scaled_axis(DVec3::new(0.5, 0.1, 0.3) * rng.below(3) as f64);
    let position = -(turn * hull.points().nth(rng.below(hull.points().len())).unwrap());
    let cut = format!("{:?}", hull.hydrostatics(position, turn).unwrap());
    assert!(!cut.contains("NaN") && !cut.contains("inf"), "{cut}");
    let clear = hull.hydrostatics(DVec3::Y * 1e6, turn).unwrap();
    assert_eq!((clear.displaced_volume, clear.wetted_area), (0.0, 0.0));

    let Some(mass) = accepted(hull.mass(Weight::Density(500.0))) else { return };
    let stability = (accepted(hull.warning(&mass)), accepted(hull.righting_arm(&mass, 30.0)));
    assert!(!format!("{stability:?}").contains("NaN"), "{stability:?}");
    let sea = Sea::from_waves(&[Wave::new(9.0).amplitude(0.4)], 0.0, None).unwrap();
    let mut body = Body::new(hull, mass).state(State::at(position, turn));
    check_step(&mut body, &sea.at(1.0).unwrap(), [1.0 / 60.0, 1.0][rng.below(2)]);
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

/// A prism with one end open.
const WEDGE: &str = "o keel\nv 0 0 0 1 0 0\nv 3 0 0\nv 0 0 1\nv 0 1 0\nv 3 1 0\nv 0 1 1\nvt 0 1\nvn 0 1 0\n\
    usemtl red\nf 1/1/1 2/1/1 3/1/1\nf 1 4 5 2\nf 2 5 6 3\nf -4 -1 -3 \\\n-6\ng deck\n";

/// A cone over a concave face, which has a collinear corner and a slit to a hole.
const KEYHOLE: &str = "v 0 0 0\nv 2 0 0\nv 4 0 0\nv 4 4 0.1\nv 2 3 0\nv 0 4 0\nv 1 1 0\nv 1 2 0\nv 3 1 0\n\
    v 2 1.2 3 255 0 0 255\nvt 0.5\nf 1 2 3 4 5 6 1 7 8 9 7\nusemtl\nf 2 1 10\nf 3 2 10\nf 4 3 10\n\
    f 5 4 10\nf 6 5 10\nf 1 6 10\nf 8 7 10\nf 9 8 10\nf 7 9 10\nl 1 2 3\n";

const MTL: &str = "newmtl red\nKd 0.8 0.1 0\nd -halo 0.5\nTr 0.25\n\
    map_Kd -s 2 2 1 -o 0.5 -clamp on -mm 0 1 .\\Maps\\my texture.tga\nnewmtl\nKd 1\n";

/// Images of one pixel.
const TGA: &[u8] = b"\0\0\x0A\0\0\0\0\0\0\0\0\0\x01\0\x01\0\x18\0\x80\0\0\xFF";
const BMP: &[u8] = b"BM\x1E\0\0\0\0\0\0\0\x1A\0\0\0\x0C\0\0\0\x01\0\x01\0\x01\0\x18\0\0\0\xFF\0";

/// A skin, morph targets, instances, quantised positions and shading extensions.
const POSED_GLTF: &str = r#"{"asset":{"version":"2.0"},"scenes":[{},{"nodes":[0,1,2]}],"nodes":[
{"mesh":0,"skin":0,"weights":[0.5,0]},
{"translation":[9,0,0],"children":[3],"extensions":{"KHR_node_visibility":{"visible":true}}},
{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0,"ROTATION":3,"SCALE":2}}}},
{"scale":[1,2,1]}],"skins":[{"joints":[1,3,3,1]},{"joints":[1],"inverseBindMatrices":5}],
"meshes":[{"weights":[0,0.1],"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":4,"WEIGHTS_0":3,"TEXCOORD_1":6},
"targets":[{"POSITION":0,"NORMAL":2},{"POSITION":2}],"indices":1,"mode":4,"material":0}]}],
"materials":[{"alphaMode":"MASK","alphaCutoff":0.3,"emissiveFactor":[1,0,0],"pbrMetallicRoughness":{"baseColorTexture":
{"index":0,"extensions":{"KHR_texture_transform":{"offset":[0,1],"rotation":1.5,"scale":[2,2],"texCoord":1}}}},
"extensions":{"KHR_materials_transmission":{"transmissionFactor":0.5},"KHR_materials_emissive_strength":{"emissiveStrength":5}}}],
"textures":[{"source":0}],"images":[{"bufferView":0}],
"accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
{"bufferView":1,"componentType":5121,"count":12,"type":"SCALAR"},
{"bufferView":1,"componentType":5120,"count":4,"type":"VEC3"},
{"bufferView":2,"componentType":5121,"normalized":true,"count":4,"type":"VEC4"},
{"componentType":5121,"count":4,"type":"VEC4","sparse":{"count":2,"indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":1}}},
{"bufferView":0,"componentType":5122,"normalized":true,"count":1,"type":"MAT4"},
{"bufferView":0,"componentType":5123,"count":4,"type":"VEC2"}],
"bufferViews":[{"buffer":0,"byteLength":48},{"buffer":0,"byteOffset":48,"byteLength":12},{"buffer":0,"byteOffset":44,"byteLength":16}],
"buffers":[{URI"byteLength":60}]}"#;

/// Small solids in each format, watertight and not.
pub fn seeds() -> Vec<Vec<u8>> {
    let (mut text, mut binary) = (String::new(), [&[0; 80][..], &[4, 0, 0, 0]].concat());
    for corners in FACES.map(|face| face.map(|corner| CORNERS[usize::from(corner)])) {
        let vertices = corners.map(|[x, y, z]| format!("vertex {x} {y} {z}\n")).concat();
        text += &format!("facet normal 0 0 0\nouter loop\n{vertices}endloop\nendfacet\n");
        let numbers = corners.as_flattened().iter().flat_map(|x| x.to_le_bytes());
        binary.extend([0; 12].into_iter().chain(numbers).chain([0; 2]));
    }
    let cube = include_str!("../../wave-core/tests/float/data/box.obj");
    let files: [(u8, Vec<u8>); _] = [
        (0, cube.into()),
        (0, WEDGE.into()),
        (0, format!("{WEDGE}f 4 6 5\n").into()),
        (0, format!("{cube}\nv 0 0 0\nv 9 0 0\nv 0 2 0\nv 0 0 3\nf -4 -2 -3\nf -4 -3 -1\nf -4 -1 -2\nf -3 -2 -1\n").into()),
        (0, KEYHOLE.into()),
        (1, format!("solid a\n{text}endsolid a\n").into()),
        (1, binary),
        (2, gltf(DATA_URI).into()),
        (2, POSED_GLTF.replace("URI", DATA_URI).into()),
        (3, glb()),
        (3, include_bytes!("../../wave-io/tests/data/draco.glb").into()),
        (3, include_bytes!("../../wave-io/tests/data/meshopt.glb").into()),
        (3, include_bytes!("../../wave-io/tests/data/meshopt-khr.glb").into()),
        (4, MTL.into()),
        (5, TGA.into()),
        (6, BMP.into()),
    ];
    let with_options = |(format, bytes): &(u8, Vec<u8>)| {
        [0, 65, 128].map(|options| [&[*format, options], &bytes[..]].concat())
    };
    files.iter().flat_map(with_options).collect()
}

/// Changes a number, or repeats some of the file's own lines.
pub fn mutate(input: &[u8], rng: &mut Rng) -> Vec<u8> {
    let Some((head, file)) = input.split_at_checked(2).filter(|(_, file)| !file.is_empty()) else {
        return input.to_vec();
    };
    let mut changed = mutation::text(file, &[file.to_vec()], rng);
    // A GLB states its own length and its JSON's, and most changes are to the JSON.
    if file.starts_with(b"glTF") && file.len().min(changed.len()) >= 16 {
        let growth = (changed.len() as u32).wrapping_sub(file.len() as u32);
        for length in changed[8..16].as_chunks_mut().0 {
            *length = u32::from_le_bytes(*length).wrapping_add(growth).to_le_bytes();
        }
    }
    [head, &changed].concat()
}
