//! A hull with its mass.

use crate::describe;
use crate::error::{Error, Result};
use crate::input::{Fields, Input};
use crate::output::frozen;
use crate::types::HullDesc;
use wasm_bindgen::prelude::*;
use wave_core::float::{self, Weight};
use wave_core::glam::{DMat3, DVec3};
use wave_core::limits;
use wave_core::mesh::{Mesh, Repair, Solid};

/// A shape that floats, with its weight and its fittings. Its bow points along +X. Any number of
/// bodies may share one.
#[wasm_bindgen]
pub struct Hull {
    /// A body of this hull, at rest at the origin.
    pub(crate) body: float::Body,
    warnings: Vec<String>,
}

#[wasm_bindgen]
impl Hull {
    /// Builds a hull. A mesh's seams are welded and its holes closed.
    #[wasm_bindgen(constructor)]
    pub fn new(desc: HullDesc) -> Result<Hull> {
        let (shape, weight, centre, inertia, desc) =
            Input::new("the hull", desc).argument(|fields| {
                let (shape, weight) = (shape(fields)?, weight(fields)?);
                let centre = fields.optional("centreOfMass", Input::vector)?;
                Ok((
                    shape,
                    weight,
                    centre,
                    fields.optional("inertia", Input::vector)?,
                    settings(fields)?,
                ))
            })?;
        let mut warnings = Vec::new();
        let solid = match exactly_one("box, sphere, capsule and mesh", shape)? {
            Shape::Solid(solid) => solid,
            Shape::Mesh(mesh) => {
                let (solid, diagnosis) = Solid::repair(&mesh, &Repair::default())?;
                warnings.extend(diagnosis.proxy.map(|_| diagnosis.to_string()));
                solid
            }
        };
        let hull = float::Hull::new(&solid, &desc)?;
        let mut mass = hull.mass(exactly_one("mass, density and draft", weight)?)?;
        mass.centre = centre.unwrap_or(mass.centre);
        mass.inertia = inertia.map_or(mass.inertia, DMat3::from_diagonal);
        warnings.extend(hull.warning(&mass)?.map(|warning| warning.to_string()));
        Ok(Self { body: float::Body::new(hull, mass), warnings })
    }

    /// In kilograms.
    #[wasm_bindgen(getter)]
    pub fn mass(&self) -> f64 {
        self.body.mass.mass
    }

    /// In the body's frame.
    #[wasm_bindgen(getter, js_name = centreOfMass, unchecked_return_type = "Readonly<Vec3>")]
    pub fn centre_of_mass(&self) -> JsValue {
        frozen(&self.body.mass.centre.to_array())
    }

    /// The nine numbers of the inertia tensor about the centre of mass, in kg·m².
    #[wasm_bindgen(getter, js_name = inertiaTensor, unchecked_return_type = "readonly number[]")]
    pub fn inertia_tensor(&self) -> JsValue {
        frozen(&self.body.mass.inertia.to_cols_array())
    }

    /// What it displaces when fully submerged, in m³.
    #[wasm_bindgen(getter)]
    pub fn volume(&self) -> f64 {
        self.body.hull.volume()
    }

    /// Sentences which say that a proxy replaced its mesh, or that it will sink or capsize.
    #[wasm_bindgen(getter)]
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }
}

enum Shape {
    Solid(Solid),
    Mesh(Mesh),
}

fn exactly_one<T, const N: usize>(keys: &str, given: [Option<T>; N]) -> Result<T> {
    let mut given = given.into_iter().flatten();
    match (given.next(), given.next()) {
        (Some(one), None) => Ok(one),
        _ => Err(Error::of_type(&format!("the hull must have exactly one of {keys}"))),
    }
}

fn shape(fields: &mut Fields) -> Result<[Option<Shape>; 4]> {
    let capsule = |fields: &mut Fields| {
        Ok(Solid::capsule(fields.get("radius")?.number()?, fields.get("length")?.number()?)?)
    };
    Ok([
        fields.optional("box", |size| Ok(Solid::cuboid(size.vector()?)?))?.map(Shape::Solid),
        fields.optional("sphere", |radius| Ok(Solid::sphere(radius.number()?)?))?.map(Shape::Solid),
        fields.optional("capsule", |input| input.object(capsule))?.map(Shape::Solid),
        fields.optional("mesh", |input| input.object(mesh))?.map(Shape::Mesh),
    ])
}

fn mesh(fields: &mut Fields) -> Result<Mesh> {
    let vertices = fields.get("vertices")?.rows(3 * limits::TRIANGLES)?;
    let indices = fields.get("indices")?;
    let triangles: Vec<[f64; 3]> = indices.rows(limits::TRIANGLES)?;
    if let Some(&wrong) =
        triangles.as_flattened().iter().find(|&&index| f64::from(index as u32) != index)
    {
        return Err(Input::new("mesh.indices", wrong).out_of_range("whole numbers from 0"));
    }
    let triangles = triangles.into_iter().map(|corners| corners.map(|index| index as u32));
    Ok(Mesh::new(vertices.into_iter().map(DVec3::from).collect(), triangles.collect())?)
}

fn weight(fields: &mut Fields) -> Result<[Option<Weight>; 3]> {
    Ok([
        fields.optional("mass", Input::number)?.map(Weight::Mass),
        fields.optional("density", Input::number)?.map(Weight::Density),
        fields.optional("draft", Input::number)?.map(Weight::Draft),
    ])
}

fn settings(fields: &mut Fields) -> Result<float::HullDesc> {
    let mut desc: float::HullDesc = fields.settings()?;
    desc.physics = describe::physics(fields)?.unwrap_or(desc.physics);
    desc.coefficients = fields.settings()?;
    desc.propellers = fields.objects("propellers", limits::FITTINGS, Fields::settings)?;
    desc.foils = fields.objects("foils", limits::FITTINGS, Fields::settings)?;
    Ok(desc)
}
