//! A host's matrices in the renderer's axes, unit and clip space.

use crate::frame::{WAVE_CLIP_FLIPPED_Y, WAVE_CLIP_SIGNED_DEPTH, wave_cascade, wave_frame};
use crate::status::{Failure, Result, choose};
use wave_core::axes::Axes;
use wave_core::glam::{DMat3, DMat4, DVec3, DVec4, Mat4};
use wave_render::{ShadowCascade, View};

/// A host's convention for clip space.
#[derive(Clone, Copy)]
pub struct Clip(u32);

impl Clip {
    pub fn new(flags: u32) -> Result<Self> {
        choose("clip", flags, &[0, 1, 2, 3]).map(Self)
    }

    pub fn has_signed_depth(self) -> bool {
        self.0 & WAVE_CLIP_SIGNED_DEPTH != 0
    }

    /// The matrix from it to WebGPU's. A host whose rows run the other way becomes a mirrored camera,
    /// so the renderer never has to turn a texture over.
    fn matrix(self) -> DMat4 {
        let y = if self.0 & WAVE_CLIP_FLIPPED_Y == 0 { DVec4::Y } else { DVec4::NEG_Y };
        let (z, offset) = if self.has_signed_depth() { (0.5, 0.5) } else { (1.0, 0.0) };
        DMat4::from_cols(DVec4::X, y, DVec4::Z * z, DVec4::W + DVec4::Z * offset)
    }
}

/// The matrix from the renderer's directions to the host's.
pub fn outward(axes: Axes) -> DMat3 {
    let [x, y, z] = DVec3::AXES.map(|axis| axes.outward().direction(axis));
    DMat3::from_cols(x, y, z)
}

fn read(matrix: &[f32; 16]) -> DMat4 {
    Mat4::from_cols_array(matrix).as_dmat4()
}

pub fn view(frame: &wave_frame, axes: Axes, clip: Clip) -> Result<View> {
    let (rotation, projection) =
        (DMat3::from_mat4(read(&frame.view)) * outward(axes), read(&frame.projection));
    if !(rotation * rotation.transpose()).abs_diff_eq(DMat3::IDENTITY, 1e-3) {
        return Err(Failure::value("view must be a rotation and a translation"));
    }
    // The renderer's view space looks down −Z. A perspective shows which way the host's does, and an
    // orthographic camera is taken not to be a mirror image.
    let is_perspective = projection.z_axis.w != 0.0;
    let looks_along_z =
        if is_perspective { projection.z_axis.w > 0.0 } else { rotation.determinant() < 0.0 };
    let flip = DMat4::from_scale(DVec3::new(1.0, 1.0, if looks_along_z { -1.0 } else { 1.0 }));
    let projection =
        clip.matrix() * projection * flip * DMat4::from_scale(DVec3::splat(1.0 / axes.unit()));
    // Any multiple of a projection is the same one. In this one, w is in metres.
    let projection =
        if is_perspective { projection / projection.z_axis.w.abs() } else { projection };
    let (eye, rotation) =
        (axes.inward().vector(frame.eye.into()), flip * DMat4::from_mat3(rotation));
    Ok(View::new(eye, rotation.as_mat4(), projection.as_mat4())?)
}

pub fn cascade(
    cascade: &wave_cascade,
    frame: &wave_frame,
    axes: Axes,
    clip: Clip,
) -> ShadowCascade {
    let eye = DMat4::from_translation(DVec3::from(frame.eye) - DVec3::from(frame.shadow_origin));
    let from_eye = DMat4::from_mat3(outward(axes) / axes.unit());
    let to_clip = clip.matrix() * read(&cascade.to_clip) * eye * from_eye;
    let mut own = ShadowCascade::new(to_clip.as_mat4(), cascade.layer);
    own.region = cascade.region;
    own
}
