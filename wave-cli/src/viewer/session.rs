//! The viewer's state, and all that can be done to it without a file or a window.

use super::baker::Baker;
use super::history::History;
use super::rig::{Mode, Rig};
use crate::scene;
use anyhow::{Result, ensure};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use wave_core::float::{RUDDER, THROTTLE};
use wave_core::glam::{DQuat, DVec2, DVec3, Vec2, Vec3Swizzles};
use wave_core::{Change, Sea, SeaDesc};
use wave_io::Scene;
use wave_io::body::{BodyDesc, Generated, Shape};
use wave_io::site::SiteSource;
use wave_scene::{Assets, FrameDesc, SceneState, Show};

const BOAT: Shape = Shape::Model(Generated::Boat);
const CRATE: Shape = Shape::Model(Generated::Crate);

/// Seconds of weather that are kept from before the first snapshot, to accumulate foam from.
const FOAM_HISTORY: f64 = 120.0;

/// How far off a click may drop a crate, and from what height, in metres.
const DROP_RANGE: f64 = 2000.0;
const DROP_HEIGHT: f64 = 3.0;

/// A scene's assets, with the models of the bodies that the user can add.
pub fn load_assets(scene: &Scene) -> Result<Assets> {
    let mut assets = crate::scene::assets(scene)?;
    [BOAT, CRATE].iter().try_for_each(|shape| assets.add_shape(shape))?;
    Ok(assets)
}

/// An action that the window or the page must carry out.
pub enum Request {
    Open(&'static str),
    Save,
    Screenshot,
    /// Destroys the device, which is then opened again as if it had been lost.
    RestartGpu,
    Quit,
}

/// Where a problem came from. It is shown until that source next succeeds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Scene,
    Shaders,
    Drawing,
    Site,
    Action,
}

pub struct Session {
    pub world: SceneState,
    history: History,
    baker: Baker,
    /// When the latest change of weather started.
    last_change: f64,
    /// The scene as last read, to find what a reload changes.
    opened: Scene,
    pub name: String,
    pub rig: Rig,
    pub show: Show,
    pub paused: bool,
    /// Simulated seconds per real second.
    pub time_scale: f64,
    /// How long a change of weather takes, in seconds.
    pub blend: f64,
    pub panel: bool,
    /// Whether rivers' points and lakes' corners can be dragged.
    pub handles: bool,
    pub save_as: String,
    /// Whether saving would replace a file.
    pub save_replaces: bool,
    pub requests: Vec<Request>,
    pub problems: BTreeMap<Source, String>,
    /// The latest message, and for how many more seconds it is shown.
    pub notice: Option<(String, f64)>,
    /// Messages and problems that the platform has yet to log.
    pub log: Vec<String>,
}

impl Session {
    pub fn new(name: String, world: SceneState) -> Self {
        Self {
            history: History::new(world.time(), &world.bodies),
            baker: Baker::new(world.scene.clone()),
            last_change: f64::MIN,
            opened: world.scene.clone(),
            name,
            rig: Rig::new(world.scene.camera),
            world,
            show: Show::Picture,
            paused: false,
            time_scale: 1.0,
            blend: 4.0,
            panel: true,
            handles: false,
            save_as: String::new(),
            save_replaces: false,
            requests: Vec::new(),
            problems: BTreeMap::new(),
            notice: None,
            log: Vec::new(),
        }
    }

    pub fn notify(&mut self, notice: String) {
        self.log.push(notice.clone());
        self.notice = Some((notice, 3.0));
    }

    /// Shows a failure, or on success clears the last one from the same source.
    pub fn report(&mut self, source: Source, outcome: Result<()>) {
        let Err(error) = outcome else { return drop(self.problems.remove(&source)) };
        let text = format!("{error:#}");
        if self.problems.insert(source, text.clone()).as_ref() != Some(&text) {
            self.log.push(format!("error: {text}"));
        }
    }

    /// Does something that the user asked for, and shows why if it cannot be done.
    pub fn attempt(&mut self, action: impl FnOnce(&mut Self) -> Result<()>) {
        let outcome = action(self);
        self.report(Source::Action, outcome);
    }

    /// What to draw in a picture of this size.
    pub fn frame(&self, size: [u32; 2]) -> Result<FrameDesc> {
        let camera = self.rig.above_ground(&self.world.surface()?, self.world.sea.site());
        let mut frame = FrameDesc::new(camera, size)?;
        frame.show = self.show;
        Ok(frame)
    }

    /// The scene as edited, seen from where the camera is now.
    pub fn scene(&self) -> Scene {
        let mut scene = self.world.scene.clone();
        scene.camera = self.rig.camera;
        scene
    }

    /// Switches to another scene.
    pub fn open(&mut self, name: String, world: SceneState) {
        (self.name, self.rig) = (name, Rig::new(world.scene.camera));
        self.opened = world.scene.clone();
        self.replace(world);
    }

    fn replace(&mut self, world: SceneState) {
        self.history = History::new(world.time(), &world.bodies);
        self.baker = Baker::new(world.scene.clone());
        (self.world, self.last_change) = (world, f64::MIN);
    }

    /// Applies a new version of the scene. The camera and the bodies carry on unless it changes them.
    pub fn reload(&mut self, scene: Scene) -> Result<()> {
        let known = [&self.opened, &self.world.scene];
        if known.iter().any(|old| (&old.bodies, old.start) == (&scene.bodies, scene.start)) {
            if scene.site.is_open_water() && self.world.scene.site.is_open_water() {
                self.set_sea(scene.sea.clone())?;
            } else {
                // Its maps may have changed though its text has not.
                self.replace_sea(scene::build_sea(&scene)?);
            }
            self.baker = Baker::new(scene.clone());
            self.world.props = scene.scenery(&self.world.sea);
            let old = std::mem::replace(&mut self.world.scene, scene.clone());
            self.world.scene.bodies = old.bodies;
        } else {
            self.replace(scene::state_at(scene.clone(), self.world.time())?);
        }
        if scene.camera != self.opened.camera {
            self.rig.camera = scene.camera;
        }
        self.opened = scene;
        Ok(())
    }

    /// Advances by this many real seconds.
    pub fn tick(&mut self, seconds: f64) {
        self.notice.take_if(|(_, left)| {
            *left -= seconds;
            *left < 0.0
        });
        self.take_bake();
        if !self.paused {
            let time = self.world.time() + seconds * self.time_scale;
            let advanced = scene::advance(&mut self.world, time);
            if let Err(error) = advanced.and_then(|()| self.commit_time(false)) {
                self.paused = true;
                self.report(Source::Action, Err(error));
            }
        }
        if self.rig.mode == Mode::Boat {
            match self.boat().and_then(|boat| self.world.body_states().nth(boat)) {
                Some(boat) => self.rig.follow(boat.position + DVec3::Y, seconds),
                None => self.rig.mode = Mode::Orbit,
            }
        }
    }

    /// Continues from the present time: drops bodies and snapshots from after it, and old weather.
    fn commit_time(&mut self, edited: bool) -> Result<()> {
        let SceneState { scene, bodies, .. } = &mut self.world;
        scene.bodies.truncate(bodies.bodies.len());
        self.history.record(self.world.time(), &self.world.bodies, edited);
        let oldest = self.history.span().start() - FOAM_HISTORY;
        Ok(self.world.sea.forget_before(oldest.max(*wave_core::limits::TIME.start()))?)
    }

    /// The times that are quick to [`seek`](Self::seek).
    pub fn span(&self) -> RangeInclusive<f64> {
        self.history.span()
    }

    /// Pauses at any time. Outside the span, bodies start again as they do for a picture.
    pub fn seek(&mut self, time: f64) -> Result<()> {
        self.paused = true;
        let Some((then, bodies)) = self.history.latest_before(time) else {
            return scene::state_at(self.world.scene.clone(), time)
                .map(|world| self.replace(world));
        };
        if !(*then..=time).contains(&self.world.time()) {
            self.world.bodies = bodies.clone();
        }
        scene::advance(&mut self.world, time)
    }

    /// Blends into another sea. The change is made at once where a blend cannot be: while paused,
    /// before a later change, or to another level or depth, for which a site is baked again.
    pub fn set_sea(&mut self, desc: SeaDesc) -> Result<()> {
        let (time, old) = (self.world.time(), &self.world.scene.sea);
        if desc == *old {
            return Ok(());
        }
        let moved = (desc.level, desc.depth) != (old.level, old.depth);
        if self.baking().is_some() || (moved && self.world.sea.site().is_some()) {
            Sea::new(&desc)?;
            (self.world.scene.sea, self.baker.stale) = (desc, true);
            return Ok(());
        }
        if self.paused || time < self.last_change || moved {
            self.replace_sea(Sea::new(&desc)?.with_site_of(&self.world.sea)?);
        } else {
            self.world.sea.apply(&Change::new(desc.clone(), time, self.blend))?;
            self.last_change = time;
        }
        self.baker.baked.sea = desc.clone();
        self.world.scene.sea = desc;
        Ok(())
    }

    /// Changes to another sea at once, and clears the history.
    fn replace_sea(&mut self, sea: Sea) {
        (self.world.sea, self.last_change) = (sea, f64::MIN);
        self.history = History::new(self.world.time(), &self.world.bodies);
    }

    /// Edits the site. The water follows once it has been baked.
    pub fn set_site(&mut self, site: SiteSource) {
        self.baker.stale |= site != self.world.scene.site;
        self.world.scene.site = site;
    }

    /// The bake's progress in per cent, while the site has edits that are not yet drawn.
    pub fn baking(&self) -> Option<u8> {
        self.baker.percent()
    }

    /// Applies a finished bake. An edit that the core refuses is undone, unless there are later ones.
    fn take_bake(&mut self) {
        let Some(outcome) = self.baker.poll(&self.world.scene, &self.world.sea) else { return };
        if outcome.is_err() && !self.baker.stale {
            let (scene, good) = (&mut self.world.scene, &self.baker.baked);
            (scene.site, scene.sea) = (good.site.clone(), good.sea.clone());
        }
        let outcome = outcome.map(|sea| {
            self.world.props = self.world.scene.scenery(&sea);
            self.replace_sea(sea);
        });
        self.report(Source::Site, outcome);
    }

    /// Drops a crate on the water under a point of the picture, from −1 to 1 rightward and upward.
    pub fn drop_crate(&mut self, size: [u32; 2], point: Vec2) -> Result<()> {
        let view = self.frame(size)?.view;
        let ray = view.from_clip().project_point3(point.extend(1.0)).as_dvec3();
        let Some(hit) = self.world.surface()?.cast_ray(view.eye, ray, DROP_RANGE)? else {
            return Ok(());
        };
        // Vary the rotation from crate to crate.
        let tumble = DVec3::new(0.3, 1.0, 0.2) * (1 + self.world.scene.bodies.len()) as f64;
        self.add(
            CRATE,
            hit.sample.position + DROP_HEIGHT * DVec3::Y,
            DQuat::from_scaled_axis(tumble),
        )?;
        self.notify("Dropped a crate".into());
        Ok(())
    }

    fn add(&mut self, shape: Shape, position: DVec3, rotation: DQuat) -> Result<()> {
        self.commit_time(false)?;
        let most = wave_io::limits::BODIES;
        ensure!(self.world.scene.bodies.len() < most, "a scene may have at most {most} bodies");
        let mut body = BodyDesc::new(shape);
        (body.state.position, body.state.rotation) = (position, rotation);
        self.world.bodies.add(&body, &self.world.sea)?;
        self.world.scene.bodies.push(body);
        self.commit_time(true)
    }

    /// The first body afloat that has a propeller.
    pub fn boat(&self) -> Option<usize> {
        let driven = |body: &BodyDesc| body.shape == BOAT || !body.hull.desc.propellers.is_empty();
        self.world.scene.bodies.iter().take(self.world.bodies.bodies.len()).position(driven)
    }

    /// Changes the camera's mode. Boat mode adds a boat if there is none.
    pub fn set_mode(&mut self, mode: Mode) -> Result<()> {
        if mode == Mode::Boat && self.rig.mode != mode {
            if self.boat().is_none() {
                let position = self.world.surface()?.sample(self.rig.camera.target.xz()).position;
                self.add(BOAT, position, DQuat::IDENTITY)?;
            }
            if let Some(boat) = self.boat().map(|boat| &self.world.bodies.bodies[boat]) {
                let [least, most] = boat.hull.bounds();
                let astern =
                    (boat.state.rotation * DVec3::NEG_X).with_y(0.0).normalize_or(DVec3::X);
                let camera = &mut self.rig.camera;
                camera.target = boat.state.position + DVec3::Y;
                camera.eye = camera.target + 2.2 * least.distance(most) * astern.with_y(0.35);
            }
        }
        self.rig.mode = mode;
        Ok(())
    }

    /// Moves the boat's rudder towards `helm.x` and its throttle towards `helm.y`, for this many
    /// seconds. An input of 0 returns the control to the scene's setting.
    pub fn steer(&mut self, helm: DVec2, seconds: f64) {
        let Some(boat) = self.boat().filter(|_| !self.paused) else { return };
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

#[cfg(test)]
mod tests;
