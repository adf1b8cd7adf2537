//! The host's own scene, as images that any API can upload. The ground is the bed, ray marched.

use wave_scene::wave_core::glam::camera::rh::{proj::directx, view::look_to_mat4};
use wave_scene::wave_core::glam::{DVec3, Mat4, Vec3, Vec3Swizzles, Vec4, dvec3, vec3};
use wave_scene::wave_core::{Sea, look::Look};
use wave_scene::wave_gpu::View;
use wave_scene::wave_io::Scene;
use wave_scene::wgpu::TextureFormat;

use crate::Case;

pub(crate) const SUN: Vec3 = vec3(-0.5, 0.62, -0.6);
/// The irradiance of the sun and of the sky.
pub(crate) const LIGHT: [Vec3; 2] = [vec3(2.9, 2.7, 2.4), vec3(0.45, 0.7, 1.1)];
pub(crate) const FOG: f32 = 0.001;
pub(crate) const BOAT_SIDES: DVec3 = dvec3(5.0, 1.5, 2.0);
pub(crate) const BOAT_VELOCITY: DVec3 = dvec3(7.0, 0.0, 1.0);
/// The time of the splash, and its radius.
pub(crate) const SPLASH: [f64; 2] = [10.5, 3.0];

/// Layers of tightly packed rows.
pub(crate) struct Image {
    pub format: TextureFormat,
    pub size: [u32; 3],
    pub bytes: Vec<u8>,
}

impl Image {
    /// `texel` takes a column, a row and a layer.
    fn new<T: bytemuck::Pod>(
        format: TextureFormat,
        size @ [width, height, layers]: [u32; 3],
        texel: impl Fn([u32; 3]) -> T,
    ) -> Self {
        let at = |index| [index % width, index / width % height, index / (width * height)];
        let texels = Vec::from_iter((0..width * height * layers).map(at).map(texel));
        Self { format, size, bytes: bytemuck::cast_slice(&texels).into() }
    }
}

/// All that is drawn apart from the water, in the renderer's own axes.
pub struct Scenery {
    pub(crate) case: Case,
    pub(crate) sea: Sea,
    pub(crate) look: Look,
    pub(crate) view: View,
    /// Where the boat starts.
    pub(crate) boat: DVec3,
    /// Each pixel's position from the eye, and its depth.
    pub(crate) ground: Image,
    /// Each pixel's colour, and 1 if it is of the ground.
    pub(crate) paint: Image,
    pub(crate) mirror: Image,
    /// Two layers of stripes, which shade the water.
    pub(crate) shadow: Image,
    /// From a position minus the eye to each layer's clip space.
    pub(crate) cascades: [Mat4; 2],
}

impl Scenery {
    /// Builds the case's sea, and ray marches its bed.
    pub fn new(case: Case) -> Self {
        let scene = Scene::open(case.preset).unwrap();
        let (sea, mut look) = (scene.build_sea(&mut |_| ()).unwrap(), scene.look.clone());
        look.style = case.style;
        let [eye, target] = case.camera.unwrap_or([scene.camera.eye, scene.camera.target]);
        let [left, top, width, height] = case.region().map(|number| number as f32);
        let mut view = View::look_at(eye, target, 50.0, width / height).unwrap();
        if !case.is_reversed {
            view.projection = directx::perspective(50_f32.to_radians(), width / height, 0.5, 2e4);
        }

        let (from_clip, to_clip) = (view.from_clip(), view.to_clip());
        let (size, float) = ([case.size[0], case.size[1], 1], TextureFormat::Rgba32Float);
        let ground = Image::new(float, size, |[x, y, _]| {
            let [u, v] = [(x as f32 + 0.5 - left) / width, (y as f32 + 0.5 - top) / height];
            let ray = from_clip.project_point3(vec3(2.0 * u - 1.0, 1.0 - 2.0 * v, 0.5)).normalize();
            match march(&sea, eye, ray.as_dvec3()).map(|range| ray * range as f32) {
                Some(place) => place.extend(to_clip.project_point3(place).z),
                None => (ray * 1e3).extend(if case.is_reversed { 0.0 } else { 1.0 }),
            }
        });
        let paint = Image::new(float, size, |[x, y, _]| {
            let start = 16 * (y * size[0] + x) as usize;
            let place: Vec4 = bytemuck::pod_read_unaligned(&ground.bytes[start..start + 16]);
            let squares = ((eye + place.truncate().as_dvec3()) / 2.0).floor();
            let shade = if (squares.x + squares.z) % 2.0 == 0.0 { 1.0 } else { 0.75 };
            match place.w {
                0.0 | 1.0 => sky(place.truncate().normalize()).extend(0.0),
                _ => (vec3(0.7, 0.6, 0.4) * shade).extend(1.0),
            }
        });
        // A red pillar, in the top half of the view alone.
        let mirror = Image::new(TextureFormat::Rgba8Unorm, [32, 32, 1], |[x, y, _]| {
            if x / 4 == 6 && y < 22 { [200_u8, 20, 20, 255] } else { [0; 4] }
        });
        let shadow = Image::new(TextureFormat::Depth16Unorm, [64, 64, 2], |[x, y, layer]| {
            if ([x, y][layer as usize] / 8).is_multiple_of(3) == case.is_reversed {
                u16::MAX
            } else {
                0
            }
        });
        let cascades = [15.0, 60.0].map(|reach| {
            let [near, far] = if case.is_reversed { [200.0, -200.0] } else { [-200.0, 200.0] };
            directx::orthographic(-reach, reach, -reach, reach, near, far)
                * look_to_mat4((target - eye).as_vec3(), -SUN.normalize(), Vec3::Y)
        });
        let boat = target.with_y(0.0);
        Self { case, sea, look, view, boat, ground, paint, mirror, shadow, cascades }
    }
}

/// How far a ray goes before it meets the bed.
fn march(sea: &Sea, eye: DVec3, ray: DVec3) -> Option<f64> {
    let site = sea.site()?;
    let clearance = |range: f64| {
        let at = eye + ray * range;
        at.y - site.place(at.xz()).bed_height
    };
    let mut range = 0.6;
    while range < 600.0 {
        match clearance(range) {
            ..0.002 => return Some(range),
            height => range += (0.5 * height).max(0.002 * range),
        }
    }
    None
}

/// It is warmer towards +X and greener towards +Z, so that a wrong turn shows.
fn sky(direction: Vec3) -> Vec3 {
    let clear = vec3(0.6, 0.7, 0.8).lerp(vec3(0.15, 0.3, 0.7), direction.y.abs().sqrt());
    clear + 0.15 * vec3(direction.x, direction.z, 0.0)
}

/// The sky as a cube map. `to_own` turns a direction in the map's axes to the renderer's.
pub(crate) fn sky_cube(to_own: impl Fn(DVec3) -> DVec3) -> Image {
    Image::new(TextureFormat::Rgba8Unorm, [32, 32, 6], |[x, y, face]| {
        let [s, t] = [x, y].map(|texel| (f64::from(texel) + 0.5) / 16.0 - 1.0);
        let faces = [
            [1.0, -t, -s],
            [-1.0, -t, s],
            [s, 1.0, t],
            [s, -1.0, -t],
            [s, -t, 1.0],
            [-s, -t, -1.0],
        ];
        let direction = to_own(faces[face as usize].into()).normalize().as_vec3();
        sky(direction).extend(1.0).to_array().map(|channel| (255.0 * channel).round() as u8)
    })
}
