//! The built-in WGSL of the water and its effects.

/// Each file's name, which is its path under `src`, and its text.
macro_rules! table {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!($name))),*] };
}

type Table = &'static [(&'static str, &'static str)];

const WATER_ONLY: Table = table![
    "water/basin/coast.wgsl",
    "water/basin/no_coast.wgsl",
    "water/basin/open.wgsl",
    "water/basin/rapids.wgsl",
    "water/basin/site.wgsl",
    "water/basin/types.wgsl",
    "water/common.wgsl",
    "water/detail/foam.wgsl",
    "water/detail/patterns.wgsl",
    "water/detail/ripples.wgsl",
    "water/disturbance/bow.wgsl",
    "water/disturbance/disturbed.wgsl",
    "water/disturbance/slopes.wgsl",
    "water/disturbance/undisturbed.wgsl",
    "water/host/bearings.wgsl",
    "water/host/environment.wgsl",
    "water/host/occupancy.wgsl",
    "water/host/scene.wgsl",
    "water/host/scene_copy.wgsl",
    "water/host/trace.wgsl",
    "water/mesh/tile.wgsl",
    "water/mesh/vertex.wgsl",
    "water/mesh/vertex_pass.wgsl",
    "water/objects/dry_hulls.wgsl",
    "water/objects/wake_map.wgsl",
    "water/shading/cartoon.wgsl",
    "water/shading/debug.wgsl",
    "water/shading/deferred.wgsl",
    "water/shading/foam.wgsl",
    "water/shading/gloss.wgsl",
    "water/shading/lamps.wgsl",
    "water/shading/lighting.wgsl",
    "water/shading/painterly.wgsl",
    "water/shading/pixel.wgsl",
    "water/shading/rain.wgsl",
    "water/shading/realistic.wgsl",
    "water/shading/reflection.wgsl",
    "water/shading/refraction.wgsl",
    "water/shading/surface.wgsl",
    "water/shading/whitecaps.wgsl",
    "water/underwater/fog.wgsl",
    "water/underwater/heights.wgsl",
    "water/underwater/underside.wgsl",
    "water/underwater/view.wgsl",
];

const SHARED: Table = table![
    "gpu/downsample.wgsl",
    "gpu/fill_compute.wgsl",
    "gpu/fill_render.wgsl",
    "gpu/math.wgsl",
    "gpu/screen.wgsl",
    "gpu/texel.wgsl",
    "host/lights.wgsl",
    "host/shadow.wgsl",
    "water/underwater/medium.wgsl",
];

const EFFECTS_ONLY: Table = table![
    "effects/materials/caustics.wgsl",
    "effects/materials/library.wgsl",
    "effects/materials/wetness.wgsl",
    "effects/materials/wetness_compute.wgsl",
    "effects/materials/wetness_render.wgsl",
    "effects/noise.wgsl",
    "effects/whitewater/breakers.wgsl",
    "effects/whitewater/bubbles.wgsl",
    "effects/whitewater/common.wgsl",
    "effects/whitewater/falls.wgsl",
    "effects/whitewater/particles.wgsl",
    "effects/whitewater/patterns.wgsl",
    "effects/whitewater/sheets.wgsl",
    "effects/whitewater/spray.wgsl",
];

pub const ALL: Table = &concat::<{ WATER.len() + EFFECTS_ONLY.len() }>(WATER, EFFECTS_ONLY);
pub const WATER: Table = &concat::<{ WATER_ONLY.len() + SHARED.len() }>(WATER_ONLY, SHARED);

/// The name and text of each WGSL source of [`Materials`](crate::Materials) and
/// [`Whitewater`](crate::Whitewater), for their `with_shaders`.
pub const EFFECT_SHADERS: &[(&str, &str)] = ALL.split_at(WATER_ONLY.len()).1;

/// One table after another, `N` files in all.
pub const fn concat<const N: usize>(
    first: Table,
    second: Table,
) -> [(&'static str, &'static str); N] {
    let mut both = [("", ""); N];
    let (start, end) = both.split_at_mut(first.len());
    start.copy_from_slice(first);
    end.copy_from_slice(second);
    both
}
