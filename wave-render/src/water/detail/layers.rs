//! The two scrolling layers of detail: generated noise, or the user's height maps and normal maps.

use glam::{DVec2, Vec2, Vec4};
use wave_core::look::{DetailKind, Green, GreyImage, Look, NormalMap};

use super::images;
use super::tiling::{tiles_per_metre, wrap_to_tile};
use crate::gpu::{self, TextureView};
use crate::water::uniforms::Uniforms;

/// Foam on a peak is at its thickest this share of the way from the threshold to white.
const PEAK_FOAM_RISE: f32 = 0.6;

/// One of the two scrolling layers of detail.
///
/// **Experimental.**
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LayerSlot {
    /// Its maps serve the second layer too, if that has none.
    First,
    /// The second layer.
    Second,
}

/// A layer's maps. They share one texture, because WebGL2 lets the surface bind no more, so each is
/// kept for when the other changes.
#[derive(Clone, Default)]
struct Maps {
    heights: Option<GreyImage>,
    normals: Option<NormalMap>,
    texture: Option<TextureView>,
}

impl Maps {
    fn upload(&mut self, device: &gpu::Device) {
        self.texture = images::layer(device, self.heights.as_ref(), self.normals.as_ref());
    }
}

#[derive(Clone, Default)]
pub struct Layers {
    maps: [Maps; 2],
    /// Made when a frame first needs it.
    noise: Option<TextureView>,
}

impl Layers {
    pub fn set_heights(&mut self, device: &gpu::Device, slot: LayerSlot, map: Option<&GreyImage>) {
        let maps = &mut self.maps[slot as usize];
        maps.heights = map.cloned();
        maps.upload(device);
    }

    pub fn set_normals(&mut self, device: &gpu::Device, slot: LayerSlot, map: Option<&NormalMap>) {
        let maps = &mut self.maps[slot as usize];
        maps.normals = map.cloned();
        maps.upload(device);
    }

    pub fn has_maps(&self) -> bool {
        self.maps[0].texture.is_some()
    }

    /// The index of the layer whose maps each layer shows.
    fn sources(&self) -> [usize; 2] {
        [0, self.maps[1].texture.is_some().into()]
    }

    pub fn prepare(&mut self, device: &gpu::Device, kind: DetailKind) {
        if kind == DetailKind::Noise {
            self.noise.get_or_insert_with(|| images::noise(device));
        }
    }

    /// Sets where the eye is in each layer, and how strong the layers are.
    pub fn place(
        &self,
        uniforms: &mut Uniforms,
        Look { detail, foam, .. }: &Look,
        (eye, time): (DVec2, f64),
    ) {
        let is_noise = detail.kind == DetailKind::Noise;
        let (mut signs, mut heights) = (Vec2::ONE, Vec2::ZERO);
        for (index, (layer, source)) in detail.layers.iter().zip(self.sources()).enumerate() {
            let (maps, mut slope) = (&self.maps[source], layer.height / layer.tile);
            if !is_noise && maps.normals.is_some() {
                slope = layer.normal_strength;
                signs[index] = if detail.layers[source].green == Green::Down { -1.0 } else { 1.0 };
            }
            if is_noise || maps.heights.is_some() {
                heights[index] = layer.height;
            }
            let scale = tiles_per_metre(layer.tile.into());
            let velocity =
                DVec2::from_angle(f64::from(layer.direction).to_radians()) * f64::from(layer.speed);
            let offset = wrap_to_tile((eye - velocity * time) * scale);
            uniforms.layers.0[index] = Vec4::from((offset, scale as f32, slope * detail.strength));
        }
        let (has_layers, total) = (detail.kind != DetailKind::Waves, heights.element_sum());
        uniforms.layer_factors = Vec4::from((signs, heights / total.max(f32::MIN_POSITIVE)));
        let threshold = if has_layers && total > 0.0 { foam.peak_threshold } else { 1.0 };
        uniforms.peak_threshold = threshold;
        uniforms.peak_sharpness =
            if threshold < 1.0 { (PEAK_FOAM_RISE * (1.0 - threshold)).recip() } else { 0.0 };
    }

    /// What each layer reads.
    pub fn textures(&self, kind: DetailKind) -> [Option<TextureView>; 2] {
        self.sources().map(|source| match kind {
            DetailKind::Noise => self.noise.clone(),
            _ => self.maps[source].texture.clone(),
        })
    }

    pub fn memory(&self) -> u64 {
        let maps = self.maps.iter().flat_map(|maps| &maps.texture);
        maps.chain(&self.noise).map(gpu::texture_bytes).sum()
    }
}
