//! The shore texture: a site's depths, shores and currents, filtered for shading. A min-max
//! pyramid beside it tells the mesh where each basin's water can be.

use crate::gpu::TextureView;
use glam::{DVec2, Vec2, Vec4};
use wave_core::GRAVITY;
use wave_core::site::{Basin, Edge, Site};

use crate::kernel::SiteMaps;
use crate::water::detail::images::half_bytes;
use crate::{Error, gpu};

/// The largest side that every adapter takes. A larger site is read at a wider spacing.
const MAX_SIZE: usize = 2048;
/// Whitewater is traced upstream in this many steps of this many seconds, losing this share in each.
const TRACE_STEPS: usize = 16;
const TRACE_SECONDS: f32 = 0.4;
const TRACE_LOSS: f32 = 0.13;

/// What lies in a rectangle of a site.
#[derive(Clone, Copy)]
pub struct Summary {
    /// The least and the greatest number of a basin.
    pub basins: [u8; 2],
    /// Still water's greatest height over the bed, in metres.
    pub deepest: f32,
}

impl Summary {
    fn join(self, other: Self) -> Self {
        let ([a, b], [c, d]) = (self.basins, other.basins);
        Self { basins: [a.min(c), b.max(d)], deepest: self.deepest.max(other.deepest) }
    }
}

/// Values at the nodes of a grid, in rows of rising z.
struct NodeGrid<T> {
    size: [usize; 2],
    nodes: Vec<T>,
}

impl<T: Copy> NodeGrid<T> {
    fn new(size: [usize; 2], node: impl Fn(usize, usize) -> T) -> Self {
        Self {
            size,
            nodes: (0..size[0] * size[1]).map(|at| node(at % size[0], at / size[0])).collect(),
        }
    }

    /// Clamps to the edge.
    fn at(&self, x: usize, z: usize) -> T {
        self.nodes[z.min(self.size[1] - 1) * self.size[0] + x.min(self.size[0] - 1)]
    }

    fn nearest(&self, coord: Vec2) -> T {
        self.at((coord.x + 0.5) as usize, (coord.y + 0.5) as usize)
    }
}

#[derive(Clone, Copy)]
struct Node {
    basin: u8,
    is_river: bool,
    level: f32,
    /// Depth, distance to shore, lag and the shore waves' envelope.
    shore: Vec4,
    current: Vec2,
}

pub struct ShoreTexture {
    pub maps: SiteMaps,
    /// [`Node::shore`], and then [`flow`] if there are rivers.
    pub texture: TextureView,
    pub origin: DVec2,
    /// Metres between nodes.
    pub cell: f64,
    pub sinks: bool,
    /// The min-max pyramid. Each level has half the nodes of the last along a side.
    summaries: Vec<NodeGrid<Summary>>,
}

/// A basin's number in shaders.
pub fn basin_number(site: &Site, basin: Basin) -> u8 {
    site.basins().position(|other| other == basin).unwrap_or(0) as u8
}

/// How much a river breaks, from 0 to 1, by its surface's slope and by its Froude number.
pub fn river_breaking(slope: f32, speed: f32, depth: f32) -> f32 {
    let froude = speed / (GRAVITY as f32 * (depth.max(0.0) + 0.5)).sqrt();
    let rough = 9.0 * (slope - 0.012).max(0.0) + 0.8 * (froude - 0.45).max(0.0);
    rough.min(1.0) * speed.min(1.0)
}

fn breaking(nodes: &NodeGrid<Node>, coord: Vec2, cell: f32) -> f32 {
    let node = nodes.nearest(coord);
    let step = 1.5 * node.current.normalize_or_zero();
    let [before, after] = [coord - step, coord + step].map(|at| nodes.nearest(at));
    let drop = if before.is_river && after.is_river { before.level - after.level } else { 0.0 };
    river_breaking(drop / (3.0 * cell), node.current.length(), node.shore.x)
}

/// Layer 1 of the texture. XY: the current. Z: whitewater. W: 1 in a river, falling to 0 at its mouth.
fn flow(nodes: &NodeGrid<Node>, cell: f32) -> NodeGrid<Vec4> {
    let coord = |x: usize, z: usize| Vec2::new(x as f32, z as f32);
    let flows = |x, z| nodes.at(x, z).current != Vec2::ZERO;
    let sources = NodeGrid::new(nodes.size, |x, z| {
        if flows(x, z) { breaking(nodes, coord(x, z), cell) } else { 0.0 }
    });
    let traced = NodeGrid::new(nodes.size, |x, z| {
        let node = nodes.at(x, z);
        let (mut at, mut whitewater, mut weight) = (coord(x, z), 0.0_f32, 1.0);
        for _ in 0..if flows(x, z) { TRACE_STEPS } else { 0 } {
            whitewater = whitewater.max(weight * sources.nearest(at));
            at -= nodes.nearest(at).current * (TRACE_SECONDS / cell);
            weight *= 1.0 - TRACE_LOSS;
        }
        let heading = node.current.normalize_or_zero();
        let is_river =
            |metres: &f32| nodes.nearest(coord(x, z) + heading * (metres / cell + 1.5)).is_river;
        let inside =
            if node.is_river { [1.0, 2.0, 4.0].into_iter().filter(is_river).count() } else { 0 };
        Vec2::new(whitewater, inside as f32 / 3.0)
    });
    NodeGrid::new(nodes.size, |x, z| {
        let [left, up] = [x, z].map(|at| at.saturating_sub(1));
        let cross =
            || [(x, z), (left, z), (x + 1, z), (x, up), (x, z + 1)].map(|(x, z)| traced.at(x, z));
        let smooth = if flows(x, z) { cross().into_iter().sum::<Vec2>() / 5.0 } else { Vec2::ZERO };
        Vec4::from((nodes.at(x, z).current, smooth))
    })
}

impl ShoreTexture {
    pub fn new(device: &gpu::Device, site: &Site) -> Result<Self, Error> {
        let (maps, grid) = (SiteMaps::new(device, site)?, site.grid());
        let stride = (grid.size[0].max(grid.size[1]) - 1).div_ceil(MAX_SIZE - 1);
        let (size, cell) =
            (grid.size.map(|side| (side - 1).div_ceil(stride) + 1), grid.cell * stride as f64);
        let nodes = NodeGrid::new(size, |x, z| {
            let place = site.place(grid.node(x * stride, z * stride));
            let shore = [place.level - place.bed_height, place.shore, place.lag, place.surf];
            Node {
                basin: basin_number(site, place.basin),
                is_river: matches!(place.basin, Basin::River(_)),
                level: place.level as f32,
                shore: Vec4::from(shore.map(|value| value.clamp(-1e4, 1e4) as f32)),
                current: place.current.as_vec2(),
            }
        });

        let has_rivers = !site.desc().rivers.is_empty();
        let flow = if has_rivers { flow(&nodes, cell as f32).nodes } else { Vec::new() };
        let texels = nodes.nodes.iter().map(|node| node.shore).chain(flow);
        let mut data: Vec<_> = texels.map(|texel| texel.to_array().map(half_bytes)).collect();
        // OpenGL does not treat a texture of one layer as an array.
        data.resize(2 * nodes.nodes.len(), Default::default());
        let mut descriptor =
            gpu::texture_desc("water shore", size.map(|side| side as u32), gpu::HDR);
        descriptor.size.depth_or_array_layers = 2;
        let texture = gpu::texture_with(device, &descriptor, bytemuck::cast_slice(&data));

        let summary = |node: &Node| Summary { basins: [node.basin; 2], deepest: node.shore.x };
        let halved = |finer: &NodeGrid<Summary>| {
            let join = |x: usize, z: usize| {
                let row = |z| finer.at(2 * x, z).join(finer.at(2 * x + 1, z));
                row(2 * z).join(row(2 * z + 1))
            };
            (finer.nodes.len() > 1)
                .then(|| NodeGrid::new(finer.size.map(|side| side.div_ceil(2)), join))
        };
        let finest = NodeGrid { size, nodes: nodes.nodes.iter().map(summary).collect() };
        Ok(Self {
            maps,
            texture,
            origin: grid.origin,
            cell,
            sinks: site.desc().edge == Edge::Sink,
            summaries: std::iter::successors(Some(finest), halved).collect(),
        })
    }

    /// What lies between two corners (x, z) in the world, and perhaps a little beyond.
    pub fn summary(&self, corners: [DVec2; 2]) -> Summary {
        let last = DVec2::from(self.summaries[0].size.map(|side| (side - 1) as f64));
        let [low, high] = corners.map(|corner| (corner - self.origin) / self.cell);
        let is_beyond = low.min_element() < 0.0 || high.cmpgt(last).any();
        let [low, high] = [low.floor(), high.ceil()].map(|at| at.clamp(DVec2::ZERO, last));
        let level = ((high - low).max_element() as usize / 3 + 1).ilog2() as usize;
        let [[left, up], [right, down]] =
            [low, high].map(|at| at.to_array().map(|at| at as usize >> level));
        let grid = &self.summaries[level];
        let mut summary = grid.at(left, up);
        for z in up..down + 1 {
            for x in left..right + 1 {
                summary = summary.join(grid.at(x, z));
            }
        }
        if is_beyond && self.sinks { Summary { deepest: f32::MAX, ..summary } } else { summary }
    }

    pub fn memory(&self) -> u64 {
        self.maps.memory() + gpu::texture_bytes(&self.texture)
    }
}
