//! Surfaces

use crate::geometry::wave_vec2;
use crate::memory::{Out, OutArray, create, need, records, write_record};
use crate::sea::wave_sea;
use crate::status::{Result, guard, wave_status};
use std::sync::Arc;
use wave_core::axes::Axes;
use wave_core::disturbance::Disturbances;
use wave_core::glam::DVec2;
use wave_core::site::Basin;
use wave_core::{Sea, Surface};

/// A sea at one time. Keep one, and set it each frame.
pub struct wave_surface {
    /// It borrows from `_sea`, so it is dropped first, and never lent out as `'static`.
    surface: Box<Surface<'static>>,
    _sea: Arc<Sea>,
    pub(crate) axes: Axes,
}

/// A surface's sea-state statistics. Periods are 0 on flat water.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct wave_summary {
    /// Set by WAVE_SUMMARY_INIT.
    pub size: usize,
    /// How many waves are summed.
    pub wave_count: usize,
    /// In s.
    pub time: f64,
    /// Height of still water, in units.
    pub level: f64,
    /// The mean wind at 10 m, given or estimated from the waves, in units/s.
    pub wind: wave_vec2,
    /// In m.
    pub significant_height: f64,
    /// In s.
    pub peak_period: f64,
    /// m(-1)/m(0), in s.
    pub energy_period: f64,
    /// m(0)/m(1), in s.
    pub mean_period: f64,
    /// sqrt(m(0)/m(2)), in s.
    pub zero_crossing_period: f64,
    /// What the steepness budget multiplied sideways amplitudes by: 1 if they were within it.
    pub steepness_scale: f64,
    /// How far spectra raise the water to keep its mean on the level, in units.
    pub lift: f64,
    /// No crest of these waves rises further above level and lift, in units. Grow bounding boxes by it.
    pub amplitude_sum: f64,
    /// No water moves further sideways, in units.
    pub horizontal_sum: f64,
    /// Bound on the error of a displacement against double precision, in units.
    pub displacement_error: f64,
    /// Likewise for a height, where the surface does not fold.
    pub height_error: f64,
}

/// A wave as it is evaluated. With a = dot(wave_vector, p) - omega*t + phase, the water that rests
/// at p rises by amplitude*cos(a) + lift, and moves by -horizontal*sin(a) along the wave vector.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct wave_component {
    /// Set by WAVE_COMPONENT_INIT.
    pub size: usize,
    /// In radians/unit.
    pub wave_vector: wave_vec2,
    /// At a fixed point, in radians/s. A current adds dot(wave_vector, current) to it.
    pub omega: f64,
    /// In radians.
    pub phase: f64,
    /// In units.
    pub amplitude: f64,
    /// In units.
    pub horizontal: f64,
    /// In units.
    pub lift: f64,
    /// How fast changing weather grows amplitude, in units/s.
    pub amplitude_rate: f64,
    /// Likewise for horizontal.
    pub horizontal_rate: f64,
    /// Likewise for lift.
    pub lift_rate: f64,
}

records!(wave_summary, wave_component);

/// Makes the surface of a sea at a time in s, past or future. It takes the sea's axes.
#[unsafe(no_mangle)]
pub extern "C" fn wave_surface_create(
    sea: Option<&wave_sea>,
    time: f64,
    surface: Out<*mut wave_surface>,
) -> wave_status {
    guard(|| create(surface, "surface", || wave_surface::new(need(sea, "sea")?, time)))
}

/// Sets a surface to any sea and time, with no filter and no disturbances. It allocates nothing. No
/// other thread may use the surface meanwhile.
#[unsafe(no_mangle)]
pub extern "C" fn wave_surface_set(
    surface: Option<&mut wave_surface>,
    sea: Option<&wave_sea>,
    time: f64,
) -> wave_status {
    guard(|| need(surface, "surface")?.set(need(sea, "sea")?, time))
}

/// Destroys a surface.
#[unsafe(no_mangle)]
pub extern "C" fn wave_surface_destroy(surface: Option<Box<wave_surface>>) {
    drop(surface);
}

/// Leaves out waves of this length in units and shorter, which makes queries quicker. Waves fade in
/// from there, and have full amplitude from twice the length. It suits big ships and distant meshes.
#[unsafe(no_mangle)]
pub extern "C" fn wave_surface_drop_waves_below(
    surface: Option<&mut wave_surface>,
    wavelength: f64,
) -> wave_status {
    guard(|| {
        let wave_surface { surface, axes, .. } = need(surface, "surface")?;
        Ok(surface.drop_waves_below(axes.inward().length(wavelength))?)
    })
}

/// Computes a surface's statistics. Its cost grows with the square of the number of waves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_surface_summary(
    surface: Option<&wave_surface>,
    summary: *mut wave_summary,
) -> wave_status {
    let summarise = || {
        let (surface, axes) = borrow_surface(surface)?;
        let (from, to) = (surface.summary(), axes.outward());
        Ok(wave_summary {
            size: 0,
            wave_count: from.waves,
            time: surface.time(),
            level: to.length(surface.level()),
            wind: to.planar(surface.wind()).into(),
            significant_height: from.significant_height,
            peak_period: from.peak_period,
            energy_period: from.energy_period,
            mean_period: from.mean_period,
            zero_crossing_period: from.zero_crossing_period,
            steepness_scale: from.steepness_scale,
            lift: to.length(from.lift),
            amplitude_sum: to.length(from.amplitude_sum),
            horizontal_sum: to.length(from.horizontal_sum),
            displacement_error: to.length(from.displacement_error),
            height_error: to.length(from.height_error),
        })
    };
    // SAFETY: the caller passes a record.
    guard(|| unsafe { write_record(summary, "summary", summarise) })
}

/// Lists the waves as evaluated, before any filter: 512 at most.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_surface_waves(
    surface: Option<&wave_surface>,
    components: *mut wave_component,
    capacity: usize,
    count: Out<usize>,
) -> wave_status {
    guard(|| {
        let (surface, axes) = borrow_surface(surface)?;
        let (to, mut waves) = (axes.outward(), surface.waves());
        let each = (0..waves.clone().count()).map(|_| {
            waves.next().map_or_else(wave_component::default, |wave| wave_component {
                size: 0,
                wave_vector: (DVec2::new(wave.wave_vector.x, to.heading(wave.wave_vector.y))
                    * axes.unit())
                .into(),
                omega: wave.omega,
                phase: wave.phase,
                amplitude: to.length(wave.amplitude),
                horizontal: to.length(wave.horizontal),
                lift: to.length(wave.lift),
                amplitude_rate: to.length(wave.amplitude_rate),
                horizontal_rate: to.length(wave.horizontal_rate),
                lift_rate: to.length(wave.lift_rate),
            })
        });
        // SAFETY: the caller has room for `capacity` records.
        unsafe { OutArray::records(components, capacity, 0, "components")? }.list(each, count)
    })
}

#[inline]
pub(crate) fn borrow_surface(surface: Option<&wave_surface>) -> Result<(&Surface<'_>, Axes)> {
    need(surface, "surface").map(|handle| (&*handle.surface, handle.axes))
}

impl wave_surface {
    fn new(sea: &wave_sea, time: f64) -> Result<Self> {
        let shared = sea.now();
        // SAFETY: a shared sea neither moves nor changes, and the handle keeps it while it borrows.
        let surface = unsafe { &*Arc::as_ptr(&shared) }.boxed_at(time)?;
        Ok(Self { surface, _sea: shared, axes: sea.axes })
    }

    fn set(&mut self, sea: &wave_sea, time: f64) -> Result {
        let shared = sea.now();
        // SAFETY: as in `new`. On an error the surface still borrows the sea that the handle has.
        self.surface.set(unsafe { &*Arc::as_ptr(&shared) }, time)?;
        (self._sea, self.axes) = (shared, sea.axes);
        Ok(())
    }

    pub(crate) fn disturb(&mut self, disturbances: &Disturbances) {
        self.surface.disturb(disturbances);
    }

    pub(crate) fn select_basin(&mut self, basin: Basin) -> Result {
        Ok(self.surface.select_basin(basin)?)
    }
}
