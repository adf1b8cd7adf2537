//! The largest files that are read. Larger ones are refused before they are parsed.

/// A scene file, in bytes.
pub const SCENE_BYTES: u64 = 1 << 20;

/// A buoy file once unpacked, in bytes. A year of half-hourly records is about 6 MiB.
pub const BUOY_BYTES: u64 = 64 << 20;

/// Rows in a buoy file: about 30 years of half-hourly records.
pub const BUOY_ROWS: usize = 1 << 19;

/// A CSV of frequency and density, in bytes.
pub const SPECTRUM_BYTES: u64 = 16 << 20;

/// Densities in the measured spectra of all a scene's changes of weather. A change that keeps a
/// spectrum counts it again.
pub const WEATHER_DENSITIES: usize = 1 << 23;

/// Spectra in a scene's changes of weather that are read from a file.
pub const WEATHER_FILES: usize = 1024;

/// A CSV of points, in bytes: about 25 million points with every digit.
pub const POINTS_BYTES: u64 = 1 << 30;

/// One line of a CSV, in bytes.
pub const CSV_LINE_BYTES: usize = 1 << 20;

/// A side of a height map, a foam pattern, a ramp or a panorama, in pixels.
pub const IMAGE_SIDE: u32 = 8192;

/// The file of an image or a height map, in bytes.
pub const IMAGE_BYTES: u64 = 1 << 30;

/// The `.prj` or `.aux.xml` file of an ESRI ASCII grid, in bytes.
pub const PRJ_BYTES: u64 = 1 << 20;

/// A saved bake, in bytes.
pub const BAKE_BYTES: u64 = 1 << 30;

/// Props in a scene.
pub const PROPS: usize = 4096;

/// Lights in a scene.
pub const LIGHTS: usize = 4096;

/// Triangles in all the props that are part of a scene's bed. The most props fit, as rocks.
pub const BED_TRIANGLES: usize = 40_000_000;

/// Models that a scene's scatters place, in all.
pub const SCATTERED: usize = 65_536;

/// A side of an image of noise, in pixels.
pub const NOISE_SIDE: u32 = 1024;

/// A model file, or a texture that it names, in bytes. Two million triangles of text STL fit.
pub const MESH_BYTES: u64 = 640 << 20;

/// Vertices in a glTF scene, counting every instance. Each instance also counts as one.
pub const MESH_VERTICES: usize = 8_000_000;

/// Corners of one concave face.
pub const CONCAVE_CORNERS: usize = 65_536;

/// Joints in one glTF skin.
pub const JOINTS: usize = 65_536;

/// A glTF scene's vertices, each times its weighted morph targets and its sets of four joints.
pub const DEFORMATIONS: usize = 32_000_000;

/// One model's textures, in bytes: their files, and four bytes a texel. The rest are left out.
pub const TEXTURE_BYTES: u64 = 2 << 30;

/// Bodies in a scene.
pub const BODIES: usize = 16_384;

/// Different hulls of physics 2 in a scene. Each takes some tens of milliseconds to build.
pub const HULLS: usize = 1024;

/// How far a scene's bodies are run in one go to reach a picture's time, in seconds.
pub const RUN_IN: f64 = 86_400.0;
