// The golden hashes, denormals and callbacks, in each floating-point state that a host might set.
#include "check.h"

// Flush-to-zero would lose the product, and denormals-are-zero the factor.
static void denormals(void) {
    wave_body body = WAVE_BODY_INIT;
    wave_hull *hull;
    wave_state later;
    OK(wave_hull_create_box((wave_vec3){1, 1, 1}, NULL, NULL, &hull));
    body.hull = hull, body.mass = (wave_mass){1, {0, 0, 0}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    body.state.velocity.x = 0x1p-1060;
    OK(wave_body_coast(&body, 2, &later));
    CHECK(later.position.x == 0x1p-1059);
    wave_hull_destroy(hull);
}

// A physics engine's step on an open sea, whose bed is at minus infinity, and a refusal of NaN.
static void infinities_and_nan(void) {
    wave_sea_desc desc = WAVE_SEA_DESC_INIT;
    wave_body body = WAVE_BODY_INIT;
    wave_step step = WAVE_STEP_INIT;
    wave_load load = WAVE_LOAD_INIT;
    wave_sea *sea;
    wave_surface *surface;
    wave_hull *hull;
    double height;
    desc.wind_speed = 9, step.seconds = 1.0 / 60;
    OK(wave_sea_create(&desc, NULL, &sea));
    OK(wave_surface_create(sea, 0, &surface));
    OK(wave_hull_create_box((wave_vec3){1, 1, 1}, NULL, NULL, &hull));
    OK(wave_hull_mass(hull, WAVE_BY_DENSITY, 500, &body.mass));
    body.hull = hull;
    for (int second = 0; second < 10; second++) {
        OK(wave_surface_set(surface, sea, second));
        OK(wave_bodies_load(surface, &body, 1, &step, &load, NULL));
    }
    REFUSED(wave_surface_height(surface, (wave_vec2){NAN, 0}, &height), VALUE, "got [NaN, 0]");
    wave_hull_destroy(hull), wave_surface_destroy(surface), wave_sea_destroy(sea);

    // It returns no status, so it has no wrapper.
    const uint64_t signalling_nan = 0x7FF0000000000001;
    memcpy(&height, &signalling_nan, sizeof height);
    const fp_registers entered = enter_host_fp();
    const uint32_t is_infinite = wave_is_infinite(&height);
    leave_host_fp(entered, "wave_is_infinite");
    CHECK(!is_infinite);
}

typedef struct { fp_registers expected; int calls; } callback_log;

// It leaves the default state behind, which the library must not hand back to the host.
static void check_state(double done, void *context) {
    callback_log *log = context;
    (void)done;
    leave_host_fp(log->expected, "progress");
    log->calls++;
}

static void callbacks(void) {
    callback_log log = {enter_host_fp(), 0};
    leave_host_fp(log.expected, "nothing");
    wave_sea_desc desc = WAVE_SEA_DESC_INIT;
    wave_site_desc site = WAVE_SITE_DESC_INIT;
    wave_sea *sea;
    site.grid = (wave_grid){2, 2, {0, 0}, {30, 30}}, site.heights = (const float[]){-3, 1, -2, 2}, site.cell = 1;
    site.progress = check_state, site.context = &log;
    OK(wave_sea_create(&desc, NULL, &sea));
    OK(wave_sea_set_site(sea, &site));
    CHECK(log.calls > 1);
    wave_sea_destroy(sea);
}

int main(int count, char **arguments) {
    CHECK(count == 2);
    golden_folder = arguments[1];
    for (host_fp = FP_STATES; host_fp < FP_STATES + FP_STATE_COUNT; host_fp++) {
        golden_seas(), golden_site(), golden_trajectories();
        denormals(), infinities_and_nan(), callbacks();
        printf("%s: equal\n", host_fp->name);
    }
    return 0;
}
