//! Reads the host's depth buffer in a shader.
//!
//! It is bound as a plain float texture, `host_depth`, because OpenGL cannot load from a depth
//! texture. WebGL2 then returns zeros unless it is read through a non-filtering sampler,
//! `depth_sampler`.

use crate::gpu::{Device, Sampler};
use crate::plan::SamplerDesc;

/// WGSL for `depth_at`, which reads one texel. Shaders import it as `host_depth`.
pub fn wgsl(multisampled: bool) -> String {
    let read = match multisampled {
        true => "textureLoad(host_depth, texel, 0)",
        false => "textureSampleLevel(host_depth, depth_sampler, uv, 0.0)",
    };
    format!(
        "#binding host_depth, depth_sampler
fn depth_at(texel: vec2i) -> f32 {{
    let uv = (vec2f(texel) + 0.5) / vec2f(textureDimensions(host_depth));
    return {read}.r;
}}"
    )
}

/// What to bind as `depth_sampler`.
pub fn sampler(device: &Device) -> Sampler {
    Sampler::new(device, SamplerDesc::Nearest)
}
