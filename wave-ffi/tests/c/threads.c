// Threads that share a sea, a surface and a hull.
#include "check.h"
#include <pthread.h>

enum { THREADS = 8, FRAMES = 40, POINTS = 150 };

static wave_sea *sea;
static wave_surface *shared;
static wave_hull *hull;

typedef struct {
    double start;
    double own[FRAMES][POINTS], common[FRAMES][POINTS];
    wave_body body;
} job;

static void change_at(wave_sea *to, double start) {
    wave_sea_desc target = WAVE_SEA_DESC_INIT;
    target.wind_speed = start / 100;
    OK(wave_sea_change(to, &(wave_change){sizeof(wave_change), &target, NULL, start, 10}));
}

static void *work(void *argument) {
    job *it = argument;
    wave_surface *surface;
    wave_scratch *scratch;
    wave_vec2 points[POINTS];
    const wave_points all = {points, POINTS, 0, WAVE_DOUBLE2};
    char complaint[32];
    it->body = (wave_body)WAVE_BODY_INIT;
    it->body.hull = hull;
    OK(wave_hull_mass(hull, WAVE_BY_DENSITY, 500, &it->body.mass));
    OK(wave_surface_create(sea, 0, &surface));
    OK(wave_scratch_create(&scratch));
    CHECK(wave_surface_drop_waves_below(surface, -it->start) == WAVE_ERROR_VALUE);
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < POINTS; i++) points[i] = (wave_vec2){i + it->start, frame};
        // The weather changes under the other threads, though only later than they look.
        if (frame == FRAMES / 2) change_at(sea, 1000 + 20 * it->start);
        OK(wave_surface_set(surface, sea, it->start + frame * 0.05));
        OK(wave_surface_height_batch(surface, all, it->own[frame], 0));
        OK(wave_surface_height_batch(shared, all, it->common[frame], 0));
        OK(wave_bodies_step(surface, &it->body, 1, 0.05, NULL, scratch));
    }
    // Each thread's message is its own.
    snprintf(complaint, sizeof complaint, "got %g", -it->start);
    CHECK(strstr(wave_last_error(), complaint));
    wave_scratch_destroy(scratch), wave_surface_destroy(surface);
    return NULL;
}

void eight_threads(void) {
    job *together = calloc(THREADS, sizeof(job)), *alone = calloc(THREADS, sizeof(job));
    wave_sea *untouched;
    pthread_t threads[THREADS];
    pthread_attr_t small;
    OK(wave_sea_open("storm", NULL, &sea));
    OK(wave_sea_clone(sea, &untouched));
    OK(wave_surface_create(sea, 3, &shared));
    OK(wave_hull_create_box((wave_vec3){2, 1, 1}, NULL, NULL, &hull));
    CHECK(pthread_attr_init(&small) == 0 && pthread_attr_setstacksize(&small, 256 * 1024) == 0);
    for (int i = 0; i < THREADS; i++) {
        together[i].start = alone[i].start = i + 1;
        CHECK(pthread_create(&threads[i], &small, work, &together[i]) == 0);
    }
    for (int i = 0; i < THREADS; i++) CHECK(pthread_join(threads[i], NULL) == 0);
    const uint64_t hash = hash_of(sea);
    CHECK(hash != hash_of(untouched));

    wave_sea_destroy(sea), sea = untouched;
    for (int i = 0; i < THREADS; i++) work(&alone[i]), SAME(together[i], alone[i]);
    CHECK(hash == hash_of(sea));
    pthread_attr_destroy(&small), free(together), free(alone);
    wave_hull_destroy(hull), wave_surface_destroy(shared), wave_sea_destroy(sea);
}

void surfaces_outlive_seas(void) {
    wave_sea *brief = sea_of("[sea]\nwave = [{wavelength = 20, amplitude = 0.5}]");
    wave_surface *before, *after;
    wave_summary summary = WAVE_SUMMARY_INIT;
    OK(wave_surface_create(brief, 2000, &before));
    change_at(brief, 900);
    OK(wave_surface_create(brief, 2000, &after));
    wave_sea_destroy(brief);
    OK(wave_surface_summary(before, &summary));
    CHECK(summary.wave_count == 1);
    OK(wave_surface_summary(after, &summary));
    CHECK(summary.wave_count == 64);
    wave_surface_destroy(before), wave_surface_destroy(after);
}
