// Bad input gets a status and a message that names it, and nothing is written.
#include "check.h"

static const char WAVE[] = "[sea]\nwave = [{wavelength = 20, amplitude = 0.5}]";

void bad_seas(void) {
    wave_sea *good = sea_of(WAVE), *sea = good;
    const uint64_t hash = hash_of(good);
    wave_sea_desc desc = WAVE_SEA_DESC_INIT, zeroed = {0};
    wave_wave waves[2] = {WAVE_WAVE_INIT, WAVE_WAVE_INIT};
    wave_spectrum spectrum = WAVE_SPECTRUM_INIT;
    REFUSED(wave_sea_create(NULL, NULL, &sea), NULL, "desc must not be NULL");
    REFUSED(wave_sea_create(&desc, NULL, NULL), NULL, "sea must not be NULL");
    REFUSED(wave_sea_create(&zeroed, NULL, &sea), SIZE, "_INIT");
    zeroed.size = sizeof zeroed + 8;
    REFUSED(wave_sea_create(&zeroed, NULL, &sea), SIZE, "newer than the library");
    REFUSED(wave_sea_create(&desc, &(wave_axes){2, 0, 1}, &sea), VALUE, "up must");
    REFUSED(wave_sea_create(&desc, &(wave_axes){0, 7, 1}, &sea), VALUE, "handedness must");
    REFUSED(wave_sea_create(&desc, &(wave_axes){0, 0, 0}, &sea), VALUE, "unit must");
    desc.depth = NAN;
    REFUSED(wave_sea_create(&desc, NULL, &sea), VALUE, "depth must");
    desc.depth = WAVE_UNSET, desc.wave_count = 2;
    REFUSED(wave_sea_create(&desc, NULL, &sea), NULL, "waves must");
    desc.waves = waves, waves[0].wavelength = waves[1].wavelength = 9, waves[0].amplitude = 1, waves[1].amplitude = -1;
    REFUSED(wave_sea_create(&desc, NULL, &sea), VALUE, "wave 2: amplitude must be from 0 to 50 m, got -1");
    waves[1].size = 0;
    REFUSED(wave_sea_create(&desc, NULL, &sea), SIZE, "waves 2: size");
    desc.wave_count = SIZE_MAX;
    REFUSED(wave_sea_create(&desc, NULL, &sea), VALUE, "waves must number at most 256");
    desc.wave_count = 0, desc.spectra = &spectrum, desc.spectrum_count = 1, spectrum.kind = 9;
    REFUSED(wave_sea_create(&desc, NULL, &sea), VALUE, "spectrum 1: kind");
    spectrum.kind = WAVE_SPECTRUM_TABLE, spectrum.row_count = 3;
    REFUSED(wave_sea_create(&desc, NULL, &sea), NULL, "spectrum 1: frequency");

    REFUSED(wave_sea_open("no such scene", NULL, &sea), FILE, "the presets are");
    REFUSED(wave_sea_open("\xff", NULL, &sea), VALUE, "name must be UTF-8");
    REFUSED(wave_sea_open(NULL, NULL, &sea), NULL, "name");
    REFUSED(wave_sea_parse("format = 1\n[sea]\nlevle = 1", NULL, NULL, &sea), VALUE, "line 3");

    uint8_t bytes[512];
    size_t count;
    OK(wave_sea_to_bytes(good, bytes, sizeof bytes, &count));
    for (size_t cut = 0; cut < count; cut++) CHECK(wave_sea_from_bytes(bytes, cut, NULL, &sea) == WAVE_ERROR_VALUE);
    REFUSED(wave_sea_from_bytes(NULL, 5, NULL, &sea), NULL, "bytes");
    CHECK(wave_sea_apply_message(good, bytes, count) == WAVE_ERROR_VALUE);

    wave_change change = WAVE_CHANGE_INIT;
    REFUSED(wave_sea_change(good, &change), NULL, "target");
    change.target_sea = good;
    REFUSED(wave_sea_change(good, &change), VALUE, "duration");
    REFUSED(wave_sea_encode_change(good, &change, NULL, 0, &count), VALUE, "duration");
    change.target = &desc;
    REFUSED(wave_sea_change(good, &change), VALUE, "target or target_sea");
    REFUSED(wave_sea_change(NULL, &change), NULL, "sea");
    REFUSED(wave_sea_forget_before(good, NAN), VALUE, "time");
    CHECK(sea == good && hash_of(good) == hash);
    wave_sea_destroy(good), wave_sea_destroy(NULL), wave_surface_destroy(NULL), wave_hull_destroy(NULL);
    wave_scene_destroy(NULL), wave_scratch_destroy(NULL);
}

void bad_queries(void) {
    enum { N = 200 };
    wave_sea *sea = sea_of(WAVE);
    wave_surface *surface = surface_of(WAVE, 1);
    wave_vec2 points[N] = {{0, 0}};
    struct { double heights[N]; wave_vec3 moved[N]; wave_sample samples[N]; wave_water water; } out, before;
    memset(&out, 0x5A, sizeof out);
    out.samples[0].size = sizeof(wave_sample), out.water.size = sizeof(wave_water);
    before = out;

    // The fault lies past the first chunk of a batch.
    const wave_points all = {points, N, 0, WAVE_DOUBLE2};
    const double faults[] = {NAN, INFINITY, -2e9};
    for (size_t i = 0; i < COUNT(faults); i++) {
        const wave_vec2 bad = points[N - 1] = (wave_vec2){1, faults[i]};
        const wave_vec3 worse = {1, faults[i], 2}, down = {0, -1, 0};
        REFUSED(wave_surface_height_batch(surface, all, out.heights, 0), VALUE, "points: point 200 must");
        REFUSED(wave_surface_height_batch(surface, all, &out.moved[0].y, sizeof(wave_vec3)), VALUE, "point 200");
        REFUSED(wave_surface_displacement_batch(surface, all, out.moved, 0), VALUE, "point 200");
        REFUSED(wave_surface_sample_batch(surface, all, out.samples, 0), VALUE, "point 200");
        REFUSED(wave_surface_precise_batch(surface, all, out.samples, 0), VALUE, "point 200");
        REFUSED(wave_surface_height(surface, bad, out.heights), VALUE, "point must");
        REFUSED(wave_surface_displacement(surface, bad, out.moved), VALUE, "point must");
        REFUSED(wave_surface_sample(surface, bad, out.samples), VALUE, "point must");
        REFUSED(wave_surface_sample_rest(surface, bad, out.samples), VALUE, "point must");
        REFUSED(wave_surface_water(surface, worse, &out.water), VALUE, "point must");
        REFUSED(wave_surface_cast_ray(surface, worse, down, 9, out.heights, out.samples), VALUE, "origin");
        REFUSED(wave_surface_drop_waves_below(surface, faults[i]), VALUE, "wavelength");
        REFUSED(wave_period_of(faults[i], 1, out.heights), VALUE, "wavelength");
        REFUSED(wave_wavelength_of(5, faults[i], out.heights), VALUE, "depth");
    }
    points[N - 1].y = 0;
    REFUSED(wave_surface_height_batch(NULL, all, out.heights, 0), NULL, "surface");
    REFUSED(wave_surface_height_batch(surface, all, NULL, 0), NULL, "heights");
    REFUSED(wave_surface_height_batch(surface, all, out.heights, 4), BUFFER, "stride of heights");
    REFUSED(wave_surface_height_batch(surface, (wave_points){NULL, 1, 0, 0}, out.heights, 0), NULL, "points");
    REFUSED(wave_surface_height_batch(surface, (wave_points){points, 1, 8, 0}, out.heights, 0), BUFFER, "points");
    REFUSED(wave_surface_height_batch(surface, (wave_points){points, 1, 0, 4}, out.heights, 0), VALUE, "format");
    REFUSED(wave_surface_height_batch(surface, (wave_points){points, SIZE_MAX, 0, 0}, out.heights, 0), VALUE, "at most");
    REFUSED(wave_surface_water_batch(surface, (wave_points){points, 1, 0, 0}, &out.water, 0), VALUE, "WAVE_DOUBLE3");
    REFUSED(wave_surface_sample_batch(surface, all, &out.samples[1], 0), SIZE, "samples: size");
    REFUSED(wave_surface_cast_ray(surface, (wave_vec3){0, 9, 0}, (wave_vec3){0, -1, 0}, 99, NULL, out.samples), NULL, "distance");
    SAME(out, before);

    // A surface that could not be set is as it was.
    wave_summary summary = WAVE_SUMMARY_INIT;
    REFUSED(wave_surface_set(surface, sea, NAN), VALUE, "time");
    REFUSED(wave_surface_set(surface, NULL, 2), NULL, "sea");
    OK(wave_surface_summary(surface, &summary));
    CHECK(summary.time == 1);
    wave_surface_destroy(surface), wave_sea_destroy(sea);
}

void bad_bodies(void) {
    const wave_vec3 corners[3] = {{0, 0, 0}, {1, 0, 0}, {0, NAN, 1}};
    const uint32_t indices[3] = {0, 1, 2};
    wave_surface *surface = surface_of(WAVE, 1);
    wave_hull *hull, *other = NULL;
    wave_mesh mesh = WAVE_MESH_INIT;
    mesh.vertices = (wave_points){corners, 3, 0, WAVE_DOUBLE3}, mesh.triangle_count = 1;
    REFUSED(wave_hull_create_mesh(&mesh, NULL, NULL, &other), NULL, "indices");
    mesh.indices = indices;
    REFUSED(wave_hull_create_mesh(&mesh, NULL, NULL, &other), VALUE, "vertices: point 3");
    mesh.vertices.count = 2;
    REFUSED(wave_hull_create_mesh(&mesh, NULL, NULL, &other), VALUE, "triangle 1: mesh index");
    mesh.index_size = 3;
    REFUSED(wave_hull_create_mesh(&mesh, NULL, NULL, &other), VALUE, "index_size");
    mesh.triangle_count = SIZE_MAX;
    REFUSED(wave_hull_create_mesh(&mesh, NULL, NULL, &other), VALUE, "triangles");
    REFUSED(wave_hull_create_box((wave_vec3){1, -1, 1}, NULL, NULL, &other), VALUE, "must be from");
    REFUSED(wave_hull_create_probes(NULL, 0, NULL, NULL, &other), VALUE, "probes");
    CHECK(other == NULL);

    OK(wave_hull_create_box((wave_vec3){1, 1, 1}, NULL, NULL, &hull));
    OK(wave_hull_create_box((wave_vec3){1, 1, 1}, NULL, &(wave_axes){WAVE_Z_UP, WAVE_RIGHT_HANDED, 1}, &other));
    struct { wave_body bodies[2]; wave_load loads[2]; } all = {{WAVE_BODY_INIT, WAVE_BODY_INIT}, {WAVE_LOAD_INIT}}, before;
    wave_body *bodies = all.bodies;
    bodies[0].hull = hull;
    REFUSED(wave_hull_mass(hull, 3, 500, &bodies[0].mass), VALUE, "by must");
    REFUSED(wave_hull_mass(hull, WAVE_BY_DENSITY, NAN, &bodies[0].mass), VALUE, "density");
    OK(wave_hull_mass(hull, WAVE_BY_DENSITY, 500, &bodies[0].mass));
    const char *complaints[] = {"body 2: hull must not", "body 2: hull must have the surface's axes", "body 2: mass",
                                "body 2: velocity", "body 2: controls", "step must"};
    for (size_t fault = 0; fault < COUNT(complaints); fault++) {
        bodies[1] = bodies[0];
        if (fault < 2) bodies[1].hull = fault ? other : NULL;
        if (fault == 2) bodies[1].mass.mass = 0;
        if (fault == 3) bodies[1].state.velocity.z = NAN;
        if (fault == 4) bodies[1].controls[7] = 2;
        const double seconds = fault == 5 ? NAN : 0.01;
        before = all;
        CHECK(wave_bodies_step(surface, bodies, 2, seconds, all.loads, NULL) && strstr(wave_last_error(), complaints[fault]));
        CHECK(wave_bodies_load(surface, bodies, 2, &(wave_step){sizeof(wave_step), seconds, 1, 0}, all.loads, NULL) && strstr(wave_last_error(), complaints[fault]));
        SAME(all, before);
    }
    REFUSED(wave_bodies_load(surface, bodies, 2, &(wave_step){sizeof(wave_step), 0.01, 1, 0}, NULL, NULL), NULL, "loads");
    REFUSED(wave_bodies_step(surface, bodies, 2, 0.01, &all.loads[1], NULL), SIZE, "loads");
    REFUSED(wave_body_coast(bodies, NAN, &bodies[1].state), VALUE, "seconds");
    SAME(all, before);
    OK(wave_bodies_step(surface, NULL, 0, 0.01, NULL, NULL));
    wave_hull_destroy(hull), wave_hull_destroy(other), wave_surface_destroy(surface);
}

void lists(void) {
    wave_surface *surface = surface_of(WAVE, 1);
    size_t length, count = 7;
    OK(wave_shader_text(WAVE_WGSL, 0, NULL, NULL, 0, &length));
    char *text = calloc(length, 1);
    REFUSED(wave_shader_text(WAVE_WGSL, 0, NULL, text, length - 1, &count), BUFFER, "capacity must be at least");
    REFUSED(wave_shader_text(WAVE_WGSL, 0, NULL, text, 0, &count), BUFFER, "capacity");
    REFUSED(wave_shader_text(WAVE_WGSL, 0, NULL, NULL, length, &count), NULL, "text");
    REFUSED(wave_shader_text(WAVE_WGSL, 0, NULL, text, length, NULL), NULL, "count");
    REFUSED(wave_shader_text(99, 0, NULL, text, length, &count), VALUE, "dialect");
    REFUSED(wave_shader_text(WAVE_WGSL, 8, NULL, text, length, &count), VALUE, "flags");
    REFUSED(wave_shader_part(WAVE_WGSL, 0, 3, NULL, text, length, &count), VALUE, "part");
    CHECK(count == 7 && text[0] == 0);
    OK(wave_shader_text(WAVE_WGSL, 0, NULL, text, length, &count));
    CHECK(count == length && strlen(text) == length - 1 && strstr(text, "fn trochoid_sample("));
    OK(wave_surface_table(surface, NULL, 0, &count));
    CHECK(count == 2 * WAVE_TABLE_ROWS * 4);
    free(text), wave_surface_destroy(surface);
}
