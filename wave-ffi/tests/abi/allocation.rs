//! A frame's work allocates nothing.

use crate::*;
use trochoid::body::*;
use trochoid::geometry::*;
use trochoid::places::*;
use trochoid::query::*;
use trochoid::shader::*;
use trochoid::surface::*;

#[test]
fn queries_steps_and_uploads_allocate_nothing() {
    const COUNT: usize = 300;
    let (sea, surface, body) = handles();
    let places: [[f32; 3]; COUNT] = std::array::from_fn(|i| [0.2 * i as f32 - 30.0, 0.0, -3.0]);
    let points =
        wave_points { first: places.as_ptr().cast(), count: COUNT, stride: 0, format: WAVE_FLOAT3 };
    let (mut samples, mut waters) = ([wave_sample::init(); COUNT], [wave_water::init(); COUNT]);
    let (mut heights, mut vectors) = ([0.0; COUNT], [wave_vec3::default(); COUNT]);
    let (mut bodies, mut loads) = ([body; 3], [wave_load::init(); 3]);
    let (mut table, mut anchor) = (vec![0; 8 * WAVE_TABLE_ROWS], wave_anchor::init());
    let (step, point) = (wave_step { seconds: 0.02, ..wave_step::init() }, wave_vec2::default());
    let (above, down) =
        (wave_vec3 { y: 9.0, ..Default::default() }, wave_vec3 { x: 1.0, y: -1.0, z: 0.0 });
    // SAFETY: the handles are live.
    let (scratch, hull) =
        unsafe { (&mut *got(|out| wave_scratch_create(out)), body.hull.as_ref()) };
    ok(wave_scratch_reserve(Some(scratch), hull, 3));

    // SAFETY: each output has room for its count.
    let counted = allocation_counter::measure(|| unsafe {
        for frame in 0..3 {
            ok(wave_surface_set(Some(surface), Some(sea), f64::from(frame)));
            let now = Some(&*surface);
            got(|out| wave_surface_height(now, point, out));
            got(|out| wave_surface_cast_ray(now, above, down, 99.0, out, samples.as_mut_ptr()));
            ok(wave_surface_sample(now, point, samples.as_mut_ptr()));
            ok(wave_surface_height_batch(now, points, heights.as_mut_ptr(), 0));
            ok(wave_surface_displacement_batch(now, points, vectors.as_mut_ptr(), 0));
            ok(wave_surface_sample_batch(now, points, samples.as_mut_ptr(), 0));
            ok(wave_surface_sample_rest_batch(now, points, samples.as_mut_ptr(), 0));
            ok(wave_surface_water_batch(now, points, waters.as_mut_ptr(), 0));
            ok(wave_bodies_load(now, bodies.as_ptr(), 3, &step, loads.as_mut_ptr(), Some(scratch)));
            ok(wave_bodies_step(
                now,
                bodies.as_mut_ptr(),
                3,
                0.02,
                loads.as_mut_ptr(),
                Some(scratch),
            ));
            ok(wave_surface_anchor(now, point, &mut anchor));
            ok(wave_surface_drop_waves_below(Some(surface), 2.0));
            ok(wave_surface_select_basin(Some(surface), 1));
            got(|count| wave_surface_table(Some(surface), table.as_mut_ptr(), table.len(), count));
        }
    });
    assert_eq!(counted.count_total, 0);
}
