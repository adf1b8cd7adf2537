//! Every pipeline is translated to every language, and compiled where there is a compiler.

use super::*;
use std::collections::BTreeSet;
use std::process::Command;
use std::{env, fs};
use trochoid::commands::WAVE_CREATE_PIPELINE;
use trochoid::sea::wave_sea_create;
use trochoid::surface::wave_surface_set;

/// Each distinct shader's stage, entry point and code: of both styles, every reflection, open water
/// and a river, plain and layered shadows, MSAA and motion.
fn shaders(language: u32) -> BTreeSet<(&'static str, String, Vec<u8>)> {
    let (is_es, mut all) = (language == WAVE_LANGUAGE_GLSL_ES_300, BTreeSet::new());
    let can_compute = !is_es && language != WAVE_LANGUAGE_GLSL_330;
    for is_rich in [false, true] {
        let (has_motion, samples) = (is_rich.into(), if is_rich && !is_es { 4 } else { 1 });
        let (has_compute, tier) =
            ((is_rich && can_compute).into(), if is_rich { WAVE_TIER_HIGH } else { WAVE_TIER_LOW });
        let mut host = Host::new(wave_renderer_desc {
            language,
            has_compute,
            has_motion,
            samples,
            tier,
            ..Record::init()
        });
        let cascade = wave_cascade { to_clip: host.frame.view, ..Record::init() };
        let (frame, layers) = (&mut host.frame, 1 + u32::from(is_rich));
        (frame.shadow, frame.cascades, frame.cascade_count) =
            (wave_texture { layers, ..frame.depth }, &cascade, 1);
        (frame.mirror, frame.sky) =
            (frame.colour, wave_texture { layers: 5 * layers - 4, height: 320, ..frame.colour });
        (frame.colour.samples, frame.depth.samples, frame.warm_up) = (samples, samples, 1);
        if !is_rich {
            // SAFETY: it is a record, and the sea is then live.
            let open = unsafe { got(|out| wave_sea_create(&Record::init(), None, out)).as_ref() };
            ok(wave_surface_set(Some(host.surface), open, TIME));
        }
        let reflections = if is_rich { [c"screen", c"planar"] } else { [c"sky", c"screen"] };
        for (style, reflections) in [c"realistic", c"cartoon"].into_iter().zip(reflections) {
            host.choose(c"style", style);
            host.choose(c"reflections", reflections);
            host.run(|command| {
                if command.kind == WAVE_CREATE_PIPELINE {
                    // SAFETY: the kind says which member is set, and all that it points to is live.
                    unsafe {
                        let pipeline = &*command.with.pipeline;
                        for (stage, code) in [
                            ("vert", pipeline.vertex),
                            ("frag", pipeline.fragment),
                            ("comp", pipeline.compute),
                        ] {
                            if !code.data.is_null() {
                                let entry_point =
                                    CStr::from_ptr(code.entry_point).to_string_lossy().into();
                                all.insert((
                                    stage,
                                    entry_point,
                                    slice::from_raw_parts(code.data.cast(), code.bytes).into(),
                                ));
                            }
                        }
                    }
                }
            });
        }
    }
    assert!(all.len() > 40, "{}", all.len());
    all
}

/// Runs a command on each shader. In its arguments, STAGE, ENTRY and FILE stand for the shader's.
fn compile(
    language: u32,
    shaders: impl IntoIterator<Item = (&'static str, String, Vec<u8>)>,
    line: &str,
) {
    let file = format!("{}/shader-{language}", env!("CARGO_TARGET_TMPDIR"));
    for (stage, entry_point, code) in shaders {
        fs::write(&file, code).unwrap();
        let mut words = line.split(' ').map(|word| {
            word.replace("STAGE", stage).replace("ENTRY", &entry_point).replace("FILE", &file)
        });
        let output = Command::new(words.next().unwrap())
            .args(words)
            .output()
            .expect("the compiler must be installed");
        let printed = [output.stdout, output.stderr].concat();
        assert!(output.status.success(), "{entry_point}: {}", String::from_utf8_lossy(&printed));
    }
}

fn materials_text(language: u32) -> String {
    let mut text = vec![0_u8; 100_000];
    // SAFETY: there is room for so many bytes.
    let count = got(|count| unsafe {
        wave_materials_text(language, 3, None, text.as_mut_ptr().cast(), text.len(), count)
    });
    String::from_utf8_lossy(&text[..count - 1]).into()
}

#[test]
fn hlsl_compiles() {
    let caller = "float4 main(float3 at : TEXCOORD0) : SV_Target {
        return float4(trochoid_caustics(trochoid_soak(at, false), at, at, 1.0), 1.0); }";
    let material = ("frag", "main".into(), (materials_text(WAVE_LANGUAGE_HLSL) + caller).into());
    let all = shaders(WAVE_LANGUAGE_HLSL).into_iter().chain([material]);
    compile(
        WAVE_LANGUAGE_HLSL,
        all,
        "glslangValidator -D -V -Od -S STAGE -e ENTRY -o FILE.spv FILE",
    );
}

#[test]
fn glsl_compiles() {
    for language in [WAVE_LANGUAGE_GLSL_330, WAVE_LANGUAGE_GLSL_430, WAVE_LANGUAGE_GLSL_ES_300] {
        compile(language, shaders(language), "glslangValidator -S STAGE FILE");
    }
}

#[test]
fn spirv_is_valid() {
    compile(
        WAVE_LANGUAGE_SPIRV,
        shaders(WAVE_LANGUAGE_SPIRV),
        "spirv-val --target-env vulkan1.1 FILE",
    );
}

/// There is no Metal compiler to try them with.
#[test]
fn msl_and_wgsl_have_their_entry_points() {
    for language in [WAVE_LANGUAGE_MSL, WAVE_LANGUAGE_WGSL] {
        for (_, entry_point, code) in shaders(language) {
            assert!(
                String::from_utf8(code).unwrap().contains(&format!(" {entry_point}(")),
                "{entry_point}"
            );
        }
        assert!(materials_text(language).contains(" trochoid_caustics("));
    }
}
