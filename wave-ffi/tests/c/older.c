// A program built against an older header, whose structs were shorter. It does not include today's.
// Each struct ends where its allocation does, so valgrind sees any read or write past it.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { size_t size; double wavelength, amplitude; } wave_wave;
typedef struct { size_t size; uint64_t seed; double level, depth, wind_speed, wind_direction; const wave_wave *waves; size_t wave_count; } wave_sea_desc;
typedef struct { size_t size; double position[3]; } wave_sample;
typedef struct { size_t size; const void *hull; double mass[13], position[3], rotation[4], velocity[3], spin[3]; } wave_body;
typedef struct { size_t size; double force[3]; } wave_load;
typedef struct { const void *first; size_t count, stride; uint32_t format; } wave_points;
typedef struct { double x, y, z; } wave_vec3;

const char *wave_last_error(void);
int wave_sea_create(const wave_sea_desc *, const void *, void **);
int wave_surface_create(const void *, double, void **);
int wave_surface_sample_rest_batch(const void *, wave_points, wave_sample *, size_t);
int wave_hull_create_box(wave_vec3, const void *, const void *, void **);
int wave_hull_mass(const void *, uint32_t, double, double *);
int wave_bodies_step(const void *, wave_body *, size_t, double, wave_load *, void *);
void wave_sea_destroy(void *), wave_surface_destroy(void *), wave_hull_destroy(void *);

#define CHECK(claim) if (!(claim)) return printf("line %d: %s\n", __LINE__, wave_last_error()), 1

int main(void) {
    wave_wave *waves = malloc(2 * sizeof *waves);
    wave_sea_desc *desc = malloc(sizeof *desc);
    wave_sample *samples = malloc(2 * sizeof *samples);
    wave_body *bodies = malloc(2 * sizeof *bodies);
    wave_load *loads = malloc(2 * sizeof *loads);
    void *sea, *surface, *hull;
    waves[0] = (wave_wave){sizeof *waves, 64, 1}, waves[1] = (wave_wave){sizeof *waves, 32, 0.25};
    *desc = (wave_sea_desc){sizeof *desc, 0, 10, -1e300, -1e300, 0, waves, 2};
    CHECK(wave_sea_create(desc, NULL, &sea) == 0 && wave_surface_create(sea, 0, &surface) == 0);

    const double points[2][2] = {{0, 5}, {32, 7}};
    samples[0].size = sizeof *samples;
    CHECK(wave_surface_sample_rest_batch(surface, (wave_points){points, 2, 0, 0}, samples, 0) == 0);
    CHECK(fabs(samples[0].position[1] - 11.25) < 1e-3 && fabs(samples[1].position[1] - 9.25) < 1e-3);
    CHECK(samples[1].size == sizeof *samples && samples[1].position[2] == 7);

    // One body falls through the air, which barely drags it, and one rises from the deep.
    CHECK(wave_hull_create_box((wave_vec3){1, 1, 1}, NULL, NULL, &hull) == 0);
    for (int i = 0; i < 2; i++) {
        bodies[i] = (wave_body){sizeof *bodies, hull, .position = {0, i ? -200 : 50, 0}, .rotation = {0, 0, 0, 1}};
        CHECK(wave_hull_mass(hull, 0, 500, bodies[i].mass) == 0);
    }
    loads[0].size = sizeof *loads;
    CHECK(wave_bodies_step(surface, bodies, 2, 0.1, loads, NULL) == 0);
    CHECK(fabs(bodies[0].velocity[1] + 0.980665) < 1e-3 && fabs(loads[0].force[1]) < 5);
    CHECK(bodies[1].velocity[1] > 0.1 && loads[1].force[1] > 500 * 9.80665 && bodies[1].size == sizeof *bodies);

    wave_hull_destroy(hull), wave_surface_destroy(surface), wave_sea_destroy(sea);
    free(waves), free(desc), free(samples), free(bodies), free(loads);
    return 0;
}
