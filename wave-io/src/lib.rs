//! Files to core types: scenes, presets, buoy records and meshes.
