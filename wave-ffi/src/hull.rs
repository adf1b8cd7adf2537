//! Hulls

use crate::batch::Points;
use crate::fittings::{wave_fitting, wave_foil, wave_probe, wave_propeller};
use crate::geometry::{WAVE_FLOAT3, read_axes, wave_axes, wave_points, wave_vec3};
use crate::mass::convert_matrix;
use crate::memory::{
    Out, OutArray, at_most, create, need, read, read_all, read_or_default, read_slice, records,
    write_record,
};
use crate::status::{Failure, Result, WAVE_UNSET, choose, given_length, guard, wave_status};
use crate::surface::{borrow_surface, wave_surface};
use std::ffi::{CString, c_char, c_void};
use std::ptr;
use std::sync::Arc;
use wave_core::axes::Axes;
use wave_core::float::{Hull, HullDesc};
use wave_core::glam::DVec3;
use wave_core::limits;
use wave_core::mesh::{Diagnosis, Mesh, Proxy, Repair, Solid};

/// The shape that the water acts on. It never changes, so bodies and threads can share one.
pub struct wave_hull {
    pub(crate) hull: Arc<Hull>,
    pub(crate) axes: Axes,
    diagnosis: CString,
    is_proxy: bool,
}

/// How to build a hull. The default, for which NULL stands, needs no tuning.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_hull_desc {
    /// Set by WAVE_HULL_DESC_INIT.
    pub size: usize,
    /// Where the shape's origin lies in the body's frame. Probes that you place are not moved.
    pub offset: wave_vec3,
    /// The shortest wave to respond to, in units: edges are split to an eighth of it. WAVE_UNSET, the
    /// default, follows for_waves, or else is the longer of the hull's length and 8 m.
    pub shortest_wave: f64,
    /// NULL, or a surface: the hull then resolves the waves that hold 95% of its height variance.
    pub for_waves: *const wave_surface,
    /// Splitting stops at this many triangles, and a shape with more is simplified. The default is 2048.
    pub max_triangles: usize,
    /// Unless it is 0, approximate the shape by at most this many probes, from 4 to 4096.
    pub max_probes: usize,
    /// A factor on pressure drag, from 0 to 100. Like the next three, it is 1 by default.
    pub pressure_drag: f64,
    /// A factor on skin friction.
    pub skin_drag: f64,
    /// A factor on radiation damping, by the waves that the hull makes.
    pub wave_damping: f64,
    /// A factor on added mass, the inertia of the water that moves with the hull.
    pub added_mass: f64,
    /// Its propellers.
    pub propellers: *const wave_propeller,
    /// How many there are.
    pub propeller_count: usize,
    /// Its rudders and keels.
    pub foils: *const wave_foil,
    /// How many there are. With the propellers, 64 at most.
    pub foil_count: usize,
    /// The version of the physical model, 1 or 2. The default, 0, stands for 2. Each version
    /// gives the same trajectories in every release.
    pub physics: u32,
    /// A factor on the air's drag. It needs physics 2, as do the fields that follow.
    pub windage: f64,
    /// Its thrusters, foils and sails. Experimental.
    pub fittings: *const wave_fitting,
    /// How many there are. With the propellers and foils, 64 at most.
    pub fitting_count: usize,
    /// NULL, or 36 numbers in place of the estimate, laid out as wave_hydrostatics.added_mass is.
    /// Experimental.
    pub added_mass_matrix: *const f64,
    /// NULL, or linear damping in the same layout, in place of the estimate of radiation damping.
    /// Experimental.
    pub damping_matrix: *const f64,
    /// Pairs of a speed and the hull's resistance in calm water, in place of the estimate. Speeds rise.
    /// Experimental.
    pub resistance: *const f64,
    /// How many pairs there are, up to 256.
    pub resistance_count: usize,
}

/// For wave_mesh.proxy: build one if the mesh has holes or overlaps, or is shaped like a bowl.
pub const WAVE_PROXY_AUTO: u32 = 0;
/// Build one even for a closed mesh.
pub const WAVE_PROXY_ALWAYS: u32 = 1;
/// Take a closed mesh as it is, and refuse any other.
pub const WAVE_PROXY_NEVER: u32 = 2;

/// Triangles as your engine holds them. Seams are welded and faces turned outward, so either winding
/// will do. If that makes no solid, a closed proxy wraps all that rising water cannot reach.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_mesh {
    /// Set by WAVE_MESH_INIT.
    pub size: usize,
    /// Points of three coordinates.
    pub vertices: wave_points,
    /// Three for each triangle.
    pub indices: *const c_void,
    /// Up to 2 million.
    pub triangle_count: usize,
    /// Bytes in an index: 2, or by default 4.
    pub index_size: u32,
    /// When to float a proxy in the mesh's place.
    pub proxy: u32,
    /// Triangles in a proxy, from 12 to 20000. The default is 300.
    pub proxy_triangles: usize,
    /// Unless it is WAVE_UNSET, leave out what lies above this height in units: masts and sails.
    pub below: f64,
}

/// The properties of a hull as it was built.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct wave_hull_info {
    /// Set by WAVE_HULL_INFO_INIT.
    pub size: usize,
    /// What it displaces when wholly under water, in units^3.
    pub volume: f64,
    /// The minimum corner of its bounding box.
    pub low: wave_vec3,
    /// The maximum corner.
    pub high: wave_vec3,
    /// Its vertices, or its probes.
    pub point_count: usize,
    /// After splitting. Probes have none.
    pub triangle_count: usize,
    /// A sentence on what was wrong with its mesh and what was done, or "". The hull owns it.
    pub diagnosis: *const c_char,
    /// 1 if a proxy stands in for its mesh, and otherwise 0.
    pub is_proxy: u32,
}

records!(wave_hull_desc, wave_mesh, wave_hull_info);

/// Makes the hull of a mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_hull_create_mesh(
    mesh: *const wave_mesh,
    desc: *const wave_hull_desc,
    axes: Option<&wave_axes>,
    hull: Out<*mut wave_hull>,
) -> wave_status {
    // SAFETY: the caller passes a mesh and a description whose arrays are as they say.
    unsafe {
        build(desc, axes, hull, |axes| {
            let (mesh, repair) = read(mesh, "mesh")?.to_core(axes)?;
            Ok(Solid::repair(&mesh, &repair).map(|(solid, found)| (solid, Some(found)))?)
        })
    }
}

/// Makes the hull of a box with these full sides, centred on the origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_hull_create_box(
    sides: wave_vec3,
    desc: *const wave_hull_desc,
    axes: Option<&wave_axes>,
    hull: Out<*mut wave_hull>,
) -> wave_status {
    let shape = |axes: Axes| Ok((Solid::cuboid(axes.inward().size(sides.into()))?, None));
    // SAFETY: the caller passes a description whose arrays are as it says.
    unsafe { build(desc, axes, hull, shape) }
}

/// Makes the hull of a capsule that lies along X, with its length from tip to tip. A length of twice
/// the radius is a ball.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_hull_create_capsule(
    radius: f64,
    length: f64,
    desc: *const wave_hull_desc,
    axes: Option<&wave_axes>,
    hull: Out<*mut wave_hull>,
) -> wave_status {
    let shape = |axes: Axes| {
        Ok((Solid::capsule(axes.inward().length(radius), axes.inward().length(length))?, None))
    };
    // SAFETY: the caller passes a description whose arrays are as it says.
    unsafe { build(desc, axes, hull, shape) }
}

/// Makes a hull of 1 to 4096 probes that you place yourself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_hull_create_probes(
    probes: *const wave_probe,
    count: usize,
    desc: *const wave_hull_desc,
    axes: Option<&wave_axes>,
    hull: Out<*mut wave_hull>,
) -> wave_status {
    let make = || {
        let axes = read_axes(axes)?;
        let convert = |probe: wave_probe| Ok(probe.to_core(axes.inward()));
        // SAFETY: the caller passes that many probes, and a description whose arrays are as it says.
        let (probes, (desc, _)) = unsafe {
            (
                read_all((probes, count), limits::PROBES, ["probes", "probe"], convert)?,
                read_desc(desc, axes)?,
            )
        };
        Ok(wave_hull::new(Hull::from_probes(&probes, &desc)?, axes))
    };
    guard(|| create(hull, "hull", make))
}

/// Destroys a hull. Bodies that point to it must not be passed to the library again.
#[unsafe(no_mangle)]
pub extern "C" fn wave_hull_destroy(hull: Option<Box<wave_hull>>) {
    drop(hull);
}

/// Describes a hull.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_hull_describe(
    hull: Option<&wave_hull>,
    info: *mut wave_hull_info,
) -> wave_status {
    let describe = || {
        let wave_hull { hull, axes, diagnosis, is_proxy } = need(hull, "hull")?;
        let [a, b] = hull.bounds().map(|corner| axes.outward().vector(corner));
        Ok(wave_hull_info {
            size: 0,
            volume: axes.outward().volume(hull.volume()),
            low: a.min(b).into(),
            high: a.max(b).into(),
            point_count: hull.points().len(),
            triangle_count: hull.triangles().len(),
            diagnosis: diagnosis.as_ptr(),
            is_proxy: (*is_proxy).into(),
        })
    };
    // SAFETY: the caller passes a record.
    guard(|| unsafe { write_record(info, "info", describe) })
}

/// Lists its vertices, or its probes' centres, for drawing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_hull_points(
    hull: Option<&wave_hull>,
    points: *mut wave_vec3,
    capacity: usize,
    count: Out<usize>,
) -> wave_status {
    guard(|| {
        let wave_hull { hull, axes, .. } = need(hull, "hull")?;
        let all = hull.points().map(|point| axes.outward().vector(point).into());
        // SAFETY: the caller has room for `capacity` points.
        unsafe { OutArray::plain(points, capacity, 0, "points")? }.list(all, count)
    })
}

/// Lists three indices for each triangle (a, b, c), such that cross(b - a, c - a) points outward.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_hull_indices(
    hull: Option<&wave_hull>,
    indices: *mut u32,
    capacity: usize,
    count: Out<usize>,
) -> wave_status {
    guard(|| {
        let wave_hull { hull, axes, .. } = need(hull, "hull")?;
        let triangles = hull.triangles();
        let all = (0..3 * triangles.len())
            .map(|index| with_winding(triangles[index / 3], *axes)[index % 3]);
        // SAFETY: the caller has room for `capacity` indices.
        unsafe { OutArray::plain(indices, capacity, 0, "indices")? }.list(all, count)
    })
}

fn with_winding([a, b, c]: [u32; 3], axes: Axes) -> [u32; 3] {
    if axes.inward().mirrors() { [a, c, b] } else { [a, b, c] }
}

/// # Safety
/// As [`read_desc`].
unsafe fn build(
    desc: *const wave_hull_desc,
    axes: Option<&wave_axes>,
    hull: Out<*mut wave_hull>,
    shape: impl FnOnce(Axes) -> Result<(Solid, Option<Diagnosis>)>,
) -> wave_status {
    let make = || {
        let axes = read_axes(axes)?;
        // SAFETY: the caller's promise.
        let ((desc, offset), (solid, found)) = (unsafe { read_desc(desc, axes)? }, shape(axes)?);
        let mut hull = wave_hull::new(Hull::new(&solid.translated(offset)?, &desc)?, axes);
        if let Some(found) = found {
            hull.diagnosis = CString::new(found.to_string()).unwrap_or_default();
            hull.is_proxy = found.proxy.is_some();
        }
        Ok(hull)
    };
    guard(|| create(hull, "hull", make))
}

/// The description, and the shape's offset.
///
/// # Safety
/// `desc` is null or a record whose pointers are as it says.
unsafe fn read_desc(desc: *const wave_hull_desc, axes: Axes) -> Result<(HullDesc, DVec3)> {
    // SAFETY: the caller's promise.
    let (from, to) = (unsafe { read_or_default(desc, "desc")? }, axes.inward());
    let mut desc = HullDesc::default().triangles(from.max_triangles);
    desc.physics = crate::sea::read_physics(from.physics, desc.physics)?;
    desc.probes = Some(from.max_probes).filter(|&count| count > 0);
    let factors = &mut desc.coefficients;
    (factors.pressure_drag, factors.skin_drag) = (from.pressure_drag, from.skin_drag);
    (factors.wave_damping, factors.added_mass) = (from.wave_damping, from.added_mass);
    factors.windage = from.windage;
    at_most(from.resistance_count, limits::RESISTANCE_POINTS, "resistance")?;
    let (propellers, foils) =
        ((from.propellers, from.propeller_count), (from.foils, from.foil_count));
    // SAFETY: likewise.
    let surface = unsafe {
        desc.propellers =
            read_all(propellers, limits::FITTINGS, ["propellers", "propeller"], |p| {
                Ok(p.to_core(to))
            })?;
        desc.foils =
            read_all(foils, limits::FITTINGS, ["foils", "foil"], |foil| Ok(foil.to_core(to)))?;
        let fittings = (from.fittings, from.fitting_count);
        desc.fittings =
            read_all(fittings, limits::FITTINGS, ["fittings", "fitting"], |it| it.to_core(to))?;
        for (matrix, first, name) in [
            (&mut desc.added_mass_matrix, from.added_mass_matrix, "added_mass_matrix"),
            (&mut desc.damping_matrix, from.damping_matrix, "damping_matrix"),
        ] {
            let rows = read_slice(first, if first.is_null() { 0 } else { 36 }, name)?.as_chunks().0;
            *matrix = rows.try_into().ok().map(|rows| convert_matrix(rows, to, axes.outward()));
        }
        let pairs =
            read_slice(from.resistance, 2 * from.resistance_count, "resistance")?.as_chunks().0;
        desc.resistance = pairs.iter().map(|pair: &[f64; 2]| pair.map(|x| to.length(x))).collect();
        from.for_waves.as_ref()
    };
    if let Some(length) = given_length(from.shortest_wave, to) {
        desc = desc.shortest_wave(length);
    } else if surface.is_some() {
        desc = desc.for_waves(borrow_surface(surface)?.0);
    }
    Ok((desc, to.vector(from.offset.into())))
}

impl wave_hull {
    pub(crate) fn new(hull: impl Into<Arc<Hull>>, axes: Axes) -> Self {
        Self { hull: hull.into(), axes, diagnosis: CString::default(), is_proxy: false }
    }
}

impl Default for wave_hull_desc {
    fn default() -> Self {
        let defaults = HullDesc::default();
        Self {
            size: 0,
            offset: wave_vec3::default(),
            shortest_wave: WAVE_UNSET,
            for_waves: ptr::null(),
            max_triangles: defaults.triangles,
            max_probes: 0,
            pressure_drag: defaults.coefficients.pressure_drag,
            skin_drag: defaults.coefficients.skin_drag,
            wave_damping: defaults.coefficients.wave_damping,
            added_mass: defaults.coefficients.added_mass,
            propellers: ptr::null(),
            propeller_count: 0,
            foils: ptr::null(),
            foil_count: 0,
            physics: 0,
            windage: defaults.coefficients.windage,
            fittings: ptr::null(),
            fitting_count: 0,
            added_mass_matrix: ptr::null(),
            damping_matrix: ptr::null(),
            resistance: ptr::null(),
            resistance_count: 0,
        }
    }
}

impl Default for wave_mesh {
    fn default() -> Self {
        Self {
            size: 0,
            vertices: wave_points { format: WAVE_FLOAT3, ..wave_points::default() },
            indices: ptr::null(),
            triangle_count: 0,
            index_size: 4,
            proxy: WAVE_PROXY_AUTO,
            proxy_triangles: Repair::default().triangles,
            below: WAVE_UNSET,
        }
    }
}

impl wave_mesh {
    /// # Safety
    /// The arrays are as the mesh says.
    pub(crate) unsafe fn to_core(self, axes: Axes) -> Result<(Mesh, Repair)> {
        let proxy = choose("proxy", self.proxy, &[Proxy::Auto, Proxy::Always, Proxy::Never])?;
        let mut repair = Repair::default().proxy(proxy).triangles(self.proxy_triangles);
        repair.below = given_length(self.below, axes.inward());
        Mesh::check_size(self.triangle_count)?;
        let (first, count) = (self.indices, self.triangle_count);
        // SAFETY: the caller's promise.
        let (vertices, triangles) = unsafe {
            let triangles: Vec<[u32; 3]> = match self.index_size {
                2 => read_slice::<[u16; 3]>(first.cast(), count, "indices")?
                    .iter()
                    .map(|t| t.map(u32::from))
                    .collect(),
                4 => read_slice(first.cast(), count, "indices")?.to_vec(),
                other => {
                    return Err(Failure::value(format_args!(
                        "index_size must be 2 or 4, got {other}"
                    )));
                }
            };
            (
                Points::new(self.vertices, axes, "vertices")?.to_vec(3 * limits::TRIANGLES)?,
                triangles,
            )
        };
        let triangles =
            triangles.into_iter().map(|triangle| with_winding(triangle, axes)).collect();
        Ok((Mesh::new(vertices, triangles)?, repair))
    }
}
