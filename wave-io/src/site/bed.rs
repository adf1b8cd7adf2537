//! The ground: a file or a plain, then landforms, then the tops of props.

use crate::map::HeightFile;
use crate::terrain::{Form, Ground};
use crate::{Error, Prop};
use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use wave_core::site::{Edge, HeightMap};

/// Cells along the longer side of a map that is given no size.
const CELLS: f64 = 512.0;

/// How a scene's ground is made. Props that are [part of the bed](Prop::bed) are added to it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Bed {
    /// Heights to start from.
    pub file: Option<HeightFile>,
    /// With no file, the height of a plain to start from, in metres. With neither, it is that of
    /// the lowest of the props.
    pub height: Option<f64>,
    /// With no file, the samples along X and Z. By default the longer side has 513.
    pub size: Option<[usize; 2]>,
    /// Where the first sample lies and how far off the last is, as (x, z) in metres. By default
    /// the map just covers the props.
    pub area: Option<[DVec2; 2]>,
    /// Landforms, laid in order.
    pub forms: Vec<Form>,
    /// Chooses their noise.
    pub seed: u32,
    /// What the ground does beyond the map.
    pub edge: Edge,
    /// Whether the map is drawn as terrain. It need not be where props show the ground.
    pub drawn: bool,
}

impl Bed {
    /// A plain at this height, drawn, from `origin` to `origin + extent`. All are in metres.
    pub fn plain(height: f64, origin: DVec2, extent: DVec2) -> Self {
        Self { height: Some(height), area: Some([origin, extent]), drawn: true, ..Self::default() }
    }

    pub(super) fn map(
        &self,
        props: &[Prop],
        progress: &mut dyn FnMut(f64),
    ) -> Result<HeightMap, Error> {
        let mut triangles = Vec::new();
        for (prop, number) in props.iter().zip(1..).filter(|(prop, _)| prop.bed) {
            add_triangles(prop, &mut triangles)
                .map_err(|e| e.reason_for(format_args!("prop {number}")))?;
        }
        let corners = triangles.as_flattened().iter().copied();
        let bounds = corners.clone().reduce(DVec3::min).zip(corners.reduce(DVec3::max));
        let missing =
            |key: &str| Error::new(format_args!("{key} is missing, and no prop has bed = true"));
        let covering = bounds.map(|(least, most)| [least.xz(), (most - least).xz()]);
        let [origin, extent] = self.area.or(covering).ok_or_else(|| missing("extent"))?;

        let mut map = match &self.file {
            Some(file) => file.load(origin, extent)?,
            None => {
                let lowest = bounds.map(|(least, _)| least.y);
                let height = self.height.or(lowest).ok_or_else(|| missing("height"))?;
                let cells = (CELLS * extent / extent.max_element()).round().max(DVec2::ONE);
                let size = self.size.unwrap_or(cells.to_array().map(|cells| cells as usize + 1));
                HeightMap::from_fn(size, origin, extent, |_| height).map_err(Error::new)?
            }
        };
        if !self.forms.is_empty() {
            let mut ground =
                Ground { size: map.size(), heights: map.heights().to_vec(), origin, extent };
            ground.sculpt(&self.forms, self.seed, progress);
            map =
                HeightMap::new(ground.size, ground.heights, origin, extent).map_err(Error::new)?;
        }
        map.raised_by(triangles).map_err(Error::new)
    }
}

fn add_triangles(prop: &Prop, triangles: &mut Vec<[DVec3; 3]>) -> Result<(), Error> {
    let rotation = prop.rotation.normalize();
    for part in prop.source.model()?.parts {
        let count = triangles.len() + part.indices.len() / 3;
        wave_core::mesh::Mesh::check_size(count).map_err(Error::new)?;
        let corner = |index: u32| {
            let local = Vec3::from(part.vertices[index as usize].position).as_dvec3();
            prop.position + rotation * (prop.scale * local)
        };
        triangles.extend(
            part.indices.as_chunks().0.iter().map(|corners: &[u32; 3]| corners.map(corner)),
        );
    }
    Ok(())
}
