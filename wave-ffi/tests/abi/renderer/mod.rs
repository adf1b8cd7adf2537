//! The renderer's plans, with no GPU. tests/backends draws them.

mod frames;
mod looks;
mod shaders;

use crate::*;
use std::slice;
use trochoid::commands::wave_command;
use trochoid::frame::*;
use trochoid::geometry::{wave_vec2, wave_vec3};
use trochoid::lights::wave_light;
use trochoid::look::*;
use trochoid::objects::*;
use trochoid::renderer::*;
use trochoid::status::wave_last_error;
use trochoid::textures::*;

/// A renderer, and a frame of the shared scene. Their handles are never destroyed.
struct Host {
    renderer: &'static mut wave_renderer,
    look: &'static mut wave_look,
    sea: &'static mut wave_sea,
    surface: &'static mut wave_surface,
    boat: wave_object,
    frame: wave_frame,
}

impl Host {
    fn new(desc: wave_renderer_desc) -> Self {
        let (sea, surface, body) = handles();
        // SAFETY: the handles are live.
        let (renderer, look, shape) = unsafe {
            let shape = got(|out| wave_shape_from_hull(body.hull.as_ref(), out));
            (
                &mut *got(|out| wave_renderer_create(&desc, out)),
                &mut *got(|out| wave_look_create(out)),
                shape,
            )
        };
        let frame = wave_frame {
            eye: wave_vec3 { x: -15.0, y: 4.0, z: 12.0 },
            view: [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1.],
            projection: [1., 0., 0., 0., 0., 2., 0., 0., 0., 0., 0., -1., 0., 0., 0.1, 0.],
            colour: wave_texture_2d(1, WAVE_FORMAT_RGBA16F, 320, 160),
            depth: wave_texture_2d(2, WAVE_FORMAT_DEPTH32F, 320, 160),
            ..Record::init()
        };
        let boat = wave_object { shape, state: body.state, ..Record::init() };
        Self { renderer, look, sea, surface, boat, frame }
    }

    fn try_plan(&mut self) -> wave_status {
        let frame = wave_frame {
            surface: self.surface,
            look: self.look,
            objects: &self.boat,
            ..self.frame
        };
        // SAFETY: the frame's pointers are live.
        unsafe { wave_renderer_plan(Some(self.renderer), &frame) }
    }

    fn try_take(&mut self, stage: u32) -> Result<&[wave_command], wave_status> {
        let (mut first, mut count) = (MaybeUninit::uninit(), MaybeUninit::uninit());
        match wave_renderer_commands(Some(self.renderer), stage, Some(&mut first), Some(&mut count))
        {
            wave_status::WAVE_OK => {
                // SAFETY: the call has written a list, which lasts until the next plan.
                Ok(unsafe { slice::from_raw_parts(first.assume_init(), count.assume_init()) })
            }
            status => Err(status),
        }
    }

    /// Plans a frame, and shows `see` each of its commands.
    fn run(&mut self, mut see: impl FnMut(&wave_command)) {
        assert_eq!(self.try_plan(), wave_status::WAVE_OK, "{}", last_error());
        (0..4).for_each(|stage| self.try_take(stage).unwrap().iter().for_each(&mut see));
    }

    fn choose(&mut self, key: &CStr, name: &CStr) {
        // SAFETY: both are strings.
        ok(unsafe { wave_look_set_choice(Some(self.look), key.as_ptr(), name.as_ptr()) });
    }
}

fn last_error() -> String {
    // SAFETY: the library always has a string there.
    unsafe { CStr::from_ptr(wave_last_error()) }.to_string_lossy().into()
}
