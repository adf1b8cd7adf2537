//! A site's description as bytes. It follows the weather in a saved sea, if there is one.

use super::bytes::{Reader, Writer, damaged, hash};
use crate::site::{Course, Edge, FlowMap, HeightMap, Lake, Lattice, Noise, River, SiteDesc};
use crate::{Error, Physics, SeaDesc, limits};
use alloc::vec::Vec;

/// A hash of all that a site is baked from.
pub(crate) fn hash_site(desc: &SiteDesc, sea: &SeaDesc) -> u64 {
    let mut writer = Writer::new(Physics::V1);
    writer.numbers(&[sea.level]);
    writer.optional(sea.depth);
    writer.site(desc);
    if sea.physics != Physics::V1 {
        writer.count(sea.physics.number() as usize);
        writer.optional(sea.repeat);
    }
    hash(&writer.bytes)
}

impl Writer {
    fn samples(&mut self, samples: &[f32]) {
        self.count(samples.len());
        self.bytes.reserve(size_of_val(samples));
        samples.iter().for_each(|sample| self.raw(&sample.to_le_bytes()));
    }

    fn lattice(&mut self, Lattice { size, origin, extent }: Lattice) {
        size.into_iter().for_each(|side| self.count(side));
        self.numbers(&[origin.x, origin.y, extent.x, extent.y]);
    }

    pub(super) fn site(&mut self, desc: &SiteDesc) {
        self.flag(desc.bed.is_some());
        if let Some(bed) = &desc.bed {
            self.lattice(bed.lattice);
            self.samples(bed.heights());
        }
        self.flag(desc.edge == Edge::Extend);
        self.settings(&desc.surf);
        self.count(desc.lakes.len());
        for lake in &desc.lakes {
            self.settings(lake);
            self.waves(&lake.waves);
            self.spectra(&lake.spectra);
            self.count(lake.outline.len());
            lake.outline.iter().for_each(|corner| self.numbers(&corner.to_array()));
            self.settings(&lake.surf);
        }
        self.count(desc.rivers.len());
        desc.rivers.iter().for_each(|river| self.river(river));
        self.flag(desc.noise.is_some());
        if let Some(noise) = &desc.noise {
            self.count(noise.size);
            self.samples(&noise.values);
            self.numbers(&[noise.tile, noise.amplitude, noise.velocity.x, noise.velocity.y]);
        }
        self.settings(desc);
    }

    fn river(&mut self, river: &River) {
        self.flag(matches!(river.course, Course::Flow(_)));
        match &river.course {
            Course::Spline(points) => {
                self.count(points.len());
                points.iter().for_each(|point| self.settings(point));
            }
            Course::Flow(map) => {
                self.lattice(map.lattice);
                self.samples(map.velocity().as_flattened());
                self.optional(map.level());
                self.numbers(&[map.depth()]);
            }
        }
        self.flag(river.waves.is_some());
        river.waves.iter().for_each(|waves| self.waves(waves));
        self.settings(river);
    }
}

impl Reader<'_> {
    fn samples(&mut self) -> Result<Vec<f32>, Error> {
        let most = 2 * limits::MAP_SIDE * limits::MAP_SIDE;
        self.list(most, |reader| reader.take().map(f32::from_le_bytes))
    }

    fn lattice(&mut self) -> Result<Lattice, Error> {
        Ok(Lattice {
            size: [self.count()?, self.count()?],
            origin: self.point()?,
            extent: self.point()?,
        })
    }

    pub(super) fn site(&mut self) -> Result<SiteDesc, Error> {
        Ok(SiteDesc {
            bed: self.maybe(|reader| {
                let Lattice { size, origin, extent } = reader.lattice()?;
                HeightMap::new(size, reader.samples()?, origin, extent)
            })?,
            edge: if self.flag()? { Edge::Extend } else { Edge::Sink },
            surf: self.settings()?,
            lakes: self.list(limits::BASINS, Self::lake)?,
            rivers: self.list(limits::BASINS, Self::river)?,
            noise: self.maybe(|reader| {
                let (size, values) = (reader.count()?, reader.samples()?);
                Ok(Noise::new(size, values, reader.number()?, reader.number()?, reader.point()?))
            })?,
            ..self.settings()?
        })
    }

    fn river(&mut self) -> Result<River, Error> {
        let course = if self.flag()? {
            let Lattice { size, origin, extent } = self.lattice()?;
            let samples = self.samples()?;
            let (velocity, []) = samples.as_chunks() else { return Err(damaged()) };
            let (level, depth) = (self.optional()?, self.number()?);
            Course::Flow(FlowMap::new(size, velocity.to_vec(), origin, extent, level, depth)?)
        } else {
            Course::Spline(self.list(limits::POINTS, Self::settings)?)
        };
        Ok(River { course, waves: self.maybe(Self::waves)?, ..self.settings()? })
    }

    fn lake(&mut self) -> Result<Lake, Error> {
        let settings = self.settings()?;
        Ok(Lake {
            waves: self.waves()?,
            spectra: self.spectra()?,
            outline: self.list(limits::POINTS, Self::point)?,
            surf: self.settings()?,
            ..settings
        })
    }
}
