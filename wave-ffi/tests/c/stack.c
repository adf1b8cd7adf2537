// A frame's calls on a fiber of 48 KiB, with a guard page below it. They must give what they give on the
// main stack. It prints the most that each group of calls used.
#define _DEFAULT_SOURCE
#include "check.h"
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

enum { STACK = 48 * 1024, UNTOUCHED = 0xA5, POINTS = 333, BODIES = 5 };

// Nothing here is on the fiber's stack.
static wave_sea *sea;
static wave_surface *surface;
static wave_hull *hulls[2];
static wave_scratch *scratch;
static wave_world *launched;
static double now;
static size_t basins;
static float places[POINTS][3];
static wave_vec2 packed[POINTS];
static struct {
    double heights[2][POINTS], distance;
    wave_vec3 displacements[2][POINTS], ends[8192];
    wave_sample samples[3][POINTS], sample;
    wave_water waters[POINTS];
    wave_place places[POINTS];
    wave_body bodies[BODIES];
    wave_load loads[BODIES];
    wave_probe_state probes[64];
    wave_summary summary;
    wave_component waves[512];
    wave_anchor anchor;
    wave_shore_waves shore;
    int32_t table[8 * WAVE_TABLE_ROWS];
    uint8_t message[256];
    uint64_t hash;
    size_t count;
} out, expected;

static const wave_points STRIDED = {places, POINTS, 0, WAVE_FLOAT3}, PACKED = {packed, POINTS, 0, WAVE_DOUBLE2};

static void setting(void) {
    wave_surface *made;
    OK(wave_surface_create(sea, now + 1, &made));
    for (size_t basin = 0; basin < basins; basin++) {
        OK(wave_surface_select_basin(made, basin));
        OK(wave_surface_height(made, packed[basin], &out.heights[0][basin]));
    }
    OK(wave_surface_set(made, sea, now));
    OK(wave_surface_drop_waves_below(made, 3));
    OK(wave_surface_sample(made, packed[0], &out.sample));
    wave_surface_destroy(made);
}

static void single_queries(void) {
    for (int i = 0; i < POINTS; i += 7) {
        OK(wave_surface_height(surface, packed[i], &out.heights[0][i]));
        OK(wave_surface_displacement(surface, packed[i], &out.displacements[0][i]));
        OK(wave_surface_sample(surface, packed[i], &out.samples[0][i]));
        OK(wave_surface_sample_rest(surface, packed[i], &out.samples[1][i]));
        OK(wave_surface_water(surface, (wave_vec3){packed[i].x, -1, packed[i].y}, &out.waters[i]));
    }
    OK(wave_surface_cast_ray(surface, (wave_vec3){-90, 30, 5}, (wave_vec3){1, -2, 0}, WAVE_UNSET, &out.distance, &out.sample));
    CHECK(out.distance != WAVE_UNSET);
    OK(wave_surface_breaker(surface, packed[0], &(wave_breaker)WAVE_BREAKER_INIT));
    OK(wave_surface_local_waves(surface, packed[0], &(wave_local_waves)WAVE_LOCAL_WAVES_INIT));
    OK(wave_surface_summary(surface, &out.summary));
    OK(wave_surface_waves(surface, out.waves, COUNT(out.waves), &out.count));
    OK(wave_surface_shore_waves(surface, &out.shore));
}

static void batch_queries(void) {
    for (int i = 0; i < 2; i++) {
        OK(wave_surface_height_batch(surface, i ? PACKED : STRIDED, out.heights[i], 0));
        OK(wave_surface_displacement_batch(surface, i ? PACKED : STRIDED, out.displacements[i], 0));
    }
    OK(wave_surface_sample_batch(surface, STRIDED, out.samples[0], 0));
    OK(wave_surface_sample_rest_batch(surface, STRIDED, out.samples[1], 0));
    OK(wave_surface_water_batch(surface, STRIDED, out.waters, 0));
    OK(wave_surface_precise_batch(surface, (wave_points){packed, 3, 0, WAVE_DOUBLE2}, out.samples[2], 0));
    OK(wave_surface_precise_rest_batch(surface, (wave_points){packed, 3, 0, WAVE_DOUBLE2}, &out.samples[2][3], 0));
    if (basins > 1) OK(wave_sea_place_batch(sea, STRIDED, out.places, 0));
}

// On the site, some of the bodies are aground.
static void steps(void) {
    for (int i = 0; i < BODIES; i++) {
        out.bodies[i].hull = hulls[i % 2], out.bodies[i].state.position = (wave_vec3){-200 + 100 * i, i, 30};
        out.bodies[i].controls[WAVE_THROTTLE] = 1;
        OK(wave_hull_mass(hulls[i % 2], WAVE_BY_DENSITY, 300, &out.bodies[i].mass));
    }
    OK(wave_bodies_load(surface, out.bodies, BODIES, &(wave_step){sizeof(wave_step), 0.02, 1, 1}, out.loads, NULL));
    OK(wave_bodies_step(surface, out.bodies, BODIES, 0.02, out.loads, scratch));
    OK(wave_body_coast(out.bodies, -0.01, &out.bodies[2].state));
    OK(wave_body_waterline(surface, &out.bodies[0], scratch, out.ends, COUNT(out.ends), &out.count));
    OK(wave_body_probes(surface, &out.bodies[1], scratch, out.probes, COUNT(out.probes), &out.count));
}

static void world_steps(void) {
    wave_world *world;
    wave_surface *disturbed;
    wave_line line = WAVE_LINE_INIT;
    wave_event splash = WAVE_EVENT_INIT;
    line.stiffness = 1e4, splash.radius = 9, splash.time = now - 3, splash.position = (wave_vec2){-200, 40};
    OK(wave_world_clone(launched, &world));
    OK(wave_world_set_line(world, 0, &line));
    OK(wave_world_add_event(world, &splash));
    OK(wave_world_step(world, sea, 0.02, NULL));
    OK(wave_world_hash(world, &out.hash));
    OK(wave_surface_create(sea, now, &disturbed));
    OK(wave_surface_disturb(disturbed, world));
    OK(wave_surface_sample_batch(disturbed, STRIDED, out.samples[0], 0));
    wave_surface_destroy(disturbed), wave_world_destroy(world);
}

static void uploads(void) {
    OK(wave_surface_table(surface, out.table, COUNT(out.table), &out.count));
    OK(wave_surface_anchor(surface, packed[0], &out.anchor));
    OK(wave_surface_read_sample(surface, packed[0], out.table, 16, &out.sample));
}

static wave_sea_desc with_most_waves(wave_spectrum *spectrum, double period) {
    wave_sea_desc desc = WAVE_SEA_DESC_INIT;
    *spectrum = (wave_spectrum)WAVE_SPECTRUM_INIT;
    spectrum->height = 2, spectrum->period = period, spectrum->wave_count = 256;
    desc.spectra = spectrum, desc.spectrum_count = 1;
    return desc;
}

static void weather(void) {
    wave_spectrum spectrum;
    wave_sea *copy;
    const wave_sea_desc target = with_most_waves(&spectrum, 11);
    wave_change change = {sizeof change, &target, NULL, 300, 10};
    OK(wave_sea_clone(sea, &copy));
    OK(wave_sea_change(copy, &change));
    change.start = 200;
    OK(wave_sea_encode_change(copy, &change, out.message, sizeof out.message, &out.count));
    OK(wave_sea_apply_message(copy, out.message, out.count));
    OK(wave_sea_forget_before(copy, 205));
    OK(wave_sea_hash(copy, &out.hash));
    wave_sea_destroy(copy);
}

static void clear_outputs(void) {
    memset(&out, 0, sizeof out);
    for (int i = 0; i < POINTS; i++) {
        out.samples[0][i].size = out.samples[1][i].size = out.samples[2][i].size = sizeof(wave_sample);
        out.waters[i].size = sizeof(wave_water);
    }
    for (int i = 0; i < BODIES; i++) out.bodies[i] = (wave_body)WAVE_BODY_INIT;
    out.sample.size = sizeof(wave_sample), out.places[0].size = sizeof(wave_place), out.loads[0].size = sizeof(wave_load);
    out.probes[0].size = sizeof(wave_probe_state), out.summary.size = sizeof(wave_summary);
    out.waves[0].size = sizeof(wave_component), out.anchor.size = sizeof(wave_anchor), out.shore.size = sizeof out.shore;
}

// Returns the bytes that `calls` used.
static size_t run_on_a_fiber(void (*calls)(void)) {
    static ucontext_t fiber, home;
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    unsigned char *guard = mmap(NULL, page + STACK, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(guard != MAP_FAILED && mprotect(guard, page, PROT_NONE) == 0 && getcontext(&fiber) == 0);
    fiber.uc_stack.ss_sp = memset(guard + page, UNTOUCHED, STACK), fiber.uc_stack.ss_size = STACK, fiber.uc_link = &home;
    makecontext(&fiber, calls, 0);
    CHECK(swapcontext(&home, &fiber) == 0);
    size_t spare = 0;
    while (guard[page + spare] == UNTOUCHED) spare++;
    munmap(guard, page + STACK);
    return STACK - spare;
}

// Padding may differ, so structs that have any are compared by a field.
static void check_outputs(void) {
    SAME(out.heights, expected.heights), SAME(out.displacements, expected.displacements), SAME(out.ends, expected.ends);
    SAME(out.samples, expected.samples), SAME(out.sample, expected.sample), SAME(out.waters, expected.waters);
    SAME(out.places, expected.places), SAME(out.bodies, expected.bodies), SAME(out.loads, expected.loads);
    SAME(out.probes, expected.probes), SAME(out.summary, expected.summary), SAME(out.table, expected.table);
    SAME(out.hash, expected.hash), SAME(out.anchor.position, expected.anchor.position);
}

int main(void) {
    static struct { const char *name; void (*calls)(void); size_t most; } groups[] = {
        {"setting a surface", setting, 0}, {"single queries", single_queries, 0}, {"batches", batch_queries, 0},
        {"steps", steps, 0}, {"a world", world_steps, 0}, {"uploads", uploads, 0}, {"weather", weather, 0}};
    for (int i = 0; i < POINTS; i++) {
        packed[i] = (wave_vec2){i * 37 % 580 - 290, i * 11 % 90 - 20};
        places[i][0] = (float)packed[i].x, places[i][1] = -1, places[i][2] = (float)packed[i].y;
    }
    wave_hull_desc of_probes = WAVE_HULL_DESC_INIT;
    of_probes.max_probes = COUNT(out.probes);
    hulls[0] = golden_boat();
    OK(wave_hull_create_box((wave_vec3){3, 1, 2}, &of_probes, NULL, &hulls[1]));
    OK(wave_scratch_create(&scratch));

    // Open water, a site, and a site with a coast.
    for (int on_site = 0; on_site < 3; on_site++) {
        wave_spectrum spectra[2];
        wave_sea_desc first = with_most_waves(&spectra[0], 8), second = with_most_waves(&spectra[1], 5);
        if (on_site == 2) first.physics = 2;
        OK(wave_sea_create(&first, NULL, &sea));
        OK(wave_sea_change(sea, &(wave_change){sizeof(wave_change), &second, NULL, 10, 10}));
        if (on_site) set_golden_site(sea);
        basins = on_site ? 3 : 1;
        // Before, during and after the change. During it the table is full.
        for (now = 5; now < 30; now += 10) {
            OK(wave_surface_create(sea, now, &surface));
            wave_body towed = WAVE_BODY_INIT;
            towed.hull = hulls[1], towed.state.position = (wave_vec3){-200, 0, 30};
            OK(wave_hull_mass(hulls[1], WAVE_BY_DENSITY, 300, &towed.mass));
            OK(wave_world_create(now, NULL, &launched));
            OK(wave_world_add_body(launched, 0, &towed, NULL));
            for (size_t i = 0; i < COUNT(groups); i++) {
                clear_outputs(), groups[i].calls();
                memcpy(&expected, &out, sizeof out);
                clear_outputs();
                const size_t used = run_on_a_fiber(groups[i].calls);
                check_outputs();
                if (used > groups[i].most) groups[i].most = used;
            }
            wave_surface_destroy(surface), wave_world_destroy(launched);
        }
        wave_sea_destroy(sea);
    }
    for (size_t i = 0; i < COUNT(groups); i++) printf("%s: %zu bytes\n", groups[i].name, groups[i].most);
    return 0;
}
