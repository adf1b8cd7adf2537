//! Random sites, and points on a site.

use super::{Case, Generator};
use crate::limits;
use crate::site::{Edge, FlowMap, HeightMap, Lake, Noise, River, RiverPoint, Site, SiteDesc, Surf};
use alloc::vec::Vec;
use glam::DVec2;

/// The square that a site fills, and its sea's level. All are in metres.
#[derive(Clone, Copy)]
struct Area {
    level: f64,
    centre: DVec2,
    side: f64,
}

impl Area {
    fn corner(self) -> DVec2 {
        self.centre - 0.5 * self.side
    }
}

impl Generator {
    /// A site for a sea at this level, in the square of this side in metres round `centre`: perhaps
    /// a bed from gentle to cliffs, up to two lakes and two rivers, and noise. A few have a river
    /// that cannot be baked.
    pub fn site(&mut self, level: f64, centre: DVec2, side: f64) -> SiteDesc {
        let area = Area { level, centre, side };
        let inland = [0, if self.chance(2.0 / 3.0) { 2 } else { 0 }];
        SiteDesc {
            bed: self.option(0.85, |random| random.bed(area)).flatten(),
            edge: if self.chance(0.5) { Edge::Extend } else { Edge::Sink },
            surf: self.surf(side),
            lakes: self.list(inland, |random| random.lake(area)),
            rivers: self.list(inland, |random| random.river(area)).into_iter().flatten().collect(),
            noise: self.option(0.3, Self::noise),
            cell: Some((side / self.uniform(8.0, 60.0)).min(*limits::CELL.end())),
            ..SiteDesc::default()
        }
    }

    /// Gives a site the settings of physics 2: a coarse coast, and room for the case's tides.
    pub(super) fn add_coast(&mut self, site: &mut SiteDesc, case: &Case, side: f64) {
        site.coast_cell = Some((side / self.uniform(6.0, 24.0)).min(*limits::CELL.end()));
        site.coast_period =
            self.option(0.3, |random| random.uniform(9.0, 25.0)).unwrap_or(site.coast_period);
        let seas = case.changes.iter().map(|change| &change.target).chain([&case.desc]);
        let ends = seas.flat_map(|desc| desc.tide.range());
        (site.low_tide, site.high_tide) = (ends.clone().reduce(f64::min), ends.reduce(f64::max));
    }

    /// Points in metres, shared equally among a site's whole map and each of its lakes and rivers.
    pub fn points_on(&mut self, site: &Site, count: usize) -> Vec<DVec2> {
        let grid = site.grid();
        let map = [grid.origin, grid.origin + grid.extent()];
        let areas: Vec<_> = site.basins().map(|basin| site.bounds(basin).unwrap_or(map)).collect();
        let within = |&[least, most]: &[DVec2; 2]| {
            DVec2::new(self.uniform(least.x, most.x), self.uniform(least.y, most.y))
        };
        areas.iter().cycle().take(count).map(within).collect()
    }

    fn bed(&mut self, area: Area) -> Option<HeightMap> {
        let size = [(); 2].map(|()| self.count([2, 7]));
        let relief = self.magnitude(0.005, 1.0) * area.side;
        let heights = self.list([size[0] * size[1]; 2], |random| {
            (area.level + random.uniform(-1.0, 0.5) * relief) as f32
        });
        HeightMap::new(size, heights, area.corner(), DVec2::splat(area.side)).ok()
    }

    fn surf(&mut self, side: f64) -> Surf {
        Surf {
            period: self.option(0.5, |random| random.magnitude(0.5, 60.0)),
            reach: self.option(0.5, |random| random.magnitude(0.02 * side, side)),
            ..Surf::new(self.uniform(0.0, 2.0))
        }
    }

    fn lake(&mut self, Area { level, centre, side }: Area) -> Lake {
        let outline = self.list([3, 6], |random| random.spot(centre, side));
        Lake {
            depth: self.option(0.5, |random| random.magnitude(0.3, 50.0)),
            waves: self.list([0, 3], Self::wave),
            spectra: self.list([0, 1], |random| random.spectrum(40)),
            surf: self.surf(side),
            ..Lake::new(level + self.uniform(0.0, 0.02) * side, outline)
        }
    }

    fn river(&mut self, area: Area) -> Option<River> {
        let river =
            if self.chance(0.25) { River::flow(self.flow_map(area)?) } else { self.spline(area) };
        Some(river.carve(self.chance(0.5)))
    }

    /// It is drawn from the mouth up, so that its level never rises downstream.
    fn spline(&mut self, Area { mut level, centre, side }: Area) -> River {
        let mut points = self.list([2, 4], |random| {
            let (position, speed) = (random.spot(centre, side), random.uniform(0.0, 6.0));
            let point = RiverPoint {
                level: (random.chance(0.5) || speed > 1.0).then_some(level),
                speed,
                depth: random.uniform(0.2, 3.0),
                ..RiverPoint::new(position, random.uniform(0.02, 0.2) * side)
            };
            level += random.magnitude(1e-4, 0.1) * side;
            point
        });
        points.reverse();
        River::spline(points)
    }

    fn flow_map(&mut self, area: Area) -> Option<FlowMap> {
        let velocity = self.list([25; 2], |random| {
            let current = |random: &mut Self| [(); 2].map(|()| random.signed(3.0) as f32);
            random.option(0.5, current).unwrap_or_default()
        });
        let level = Some(area.level + self.uniform(0.0, 0.02) * area.side);
        let (extent, depth) = (DVec2::splat(0.5 * area.side), self.uniform(0.2, 3.0));
        FlowMap::new([5, 5], velocity, area.corner(), extent, level, depth).ok()
    }

    fn noise(&mut self) -> Noise {
        let (size, tile) = (self.count([2, 8]), self.magnitude(1.0, 500.0));
        let values = self.list([size * size; 2], |random| random.signed(1.0) as f32);
        let (amplitude, speed) = (self.uniform(0.0, 0.01) * tile, self.signed(5.0));
        Noise::new(size, values, tile, amplitude, DVec2::new(speed, 1.0))
    }
}
