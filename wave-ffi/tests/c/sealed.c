// The static library links beside another Rust library, and keeps the tables that a panic unwinds by.
#include <execinfo.h>
#include <trochoid.h>

int other_library_unwinds(void);

static void *caller;
static int found;

static void look_for_caller(double done, void *context) {
    void *frames[64];
    (void)done, (void)context;
    for (int i = backtrace(frames, 64); i-- > 0;) found |= frames[i] == caller;
}

__attribute__((noinline)) static int unwinds_through_the_library(wave_sea *sea) {
    wave_site_desc site = WAVE_SITE_DESC_INIT;
    site.grid = (wave_grid){2, 2, {0, 0}, {30, 30}}, site.heights = (const float[]){-3, 1, -2, 2};
    site.progress = look_for_caller;
    caller = __builtin_return_address(0);
    return wave_sea_set_site(sea, &site) == WAVE_OK && found;
}

int main(void) {
    wave_sea_desc desc = WAVE_SEA_DESC_INIT;
    wave_sea *sea;
    if (wave_sea_create(&desc, NULL, &sea) || !unwinds_through_the_library(sea)) return 1;
    wave_sea_destroy(sea);
    return other_library_unwinds() ? 0 : 2;
}
