//! The viewer's state, and all that can be done to it without a file or a window.

mod bodies;
mod messages;
mod saving;
mod time;
mod water;

pub use messages::{Message, Source};
pub use saving::with_toml_extension;

use super::baker::Baker;
use super::history::History;
use super::rig::{Mode, Rig};
use crate::scene;
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::PathBuf;
use time::Playhead;
use wave_core::glam::{DVec3, Mat4, Vec2};
use wave_core::look::Tier;
use wave_io::Scene;
use wave_io::body::{BodyDesc, Generated, Shape};
use wave_scene::{Assets, FrameDesc, Renderer, SceneState, Show};

const BOAT: Shape = Shape::Model(Generated::Boat);
pub const SPEEDBOAT: Shape = Shape::Model(Generated::Speedboat);
const CRATE: Shape = Shape::Model(Generated::Crate);

/// A scene's assets, with the models of the bodies that the user can add.
pub fn load_assets(scene: &Scene) -> Result<Assets> {
    let mut assets = crate::scene::assets(scene)?;
    [BOAT, CRATE].iter().try_for_each(|shape| assets.add_shape(shape))?;
    Ok(assets)
}

/// Gives the renderer the assets of `scene`, and then makes the `change` that needs them. If either
/// fails, the renderer keeps those that it had.
pub fn with_assets(
    renderer: &mut Renderer,
    scene: &Scene,
    change: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let old = renderer.set_assets(load_assets(scene)?)?;
    change().or_else(|error| renderer.set_assets(old).map_err(Into::into).and(Err(error)))
}

/// An action that the window or the page must carry out.
pub enum Request {
    Open(&'static str),
    /// Takes files that were dropped together.
    Import(Vec<PathBuf>),
    /// Reads the scene's file again.
    Reload,
    /// Replaces the body at this index.
    SetBody(usize, Box<BodyDesc>),
    LaunchSpeedboat,
    Save,
    Screenshot,
    /// Destroys the device, which is then opened again as if it had been lost.
    RestartGpu,
    Quit,
}

/// What to do with unsaved edits that a request would discard.
#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Save,
    Discard,
    Cancel,
}

/// A request that waits for an [`Answer`].
pub struct Question {
    pub request: Request,
    /// Says what the request does: "Opening storm".
    pub subject: String,
    pub answer: Option<Answer>,
}

pub struct Session {
    /// Its tier is the one that is drawn, and not the scene file's.
    pub world: SceneState,
    history: History,
    playhead: Playhead,
    baker: Baker,
    /// When the latest change of weather started.
    last_change: f64,
    /// The scene as its file has it, to find what a reload changes.
    opened: Scene,
    /// The scene as it was when last opened or saved, to find unsaved edits.
    saved: Scene,
    /// Whether the user has steered the boat.
    driven: bool,
    pub name: String,
    pub rig: Rig,
    /// Where in the window the camera's target is, from −1 to 1 rightward and upward.
    pub centre: Vec2,
    pub show: Show,
    /// The tier that the user chose. With none, the viewer picks the tier and the resolution.
    pub tier: Option<Tier>,
    pub paused: bool,
    /// Simulated seconds per real second.
    pub time_scale: f64,
    /// How long a change of weather takes, in seconds.
    pub blend: f64,
    pub panel: bool,
    /// Whether the screen is worked by touch.
    pub touch: bool,
    /// Whether rivers' points and lakes' corners can be dragged.
    pub handles: bool,
    /// Whether arrows show the waves' height and direction over the site.
    pub wave_map: bool,
    /// The index of the body on the Bodies page.
    pub selected: usize,
    /// Asks the panel to turn to that page.
    pub reveal_selected: bool,
    pub save_as: String,
    /// Whether saving would replace a file.
    pub save_replaces: bool,
    pub requests: Vec<Request>,
    pub question: Option<Question>,
    problems: BTreeMap<Source, String>,
    /// The latest message, and for how many more seconds it is shown.
    notice: Option<(String, f64)>,
    /// Messages and problems that the platform has yet to log.
    pub log: Vec<String>,
}

impl Session {
    pub fn new(name: String, world: SceneState) -> Self {
        Self {
            history: History::new(world.time(), &world.bodies),
            playhead: Playhead::Latest,
            baker: Baker::new(world.scene.clone()),
            last_change: f64::MIN,
            opened: world.scene.clone(),
            saved: world.scene.clone(),
            driven: false,
            name,
            rig: Rig::new(world.scene.camera),
            centre: Vec2::ZERO,
            world,
            show: Show::Picture,
            tier: None,
            paused: false,
            time_scale: 1.0,
            blend: 4.0,
            panel: true,
            touch: false,
            handles: false,
            wave_map: false,
            selected: 0,
            reveal_selected: false,
            save_as: String::new(),
            save_replaces: false,
            requests: Vec::new(),
            question: None,
            problems: BTreeMap::new(),
            notice: None,
            log: Vec::new(),
        }
    }

    /// What to draw in a picture of this size, with the camera's target in its middle.
    pub fn photograph(&self, size: [u32; 2]) -> Result<FrameDesc> {
        let camera = self.rig.above_ground(&self.world.surface()?, self.world.sea.site());
        let mut frame = FrameDesc::new(camera, size)?;
        frame.show = self.show;
        Ok(frame)
    }

    /// What to draw in the window: an off-axis view that puts the target at [`centre`](Self::centre).
    pub fn frame(&self, size: [u32; 2]) -> Result<FrameDesc> {
        let mut frame = self.photograph(size)?;
        let shift = Mat4::from_translation(self.centre.extend(0.0));
        frame.view.projection = shift * frame.view.projection;
        Ok(frame)
    }

    /// Switches to another scene.
    pub fn open(&mut self, name: String, world: SceneState) {
        (self.name, self.rig) = (name, Rig::new(world.scene.camera));
        (self.opened, self.saved) = (world.scene.clone(), world.scene.clone());
        self.replace(world);
        self.problems.retain(|source, _| *source == Source::Shaders);
    }

    fn replace(&mut self, world: SceneState) {
        self.history = History::new(world.time(), &world.bodies);
        self.baker = Baker::new(world.scene.clone());
        (self.world, self.last_change) = (world, f64::MIN);
        (self.playhead, self.driven, self.selected) = (Playhead::Latest, false, 0);
    }

    /// Whether the bodies can carry on under a new version of the scene.
    fn keeps_bodies(&self, scene: &Scene) -> bool {
        let known = [&self.opened, &self.world.scene];
        known.iter().any(|old| (&old.bodies, old.start) == (&scene.bodies, scene.start))
    }

    /// Whether [`reload`](Self::reload) would discard unsaved edits.
    pub fn reload_discards_edits(&self, scene: &Scene) -> bool {
        let mut edited = self.edited_scene();
        if self.keeps_bodies(scene) {
            edited.bodies.clone_from(&self.saved.bodies);
        }
        edited != self.saved
    }

    /// Applies a new version of the scene. The camera and the bodies carry on unless it changes them.
    pub fn reload(&mut self, scene: Scene) -> Result<()> {
        let mut saved = scene.clone();
        if self.keeps_bodies(&scene) {
            if scene.site.is_open_water() && self.world.scene.site.is_open_water() {
                self.set_weather(scene.sea.clone(), scene.weather.clone())?;
            } else {
                // Its maps may have changed though its text has not.
                self.replace_sea(scene::build_sea(&scene)?);
            }
            self.baker = Baker::new(scene.clone());
            self.world.props = scene.scenery(&self.world.sea);
            let old = std::mem::replace(&mut self.world.scene, scene.clone());
            if old.bodies != scene.bodies {
                saved.bodies.clone_from(&self.saved.bodies);
            }
            self.world.scene.bodies = old.bodies;
        } else {
            self.replace(scene::state_at(scene.clone(), self.world.time())?);
        }
        if scene.camera != self.opened.camera {
            self.rig.camera = scene.camera;
        }
        (self.opened, self.saved) = (scene, saved);
        Ok(())
    }

    /// `scene` with the bodies that a [`reload`](Self::reload) of it leaves afloat.
    pub fn after_reload(&self, scene: &Scene) -> Scene {
        let mut after = scene.clone();
        if self.keeps_bodies(scene) {
            after.bodies.clone_from(&self.world.scene.bodies);
        }
        after
    }

    /// Advances by this many real seconds.
    pub fn tick(&mut self, seconds: f64) {
        self.age_notice(seconds);
        self.take_bake();
        if !self.paused
            && let Err(error) = self.play(seconds * self.time_scale)
        {
            self.paused = true;
            self.report(Source::Action, Err(error));
        }
        if self.rig.mode == Mode::Boat {
            match self.boat().and_then(|boat| self.world.body_states().nth(boat)) {
                Some(boat) => self.rig.follow(boat.position + DVec3::Y, seconds),
                // The boat may be added at a later time.
                None if self.world.scene.bodies.iter().any(bodies::is_boat) => {}
                None => self.rig.mode = Mode::Orbit,
            }
        }
    }
}

#[cfg(test)]
mod tests;
