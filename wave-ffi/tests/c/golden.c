// The recipes of wave-core's golden tests, which must give its hashes in any axes.
#include "check.h"
#include <inttypes.h>

static const uint64_t FNV_START = 0xCBF29CE484222325u;

static void mix(uint64_t *hash, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    for (int byte = 0; byte < 8; byte++) *hash = (*hash ^ (bits >> 8 * byte & 255)) * 0x100000001B3u;
}

static void mix3(uint64_t *hash, wave_vec3 v) { mix(hash, v.x), mix(hash, v.y), mix(hash, v.z); }

static void pinned(const char *name, uint64_t hash) {
    char path[4096], line[100], text[4096] = {0};
    snprintf(path, sizeof path, "%s/hashes%s.txt", golden_folder, strstr(name, "-2") ? "-2" : "");
    FILE *file = fopen(path, "r");
    CHECK(file && fread(text, 1, sizeof text - 1, file) > 0);
    fclose(file);
    snprintf(line, sizeof line, "%s %016" PRIx64, name, hash);
    if (!strstr(text, line)) fail(__FILE__, __LINE__, line);
}

static double scatter(double centre, double step, int n) { return centre + (fmod(step * n, 1) - 0.5) * 700; }

static uint64_t hash_samples(const wave_sea *sea) {
    const double cases[3][4] = {{0, 0, 0, 0}, {12.5, -9e6, 3e6, 4}, {3e9, 5e4, 1e7, 0}};
    uint64_t hash = FNV_START;
    for (int c = 0; c < 3; c++) {
        wave_surface *surface;
        wave_vec2 points[100];
        wave_sample samples[100] = {WAVE_SAMPLE_INIT};
        OK(wave_surface_create(sea, cases[c][0], &surface));
        OK(wave_surface_drop_waves_below(surface, len(cases[c][3])));
        for (int i = 0; i < 100; i++)
            points[i] = planar(scatter(cases[c][1], 0.7548776662466928, i + 1),
                               scatter(cases[c][2], 0.5698402909980533, i + 1));
        OK(wave_surface_sample_batch(surface, (wave_points){points, 100, 0, WAVE_DOUBLE2}, samples, 0));
        for (int i = 0; i < 100; i++) {
            wave_vec3 position = vector_back(samples[i].position);
            wave_vec2 rest = planar_back(samples[i].rest);
            wave_water water = WAVE_WATER_INIT;
            OK(wave_surface_water(surface, vector(position.x, position.y - 2.5, position.z), &water));
            mix3(&hash, position), mix3(&hash, direction_back(samples[i].normal));
            mix3(&hash, vector_back(samples[i].velocity)), mix3(&hash, vector_back(water.velocity));
            mix(&hash, rest.x), mix(&hash, rest.y), mix(&hash, samples[i].crest);
            mix(&hash, samples[i].residual * host.unit), mix(&hash, water.pressure);
        }
        wave_surface_destroy(surface);
    }
    return hash;
}

static wave_spectrum spectrum(uint32_t kind, double height, double period) {
    wave_spectrum made = WAVE_SPECTRUM_INIT;
    made.kind = kind, made.height = height, made.period = period;
    return made;
}

static wave_sea *drawn(const wave_spectrum *spectra, size_t count, uint64_t seed, double depth) {
    wave_sea_desc desc = WAVE_SEA_DESC_INIT;
    desc.physics = 1;
    wave_sea *sea;
    desc.spectra = spectra, desc.spectrum_count = count, desc.seed = seed, desc.depth = depth;
    OK(wave_sea_create(&desc, &host, &sea));
    return sea;
}

static void finish(const char *name, wave_sea *sea) {
    pinned(name, hash_samples(sea));
    wave_sea_destroy(sea);
}

void golden_seas(void) {
    wave_sea *sea;
    wave_sea_desc listed = WAVE_SEA_DESC_INIT;
    listed.physics = 1;
    wave_wave waves[2] = {WAVE_WAVE_INIT, WAVE_WAVE_INIT};
    waves[0].wavelength = 50, waves[0].amplitude = 1, waves[0].direction = heading(30);
    waves[1].wavelength = 7, waves[1].steepness = 0.6, waves[1].speed = 2;
    waves[1].direction = heading(-100), waves[1].phase = 45;
    listed.level = len(1.5), listed.waves = waves, listed.wave_count = 2;
    OK(wave_sea_create(&listed, &host, &sea));
    finish("listed", sea);

    wave_spectrum jonswap = spectrum(WAVE_JONSWAP, 4, 9), tma = spectrum(WAVE_TMA, 1, 6);
    jonswap.wave_count = 256, jonswap.choppiness = 3;
    finish("jonswap", drawn(&jonswap, 1, 7, WAVE_UNSET));
    finish("tma", drawn(&tma, 1, 7, len(4)));

    wave_spectrum two[2] = {spectrum(WAVE_SPECTRUM_TABLE, 0, 0), spectrum(WAVE_PIERSON_MOSKOWITZ, 1, 5)};
    two[0].frequency = (const double[]){0.06, 0.08, 0.1, 0.15, 0.3};
    two[0].density = (const double[]){0.5, 20, 9, 2, 0.1};
    two[0].row_count = 5, two[1].direction = heading(100);
    finish("table", drawn(two, 2, 7, WAVE_UNSET));

    wave_spectrum wind = spectrum(WAVE_WIND, 0, 0);
    wind.wind_speed = 9, wind.fetch = 4e4;
    sea = drawn(&wind, 1, 7, WAVE_UNSET);
    for (int i = 0; i < 2; i++) {
        wave_sea_desc target = WAVE_SEA_DESC_INIT;
        wave_change change = WAVE_CHANGE_INIT;
        target.wind_speed = i ? 3 : 20;
        change.target = &target, change.start = i ? 11 : 5, change.duration = 10;
        OK(wave_sea_change(sea, &change));
    }
    pinned("saved", hash_of(sea));
    finish("weather", sea);
}

static wave_sea *changing_sea(void) {
    const double frequency[] = {0.08, 0.1, 0.2};
    wave_spectrum buoy = spectrum(WAVE_SPECTRUM_MOMENTS, 0, 0), table = spectrum(WAVE_SPECTRUM_DIRECTIONAL, 0, 0);
    buoy.frequency = table.frequency = frequency, buoy.row_count = table.row_count = 3;
    buoy.density = (const double[]){1, 4, 0.5};
    buoy.moments = (const double[]){10, 0.9, 12, 0.7, 30, 0.8, 20, 0.5, 100, 0.5, 0, 0.1};
    table.directions = (const double[]){0, 120, 240}, table.direction_count = 3;
    table.density = (const double[]){0.02, 0, 0, 0.05, 0.01, 0, 0, 0.002, 0.001};
    wave_wave swell = WAVE_WAVE_INIT;
    swell.period = 9, swell.amplitude = 0.25;

    wave_sea *sea;
    wave_sea_desc desc = WAVE_SEA_DESC_INIT, other = WAVE_SEA_DESC_INIT;
    desc.physics = 2, desc.seed = 7, desc.depth = len(16), desc.density = 1010, desc.current = planar(0.5, 1);
    desc.waves = &swell, desc.wave_count = 1, desc.spectra = &buoy, desc.spectrum_count = 1;
    desc.mean_wind_speed = 9, desc.mean_wind_direction = heading(30), desc.gusts = 0.125;
    OK(wave_sea_create(&desc, &host, &sea));
    other.spectra = &table, other.spectrum_count = 1;
    OK(wave_sea_change(sea, &(wave_change){sizeof(wave_change), &other, NULL, -20, 100}));
    desc.mean_wind_speed = desc.mean_wind_direction = WAVE_UNSET, desc.gusts = 0.25;
    desc.current = planar(-1, 0.25), buoy.direction = heading(1);
    OK(wave_sea_change(sea, &(wave_change){sizeof(wave_change), &desc, NULL, 4, 12}));
    return sea;
}

void golden_weather(void) {
    wave_sea *sea = changing_sea();
    const double times[] = {-30, 0, 12.5, 3e9};
    uint64_t hash = FNV_START;
    for (size_t i = 0; i < COUNT(times); i++) {
        wave_surface *surface;
        wave_vec3 point = vector(4e4, 6, -20), wind, again;
        OK(wave_surface_create(sea, times[i], &surface));
        OK(wave_surface_wind_at(surface, point, &wind));
        OK(wave_surface_wind_at_batch(surface, (wave_points){&point, 1, 0, WAVE_DOUBLE3}, &again, 0));
        CHECK(wind.x == again.x && wind.y == again.y && wind.z == again.z);
        mix3(&hash, vector_back(wind));
        if (i == 0) {
            wave_vec2 current, drift;
            OK(wave_surface_current(surface, &current));
            OK(wave_surface_drift(surface, &drift));
            CHECK(planar_back(current).y == 1 && planar_back(drift).x == -15 && planar_back(drift).y == -30);
        }
        wave_surface_destroy(surface);
    }
    pinned("wind-2", hash);
    pinned("saved-2", hash_of(sea));

    // A joiner that has the site needs only its hash.
    wave_sea *joiner, *map;
    uint8_t bytes[2000];
    size_t count;
    OK(wave_sea_clone(sea, &map));
    set_golden_site(map);
    OK(wave_sea_to_bytes_without_site(map, bytes, sizeof bytes, &count));
    OK(wave_sea_from_bytes_with_site_of(bytes, count, map, &joiner));
    CHECK(hash_of(joiner) == hash_of(map));
    wave_sea_destroy(joiner), wave_sea_destroy(map);
    finish("weather-2", sea);

    // From the west is along +X, wherever north lies.
    double direction;
    OK(wave_coming_from(270, heading(-90), &host, &direction));
    CHECK(direction == 0);
    char text[200];
    wave_sea_desc shallow = WAVE_SEA_DESC_INIT;
    shallow.physics = 2, shallow.depth = len(2), shallow.wind_speed = 15;
    OK(wave_sea_create(&shallow, &host, &sea));
    OK(wave_sea_warnings(sea, text, sizeof text, &count));
    CHECK(strstr(text, "too high for the depth") && count == strlen(text) + 1);
    wave_sea_destroy(sea);
}

wave_hull *golden_boat(void) {
    const double plan[5][2] = {{-3, -1}, {-3, 1}, {1, 1.1}, {3, 0}, {1, -1.1}};
    uint32_t triangles[16][3] = {{2, 3, 4}, {0, 1, 2}, {0, 2, 4}, {7, 8, 9}, {5, 6, 7}, {5, 7, 9}};
    wave_vec3 vertices[10];
    for (uint32_t i = 0; i < 5; i++) {
        const uint32_t next = (i + 1) % 5, pair[2][3] = {{i, next, i + 5}, {next, next + 5, i + 5}};
        memcpy(triangles[6 + 2 * i], pair, sizeof pair);
        vertices[i] = vector(plan[i][0], 0.6, plan[i][1]);
        vertices[i + 5] = vector(fmin(plan[i][0], 0.6 * plan[i][0]), -0.4, 0.75 * plan[i][1]);
    }
    for (int i = 0; i < 16 && host.handedness == WAVE_LEFT_HANDED; i++) {
        uint32_t second = triangles[i][1];
        triangles[i][1] = triangles[i][2], triangles[i][2] = second;
    }
    wave_mesh mesh = WAVE_MESH_INIT;
    mesh.vertices = (wave_points){vertices, 10, 0, WAVE_DOUBLE3};
    mesh.indices = triangles, mesh.triangle_count = 16;

    wave_propeller screw = WAVE_PROPELLER_INIT;
    wave_foil foils[2] = {WAVE_FOIL_INIT, WAVE_FOIL_INIT};
    screw.position = vector(-2.8, -0.6, 0), screw.diameter = len(0.3), screw.thrust = len(3000);
    foils[0].position = vector(-3, -0.6, 0), foils[0].span = len(0.5), foils[0].chord = len(0.3);
    foils[1].position = vector(-0.8, -0.6, 0), foils[1].span = len(0.5), foils[1].chord = len(1);
    foils[0].max_angle = 30;
    wave_hull_desc desc = WAVE_HULL_DESC_INIT;
    desc.physics = 1;
    desc.propellers = &screw, desc.propeller_count = 1, desc.foils = foils, desc.foil_count = 2;
    wave_hull *hull;
    OK(wave_hull_create_mesh(&mesh, &desc, &host, &hull));
    return hull;
}

void golden_trajectories(void) {
    wave_hull *boat = golden_boat(), *cube;
    wave_body bodies[3] = {WAVE_BODY_INIT, WAVE_BODY_INIT, WAVE_BODY_INIT};
    wave_hull_desc cube_desc = WAVE_HULL_DESC_INIT;
    cube_desc.physics = 1;
    OK(wave_hull_create_box(sides(1, 1, 1), &cube_desc, &host, &cube));
    for (int i = 0; i < 3; i++) {
        bodies[i].hull = i ? cube : boat;
        OK(wave_hull_mass(bodies[i].hull, i ? WAVE_BY_DENSITY : WAVE_BY_DRAFT, i ? 40 : len(0.3), &bodies[i].mass));
        bodies[i].state.position = vector(11 * i, i ? 9 : -0.3 + 0.4, 0);
        bodies[i].state.angular_velocity = spin(0, 0, i);
    }
    *(host.up == WAVE_Z_UP ? &bodies[0].mass.centre.z : &bodies[0].mass.centre.y) = len(-0.1);
    bodies[0].controls[WAVE_THROTTLE] = 0.8, bodies[0].controls[WAVE_RUDDER] = 0.3;

    wave_spectrum storm = spectrum(WAVE_JONSWAP, 8, 10);
    storm.choppiness = 1.4;
    wave_sea *sea = drawn(&storm, 1, 11, WAVE_UNSET);
    wave_surface *surface;
    wave_scratch *scratch;
    OK(wave_surface_create(sea, 0, &surface));
    OK(wave_scratch_create(&scratch));
    for (int frame = 0; frame < 600; frame++) {
        OK(wave_surface_set(surface, sea, frame * (1.0 / 60)));
        OK(wave_bodies_step(surface, bodies, 3, 1.0 / 60, NULL, scratch));
    }
    uint64_t hash = FNV_START;
    for (int i = 0; i < 3; i++) {
        const wave_state *state = &bodies[i].state;
        mix3(&hash, vector_back(state->position));
        mix3(&hash, spin_back((wave_vec3){state->rotation.x, state->rotation.y, state->rotation.z}));
        mix(&hash, state->rotation.w);
        mix3(&hash, vector_back(state->velocity)), mix3(&hash, spin_back(state->angular_velocity));
    }
    pinned("trajectories", hash);
    wave_scratch_destroy(scratch), wave_surface_destroy(surface), wave_sea_destroy(sea);
    wave_hull_destroy(boat), wave_hull_destroy(cube);
}

void golden_world(void) {
    const wave_spectrum chop = spectrum(WAVE_JONSWAP, 0.5, 4);
    wave_sea_desc desc = WAVE_SEA_DESC_INIT;
    wave_sea *sea;
    desc.physics = 2, desc.spectra = &chop, desc.spectrum_count = 1, desc.current = planar(0.25, 0), desc.seed = 7;
    OK(wave_sea_create(&desc, &host, &sea));

    wave_fitting fittings[2] = {WAVE_FITTING_INIT, WAVE_FITTING_INIT};
    fittings[0].position = vector(-2.2, -0.7, 0), fittings[0].diameter = len(0.3), fittings[0].power = len(len(30e3));
    fittings[0].max_angle = 20;
    fittings[1].kind = WAVE_SAIL, fittings[1].position = vector(0, 1.5, 0), fittings[1].span = len(1.5), fittings[1].chord = len(0.5);
    wave_hull_desc fitted = WAVE_HULL_DESC_INIT;
    fitted.fittings = fittings, fitted.fitting_count = 2;
    wave_world *world;
    OK(wave_world_create(0, &host, &world));
    for (uint32_t id = 0; id < 2; id++) {
        wave_hull *hull;
        wave_body body = WAVE_BODY_INIT;
        OK(wave_hull_create_box(id ? sides(1, 1, 1) : sides(4, 0.8, 1.6), id ? NULL : &fitted, &host, &hull));
        OK(wave_hull_mass(body.hull = hull, WAVE_BY_DENSITY, id ? 400 : 80, &body.mass));
        body.state.position = vector(id ? -8 : 0, 2, 0);
        if (!id) body.controls[WAVE_THROTTLE] = 0.8;
        OK(wave_world_add_body(world, id, &body, NULL));
        wave_hull_destroy(hull);
    }
    OK(wave_world_set_controls(world, 0, (const double[]){0.8, 0.3}, 2));
    wave_line tow = WAVE_LINE_INIT;
    tow.point = vector(-2, 0, 0), tow.to_body = 1, tow.to = vector(0.5, 0, 0), tow.stiffness = 2e4;
    OK(wave_world_set_line(world, 0, &tow));
    wave_event events[3] = {WAVE_EVENT_INIT, WAVE_EVENT_INIT, WAVE_EVENT_INIT};
    events[0].position = planar(10, 8), events[0].time = 9, events[0].radius = len(2);
    events[1].kind = WAVE_GREAT_WAVE, events[1].position = planar(20, 0), events[1].time = 8;
    events[1].height = len(1.5), events[1].direction = heading(120);
    events[2].kind = WAVE_CALM, events[2].radius = len(30), events[2].scale = 0.25;
    for (int i = 0; i < 3; i++) OK(wave_world_add_event(world, &events[i]));
    for (int frame = 0; frame < 600; frame++) OK(wave_world_step(world, sea, 1.0 / 60, NULL));

    uint64_t hash = FNV_START;
    wave_surface *surface;
    OK(wave_surface_create(sea, 600 * (1.0 / 60), &surface));
    OK(wave_surface_disturb(surface, world));
    for (int i = 0; i < 100; i++) {
        wave_sample sample = WAVE_SAMPLE_INIT;
        OK(wave_surface_sample(surface, planar(i % 10 * 5 - 10, i / 10 * 5 - 10), &sample));
        mix3(&hash, vector_back(sample.position)), mix3(&hash, direction_back(sample.normal));
        mix3(&hash, vector_back(sample.velocity));
    }
    pinned("disturbed-2", hash);
    OK(wave_world_hash(world, &hash));
    // Mirrored axes give zeros the other sign, which a world's bytes keep.
    if (host.up == WAVE_Y_UP && host.handedness == WAVE_RIGHT_HANDED) pinned("world-2", hash);
    wave_surface_destroy(surface), wave_world_destroy(world), wave_sea_destroy(sea);
}

void set_golden_site(wave_sea *sea) {
    const wave_vec2 outline[] = {planar(150, -280), planar(290, -280), planar(290, 200), planar(150, 200)};
    const double course[4][3] = {{260, 0, 4.5}, {100, 40, 4}, {96, 40, 1}, {-80, 0, 0}};
    float heights[3][4];
    wave_river_point points[4];
    for (int i = 0; i < 4; i++) {
        for (int row = 0; row < 3; row++)
            heights[row][i] = len((const double[]){-12, -4, 6, 2}[i] + 0.5 * (1 + heading(row - 1)));
        points[i] = (wave_river_point){sizeof points[i], planar(course[i][0], course[i][1]), .width = len(40),
                                       .level = len(course[i][2]), .speed = len(2), .depth = WAVE_UNSET};
    }
    wave_spectrum ripples = spectrum(WAVE_JONSWAP, 0.3, 2.5);
    wave_lake lake = WAVE_LAKE_INIT;
    wave_river river = WAVE_RIVER_INIT;
    wave_site_desc site = WAVE_SITE_DESC_INIT;
    ripples.wave_count = 20;
    lake.level = len(4.5), lake.outline = (wave_points){outline, 4, 0, WAVE_DOUBLE2};
    lake.spectra = &ripples, lake.spectrum_count = 1, river.points = points, river.point_count = 4;
    site.grid = (wave_grid){4, 3, {len(-300), len(-300)}, {len(600), len(600)}};
    site.heights = *heights, site.cell = len(4);
    wave_sea_desc desc = WAVE_SEA_DESC_INIT;
    OK(wave_sea_describe(sea, &desc));
    if (desc.physics == 2) site.coast_cell = len(40);
    site.lakes = &lake, site.lake_count = 1, site.rivers = &river, site.river_count = 1;
    site.noise = &(wave_noise){sizeof(wave_noise), .seed = 3, .tile = len(40), .amplitude = len(0.2), .velocity = planar(1, -2)};
    OK(wave_sea_set_site(sea, &site));
}

void golden_site(void) {
    const wave_spectrum swell = spectrum(WAVE_JONSWAP, 2, 8);
    wave_sea *sea = drawn(&swell, 1, 7, WAVE_UNSET);
    set_golden_site(sea);
    pinned("saved-site", hash_of(sea));
    finish("site", sea);
}
