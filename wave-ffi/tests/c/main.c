// libtrochoid through its header. Most tests run once for each kind of host.
#include "check.h"

void every_field_of_a_sea(void), every_field_of_a_body(void), meshes(void);
void one_wave(void), batches(void), a_box_in_flat_water(void), centimetres(void);
void every_field_of_a_site(void), maps(void), a_tidal_beach(void), bad_sites(void), warnings_about_files(void);
void bad_seas(void), bad_queries(void), bad_bodies(void), lists(void);
void golden_weather(void), parity_cases(void), bad_parity_calls(void);
void eight_threads(void), surfaces_outlive_seas(void);
void golden_world(void), peers_agree(void), every_field_of_a_world(void), a_line_bears_a_weight(void), bad_worlds(void);

wave_sea *sea_of(const char *scene) {
    char text[4096];
    wave_sea *sea;
    CHECK(snprintf(text, sizeof text, "format = 1\n%s", scene) < (int)sizeof text);
    OK(wave_sea_parse(text, NULL, &host, &sea));
    return sea;
}

wave_surface *surface_of(const char *scene, double time) {
    wave_sea *sea = sea_of(scene);
    wave_surface *surface;
    OK(wave_surface_create(sea, time, &surface));
    wave_sea_destroy(sea);
    return surface;
}

int main(int count, char **arguments) {
    const wave_axes hosts[] = {{WAVE_Y_UP, WAVE_RIGHT_HANDED, 1},
                               {WAVE_Z_UP, WAVE_LEFT_HANDED, 1.0 / 128},
                               {WAVE_Y_UP, WAVE_LEFT_HANDED, 4},
                               {WAVE_Z_UP, WAVE_RIGHT_HANDED, 0.5}};
    void (*const in_each[])(void) = {golden_seas, golden_site, golden_trajectories, every_field_of_a_sea,
                                     every_field_of_a_body, meshes, one_wave, batches, a_box_in_flat_water,
                                     every_field_of_a_site, maps, golden_weather, golden_world,
                                     every_field_of_a_world, a_line_bears_a_weight, a_tidal_beach};
    void (*const once[])(void) = {centimetres, bad_seas, bad_queries, bad_bodies, lists, eight_threads,
                                  surfaces_outlive_seas, bad_sites, warnings_about_files, parity_cases,
                                  bad_parity_calls, peers_agree, bad_worlds};
    CHECK(count >= 2 && wave_abi_version() == WAVE_ABI_VERSION && *wave_last_error() == 0);
    golden_folder = arguments[1];
    // Under valgrind, which is slow and has no floating-point modes, a second argument gives fewer hosts.
    // Otherwise every call is made in the least forgiving floating-point state.
    if (count == 2) host_fp = &FP_STATES[FP_STATE_COUNT - 1];
    for (size_t i = 0; i < (count > 2 ? (size_t)atoi(arguments[2]) : COUNT(hosts)); i++) {
        host = hosts[i];
        for (size_t test = 0; test < COUNT(in_each); test++) in_each[test]();
    }
    host = hosts[0];
    for (size_t test = 0; test < COUNT(once); test++) once[test]();
    return 0;
}
