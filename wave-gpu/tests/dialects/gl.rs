//! GLSL in a context of its own, with nothing between the text and the driver.
#![allow(unsafe_code, reason = "OpenGL is a C API")]

use glow::HasContext;
use khronos_egl as egl;
use wave_core::axes::{Axes, Handedness, Up};
use wave_core::shader::{Dialect, Library, ROWS, Words};
use wave_parity::TestShader;

use crate::jobs::{DISTURBANCE_TEXEL, Job, POINTS, check_kit, kit_statements};
use crate::vertices::{self, check_vertices};

const SURFACELESS: egl::Enum = 0x31DD;
/// Of the maps' texture, as the manual has it.
const WIDTH: usize = 2048;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Vertex,
    Fragment,
}

/// A context that is current on this thread, and lasts as long as the process.
fn context(api: egl::Enum, attributes: &[egl::Int]) -> glow::Context {
    // SAFETY: libEGL is the system's, and is never unloaded.
    let egl = unsafe { egl::DynamicInstance::<egl::EGL1_5>::load_required() };
    let egl = Box::leak(Box::new(egl.expect("these tests need libEGL")));
    // SAFETY: this platform takes the default display.
    let display =
        unsafe { egl.get_platform_display(SURFACELESS, egl::DEFAULT_DISPLAY, &[egl::ATTRIB_NONE]) };
    let display = display.unwrap();
    egl.initialize(display).unwrap();
    egl.bind_api(api).unwrap();
    let kind = if api == egl::OPENGL_API { egl::OPENGL_BIT } else { egl::OPENGL_ES3_BIT };
    let wanted = [egl::SURFACE_TYPE, egl::PBUFFER_BIT, egl::RENDERABLE_TYPE, kind, egl::NONE];
    let config = egl.choose_first_config(display, &wanted).unwrap().unwrap();
    let context = egl.create_context(display, config, None, attributes).unwrap();
    egl.make_current(display, None, None, Some(context)).unwrap();
    let load = |name: &str| egl.get_proc_address(name).map_or(std::ptr::null(), |f| f as _);
    // SAFETY: the functions belong to the context that was just made current.
    unsafe { glow::Context::from_loader_function(load) }
}

/// Each point is drawn to one pixel of four integer targets. Returns the two stages' text.
fn stages(version: &str, stage: Stage, library: &str, statements: &str) -> [String; 2] {
    let library = format!("{library}{}", crate::from_manual("glsl", 0));
    let store = |i| {
        format!("rows[{i}] = ivec4(w[4 * {i}], w[4 * {i} + 1], w[4 * {i} + 2], w[4 * {i} + 3]);")
    };
    let answer = format!("int w[16];\n{statements}{}", [0, 1, 2, 3].map(store).concat());
    let copy = |to, from| [0, 1, 2, 3].map(|i| format!("{to}[{i}] = {from}[{i}];")).concat();
    let (before, vertex, fragment) = match stage {
        Stage::Vertex => (
            [&library[..], ""],
            format!("ivec4 rows[4]; {answer} {}", copy("sent", "rows")),
            copy("rows", "sent"),
        ),
        Stage::Fragment => (
            ["", &library[..]],
            "sent[0] = sent[2] = a; sent[1] = sent[3] = b;".into(),
            format!("ivec4 a = sent[0], b = sent[1]; {answer}"),
        ),
    };
    [
        format!(
            "#version {version}\n{}
            layout(location = 0) in ivec4 a;
            layout(location = 1) in ivec4 b;
            flat out highp ivec4 sent[4];
            void main() {{
                gl_Position = vec4((float(gl_VertexID) + 0.5) * 2.0 / {POINTS}.0 - 1.0, 0.0, 0.0, 1.0);
                gl_PointSize = 1.0;
                {vertex}
            }}",
            before[0]
        ),
        format!(
            "#version {version}\n{}
            flat in highp ivec4 sent[4];
            layout(location = 0) out highp ivec4 rows[4];
            void main() {{ {fragment} }}",
            before[1]
        ),
    ]
}

fn use_program(gl: &glow::Context, stages: &[String; 2]) {
    // SAFETY: the context is current, and every object is its own.
    unsafe {
        let program = gl.create_program().unwrap();
        for (kind, text) in [glow::VERTEX_SHADER, glow::FRAGMENT_SHADER].into_iter().zip(stages) {
            let shader = gl.create_shader(kind).unwrap();
            gl.shader_source(shader, text);
            gl.compile_shader(shader);
            assert!(gl.get_shader_compile_status(shader), "{}", gl.get_shader_info_log(shader));
            gl.attach_shader(program, shader);
        }
        gl.link_program(program);
        assert!(gl.get_program_link_status(program), "{}", gl.get_program_info_log(program));
        gl.use_program(Some(program));
        for (binding, name) in (0..).zip(["TrochoidFirst", "TrochoidSecond"]) {
            if let Some(block) = gl.get_uniform_block_index(program, name) {
                gl.uniform_block_binding(program, block, binding);
            }
        }
    }
}

/// Binds the targets, the inputs and the maps, and returns the buffers of the table.
fn prepare(gl: &glow::Context) -> [glow::Buffer; 2] {
    // SAFETY: the context is current, and every object is its own.
    unsafe {
        println!(
            "{}",
            [glow::RENDERER, glow::VERSION].map(|x| gl.get_parameter_string(x)).join(", ")
        );
        gl.bind_framebuffer(glow::FRAMEBUFFER, gl.create_framebuffer().ok());
        let targets = [0, 1, 2, 3].map(|i| glow::COLOR_ATTACHMENT0 + i);
        for target in targets {
            let storage = gl.create_renderbuffer().ok();
            gl.bind_renderbuffer(glow::RENDERBUFFER, storage);
            gl.renderbuffer_storage(glow::RENDERBUFFER, glow::RGBA32I, POINTS as i32, 1);
            gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, target, glow::RENDERBUFFER, storage);
        }
        gl.draw_buffers(&targets);
        gl.viewport(0, 0, POINTS as i32, 1);

        gl.bind_vertex_array(gl.create_vertex_array().ok());
        gl.bind_buffer(glow::ARRAY_BUFFER, gl.create_buffer().ok());
        for input in 0..2 {
            gl.enable_vertex_attrib_array(input);
            gl.vertex_attrib_pointer_i32(input, 4, glow::INT, 32, 16 * input as i32);
        }
        gl.bind_texture(glow::TEXTURE_2D, gl.create_texture().ok());
        for filter in [glow::TEXTURE_MIN_FILTER, glow::TEXTURE_MAG_FILTER] {
            gl.tex_parameter_i32(glow::TEXTURE_2D, filter, glow::NEAREST as i32);
        }
        [(); 2].map(|()| gl.create_buffer().unwrap())
    }
}

fn answer(gl: &glow::Context, table: [glow::Buffer; 2], job: &Job) -> Vec<Words> {
    let (count, height) = (job.inputs.len(), job.texels.len().div_ceil(WIDTH));
    let mut texels = job.texels.clone();
    texels.resize(WIDTH * height, [0; 4]);
    let mut rows = [[[0_i32; 4]; POINTS]; 4];
    // SAFETY: the context is current, and each slice is as large as the size given with it.
    unsafe {
        for (binding, (buffer, block)) in (0..).zip(table.into_iter().zip(job.table.chunks(ROWS))) {
            gl.bind_buffer_base(glow::UNIFORM_BUFFER, binding, Some(buffer));
            gl.buffer_data_u8_slice(
                glow::UNIFORM_BUFFER,
                bytemuck::cast_slice(block),
                glow::STREAM_DRAW,
            );
        }
        gl.tex_image_2d(
            glow::TEXTURE_2D,
            0,
            glow::RGBA32I as i32,
            WIDTH as i32,
            height as i32,
            0,
            glow::RGBA_INTEGER,
            glow::INT,
            glow::PixelUnpackData::Slice(Some(bytemuck::cast_slice(&texels))),
        );
        gl.buffer_data_u8_slice(
            glow::ARRAY_BUFFER,
            bytemuck::cast_slice(&job.inputs),
            glow::STREAM_DRAW,
        );
        gl.draw_arrays(glow::POINTS, 0, count as i32);
        for (target, row) in (glow::COLOR_ATTACHMENT0..).zip(&mut rows) {
            let pixels = glow::PixelPackData::Slice(Some(bytemuck::cast_slice_mut(row)));
            gl.read_buffer(target);
            gl.read_pixels(0, 0, POINTS as i32, 1, glow::RGBA_INTEGER, glow::INT, pixels);
        }
        assert_eq!(gl.get_error(), glow::NO_ERROR);
    }
    (0..count).map(|point| bytemuck::cast(rows.each_ref().map(|row| row[point]))).collect()
}

fn check_parity(gl: &glow::Context, version: &str, stage: Stage, axes: Axes) {
    let table = prepare(gl);
    let run = |library: &str, statements: &str, jobs: &[Job]| {
        use_program(gl, &stages(version, stage, library, statements));
        jobs.iter().flat_map(|job| answer(gl, table, job)).collect()
    };
    let library = |on_site| Library::new(Dialect::Glsl).site(on_site).axes(axes);
    let with_test = format!(
        "{}ivec4 trochoid_disturbance_texel(int index) {{ {DISTURBANCE_TEXEL} }}\n{}",
        library(true).disturbances(true),
        TestShader::new(Dialect::Glsl).function()
    );
    check_kit(|jobs| run(&with_test, &kit_statements(), jobs));
    check_vertices(axes, |on_site, jobs| {
        run(&library(on_site).text(), &vertices::statements(Dialect::Glsl, on_site), jobs)
    });
}

#[test]
fn glsl_330_in_the_vertex_stage() {
    let core = [egl::CONTEXT_MAJOR_VERSION, 3, egl::CONTEXT_MINOR_VERSION, 3, egl::NONE];
    let axes = Axes::new(Up::Z, Handedness::Right, 1.0).unwrap();
    check_parity(&context(egl::OPENGL_API, &core), "330 core", Stage::Vertex, axes);
}

/// This is the stage whose integers may be 16 bits wide unless the text asks for more.
#[test]
fn glsl_es_300_in_the_fragment_stage() {
    let gl = context(egl::OPENGL_ES_API, &[egl::CONTEXT_MAJOR_VERSION, 3, egl::NONE]);
    check_parity(&gl, "300 es", Stage::Fragment, Axes::new(Up::Y, Handedness::Left, 1.0).unwrap());
}
