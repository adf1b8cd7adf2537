//! The bed: a file or a plain, then landforms, then the tops of props.

use super::props::BedProps;
use crate::map::HeightFile;
use crate::terrain::{Form, Heightfield};
use crate::{Error, Scene};
use glam::{DVec2, Vec3Swizzles};
use wave_core::site::{Edge, HeightMap};

/// Cells along the longer side of a map that is given no size.
const CELLS: f64 = 512.0;

/// The description of a scene's ground. Props that are [part of the bed](crate::Prop::bed) are
/// added to it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Bed {
    /// A height map to start from.
    pub file: Option<HeightFile>,
    /// With no file, the height of a plain to start from, in metres. With neither, it is that of
    /// the lowest of the props.
    pub height: Option<f64>,
    /// With no file, the samples along X and Z. By default the longer side has 513.
    pub size: Option<[usize; 2]>,
    /// The origin and the extent: where the first sample lies and how far off the last is, as
    /// (x, z) in metres. By default the map just covers the props, or with none it has its file's
    /// extent and is centred.
    pub area: Option<[DVec2; 2]>,
    /// Landforms, applied in order.
    pub forms: Vec<Form>,
    /// The seed of their noise.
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

    /// Builds the bed of `scene`.
    pub(super) fn build(
        &self,
        scene: &Scene,
        progress: &mut dyn FnMut(f64),
    ) -> Result<HeightMap, Error> {
        let mut props = BedProps::new(scene);
        // The shares of the progress at which the props are measured, and the forms applied.
        let (measured, formed) = if props.is_empty() { (0.0, 1.0) } else { (0.25, 0.75) };
        let needs_bounds = self.area.is_none() || (self.file.is_none() && self.height.is_none());
        let bounds = match needs_bounds {
            true => props.bounds(&mut |done| progress(measured * done))?,
            false => None,
        };
        let make = |progress: &mut dyn FnMut(f64)| {
            let map = self.base(bounds)?;
            if self.forms.is_empty() {
                return Ok(map);
            }
            let (size, origin, extent) = (map.size(), map.origin(), map.extent());
            let mut field = Heightfield { size, heights: map.heights().to_vec(), origin, extent };
            drop(map);
            field.apply(&self.forms, self.seed, progress);
            HeightMap::new(size, field.heights, origin, extent).map_err(Error::new)
        };
        let map = make(&mut |done| progress(measured + (formed - measured) * done));
        let map = map.map_err(|error| {
            let key = error.message().split(' ').next().unwrap_or_default().to_owned();
            scene.blame_bed(error.reason_for("bed"), &[&key, "file"])
        })?;
        props.raise(map, &mut |done| progress(formed + (1.0 - formed) * done))
    }

    /// The file or the plain. `bounds` are those of the props.
    fn base(&self, bounds: Option<[glam::DVec3; 2]>) -> Result<HeightMap, Error> {
        let missing =
            |key: &str| Error::new(format_args!("{key} is missing, and no prop has bed = true"));
        let area = self.area.or(bounds.map(|[least, most]| [least.xz(), (most - least).xz()]));
        if let Some(file) = &self.file {
            let centred = || file.extent().map(|extent| [-extent / 2.0, extent]);
            let [origin, extent] = area.map_or_else(centred, Ok)?;
            return file.load(origin, extent);
        }
        let [origin, extent] = area.ok_or_else(|| missing("extent"))?;
        let lowest = bounds.map(|[least, _]| least.y);
        let height = self.height.or(lowest).ok_or_else(|| missing("height"))?;
        let cells = (CELLS * extent / extent.max_element()).round().max(DVec2::ONE);
        let size = self.size.unwrap_or(cells.to_array().map(|cells| cells as usize + 1));
        HeightMap::from_fn(size, origin, extent, |_| height).map_err(Error::new)
    }
}
