//! The disturbances of one sea at one time.

use super::term::{Form, Term};
use super::{Disturbance, Disturbances, Splash, tree};
use crate::kernel::cpu::Disturbed;
use crate::kernel::disturbance::Kind;
use crate::kernel::site::Texel;
use crate::site::Basin;
use crate::{Error, GRAVITY, Sea, Simd, Surface, limits};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::f64::consts::TAU;
use glam::DVec2;

/// How many of the weakest rings fade out, when there are as many as the limit.
const FADING: usize = limits::RINGS / 8;

/// Steps of the midpoint rule in which a river carries a ring's centre.
const RIVER_STEPS: usize = 4;

#[derive(Debug)]
pub(crate) struct Field {
    pub terms: Vec<Term>,
    pub texels: Vec<Texel>,
    has_patches: bool,
    pub extent: Extent,
    /// The index of the first term that is a great wave or a calm zone.
    placed_from: usize,
    splashes: Vec<Splash>,
    tracks: Vec<TrackPoint>,
}

/// A place that a body has passed, as one of its wake's events recorded it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TrackPoint {
    /// The body's id.
    pub body: u32,
    /// When its middle was there, in seconds.
    pub time: f64,
    /// Where the current has since carried that water to: x and z, in metres.
    pub position: DVec2,
}

/// Where the current has carried a point to after some seconds, and the index of its basin. The
/// sea's present current stands for its past, which a peer may have forgotten.
fn carried(sea: &Sea, current: DVec2, mut point: DVec2, seconds: f64) -> (DVec2, u8) {
    let Some((site, basin @ 1..)) = sea.site().map(|site| (site, site.index_at(point))) else {
        return (point + current * seconds, 0);
    };
    let step = seconds / RIVER_STEPS as f64;
    let is_river = matches!(site.basin(point), Basin::River(_));
    for _ in (0..RIVER_STEPS).filter(|_| is_river) {
        point += site.place(point + site.place(point).current * (0.5 * step)).current * step;
    }
    (point, basin)
}

impl Field {
    fn new(disturbances: &Disturbances, sea: &Sea, time: f64, current: DVec2) -> Self {
        let begun = disturbances.entries.partition_point(|entry| entry.span[0] < time);
        let (mut terms, mut placed, mut splashes) =
            (Vec::with_capacity(begun), Vec::new(), Vec::new());
        let mut tracks = Vec::with_capacity(begun);
        for entry in disturbances.entries.iter().filter(|entry| time < entry.span[1]) {
            let has_begun = entry.span[0] < time;
            if let Some(rings) = entry.rings.as_ref().filter(|rings| rings.time < time) {
                let age = time - rings.time;
                let (centre, basin) = carried(sea, current, rings.position, age);
                if let (Disturbance::Wake(_), Some(body)) =
                    (entry.event.disturbance, entry.event.body)
                {
                    tracks.push(TrackPoint { body, time: rings.time, position: centre });
                }
                if !has_begun {
                    continue;
                }
                terms.extend(
                    rings.at(centre, age).map(|ring| Term { form: Form::Ring(ring), basin }),
                );
                if let Disturbance::Splash(splash) = entry.event.disturbance {
                    let cavity = splash.patch(centre, age);
                    terms.extend(cavity.map(|patch| Term { form: Form::Patch(patch), basin }));
                    splashes.push(Splash { position: centre, ..splash });
                }
            } else if let (Disturbance::GreatWave(wave), true) =
                (&entry.event.disturbance, has_begun)
            {
                let (peak, basin) = carried(sea, current, wave.position, time - wave.time);
                let patches = wave.patches(peak, time - wave.time);
                placed.extend(patches.map(|patch| Term { form: Form::Patch(patch), basin }));
            } else if let (Disturbance::Calm(calm), true) = (&entry.event.disturbance, has_begun) {
                placed.push(Term { form: Form::Calm(calm.patch(time)), basin: 0 });
            }
        }
        fade_the_weakest(&mut terms);
        let placed_from = terms.len();
        terms.append(&mut placed);
        Self { placed_from, splashes, tracks, ..Self::of(terms, sea) }
    }

    /// The field of terms that were all placed.
    fn of(terms: Vec<Term>, sea: &Sea) -> Self {
        let (mut rings, mut patches, mut shortest) = (0.0, 0.0, f64::INFINITY);
        let mut bounds = [DVec2::INFINITY, DVec2::NEG_INFINITY];
        for term in &terms {
            let (centre, half) = tree::square(term);
            bounds = [bounds[0].min(centre - half), bounds[1].max(centre + half)];
            match &term.form {
                Form::Ring(ring) => {
                    rings = ring.amplitude.abs().max(rings);
                    shortest = shortest.min(TAU * GRAVITY / (ring.top * ring.top));
                }
                Form::Patch(patch) => {
                    patches += patch.amplitude.abs();
                    shortest = shortest.min(patch.wavelength);
                }
                Form::Calm(_) => {}
            }
        }
        Self {
            texels: tree::build(&terms, sea.depth()),
            has_patches: terms.iter().any(|term| term.kind() == Kind::Patch),
            // Only a few rings are ever in phase.
            extent: Extent {
                height: (rings * terms.len().min(8) as f64 + patches).min(256.0),
                shortest_wave: shortest,
                bounds,
            },
            terms,
            placed_from: 0,
            splashes: Vec::new(),
            tracks: Vec::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }

    #[inline]
    pub fn view(&self, simd: Simd) -> Option<Disturbed<'_>> {
        let Self { texels, has_patches, .. } = self;
        (!self.is_empty()).then_some(Disturbed { texels, has_patches: *has_patches, simd })
    }
}

/// Keeps at most [`limits::RINGS`] terms, and scales the last of them down by their rank.
fn fade_the_weakest(terms: &mut Vec<Term>) {
    if terms.len() <= limits::RINGS - FADING {
        return;
    }
    // A cavity's amplitude passes through zero, so it is ranked by its size.
    let strength = |term: &Term| match &term.form {
        Form::Ring(ring) => ring.amplitude.abs(),
        Form::Patch(patch) | Form::Calm(patch) => 0.5 * patch.half.x,
    };
    terms.sort_by(|a, b| strength(b).total_cmp(&strength(a)));
    terms.truncate(limits::RINGS);
    for (rank, term) in terms.iter_mut().enumerate().skip(limits::RINGS - FADING) {
        let weight = (limits::RINGS - rank) as f64 / FADING as f64;
        match &mut term.form {
            Form::Ring(ring) => ring.amplitude *= weight,
            Form::Patch(patch) | Form::Calm(patch) => {
                (patch.amplitude, patch.growth) = (patch.amplitude * weight, patch.growth * weight);
            }
        }
    }
}

/// How much of a surface its disturbances can change, for choosing a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Extent {
    /// How far they raise or lower it at most, in metres. It is an estimate, with a wide margin.
    pub height: f64,
    /// Their shortest wavelength, in metres.
    pub shortest_wave: f64,
    /// The least and the greatest corner (x, z) of what they reach, in metres. With none it is inside out.
    pub bounds: [DVec2; 2],
}

impl<'a> Surface<'a> {
    /// The surface with these disturbances, in place of any that it had. Every query feels them, and
    /// so do bodies. It allocates.
    ///
    /// **Experimental.**
    #[must_use]
    pub fn with_disturbances(mut self, disturbances: &Disturbances) -> Self {
        self.disturb(disturbances);
        self
    }

    /// [`Surface::with_disturbances`] in place.
    ///
    /// **Experimental.**
    pub fn disturb(&mut self, disturbances: &Disturbances) {
        // Within a lake the surface's own current is zero.
        let current = self.sea.weather.at(self.time).map_or(DVec2::ZERO, |at| at.0.clock.current);
        self.field = Some(Arc::new(Field::new(disturbances, self.sea, self.time, current)));
    }

    /// The sea at any time, with this surface's filter, and its great waves and calm zones as they
    /// stand now. It has no wakes or splashes, so it suits effects that ask much and look a moment back.
    ///
    /// **Experimental.**
    ///
    /// # Errors
    /// As [`Sea::at`].
    pub fn without_rings(&self, time: f64) -> Result<Self, Error> {
        let mut surface = self.sea.at(time)?;
        surface.cutoff = self.cutoff;
        surface.table.trim(self.cutoff.unwrap_or(0));
        let placed = self.field.as_ref().map(|field| &field.terms[field.placed_from..]);
        let placed = placed.filter(|placed| !placed.is_empty());
        surface.field = placed.map(|placed| Arc::new(Field::of(placed.into(), self.sea)));
        Ok(surface)
    }

    /// The extent of its disturbances, or `None` if it was given none. An empty set has no height.
    ///
    /// **Experimental.**
    pub fn disturbed(&self) -> Option<Extent> {
        self.field.as_ref().map(|field| field.extent)
    }

    /// The splashes that still move the water, each where the current has carried it to. They are
    /// for spray and sound.
    ///
    /// **Experimental.**
    pub fn splashes(&self) -> &[Splash] {
        self.field.as_ref().map_or(&[], |field| &field.splashes)
    }

    /// Where the bodies that made its wakes have been, in no order. They are for trails of foam.
    ///
    /// **Experimental.**
    pub fn tracks(&self) -> &[TrackPoint] {
        self.field.as_ref().map_or(&[], |field| &field.tracks)
    }
}
