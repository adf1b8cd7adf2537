//! A hull of probes: small blocks whose submerged volume is linear in their depth.

use super::lanes::LANES;
use super::spatial::Vec6;
use super::wetted::{Patch, WaterSample, WetLanes};
use crate::limits;
use crate::mesh::Solid;
use crate::mesh::clip::{Displaced, Waterplane, WorldAxes, second_moments};
use crate::mesh::grid::VoxelGrid;
use crate::settings::declare;
use alloc::vec::Vec;
use glam::{DVec2, DVec3, dvec2, dvec3};

/// The water is sampled at these three points round each probe's base, in units of its radius. With
/// the sample at its centre, they give the pressure gradient.
const BASE_OFFSETS: [DVec2; 3] = [dvec2(1.0, 0.0), dvec2(-0.5, SIN_60), dvec2(-0.5, -SIN_60)];
const SIN_60: f64 = 0.866_025_403_784_438_6;

/// Cells along the side of the lattice that a solid is measured on.
const RESOLUTION: f64 = 48.0;

declare! {
    /// A sample point that stands for part of a hull's volume.
    #[derive(Clone, Copy, Debug, PartialEq)]
    Probe;
    settings {
        /// Its centre in the body's frame.
        position: DVec3, limits::BODY_OFFSET, "m";
        /// What it displaces when wholly under water.
        volume: f64, 1e-9..=1e12, "m³";
        /// The sides of the block that the volume is spread over. A new probe is a cube.
        size: DVec3 = DVec3::ZERO, limits::BODY_SIZE, "m" => unset("a cube");
    }
}

impl Probe {
    /// A probe at this position in metres, of this volume in m³.
    pub fn new(position: DVec3, volume: f64) -> Self {
        Self { position, volume, size: DVec3::splat(libm::cbrt(volume)) }
    }

    /// Sets the size of its block, in metres.
    pub fn size(self, size: DVec3) -> Self {
        Self { size, ..self }
    }
}

/// The position and immersion of one probe, in the world's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProbeState {
    /// Its centre, in metres.
    pub position: DVec3,
    /// How far its centre is under the surface, in metres; negative in air.
    pub depth: f64,
    /// The share of its volume that is under water, from 0 to 1.
    pub immersion: f64,
    /// The water's velocity at its centre, in m/s.
    pub water_velocity: DVec3,
}

#[derive(Clone, Debug)]
pub(super) struct Probes {
    pub centres: Vec<DVec3>,
    blocks: Vec<Block>,
}

#[derive(Clone, Copy, Debug)]
struct Block {
    volume: f64,
    size: DVec3,
    /// The distance from the middle of its base to the samples there.
    radius: f64,
    /// The area of the two faces along each axis, and the thickness of their added-mass layers.
    areas: DVec3,
    layers: DVec3,
}

impl Block {
    /// The height of an upright block with the same vertical variance as this one when tilted.
    fn thickness(&self, up: DVec3) -> f64 {
        (self.size * up).length()
    }

    /// ∫ depth dV over the wet part.
    fn potential(&self, depth: f64, thickness: f64) -> f64 {
        let wet = immersion(depth, thickness);
        self.volume * if wet < 1.0 { 0.5 * thickness * wet * wet } else { depth }
    }

    fn patches(&self, point: DVec3, depth: f64, up: DVec3) -> [Patch; 3] {
        let areas = self.areas * immersion(depth, self.thickness(up));
        [0, 1, 2].map(|axis| Patch {
            point,
            normal: DVec3::AXES[axis],
            area: areas[axis],
            layer: self.layers[axis],
        })
    }

    fn waterplane(&self, centre: DVec3, depth: f64, axes: WorldAxes) -> Waterplane {
        let thickness = self.thickness(axes.up);
        let wet = immersion(depth, thickness);
        // Where the surface lies between two stacked blocks, count only the lower.
        if wet <= 1e-9 || depth > (0.5 + 1e-9) * thickness {
            return Waterplane::default();
        }
        let (area, at) = (self.volume / thickness, axes.horizontal(centre));
        let edges = DVec3::AXES.map(|axis| second_moments(axes.horizontal(axis * self.size)));
        let own = edges.into_iter().sum::<DVec3>() * (0.5 * wet * (1.0 - wet));
        Waterplane { area, first: at * area, second: (second_moments(at) + own) * area }
    }
}

/// The wet share of something `thickness` high whose middle is at `depth`.
pub(super) fn immersion(depth: f64, thickness: f64) -> f64 {
    (depth / thickness + 0.5).clamp(0.0, 1.0)
}

impl Probes {
    /// The probes about `centre`. `whole` is the facing areas and the layers of the hull that they
    /// stand for, to be shared by volume; without it each is a block on its own.
    pub fn new(probes: &[Probe], centre: DVec3, whole: Option<(DVec3, DVec3)>) -> Self {
        let total: f64 = probes.iter().map(|probe| probe.volume).sum();
        let block = |&Probe { volume, size, .. }: &Probe| {
            let (areas, layers) = match whole {
                Some((areas, layers)) => (areas * (volume / total), layers),
                None => {
                    let half_perimeters = size.element_sum() - size;
                    (2.0 * volume / size, size.element_product() / size / (2.0 * half_perimeters))
                }
            };
            Block { volume, size, radius: 0.5 * libm::cbrt(size.element_product()), areas, layers }
        };
        let centres = probes.iter().map(|probe| probe.position - centre).collect();
        Self { centres, blocks: probes.iter().map(block).collect() }
    }

    pub fn sample_count(&self) -> usize {
        self.centres.len() * (1 + BASE_OFFSETS.len())
    }

    pub fn thickness(&self, index: usize, up: DVec3) -> f64 {
        self.blocks[index].thickness(up)
    }

    /// The greatest layer along each axis.
    pub fn layers(&self) -> DVec3 {
        self.blocks.iter().fold(DVec3::ZERO, |layers, block| layers.max(block.layers))
    }

    pub fn base_positions(&self, axes: WorldAxes) -> impl Iterator<Item = DVec3> {
        self.centres.iter().zip(&self.blocks).flat_map(move |(&centre, block)| {
            let (base, radius) =
                (axes.to_world(centre) - 0.5 * block.thickness(axes.up) * DVec3::Y, block.radius);
            BASE_OFFSETS.map(|side| base + radius * dvec3(side.x, 0.0, side.y))
        })
    }

    #[inline(always)]
    pub fn visit_wet(
        &self,
        samples: &[WaterSample],
        axes: WorldAxes,
        mut visit: impl FnMut(&WetLanes),
    ) {
        let (middles, base_samples) = samples.split_at(self.centres.len());
        let (mut parts, mut lane) = (WetLanes::default(), 0);
        for (index, (middle, base_samples)) in
            middles.iter().zip(base_samples.as_chunks().0).enumerate()
        {
            let (centre, block) = (self.centres[index], &self.blocks[index]);
            let thickness = block.thickness(axes.up);
            let wet = immersion(middle.depth, thickness);
            if wet == 0.0 {
                continue;
            }
            // The wet part's centroid shifts towards the block's low side, which gives the righting
            // moment.
            let lean = block.size * block.size * axes.up / thickness;
            let (volume, buoyancy_at) = (block.volume * wet, centre - lean * (0.5 * (1.0 - wet)));
            let depth_moment = axes.up * block.potential(middle.depth, thickness);
            let wetted_area = block.areas.element_sum() * wet;
            let displaced = Displaced {
                volume,
                moment: buoyancy_at * volume - depth_moment,
                depth_moment,
                wetted_area,
            };
            let plane = block.waterplane(centre, middle.depth, axes);
            let buoyancy = axes.to_body(negative_head_gradient(
                middle,
                base_samples,
                0.5 * thickness,
                block.radius,
            ));
            if lane + 3 > LANES {
                visit(&core::mem::take(&mut parts));
                lane = 0;
            }
            parts.set_volume(
                lane,
                displaced,
                plane,
                Vec6::force_at(buoyancy_at, buoyancy * volume),
            );
            // A block's patch stands for both its front and its back, so it is never ventilated.
            for patch in block.patches(centre, middle.depth, axes.up) {
                parts.set_patch(lane, &patch, f64::INFINITY, middle.flow);
                lane += 1;
            }
        }
        visit(&parts);
    }

    pub fn potential_and_area(&self, depths: &[f64], up: DVec3) -> [f64; 2] {
        let (mut potential, mut area) = (0.0, 0.0);
        for (block, &depth) in self.blocks.iter().zip(depths) {
            let thickness = block.thickness(up);
            potential += block.potential(depth, thickness);
            area += block.areas.element_sum() * immersion(depth, thickness);
        }
        [potential, area]
    }

    /// The corners of the blocks.
    pub fn corners(&self) -> impl Iterator<Item = DVec3> {
        self.centres.iter().zip(&self.blocks).flat_map(|(&centre, block)| {
            let corner = |i: u32| dvec3((i & 1).into(), (i >> 1 & 1).into(), (i >> 2).into()) - 0.5;
            (0..8).map(move |index| centre + corner(index) * block.size)
        })
    }

    /// The faces of the blocks, each scaled to hold its probe's volume.
    pub fn faces(&self) -> Vec<[DVec3; 3]> {
        let cube = Solid::cuboid(DVec3::ONE).expect("a metre is within the limits");
        let faces = self.centres.iter().zip(&self.blocks).flat_map(|(&centre, block)| {
            let size = block.size * libm::cbrt(block.volume / block.size.element_product());
            cube.mesh().corners().map(move |face| face.map(|corner| centre + corner * size))
        });
        faces.collect()
    }

    pub fn energies(&self, depths: &[f64], up: DVec3, motion: Vec6) -> [f64; 2] {
        let (mut potential, mut added_energy) = (0.0, 0.0);
        for ((&centre, block), &depth) in self.centres.iter().zip(&self.blocks).zip(depths) {
            potential += block.potential(depth, block.thickness(up));
            block
                .patches(centre, depth, up)
                .iter()
                .for_each(|patch| added_energy += patch.added_energy(motion));
        }
        [potential, added_energy]
    }

    pub fn visit_patch_changes(
        &self,
        before: (&[WaterSample], DVec3),
        after: (&[f64], DVec3),
        mut visit: impl FnMut(Patch, Patch),
    ) {
        for (index, (&centre, block)) in self.centres.iter().zip(&self.blocks).enumerate() {
            let old = block.patches(centre, before.0[index].depth, before.1);
            old.into_iter()
                .zip(block.patches(centre, after.0[index], after.1))
                .for_each(|(old, new)| visit(old, new));
        }
    }
}

/// Minus the gradient of head, in the world's axes: straight up in still water.
fn negative_head_gradient(
    middle: &WaterSample,
    base_samples: &[WaterSample; 3],
    drop: f64,
    radius: f64,
) -> DVec3 {
    // Head minus depth is the dynamic head. It is zero at the surface, and taken as zero above it.
    let excess =
        |sample: &WaterSample| if sample.depth > 0.0 { sample.head - sample.depth } else { 0.0 };
    let sides = BASE_OFFSETS
        .iter()
        .zip(base_samples)
        .map(|(&side, base)| side * (base.depth + excess(base)));
    let slope = sides.sum::<DVec2>() / (1.5 * radius);
    let below = base_samples.iter().map(excess).sum::<f64>() / 3.0;
    let column = (middle.depth + drop).clamp(0.1 * drop, drop);
    dvec3(-slope.x, 1.0 + (below - excess(middle)) / column, -slope.y)
}

/// At most `count` probes with the solid's volume and centroid: one for each occupied cell of a
/// coarse lattice.
pub(super) fn generate(solid: &Solid, count: usize) -> Vec<Probe> {
    let [low, high] = solid.mesh().bounds();
    // Start with 2 by 2 in plan: with fewer, the hull has no righting moment.
    let mut cells = dvec3(2.0, 1.0, 2.0);
    loop {
        let axis = DVec3::AXES[((high - low) / cells).max_position()];
        if (cells + axis).element_product() > count as f64 {
            break;
        }
        cells += axis;
    }

    let grid = VoxelGrid::around([low, high], RESOLUTION);
    let mut sums = alloc::vec![(0.0, DVec3::ZERO, DVec3::ZERO); cells.element_product() as usize];
    for (node, _) in
        grid.windings(solid.mesh()).into_iter().enumerate().filter(|&(_, winding)| winding > 0)
    {
        let offset = grid.position(node) - low;
        let [x, y, z] =
            (offset / (high - low) * cells).min(cells - 1.0).to_array().map(|i| i as usize);
        let (nodes, first, second) = &mut sums[x + cells.x as usize * (y + cells.y as usize * z)];
        (*nodes, *first, *second) = (*nodes + 1.0, *first + offset, *second + offset * offset);
    }
    let (total, moment) =
        sums.iter().fold((0.0, DVec3::ZERO), |all, sum| (all.0 + sum.0, all.1 + sum.1));
    let probe = |&(nodes, first, second): &(f64, DVec3, DVec3)| {
        let mean = first / nodes;
        let size = (12.0 * (second / nodes - mean * mean) + grid.cell * grid.cell).map(libm::sqrt);
        Probe {
            position: solid.centroid() + mean - moment / total,
            volume: solid.volume() * nodes / total,
            size,
        }
    };
    sums.iter().filter(|sum| sum.0 > 0.0).map(probe).collect()
}
