//! Wakes, splashes and placed waves
//!
//! Experimental. Each is an event in a world. Events give the same bits in whatever order they arrive,
//! and one that arrives twice counts once. A client that only hears them keeps a world with no bodies,
//! and steps it so that it forgets the old ones.

use crate::geometry::wave_vec2;
use crate::memory::{Out, need, read, read_slice, records, write_bytes};
use crate::status::{Failure, Result, WAVE_UNSET, choose, given, given_length, guard, wave_status};
use crate::surface::wave_surface;
use crate::world::wave_world;
use wave_core::disturbance::{Calm, Event, GreatWave, Splash};
use wave_core::glam::DVec2;

/// For wave_event.kind: a cavity that opens and rebounds, and its rings. It reads time, radius, depth
/// and cavity.
pub const WAVE_SPLASH: u32 = 0;
/// A short group of waves with one great crest. It reads time, height, wavelength, direction, width
/// and rise.
pub const WAVE_GREAT_WAVE: u32 = 1;
/// A circle in which the sea's own waves are lower. It reads radius, scale, edge, start, end and fade.
pub const WAVE_CALM: u32 = 2;

/// Something that you place in the water. Bodies make their own wakes and splashes.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_event {
    /// Set by WAVE_EVENT_INIT.
    pub size: usize,
    /// Such as WAVE_SPLASH.
    pub kind: u32,
    /// If it is 0, only the rings move the surface, as when a falling body fills its own cavity.
    pub cavity: u32,
    /// Its centre, or where it peaks.
    pub position: wave_vec2,
    /// When a splash begins or a great wave peaks, in s.
    pub time: f64,
    /// In units. A cavity's is about 0.1 m for a stone, 0.7 for a cannonball and 8 for a depth charge.
    pub radius: f64,
    /// How deep the cavity gets, in units. Below 0 the water rises first. Unset, it is 0.7 of the radius.
    pub depth: f64,
    /// How far the crest lifts the sea, in units: at most a twelfth of the wavelength.
    pub height: f64,
    /// In units. Unset, it is 16 times the height.
    pub wavelength: f64,
    /// Where the wave runs to: 0 along +X, 90 along the second axis.
    pub direction: f64,
    /// The length of its crest, in units. Unset, it is 3 wavelengths.
    pub width: f64,
    /// How long it takes to grow, and again to die away, in s. Unset, it is 3 periods.
    pub rise: f64,
    /// The share of the waves that is left inside the circle.
    pub scale: f64,
    /// The share of the radius over which they return.
    pub edge: f64,
    /// When the sea begins to fall, in s. Unset, it has always been calm.
    pub start: f64,
    /// When it is whole again, in s. Unset, it never is.
    pub end: f64,
    /// How long it takes to fall, and to return, in s.
    pub fade: f64,
}

records!(wave_event);

/// Gives a surface a world's disturbances as they stand at the surface's own time, until it is next
/// set. Every query feels them, and the renderer draws them. It allocates.
#[unsafe(no_mangle)]
pub extern "C" fn wave_surface_disturb(
    surface: Option<&mut wave_surface>,
    world: Option<&wave_world>,
) -> wave_status {
    guard(|| {
        need(surface, "surface")?.disturb(need(world, "world")?.world.disturbances());
        Ok(())
    })
}

/// Adds an event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_world_add_event(
    world: Option<&mut wave_world>,
    event: *const wave_event,
) -> wave_status {
    guard(|| {
        let world = need(world, "world")?;
        // SAFETY: the caller passes a record.
        let event = unsafe { read(event, "event")? }.to_core(world)?;
        Ok(world.world.disturbances_mut().add(event)?)
    })
}

/// Removes the event with these values at once, if there is one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_world_remove_event(
    world: Option<&mut wave_world>,
    event: *const wave_event,
) -> wave_status {
    guard(|| {
        let world = need(world, "world")?;
        // SAFETY: the caller passes a record.
        let event = unsafe { read(event, "event")? }.to_core(world)?;
        world.world.disturbances_mut().retain(|other| *other != event);
        Ok(())
    })
}

/// Lists the bytes of an event as a message for peers. It is checked, but not added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_world_encode_event(
    world: Option<&wave_world>,
    event: *const wave_event,
    bytes: *mut u8,
    capacity: usize,
    count: Out<usize>,
) -> wave_status {
    // SAFETY: the caller passes a record, and has room for `capacity` bytes.
    guard(|| unsafe {
        let event = read(event, "event")?.to_core(need(world, "world")?)?;
        write_bytes(&event.to_bytes(), (bytes, capacity, count), "bytes")
    })
}

/// Lists the message of one of the events that bodies made in the last step, for peers that do not
/// step those bodies. `index` is under wave_world_info.new_event_count. A wake's is 85 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_world_new_event(
    world: Option<&wave_world>,
    index: usize,
    bytes: *mut u8,
    capacity: usize,
    count: Out<usize>,
) -> wave_status {
    guard(|| {
        let events = need(world, "world")?.world.new_events();
        let refuse =
            || Failure::value(format_args!("index must be under {}, got {index}", events.len()));
        let message = events.get(index).ok_or_else(refuse)?.to_bytes();
        // SAFETY: the caller has room for `capacity` bytes.
        unsafe { write_bytes(&message, (bytes, capacity, count), "bytes") }
    })
}

/// Adds the event in a message. Damaged bytes are an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_world_apply_message(
    world: Option<&mut wave_world>,
    bytes: *const u8,
    count: usize,
) -> wave_status {
    guard(|| {
        // SAFETY: the caller passes that many bytes.
        let (world, bytes) = (need(world, "world")?, unsafe { read_slice(bytes, count, "bytes")? });
        Ok(world.world.disturbances_mut().add(Event::from_bytes(bytes)?)?)
    })
}

impl wave_event {
    fn to_core(self, world: &wave_world) -> Result<Event> {
        let to = world.axes.inward();
        let (position, radius) = (to.planar(self.position.into()), to.length(self.radius));
        let mut splash = Splash::new(position, self.time, radius);
        (splash.depth, splash.cavity) = (given_length(self.depth, to), self.cavity != 0);

        let mut wave = GreatWave::new(position, self.time, to.length(self.height));
        [wave.wavelength, wave.width] =
            [self.wavelength, self.width].map(|length| given_length(length, to));
        (wave.direction, wave.rise) = (to.heading(self.direction), given(self.rise));

        let mut calm = Calm::new(position, radius).scale(self.scale);
        (calm.edge, calm.fade, calm.start, calm.end) =
            (self.edge, self.fade, given(self.start), given(self.end));

        let event: Event = choose("kind", self.kind, &[splash.into(), wave.into(), calm.into()])?;
        event.check()?;
        Ok(event)
    }
}

impl Default for wave_event {
    fn default() -> Self {
        let Calm { scale, edge, fade, .. } = Calm::new(DVec2::ZERO, 0.0);
        let [depth, wavelength, width, rise, start, end] = [WAVE_UNSET; 6];
        let [time, radius, height, direction] = [0.0; 4];
        let (size, kind, cavity, position) = (0, WAVE_SPLASH, 1, wave_vec2::default());
        Self {
            size,
            kind,
            cavity,
            position,
            time,
            radius,
            depth,
            height,
            wavelength,
            direction,
            width,
            rise,
            scale,
            edge,
            start,
            end,
            fade,
        }
    }
}
