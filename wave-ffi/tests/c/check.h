// Assertions, and a host's axes worked out apart from the library.
#ifndef CHECK_H
#define CHECK_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <trochoid.h>

#include "fp_state.h"
#include "wrappers.h"

#define COUNT(array) (sizeof(array) / sizeof(array)[0])
#define CHECK(claim) ((claim) ? (void)0 : fail(__FILE__, __LINE__, #claim))
#define OK(call) CHECK((call) == WAVE_OK)
#define NEAR(got, expected, tolerance) CHECK(fabs((got) - (expected)) <= (tolerance))
#define SAME(a, b) CHECK(sizeof(a) == sizeof(b) && memcmp(&(a), &(b), sizeof(a)) == 0)
// The call fails with this status, and its message holds these words.
#define REFUSED(call, status, words) CHECK((call) == WAVE_ERROR_##status && strstr(wave_last_error(), words))

void fail(const char *file, int line, const char *claim);

// The axes that the test now uses. Its unit is a power of two, so that converting rounds nothing.
extern wave_axes host;
// The folder of files that the tests share with Rust's.
extern const char *golden_folder;

// From metres with Y up, right-handed, to the host's numbers.
double len(double metres);
double heading(double degrees);
wave_vec2 planar(double x, double z);
wave_vec3 direction(double x, double y, double z);
wave_vec3 vector(double x, double y, double z);
wave_vec3 sides(double x, double y, double z);
wave_vec3 spin(double x, double y, double z);

// And back.
wave_vec2 planar_back(wave_vec2 point);
wave_vec3 direction_back(wave_vec3 direction);
wave_vec3 vector_back(wave_vec3 vector);
wave_vec3 spin_back(wave_vec3 spin);

int within(wave_vec3 got, wave_vec3 expected, double tolerance);

// A sea in the host's axes, from what follows a scene's first line.
wave_sea *sea_of(const char *scene);
wave_surface *surface_of(const char *scene, double time);
uint64_t hash_of(const wave_sea *sea);

// The golden hashes, and the boat and the site that they use.
void golden_seas(void), golden_site(void), golden_trajectories(void);
wave_hull *golden_boat(void);
void set_golden_site(wave_sea *sea);

#endif
