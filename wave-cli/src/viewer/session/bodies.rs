//! Adding, changing, removing and driving bodies.

use super::{BOAT, CRATE, SPEEDBOAT, Session};
use crate::viewer::rig::Mode;
use anyhow::{Result, ensure};
use std::f64::consts::TAU;
use wave_core::Physics;
use wave_core::disturbance::{Event, GreatWave, Splash};
use wave_core::float::{Body, Fitting, RUDDER, State, THROTTLE};
use wave_core::glam::{DQuat, DVec2, DVec3, Vec2, Vec3Swizzles};
use wave_core::world::Line;
use wave_io::body::{BodyDesc, Shape};

/// The seconds from asking for a great wave to its peak, in all of which it grows.
const GREAT_WAVE_RISE: f64 = 10.0;

/// How far off a click may drop a crate, and from what height, in metres.
const DROP_RANGE: f64 = 2000.0;
const DROP_HEIGHT: f64 = 3.0;

/// The camera's distance from a body that it looks at, in diagonals of the hull's bounds.
const VIEWING_DISTANCE: f64 = 2.2;

/// Open water for a new body is sought in this many rings round the target, and places in each.
const RINGS: u32 = 64;
const PLACES: u32 = 12;

/// The middle of a body's hull in the world, and the length of its diagonal.
fn bounds(body: &Body) -> (DVec3, f64) {
    let [least, most] = body.hull.bounds();
    (body.state.position + body.state.rotation * least.midpoint(most), least.distance(most))
}

pub fn is_boat(body: &BodyDesc) -> bool {
    let desc = &body.hull.desc;
    let drives = |fitting: &Fitting| matches!(fitting, Fitting::Thruster(_) | Fitting::Sail(_));
    [BOAT, SPEEDBOAT].contains(&body.shape)
        || !desc.propellers.is_empty()
        || desc.fittings.iter().any(drives)
}

impl Session {
    /// Drops a crate on the water under a point of the picture, from −1 to 1 rightward and upward.
    pub fn drop_crate(&mut self, size: [u32; 2], point: Vec2) -> Result<()> {
        let view = self.frame(size)?.view;
        let ray = view.from_clip().project_point3(point.extend(1.0)).as_dvec3();
        let Some(hit) = self.world.surface()?.cast_ray(view.eye, ray, DROP_RANGE)? else {
            return Ok(());
        };
        // Vary the rotation from crate to crate.
        let tumble = DVec3::new(0.3, 1.0, 0.2) * (1 + self.world.scene.bodies.len()) as f64;
        let position = hit.sample.position + DROP_HEIGHT * DVec3::Y;
        self.add_shape(CRATE, State::at(position, DQuat::from_scaled_axis(tumble)))?;
        self.notify("Dropped a crate".into());
        Ok(())
    }

    /// Throws a cannonball at the camera's target.
    pub fn splash(&mut self) -> Result<()> {
        self.place(Splash::new(self.rig.camera.target.xz(), self.world.time(), 0.7).into())
    }

    /// Sends a great wave towards the camera, to peak at its target.
    pub fn send_great_wave(&mut self) -> Result<()> {
        let camera = self.rig.camera;
        let towards = (camera.eye - camera.target).xz();
        let height = (0.12 * towards.length()).clamp(0.1, 30.0);
        let mut wave =
            GreatWave::new(camera.target.xz(), self.world.time() + GREAT_WAVE_RISE, height);
        wave.rise = Some(GREAT_WAVE_RISE);
        self.place(wave.direction(towards.to_angle().to_degrees()).into())
    }

    /// Adds an event to the water and to the scene.
    fn place(&mut self, event: Event) -> Result<()> {
        ensure!(self.world.sea.physics() != Physics::V1, "splashes and great waves need physics 2");
        self.commit_time(false)?;
        self.world.bodies.disturb(event)?;
        self.world.scene.events.push(event);
        self.commit_time(true)
    }

    fn add_shape(&mut self, shape: Shape, state: State) -> Result<()> {
        let mut desc = BodyDesc::new(shape);
        desc.state = state;
        let body = self.build(&desc)?;
        self.add(desc, body)
    }

    fn build(&self, desc: &BodyDesc) -> Result<Body> {
        Ok(desc.build(&self.world.surface()?)?.0)
    }

    fn add(&mut self, desc: BodyDesc, body: Body) -> Result<()> {
        let most = wave_io::limits::BODIES;
        ensure!(self.world.scene.bodies.len() < most, "a scene may have at most {most} bodies");
        self.commit_time(false)?;
        self.selected = self.world.scene.bodies.len();
        self.world.bodies.bodies.push(body);
        self.world.scene.bodies.push(desc);
        self.commit_time(true)
    }

    /// Floats a body upright on open water near the camera's target, and looks at it.
    pub fn launch(&mut self, mut desc: BodyDesc) -> Result<()> {
        let mut body = self.build(&desc)?;
        body.state = self.afloat(&body, self.open_water(bounds(&body).1))?;
        desc.state = body.state;
        self.add(desc, body)?;
        self.look_at(self.selected);
        Ok(())
    }

    /// The nearest place to the camera's target that is clear of land and other bodies, for a body
    /// of this size in metres. If there is none, it is the target.
    fn open_water(&self, size: f64) -> DVec2 {
        let (target, site) = (self.rig.camera.target.xz(), self.world.sea.site());
        let others: Vec<_> = self.world.bodies.bodies.iter().map(bounds).collect();
        let is_clear = |place: &DVec2| {
            let apart = |(middle, other): &(DVec3, f64)| {
                middle.xz().distance(*place) > 0.6 * (size + other)
            };
            site.is_none_or(|site| site.place(*place).shore > 0.5 * size)
                && others.iter().all(apart)
        };
        let place = |index: u32| {
            let (ring, turn) = (f64::from(index / PLACES), f64::from(index) / f64::from(PLACES));
            // The rings spread out, so that a small body is also found water far from the target.
            target + DVec2::from_angle(TAU * turn) * 0.25 * ring * (size + 0.25 * ring)
        };
        (0..RINGS * PLACES).map(place).find(is_clear).unwrap_or(target)
    }

    /// The state of a body that floats upright with its middle at `place`. A model's origin may be
    /// far from its hull.
    fn afloat(&self, body: &Body, place: DVec2) -> Result<State> {
        let [least, most] = body.hull.bounds();
        let height = body.hull.upright(&body.mass)?.map_or(-most.y, |upright| upright.height);
        let water = self.world.surface()?.sample(place).position;
        Ok(State::at(water - least.midpoint(most).with_y(-height), DQuat::IDENTITY))
    }

    /// Replaces a body. One whose shape changes is set upright where it is, and looked at.
    pub fn set_body(&mut self, index: usize, mut desc: BodyDesc) -> Result<()> {
        let mut new = self.build(&desc)?;
        let old = self.world.bodies.bodies.get(index);
        let reshaped = desc.shape != self.world.scene.bodies[index].shape;
        if let Some(old) = old.filter(|_| reshaped) {
            desc.state = self.afloat(&new, bounds(old).0.xz())?;
            new.state = desc.state;
        }
        let is_tied = |line: &Line| line.body == index || line.to_body == Some(index);
        let is_released = new.hull.physics() == Physics::V1;
        self.world.scene.lines.retain(|line| !(is_tied(line) && (reshaped || is_released)));
        self.world.scene.bodies[index] = desc;
        self.edit_course(index, |bodies| {
            let body = &mut bodies[index];
            (body.hull, body.mass) = (new.hull.clone(), new.mass);
        })?;
        if let Some(body) = self.world.bodies.bodies.get_mut(index).filter(|_| reshaped) {
            body.state = new.state;
            self.look_at(index);
        }
        Ok(())
    }

    /// Removes a body, its lines and its lights from the scene, at every time.
    pub fn remove_body(&mut self, index: usize) -> Result<()> {
        self.driven &= self.boat() != Some(index);
        self.world.scene.bodies.remove(index);
        self.world.scene.lines.retain_mut(|line| {
            let is_kept = line.body != index && line.to_body != Some(index);
            let ends = [&mut line.body].into_iter().chain(&mut line.to_body);
            ends.for_each(|body| *body -= usize::from(*body > index));
            is_kept
        });
        self.world.scene.lights.retain_mut(|lamp| {
            let is_kept = lamp.body != Some(index);
            lamp.body.iter_mut().for_each(|body| *body -= usize::from(*body > index));
            is_kept
        });
        self.edit_course(index, |bodies| drop(bodies.remove(index)))?;
        self.selected = index.min(self.world.scene.bodies.len().saturating_sub(1));
        self.notify(format!("Removed body {}", index + 1));
        Ok(())
    }

    /// Edits the bodies now and in every snapshot, wherever the one at `index` had been added.
    fn edit_course(&mut self, index: usize, mut edit: impl FnMut(&mut Vec<Body>)) -> Result<()> {
        let all = self.history.snapshots().chain([&mut self.world.bodies]);
        for simulation in all.filter(|simulation| index < simulation.bodies.len()) {
            edit(&mut simulation.bodies);
            simulation.follow(&self.world.scene)?;
        }
        Ok(())
    }

    /// The middle of a body's hull in the world and the length of its diagonal, if it is afloat.
    pub fn bounds_of(&self, index: usize) -> Option<(DVec3, f64)> {
        self.world.bodies.bodies.get(index).map(bounds)
    }

    /// Orbits a body, from far enough to see all of it.
    pub fn look_at(&mut self, index: usize) {
        if let Some((middle, size)) = self.bounds_of(index) {
            self.rig.look_at(middle, VIEWING_DISTANCE * size);
        }
    }

    /// The body that is driven: the selected one if it has a propeller or a sail, or else the first
    /// afloat that has.
    pub fn boat(&self) -> Option<usize> {
        let mut afloat = self.world.scene.bodies.iter().take(self.world.bodies.bodies.len());
        let is_selected = afloat.clone().nth(self.selected).is_some_and(is_boat);
        if is_selected { Some(self.selected) } else { afloat.position(is_boat) }
    }

    /// Launches a speedboat, and follows it.
    pub fn launch_speedboat(&mut self) -> Result<()> {
        self.launch(BodyDesc::new(SPEEDBOAT))?;
        self.rig.mode = Mode::Orbit;
        self.set_mode(Mode::Boat)
    }

    /// Changes the camera's mode. Boat mode adds a boat if there is none.
    pub fn set_mode(&mut self, mode: Mode) -> Result<()> {
        if mode == Mode::Boat && self.rig.mode != mode {
            if self.boat().is_none() {
                // One may have been added later than the present time.
                self.commit_time(false)?;
            }
            if self.boat().is_none() {
                let position = self.world.surface()?.sample(self.rig.camera.target.xz()).position;
                self.add_shape(BOAT, State::at(position, DQuat::IDENTITY))?;
            }
            if let Some(boat) = self.boat().map(|boat| &self.world.bodies.bodies[boat]) {
                let astern =
                    (boat.state.rotation * DVec3::NEG_X).with_y(0.0).normalize_or(DVec3::X);
                let camera = &mut self.rig.camera;
                camera.target = boat.state.position + DVec3::Y;
                camera.eye =
                    camera.target + VIEWING_DISTANCE * bounds(boat).1 * astern.with_y(0.35);
            }
        }
        self.rig.mode = mode;
        Ok(())
    }

    /// Moves the boat's rudder towards `helm.x` and its throttle towards `helm.y`, for this many
    /// seconds. An input of 0 returns the control to the scene's setting.
    pub fn steer(&mut self, helm: DVec2, seconds: f64) {
        let Some(boat) = self.boat().filter(|_| !self.paused) else { return };
        self.driven |= helm != DVec2::ZERO;
        let desc = &self.world.scene.bodies[boat];
        let controls = &mut self.world.bodies.bodies[boat].input.controls;
        for (control, input, rest) in
            [(RUDDER, helm.x, desc.rudder), (THROTTLE, helm.y, desc.throttle)]
        {
            let gap = if input == 0.0 { rest } else { input } - controls[control];
            controls[control] =
                (controls[control] + gap.clamp(-2.0 * seconds, 2.0 * seconds)).clamp(-1.0, 1.0);
        }
    }
}
