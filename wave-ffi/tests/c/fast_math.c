// A host that is built with -ffast-math can give and test infinite depths and unset numbers.
#include <stdio.h>
#include <trochoid.h>

#ifndef __FAST_MATH__
#error "Build this with -ffast-math."
#endif

#define CHECK(claim) if (!(claim)) return printf("line %d: %s\n", __LINE__, wave_last_error()), 1

static int over_a_bed(double depth, uint32_t is_deep) {
    wave_sea_desc desc = WAVE_SEA_DESC_INIT;
    wave_sample sample = WAVE_SAMPLE_INIT;
    wave_water water = WAVE_WATER_INIT;
    wave_sea *sea;
    wave_surface *surface;
    double distance;
    desc.depth = depth;
    CHECK(!wave_sea_create(&desc, NULL, &sea) && !wave_surface_create(sea, 0, &surface));
    CHECK(!wave_sea_describe(sea, &desc) && (desc.depth == WAVE_UNSET) == is_deep);
    CHECK(!wave_surface_sample(surface, (wave_vec2){1, 2}, &sample));
    CHECK(!wave_surface_water(surface, (wave_vec3){1, -1, 2}, &water));
    CHECK(wave_is_infinite(&sample.depth) == is_deep && wave_is_infinite(&water.bed_height) == is_deep);
    CHECK(is_deep || (sample.depth == depth && water.bed_height == -depth));

    // A ray with no limit, toward the water and away from it.
    CHECK(!wave_surface_cast_ray(surface, (wave_vec3){0, 5e6, 0}, (wave_vec3){0, -1, 0}, WAVE_UNSET, &distance, NULL));
    CHECK(distance > 5e6 - 0.001 && distance < 5e6 + 0.001);
    CHECK(!wave_surface_cast_ray(surface, (wave_vec3){0, 5, 0}, (wave_vec3){0, 1, 0}, WAVE_UNSET, &distance, NULL));
    CHECK(distance == WAVE_UNSET && !wave_is_infinite(&distance) && !wave_is_infinite(NULL));
    wave_surface_destroy(surface), wave_sea_destroy(sea);
    return 0;
}

int main(void) { return over_a_bed(WAVE_UNSET, 1) || over_a_bed(12, 0); }
