#include "check.h"

wave_axes host = {WAVE_Y_UP, WAVE_RIGHT_HANDED, 1};
const char *golden_folder;

void fail(const char *file, int line, const char *claim) {
    fprintf(stderr, "%s:%d: failed: %s\n  up %u, handedness %u, unit %g; floating point: %s; last error: %s\n",
            file, line, claim, (unsigned)host.up, (unsigned)host.handedness, host.unit, host_fp->name, wave_last_error());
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

uint64_t hash_of(const wave_sea *sea) {
    uint64_t hash;
    OK(wave_sea_hash(sea, &hash));
    return hash;
}
