// libtrochoid through its header. Most tests run once for each kind of host.
#include "check.h"

void golden_seas(void), golden_site(void), golden_trajectories(void);
void every_field_of_a_sea(void), every_field_of_a_body(void), meshes(void);
void one_wave(void), batches(void), a_box_in_flat_water(void), centimetres(void);
void every_field_of_a_site(void), maps(void), bad_sites(void);
void bad_seas(void), bad_queries(void), bad_bodies(void), lists(void);
void eight_threads(void), surfaces_outlive_seas(void);

wave_axes host;
const char *golden_folder;

void fail(const char *file, int line, const char *claim) {
    fprintf(stderr, "%s:%d: failed: %s\n  up %u, handedness %u, unit %g; last error: %s\n", file, line, claim,
            (unsigned)host.up, (unsigned)host.handedness, host.unit, wave_last_error());
    exit(1);
}

static int left(void) { return host.handedness == WAVE_LEFT_HANDED; }
static int z_up(void) { return host.up == WAVE_Z_UP; }
static wave_vec3 scaled(wave_vec3 v, double by) { return (wave_vec3){v.x * by, v.y * by, v.z * by}; }
static wave_vec3 mirrored(wave_vec3 v) { return left() ? (wave_vec3){0 - v.x, 0 - v.y, 0 - v.z} : v; }

double len(double metres) { return metres / host.unit; }
double heading(double degrees) { return z_up() != left() ? 0 - degrees : degrees; }
wave_vec2 planar(double x, double z) { return (wave_vec2){len(x), len(heading(z))}; }
wave_vec3 direction(double x, double y, double z) {
    return z_up() ? (wave_vec3){x, heading(z), y} : (wave_vec3){x, y, heading(z)};
}
wave_vec3 vector(double x, double y, double z) { return scaled(direction(x, y, z), len(1)); }
wave_vec3 sides(double x, double y, double z) { return vector(x, y, heading(z)); }
wave_vec3 spin(double x, double y, double z) { return mirrored(direction(x, y, z)); }

wave_vec2 planar_back(wave_vec2 p) { return (wave_vec2){p.x * host.unit, heading(p.y) * host.unit}; }
wave_vec3 direction_back(wave_vec3 v) {
    return z_up() ? (wave_vec3){v.x, v.z, heading(v.y)} : (wave_vec3){v.x, v.y, heading(v.z)};
}
wave_vec3 vector_back(wave_vec3 v) { return scaled(direction_back(v), host.unit); }
wave_vec3 spin_back(wave_vec3 v) { return mirrored(direction_back(v)); }

int within(wave_vec3 got, wave_vec3 expected, double tolerance) {
    return fabs(got.x - expected.x) <= tolerance && fabs(got.y - expected.y) <= tolerance &&
           fabs(got.z - expected.z) <= tolerance;
}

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

uint64_t hash_of(const wave_sea *sea) {
    uint64_t hash;
    OK(wave_sea_hash(sea, &hash));
    return hash;
}

int main(int count, char **arguments) {
    const wave_axes hosts[] = {{WAVE_Y_UP, WAVE_RIGHT_HANDED, 1},
                               {WAVE_Z_UP, WAVE_LEFT_HANDED, 1.0 / 128},
                               {WAVE_Y_UP, WAVE_LEFT_HANDED, 4},
                               {WAVE_Z_UP, WAVE_RIGHT_HANDED, 0.5}};
    void (*const in_each[])(void) = {golden_seas, golden_site, golden_trajectories, every_field_of_a_sea,
                                     every_field_of_a_body, meshes, one_wave, batches, a_box_in_flat_water,
                                     every_field_of_a_site, maps};
    void (*const once[])(void) = {centimetres, bad_seas, bad_queries, bad_bodies, lists, eight_threads,
                                  surfaces_outlive_seas, bad_sites};
    // A second argument plays only so many hosts, since valgrind is slow.
    CHECK(count >= 2 && wave_abi_version() == WAVE_ABI_VERSION && *wave_last_error() == 0);
    golden_folder = arguments[1];
    for (size_t i = 0; i < (count > 2 ? (size_t)atoi(arguments[2]) : COUNT(hosts)); i++) {
        host = hosts[i];
        for (size_t test = 0; test < COUNT(in_each); test++) in_each[test]();
    }
    host = hosts[0];
    for (size_t test = 0; test < COUNT(once); test++) once[test]();
    return 0;
}
