//! The camera rig: orbit, fly and boat modes.

use wave_core::glam::{DVec2, DVec3, Vec3Swizzles, dvec3};
use wave_core::site::Site;
use wave_core::{Surface, limits};
use wave_io::Camera;

/// In radians. It stops short of vertical, where the heading is undefined.
const MAX_PITCH: f64 = 1.55;

/// From the eye to the target of an orbit, in metres.
const DISTANCE: std::ops::RangeInclusive<f64> = 0.2..=20_000.0;

/// How near the ground the eye may come, or the water while it follows the boat, in metres.
const CLEARANCE: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Circles the target.
    Orbit,
    /// Turns about the eye.
    Fly,
    /// Circles the boat, and follows it.
    Boat,
}

impl Mode {
    pub const ALL: &[(&str, Self)] =
        &[("orbit", Self::Orbit), ("fly", Self::Fly), ("boat", Self::Boat)];
}

pub struct Rig {
    pub mode: Mode,
    pub camera: Camera,
    /// The speed in fly mode, in m/s.
    speed: f64,
}

impl Rig {
    pub fn new(camera: Camera) -> Self {
        Self { mode: Mode::Orbit, camera, speed: 12.0 }
    }

    fn to_target(&self) -> DVec3 {
        self.camera.target - self.camera.eye
    }

    /// The forward direction, and the horizontal one to its right: +X when looking straight down.
    fn axes(&self) -> (DVec3, DVec3) {
        let forward = self.to_target().normalize();
        (forward, forward.cross(DVec3::Y).normalize_or(DVec3::X))
    }

    /// Turns the view right and down, by a drag in picture heights.
    pub fn turn(&mut self, drag: DVec2) {
        // In fly mode the angle scales with the field of view, so the picture follows the pointer.
        let angles = drag * if self.mode == Mode::Fly { self.camera.fov.to_radians() } else { 3.0 };
        let (forward, right) = self.axes();
        let heading = DVec3::Y.cross(right).xz().to_angle() + angles.x;
        let pitch = (forward.y.clamp(-1.0, 1.0).asin() - angles.y).clamp(-MAX_PITCH, MAX_PITCH);
        let horizontal = DVec2::from_angle(heading) * pitch.cos();
        let to_target = dvec3(horizontal.x, pitch.sin(), horizontal.y) * self.to_target().length();
        match self.mode {
            Mode::Fly => self.camera.target = self.camera.eye + to_target,
            Mode::Orbit | Mode::Boat => self.camera.eye = self.camera.target - to_target,
        }
    }

    /// Divides the distance to the target by `factor`, or in fly mode multiplies the speed by it.
    pub fn zoom(&mut self, factor: f64) {
        if self.mode == Mode::Fly {
            self.speed = (self.speed * factor).clamp(0.1, 2000.0);
        } else {
            let distance =
                (self.to_target().length() / factor).clamp(*DISTANCE.start(), *DISTANCE.end());
            self.camera.eye = self.camera.target - self.axes().0 * distance;
        }
    }

    /// Moves the camera horizontally, by a drag in picture heights.
    pub fn pan(&mut self, drag: DVec2) {
        let right = self.axes().1;
        self.shift((DVec3::Y.cross(right) * drag.y - right * drag.x) * self.to_target().length());
    }

    /// Moves right, up and forward, for this many seconds along each.
    pub fn travel(&mut self, seconds: DVec3) {
        let (forward, right) = self.axes();
        let (forward, speed) = match self.mode {
            Mode::Fly => (forward, self.speed),
            Mode::Orbit | Mode::Boat => (DVec3::Y.cross(right), 0.6 * self.to_target().length()),
        };
        self.shift((right * seconds.x + DVec3::Y * seconds.y + forward * seconds.z) * speed);
    }

    /// Orbits `target` from this far off and a little above, on the side where the eye is.
    pub fn look_at(&mut self, target: DVec3, distance: f64) {
        let back = self.axes().1.cross(DVec3::Y).with_y(0.35).normalize();
        self.camera.eye = target + distance.clamp(*DISTANCE.start(), *DISTANCE.end()) * back;
        (self.camera.target, self.mode) = (target, Mode::Orbit);
    }

    /// Follows a point. The height is low-pass filtered, so that the view does not heave with it.
    pub fn follow(&mut self, point: DVec3, seconds: f64) {
        let gap = point - self.camera.target;
        self.shift(gap.with_y(gap.y * (1.5 * seconds).min(1.0)));
    }

    fn shift(&mut self, by: DVec3) {
        let reach = DVec3::splat(0.99 * limits::POSITION.end());
        let by = (self.camera.eye + by).clamp(-reach, reach) - self.camera.eye;
        self.camera.eye += by;
        self.camera.target += by;
    }

    /// The camera, raised above the ground, or in boat mode above the waves.
    pub fn above_ground(&self, surface: &Surface, site: Option<&Site>) -> Camera {
        let mut camera = self.camera;
        let floor = match self.mode {
            Mode::Boat => surface.height(camera.eye.xz()),
            Mode::Orbit | Mode::Fly => {
                site.map_or(f64::MIN, |site| site.place(camera.eye.xz()).bed_height)
            }
        };
        let lift = (floor + CLEARANCE - camera.eye.y).max(0.0);
        camera.eye.y += lift;
        camera.target.y += lift;
        camera
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use wave_core::glam::dvec2;

    #[test]
    fn an_orbit_keeps_its_target_and_a_flight_its_eye() {
        let start = Camera::default();
        let mut rig = Rig::new(start);
        rig.turn(DVec2::ZERO);
        assert!(rig.camera.eye.distance(start.eye) < 1e-9);
        rig.turn(dvec2(0.3, 100.0));
        assert_eq!(rig.camera.target, start.target);
        assert!((rig.camera.eye.y / start.eye.length() - MAX_PITCH.sin()).abs() < 1e-9);

        let mut rig = Rig { mode: Mode::Fly, ..Rig::new(start) };
        let right = rig.axes().1;
        rig.turn(dvec2(0.3, 0.0));
        assert!(rig.camera.eye == start.eye && rig.to_target().dot(right) > 1.0);
        rig.travel(DVec3::Z);
        assert!((rig.camera.eye - start.eye).abs_diff_eq(rig.axes().0 * rig.speed, 1e-9));
    }
}
