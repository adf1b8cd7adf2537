//! A hull with its mass.

use crate::error::{Error, Result};
use crate::workers::{run_interruptibly, run_jobs};
use crate::{scene, values};
use bytemuck::cast_slice;
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyMapping;
use std::sync::Arc;
use wave_core::float::{Body, Hydrostatics, RegularWave};
use wave_core::glam::{DQuat, DVec3};
use wave_core::mesh::Mesh;
use wave_io::Value;
use wave_io::body::{BodyDesc, Shape, SharedMesh};
use wave_io::mesh::{Import, MeshFile};

/// A pickle holds a hull as the text of a scene and a mesh. If the hull was made from arrays, the
/// text has this in place of a file's name.
const NO_FILE: &str = "<arrays>";

/// Flat arrays of vertices and of triangles.
type Arrays<'py> = (Bound<'py, PyArray1<f64>>, Bound<'py, PyArray1<u32>>);

fn arrays<'py>(py: Python<'py>, vertices: &[DVec3], triangles: &[[u32; 3]]) -> Arrays<'py> {
    let triangles = PyArray1::from_slice(py, triangles.as_flattened());
    (PyArray1::from_slice(py, cast_slice(vertices)), triangles)
}

type BorrowedArrays<'py> = (PyReadonlyArray1<'py, f64>, PyReadonlyArray1<'py, u32>);

fn mesh_of((vertices, triangles): BorrowedArrays<'_>) -> Result<Mesh> {
    let vertices = vertices.as_slice()?.as_chunks().0.iter().map(|&vertex| DVec3::from(vertex));
    Ok(Mesh::new(vertices.collect(), triangles.as_slice()?.as_chunks().0.to_vec())?)
}

#[pyclass(frozen, module = "trochoid._trochoid")]
pub struct Hull {
    pub body: Body,
    desc: BodyDesc,
    /// That its mesh was repaired, or that it will sink or capsize.
    #[pyo3(get)]
    warnings: Vec<String>,
}

impl Hull {
    /// Keeps the mesh of any model file, so that a pickle does not need the file.
    pub fn build(py: Python<'_>, desc: BodyDesc) -> Result<Self> {
        let calm = wave_core::Sea::new(&Default::default())?;
        run_interruptibly(py, move |_| {
            let mut desc = desc.clone();
            if let Shape::Mesh(path, import) = desc.hull.shape.as_ref().unwrap_or(&desc.shape)
                && desc.hull.mesh.is_none()
                && desc.hull.probes.is_empty()
            {
                let file = MeshFile::load(path, *import)?;
                desc.hull.mesh = Some(Arc::new(file.mesh(&desc.hull.exclude)?));
            }
            let (body, warnings) = desc.build(&calm.at(0.0)?)?;
            Ok(Self { body, desc, warnings })
        })?
    }

    /// Its description for drawing. If its model file is gone, the kept mesh is drawn instead.
    pub fn drawn(&self) -> BodyDesc {
        let mut desc = self.desc.clone();
        if let (Shape::Mesh(path, _), None) = (&desc.shape, &desc.hull.shape)
            && let Some(mesh) = desc.hull.mesh.take_if(|_| !path.is_file())
        {
            desc.shape = Shape::Triangles(SharedMesh::new(mesh));
        }
        desc
    }
}

#[pymethods]
impl Hull {
    /// `body` has the keys of a scene's `[[body]]`. `mesh` is its shape, if it has no other.
    #[new]
    fn new(body: &Bound<'_, PyMapping>, mesh: Option<BorrowedArrays<'_>>) -> Result<Self> {
        let mut values = values::table(body)?;
        if let Some(arrays) = mesh {
            values.merge(Value::table([("mesh", mesh_of(arrays)?.into())]));
        }
        let py = body.py();
        Self::build(py, run_interruptibly(py, move |_| BodyDesc::from_values(&values, ""))??)
    }

    /// What a pickle holds: a scene of this one body, and its mesh if it has one.
    fn save<'py>(&self, py: Python<'py>) -> (String, Option<Arrays<'py>>) {
        let (mut desc, mut mesh) = (self.desc.clone(), self.desc.hull.mesh.as_deref());
        if let Shape::Triangles(own) = &self.desc.shape {
            (desc.shape, mesh) = (Shape::Mesh(NO_FILE.into(), Import::default()), Some(&**own));
        }
        let mut scene = wave_io::Scene::default();
        scene.bodies.push(desc);
        (scene.to_toml(), mesh.map(|mesh| arrays(py, mesh.vertices(), mesh.triangles())))
    }

    /// The reverse of `save`.
    #[staticmethod]
    fn restore(py: Python<'_>, text: &str, mesh: Option<BorrowedArrays<'_>>) -> Result<Self> {
        let Ok([mut desc]) = <[_; 1]>::try_from(scene::read_text(text)?.bodies) else {
            return Err(Error::value("a pickled hull must be one body"));
        };
        desc.hull.mesh = mesh.map(mesh_of).transpose()?.map(Arc::new);
        Self::build(py, desc)
    }

    /// The hull's points and triangles, after repair and subdivision.
    fn mesh<'py>(&self, py: Python<'py>) -> Arrays<'py> {
        let hull = &self.body.hull;
        arrays(py, &hull.points().collect::<Vec<_>>(), hull.triangles())
    }

    fn physics(&self) -> u32 {
        self.body.hull.physics().number()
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

    /// In the layout of `Hydrostatics` in `_results.py`, with NaN for what the pose leaves undefined.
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

    /// For each period and direction, the amplitude and the phase of each motion.
    fn responses(
        &self,
        py: Python<'_>,
        waves: Vec<[f64; 2]>,
        amplitude: Option<f64>,
        depth: Option<f64>,
        threads: usize,
    ) -> Result<Vec<[[f64; 2]; 6]>> {
        let mut rows = vec![[[0.0; 2]; 6]; waves.len()];
        run_jobs(
            py,
            threads,
            waves.iter().zip(&mut rows),
            |scratch, (&[period, direction], row)| {
                let mut wave = RegularWave::new(period, direction);
                (wave.amplitude, wave.depth) = (amplitude, depth);
                *row = self.body.response(wave, scratch)?.map(|rao| [rao.amplitude, rao.phase]);
                Ok(())
            },
        )?;
        Ok(rows)
    }
}
