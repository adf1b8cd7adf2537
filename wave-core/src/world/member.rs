//! A body in a world, with what is remembered of it between steps: its thrusters' lag, and the
//! stretch of track that its next event will stand for.

use crate::disturbance::{Event, LEAST_FROUDE, Splash, Wake, rounded, spacing};
use crate::float::{Body, CONTROLS, Load};
use crate::kernel::units::from_fine;
use crate::settings::{Declared, declare};
use crate::table::Setting;
use crate::{Error, GRAVITY, Surface, WATER_DENSITY, limits};
use alloc::sync::Arc;
use glam::{DVec2, DVec3, Vec3Swizzles};

/// A body that meets the water more slowly than this, in m/s, makes no splash.
const SPLASH_SPEED: f64 = 1.5;

/// The share of the energy lost on impact that leaves as waves.
const WAVE_SHARE: f64 = 0.2;

/// A hull that wanders for this many times √(length/g) without making way starts its stretch again.
const PATIENCE: f64 = 4.0;

declare! {
    /// How a body behaves in a world.
    #[derive(Clone, Copy, Debug, PartialEq)]
    Behaviour;
    settings {
        /// Whether it makes a wake, and a splash when it falls in.
        wake: bool = true;
        /// Events in each hull length, or up to twice as many at speed. More leave fewer false ripples on the track.
        wake_density: f64 = 2.0, 2.0..=16.0, "";
        /// The time in which its thrusters cover 63% of a change of throttle.
        lag: f64 = 0.4, 0.0..=600.0, "s";
    }
}

impl Default for Behaviour {
    fn default() -> Self {
        Self::with_defaults()
    }
}

impl Behaviour {
    /// No wake and no lag, so that the body moves as it would alone.
    pub const LONE: Self = Self { wake: false, lag: 0.0, ..Self::with_defaults() };

    /// Sets whether it makes a wake and splashes.
    pub fn wake(self, wake: bool) -> Self {
        Self { wake, ..self }
    }

    /// Sets its thrusters' lag, in seconds.
    pub fn lag(self, lag: f64) -> Self {
        Self { lag, ..self }
    }

    /// Checks its settings.
    ///
    /// # Errors
    /// If one is out of range.
    pub fn check(&self) -> Result<(), Error> {
        crate::settings::check_ranges(self)
    }
}

/// The hull with parabolic waterlines whose waterplane has a body's own radii of gyration.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Form {
    /// Along the body's X and Z, in metres.
    pub size: DVec2,
    pub draft: f64,
}

impl Form {
    /// A body that makes no wake is spared the search for its waterline.
    pub(super) fn of(body: &Body, behaviour: Behaviour) -> Result<Self, Error> {
        let [low, high] = body.hull.bounds();
        let whole = Self { size: (high - low).xz(), draft: high.y - low.y };
        let upright = if behaviour.wake { body.hull.upright(&body.mass)? } else { None };
        let afloat = upright.map(|upright| upright.hydrostatics);
        let Some(afloat) = afloat.filter(|afloat| afloat.waterplane_area > 0.0) else {
            return Ok(whole);
        };
        let [across, along] =
            afloat.waterplane_moments.map(|it| it.max(0.0) / afloat.waterplane_area);
        let size = DVec2::new(libm::sqrt(20.0 * along), libm::sqrt(17.5 * across));
        let is_along_x = whole.size.x >= whole.size.y;
        Ok(Self {
            size: if is_along_x { size } else { DVec2::new(size.y, size.x) },
            draft: afloat.draft,
        })
    }
}

/// A body's motion since its last event.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Track {
    /// How far it has moved through the water, and over the ground.
    pub through: DVec2,
    pub over: DVec2,
    /// For how long, and for how much of that it pressed on the surface.
    pub seconds: f64,
    pub pressing: f64,
    /// How fast it fell towards the water in its last step, if it was in the air.
    pub fall: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub id: u32,
    pub body: Body,
    /// Its hull's number in the world.
    pub hull: usize,
    pub form: Form,
    pub behaviour: Behaviour,
    /// The controls as its fittings last had them.
    pub applied: [f64; CONTROLS],
    pub track: Track,
    pub load: Load,
}

/// Waves jostle a floater through the water at about this speed, in m/s. They would hide its wake.
fn drift_speed(surface: &Surface, point: DVec2) -> f64 {
    let is_at_sea = surface.sea().site().is_none_or(|site| site.index_at(point) == 0);
    let height = from_fine(surface.table.settings[Setting::SignificantHeight as usize]);
    if is_at_sea { 0.25 * libm::sqrt(GRAVITY * height) } else { 0.0 }
}

impl Member {
    pub fn new(id: u32, (body, hull): (Body, usize), form: Form, behaviour: Behaviour) -> Self {
        let (applied, track, load) = (body.input.controls, Track::default(), Load::default());
        Self { id, body, hull, form, behaviour, applied, track, load }
    }

    pub(super) fn is_built_as(&self, body: &Body) -> bool {
        Arc::ptr_eq(&self.body.hull, &body.hull) && self.body.mass == body.mass
    }

    /// The body with the controls that its fittings have during the next step.
    pub(super) fn lagging(&self, seconds: f64) -> Body {
        let mut body = self.body.clone();
        if self.behaviour.lag > 0.0 && self.applied != body.input.controls {
            let (left, throttles) =
                (libm::exp(-seconds / self.behaviour.lag), body.hull.throttles());
            for control in (0..CONTROLS).filter(|&control| throttles[control]) {
                let wanted = &mut body.input.controls[control];
                let short = (self.applied[control] - *wanted) * left;
                *wanted = (*wanted + if short.abs() > 1e-6 { short } else { 0.0 }).clamp(-1.0, 1.0);
            }
        }
        body
    }

    /// Follows the body through a step from the surface's time, given that step's `load` and the
    /// state that it began in. Returns the events that it makes.
    pub(super) fn disturb(&mut self, surface: &Surface, seconds: f64) -> [Option<Event>; 2] {
        if !self.behaviour.wake {
            return [None; 2];
        }
        let (state, is_wet) = (self.body.state, self.load.wetted_area > 0.0);
        let middle = (state.position + state.rotation.normalize() * self.body.hull.centroid()).xz();
        let relative = state.velocity - self.load.water_velocity;
        let fall = core::mem::replace(&mut self.track.fall, if is_wet { 0.0 } else { -relative.y });
        let splash =
            (is_wet && fall > SPLASH_SPEED).then(|| self.splash(middle, surface.time(), fall));

        let pressing = if is_wet { self.pressing(surface, relative) } else { 0.0 };
        let track = &mut self.track;
        track.through += relative.xz() * seconds;
        track.over += state.velocity.xz() * seconds;
        (track.seconds, track.pressing) =
            (track.seconds + seconds, track.pressing + pressing * seconds);
        let wake = self.wake(middle + state.velocity.xz() * seconds, surface.time() + seconds);
        let wake = wake.filter(|wake| wake.speed > drift_speed(surface, middle));
        [splash.map(Event::from), wake.map(Event::from)].map(|event| {
            event.and_then(|event| Event { body: Some(self.id), ..event }.checked().ok())
        })
    }

    /// The share of its waves that reaches the surface: all, unless it is under it.
    fn pressing(&self, surface: &Surface, relative: DVec3) -> f64 {
        if self.load.displaced_volume < 0.999 * self.body.hull.volume() {
            return 1.0;
        }
        let centre = self.load.centre_of_buoyancy;
        let cover = (surface.height(centre.xz()) - centre.y - 0.5 * self.form.draft).max(0.0);
        libm::exp(-GRAVITY * cover / relative.xz().length_squared().max(1e-9))
    }

    /// Impact is an inelastic collision with the added mass of a disc.
    fn splash(&self, position: DVec2, time: f64, speed: f64) -> Splash {
        let [low, high] = self.body.hull.bounds();
        let radius = (0.5 * libm::sqrt((high - low).xz().element_product())).clamp(0.02, 50.0);
        let (mass, added) =
            (self.body.mass.mass / WATER_DENSITY, 4.0 / 3.0 * radius * radius * radius);
        let lost = mass * added / (mass + added) * speed * speed;
        // The waves of a cavity d deep hold the energy ½ρg·1.37·radius²·d².
        let depth = libm::sqrt(WAVE_SHARE * lost / (1.37 * GRAVITY)) / radius;
        Splash {
            cavity: false,
            ..Splash::new(position, time, radius).depth(depth.min(radius).min(10.0))
        }
    }

    /// Ends the stretch of track at this position and time, if it is long enough.
    fn wake(&mut self, position: DVec2, time: f64) -> Option<Wake> {
        let Track { through, over, seconds, pressing, fall } = self.track;
        let (distance, Form { size, draft }) = (through.length(), self.form);
        let forward = (self.body.state.rotation.normalize() * DVec3::X).xz().normalize_or(DVec2::X);
        let along = through.normalize_or(forward);
        let (cos, sin) = (along.dot(forward), along.perp_dot(forward));
        let length = (size * DVec2::new(cos, sin)).length().min(*limits::WAKE_LENGTH.end());
        let (speed, unit) = (distance / seconds, libm::sqrt(length / GRAVITY));
        let is_under_way = speed >= LEAST_FROUDE * GRAVITY * unit;
        let is_done =
            is_under_way && distance >= spacing(length, speed, self.behaviour.wake_density);
        if is_done || seconds > PATIENCE * unit {
            self.track = Track { fall, ..Track::default() };
        }
        let is_seen = pressing > 0.01 * seconds && length >= *limits::WAKE_LENGTH.start();
        let volume = (self.body.mass.mass / WATER_DENSITY).min(self.body.hull.volume());
        (is_done && is_seen).then(|| Wake {
            position: position - 0.5 * over,
            time: time - 0.5 * seconds,
            direction: libm::atan2(along.y, along.x).to_degrees(),
            speed,
            duration: seconds,
            length: rounded(length, limits::WAKE_LENGTH),
            beam: rounded((size * DVec2::new(sin, cos)).length(), limits::BODY_SIZE),
            draft: rounded(draft, limits::BODY_SIZE),
            volume: volume * pressing / seconds,
            ..Wake::blank()
        })
    }
}
