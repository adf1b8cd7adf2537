// The terrain's map and settings.

struct TerrainUniform {
    // The position of the map's first sample. Heights are relative to its y.
    origin: vec3f,
    // Metres between samples.
    cell: f32,
    // The offset and scale from a position to the draped texture's UV.
    drape: vec4f,
    // As in `tiles.rs`.
    eye_height: f32,
    // As in `heights.rs`.
    sink: f32,
    floor: f32,
    // The settings, with the cliff in radians and the snow line from the eye.
    beach: f32,
    cliff: f32,
    snow_line: f32,
    tile: f32,
    kind: u32,
    has_drape: u32,
    // The sea's level.
    sea: f32,
}
