//! glTF as Blender, Godot and optimisers write it. Each test edits a file of one unit cube.

use crate::limits::{MIB, under};
use crate::meshes::{NONE, assert_solid, load, measure, with_files};
use crate::obj::red;
use crate::refused;
use glam::{DVec3, Mat4, Vec3, dvec3};
use serde_json::{Value, json};
use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2};
use wave_core::model::{Alpha, Model};
use wave_io::Error;
use wave_io::mesh::MeshFile;

const INDICES: [u8; 36] = [
    0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5,
    7, 1, 7, 3,
];
const PRIMITIVE: &str = "/meshes/0/primitives/0";
const UNIT_CUBE: (f64, DVec3) = (1.0, DVec3::splat(0.5));

/// Boxes of 4 by 1 by 2 m about (1, 2, 3), compressed by Google's Draco encoder and by gltfpack.
const DRACO: &[u8] = include_bytes!("../data/draco.glb");
const MESHOPT: &[u8] = include_bytes!("../data/meshopt.glb");
const MESHOPT_KHR: &[u8] = include_bytes!("../data/meshopt-khr.glb");

/// One value for each corner of the cube from 0 to 1, joined end to end.
fn per_corner<T, const N: usize>(value: impl Fn([u8; 3]) -> [T; N]) -> Vec<T> {
    (0..8).flat_map(|i| value([i >> 2, i >> 1 & 1, i & 1])).collect()
}

#[derive(Clone)]
struct Gltf {
    json: Value,
    buffer: Vec<u8>,
}

impl Gltf {
    fn cube() -> Self {
        let json = json!({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
            "accessors": [], "bufferViews": [], "buffers": [{"uri": "a.bin"}],
        });
        let mut file = Self { json, buffer: Vec::new() };
        file.floats("VEC3", &per_corner(|corner| corner.map(f32::from)));
        file.accessor("SCALAR", 5121, 36, &INDICES);
        file
    }

    fn push(&mut self, list: &str, entry: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(entry);
        list.len() - 1
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(bytes);
        self.push("bufferViews", view)
    }

    fn accessor(&mut self, shape: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        let json =
            json!({"bufferView": view, "type": shape, "componentType": component, "count": count});
        self.push("accessors", json)
    }

    fn floats(&mut self, shape: &str, numbers: &[f32]) -> usize {
        let width = shape.strip_prefix("VEC").map_or(16, |width| width.parse().unwrap());
        let bytes = Vec::from_iter(numbers.iter().flat_map(|number| number.to_le_bytes()));
        self.accessor(shape, 5126, numbers.len() / width, &bytes)
    }

    /// A copy with the keys of `fields` set in the object at a JSON pointer.
    fn with(&self, pointer: &str, fields: Value) -> Self {
        let mut file = self.clone();
        let object = file.json.pointer_mut(pointer).unwrap().as_object_mut().unwrap();
        object.extend(fields.as_object().unwrap().clone());
        file
    }

    fn with_attributes(&self, attributes: Value) -> Self {
        self.with(&format!("{PRIMITIVE}/attributes"), attributes)
    }

    fn with_material(&self, material: Value) -> Self {
        self.with("", json!({"materials": [material]})).with(PRIMITIVE, json!({"material": 0}))
    }

    fn open<T>(&self, then: impl FnOnce(MeshFile) -> Result<T, Error>) -> Result<T, Error> {
        let (json, png) = (self.json.to_string(), red(image::ImageFormat::Png));
        with_files(
            &[("a.gltf", json.as_bytes()), ("a.bin", &self.buffer), ("100% red.png", &png)],
            then,
        )
    }

    fn solid(&self) -> (f64, DVec3) {
        measure(&self.open(Ok).unwrap(), NONE)
    }

    fn model(&self) -> Model {
        self.open(|file| file.model()).unwrap()
    }
}

#[test]
fn what_does_not_change_the_shape_never_refuses_a_hull() {
    let mut cube = Gltf::cube();
    let too_short = cube.floats("VEC3", &[0.0; 3]);
    let required = [
        "KHR_materials_unlit",
        "KHR_lights_punctual",
        "KHR_texture_transform",
        "KHR_texture_basisu",
        "KHR_materials_pbrSpecularGlossiness",
        "KHR_animation_pointer",
        "EXT_texture_webp",
        "GODOT_single_root",
    ];
    let points = json!({"attributes": {"POSITION": 99}, "mode": 0});
    for file in [
        cube.with("", json!({"extensionsRequired": required})),
        cube.with("", json!({"scene": 0, "scenes": [{"nodes": [0]}, {"name": "Scene.001"}]})),
        cube.with("", json!({"scenes": [{}, {"nodes": [0]}]})),
        cube.with("", json!({"scenes": []})),
        cube.with("", json!({"animations": [{"channels": [{"target": {}}]}], "cameras": [7]})),
        cube.with("", json!({"buffers": [{"uri": "A.BIN"}, {"uri": "lost animation.bin"}, 7]})),
        cube.with("", json!({"images": [{}], "textures": [{"source": 9}], "skins": [{}]})),
        cube.with("/meshes/0", json!({"primitives": [cube.json.pointer(PRIMITIVE), points, {}]})),
        cube.with(PRIMITIVE, json!({"material": 9})),
        cube.with_material(
            json!({"pbrMetallicRoughness": {"baseColorFactor": "red"}, "alphaMode": 1}),
        ),
        cube.with_attributes(json!({"_BATCHID": 0, "TANGENT": 99, "JOINTS_0": 99})),
        cube.with_attributes(json!({"NORMAL": too_short, "TEXCOORD_0": 0, "COLOR_0": 99})),
    ] {
        assert_solid(file.solid(), UNIT_CUBE);
        assert_eq!(file.model().parts[0].indices.len(), 36);
    }
}

#[test]
fn only_the_visible_nodes_of_the_default_scene_are_taken() {
    let hidden =
        json!({"children": [3], "extensions": {"KHR_node_visibility": {"visible": false}}});
    let file = Gltf::cube().with(
        "",
        json!({
            "scene": 1, "scenes": [{"nodes": [0]}, {"nodes": [1, 2]}, {}],
            "nodes": [{"mesh": 0}, {"mesh": 0, "translation": [5, 0, 0]}, hidden, {"mesh": 0}],
        }),
    );
    assert_solid(file.solid(), (1.0, dvec3(5.5, 0.5, 0.5)));
    refused(
        file.with("", json!({"scene": 2})).open(Ok),
        None,
        "its default scene, 2, has no nodes",
    );
}

#[test]
fn instances_are_placed_within_their_node() {
    let mut file = Gltf::cube();
    let translation = file.floats("VEC3", &[0., 0., 0., 3., 0., 0., 6., 0., 0.]);
    let instanced = |file: &Gltf, attributes: Value| {
        let extensions = json!({"EXT_mesh_gpu_instancing": {"attributes": attributes}});
        file.with("/nodes/0", json!({"extensions": extensions}))
    };
    assert_solid(
        instanced(&file, json!({"TRANSLATION": translation})).solid(),
        (3.0, dvec3(3.5, 0.5, 0.5)),
    );

    // The second is turned half round about Y, and the third is mirrored and twice as long.
    let rotation = file.accessor("VEC4", 5120, 3, &[0, 0, 0, 127, 0, 127, 0, 0, 0, 0, 0, 127]);
    let scale = file.floats("VEC3", &[1., 1., 1., 1., 1., 1., -2., 1., 1.]);
    let file = file.with(&format!("/accessors/{rotation}"), json!({"normalized": true}));
    let file =
        instanced(&file, json!({"TRANSLATION": translation, "ROTATION": rotation, "SCALE": scale}));
    assert_solid(
        file.with("/nodes/0", json!({"scale": [2, 1, 1]})).solid(),
        (8.0, dvec3(6.5, 0.5, 0.25)),
    );
}

/// The cube's bottom follows node 1 and its top node 2, which is 1 m higher in the bind pose.
fn skinned() -> Gltf {
    let mut file = Gltf::cube();
    let joints = file.accessor("VEC4", 5121, 8, &per_corner(|[_, y, _]| [y, 200, 0, 0]));
    let weights = file.floats("VEC4", &per_corner(|_| [0.5, 0.0, 0.0, 0.0]));
    let binds = [Mat4::IDENTITY, Mat4::from_translation(Vec3::NEG_Y)].map(|m| m.to_cols_array());
    let binds = file.floats("MAT4", binds.as_flattened());
    file.with_attributes(json!({"JOINTS_0": joints, "WEIGHTS_0": weights})).with(
        "",
        json!({
            "nodes": [{"mesh": 0, "skin": 0}, {"children": [2]}, {"translation": [0, 1, 0]}],
            "skins": [{"joints": [1, 2], "inverseBindMatrices": binds}],
        }),
    )
}

#[test]
fn a_skinned_mesh_follows_its_joints_and_not_its_node() {
    let file = skinned().with("/nodes/0", json!({"scale": [0.01, 0.01, 0.01]}));
    assert_solid(file.solid(), UNIT_CUBE);
    let stretched = file.with("/nodes/2", json!({"translation": [0, 3, 0]}));
    assert_solid(stretched.solid(), (3.0, dvec3(0.5, 1.5, 0.5)));
    let mirrored =
        stretched.with("/nodes/1", json!({"scale": [-1, 1, 1], "translation": [0, 0, 4]}));
    assert_solid(mirrored.solid(), (3.0, dvec3(-0.5, 1.5, 4.5)));

    // A second set gives each vertex as much weight again, on the lower joint.
    let mut blended = stretched.clone();
    let joints = blended.accessor("VEC4", 5121, 8, &[0; 32]);
    let blended = blended.with_attributes(json!({"JOINTS_1": joints, "WEIGHTS_1": 3}));
    assert_solid(blended.solid(), (2.0, dvec3(0.5, 1.0, 0.5)));
    refused(file.with("/skins/0", json!({"joints": [2]})).open(Ok), None, "joint 1 of only 1");
}

#[test]
fn a_skin_in_its_bind_pose_leaves_the_vertices_as_they_are() {
    let mesh = |file: Gltf| file.open(|file| file.mesh(NONE)).unwrap();
    let rounded = skinned().with("/nodes/2", json!({"translation": [0, 1.000_001, 0]}));
    assert_eq!(mesh(rounded), mesh(Gltf::cube()));
}

#[test]
fn morph_targets_apply_with_the_weights_of_the_node_or_else_the_mesh() {
    let mut file = Gltf::cube();
    let wider = file.floats("VEC3", &per_corner(|[x, ..]| [f32::from(x), 0.0, 0.0]));
    // Blender writes a target as a sparse accessor with no buffer view.
    let (indices, up) = (file.view(&[2, 3, 6, 7]), file.floats("VEC3", &[0.0, 1.0, 0.0].repeat(4)));
    let sparse = json!({
        "count": 4, "indices": {"bufferView": indices, "componentType": 5121},
        "values": {"bufferView": file.json["accessors"][up]["bufferView"]},
    });
    let taller = file.push(
        "accessors",
        json!({"type": "VEC3", "componentType": 5126, "count": 8, "sparse": sparse}),
    );
    let file =
        file.with(PRIMITIVE, json!({"targets": [{"POSITION": wider}, {"POSITION": taller}]}));
    assert_solid(file.solid(), UNIT_CUBE);
    let file = file.with("/meshes/0", json!({"weights": [1, 0.5]}));
    assert_solid(file.solid(), (3.0, dvec3(1.0, 0.75, 0.5)));
    assert_solid(
        file.with("/nodes/0", json!({"weights": [0, 3]})).solid(),
        (4.0, dvec3(0.5, 2.0, 0.5)),
    );
}

#[test]
fn strips_and_fans_wind_as_lists_do() {
    let mut file = Gltf::cube();
    let strip = file.accessor(
        "SCALAR",
        5121,
        14,
        &[3, 7, 1, 5, 4, 7, 6, 3, 2, 1, 0, 4, 2, 6].map(|i| i ^ 4),
    );
    assert_solid(file.with(PRIMITIVE, json!({"mode": 5, "indices": strip})).solid(), UNIT_CUBE);
    let fans = [[0, 1, 3, 2, 6, 4, 5, 1], [7, 5, 4, 6, 2, 3, 1, 5]].map(|fan| {
        json!({"attributes": {"POSITION": 0}, "mode": 6, "indices": file.accessor("SCALAR", 5121, 8, &fan)})
    });
    assert_solid(file.with("/meshes/0", json!({"primitives": fans})).solid(), UNIT_CUBE);
}

#[test]
fn quantised_positions_are_read_whole_or_normalised() {
    for (component, low, high, normalised, [from, to]) in [
        (5120, &[0x80_u8][..], &[0x7F_u8][..], true, [-1.0, 1.0]),
        (5120, &[0xFE], &[1], false, [-2.0, 1.0]),
        (5121, &[51], &[255], true, [0.2, 1.0]),
        (5122, &[1, 0x80], &[0, 0], true, [-1.0, 0.0]),
        (5123, &[0, 1], &[2, 1], false, [256.0, 258.0_f64]),
    ] {
        // Each vertex is padded to four components.
        let bytes = per_corner(|[x, y, z]| [x, y, z, 0].map(|bit| [low, high][usize::from(bit)]));
        let mut file = Gltf::cube();
        let positions = file.accessor("VEC3", component, 8, &bytes.concat());
        let file = file
            .with("/accessors/2", json!({"normalized": normalised}))
            .with("/bufferViews/2", json!({"byteStride": 4 * low.len()}))
            .with_attributes(json!({"POSITION": positions}));
        assert_solid(file.solid(), ((to - from).powi(3), DVec3::splat(0.5 * (from + to))));
    }
}

#[test]
fn draco_and_meshopt_files_give_their_box_to_the_quantiser_s_precision() {
    for bytes in [DRACO, MESHOPT, MESHOPT_KHR] {
        let file = load("a.glb", bytes).unwrap();
        let (volume, centroid) = measure(&file, NONE);
        assert!((volume - 8.0).abs() < 0.005 && centroid.distance(dvec3(1.0, 2.0, 3.0)) < 0.001);
        let vertices = &file.model().unwrap().parts[0].vertices;
        assert_eq!(vertices.len(), 24);
        for vertex in vertices {
            let outward =
                (Vec3::from(vertex.position) - centroid.as_vec3()) / Vec3::new(2.0, 0.5, 1.0);
            assert!((outward.dot(vertex.normal.into()) - 1.0).abs() < 0.01);
        }
    }
}

#[test]
fn a_texture_is_laid_on_by_its_own_coordinates_and_transform() {
    let mut file = Gltf::cube();
    let uvs = file.floats("VEC2", &per_corner(|_| [1.0, 0.5]));
    let file = file.with_attributes(json!({"TEXCOORD_1": uvs}));
    let textured = |info: Value, image: Value| {
        let file = file.with("", json!({"textures": [{"source": 0}, {}], "images": [image]}));
        file.with_material(json!({"pbrMetallicRoughness": {"baseColorTexture": info}})).model()
    };
    // The extension's own example: the image's lower left quarter, turned clockwise.
    let transform =
        json!({"offset": [0, 1], "rotation": FRAC_PI_2, "scale": [0.5, 0.5], "texCoord": 1});
    for (info, expected) in [
        (json!({"index": 0, "texCoord": 1}), [1.0, 0.5]),
        (json!({"index": 0, "extensions": {"KHR_texture_transform": transform}}), [0.25, 0.5]),
    ] {
        let part = &textured(info, json!({"uri": "100%25%20red.png"})).parts[0];
        assert!(glam::Vec2::from(part.vertices[0].uv).abs_diff_eq(expected.into(), 1e-6));
        assert_eq!(part.material.texture.as_ref().unwrap().size, [2, 1]);
    }
    for (texture, image, words) in [
        (0, json!({"uri": "lost.png"}), "\"lost.png\" is left out: its file is not found"),
        (0, json!({"uri": "data:image/png;base64,?"}), "a data URI"),
        (0, json!({"bufferView": 0, "name": "wood"}), "\"wood\" is left out: must be a whole PNG"),
        (1, json!({}), "WebP, KTX2 and DDS are not read"),
    ] {
        let warnings = textured(json!({"index": texture}), image).warnings;
        assert!(warnings.len() == 1 && warnings[0].contains(words), "{warnings:?}");
    }
}

#[test]
fn alpha_modes_and_transmission_set_the_material_s_alpha() {
    let half = json!({"baseColorFactor": [1, 1, 1, 0.5]});
    let glass = json!({"KHR_materials_transmission": {"transmissionFactor": 1}});
    let older = json!({"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [1, 1, 1, 0.25]}});
    for (material, alpha) in [
        (json!({"pbrMetallicRoughness": half}), Alpha::Opaque),
        (
            json!({"pbrMetallicRoughness": half, "alphaMode": "BLEND"}),
            Alpha::Blend { opacity: 0.5 },
        ),
        (json!({"alphaMode": "MASK", "alphaCutoff": 0.25}), Alpha::Mask { cutoff: 0.25 }),
        (json!({"extensions": glass}), Alpha::Blend { opacity: 1.0 - 0.85 }),
        (json!({"extensions": older, "alphaMode": "BLEND"}), Alpha::Blend { opacity: 0.25 }),
    ] {
        assert_eq!(Gltf::cube().with_material(material).model().parts[0].material.alpha, alpha);
    }
}

#[test]
fn normals_follow_a_turned_and_mirrored_node() {
    let mut file = Gltf::cube();
    let normals = file.floats("VEC3", &per_corner(|_| [1.0, 0.0, 0.0]));
    let node = json!({"scale": [-2, 1, 1], "rotation": [0, 0, FRAC_1_SQRT_2, FRAC_1_SQRT_2]});
    let model = file.with_attributes(json!({"NORMAL": normals})).with("/nodes/0", node).model();
    assert!(Vec3::from(model.parts[0].vertices[0].normal).abs_diff_eq(Vec3::NEG_Y, 1e-6));
}

#[test]
fn a_small_file_that_declares_too_much_work_is_refused_before_doing_it() {
    let mut cube = Gltf::cube();
    let mut zeros = |count: usize| {
        cube.push("accessors", json!({"type": "VEC3", "componentType": 5126, "count": count}))
    };
    let (many, million) = (zeros(166_667), zeros(1_000_000));
    let instanced =
        json!({"extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": many}}}});
    let (instanced, large) = (cube.with("/nodes/0", instanced), json!({"POSITION": million}));
    let one_triangle = instanced.with("/accessors/1", json!({"count": 3}));
    let morphed =
        cube.with_attributes(large.clone()).with("/nodes/0", json!({"weights": vec![1; 33]}));
    let stream = json!({"buffer": 0, "byteLength": 96, "byteStride": 256, "count": 2_621_441, "mode": "ATTRIBUTES"});
    let compressed = json!({"buffer": 1, "extensions": {"EXT_meshopt_compression": stream}});
    for (file, words) in [
        (instanced, "to 2000000 triangles, got 2000004"),
        (one_triangle.with("/accessors/0", json!({"count": 48})), "at most 8000000 vertices"),
        (morphed.with(PRIMITIVE, json!({"targets": vec![large; 33]})), "must be at most 32000000"),
        (skinned().with("/skins/0", json!({"joints": vec![1; 65_537]})), "at most 65536 joints"),
        (cube.with("/bufferViews/0", compressed), "must unpack to at most 640 MiB"),
    ] {
        refused(under(4 * MIB, || file.open(Ok)), None, words);
    }
    // The stream holds 12 triangles, and its accessor now says 11.
    let mut understated = DRACO.to_vec();
    let at = DRACO.windows(10).position(|text| text == b"\"count\":36").unwrap();
    understated[at + 9] = b'3';
    refused(load("a.glb", understated), None, "12 faces");
}

#[test]
fn a_file_that_cannot_be_shown_is_refused_by_its_cause() {
    let cube = Gltf::cube();
    let unknown = cube.with("", json!({"extensionsRequired": ["ACME_subdivision"]}));
    refused(unknown.open(Ok), None, "\"ACME_subdivision\" is not supported: export without it");
    let first = cube.with("", json!({"asset": {"version": "1.0"}, "nodes": {"hull": {}}}));
    refused(first.open(Ok), None, "must be glTF 2, got version \"1.0\"");
    refused(
        cube.with("/nodes/0", json!({"scale": [1]})).open(Ok),
        None,
        "node 0: invalid length 1",
    );
}
