//! `trochoid hull`.

use super::outline;
use crate::{output, values};
use anyhow::{Context, Result};
use serde_json::{Value, json};
use std::io::Write;
use std::path::PathBuf;
use wave_core::float::{Hull, HullDesc, Hydrostatics, MassProperties, Weight};
use wave_core::glam::{DQuat, DVec3};
use wave_core::mesh::{Diagnosis, Proxy, Repair, Solid};
use wave_core::{WATER_DENSITY, limits};
use wave_io::mesh::{FileUp, Import, MeshFile};

/// Degrees between the points of the righting-arm curve.
const HEEL_STEP: usize = 10;

/// Diagnoses a mesh, and gives its hydrostatics in flat water at y = 0
///
/// The displaced volume, the centre of buoyancy and the waterplane are for the given pose, in the
/// world's frame. Stability is for the hull floating upright at the given weight, or else at the
/// weight that it displaces in that pose. Units are metres, kilograms and degrees.
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// An OBJ, STL, glTF or GLB file
    mesh: PathBuf,
    /// Where the mesh's origin is
    #[arg(long, value_name = "X,Y,Z", default_value = "0,0,0")]
    #[arg(value_parser = values::numbers::<3>, allow_hyphen_values = true)]
    position: [f64; 3],
    /// Its rotation, as a quaternion
    #[arg(long, value_name = "X,Y,Z,W", default_value = "0,0,0,1")]
    #[arg(value_parser = values::numbers::<4>, allow_hyphen_values = true)]
    rotation: [f64; 4],
    /// Metres to one of the file's units
    #[arg(long, default_value_t = 1.0)]
    scale: f64,
    /// The axis that points up in the file
    #[arg(long, value_parser = values::choice(FileUp::ALL), default_value = "y", ignore_case = true)]
    up: FileUp,
    /// Leave out the parts of this name; * stands for any text
    #[arg(long, value_name = "PART")]
    exclude: Vec<String>,
    /// Leave out all that lies above this height
    #[arg(long, value_name = "Y")]
    below: Option<f64>,
    /// When a closed proxy stands in for the mesh
    #[arg(long, value_parser = values::choice(Proxy::ALL), default_value = "auto", ignore_case = true)]
    proxy: Proxy,
    /// The body's mass
    #[arg(long, value_name = "KG", group = "weight")]
    mass: Option<f64>,
    /// Or its mass over the hull's volume
    #[arg(long, value_name = "KG/M3", group = "weight")]
    density: Option<f64>,
    /// Or how deep it floats
    #[arg(long, value_name = "M", group = "weight")]
    draft: Option<f64>,
    /// Its centre of mass in its own frame [default: as high as the hull's centroid]
    #[arg(long, value_name = "X,Y,Z", value_parser = values::numbers::<3>, allow_hyphen_values = true)]
    centre_of_mass: Option<[f64; 3]>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    fn import(&self) -> Import {
        Import::default().scale(self.scale).up(self.up)
    }

    fn repair(&self) -> Repair {
        let repair = Repair::default().proxy(self.proxy);
        self.below.map_or(repair, |height| repair.below(height))
    }

    /// `None` if no weight was given and the hull displaces next to nothing.
    fn mass(&self, hull: &Hull, displaced: f64) -> Result<Option<MassProperties>> {
        let given = self
            .mass
            .map(Weight::Mass)
            .or(self.density.map(Weight::Density))
            .or(self.draft.map(Weight::Draft));
        let mass = match given {
            Some(weight) => Some(hull.mass(weight)?),
            None => hull.mass(Weight::Mass(WATER_DENSITY * displaced)).ok(),
        };
        Ok(mass.map(|mass| MassProperties {
            centre: self.centre_of_mass.map_or(mass.centre, DVec3::from),
            ..mass
        }))
    }
}

pub fn run(args: Args) -> Result<()> {
    let file = MeshFile::load(&args.mesh, args.import())?;
    output::warn(&file.warnings());
    let (solid, diagnosis) = Solid::repair(&file.mesh(&args.exclude)?, &args.repair())
        .with_context(|| args.mesh.display().to_string())?;
    // Flat water needs no subdivision, and a few poses are cheap enough for the full mesh.
    let unsimplified =
        HullDesc::default().triangles(solid.mesh().triangles().len().clamp(12, limits::TRIANGLES));
    let hull = Hull::new(&solid, &unsimplified)?;
    let (position, rotation) = (DVec3::from(args.position), DQuat::from_array(args.rotation));
    let posed = hull.hydrostatics(position, rotation)?;
    let mass = args.mass(&hull, posed.displaced_volume)?;
    let centre = mass.map_or(solid.centroid(), |mass| mass.centre);

    let report = json!({
        "diagnosis": describe(&diagnosis),
        "parts": file.parts(),
        "bounds": hull.bounds().map(|corner| corner.to_array()),
        "volume": solid.volume(),
        "area": solid.area(),
        "centroid": solid.centroid().to_array(),
        "displaced_volume": posed.displaced_volume,
        "centre_of_buoyancy": posed.centre_of_buoyancy.map(|point| point.to_array()),
        "draft": posed.draft,
        "wetted_area": posed.wetted_area,
        "waterplane": waterplane(&posed),
        "metacentric_heights": posed.metacentric_heights((position + rotation.normalize() * centre).y),
        "stability": mass.map(|mass| stability(&hull, &mass)).transpose()?,
    });
    output::print(|out| {
        if args.json { writeln!(out, "{report:#}") } else { outline::print(out, &report, 0) }
    })
}

fn describe(diagnosis: &Diagnosis) -> Value {
    json!({
        "summary": diagnosis.to_string(),
        "is_proxy": diagnosis.proxy.is_some(),
        "triangles": diagnosis.triangles,
        "welded_vertices": diagnosis.welded_vertices,
        "collapsed_triangles": diagnosis.collapsed_triangles,
        "repeated_triangles": diagnosis.repeated_triangles,
        "flipped_triangles": diagnosis.flipped_triangles,
        "open_edges": diagnosis.open_edges,
        "branching_edges": diagnosis.branching_edges,
        "solid_triangles": diagnosis.solid_triangles,
        "pieces": diagnosis.pieces,
    })
}

fn waterplane(posed: &Hydrostatics) -> Value {
    json!({
        "area": posed.waterplane_area,
        "centre": posed.centre_of_flotation.map(|point| point.to_array()),
        "moments": posed.waterplane_moments,
    })
}

fn stability(hull: &Hull, mass: &MassProperties) -> Result<Value> {
    let (upright, warning) = (hull.upright(mass)?, hull.warning(mass)?);
    warning.iter().for_each(|warning| output::note(format_args!("warning: {warning}")));
    let mut arms = Vec::new();
    for heel in (0..=180).step_by(HEEL_STEP).map(f64::from) {
        arms.extend(hull.righting_arm(mass, heel)?.map(|arm| [heel, arm]));
    }
    Ok(json!({
        "mass": mass.mass,
        "centre_of_mass": mass.centre.to_array(),
        "inertia": mass.inertia.to_cols_array_2d(),
        "floats_upright": warning.is_none(),
        "draft": upright.map(|upright| upright.hydrostatics.draft),
        "metacentric_heights": upright.map(|upright| upright.metacentric_heights),
        "righting_arms": arms,
    }))
}
