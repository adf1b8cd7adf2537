//! What scripts can ask of the water. Each answer is for its clock's time, with its wakes.

use super::{TrochoidWater, reported};
use crate::{Result, convert};
use godot::prelude::*;
use wave_core::{Sample, Surface};

fn dictionary(sample: Sample) -> VarDictionary {
    vdict! {
        "position" => convert::to_vector(sample.position),
        "normal" => convert::to_vector(sample.normal),
        "velocity" => convert::to_vector(sample.velocity),
        "crest" => sample.crest,
        "wet" => sample.wet,
        "depth" => sample.depth,
    }
}

impl TrochoidWater {
    /// A refused query prints its error, and gives zeros or nothing.
    fn ask<T: Default>(&self, points: &[Vector3], query: impl FnOnce(&Surface) -> Result<T>) -> T {
        let attempt = || {
            if let Some(point) = points.iter().find(|point| !point.is_finite()) {
                return Err(format!("point must be finite, got {point}").into());
            }
            query(&self.world.surface(&self.built.sea)?)
        };
        reported(attempt()).unwrap_or_default()
    }
}

#[godot_api(secondary)]
impl TrochoidWater {
    /// The height of the surface over or under a point.
    #[func]
    fn get_height(&self, point: Vector3) -> f64 {
        self.ask(&[point], |surface| Ok(surface.height(convert::horizontal(point))))
    }

    /// The same for many points, and much quicker than one at a time.
    #[func]
    fn get_heights(&self, points: PackedVector3Array) -> PackedFloat64Array {
        self.ask(points.as_slice(), |surface| {
            let points = Vec::from_iter(points.as_slice().iter().copied().map(convert::horizontal));
            let mut heights = vec![0.0; points.len()];
            surface.height_into(&points, &mut heights)?;
            Ok(heights.into())
        })
    }

    /// The surface over or under a point: its [code]position[/code], [code]normal[/code], [code]velocity[/code]
    /// and [code]crest[/code] factor, whether it is [code]wet[/code] or dry ground, and the water's [code]depth[/code].
    #[func]
    fn sample(&self, point: Vector3) -> VarDictionary {
        self.ask(&[point], |surface| Ok(dictionary(surface.sample(convert::horizontal(point)))))
    }

    /// Whether a point is under the surface and over the bed.
    #[func]
    fn is_under_water(&self, point: Vector3) -> bool {
        self.ask(&[point], |surface| {
            Ok(wave_render::is_in_water(surface, &[], convert::vector(point)))
        })
    }

    /// The water's velocity at a point at any depth, in m/s.
    #[func]
    fn get_flow(&self, point: Vector3) -> Vector3 {
        self.ask(&[point], |surface| {
            Ok(convert::to_vector(surface.water(convert::vector(point)).velocity))
        })
    }

    /// The wind's velocity at a point, with its gusts, in m/s.
    #[func]
    fn get_wind(&self, point: Vector3) -> Vector3 {
        self.ask(&[point], |surface| {
            Ok(convert::to_vector(surface.wind_at(convert::vector(point))))
        })
    }

    /// Where a ray first meets the water or a dry bed: as [method sample], with the [code]distance[/code].
    /// It is empty if the ray meets neither.
    #[func]
    fn cast_ray(&self, origin: Vector3, direction: Vector3, max_distance: f64) -> VarDictionary {
        self.ask(&[], |surface| {
            let hit = surface.cast_ray(
                convert::vector(origin),
                convert::vector(direction),
                max_distance,
            )?;
            let Some(hit) = hit else { return Ok(VarDictionary::new()) };
            let mut answer = dictionary(hit.sample);
            answer.set("distance", hit.distance);
            Ok(answer)
        })
    }
}
