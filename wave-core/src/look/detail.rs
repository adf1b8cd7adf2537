//! Waves too short for the mesh. They only shade.

use crate::Error;

super::choice! {
    /// Where ripples come from.
    DetailKind {
        /// Thousands of short waves that follow the wind.
        #[default]
        Waves "waves",
        /// Two scrolling layers of generated noise.
        Noise "noise",
        /// Two scrolling layers of your own height maps or normal maps.
        Maps "maps",
    }
}

super::choice! {
    /// Which way a normal map's green channel points in its image.
    Green {
        /// Towards the top row, as in OpenGL, glTF, Blender, Godot and Unity.
        #[default]
        Up "up",
        /// Towards the bottom row, as in DirectX and Unreal.
        Down "down",
    }
}

super::table! {
    /// A scrolling layer of noise, of a height map or of a normal map.
    Layer;
    numbers {
        /// Width of one tile.
        tile = 6.0, 0.05..=1000.0, "m";
        /// Height from black to white.
        height = 0.12, 0.0..=10.0, "m";
        /// How fast it scrolls.
        speed = 0.3, 0.0..=50.0, "m/s";
        /// Where it scrolls to: 0 along +X, 90 along +Z.
        direction = 20.0, -360.0..=360.0, "degrees";
        /// Scales the slopes of its normal map.
        normal_strength = 1.0, 0.0..=4.0, "";
    }
    colours {}
    others {
        /// Which way green points in its normal map: `"up"` as in OpenGL, Blender, Godot and Unity,
        /// or `"down"` as in DirectX and Unreal.
        green: Green = Green::Up;
    }
}

super::table! {
    /// Waves too short for the mesh. They only shade.
    Detail;
    numbers {
        /// Scales their slopes.
        strength = 1.0, 0.0..=4.0, "";
        /// How sharp the crests of waves under 10 m long are.
        chop = 1.0, 0.0..=2.0, "";
        /// A breeze that ripples the water even where the sea's own wind is lighter.
        least_wind = 0.0, 0.0..=30.0, "m/s";
        /// How patchy the ripples are, as under gusts.
        gusts = 0.5, 0.0..=1.0, "";
    }
    colours {}
    others {
        /// `"waves"` are ripples that follow the sea's wind. `"noise"` and `"maps"` are two scrolling
        /// layers, of generated noise or of your height maps and normal maps.
        kind: DetailKind = DetailKind::Waves;
        /// The two layers of noise or of maps.
        #[cfg_attr(feature = "serde", serde(rename = "layer"))]
        layers: [Layer; 2] = [Layer::default(), Layer { tile: 2.3, height: 0.04, speed: 0.2, direction: 130.0, ..Layer::default() }];
    }
}

impl Detail {
    pub(super) fn check(&self) -> Result<(), Error> {
        self.check_own()?;
        let mut layers = self.layers.iter().enumerate();
        layers.try_for_each(|(index, layer)| {
            layer.check_own().map_err(|error| error.within("layer", index))
        })
    }
}
