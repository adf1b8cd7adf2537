// Sites, in the host's axes.
#include "check.h"

static wave_place place_at(const wave_sea *sea, double x, double z) {
    const wave_vec2 point = planar(x, z);
    wave_place place = WAVE_PLACE_INIT;
    OK(wave_sea_place_batch(sea, (wave_points){&point, 1, 0, WAVE_DOUBLE2}, &place, 0));
    return place;
}

static wave_sample sample_at(const wave_surface *surface, double x, double z) {
    wave_sample sample = WAVE_SAMPLE_INIT;
    OK(wave_surface_sample(surface, planar(x, z), &sample));
    return sample;
}

static void note_progress(double done, void *latest) {
    CHECK(done >= *(double *)latest && done <= 1);
    *(double *)latest = done;
}

// Every input has a value of its own, and must do what the same value does in a scene's text.
void every_field_of_a_site(void) {
    wave_sea *sea = sea_of("[sea]\nlevel = -9"), *shared = sea_of("[sea]\nlevel = -9");
    wave_sea *expected = sea_of(
        "[sea]\nlevel = -9\nsurf = {strength = 1.75, period = 6.5, reach = 33}\n"
        "noise = {seed = 21, tile = 70, amplitude = 0.15, velocity = [0.6, -1.4]}\n[site]\ncell = 1\n"
        "[[lake]]\nlevel = 2.25\noutline = [[20, 5], [38, 7], [36, 24], [21, 22]]\ndepth = 3.5\nseed = 19\n"
        "surf = {strength = 0.5, period = 2.75, reach = 4.5}\nwave = [{wavelength = 3, amplitude = 0.02, direction = 50}]\n"
        "spectrum = [{kind = 'wind', speed = 3.25, fetch = 160, direction = -20, waves = 6}]\n"
        "[[river]]\ncarve = false\nwave = [{wavelength = 2.5, amplitude = 0.03, direction = 15}]\npoint = [\n"
        "{position = [-30, -11], width = 6, level = 8, speed = 1.5, depth = 0.75},\n"
        "{position = [-12, -11], width = 6, level = 8, speed = 1.5, depth = 0.75},\n"
        "{position = [-10, -11], width = 6, level = 4}, {position = [8, -11], width = 7.5, level = 4}]");

    const wave_vec2 outline[] = {planar(20, 5), planar(38, 7), planar(36, 24), planar(21, 22)};
    const wave_surf surf = {sizeof surf, .strength = 1.75, .period = 6.5, .reach = len(33)};
    const wave_surf lapping = {sizeof lapping, .strength = 0.5, .period = 2.75, .reach = len(4.5)};
    wave_wave waves[2] = {WAVE_WAVE_INIT, WAVE_WAVE_INIT};
    waves[0].wavelength = 3, waves[0].amplitude = 0.02, waves[0].direction = heading(50);
    waves[1].wavelength = 2.5, waves[1].amplitude = 0.03, waves[1].direction = heading(15);
    wave_spectrum breeze = WAVE_SPECTRUM_INIT;
    breeze.kind = WAVE_WIND, breeze.wind_speed = 3.25, breeze.fetch = 160, breeze.direction = heading(-20);
    breeze.wave_count = 6;
    const wave_lake lake = {sizeof lake, .level = len(2.25), .outline = {outline, 4, 0, WAVE_DOUBLE2}, .depth = len(3.5),
                            .seed = 19, .waves = waves, .wave_count = 1, .spectra = &breeze, .spectrum_count = 1,
                            .surf = &lapping};
    wave_river_point points[4];
    for (int i = 0; i < 4; i++) {
        points[i] = (wave_river_point)WAVE_RIVER_POINT_INIT;
        points[i].position = planar((const double[]){-30, -12, -10, 8}[i], -11);
        points[i].width = len(i < 3 ? 6 : 7.5), points[i].level = len(i < 2 ? 8 : 4);
        if (i < 2) points[i].speed = len(1.5), points[i].depth = len(0.75);
    }
    wave_river river = WAVE_RIVER_INIT;
    river.points = points, river.point_count = 4, river.waves = &waves[1], river.wave_count = 1, river.carve = 0;
    const wave_noise noise = {sizeof noise, .seed = 21, .tile = len(70), .amplitude = len(0.15), .velocity = planar(0.6, -1.4)};
    double done = 0;
    wave_site_desc site = WAVE_SITE_DESC_INIT;
    site.surf = &surf, site.noise = &noise, site.cell = len(1), site.progress = note_progress, site.context = &done;
    site.lakes = &lake, site.lake_count = 1, site.rivers = &river, site.river_count = 1;
    OK(wave_sea_set_site(sea, &site));
    OK(wave_sea_share_site(shared, sea));
    CHECK(done > 0.5 && hash_of(sea) == hash_of(expected) && hash_of(shared) == hash_of(expected));

    wave_site_info info = WAVE_SITE_INFO_INIT;
    wave_basin basins[3] = {WAVE_BASIN_INIT};
    wave_fall fall = WAVE_FALL_INIT;
    size_t count;
    OK(wave_sea_describe_site(sea, &info));
    CHECK(info.basin_count == 3 && info.lake_count == 1 && info.grid.columns > info.grid.rows);
    CHECK(info.grid.extent.x == len(info.grid.columns - 1) && info.grid.extent.y == len(info.grid.rows - 1));
    OK(wave_sea_basins(sea, basins, 3, &count));
    CHECK(basins[0].low.x == WAVE_UNSET && basins[0].levels[1] == len(-9) && basins[1].levels[0] == len(2.25));
    NEAR(basins[1].low.x, len(20), len(2)), NEAR(basins[1].high.y - basins[1].low.y, len(19), len(4));
    NEAR(basins[1].low.y + basins[1].high.y, len(heading(29)), len(2));
    CHECK(info.grid.origin.y <= basins[1].low.y && basins[1].high.y <= info.grid.origin.y + info.grid.extent.y);
    NEAR(basins[2].levels[0], len(4), len(0.01)), NEAR(basins[2].levels[1], len(8), len(0.01));
    OK(wave_sea_falls(sea, &fall, 1, &count));
    CHECK(count == 1 && fall.basin == 2 && within(fall.foot, vector(-10, 4, -11), len(1)));
    CHECK(within(fall.lip[0], vector(-12, 8, -14), len(1)) != within(fall.lip[1], vector(-12, 8, -14), len(1)));
    NEAR(fall.velocity.x, len(1.5), len(0.3));

    wave_surface *surface;
    wave_shore_waves shore = WAVE_SHORE_WAVES_INIT;
    wave_anchor anchor = WAVE_ANCHOR_INIT;
    OK(wave_surface_create(sea, 5.5, &surface));
    const wave_sample upstream = sample_at(surface, -20, -11), pond = sample_at(surface, 29, 14);
    NEAR(upstream.level, len(8), len(0.01)), NEAR(upstream.current.x, len(1.5), len(0.1));
    NEAR(pond.level, len(2.25), len(0.001)), NEAR(pond.depth, len(3.5), len(0.1));
    CHECK(place_at(sea, -20, -11).basin == 2 && place_at(sea, 29, 14).basin == 1 && place_at(sea, 0, 20).basin == 0);
    OK(wave_surface_select_basin(surface, 1));
    OK(wave_surface_shore_waves(surface, &shore));
    OK(wave_surface_anchor(surface, planar(29, 14), &anchor));
    CHECK(shore.period == 2.75 && shore.height > shore.run_up && anchor.level == len(2.25));
    NEAR(shore.phase, 2, 1e-6);

    // A surface is changed in place, and must keep nothing of its last basin or filter.
    OK(wave_surface_select_basin(surface, 2));
    const wave_sample selected = sample_at(surface, -20, -11);
    OK(wave_surface_drop_waves_below(surface, len(50)));
    OK(wave_surface_set(surface, sea, 5.5));
    const wave_sample upstream_again = sample_at(surface, -20, -11), pond_again = sample_at(surface, 29, 14);
    SAME(selected.position, upstream.position), SAME(upstream_again, upstream), SAME(pond_again, pond);
    wave_surface_destroy(surface), wave_sea_destroy(sea), wave_sea_destroy(shared), wave_sea_destroy(expected);
}

// A map over x from -10 and z from 4, in steps of 2 m. The host's rows may run against Z.
static wave_grid grid_of(size_t columns, size_t rows) {
    const wave_vec2 near = planar(-10, 4), far = planar(0, 2 + 2.0 * rows);
    return (wave_grid){columns, rows, {near.x, fmin(near.y, far.y)}, {len(2.0 * columns - 2), len(2.0 * rows - 2)}};
}

static wave_vec2 node(wave_grid grid, size_t index) {
    return planar_back((wave_vec2){grid.origin.x + len(2) * (index % grid.columns), grid.origin.y + len(2) * (index / grid.columns)});
}

static double slope(double x, double z) { return x / 8 - z / 16; }

void maps(void) {
    enum { COLUMNS = 31, ROWS = 17 };
    const wave_grid grid = grid_of(COLUMNS, ROWS);
    float heights[COLUMNS * ROWS], flow[COLUMNS * ROWS][2], bumps[4][4];
    for (size_t i = 0; i < COLUMNS * ROWS; i++) {
        const wave_vec2 at = node(grid, i), current = at.x > 30 && at.y > 20 ? planar(-0.5, 1.25) : planar(0, 0);
        heights[i] = len(slope(at.x, at.y)), flow[i][0] = current.x, flow[i][1] = current.y;
    }
    const wave_vec3 pier[4] = {vector(-8, 1.5, 6), vector(-2, 1.5, 6), vector(-2, 1.5, 12), vector(-8, 1.5, 12)};
    wave_mesh mesh = WAVE_MESH_INIT;
    mesh.vertices = (wave_points){pier, 4, 0, WAVE_DOUBLE3};
    mesh.indices = (const uint32_t[]){0, 1, 2, 0, 2, 3}, mesh.triangle_count = 2;
    const wave_flow_map map = {sizeof map, grid, *flow, .level = len(6), .depth = len(0.5)};
    wave_river river = WAVE_RIVER_INIT;
    river.flow_map = &map, river.carve = 0;
    wave_site_desc site = WAVE_SITE_DESC_INIT;
    site.grid = grid, site.heights = heights, site.meshes = &mesh, site.mesh_count = 1, site.edge = WAVE_EDGE_EXTEND;
    site.rivers = &river, site.river_count = 1;
    wave_sea *sea = sea_of("");
    wave_surface *surface;
    OK(wave_sea_set_site(sea, &site));
    OK(wave_surface_create(sea, 0, &surface));

    const double mm = len(0.001), upright = 16 / sqrt(261);
    const wave_place offshore = place_at(sea, 2, 28), stream = place_at(sea, 40, 28);
    NEAR(offshore.bed_height, len(slope(2, 28)), mm), NEAR(offshore.shore, len(24 / sqrt(5)), len(2.4));
    CHECK(within(offshore.bed_normal, direction(-upright / 8, upright, upright / 16), 1e-3));
    NEAR(place_at(sea, -5, 9).bed_height, len(1.5), mm), NEAR(place_at(sea, -90, 28).bed_height, len(slope(-10, 28)), mm);
    CHECK(stream.basin == 1 && hypot(stream.current.x - len(-0.5), stream.current.y - len(heading(1.25))) < len(0.05));
    NEAR(stream.level, len(6), mm);
    const wave_sample wet = sample_at(surface, 2, 28), dry = sample_at(surface, 20, 8);
    wave_water water = WAVE_WATER_INIT;
    OK(wave_surface_water(surface, vector(2, -1, 28), &water));
    CHECK(wet.wet && !dry.wet && within(dry.position, vector(20, slope(20, 8), 8), mm));
    NEAR(wet.depth, len(1.5), mm), NEAR(water.bed_height, len(-1.5), mm);

    // A crate that falls on dry land is held by it, if the engine asks.
    wave_body crate = WAVE_BODY_INIT;
    wave_load load = WAVE_LOAD_INIT;
    wave_hull *hull;
    OK(wave_hull_create_box(sides(1, 1, 1), NULL, &host, &hull));
    OK(wave_hull_mass(hull, WAVE_BY_MASS, 100, &crate.mass));
    crate.hull = hull, crate.state.position = vector(-5, 2, 9);
    for (uint32_t grounding = 0; grounding < 2; grounding++) {
        OK(wave_bodies_load(surface, &crate, 1, &(wave_step){sizeof(wave_step), 0.02, 1, grounding}, &load, NULL));
        CHECK(within(load.ground_force, vector(0, 980.665 * grounding, 0), len(100)));
    }

    // Meshes alone make a bed.
    site = (wave_site_desc)WAVE_SITE_DESC_INIT;
    site.grid = grid, site.meshes = &mesh, site.mesh_count = 1;
    OK(wave_sea_set_site(sea, &site));
    NEAR(place_at(sea, 20, 20).bed_height, len(1.5), mm);

    // Noise raises the water where the host's own rows say.
    for (int i = 0; i < 16; i++) bumps[i / 4][i % 4] = i == 6;
    site = (wave_site_desc)WAVE_SITE_DESC_INIT;
    site.noise = &(wave_noise){sizeof(wave_noise), *bumps, 4, .tile = len(64), .amplitude = len(0.5)};
    OK(wave_sea_set_site(sea, &site));
    OK(wave_surface_set(surface, sea, 0));
    for (int row = 0; row < 4; row++) {
        double height;
        OK(wave_surface_height(surface, (wave_vec2){len(32), len(16 * row)}, &height));
        NEAR(height, row == 1 ? len(0.5) : 0, mm);
    }
    wave_hull_destroy(hull), wave_surface_destroy(surface), wave_sea_destroy(sea);
}

void bad_sites(void) {
    wave_sea *sea = sea_of("");
    wave_surface *surface = surface_of("", 0);
    const uint64_t hash = hash_of(sea);
    wave_site_desc site = WAVE_SITE_DESC_INIT;
    wave_lake lake = WAVE_LAKE_INIT;
    wave_river river = WAVE_RIVER_INIT;
    site.grid = grid_of(2, 2);
    REFUSED(wave_sea_set_site(sea, &site), NULL, "bed: heights");
    site.heights = (const float[]){0, 1, NAN, 2};
    REFUSED(wave_sea_set_site(sea, &site), VALUE, "bed: row 2: heights");
    site.grid.rows = SIZE_MAX;
    REFUSED(wave_sea_set_site(sea, &site), VALUE, "rows must number at most 8192");
    site.grid = grid_of(0, 2);
    REFUSED(wave_sea_set_site(sea, &site), VALUE, "bed: size");
    site = (wave_site_desc)WAVE_SITE_DESC_INIT;
    site.lakes = &lake, site.lake_count = 1;
    REFUSED(wave_sea_set_site(sea, &site), VALUE, "lake 1: outline");
    site.lake_count = 0, site.rivers = &river, site.river_count = 1, river.point_count = 2;
    REFUSED(wave_sea_set_site(sea, &site), NULL, "river 1: points");
    REFUSED(wave_sea_place_batch(sea, (wave_points){0}, NULL, 0), VALUE, "must have a site");
    REFUSED(wave_surface_select_basin(surface, 1), VALUE, "basin");
    CHECK(hash_of(sea) == hash);
    wave_sea_destroy(sea), wave_surface_destroy(surface);
}

void warnings_about_files(void) {
    const char *text = "format = 2\n[bed]\nfile = '8-bit.png'\nrange = [-51, 0]\nextent = [9, 9]\n"
                       "[[body]]\nmesh = 'tetrahedron.obj'";
    const char *notes;
    wave_scene *scene;
    OK(wave_scene_parse(text, DATA_FOLDER, &host, &scene));
    OK(wave_scene_notes(scene, &notes));
    CHECK(strstr(notes, "8-bit.png: it has 8 bits a sample, so slopes become steps 0.200 m high"));
    // The library draws nothing, so a missing texture is of no concern to it.
    CHECK(!strstr(notes, "missing.png"));
    wave_scene_destroy(scene);
}
