// Coasts and tides, in the host's axes.
#include "check.h"

static void in_turn(void (*work)(void *, size_t), void *parts, size_t count, void *calls) {
    while (count-- > 0) work(parts, count);
    ++*(int *)calls;
}

// A swell at 20 degrees to a beach of 1 in 20, whose still waterline is x = 0.
void a_tidal_beach(void) {
    wave_sea *sea, *copy;
    wave_wave swell = WAVE_WAVE_INIT;
    wave_sea_desc desc = WAVE_SEA_DESC_INIT;
    swell.period = 9, swell.amplitude = 0.5, swell.direction = heading(20);
    desc.physics = 2, desc.waves = &swell, desc.wave_count = 1;
    desc.tide_height = len(0.25), desc.tide_amplitude = len(0.5), desc.tide_period = 400, desc.tide_phase = 90;
    OK(wave_sea_create(&desc, &host, &sea));

    int calls = 0;
    const float heights[] = {len(-15), len(5), len(-15), len(5)};
    wave_site_desc site = WAVE_SITE_DESC_INIT;
    site.grid = (wave_grid){2, 2, {len(-300), len(-6)}, {len(400), len(12)}}, site.heights = heights;
    site.edge = WAVE_EDGE_EXTEND, site.cell = len(4), site.coast_cell = len(6), site.coast_period = 9;
    site.low_tide = len(0), site.high_tide = len(0.75);
    REFUSED(wave_sea_set_site(sea, &site), VALUE, "low_tide must allow for every tide");
    site.low_tide = len(-0.25), site.threads = &(wave_threads){sizeof(wave_threads), 32, in_turn, &calls};
    OK(wave_sea_set_site(sea, &site));
    CHECK(calls > 1);

    size_t count;
    OK(wave_sea_to_baked_bytes(sea, NULL, 0, &count));
    uint8_t *bytes = malloc(count);
    OK(wave_sea_to_baked_bytes(sea, bytes, count, &count));
    OK(wave_sea_from_bytes(bytes, count, &host, &copy));
    CHECK(hash_of(copy) == hash_of(sea));
    free(bytes);

    wave_surface *surface, *loaded;
    double tide;
    OK(wave_surface_create(sea, 0, &surface));
    OK(wave_surface_create(copy, 0, &loaded));
    OK(wave_surface_tide(surface, &tide));
    NEAR(tide, len(0.75), len(1e-4));

    const wave_vec2 points[] = {planar(-200, 0), planar(0, 0), planar(90, 0)};
    wave_breaker breakers[3] = {WAVE_BREAKER_INIT}, one = WAVE_BREAKER_INIT;
    OK(wave_surface_breaker_batch(surface, (wave_points){points, 3, 0, WAVE_DOUBLE2}, breakers, 0));
    OK(wave_surface_breaker(loaded, points[1], &one));
    SAME(one, breakers[1]);
    CHECK(breakers[0].broken == 0 && one.broken > 0.9 && breakers[2].height == 0);
    // Shoaling and refraction leave 0.93 of the height in 10.75 m of water.
    NEAR(breakers[0].height, len(0.93), len(0.08));

    // By Snell's law they have turned to 10 degrees in 6 m of water.
    wave_local_waves waves = WAVE_LOCAL_WAVES_INIT;
    OK(wave_surface_local_waves(surface, planar(-105, 0), &waves));
    NEAR(planar_back(waves.direction).y / host.unit, 0.175, 0.03);
    NEAR(waves.significant_height, 1.01 * sqrt(2), 0.1);
    wave_surface_destroy(surface), wave_surface_destroy(loaded), wave_sea_destroy(sea), wave_sea_destroy(copy);
}
