// Drops a crate into a breezy sea, and prints where it is each second.
#include <stdio.h>
#include <trochoid.h>

int main(void) {
    wave_sea_desc breeze = WAVE_SEA_DESC_INIT;
    wave_body crate = WAVE_BODY_INIT;
    wave_sea *sea = NULL;
    wave_hull *box = NULL;
    wave_surface *surface = NULL;
    breeze.physics = 2;
    breeze.wind_speed = 6.0;
    int failed = wave_sea_create(&breeze, NULL, &sea) || wave_surface_create(sea, 0.0, &surface) ||
                 wave_hull_create_box((wave_vec3){1.2, 0.6, 1.0}, NULL, NULL, &box) ||
                 wave_hull_mass(box, WAVE_BY_DENSITY, 400.0, &crate.mass);
    crate.hull = box;
    crate.state.position.y = 3.0;
    for (int frame = 0; frame < 600 && !failed; frame++) {
        if (frame % 60 == 0) printf("%d s: y = %.3f m\n", frame / 60, crate.state.position.y);
        failed = wave_surface_set(surface, sea, frame / 60.0) || wave_bodies_step(surface, &crate, 1, 1 / 60.0, NULL, NULL);
    }
    if (failed) fprintf(stderr, "%s\n", wave_last_error());
    wave_surface_destroy(surface), wave_hull_destroy(box), wave_sea_destroy(sea);
    return failed;
}
