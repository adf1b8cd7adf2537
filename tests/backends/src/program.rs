//! Runs the C++ host. It is given the scene in its own axes, unit and clip space.

use std::fmt::{Debug, Write};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use wave_scene::wave_core::axes::{Handedness, Up};
use wave_scene::wave_core::glam::{DMat3, DMat4, DVec3, Mat4, Vec2, Vec3Swizzles, Vec4, dvec3};
use wave_scene::wgpu::TextureFormat;

use crate::scenery::{self, BOAT_SIDES, BOAT_VELOCITY, FOG, Image, LIGHT, SPLASH, SUN};
use crate::{Case, Drawn, Scenery};

/// Draws a case through `api`: gl33, gl43, es30 or vulkan.
pub fn draw_with_program(scenery: &Scenery, api: &str) -> Drawn {
    let (case, folder) = (&scenery.case, tempfile::tempdir().unwrap());
    // Only OpenGL's own convention puts the bottom of the picture in the first row.
    let is_upside_down = api != "vulkan" && !case.has_direct3d_clip;
    let mut job = Job { text: String::new(), folder: folder.path(), is_upside_down };
    job.describe(scenery, api);
    fs::write(folder.path().join("job.txt"), &job.text).unwrap();

    let program = env::var_os("TROCHOID_HOST").expect("TROCHOID_HOST must name the C++ host");
    let output = Command::new(program).args([api, "draw"]).arg(folder.path()).output().unwrap();
    assert!(output.status.success(), "{api}: {}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8_lossy(&output.stdout);
    let mut times = printed.split_whitespace().map(|word| word.parse().unwrap());
    let [colour, motion] = ["attachment0", "attachment1"].map(|name| {
        job.turn(&fs::read(folder.path().join(name)).unwrap_or_default(), case.size[1])
    });
    let mut drawn =
        Drawn::new(case, &colour, &motion, [(); 2].map(|()| times.next().unwrap_or(0.0)));
    if is_upside_down {
        drawn.motion.iter_mut().skip(1).step_by(2).for_each(|down| *down = -*down);
    }
    drawn
}

/// The words that `draw` in host/main.cpp reads, and the images beside them.
struct Job<'a> {
    text: String,
    folder: &'a Path,
    is_upside_down: bool,
}

impl Job<'_> {
    fn describe(&mut self, scenery: &Scenery, api: &str) {
        let Scenery { case, view, .. } = scenery;
        let (axes, target, to) = (case.axes, case.target, case.axes.outward());
        self.text = format!("{} {}", case.preset, format!("{:?}", case.style).to_lowercase());
        self.put((
            case.size,
            Case::TIMES,
            case.frames,
            [!case.is_timed, case.has_direct3d_clip].map(u8::from),
        ));
        self.put((
            [target.colour, target.depth].map(constant),
            target.samples,
            u8::from(target.motion),
            case.tier as u32,
        ));
        self.put((
            [axes.up() == Up::Z, axes.handedness() == Handedness::Left].map(u8::from),
            axes.unit(),
        ));

        // A left-handed host's view space looks along +Z.
        let [x, y, z] = DVec3::AXES.map(|axis| axes.inward().direction(axis));
        let (to_own, metres) = (
            DMat4::from_mat3(DMat3::from_cols(x, y, z)),
            DMat4::from_scale(DVec3::splat(axes.unit())),
        );
        let hand = DMat4::from_scale(dvec3(1.0, 1.0, to_own.determinant()));
        let clip = match (case.has_direct3d_clip, api) {
            (true, _) => DMat4::IDENTITY,
            (_, "vulkan") => DMat4::from_scale(dvec3(1.0, -1.0, 1.0)),
            _ => DMat4::from_translation(-DVec3::Z) * DMat4::from_scale(dvec3(1.0, 1.0, 2.0)),
        };
        let matrix = |matrix: DMat4| matrix.to_cols_array();
        self.put((
            to.vector(view.eye).to_array(),
            matrix(hand * view.rotation.as_dmat4() * to_own),
        ));
        self.put(matrix(clip * view.projection.as_dmat4() * hand * metres));
        let (mut viewport, mut jitter) = (case.region(), case.jitter);
        if self.is_upside_down {
            (viewport[1], jitter) =
                (case.size[1] - viewport[1] - viewport[3], jitter * Vec2::new(1.0, -1.0));
        }
        self.put((viewport, jitter.to_array(), to.direction(SUN.as_dvec3()).to_array()));
        self.put((
            LIGHT.map(|light| (light / case.exposure).to_array()),
            case.exposure,
            case.exposure.recip(),
        ));
        self.put(f64::from(FOG) * axes.unit());

        let convert = |bytes: &[u8; 16]| {
            let place: Vec4 = bytemuck::cast(*bytes);
            bytemuck::cast::<_, [u8; 16]>(
                to.vector(place.truncate().as_dvec3()).as_vec3().extend(place.w),
            )
        };
        let ground = Vec::from_iter(scenery.ground.bytes.as_chunks().0.iter().flat_map(convert));
        self.image("ground", &Image { bytes: ground, ..scenery.ground }, true);
        self.image("paint", &scenery.paint, true);
        self.image(
            "sky",
            &scenery::sky_cube(|direction| axes.inward().direction(direction)),
            false,
        );
        self.image("mirror", &scenery.mirror, true);
        self.image("shadow", &scenery.shadow, true);
        // Its matrices measure from the boat, as a host's would from an origin of its own.
        let from_origin = Mat4::from_translation((scenery.boat - view.eye).as_vec3());
        self.put((to.vector(scenery.boat).to_array(), u8::from(case.is_reversed), 2));
        for (layer, cascade) in scenery.cascades.into_iter().enumerate() {
            self.put((matrix(clip * (cascade * from_origin).as_dmat4() * to_own * metres), layer));
        }
        let boat = [to.size(BOAT_SIDES), to.vector(scenery.boat), to.vector(BOAT_VELOCITY)];
        self.put((u8::from(case.has_boat), boat.map(|vector| vector.to_array())));
        let place = to.planar(scenery.boat.xz()).to_array();
        self.put((u8::from(case.has_splash), place, SPLASH[0], to.length(SPLASH[1])));
    }

    /// Appends the numbers in nested tuples and arrays.
    fn put(&mut self, numbers: impl Debug) {
        write!(self.text, "\n{}", format!("{numbers:?}").replace(['(', ')', '[', ']', ','], ""))
            .unwrap();
    }

    fn image(&mut self, name: &str, image: &Image, is_drawn_by_host: bool) {
        self.put((constant(image.format), image.size));
        let layers = image.bytes.chunks(image.bytes.len() / image.size[2] as usize);
        let turned = Vec::from_iter(layers.flat_map(|layer| self.turn(layer, image.size[1])));
        fs::write(self.folder.join(name), if is_drawn_by_host { &turned } else { &image.bytes })
            .unwrap();
    }

    /// Changes between rows from the top and the host's rows.
    fn turn(&self, bytes: &[u8], height: u32) -> Vec<u8> {
        match self.is_upside_down && !bytes.is_empty() {
            true => bytes.rchunks(bytes.len() / height as usize).flatten().copied().collect(),
            false => bytes.into(),
        }
    }
}

/// The format's `WAVE_FORMAT_` constant.
fn constant(format: TextureFormat) -> u32 {
    match format {
        TextureFormat::Rgba8Unorm => 1,
        TextureFormat::Rgba8UnormSrgb => 2,
        TextureFormat::Rgba16Float => 7,
        TextureFormat::Rgba32Float => 8,
        TextureFormat::Depth16Unorm => 9,
        TextureFormat::Depth32Float => 12,
        TextureFormat::Depth32FloatStencil8 => 13,
        _ => unimplemented!("{format:?}"),
    }
}
