// A server changes the weather, and a client joins halfway through. They share nothing but bytes and
// the time, and end with equal hashes and equal water.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <trochoid.h>

// What your network would carry.
typedef struct {
    uint8_t bytes[1200];
    size_t count;
} packet;

static void check(wave_status status) {
    if (status == WAVE_OK) return;
    fprintf(stderr, "%s\n", wave_last_error());
    exit(1);
}

// The server applies its own message, just as each client will.
static packet announce(wave_sea *server, double wind_speed, double start, double duration) {
    wave_sea_desc target = WAVE_SEA_DESC_INIT;
    wave_change change = WAVE_CHANGE_INIT;
    packet message;
    target.wind_speed = wind_speed;
    change.target = &target;
    change.start = start;
    change.duration = duration;
    check(wave_sea_encode_change(server, &change, message.bytes, sizeof message.bytes, &message.count));
    check(wave_sea_apply_message(server, message.bytes, message.count));
    return message;
}

static int agree(const wave_sea *server, const wave_sea *client, double time) {
    const wave_sea *seas[2] = {server, client};
    uint64_t hashes[2];
    double heights[2];
    for (int peer = 0; peer < 2; peer++) {
        wave_surface *surface;
        check(wave_sea_hash(seas[peer], &hashes[peer]));
        check(wave_surface_create(seas[peer], time, &surface));
        check(wave_surface_height(surface, (wave_vec2){12.0, -3.5}, &heights[peer]));
        wave_surface_destroy(surface);
        printf("%3.0f s  %s  %016" PRIx64 "  %.17g m\n", time, peer ? "client" : "server", hashes[peer], heights[peer]);
    }
    return hashes[0] == hashes[1] && heights[0] == heights[1];
}

int main(void) {
    wave_sea *server, *client;
    packet welcome;
    check(wave_sea_open("ocean", NULL, &server));
    packet gale = announce(server, 18.0, 60.0, 30.0);

    puts("The client joins while a gale rises:");
    check(wave_sea_to_bytes(server, welcome.bytes, sizeof welcome.bytes, &welcome.count));
    check(wave_sea_from_bytes(welcome.bytes, welcome.count, NULL, &client));
    int joined = agree(server, client, 70.0);

    puts("It misses two changes, and the hashes show it:");
    packet lull = announce(server, 7.0, 75.0, 10.0), squall = announce(server, 14.0, 80.0, 5.0);
    int noticed = !agree(server, client, 82.0);

    puts("They arrive late and out of order, with one that it already has:");
    check(wave_sea_apply_message(client, squall.bytes, squall.count));
    check(wave_sea_apply_message(client, gale.bytes, gale.count));
    check(wave_sea_apply_message(client, lull.bytes, lull.count));
    int caught_up = agree(server, client, 83.0);

    wave_sea_destroy(server);
    wave_sea_destroy(client);
    return !(joined && noticed && caught_up);
}
