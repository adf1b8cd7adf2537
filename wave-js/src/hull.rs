//! A hull with its mass.

use crate::describe;
use crate::error::{Error, Result};
use crate::input::{Fields, Input};
use crate::output::frozen;
use crate::types::HullDesc;
use wasm_bindgen::prelude::*;
use wave_core::float::{self, Fitting, Weight};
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
                Ok((shape, weight, centre, fields.optional("inertia", inertia)?, settings(fields)?))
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
        mass.inertia = inertia.unwrap_or(mass.inertia);
        warnings.extend(hull.warning(&mass)?.map(|warning| warning.to_string()));
        let body = float::Body::new(hull, mass);
        body.check()?;
        Ok(Self { body, warnings })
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
    desc.fittings = fields.objects("fittings", limits::FITTINGS, fitting)?;
    desc.added_mass_matrix = fields.optional("addedMassMatrix", matrix)?;
    desc.damping_matrix = fields.optional("dampingMatrix", matrix)?;
    let curve =
        |list: &Input| list.list(limits::RESISTANCE_POINTS, |point| point.tuple("[speed, force]"));
    desc.resistance = fields.optional("resistance", curve)?.unwrap_or_default();
    Ok(desc)
}

fn fitting(fields: &mut Fields) -> Result<Fitting> {
    type Reader = fn(&mut Fields) -> Result<Fitting>;
    let kinds: [(&str, Reader); _] = [
        ("thruster", |fields| fields.settings().map(Fitting::Thruster)),
        ("foil", |fields| fields.settings().map(Fitting::Foil)),
        ("sail", |fields| fields.settings().map(Fitting::Sail)),
    ];
    fields.get("kind")?.choice(&kinds)?(fields)
}

fn matrix(input: &Input) -> Result<[[f64; 6]; 6]> {
    let numbers: [f64; 36] = input.tuple("36 numbers, row by row")?;
    Ok(std::array::from_fn(|row| numbers.as_chunks().0[row]))
}

fn inertia(input: &Input) -> Result<DMat3> {
    match input.tuple("") {
        Ok(tensor) => Ok(DMat3::from_cols_array(&tensor)),
        Err(_) => {
            Ok(DMat3::from_diagonal(input.tuple("[x, y, z], or the tensor's nine numbers")?.into()))
        }
    }
}
