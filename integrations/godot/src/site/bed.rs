//! The ground, from a height map and from meshes.

use crate::settings::{misplaced, warnings};
use crate::water::TrochoidWater;
use crate::{Result, convert};
use godot::classes::{Image, Mesh, MeshInstance3D, Texture2D, image::Format};
use godot::prelude::*;
use wave_core::glam::{DVec2, DVec3, Vec3Swizzles};
use wave_core::site::HeightMap;

/// The ground under and round the water, which makes shores and surf. It is a height map, the tops of
/// the meshes under this node, or both. It must be a child of a [TrochoidWater], and replaces its scene's bed.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct TrochoidBed {
    /// A [Texture2D] or an [Image], whose red is the height. It is centred on this node, and does not turn
    /// with it. Import it without lossy compression. An EXR file has finer steps than a PNG file.
    #[export]
    #[var(hint = RESOURCE_TYPE, hint_string = "Texture2D,Image")]
    height_map: Option<Gd<Resource>>,
    /// The height map's extent along X and Z, and in Y the height of white over black, in metres.
    #[export]
    #[init(val = Vector3::new(256.0, 32.0, 256.0))]
    size: Vector3,
    /// A node whose meshes are used in place of those under this one, such as an imported level.
    #[export]
    meshes: Option<Gd<Node3D>>,
    /// With no height map, the cells along the longer side of the meshes.
    #[export(range = (16.0, 2048.0))]
    #[init(val = 256)]
    resolution: u32,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for TrochoidBed {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(misplaced::<TrochoidWater>(&self.base()))
    }
}

impl TrochoidBed {
    fn placed_meshes(&self) -> Vec<(Gd<Mesh>, Transform3D)> {
        let own = self.meshes.clone().filter(Gd::is_instance_valid);
        let root = own.unwrap_or_else(|| self.base().clone()).upcast::<Node>();
        let below = root.find_children_ex("*").type_("MeshInstance3D").owned(false).done();
        let instances = below.iter_shared().chain([root]).filter_map(|node| node.try_cast().ok());
        let placed = |it: Gd<MeshInstance3D>| Some((it.get_mesh()?, super::placement(&it)));
        instances.filter_map(placed).collect()
    }

    /// Something that changes when the bed does, but for the contents of its meshes and its image.
    pub fn fingerprint(&self) -> VarArray {
        let meshes = self.placed_meshes().into_iter();
        let mut all = VarArray::from_iter(
            meshes.map(|(mesh, place)| varray![&mesh, mesh.get_aabb(), place].to_variant()),
        );
        all.extend_array(&varray![
            &self.height_map.to_variant(),
            self.size,
            self.resolution,
            super::placement(&self.base())
        ]);
        all
    }

    pub fn build(&self) -> Result<HeightMap> {
        let meshes = self.placed_meshes();
        let triangles = Vec::from_iter(
            meshes.iter().flat_map(|(mesh, place)| convert::triangles(mesh, *place)),
        );
        if let Some(map) = &self.height_map {
            return Ok(self.read(map)?.raised_by(triangles)?);
        }
        if triangles.is_empty() {
            return Err("it needs a height_map, or a MeshInstance3D under it".into());
        }
        if !(16..=2048).contains(&self.resolution) {
            return Err(
                format!("resolution must be from 16 to 2048, got {}", self.resolution).into()
            );
        }
        let corners = || triangles.as_flattened().iter().copied();
        let least = corners().fold(DVec3::MAX, DVec3::min).xz();
        let extent = corners().fold(DVec3::MIN, DVec3::max).xz() - least;
        let cells =
            (f64::from(self.resolution) * extent / extent.max_element()).round().max(DVec2::ONE);
        let size = cells.to_array().map(|cells| cells as usize + 1);
        Ok(HeightMap::from_triangles(triangles, size, least, extent)?)
    }

    fn read(&self, map: &Gd<Resource>) -> Result<HeightMap> {
        let of_texture = map.clone().try_cast::<Texture2D>().ok().and_then(|map| map.get_image());
        let image = of_texture.or(map.clone().try_cast::<Image>().ok()).filter(|it| !it.is_empty());
        let mut image = image
            .ok_or("height_map must be an image, or a texture that has one")?
            .duplicate_resource();
        image.decompress();
        image.clear_mipmaps();
        image.convert(Format::RF);
        let (centre, size) = (super::placement(&self.base()).origin, self.size);
        let heights = image.get_data().to_float32_array();
        let heights = heights.as_slice().iter().map(|red| centre.y + red * size.y).collect();
        let samples = [image.get_width(), image.get_height()].map(|side| side as usize);
        let extent = convert::horizontal(size);
        Ok(HeightMap::new(samples, heights, convert::horizontal(centre) - extent / 2.0, extent)?)
    }
}
