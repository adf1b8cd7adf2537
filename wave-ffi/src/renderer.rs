//! The renderer
//!
//! It calls no graphics API. It plans each frame as four lists of commands, which a back end runs within
//! your own frame: trochoid_gl.h and trochoid_vulkan.h are two. A renderer serves one view, and needs a back
//! end of its own. Once frames are steady it allocates nothing. Give its calls 1 MiB of stack.

use crate::commands::wave_command;
use crate::frame::wave_frame;
use crate::geometry::{read_axes, wave_axes};
use crate::memory::{Out, create, need, read, records, text, write_bytes, write_output};
use crate::pipelines::wave_binding;
use crate::plan::Planner;
use crate::status::{Failure, Result, choose, guard, wave_status};
use crate::textures::{WAVE_FORMAT_DEPTH32F, WAVE_FORMAT_RGBA16F};
use std::ffi::c_char;
use wave_render::translate::{self, Language};

/// For wave_renderer_desc.language: WebGPU's.
pub const WAVE_LANGUAGE_WGSL: u32 = 0;
/// For OpenGL 3.3.
pub const WAVE_LANGUAGE_GLSL_330: u32 = 1;
/// For OpenGL 4.3, which has compute shaders.
pub const WAVE_LANGUAGE_GLSL_430: u32 = 2;
/// For OpenGL ES 3.0 and WebGL2.
pub const WAVE_LANGUAGE_GLSL_ES_300: u32 = 3;
/// For Vulkan.
pub const WAVE_LANGUAGE_SPIRV: u32 = 4;
/// Shader model 5.0, for Direct3D 11 and 12.
pub const WAVE_LANGUAGE_HLSL: u32 = 5;
/// For Metal 2.
pub const WAVE_LANGUAGE_MSL: u32 = 6;

/// For wave_renderer_desc.tier: how much of the GPU the water takes.
pub const WAVE_TIER_LOW: u32 = 0;
pub const WAVE_TIER_MEDIUM: u32 = 1;
pub const WAVE_TIER_HIGH: u32 = 2;

/// The first list. Run it outside any pass, before your opaque scene. It makes and uploads all that the
/// frame needs, and draws what your materials read.
pub const WAVE_STAGE_BEFORE_SCENE: u32 = 0;
/// Run it outside any pass, after your opaque scene and sky. It reads all the frame's textures.
pub const WAVE_STAGE_BEFORE_WATER: u32 = 1;
/// Run it in a pass of yours that loads your colour and depth. It reads the shadow map and the mirror.
pub const WAVE_STAGE_WATER: u32 = 2;
/// Run it in a pass of yours that loads your colour alone. It reads the depth and the shadow map.
pub const WAVE_STAGE_SPRAY: u32 = 3;

/// Plans the water, its spray, and what it does to your materials, for one view.
pub struct wave_renderer(Planner);

/// What a renderer draws to, and with. The back ends that come with the library fill in the last four fields.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_renderer_desc {
    /// Set by WAVE_RENDERER_DESC_INIT.
    pub size: usize,
    /// Of your pass's colour, which receives linear light. In WAVE_FORMAT_RGBA32F there is no spray.
    pub colour_format: u32,
    /// Of your pass's depth. The water tests and writes it in the direction of your projection.
    pub depth_format: u32,
    /// Your pass's samples: 1, 2, 4, 8 or 16.
    pub samples: u32,
    /// Not 0 if the water's pass has a second colour attachment, of WAVE_FORMAT_RG16F. It receives how far
    /// each pixel's water has moved since the last frame, in texture coordinates.
    pub has_motion: u32,
    /// By default WAVE_TIER_HIGH.
    pub tier: u32,
    /// Such as WAVE_CLIP_OPENGL.
    pub clip: u32,
    /// That of the pipelines' shaders.
    pub language: u32,
    /// Not 0 to use compute shaders, which are quicker.
    pub has_compute: u32,
    /// The longest side of a 2D texture, from 2,048. It limits the size of a site.
    pub max_texture_size: u32,
}

records!(wave_renderer_desc);

impl Default for wave_renderer_desc {
    fn default() -> Self {
        Self {
            size: 0,
            colour_format: WAVE_FORMAT_RGBA16F,
            depth_format: WAVE_FORMAT_DEPTH32F,
            samples: 1,
            has_motion: 0,
            tier: WAVE_TIER_HIGH,
            clip: 0,
            language: WAVE_LANGUAGE_WGSL,
            has_compute: 0,
            max_texture_size: 2048,
        }
    }
}

/// What a back end binds for the functions of wave_materials_text.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_materials {
    /// The group's bindings, which never change. Their slots count from 0. The renderer owns them.
    pub bindings: *const wave_binding,
    /// How many there are.
    pub binding_count: usize,
    /// The group for this frame. It is 0 until the frame's first list has been taken.
    pub group: u32,
}

/// Makes a renderer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_renderer_create(
    desc: *const wave_renderer_desc,
    renderer: Out<*mut wave_renderer>,
) -> wave_status {
    // SAFETY: the caller passes a record.
    let make = || Planner::new(&unsafe { read(desc, "desc")? }).map(wave_renderer);
    guard(|| create(renderer, "renderer", make))
}

/// Destroys a renderer. Its back end destroys its resources.
#[unsafe(no_mangle)]
pub extern "C" fn wave_renderer_destroy(renderer: Option<Box<wave_renderer>>) {
    drop(renderer);
}

/// Plans a frame. The last frame's first two lists must have been taken. After any other error there is
/// nothing to draw until a frame is planned again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_renderer_plan(
    renderer: Option<&mut wave_renderer>,
    frame: *const wave_frame,
) -> wave_status {
    // SAFETY: the caller passes a frame whose pointers are live.
    guard(|| unsafe { need(renderer, "renderer")?.0.plan(frame) })
}

/// Takes one of the planned frame's lists, for a back end. The first two must each be taken once, in order,
/// and run. The others follow them, and may be left out. All that a list points to lasts until the next plan.
#[unsafe(no_mangle)]
pub extern "C" fn wave_renderer_commands(
    renderer: Option<&mut wave_renderer>,
    stage: u32,
    commands: Out<*const wave_command>,
    count: Out<usize>,
) -> wave_status {
    guard(|| {
        let (commands, count) = (need(commands, "commands")?, need(count, "count")?);
        let list = need(renderer, "renderer")?.0.take(choose("stage", stage, &[0, 1, 2, 3])?)?;
        commands.write(list.as_ptr());
        count.write(list.len());
        Ok(())
    })
}

/// What your materials read, for a back end.
#[unsafe(no_mangle)]
pub extern "C" fn wave_renderer_materials(
    renderer: Option<&wave_renderer>,
    materials: Out<wave_materials>,
) -> wave_status {
    guard(|| write_output(materials, "materials", || Ok(need(renderer, "renderer")?.0.materials())))
}

/// Lists the text of the functions that give your own fragment shaders caustics, a wet band and underwater fog,
/// with its final NUL. They take positions from the eye, in `axes`. For WAVE_LANGUAGE_SPIRV the text is GLSL
/// for Vulkan, and `first` is its descriptor set. In WGSL it is the group, and in HLSL the first register of
/// each class. Otherwise it is not used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_materials_text(
    language: u32,
    first: u32,
    axes: Option<&wave_axes>,
    text: *mut c_char,
    capacity: usize,
    count: Out<usize>,
) -> wave_status {
    guard(|| {
        crate::memory::at_most(first as usize, 127, "first")?;
        let (source, _) = translate::materials(read_language(language)?, first, read_axes(axes)?)?;
        // SAFETY: the caller has room for `capacity` bytes.
        unsafe { write_bytes((source + "\0").as_bytes(), (text.cast(), capacity, count), "text") }
    })
}

/// For a back end, whose errors are then read as the library's are. It sets wave_last_error to `message`, and
/// returns `status`, which must be an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_report_error(status: u32, message: *const c_char) -> wave_status {
    use wave_status::*;
    let errors = [
        WAVE_ERROR_NULL,
        WAVE_ERROR_VALUE,
        WAVE_ERROR_BUFFER,
        WAVE_ERROR_SIZE,
        WAVE_ERROR_FILE,
        WAVE_ERROR_INTERNAL,
        WAVE_ERROR_ORDER,
        WAVE_ERROR_GRAPHICS,
    ];
    guard(|| {
        let error = errors.into_iter().find(|&error| error as u32 == status);
        let error = error
            .ok_or_else(|| Failure::value(format_args!("status must be an error, got {status}")))?;
        // SAFETY: the caller passes a string.
        Err(Failure::new(error, unsafe { text(message, "message")? }))
    })
}

pub(crate) fn read_language(constant: u32) -> Result<Language> {
    use Language::*;
    choose("language", constant, &[Wgsl, Glsl330, Glsl430, GlslEs300, Spirv, Hlsl, Msl])
}
