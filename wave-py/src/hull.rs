//! A hull with its mass. It is made from the text of a scene with one body, and pickles as that.

use crate::error::{Error, Result};
use crate::files::parse;
use bytemuck::cast_slice;
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use std::sync::Arc;
use wave_core::float::{Body, Hydrostatics};
use wave_core::glam::{DQuat, DVec3};
use wave_core::mesh::Mesh;
use wave_io::body::{BodyDesc, Shape, Simulation};
use wave_io::mesh::MeshFile;

/// Flat arrays of vertices and of triangles.
type Arrays<'py> = (Bound<'py, PyArray1<f64>>, Bound<'py, PyArray1<u32>>);

fn arrays<'py>(py: Python<'py>, vertices: &[DVec3], triangles: &[[u32; 3]]) -> Arrays<'py> {
    let triangles = PyArray1::from_slice(py, triangles.as_flattened());
    (PyArray1::from_slice(py, cast_slice(vertices)), triangles)
}

#[pyclass(frozen, module = "trochoid._trochoid")]
pub struct Hull {
    pub body: Body,
    pub desc: BodyDesc,
    /// Repairs, and warnings that it will sink or capsize.
    #[pyo3(get)]
    notes: Vec<String>,
}

#[pymethods]
impl Hull {
    /// `mesh` stands in for the model file that the text names.
    #[new]
    fn new(
        py: Python<'_>,
        text: &str,
        mesh: Option<(PyReadonlyArray1<'_, f64>, PyReadonlyArray1<'_, u32>)>,
    ) -> Result<Self> {
        let mesh = mesh.map(|(vertices, triangles)| -> Result<_> {
            let vertices = vertices.as_slice()?.as_chunks().0.iter().map(|&v| DVec3::from(v));
            Ok(Mesh::new(vertices.collect(), triangles.as_slice()?.as_chunks().0.to_vec())?)
        });
        let mesh = mesh.transpose()?;
        py.detach(|| {
            let mut scene = parse(text)?;
            let [desc] = &mut scene.bodies[..] else {
                return Err(Error::value("a hull must be one body"));
            };
            desc.hull.mesh = match (mesh, desc.hull.shape.as_ref().unwrap_or(&desc.shape)) {
                (None, Shape::Mesh(path, import)) if desc.hull.probes.is_empty() => {
                    Some(MeshFile::load(path, *import)?.mesh(&desc.hull.exclude)?)
                }
                (mesh, _) => mesh,
            }
            .map(Arc::new);
            let calm = wave_core::Sea::new(&Default::default())?;
            let mut built = Simulation::new(&scene, &calm, 0.0, 1.0).map_err(Error::of_own_text)?;
            let notes = built.notes().iter().map(|note| note.replacen("body 1: ", "", 1)).collect();
            Ok(Self { body: built.bodies.remove(0), desc: scene.bodies.remove(0), notes })
        })
    }

    /// The triangles that it was made from, if it came from a file or from arrays.
    fn source<'py>(&self, py: Python<'py>) -> Option<Arrays<'py>> {
        self.desc.hull.mesh.as_ref().map(|mesh| arrays(py, mesh.vertices(), mesh.triangles()))
    }

    fn mesh<'py>(&self, py: Python<'py>) -> Arrays<'py> {
        let hull = &self.body.hull;
        arrays(py, &hull.points().collect::<Vec<_>>(), hull.triangles())
    }

    /// Volume and bounds.
    fn size(&self) -> (f64, [[f64; 3]; 2]) {
        (self.body.hull.volume(), self.body.hull.bounds().map(|corner| corner.to_array()))
    }

    /// Mass, centre of mass and inertia.
    fn mass(&self) -> (f64, [f64; 3], [[f64; 3]; 3]) {
        let mass = self.body.mass;
        (mass.mass, mass.centre.to_array(), mass.inertia.to_cols_array_2d())
    }

    /// The height of its origin when it floats upright.
    fn upright(&self) -> Result<Option<f64>> {
        Ok(self.body.hull.upright(&self.body.mass)?.map(|upright| upright.height))
    }

    /// In the layout of `Hydrostatics` in `_results.py`, with NaN for what there is none of.
    fn hydrostatics(&self, position: [f64; 3], rotation: [f64; 4]) -> Result<Vec<f64>> {
        let (position, rotation) = (DVec3::from(position), DQuat::from_array(rotation));
        let found = self.body.hull.hydrostatics(position, rotation)?;
        let Hydrostatics { displaced_volume, draft, wetted_area, waterplane_area, .. } = found;
        let centre = position + rotation.normalize() * self.body.mass.centre;
        let parts: [&[f64]; 6] = [
            &[displaced_volume, draft, wetted_area, waterplane_area],
            &found.centre_of_buoyancy.unwrap_or(DVec3::NAN).to_array(),
            &found.centre_of_flotation.unwrap_or(DVec3::NAN).to_array(),
            &found.waterplane_moments,
            &found.metacentric_heights(centre.y).unwrap_or([f64::NAN; 2]),
            found.added_mass.as_flattened(),
        ];
        Ok(parts.concat())
    }

    fn righting_arm(&self, heel: f64) -> Result<f64> {
        Ok(self.body.hull.righting_arm(&self.body.mass, heel)?.unwrap_or(f64::NAN))
    }
}
