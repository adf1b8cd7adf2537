//! From any mesh to a solid: mend it if that is enough, and otherwise build a proxy.

use super::contour::contour;
use super::flood::Flood;
use super::grid::VoxelGrid;
use super::shells::Shells;
use super::simplify::simplify_towards;
use super::weld::weld;
use super::{Diagnosis, Flaw, Mesh, Solid};
use crate::error::check;
use crate::{Error, limits};
use glam::DVec3;

/// Cells along the side of the lattice that a proxy is traced on.
const RESOLUTION: f64 = 64.0;

/// A mesh thinner than this share of its diagonal is flat.
const FLAT: f64 = 1e-6;

/// The shares of a closed mesh's volume that may overlap, or be an open cavity, before it needs a
/// proxy.
const OVERLAP: f64 = 0.005;
const HOLLOW: f64 = 0.03;

/// Pieces of a proxy under this share of the largest are dropped: lamps, blocks and the like.
const MIN_PIECE_SHARE: f64 = 0.01;

/// When to float a closed, low-polygon proxy in a mesh's place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proxy {
    /// When the mesh has a [`Flaw`].
    #[default]
    Auto,
    /// Even for a sound mesh.
    Always,
    /// Never. A closed mesh is taken as it is, bowls and overlaps included, and any other refused.
    Never,
}

impl Proxy {
    /// Every choice, with its name in files and flags.
    pub const ALL: &[(&str, Self)] =
        &[("auto", Self::Auto), ("always", Self::Always), ("never", Self::Never)];
}

/// Options for [`Solid::repair`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Repair {
    /// When to build a proxy.
    pub proxy: Proxy,
    /// Leaves out what lies above this height, in metres in the mesh's frame: masts and sails.
    pub below: Option<f64>,
    /// Triangles in a proxy, from 12 to 20,000. The default is 300.
    pub triangles: usize,
}

impl Default for Repair {
    fn default() -> Self {
        Self { proxy: Proxy::Auto, below: None, triangles: 300 }
    }
}

impl Repair {
    /// Sets when to build a proxy.
    pub fn proxy(self, proxy: Proxy) -> Self {
        Self { proxy, ..self }
    }

    /// Leaves out what lies above this height, in metres.
    pub fn below(self, height: f64) -> Self {
        Self { below: Some(height), ..self }
    }

    /// Sets the number of triangles in a proxy.
    pub fn triangles(self, triangles: usize) -> Self {
        Self { triangles, ..self }
    }

    /// Checks that each option is in range.
    ///
    /// # Errors
    /// If a field is out of range.
    pub fn check(&self) -> Result<(), Error> {
        check("proxy_triangles", self.triangles as f64, 12.0..=20_000.0, "")?;
        check("below", self.below.unwrap_or(0.0), limits::POSITION, "m").map(drop)
    }
}

impl Solid {
    /// Welds a mesh and turns its triangles outward. If that does not make it a sound solid, builds
    /// a proxy round all that rising water cannot reach, so that an open boat floats as a boat.
    ///
    /// # Errors
    /// If the mesh is flat, holds no volume or is not from 1 mm to 10 km long, an option is out of
    /// range, or the mesh needs a proxy and may not have one.
    pub fn repair(mesh: &Mesh, options: &Repair) -> Result<(Self, Diagnosis), Error> {
        options.check()?;
        let [low, high] = mesh.bounds();
        if is_flat(mesh) {
            return Err(Error::new("mesh", "is flat: it must have some thickness to float"));
        }
        check("mesh length", (high - low).max_element(), limits::BODY_SIZE, "m")?;
        let top = options.below.unwrap_or(high.y);
        if top <= low.y + FLAT * low.distance(high) {
            return Err(Error::new("below", "must be above the mesh's lowest point").got(top));
        }

        let mut diagnosis = Diagnosis { triangles: mesh.triangles.len(), ..Diagnosis::default() };
        let (mut mesh, shells) = mend(mesh, &mut diagnosis);
        diagnosis.proxy = match options.proxy {
            _ if !shells.closed() => Some(Flaw::NotWatertight),
            _ if top < high.y => Some(Flaw::Cut),
            Proxy::Auto => closed_mesh_flaw(&mesh),
            Proxy::Always => Some(Flaw::Requested),
            Proxy::Never => None,
        };
        diagnosis.pieces = shells.volumes.len();
        if diagnosis.proxy.is_some() {
            if options.proxy == Proxy::Never {
                return Err(Error::new(
                    "proxy",
                    "must be allowed for a mesh that is open or cut off",
                ));
            }
            shells.cap_holes(&mut mesh);
            (mesh, diagnosis.pieces) = proxy(mesh, top.min(high.y), options.triangles);
        }
        diagnosis.solid_triangles = mesh.triangles.len();

        let solid = Self::measure(mesh);
        if solid.volume() > FLAT * (high - low).with_y(top.min(high.y) - low.y).element_product() {
            Ok((solid, diagnosis))
        } else {
            Err(Error::new("mesh", "holds no volume: water reaches both sides of every triangle"))
        }
    }
}

/// Whether all of the mesh lies in one plane, of any tilt.
fn is_flat(mesh: &Mesh) -> bool {
    let origin = mesh.vertices[mesh.triangles[0][0] as usize];
    let longest = |part: &dyn Fn(DVec3) -> DVec3| {
        let parts = mesh.corners().flatten().map(|corner| part(corner - origin));
        parts.fold(DVec3::ZERO, |a, b| if b.length_squared() > a.length_squared() { b } else { a })
    };
    let span = longest(&|offset| offset);
    let normal = longest(&|offset| offset.cross(span)).normalize_or_zero();
    longest(&|offset| normal * normal.dot(offset)).length() <= FLAT * span.length()
}

/// Welds the mesh unless it is closed already, and turns it outward if it then is.
fn mend(mesh: &Mesh, diagnosis: &mut Diagnosis) -> (Mesh, Shells) {
    let mut mesh = Mesh::compact(&mesh.vertices, mesh.triangles.clone());
    let mut shells = Shells::of(&mesh);
    // A face and its own back count as closed, but hold nothing.
    let [low, high] = mesh.bounds();
    let least = 1e-12 * (high - low).element_product();
    if !shells.closed() || shells.volumes.iter().any(|&volume| volume <= least) {
        mesh = weld(&mesh, diagnosis);
        shells = Shells::of(&mesh);
    }
    diagnosis.open_edges = shells.open.len();
    diagnosis.branching_edges = shells.branching;
    if shells.closed() {
        diagnosis.flipped_triangles = shells.wind_outward(&mut mesh);
    }
    (mesh, shells)
}

/// Whether a closed mesh overlaps itself or is open-topped.
fn closed_mesh_flaw(mesh: &Mesh) -> Option<Flaw> {
    let bounds = mesh.bounds();
    if (bounds[1] - bounds[0]).min_element() <= 0.0 {
        return None;
    }
    let grid = VoxelGrid::around(bounds, 0.75 * RESOLUTION);
    let (windings, flood) = (grid.windings(mesh), Flood::new(&grid, mesh));
    let count =
        |test: &dyn Fn(usize) -> bool| (0..grid.nodes()).filter(|&n| test(n)).count() as f64;
    let inside = count(&|node| windings[node] != 0);
    if count(&|node| !(0..=1).contains(&windings[node])) > OVERLAP * inside {
        Some(Flaw::Overlapping)
    } else if count(&|node| windings[node] == 0 && flood.sheltered(node)) > HOLLOW * inside {
        Some(Flaw::OpenTopped)
    } else {
        None
    }
}

/// The proxy for all of `model` that lies under `top`, and the number of its pieces.
fn proxy(model: Mesh, top: f64, triangles: usize) -> (Mesh, usize) {
    let [low, high] = bounds_below(&model, top);
    if (high - low).min_element() <= 0.0 {
        return (Mesh::compact(&[], [].into()), 0);
    }
    let middle = 0.5 * (low + high);
    let model = model.shifted(-middle);
    let grid = VoxelGrid::around([low - middle, high - middle], RESOLUTION);
    let mut dry = Flood::new(&grid, &model).into_dry();
    dry.iter_mut().enumerate().for_each(|(node, dry)| *dry &= grid.is_inner(node));

    let (mut traced, quadrics) = contour(&grid, dry, &model);
    traced.triangles = Shells::of(&traced).without_small_pieces(&traced, MIN_PIECE_SHARE);
    let proxy = simplify_towards(traced, quadrics, triangles).shifted(middle);
    let pieces = Shells::of(&proxy).volumes.len();
    (proxy, pieces)
}

/// The bounds of the part of a mesh that lies under `top`.
fn bounds_below(mesh: &Mesh, top: f64) -> [DVec3; 2] {
    let sides = mesh.corners().flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]);
    super::bounds(sides.flat_map(|(a, b)| {
        let cut = ((a.y > top) != (b.y > top)).then(|| a + (b - a) * ((top - a.y) / (b.y - a.y)));
        cut.into_iter().chain((a.y <= top).then_some(a))
    }))
}
