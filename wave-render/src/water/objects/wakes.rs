//! The recent history of objects' trails and splashes, and the splats that draw them.

use std::collections::{BTreeMap, VecDeque};

use glam::{DVec2, Vec2, Vec3Swizzles, Vec4};
use wave_core::look::{ContactSource, Look, Style};
use wave_core::site::Basin;
use wave_core::{GRAVITY, Surface};

use super::Object;
use super::wake_map::{Splat, SplatKind};
use super::waterline::{WAKE_SPEEDS, Waterline};
use crate::arena::List;

/// Points in a trail of full length.
const POINTS: f64 = 48.0;
/// A hull that is longer than this, in metres, has a trail that lasts longer.
const SHORT_HULL: f64 = 10.0;
/// A fall into the water is this fast, in m/s, and a body that is already in it slams at twice that.
const SPLASH_SPEED: f32 = 1.0;
/// In seconds: how long a ring lasts, and how soon a body can make another.
const RING_LIFETIME: f64 = 6.0;
const RING_INTERVAL: f64 = 1.0;
/// The distance field reaches this many times `look.foam.contact`.
pub const CONTACT_REACH: f32 = 2.7;

/// Where a bow was. It is a rest position, so a trail moves with the waves.
#[derive(Clone, Copy)]
struct TrailPoint {
    rest: DVec2,
    born: f64,
    /// Through the water.
    heading: Vec2,
    speed: f32,
    /// Half the waterline's length and width.
    half: Vec2,
    strength: f32,
}

struct Ring {
    rest: DVec2,
    born: f64,
    radius: f32,
    strength: f32,
}

struct Track {
    /// Oldest first.
    points: VecDeque<TrailPoint>,
    /// The bow now, which is kept as a point once it is far enough from the last.
    head: Option<TrailPoint>,
    rings: Vec<Ring>,
    is_touching: bool,
    /// When its object was last listed.
    last_seen: f64,
    /// How long its points last, in seconds.
    lifetime: f64,
    /// Whether the surface has its waves, so that only its wash is drawn.
    has_waves: bool,
}

impl Default for Track {
    /// With room for its longest trail and all its rings, so that it never grows.
    fn default() -> Self {
        Self {
            points: VecDeque::with_capacity(POINTS as usize + 4),
            head: None,
            rings: Vec::with_capacity((RING_LIFETIME / RING_INTERVAL) as usize + 1),
            is_touching: false,
            last_seen: 0.0,
            lifetime: 0.0,
            has_waves: false,
        }
    }
}

#[derive(Default)]
pub struct Wakes {
    /// In a fixed order, since sums in half floats depend on it.
    tracks: BTreeMap<u64, Track>,
    time: f64,
}

/// Where the current has taken water after some seconds.
fn advected(surface: &Surface, rest: DVec2, seconds: f64) -> DVec2 {
    let site = surface.sea().site().filter(|site| site.basins().len() > 1);
    let (basin, baked) = site.map_or((Basin::Sea, DVec2::ZERO), |site| {
        let place = site.place(rest);
        (place.basin, place.current)
    });
    rest + (baked + if basin == Basin::Sea { surface.current() } else { DVec2::ZERO }) * seconds
}

/// The body whose latest point of track lies just astern of a hull at `rest`, if any does.
fn body_at(surface: &Surface, rest: DVec2, velocity: DVec2, half_length: f64) -> Option<u32> {
    let misses = surface.tracks().iter().filter_map(|point| {
        let since = velocity * (surface.time() - point.time);
        let miss = rest.distance(point.position + since);
        (since.length() < 3.0 * half_length && miss < half_length).then_some((miss, point.body))
    });
    Some(misses.min_by(|a, b| a.0.total_cmp(&b.0))?.1)
}

impl Track {
    /// Lays the trail along the track of a body whose middle is now at `rest`, and its bow at `head`.
    fn retrace(
        &mut self,
        surface: &Surface,
        (body, rest): (u32, DVec2),
        head: TrailPoint,
        line: &Waterline,
    ) {
        let before = |time: f64| {
            let earlier = surface.tracks().iter().filter(|it| it.body == body && it.time < time);
            earlier.max_by(|a, b| a.time.total_cmp(&b.time)).map(|it| (it.position, it.time))
        };
        let (mut newer, mut older) = ((rest, head.born), before(head.born - 0.1));
        for step in 1..=POINTS as usize {
            let born = head.born - self.lifetime * step as f64 / POINTS;
            while let Some(passed) = older.filter(|older| born < older.1) {
                (newer, older) = (passed, before(passed.1));
            }
            let Some((position, time)) = older else { return };
            let velocity = (newer.0 - position) / (newer.1 - time);
            let (heading, speed) =
                (velocity.as_vec2().normalize_or(head.heading), velocity.length() as f32);
            let rest = position + velocity * (born - time) + (heading * head.half.x).as_dvec2();
            let strength = line.wake_strength(speed);
            self.points.push_front(TrailPoint { rest, born, heading, speed, strength, ..head });
        }
    }
}

impl Wakes {
    /// Ages every trail. After a jump in time they begin again.
    pub fn advance(&mut self, surface: &Surface) {
        let time = surface.time();
        let step = time - std::mem::replace(&mut self.time, time);
        self.tracks.retain(|_, track| {
            (0.0..1.0).contains(&step) && time - track.last_seen < track.lifetime.max(RING_LIFETIME)
        });
        for track in self.tracks.values_mut() {
            let lifetime = track.lifetime;
            track.head = None;
            track.points.retain(|point| time - point.born < lifetime * (1.0 + 1.0 / POINTS));
            track.rings.retain(|ring| time - ring.born < RING_LIFETIME);
            let points = track.points.iter_mut().map(|point| &mut point.rest);
            for rest in points.chain(track.rings.iter_mut().map(|ring| &mut ring.rest)) {
                *rest = advected(surface, *rest, step);
            }
        }
    }

    /// Records what an object is doing now. A new one is assumed to have moved so all along, unless
    /// the surface has its track.
    pub fn follow(&mut self, object: &Object, line: &Waterline, surface: &Surface, look: &Look) {
        let [low, high] = object.shape.bounds();
        let size = f64::from(((high - low) * object.scale).max_element());
        let lifetime = f64::from(look.wakes.trail_lifetime) * (size / SHORT_HULL).max(1.0).sqrt();
        let (time, interval, is_fixed) =
            (self.time, lifetime / POINTS, object.state.velocity == glam::DVec3::ZERO);
        let is_new = self.tracks.get(&object.id).is_none_or(|track| time - track.last_seen > 1.0);
        let track = self.tracks.entry(object.id).or_default();
        (track.last_seen, track.lifetime) = (time, lifetime);
        track.has_waves = surface.disturbed().is_some() && !is_fixed;
        let was_touching = std::mem::replace(&mut track.is_touching, !line.segments.is_empty());
        if !track.is_touching {
            return;
        }
        let relative = (object.state.velocity - line.water.velocity).as_vec3();
        let (heading, speed) = (relative.xz().normalize_or(Vec2::X), relative.xz().length());
        let (middle, half) = line.rectangle(heading);
        let rest = middle + line.water.rest - line.middle;

        let minimum = if was_touching || is_new { 2.0 * SPLASH_SPEED } else { SPLASH_SPEED };
        if -relative.y > minimum
            && track.rings.last().is_none_or(|ring| time - ring.born > RING_INTERVAL)
        {
            let size = object.extent().1.xz().min_element() as f32;
            track.rings.push(Ring {
                rest,
                born: time,
                radius: size,
                strength: (-0.25 * relative.y).min(1.5),
            });
        }

        // A fixed object has a wake only in a current, and not in the waves' orbital motion.
        let passing =
            if is_fixed { advected(surface, rest, 1.0).distance(rest) as f32 } else { speed };
        let strength = line.wake_strength(passing.min(speed));
        let bow = rest + (heading * half.x).as_dvec2();
        let head = TrailPoint { rest: bow, born: time, heading, speed, half, strength };
        if is_new && strength > 0.0 {
            let over_ground = relative.xz().as_dvec2() + advected(surface, rest, 1.0) - rest;
            let straight = |steps: usize| {
                let start = bow - over_ground * interval * steps as f64;
                TrailPoint {
                    rest: (0..steps).fold(start, |rest, _| advected(surface, rest, interval)),
                    born: time - interval * steps as f64,
                    ..head
                }
            };
            track.points.clear();
            match body_at(surface, rest, over_ground, half.x.into()) {
                Some(body) => track.retrace(surface, (body, rest), head, line),
                None => track.points.extend((1..=POINTS as usize).rev().map(straight)),
            }
        }
        match track.points.back() {
            Some(last) if time - last.born < interval => track.head = Some(head),
            last if strength > 0.0 || last.is_some_and(|last| last.strength > 0.0) => {
                track.points.push_back(head);
            }
            _ => {}
        }
    }

    /// Adds the splats of every trail and ring, relative to `origin`.
    pub fn splats(&self, surface: &Surface, origin: DVec2, out: &mut List<Splat>) {
        let to_eye = |rest: DVec2| (rest + surface.displacement(rest).xz() - origin).as_vec2();
        for track in self.tracks.values() {
            let mut newer: Option<(TrailPoint, [Vec2; 2], Vec4)> = None;
            for &point in track.head.iter().chain(track.points.iter().rev()) {
                // The distance that it has gone through the water since, and the phase of a wave
                // that keeps up with it.
                let age = (self.time - point.born) as f32;
                let (before, [behind, phase]) = newer
                    .map_or((0.0, [0.0; 2]), |(newer, _, values)| {
                        ((self.time - newer.born) as f32, [values.x, values.y])
                    });
                let behind = behind + (age - before) * point.speed;
                let phase = phase + (age - before) * GRAVITY as f32 / point.speed.max(1.2);
                let reach = if track.has_waves {
                    point.half.y * (1.6 + 0.75 * (behind / point.half.x).sqrt())
                } else {
                    0.6 + 1.6 * point.half.y + 0.46 * behind
                };
                let side = point.heading.perp() * reach;
                let (middle, life) = (to_eye(point.rest), age / track.lifetime as f32);
                let (ends, values) = (
                    [middle - side, middle + side],
                    Vec4::new(behind, phase, life, point.strength),
                );
                if let Some((newer, front, ahead)) = newer
                    && newer.strength + point.strength > 0.0
                    && newer.born - point.born < 1.0 + track.lifetime / POINTS
                {
                    let corners = [front[0], front[1], ends[0], ends[1]];
                    let size = Vec4::from((point.half, point.speed.max(1.2), 0.0));
                    let kind = if track.has_waves { SplatKind::Wash } else { SplatKind::Wake };
                    out.push(Splat::new(kind, corners, [ahead, values, size]));
                }
                newer = Some((point, ends, values));
            }
            for ring in track.rings.iter().filter(|_| !track.has_waves) {
                let (age, wavelength) =
                    ((self.time - ring.born) as f32, (1.3 * ring.radius).clamp(0.3, 5.0));
                let reach = 1.5 * ring.radius + 0.3 + 1.4 * age * wavelength.sqrt();
                let values = Vec4::new(
                    age,
                    ring.radius,
                    wavelength,
                    ring.strength * (1.0 - age / RING_LIFETIME as f32),
                );
                out.push(Splat::rectangle(
                    SplatKind::Ring,
                    to_eye(ring.rest),
                    Vec2::X,
                    Vec2::splat(reach),
                    values,
                ));
            }
        }
    }
}

/// Adds the splats of the distance field round a waterline, and of the ripples that spread from it.
pub fn add_contact_splats(
    object: &Object,
    line: &Waterline,
    look: &Look,
    origin: DVec2,
    out: &mut List<Splat>,
) {
    if line.segments.is_empty() {
        return;
    }
    let (middle, relative) =
        ((line.middle - origin).as_vec2(), (object.state.velocity - line.water.velocity).as_vec3());
    let has_foam = look.foam.contact > 0.0 && look.foam.contact_source != ContactSource::Depth;
    for &[from, to] in line.segments.iter().filter(|_| has_foam) {
        // Foam is widest where the object pushes into the water. A cartoon's rim never thins.
        let pushing = relative.xz().dot(from.normalize_or_zero()).max(0.0);
        let minimum = if look.style == Style::Cartoon { 0.8 } else { 0.45 };
        let width = (minimum + 0.25 * relative.length() + 0.25 * pushing).min(1.5);
        let (heading, half) = ((to - from).normalize_or(Vec2::X), 0.5 * from.distance(to));
        let reach = CONTACT_REACH * look.foam.contact * width;
        let values = Vec4::new(half, 1.0 / width, 0.0, 0.0);
        out.push(Splat::rectangle(
            SplatKind::Segment,
            middle + from.midpoint(to),
            heading,
            Vec2::new(half + reach, reach),
            values,
        ));
    }
    let agitation = (0.3 + 1.5 * relative.y.abs()).min(1.0)
        - relative.xz().length() / WAKE_SPEEDS[1]
        - line.wave_height;
    if agitation > 0.0 && look.wakes.ripples > 0.0 && object.state.velocity != glam::DVec3::ZERO {
        let heading = object.axes().x_axis.xz().as_vec2().normalize_or(Vec2::X);
        let (middle, half) = line.rectangle(heading);
        let reach = (1.2 + 1.5 * half.min_element()).min(4.0);
        let values = Vec4::from((half, reach, agitation));
        out.push(Splat::rectangle(
            SplatKind::Bobbing,
            (middle - origin).as_vec2(),
            heading,
            half + reach,
            values,
        ));
    }
}

/// Adds the foam that the surface's splashes leave, relative to `origin`.
pub fn add_splash_splats(surface: &Surface, origin: DVec2, out: &mut List<Splat>) {
    for splash in surface.splashes() {
        // Foam lasts longer after a larger splash. With no wavelength the ring draws no slope.
        let age = ((surface.time() - splash.time) / splash.radius.max(0.25).sqrt()) as f32;
        let (radius, depth) = (splash.radius as f32, splash.cavity_depth().abs() as f32);
        let strength = (2.5 * depth / radius).min(1.3)
            * (6.0 * age).min(1.0)
            * (1.0 - age / RING_LIFETIME as f32);
        if strength > 0.0 {
            let (centre, reach) =
                ((splash.position - origin).as_vec2(), radius * (2.3 + 1.4 * age.sqrt()));
            let values = Vec4::new(age, radius, 0.0, strength);
            out.push(Splat::rectangle(
                SplatKind::Ring,
                centre,
                Vec2::X,
                Vec2::splat(reach),
                values,
            ));
        }
    }
}
