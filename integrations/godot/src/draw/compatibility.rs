//! The water in the Compatibility renderer: a material that runs the core's shader library on a mesh
//! round the eye. Each basin is drawn by itself.

use super::{EVERYWHERE, Frame, Instance};
use crate::{Result, meshes};
use godot::classes::mesh::ArrayType;
use godot::classes::{
    ArrayMesh, FastNoiseLite, Image, ImageTexture, Material, Shader, ShaderMaterial, image::Format,
};
use godot::prelude::*;
use std::f32::consts::TAU;
use wave_core::Surface;
use wave_core::glam::DVec2;
use wave_core::look::{Style, Tier};
use wave_core::shader::{self, Dialect, Library, Table};
use wave_core::site::{Basin, Site};

/// As in `compatibility.gdshader` and `host.gdshaderinc`.
const MESH_HEIGHT: f32 = 7.0;
const IMAGE_WIDTH: usize = 8192;

/// The mesh's radius, in metres, and the distance at which its cells are half coarsened.
const RADIUS: f32 = 2e4;
const FAR: f32 = 150.0;

/// What the materials are made for: the tier, and any site's id.
type Kind = (Tier, Option<u64>);

struct Parts {
    kind: Kind,
    basins: Vec<(Instance, Basin, Gd<ShaderMaterial>)>,
    _mesh: Gd<ArrayMesh>,
}

pub struct Compatibility {
    scenario: Rid,
    parts: Option<Parts>,
    disturbances: Gd<ImageTexture>,
    has_failed: bool,
}

/// Rings round the eye, whose cells are about as fine near it as the tier's are.
fn rings(tier: Tier) -> Gd<ArrayMesh> {
    let cells: f32 = match tier {
        Tier::Low => 24.0,
        Tier::Medium => 44.0,
        _ => 64.0,
    };
    let (sides, mut points, mut radius) =
        ((TAU * cells) as usize, PackedVector3Array::new(), 0.0_f32);
    while radius < RADIUS {
        let cell = radius.hypot(MESH_HEIGHT) / cells
            * (1.0 + 2.0 * radius / (radius + FAR) * f32::from(radius > 20.0));
        let around = (0..=sides).map(|side| (TAU * (side % sides) as f32 / sides as f32).sin_cos());
        points.extend(around.map(|(sin, cos)| Vector3::new(radius * sin, cell, radius * cos)));
        radius += cell;
    }
    let (indices, mut mesh) =
        (meshes::grid_indices([sides + 1, points.len() / (sides + 1)]), ArrayMesh::new_gd());
    meshes::add_surface(
        &mut mesh,
        &[(ArrayType::VERTEX, points.to_variant()), (ArrayType::INDEX, indices)],
    );
    mesh
}

/// A pixel for each integer.
fn image(texels: &[[i32; 4]]) -> Option<Gd<Image>> {
    let mut bytes = PackedInt32Array::from(texels.as_flattened()).to_byte_array();
    let rows = bytes.len().div_ceil(4 * IMAGE_WIDTH).max(1);
    bytes.resize(4 * IMAGE_WIDTH * rows);
    Image::create_from_data(IMAGE_WIDTH as i32, rows as i32, false, Format::RGBA8, &bytes)
}

fn noise_slopes() -> Option<Gd<ImageTexture>> {
    let mut noise = FastNoiseLite::new_gd();
    noise.set_frequency(0.03);
    let mut image = noise.get_seamless_image(256, 256)?;
    image.bump_map_to_normal_map_ex().bump_scale(6.0).done();
    image.generate_mipmaps();
    ImageTexture::create_from_image(&image)
}

impl Parts {
    fn new(scenario: Rid, kind: Kind, site: Option<&Site>) -> Self {
        let library = Library::new(Dialect::Godot).site(site.is_some()).disturbances(true);
        let text = [
            "shader_type spatial;\nrender_mode skip_vertex_transform, cull_disabled, depth_draw_always;\n",
            if site.is_some() { "#define ON_SITE\n" } else { "" },
            include_str!("shaders/host.gdshaderinc"),
            &library.coasts(site.is_some_and(Site::has_coast)).text(),
            include_str!("shaders/compatibility.gdshader"),
        ];
        let (mut shader, mesh, noise) = (Shader::new_gd(), rings(kind.0), noise_slopes());
        shader.set_code(&text.concat());
        let maps =
            site.and_then(|site| ImageTexture::create_from_image(&image(shader::texels(site))?));
        let basins = site.map_or(vec![Basin::Sea], |site| site.basins().collect());
        let basins = (0..).zip(basins).map(|(number, basin)| {
            let mut material = ShaderMaterial::new_gd();
            material.set_shader(&shader);
            material.set_render_priority(Material::RENDER_PRIORITY_MIN);
            material.set_shader_parameter("water_basin", &number.to_variant());
            material.set_shader_parameter("trochoid_maps", &maps.to_variant());
            material.set_shader_parameter("noise_slopes", &noise.to_variant());
            (Instance::new(scenario, mesh.get_rid(), material.get_rid()), basin, material)
        });
        Self { kind, basins: basins.collect(), _mesh: mesh }
    }
}

impl Compatibility {
    pub fn new(scenario: Rid) -> Self {
        Self { scenario, parts: None, disturbances: ImageTexture::new_gd(), has_failed: false }
    }

    pub fn show(&mut self, frame: &Frame) {
        if let Err(error) = self.try_show(frame)
            && !std::mem::replace(&mut self.has_failed, true)
        {
            godot_error!("TrochoidWater cannot be drawn: {error}");
        }
    }

    fn try_show(&mut self, frame: &Frame) -> Result {
        let site = frame.sea.site();
        let kind = (frame.tier, site.map(Site::id));
        self.parts.take_if(|parts| parts.kind != kind);
        let parts = self.parts.get_or_insert_with(|| Parts::new(self.scenario, kind, site));
        let mut surface = frame.sea.boxed_at(frame.time)?;
        surface.disturb(&frame.disturbances);
        let texels =
            image(shader::disturbance_texels(&surface)).ok_or("an image cannot be made")?;
        match self.disturbances.get_height() == texels.get_height() {
            true => self.disturbances.update(&texels),
            false => self.disturbances.set_image(&texels),
        }
        for (_, basin, material) in &mut parts.basins {
            if site.is_some() {
                surface.select_basin(*basin)?;
            }
            material.set_shader_parameter("trochoid_disturbances", &self.disturbances.to_variant());
            for (name, value) in uniforms(frame, &surface, *basin) {
                material.set_shader_parameter(name, &value);
            }
        }
        Ok(())
    }
}

fn uniforms(frame: &Frame, surface: &Surface, basin: Basin) -> [(&'static str, Variant); 14] {
    let (look, table) = (&frame.look, Table::new(surface));
    let ((real, toon), is_cartoon) = (look.styles_of(basin), look.style == Style::Cartoon);
    let colours = if is_cartoon {
        [toon.near, toon.crest, toon.shallow]
    } else {
        [real.colour, real.glow_colour, real.tint]
    };
    let colour = |[r, g, b]: [f32; 3]| Color::from_rgb(r, g, b).to_variant();
    let own = frame.sea.site().and_then(|site| site.bounds(basin));
    let bounds = look.patch.or(own.map(|[least, most]| [least.x, least.y, most.x, most.y]));
    let bounds = bounds.map_or([-EVERYWHERE, -EVERYWHERE, EVERYWHERE, EVERYWHERE], |all| {
        all.map(|edge| edge as f32)
    });
    // Tiles a second, for each layer of ripples along X and Z.
    let drift = [0.021, 0.013, -0.06, 0.08].map(|speed| (speed * frame.time).fract() as f32);
    [
        (
            "trochoid_table",
            PackedInt32Array::from(table.blocks().as_flattened().as_flattened()).to_variant(),
        ),
        ("water_origin", Vector2i::from_array(shader::position(DVec2::ZERO)).to_variant()),
        (
            "water_origin_place",
            Vector2i::from_array(shader::place(surface, DVec2::ZERO)).to_variant(),
        ),
        ("water_level", surface.level().to_variant()),
        ("water_bounds", Vector4::from_array(bounds).to_variant()),
        ("water_drift", Vector4::from_array(drift).to_variant()),
        ("look_is_cartoon", is_cartoon.to_variant()),
        ("look_deep", colour(colours[0])),
        ("look_crest", colour(colours[1])),
        ("look_tint", colour(colours[2])),
        ("look_foam", colour(look.foam.foam_colour)),
        ("look_clarity", if is_cartoon { toon.shallow_depth } else { real.clarity }.to_variant()),
        ("look_rise", (0.5 * surface.summary().significant_height).max(0.1).to_variant()),
        ("look_ripples", (look.detail.strength * if is_cartoon { 0.0 } else { 0.3 }).to_variant()),
    ]
}
