//! Seas

use crate::geometry::{read_axes, wave_axes, wave_vec2};
use crate::memory::{
    Out, OutArray, create, need, read, read_slice, records, write_bytes, write_output, write_record,
};
use crate::status::{Result, WAVE_UNSET, density_or, given, given_length, guard, wave_status};
use crate::waves::{read_spectra, read_waves, wave_spectrum, wave_wave};
use std::ffi::c_char;
use std::ptr;
use std::sync::{Arc, PoisonError, RwLock};
use wave_core::axes::Axes;
use wave_core::{Physics, Sea, SeaDesc, Spectrum, Tide, WATER_DENSITY};

/// The water for all time: its level, its weather and its site.
pub struct wave_sea {
    pub(crate) axes: Axes,
    /// Surfaces share it, and a change of weather copies it if they do.
    sea: RwLock<Arc<Sea>>,
}

/// A sea is the sum of listed waves and spectra. The default is flat, deep water.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_sea_desc {
    /// Set by WAVE_SEA_DESC_INIT.
    pub size: usize,
    /// Chooses the spectra's frequencies, directions and phases.
    pub seed: u64,
    /// Height of still water, in units.
    pub level: f64,
    /// In units. WAVE_UNSET, the default, is deep.
    pub depth: f64,
    /// Unless it is WAVE_UNSET, a first spectrum: the fully grown sea under this wind, in m/s.
    pub wind_speed: f64,
    /// Where that wind blows to, in degrees.
    pub wind_direction: f64,
    /// Waves that are taken as written.
    pub waves: *const wave_wave,
    /// How many there are.
    pub wave_count: usize,
    /// Spectra, such as a wind sea and a swell.
    pub spectra: *const wave_spectrum,
    /// How many there are.
    pub spectrum_count: usize,
    /// The version of the physical model, 1 or 2. The default, 0, stands for 1, whose hashes never
    /// change. New programs should name 2.
    pub physics: u32,
    /// The same all over the sea, in units/s. This and all that follow need physics 2.
    pub current: wave_vec2,
    /// Of the water, in kg/m^3. The default is 1025. If it is 0, as an initialiser that omits it leaves it,
    /// then it and any zero after it stand for their defaults.
    pub density: f64,
    /// The time after which steady weather repeats to the bit: 1 to 1e6 s, or WAVE_UNSET for never.
    pub repeat: f64,
    /// The wind that blows at 10 m, in m/s. Unlike wind_speed it raises no waves. WAVE_UNSET, the
    /// default, follows from the spectra.
    pub mean_wind_speed: f64,
    /// Where it blows to, in degrees, or likewise WAVE_UNSET.
    pub mean_wind_direction: f64,
    /// Standard deviation of its speed over the mean: 0 to 1. About 0.1 is usual at sea.
    pub gusts: f64,
    /// The tide's steady part above the level, in units.
    pub tide_height: f64,
    /// What is added to that, times sin(360 degrees * time / tide_period + tide_phase).
    pub tide_amplitude: f64,
    /// In s. The default is the moon's, 44714.
    pub tide_period: f64,
    /// In degrees.
    pub tide_phase: f64,
}

records!(wave_sea_desc);

/// Checks a description and makes its sea. `axes` may be NULL, here and everywhere.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_sea_create(
    desc: *const wave_sea_desc,
    axes: Option<&wave_axes>,
    sea: Out<*mut wave_sea>,
) -> wave_status {
    guard(|| {
        create(sea, "sea", || {
            let axes = read_axes(axes)?;
            // SAFETY: the caller passes a description whose arrays are as it says.
            let desc = unsafe { read(desc, "desc")?.to_core(axes)? };
            Ok(wave_sea::new(Sea::new(&desc)?, axes))
        })
    })
}

/// Makes a sea from what wave_sea_to_bytes wrote, on any platform and in any axes. Damaged bytes are an
/// error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_sea_from_bytes(
    bytes: *const u8,
    count: usize,
    axes: Option<&wave_axes>,
    sea: Out<*mut wave_sea>,
) -> wave_status {
    guard(|| {
        // SAFETY: the caller passes that many bytes.
        let (bytes, axes) = (unsafe { read_slice(bytes, count, "bytes")? }, read_axes(axes)?);
        create(sea, "sea", || Ok(wave_sea::new(Sea::from_bytes(bytes)?, axes)))
    })
}

/// Makes a copy, whose weather is its own from now on. It is cheap.
#[unsafe(no_mangle)]
pub extern "C" fn wave_sea_clone(sea: Option<&wave_sea>, copy: Out<*mut wave_sea>) -> wave_status {
    guard(|| {
        create(copy, "copy", || need(sea, "sea").map(|sea| wave_sea::new(sea.now(), sea.axes)))
    })
}

/// Ends a sea. Its surfaces live on.
#[unsafe(no_mangle)]
pub extern "C" fn wave_sea_destroy(sea: Option<Box<wave_sea>>) {
    drop(sea);
}

/// Lists the bytes of a sea, with its weather and its site.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_sea_to_bytes(
    sea: Option<&wave_sea>,
    bytes: *mut u8,
    capacity: usize,
    count: Out<usize>,
) -> wave_status {
    guard(|| {
        let saved = need(sea, "sea")?.now().to_bytes();
        // SAFETY: the caller has room for `capacity` bytes.
        unsafe { write_bytes(&saved, (bytes, capacity, count), "bytes") }
    })
}

/// As wave_sea_to_bytes, but the bytes name the site by its hash in place of holding it. With a site
/// it needs physics 2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_sea_to_bytes_without_site(
    sea: Option<&wave_sea>,
    bytes: *mut u8,
    capacity: usize,
    count: Out<usize>,
) -> wave_status {
    guard(|| {
        let saved = need(sea, "sea")?.now().to_bytes_without_site()?;
        // SAFETY: the caller has room for `capacity` bytes.
        unsafe { write_bytes(&saved, (bytes, capacity, count), "bytes") }
    })
}

/// Makes a sea from such bytes. It shares the site and takes the axes of `other`, whose site must be
/// the one that they name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_sea_from_bytes_with_site_of(
    bytes: *const u8,
    count: usize,
    other: Option<&wave_sea>,
    sea: Out<*mut wave_sea>,
) -> wave_status {
    guard(|| {
        create(sea, "sea", || {
            // SAFETY: the caller passes that many bytes.
            let (bytes, other) =
                (unsafe { read_slice(bytes, count, "bytes")? }, need(other, "other")?);
            Ok(wave_sea::new(Sea::from_bytes_with_site_of(bytes, &other.now())?, other.axes))
        })
    })
}

/// Lists the characters, with a final 0, of warnings of waves that are too high for the depth or for
/// their period, one to a line. They are of the last weather, and physics 1 has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_sea_warnings(
    sea: Option<&wave_sea>,
    text: *mut c_char,
    capacity: usize,
    count: Out<usize>,
) -> wave_status {
    guard(|| {
        let warnings = need(sea, "sea")?.now().desc().warnings();
        let lines = Vec::from_iter(warnings.iter().map(ToString::to_string)).join("\n") + "\0";
        // SAFETY: the caller has room for `capacity` bytes.
        unsafe { write_bytes(lines.as_bytes(), (text.cast(), capacity, count), "text") }
    })
}

/// A hash of a sea with its weather and its site. Peers whose hashes agree get the same water.
#[unsafe(no_mangle)]
pub extern "C" fn wave_sea_hash(sea: Option<&wave_sea>, hash: Out<u64>) -> wave_status {
    guard(|| write_output(hash, "hash", || Ok(need(sea, "sea")?.now().hash())))
}

/// The settings and counts that a sea has once its changes of weather have ended.
/// The pointers come back NULL; the next two functions list the arrays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_sea_describe(
    sea: Option<&wave_sea>,
    desc: *mut wave_sea_desc,
) -> wave_status {
    let describe = || {
        let sea = need(sea, "sea")?;
        let (now, to) = (sea.now(), sea.axes.outward());
        let SeaDesc { current, density, repeat, wind, tide, .. } = *now.desc();
        Ok(wave_sea_desc {
            current: to.planar(current).into(),
            density,
            repeat: repeat.unwrap_or(WAVE_UNSET),
            mean_wind_speed: wind.speed.unwrap_or(WAVE_UNSET),
            mean_wind_direction: wind.direction.map_or(WAVE_UNSET, |degrees| to.heading(degrees)),
            gusts: wind.gusts,
            tide_height: to.length(tide.height),
            tide_amplitude: to.length(tide.amplitude),
            tide_period: tide.period,
            tide_phase: tide.phase,
            physics: now.physics().number(),
            seed: now.desc().seed,
            level: to.length(now.level()),
            depth: now.depth().map_or(WAVE_UNSET, |depth| to.length(depth)),
            wave_count: now.desc().waves.len(),
            spectrum_count: now.desc().spectra.len(),
            ..wave_sea_desc::default()
        })
    };
    // SAFETY: the caller passes a record.
    guard(|| unsafe { write_record(desc, "desc", describe) })
}

/// Lists that description's waves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_sea_listed_waves(
    sea: Option<&wave_sea>,
    waves: *mut wave_wave,
    capacity: usize,
    count: Out<usize>,
) -> wave_status {
    guard(|| {
        // SAFETY: the caller has room for `capacity` records.
        let (sea, out) =
            (need(sea, "sea")?, unsafe { OutArray::records(waves, capacity, 0, "waves")? });
        out.list(
            sea.now().desc().waves.iter().map(|wave| wave_wave::new(wave, sea.axes.outward())),
            count,
        )
    })
}

/// Lists its spectra. A measured one's arrays are the sea's, until it changes or is destroyed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_sea_spectra(
    sea: Option<&wave_sea>,
    spectra: *mut wave_spectrum,
    capacity: usize,
    count: Out<usize>,
) -> wave_status {
    guard(|| {
        // SAFETY: the caller has room for `capacity` records.
        let (sea, out) =
            (need(sea, "sea")?, unsafe { OutArray::records(spectra, capacity, 0, "spectra")? });
        let (now, to) = (sea.now(), sea.axes.outward());
        let all = now.desc().spectra.iter().map(|spectrum| wave_spectrum::new(spectrum, to));
        out.list(all.collect::<Result<Vec<_>>>()?.into_iter(), count)
    })
}

impl wave_sea {
    pub(crate) fn new(sea: impl Into<Arc<Sea>>, axes: Axes) -> Self {
        Self { axes, sea: RwLock::new(sea.into()) }
    }

    /// The sea with the weather that it has been told of so far.
    pub(crate) fn now(&self) -> Arc<Sea> {
        self.sea.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn edit<T>(&self, edit: impl FnOnce(&mut Sea) -> T) -> T {
        edit(Arc::make_mut(&mut self.sea.write().unwrap_or_else(PoisonError::into_inner)))
    }
}

/// The physics with this number, of which 0 names none.
pub(crate) fn read_physics(number: u32, default: Physics) -> Result<Physics> {
    Ok(if number == 0 { default } else { Physics::from_number(number.into())? })
}

impl Default for wave_sea_desc {
    fn default() -> Self {
        Self {
            size: 0,
            seed: 0,
            level: 0.0,
            depth: WAVE_UNSET,
            wind_speed: WAVE_UNSET,
            wind_direction: 0.0,
            waves: ptr::null(),
            wave_count: 0,
            spectra: ptr::null(),
            spectrum_count: 0,
            physics: 0,
            current: wave_vec2::default(),
            density: WATER_DENSITY,
            repeat: WAVE_UNSET,
            mean_wind_speed: WAVE_UNSET,
            mean_wind_direction: WAVE_UNSET,
            gusts: 0.0,
            tide_height: 0.0,
            tide_amplitude: 0.0,
            tide_period: Tide::default().period,
            tide_phase: 0.0,
        }
    }
}

impl wave_sea_desc {
    /// # Safety
    /// The arrays are as the description says.
    pub(crate) unsafe fn to_core(self, axes: Axes) -> Result<SeaDesc> {
        let to = axes.inward();
        let mut desc = SeaDesc::default().seed(self.seed).level(to.length(self.level));
        desc.physics = read_physics(self.physics, desc.physics)?;
        desc.depth = given_length(self.depth, to);
        let given_later = |number| given(number).filter(|&it| it != 0.0 || self.density != 0.0);
        (desc.current, desc.density) =
            (to.planar(self.current.into()), density_or(self.density, WATER_DENSITY));
        (desc.repeat, desc.wind.gusts) = (given_later(self.repeat), self.gusts);
        desc.wind.speed = given_later(self.mean_wind_speed);
        desc.wind.direction =
            given_later(self.mean_wind_direction).map(|degrees| to.heading(degrees));
        let period = given_later(self.tide_period).unwrap_or(desc.tide.period);
        let tide = Tide::new(to.length(self.tide_height)).phase(self.tide_phase);
        desc.tide = tide.cycle(to.length(self.tide_amplitude), period);
        let wind = given(self.wind_speed).map(|speed| Spectrum::wind(speed, None));
        desc.spectra.extend(wind.map(|wind| wind.direction(to.heading(self.wind_direction))));
        // SAFETY: the caller's promise.
        unsafe {
            desc.waves = read_waves((self.waves, self.wave_count), to)?;
            desc.spectra.extend(read_spectra((self.spectra, self.spectrum_count), to)?);
        }
        Ok(desc)
    }
}
