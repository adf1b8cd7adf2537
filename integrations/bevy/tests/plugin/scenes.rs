use crate::harness::start;
use bevy::prelude::*;
use bevy_trochoid::{Water, WaterScene, WaterSource};
use std::{fs, path::Path, thread, time::Duration};

fn update_until(app: &mut App, is_done: impl Fn(&World) -> bool) {
    let waited = (0..3000).find(|_| {
        thread::sleep(Duration::from_millis(10));
        app.update();
        is_done(app.world())
    });
    assert!(waited.is_some());
}

#[test]
fn a_scene_loads_with_its_map_and_reloads_and_a_faulty_one_changes_nothing() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("assets");
    fs::create_dir_all(folder.join("seas")).unwrap();
    fs::write(folder.join("seas/bed.asc"), "ncols 2\nnrows 2\ncellsize 5\n-1 -2\n-3 -4\n").unwrap();
    let write = |level: &str| {
        let text = format!("format = 2\nsea.level = {level}\nbed.file = 'bed.asc'");
        fs::write(folder.join("seas/bay.water.toml"), text).unwrap();
    };
    let mut app = App::new();
    let assets = AssetPlugin { file_path: folder.to_str().unwrap().into(), ..default() };
    app.add_plugins((MinimalPlugins, assets));
    let mut app = start(app);
    let server = app.world().resource::<AssetServer>().clone();
    let height = |world: &World| Some(world.get_resource::<Water>()?.height(Vec3::ZERO).unwrap());

    write("1.5");
    let scene = server.load::<WaterScene>("seas/bay.water.toml");
    app.insert_resource(WaterSource(scene.clone()));
    update_until(&mut app, |world| height(world) == Some(1.5));
    assert!(app.world().resource::<Water>().sea.site().is_some());

    write("2.5");
    server.reload("seas/bay.water.toml");
    update_until(&mut app, |world| height(world) == Some(2.5));

    write("'high'");
    server.reload("seas/bay.water.toml");
    update_until(&mut app, |_| server.load_state(&scene).is_failed());
    assert!(format!("{:?}", server.load_state(&scene)).contains("level"));
    assert_eq!(height(app.world()), Some(2.5));
}
