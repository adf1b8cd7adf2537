//! glTF materials and their base colour textures. No fault in one is an error.

use super::buffers::{Buffers, data_uri};
use crate::Error;
use crate::error::quote;
use crate::mesh::contents::{Appearance, Contents};
use crate::mesh::texture::{Location, TextureSource};
use glam::{DAffine2, DMat2, DVec2, dvec2};
use serde_json::Value;
use std::collections::HashMap;
use std::sync::Arc;
use wave_core::model::Alpha;

/// The share of light that passes through one surface of clear transmissive material. The rest
/// stands for what it reflects and scatters, and keeps it visible.
const CLEAR_TRANSMITTANCE: f32 = 0.85;

/// A material, and how its texture is laid on.
#[derive(Clone, Default)]
pub(super) struct MappedMaterial {
    pub appearance: Appearance,
    /// The n of the `TEXCOORD_n` that its texture uses.
    pub uv_set: usize,
    pub uv_transform: DAffine2,
}

/// Reads each material and each image once, however many primitives share it.
#[derive(Default)]
pub(super) struct Materials {
    by_index: HashMap<usize, MappedMaterial>,
    /// The index in [`Contents::textures`] of each image.
    images: HashMap<usize, usize>,
}

impl Materials {
    /// The material that a primitive names by `reference`, or the default.
    pub fn get(
        &mut self,
        reference: &Value,
        buffers: &Buffers<'_>,
        contents: &mut Contents,
    ) -> MappedMaterial {
        let Some(index) = index(reference) else { return MappedMaterial::default() };
        if !self.by_index.contains_key(&index) {
            let material = match buffers.document.materials.get("material", index) {
                Ok(json) => self.read(json, buffers, contents),
                Err(cause) => {
                    contents.drawing_warnings.add(cause);
                    MappedMaterial::default()
                }
            };
            self.by_index.insert(index, material);
        }
        self.by_index[&index].clone()
    }

    fn read(
        &mut self,
        json: &Value,
        buffers: &Buffers<'_>,
        contents: &mut Contents,
    ) -> MappedMaterial {
        let (pbr, extensions) = (&json["pbrMetallicRoughness"], &json["extensions"]);
        let older = &extensions["KHR_materials_pbrSpecularGlossiness"];
        let (factor, texture) = match older.is_object() && !pbr.is_object() {
            true => (&older["diffuseFactor"], &older["diffuseTexture"]),
            false => (&pbr["baseColorFactor"], &pbr["baseColorTexture"]),
        };
        let [red, green, blue, alpha] = numbers(factor, [1.0; 4]);
        let mut appearance = Appearance::default();
        let material = &mut appearance.material;
        material.colour = [red, green, blue];

        // Factors that scale a map which is not drawn are ignored. Alone, they would make the whole
        // surface metallic, glowing or clear.
        if older.is_object() && !pbr.is_object() {
            if older["specularGlossinessTexture"].is_null() {
                material.roughness = 1.0 - number(&older["glossinessFactor"], 1.0);
            }
        } else if pbr["metallicRoughnessTexture"].is_null() {
            material.roughness = number(&pbr["roughnessFactor"], 1.0);
            material.metallic = number(&pbr["metallicFactor"], 1.0);
        }
        if json["emissiveTexture"].is_null() {
            let strength = &extensions["KHR_materials_emissive_strength"]["emissiveStrength"];
            let factor = numbers(&json["emissiveFactor"], [0.0; 3]);
            material.emission =
                factor.map(|channel| channel.clamp(0.0, 1.0) * number(strength, 1.0));
        }
        let transmission = &extensions["KHR_materials_transmission"];
        let transmittance = match transmission["transmissionTexture"] {
            // Tinted glass passes less.
            Value::Null => {
                number(&transmission["transmissionFactor"], 0.0) * (red + green + blue) / 3.0
            }
            _ => 0.0,
        };
        let opacity = 1.0 - CLEAR_TRANSMITTANCE * transmittance;
        material.alpha = match json["alphaMode"].as_str() {
            Some("BLEND") => Alpha::Blend { opacity: alpha * opacity },
            _ if opacity < 1.0 => Alpha::Blend { opacity },
            Some("MASK") => {
                Alpha::Mask { cutoff: number(&json["alphaCutoff"], 0.5) / alpha.max(1e-6) }
            }
            _ => Alpha::Opaque,
        };

        appearance.texture = index(&texture["index"]).map(|t| self.texture(t, buffers, contents));
        let transform = &texture["extensions"]["KHR_texture_transform"];
        let uv_set = index(&transform["texCoord"]).or(index(&texture["texCoord"])).unwrap_or(0);
        MappedMaterial { appearance, uv_set, uv_transform: uv_transform(transform) }
    }

    /// Returns the texture's index in `contents`.
    fn texture(&mut self, texture: usize, buffers: &Buffers<'_>, contents: &mut Contents) -> usize {
        let document = buffers.document;
        let image = document.textures.get("texture", texture).and_then(|json| {
            let advice = "it has no PNG or JPEG image: WebP, KTX2 and DDS are not read";
            let image = index(&json["source"]).ok_or_else(|| Error::new(advice))?;
            Ok((image, document.images.get("image", image)?))
        });
        match image {
            Ok((image, json)) => *self.images.entry(image).or_insert_with(|| {
                let file = json["uri"].as_str().filter(|uri| !uri.starts_with("data:"));
                let name =
                    file.or(json["name"].as_str()).map_or_else(|| texture.to_string(), quote);
                contents.add_texture(TextureSource { name, location: locate(json, buffers) })
            }),
            Err(cause) => contents
                .add_texture(TextureSource { name: texture.to_string(), location: Err(cause) }),
        }
    }
}

fn locate(image: &Value, buffers: &Buffers<'_>) -> Result<Location, Error> {
    if let Some(view) = index(&image["bufferView"]) {
        let (buffer, range) = buffers.shared_view(view)?;
        return Ok(Location::Bytes(buffer.clone(), range));
    }
    let uri = image["uri"].as_str().ok_or_else(|| Error::new("its image has no source"))?;
    let Some(bytes) = data_uri(uri).transpose()? else {
        return Location::found(buffers.find_file(uri));
    };
    let whole = 0..bytes.len();
    Ok(Location::Bytes(Arc::new(bytes), whole))
}

/// `KHR_texture_transform`: scale, then rotate anticlockwise with v pointing down, then offset.
fn uv_transform(json: &Value) -> DAffine2 {
    let vector = |key: &str, default| DVec2::from(numbers(&json[key], [default; 2]).map(f64::from));
    let (sin, cos) = libm::sincos(number(&json["rotation"], 0.0).into());
    let rotation = DMat2::from_cols(dvec2(cos, -sin), dvec2(sin, cos));
    let scale = DMat2::from_diagonal(vector("scale", 1.0));
    DAffine2::from_mat2_translation(rotation * scale, vector("offset", 0.0))
}

fn index(json: &Value) -> Option<usize> {
    json.as_u64()?.try_into().ok()
}

fn number(json: &Value, default: f32) -> f32 {
    json.as_f64().map_or(default, |number| number as f32)
}

fn numbers<const N: usize>(json: &Value, defaults: [f32; N]) -> [f32; N] {
    std::array::from_fn(|i| number(&json[i], defaults[i]))
}
