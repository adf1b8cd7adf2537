//! The images of a scene's look and sky. An input's first byte chooses the key that names the rest.

use crate::mutation::Rng;
use crate::properties::accepted;
use wave_io::{Scene, picture};

const KEYS: [&str; 6] = [
    "sky.cube = 'image'",
    "sky.cube = { right = 'image', left = 'image', top = 'image', bottom = 'image', front = 'image', back = 'image' }",
    "sky.panorama = 'image'",
    "look.detail.layer = [{ normal = 'image' }]",
    "look.detail.layer = [{ image = 'image' }]",
    "look.realistic.gloss = 'image'",
];

/// The scene is written back as itself, and what it reads is whole, finite and not negative.
pub fn check(input: &[u8]) -> bool {
    let Some((&key, bytes)) = input.split_first() else { return false };
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("image"), bytes).unwrap();
    let text = format!("format = 2\n{}", KEYS[usize::from(key) % KEYS.len()]);
    let Some(scene) = accepted(Scene::parse(&text, folder.path())) else { return false };
    assert!(Scene::parse(&scene.to_toml(), "").unwrap() == scene);
    let images = &scene.images;
    let skies = images.cube.iter().map(picture::cube_map);
    let mut skies = skies.chain(images.panorama.iter().map(picture::panorama)).map(accepted);
    let mut normals = images.normals.iter().flatten().map(picture::normal_map).map(accepted);
    skies.all(|sky| sky.inspect(|sky| assert_eq!(sky.check(), Ok(()))).is_some())
        && normals.all(|map| map.is_some())
}

/// A Radiance HDR file, which has no checksum to spoil.
fn radiance([width, height]: [u8; 2]) -> Vec<u8> {
    let header = format!("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {height} +X {width}\n");
    header
        .bytes()
        .chain((0..width * height).flat_map(|index| [120 + index, 128, 250, 128]))
        .collect()
}

/// Each key, and each layout of a cube map.
pub fn seeds() -> Vec<Vec<u8>> {
    let cubes = [[4, 3], [6, 1], [2, 12]].map(|size| (0, size));
    let seeds = cubes.into_iter().chain((1..KEYS.len() as u8).map(|key| (key, [3, 3])));
    seeds.map(|(key, size)| [vec![key], radiance(size)].concat()).collect()
}

/// Changes the key, a digit of the size, or a byte of a pixel.
pub fn mutate(input: &[u8], rng: &mut Rng) -> Vec<u8> {
    if input.is_empty() {
        return seeds().swap_remove(0);
    }
    let mut changed = input.to_vec();
    changed[rng.below(input.len())] = [0, 1, 2, 3, 4, 5, b'1', b'2', b'6', 255][rng.below(10)];
    changed
}
