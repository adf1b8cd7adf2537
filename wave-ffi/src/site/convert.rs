//! The defaults of a site's structs, and their conversion to the core's.

use super::*;
use crate::batch::Points;
use crate::memory::{at_most, read_all, read_slice};
use crate::status::{Failure, WAVE_UNSET, choose, density_or, given_length};
use crate::surf::read_surf;
use crate::waves::{read_spectra, read_waves};
use std::ptr;
use wave_core::axes::{Axes, Conversion};
use wave_core::glam::DVec2;
use wave_core::mesh::Mesh;
use wave_core::site::{Edge, FlowMap, HeightMap, Lake, Noise, River, RiverPoint, SiteDesc};
use wave_core::{FRESH_WATER_DENSITY, limits};

impl wave_grid {
    /// Our size, origin and extent.
    fn to_core(self, axes: Axes) -> Result<([usize; 2], DVec2, DVec2)> {
        at_most(self.columns, limits::MAP_SIDE, "columns")?;
        at_most(self.rows, limits::MAP_SIDE, "rows")?;
        let (to, extent) = (axes.inward(), DVec2::from(self.extent));
        let first =
            DVec2::from(self.origin) + if axes.flips() { extent.with_x(0.0) } else { DVec2::ZERO };
        Ok(([self.columns, self.rows], to.planar(first), extent.map(|side| to.length(side))))
    }

    /// A map's samples in our order of rows.
    ///
    /// # Safety
    /// `first` is null or has a sample for each node, and [`to_core`](Self::to_core) has passed.
    unsafe fn read<T: Copy>(
        self,
        first: *const T,
        axes: Axes,
        name: &str,
        convert: impl Fn(T) -> T,
    ) -> Result<Vec<T>> {
        // SAFETY: the caller's promise.
        let all = unsafe { read_slice(first, self.columns * self.rows, name)? };
        let mut ours = Vec::with_capacity(all.len());
        for row in (0..self.rows).map(|row| if axes.flips() { self.rows - 1 - row } else { row }) {
            ours.extend(
                all[row * self.columns..][..self.columns].iter().map(|&sample| convert(sample)),
            );
        }
        Ok(ours)
    }
}

impl Default for wave_lake {
    fn default() -> Self {
        Self {
            size: 0,
            level: 0.0,
            outline: wave_points::default(),
            depth: WAVE_UNSET,
            seed: 0,
            waves: ptr::null(),
            wave_count: 0,
            spectra: ptr::null(),
            spectrum_count: 0,
            surf: ptr::null(),
            density: FRESH_WATER_DENSITY,
        }
    }
}

impl wave_lake {
    /// # Safety
    /// The pointers are as the lake says.
    unsafe fn to_core(self, axes: Axes) -> Result<Lake> {
        let to = axes.inward();
        // SAFETY: the caller's promise.
        unsafe {
            let outline = Points::new(self.outline, axes, "outline")?.to_vec(limits::POINTS)?;
            let mut lake =
                Lake::new(to.length(self.level), outline).surf(read_surf(self.surf, to)?);
            (lake.depth, lake.seed) = (given_length(self.depth, to), self.seed);
            lake.density = density_or(self.density, FRESH_WATER_DENSITY);
            lake.waves = read_waves((self.waves, self.wave_count), to)?;
            lake.spectra = read_spectra((self.spectra, self.spectrum_count), to)?;
            Ok(lake)
        }
    }
}

impl Default for wave_river_point {
    fn default() -> Self {
        let position = wave_vec2::default();
        Self {
            size: 0,
            position,
            width: 0.0,
            level: WAVE_UNSET,
            speed: WAVE_UNSET,
            depth: WAVE_UNSET,
        }
    }
}

impl wave_river_point {
    fn to_core(self, to: Conversion) -> RiverPoint {
        let mut point = RiverPoint::new(to.planar(self.position.into()), to.length(self.width));
        point.level = given_length(self.level, to);
        point.speed = given_length(self.speed, to).unwrap_or(point.speed);
        point.depth = given_length(self.depth, to).unwrap_or(point.depth);
        point
    }
}

impl Default for wave_flow_map {
    fn default() -> Self {
        Self {
            size: 0,
            grid: wave_grid::default(),
            velocities: ptr::null(),
            level: WAVE_UNSET,
            depth: 0.0,
        }
    }
}

impl wave_flow_map {
    /// # Safety
    /// There are two velocities for each node.
    unsafe fn to_core(self, axes: Axes) -> Result<FlowMap> {
        let ((size, origin, extent), to) = (self.grid.to_core(axes)?, axes.inward());
        let convert = |velocity: [f32; 2]| {
            to.planar(velocity.map(f64::from).into()).to_array().map(|part| part as f32)
        };
        // SAFETY: the caller's promise.
        let velocities =
            unsafe { self.grid.read(self.velocities.cast(), axes, "velocities", convert)? };
        Ok(FlowMap::new(
            size,
            velocities,
            origin,
            extent,
            given_length(self.level, to),
            to.length(self.depth),
        )?)
    }
}

impl Default for wave_river {
    fn default() -> Self {
        let (points, flow_map, waves) = (ptr::null(), ptr::null(), ptr::null());
        Self {
            size: 0,
            points,
            point_count: 0,
            flow_map,
            waves,
            wave_count: 0,
            carve: 1,
            density: FRESH_WATER_DENSITY,
        }
    }
}

impl wave_river {
    /// # Safety
    /// The pointers are as the river says.
    unsafe fn to_core(self, axes: Axes) -> Result<River> {
        let (to, points) = (axes.inward(), (self.points, self.point_count));
        // SAFETY: the caller's promise.
        unsafe {
            let mut river = match (self.flow_map.is_null(), self.point_count) {
                (true, _) => {
                    River::spline(read_all(points, limits::POINTS, ["points", "point"], |p| {
                        Ok(p.to_core(to))
                    })?)
                }
                (false, 0) => River::flow(read(self.flow_map, "flow_map")?.to_core(axes)?),
                (false, _) => {
                    return Err(Failure::value("point_count must be 0 if there is a flow_map"));
                }
            };
            let waves = read_waves((self.waves, self.wave_count), to)?;
            river.waves = (!self.waves.is_null()).then_some(waves);
            river.density = density_or(self.density, FRESH_WATER_DENSITY);
            Ok(river.carve(self.carve != 0))
        }
    }
}

impl wave_noise {
    /// # Safety
    /// `values` is null or has the square of `side`.
    unsafe fn to_core(self, axes: Axes) -> Result<Noise> {
        let to = axes.inward();
        let (tile, amplitude) = (to.length(self.tile), to.length(self.amplitude));
        let velocity = to.planar(self.velocity.into());
        if self.values.is_null() {
            return Ok(Noise::generated(self.seed, tile, amplitude, velocity));
        }
        at_most(self.side, 1024, "values on a side")?;
        let grid = wave_grid { columns: self.side, rows: self.side, ..wave_grid::default() };
        // SAFETY: the caller's promise, and the check above.
        let mut values = unsafe { grid.read(self.values, axes, "values", |value| value)? };
        if axes.flips() {
            // The map repeats, and its first row stays on the axis.
            values.rotate_right(self.side);
        }
        Ok(Noise::new(self.side, values, tile, amplitude, velocity))
    }
}

impl Default for wave_site_desc {
    fn default() -> Self {
        Self {
            size: 0,
            grid: wave_grid::default(),
            heights: ptr::null(),
            meshes: ptr::null(),
            mesh_count: 0,
            surf: ptr::null(),
            lakes: ptr::null(),
            lake_count: 0,
            rivers: ptr::null(),
            river_count: 0,
            noise: ptr::null(),
            cell: WAVE_UNSET,
            progress: None,
            context: ptr::null_mut(),
            edge: WAVE_EDGE_SINK,
            coast_period: SiteDesc::default().coast_period,
            coast_cell: WAVE_UNSET,
            low_tide: WAVE_UNSET,
            high_tide: WAVE_UNSET,
            threads: ptr::null(),
        }
    }
}

impl wave_site_desc {
    /// # Safety
    /// The pointers are as the description says.
    pub(super) unsafe fn to_core(self, axes: Axes) -> Result<SiteDesc> {
        let mut desc =
            SiteDesc::default().edge(choose("edge", self.edge, &[Edge::Sink, Edge::Extend])?);
        desc.cell = given_length(self.cell, axes.inward());
        let is_given = |number: f64| number != 0.0 || self.coast_period != 0.0;
        [desc.coast_cell, desc.low_tide, desc.high_tide] =
            [self.coast_cell, self.low_tide, self.high_tide]
                .map(|length| given_length(length, axes.inward()).filter(|_| is_given(length)));
        if is_given(0.0) {
            desc.coast_period = self.coast_period;
        }
        let (lakes, rivers) = ((self.lakes, self.lake_count), (self.rivers, self.river_count));
        // SAFETY: the caller's promise.
        unsafe {
            desc.bed = self.bed(axes).map_err(|failure| failure.of("bed"))?;
            desc.surf = read_surf(self.surf, axes.inward())?;
            desc.lakes =
                read_all(lakes, limits::BASINS, ["lakes", "lake"], |lake| lake.to_core(axes))?;
            desc.rivers =
                read_all(rivers, limits::BASINS, ["rivers", "river"], |river| river.to_core(axes))?;
            if !self.noise.is_null() {
                let noise = read(self.noise, "noise")?.to_core(axes);
                desc.noise = Some(noise.map_err(|failure| failure.of("noise"))?);
            }
        }
        Ok(desc)
    }

    /// # Safety
    /// As [`to_core`](Self::to_core).
    unsafe fn bed(self, axes: Axes) -> Result<Option<HeightMap>> {
        let ((size, origin, extent), meshes) =
            (self.grid.to_core(axes)?, (self.meshes, self.mesh_count));
        // SAFETY: the caller's promise.
        let meshes = unsafe {
            read_all(meshes, MESHES, ["meshes", "mesh"], |mesh| Ok(mesh.to_core(axes)?.0))?
        };
        let faces = meshes.iter().flat_map(Mesh::corners);
        if self.heights.is_null() && !meshes.is_empty() {
            return Ok(Some(HeightMap::from_triangles(faces, size, origin, extent)?));
        }
        if self.heights.is_null() && size == [0; 2] {
            return Ok(None);
        }
        let convert = |height: f32| axes.inward().length(height.into()) as f32;
        // SAFETY: the caller's promise.
        let heights = unsafe { self.grid.read(self.heights, axes, "heights", convert)? };
        Ok(Some(HeightMap::new(size, heights, origin, extent)?.raised_by(faces)?))
    }
}

/// Most meshes in a bed.
const MESHES: usize = 65_536;
