// Worlds: threads, rollback, events between peers, lines, and what is refused.
#include "check.h"
#include <pthread.h>

static const double TICK = 1.0 / 60;

typedef struct {
    void (*work)(void *, size_t);
    void *parts;
    size_t index;
} task;

static void *run_task(void *argument) {
    const task *it = argument;
    it->work(it->parts, it->index);
    return NULL;
}

static void on_threads(void (*work)(void *, size_t), void *parts, size_t count, void *calls) {
    pthread_t threads[2];
    task tasks[2];
    CHECK(count == 2);
    for (size_t i = 0; i < count; i++) {
        tasks[i] = (task){work, parts, i};
        CHECK(pthread_create(&threads[i], NULL, run_task, &tasks[i]) == 0);
    }
    for (size_t i = 0; i < count; i++) CHECK(pthread_join(threads[i], NULL) == 0);
    ++*(int *)calls;
}

static uint64_t world_hash(const wave_world *world) {
    uint64_t hash;
    OK(wave_world_hash(world, &hash));
    return hash;
}

static double height_in(const wave_world *world, const wave_sea *sea, double time, wave_vec2 point) {
    wave_surface *surface;
    double height;
    OK(wave_surface_create(sea, time, &surface));
    OK(wave_surface_disturb(surface, world));
    OK(wave_surface_height(surface, point, &height));
    wave_surface_destroy(surface);
    return height;
}

static wave_scene *scene_of(const char *text) {
    wave_scene *scene;
    OK(wave_scene_parse(text, NULL, &host, &scene));
    return scene;
}

void peers_agree(void) {
    wave_scene *scene = scene_of("format = 2\nstart = 4\n[[body]]\nmodel = 'boat'\nthrottle = 1\nvelocity = [4, 0, 0]\n"
                                 "[[body]]\nbox = [1, 1, 1]\nposition = [5, 2, 6]\n");
    wave_sea *sea;
    wave_world *server, *threaded, *client, *joiner;
    wave_world_info info = WAVE_WORLD_INFO_INIT;
    static uint8_t saved[16384];
    size_t saved_size = 0, size;
    int calls = 0, heard = 0;
    const wave_threads threads = {sizeof threads, 2, on_threads, &calls};
    OK(wave_scene_sea(scene, &sea));
    OK(wave_scene_world(scene, &server));
    OK(wave_world_clone(server, &threaded));
    OK(wave_world_create(4, &host, &client));
    for (int tick = 0; tick < 300; tick++) {
        if (tick == 300 - 64) OK(wave_world_to_bytes(server, saved, sizeof saved, &saved_size));
        OK(wave_world_step(server, sea, TICK, NULL));
        OK(wave_world_step(threaded, sea, TICK, &threads));
        OK(wave_world_describe(server, &info));
        for (size_t i = 0; i < info.new_event_count; i++, heard++) {
            uint8_t message[128];
            OK(wave_world_new_event(server, i, message, sizeof message, &size));
            OK(wave_world_apply_message(client, message, size));
        }
    }
    CHECK(calls == 300 && heard > 4 && info.body_count == 2 && info.time == 9);
    CHECK(world_hash(threaded) == world_hash(server));
    const double height = height_in(server, sea, 9, planar(6, 3));
    CHECK(height != 0 && height == height_in(client, sea, 9, planar(6, 3)));

    // A late joiner needs the hulls.
    wave_body bodies[2] = {WAVE_BODY_INIT, WAVE_BODY_INIT};
    OK(wave_scene_bodies(scene, bodies, 2, &size));
    OK(wave_world_create(0, &host, &joiner));
    REFUSED(wave_world_restore(joiner, saved, saved_size), VALUE, "hull");
    for (int i = 0; i < 2; i++) OK(wave_world_add_hull(joiner, bodies[i].hull));
    OK(wave_world_restore(joiner, saved, saved_size));
    for (int tick = 0; tick < 64; tick++) OK(wave_world_step(joiner, sea, TICK, NULL));
    CHECK(world_hash(joiner) == world_hash(server));
    wave_world_destroy(server), wave_world_destroy(threaded), wave_world_destroy(client), wave_world_destroy(joiner);
    wave_sea_destroy(sea), wave_scene_destroy(scene);
}

// Every input has a value of its own, and must do what the same value does in a scene's text.
void every_field_of_a_world(void) {
    wave_scene *scene = scene_of(
        "format = 2\nbody = [{box = [1, 1, 1], wake_density = 5, lag = 0.75}, {sphere = 0.5, position = [4, 0, 0], wake = false}]\n"
        "line = [{body = 0, point = [0.5, 0.25, 0.125], to_body = 1, to = [-0.5, 0, 0.25], length = 2.5, stiffness = 300, damping = 7, pushes = true}]\n"
        "splash = [{position = [1, 2], time = 0.5, radius = 1.5, depth = 0.75, cavity = false}]\n"
        "great_wave = [{position = [3, 4], time = 2, height = 1, wavelength = 24, direction = 30, width = 50, rise = 6}]\n"
        "calm = [{position = [5, 6], radius = 40, scale = 0.25, edge = 0.75, start = -3, end = 70, fade = 2}]\n");
    wave_world *expected, *made;
    wave_body bodies[2] = {WAVE_BODY_INIT, WAVE_BODY_INIT};
    wave_behaviour behaviours[2] = {WAVE_BEHAVIOUR_INIT, WAVE_BEHAVIOUR_INIT};
    wave_event events[3] = {WAVE_EVENT_INIT, WAVE_EVENT_INIT, WAVE_EVENT_INIT};
    uint8_t message[128];
    size_t count;
    OK(wave_scene_world(scene, &expected));
    OK(wave_scene_bodies(scene, bodies, 2, &count));
    OK(wave_world_create(0, &host, &made));
    behaviours[0].wake_density = 5, behaviours[0].lag = 0.75, behaviours[1].wake = 0;
    for (uint32_t id = 0; id < 2; id++) OK(wave_world_add_body(made, id, &bodies[id], &behaviours[id]));
    const wave_line line = {sizeof line, vector(0.5, 0.25, 0.125), 1, vector(-0.5, 0, 0.25), len(2.5), 300, 7, 0, 1};
    OK(wave_world_set_line(made, 0, &line));

    wave_event *it = events;
    it->position = planar(1, 2), it->time = 0.5, it->radius = len(1.5), it->depth = len(0.75), it->cavity = 0;
    (++it)->kind = WAVE_GREAT_WAVE, it->position = planar(3, 4), it->time = 2, it->height = len(1);
    it->wavelength = len(24), it->direction = heading(30), it->width = len(50), it->rise = 6;
    (++it)->kind = WAVE_CALM, it->position = planar(5, 6), it->radius = len(40), it->scale = 0.25;
    it->edge = 0.75, it->start = -3, it->end = 70, it->fade = 2;
    for (int i = 0; i < 2; i++) OK(wave_world_add_event(made, &events[i]));
    const uint64_t without = world_hash(made);
    OK(wave_world_encode_event(made, it, message, sizeof message, &count));
    OK(wave_world_apply_message(made, message, count));
    CHECK(world_hash(made) == world_hash(expected));
    OK(wave_world_remove_event(made, it));
    CHECK(world_hash(made) == without);
    wave_world_destroy(made), wave_world_destroy(expected), wave_scene_destroy(scene);
}

// A box hangs from a spring, clear of the water, and then a host holds it there.
void a_line_bears_a_weight(void) {
    wave_sea *sea = sea_of("");
    wave_world *world;
    wave_hull *hull;
    wave_body body = WAVE_BODY_INIT;
    wave_line line = WAVE_LINE_INIT;
    wave_tension tension = WAVE_TENSION_INIT;
    wave_load load = WAVE_LOAD_INIT;
    wave_state state, held;
    OK(wave_hull_create_box(sides(1, 1, 1), NULL, &host, &hull));
    body.hull = hull, body.state.position = vector(0, 10, 0);
    OK(wave_hull_mass(hull, WAVE_BY_MASS, 100, &body.mass));
    OK(wave_world_create(0, &host, &world));
    OK(wave_world_add_body(world, 9, &body, NULL));
    wave_hull_destroy(hull);
    line.body = 9, line.to = vector(0, 20, 0), line.stiffness = 1e4, line.damping = 2e3;
    OK(wave_world_set_line(world, 3, &line));
    OK(wave_world_set_force(world, 9, vector(0, -19.335, 0), spin(0, 0, 0)));
    for (int tick = 0; tick < 120; tick++) OK(wave_world_step(world, sea, TICK, NULL));
    OK(wave_world_tension(world, 3, &tension));
    OK(wave_world_state(world, 9, &state));
    NEAR(tension.mean, len(1000), len(1));
    CHECK(within(state.position, vector(0, 9.9, 0), len(0.001)));

    OK(wave_world_set_state(world, 9, &state));
    OK(wave_world_step_for_host(world, sea, &(wave_step){sizeof(wave_step), TICK, 1, 0}, NULL));
    OK(wave_world_load(world, 9, &load));
    OK(wave_world_state(world, 9, &held));
    CHECK(within(load.force, vector(0, 1000, 0), len(2)));
    SAME(held, state);
    OK(wave_world_remove_body(world, 9));
    REFUSED(wave_world_remove_line(world, 3), VALUE, "line must be the id of one in the world, got 3");
    wave_world_destroy(world), wave_sea_destroy(sea);
}

void bad_worlds(void) {
    wave_sea *sea = sea_of("");
    wave_world *world = NULL;
    wave_hull *hull, *other;
    wave_body body = WAVE_BODY_INIT;
    wave_line line = WAVE_LINE_INIT;
    wave_event event = WAVE_EVENT_INIT;
    const double controls[WAVE_CONTROLS + 1] = {2};
    size_t count;
    REFUSED(wave_world_create(NAN, NULL, &world), VALUE, "time must");
    OK(wave_world_create(0, NULL, &world));
    OK(wave_hull_create_box((wave_vec3){1, 1, 1}, NULL, NULL, &hull));
    OK(wave_hull_create_box((wave_vec3){1, 1, 1}, NULL, &(wave_axes){WAVE_Z_UP, WAVE_RIGHT_HANDED, 1}, &other));
    OK(wave_hull_mass(body.hull = hull, WAVE_BY_DENSITY, 500, &body.mass));
    OK(wave_world_add_body(world, 0, &body, NULL));
    const uint64_t hash = world_hash(world);
    REFUSED(wave_world_add_body(world, 0, &body, NULL), VALUE, "is taken");
    REFUSED(wave_world_add_body(world, 1, &body, &(wave_behaviour){sizeof(wave_behaviour), 0, 0, 0}), VALUE, "wake_density");
    REFUSED(wave_world_set_body(world, 1, &body), VALUE, "body must be the id");
    REFUSED(wave_world_add_hull(world, other), VALUE, "the world's axes");
    REFUSED(wave_world_set_controls(world, 0, controls, 1), VALUE, "control");
    REFUSED(wave_world_set_controls(world, 0, controls, COUNT(controls)), VALUE, "at most 8");
    REFUSED(wave_world_set_state(world, 0, NULL), NULL, "state must");
    REFUSED(wave_world_step(world, sea, 0, NULL), VALUE, "must be from");
    REFUSED(wave_world_step(world, NULL, TICK, NULL), NULL, "sea must");
    line.to_body = -2;
    REFUSED(wave_world_set_line(world, 0, &line), VALUE, "to_body must be a body's id or WAVE_GROUND");
    REFUSED(wave_world_add_event(world, &event), VALUE, "radius must");
    event.kind = 3;
    REFUSED(wave_world_add_event(world, &event), VALUE, "kind must");
    REFUSED(wave_world_new_event(world, 0, NULL, 0, &count), VALUE, "index must be under 0");
    REFUSED(wave_world_apply_message(world, (const uint8_t *)"no event at all, but long enough", 32), VALUE, "bytes");
    REFUSED(wave_world_restore(world, NULL, 0), VALUE, "bytes");
    CHECK(world_hash(world) == hash);
    wave_world_destroy(world), wave_world_destroy(NULL), wave_hull_destroy(hull), wave_hull_destroy(other), wave_sea_destroy(sea);
}
