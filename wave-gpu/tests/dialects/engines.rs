//! The manual's recipes for Unity and Unreal, through glslang. Neither engine is run.

use glam::{DVec3, dvec2};
use wave_core::axes::{Axes, Handedness, Up};
use wave_core::shader::{self, Dialect, Library, Part, Table};
use wave_core::{Sea, SeaDesc};
use wave_parity::{ParityCase, TestShader};

use crate::from_manual;
use crate::jobs::{CASES, DISTURBANCE_TEXEL, Job, kit_statements, verdicts};
use crate::vertices::VERTICES;
use crate::vulkan::{Upload, Vulkan, compute_shader, glslang};

/// The manual's blocks of HLSL.
const BUFFERS: usize = 0;
const TEXTURE_LOADS: usize = 1;
const UNITY_TEXTURES: usize = 2;
const UNITY_NODE: usize = 3;
const UNREAL_STRUCT: usize = 4;
const UNREAL_NODE: usize = 5;

/// glslang must inline a function that takes a texture, so it optimises.
const COMPUTE: &str = "-S comp";
const VERTEX: &str = "-S vert --auto-map-bindings";

#[test]
fn unity_reads_the_same_bits_from_textures() {
    let axes = Axes::new(Up::Y, Handedness::Left, 1.0).unwrap();
    let library =
        Library::new(Dialect::Hlsl).site(true).coasts(false).disturbances(true).axes(axes);
    let includes = [("TrochoidTexture.hlsl", from_manual("hlsl", TEXTURE_LOADS))];
    let vulkan = Vulkan::new(Upload::Textures);
    // Unity chooses registers itself.
    let host = from_manual("hlsl", UNITY_TEXTURES)
        .replace("trochoid_table;", "trochoid_table : register(t0);")
        .replace("trochoid_maps;", "trochoid_maps : register(t1);")
        + &format!("int4 trochoid_disturbance_texel(int index) {{ {DISTURBANCE_TEXEL} }}\n");
    let test = TestShader::new(Dialect::Hlsl).function();
    let text = compute_shader(&format!("{host}{library}{test}"), &kit_statements());
    // glslang takes minutes to optimise a coast, which reads its texels as the rest of a site does.
    let has_no_coast = |case: &&ParityCase| case.texels().len() < 129 * 129;
    let cases = Vec::from_iter(CASES.iter().filter(has_no_coast).cloned());
    assert!(cases.iter().filter(|case| case.texels().len() > 1024).count() > 8);
    let spirv = glslang(COMPUTE, &text, &includes);
    verdicts(&cases, |jobs| vulkan.run_spirv(spirv, &jobs)).into_iter().for_each(Result::unwrap);
}

#[test]
fn unitys_node_compiles_in_a_vertex_stage_by_either_route() {
    let library =
        Library::new(Dialect::Hlsl).axes(Axes::new(Up::Y, Handedness::Left, 1.0).unwrap());
    for route in [BUFFERS, UNITY_TEXTURES] {
        let [host, node] = [route, UNITY_NODE].map(|block| from_manual("hlsl", block));
        let text = format!(
            "{host}{library}{node}
            float4 main(float3 position : POSITION) : SV_Position {{
                float3 offset, normal;
                Water_float(position, offset, normal);
                return float4(position + offset, normal.y);
            }}"
        );
        glslang(VERTEX, &text, &[("TrochoidTexture.hlsl", from_manual("hlsl", TEXTURE_LOADS))]);
    }
}

#[test]
fn unreals_node_moves_vertices_as_the_cpu_does() {
    let axes = Axes::new(Up::Z, Handedness::Left, 0.01).unwrap();
    let [types, functions] = [Part::Types, Part::Functions]
        .map(|part| Library::new(Dialect::Hlsl).axes(axes).part(part).text());
    // glslang would accept a struct inside a struct, which FXC does not.
    assert!(functions.lines().all(|line| !line.trim_start().starts_with("struct")));
    // glslang 12 drops `this` from a call to a method whose only argument is a constructor.
    let functions = functions.replace("(int2(", "(0 + int2(").replace("(int3(", "(0 + int3(");
    let includes = [
        ("TrochoidTexture.ush", from_manual("hlsl", TEXTURE_LOADS)),
        ("TrochoidTypes.ush", &types),
        ("TrochoidFunctions.ush", &functions),
    ];
    // Unreal makes a function of the node's code.
    let material = format!(
        "{}float3 CustomExpression0(Texture2D Table, float3 FromCamera) {{{}}}
        Texture2D bound : register(t0);",
        from_manual("hlsl", UNREAL_STRUCT),
        from_manual("hlsl", UNREAL_NODE)
    );
    let main = "float4 main(float3 position : POSITION) : SV_Position {
        return float4(position + CustomExpression0(bound, position), 1.0);
    }";
    glslang(VERTEX, &format!("{material}{main}"), &includes);

    // The vertices lie along X from the camera, a whole number of metres away.
    let sea = Sea::new(&SeaDesc::from_wind(12.0)).unwrap();
    let (surface, camera) = (sea.at(12.5).unwrap(), dvec2(5e6, -3e6));
    let [x, z] = shader::position(camera);
    let ranges = (0..VERTICES).map(|index| 7.0 * index as f64);
    let input = |range: f64| [[x, z, 0, 0], [(100.0 * range as f32).to_bits() as i32, 0, 0, 0]];
    let inputs = ranges.clone().map(input).collect();
    let job = Job { table: Table::new(&surface).blocks().concat(), texels: vec![[0; 4]], inputs };
    let statements =
        "int3 offset = asint(CustomExpression0(bound, float3(asfloat(b.x), 0.0, 0.0)));
        for (int n = 0; n < 16; n++) w[n] = offset[n % 3];";
    let spirv = glslang(COMPUTE, &compute_shader(&material, statements), &includes);
    let answers = Vulkan::new(Upload::Textures).run_spirv(spirv, &[job]);

    assert_eq!(answers.len(), VERTICES);
    for (range, words) in ranges.zip(answers) {
        let filtered = surface.clone().without_waves_below(0.02 * range).unwrap();
        let expected = axes.outward().vector(filtered.displacement(camera + dvec2(range, 0.0)));
        let offset = DVec3::from([0, 1, 2].map(|axis| f32::from_bits(words[axis] as u32).into()));
        // In centimetres. The shader's cutoff is a float, and may round the other way.
        assert!(offset.distance(expected) < 0.01, "at {range} m: {offset} is not {expected}");
    }
}
