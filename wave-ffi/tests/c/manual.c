/* Runs the blocks of C in the README and the manual. Both ask for the height at one place. */
#include <stdio.h>
#include <trochoid.h>

int main(void) {
#include "README.inc"
#include "docs/c.inc"
    wave_surface_destroy(surface);
    wave_sea_destroy(sea);
    return height != 0 && buoys[0].water == height ? 0 : 1;
}
