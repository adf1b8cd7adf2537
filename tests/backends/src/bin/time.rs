//! Times the water at 1080p through wgpu and through each back end. It saves their pictures in a
//! folder, if one is named.

use std::path::PathBuf;

use backends::{Case, Scenery, draw_with_program, draw_with_wgpu};

fn main() {
    let folder = std::env::args_os().nth(1).map(PathBuf::from);
    for preset in ["ocean", "island", "river"] {
        let (size, has_boat) = ([1920, 1080], preset == "ocean");
        let scenery =
            Scenery::new(Case { size, has_boat, frames: 200, is_timed: true, ..Case::new(preset) });
        let baseline = draw_with_wgpu(&scenery);
        let others = ["vulkan", "gl43", "gl33"].map(|api| (api, draw_with_program(&scenery, api)));
        for (api, drawn) in
            [("wgpu", &baseline)].into_iter().chain(others.iter().map(|(api, drawn)| (*api, drawn)))
        {
            let (gpu, planning) = (drawn.gpu_milliseconds, drawn.planning_milliseconds);
            let (ratio, difference) =
                (gpu / baseline.gpu_milliseconds, drawn.difference(&baseline)[0]);
            println!(
                "{preset:7}{api:7}GPU {gpu:.2} ms, {ratio:.2}×; planning {planning:.3} ms; differs by {difference:.2}/255"
            );
            if let Some(folder) = &folder {
                drawn.picture.save(folder.join(format!("{preset}-{api}.jpg"))).unwrap();
            }
        }
    }
}
