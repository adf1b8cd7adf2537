// Outputs against closed forms, in the host's axes.
#include "check.h"

static const double TAU = 6.283185307179586, G = 9.80665, RHO = 1025;

void one_wave(void) {
    const double a = 0.8, h = 0.2 * 50 / TAU, k = TAU / 50, omega = sqrt(G * k), dx = sqrt(0.75), dz = 0.5;
    const double x = 3, z = -7, time = 1.25, angle = k * (dx * x + dz * z) - omega * time + TAU / 8;
    const double s = sin(angle), c = cos(angle), mm = len(0.002);
    wave_surface *surface = surface_of(
        "[sea]\nlevel = 1.5\nwave = [{wavelength = 50, amplitude = 0.8, steepness = 0.2, direction = 30, phase = 45}]", time);
    const wave_vec3 moved = {x - h * dx * s, 1.5 + a * c, z - h * dz * s};
    const double slope = a * k * s / (1 - 0.2 * c), upright = 1 / sqrt(1 + slope * slope);

    wave_vec2 points[2] = {planar(x, z), planar(moved.x, moved.z)};
    wave_sample samples[5] = {WAVE_SAMPLE_INIT, WAVE_SAMPLE_INIT, WAVE_SAMPLE_INIT, WAVE_SAMPLE_INIT, WAVE_SAMPLE_INIT};
    double height, distance;
    OK(wave_surface_sample_rest(surface, points[0], &samples[0]));
    OK(wave_surface_sample(surface, points[1], &samples[1]));
    OK(wave_surface_precise_rest_batch(surface, (wave_points){&points[0], 1, 0, WAVE_DOUBLE2}, &samples[2], 0));
    OK(wave_surface_precise_batch(surface, (wave_points){&points[1], 1, 0, WAVE_DOUBLE2}, &samples[3], 0));
    const wave_vec3 origin = vector(moved.x - 2, moved.y + 6, moved.z + 3);
    OK(wave_surface_cast_ray(surface, origin, direction(2, -6, -3), INFINITY, &distance, &samples[4]));
    NEAR(distance, len(7), mm);
    for (int i = 0; i < 5; i++) {
        CHECK(within(samples[i].position, vector(moved.x, moved.y, moved.z), mm));
        CHECK(within(samples[i].normal, direction(dx * slope * upright, upright, dz * slope * upright), 0.002));
        CHECK(within(samples[i].velocity, vector(omega * h * dx * c, omega * a * s, omega * h * dz * c), mm));
        CHECK(hypot(samples[i].rest.x - points[0].x, samples[i].rest.y - points[0].y) < mm);
        NEAR(samples[i].crest, 0.2 * c, 0.002);
        CHECK(samples[i].wet == 1 && samples[i].folded == 0);
    }
    OK(wave_surface_cast_ray(surface, origin, direction(2, -6, -3), len(6.9), &distance, NULL));
    CHECK(distance == WAVE_UNSET);

    wave_vec3 displacement;
    wave_water water = WAVE_WATER_INIT;
    OK(wave_surface_displacement(surface, points[0], &displacement));
    CHECK(within(displacement, vector(moved.x - x, moved.y - 1.5, moved.z - z), mm));
    OK(wave_surface_height(surface, points[1], &height));
    NEAR(height, len(moved.y), mm);
    OK(wave_surface_water(surface, vector(moved.x, -98.5, moved.z), &water));
    CHECK(water.surface_height == height);
    NEAR(water.pressure, RHO * G * 100, 10);

    wave_component wave = WAVE_COMPONENT_INIT;
    size_t count;
    OK(wave_surface_waves(surface, &wave, 1, &count));
    NEAR(len(wave.wave_vector.x), k * dx, 1e-5), NEAR(len(wave.wave_vector.y), heading(k * dz), 1e-5);
    NEAR(wave.omega, omega, 1e-4), NEAR(wave.phase, TAU / 8, 1e-8);
    NEAR(wave.amplitude, len(a), mm), NEAR(wave.horizontal, len(h), mm);

    wave_summary summary = WAVE_SUMMARY_INIT;
    OK(wave_surface_summary(surface, &summary));
    CHECK(count == 1 && summary.wave_count == 1 && summary.time == time && summary.level == len(1.5));
    NEAR(summary.significant_height, a * sqrt(8), 1e-6), NEAR(summary.peak_period, TAU / omega, 1e-3);
    NEAR(summary.amplitude_sum, len(a), mm), NEAR(summary.horizontal_sum, len(h), mm);
    NEAR(atan2(summary.wind.y, summary.wind.x), heading(TAU / 12), 1e-3);

    double period, speed, wavelength;
    OK(wave_period_of(50, 4, &period));
    OK(wave_wavelength_of(period, 4, &wavelength));
    OK(wave_group_speed_of(50, WAVE_UNSET, &speed));
    NEAR(period, TAU / sqrt(G * k * tanh(4 * k)), 1e-12), NEAR(wavelength, 50, 1e-9), NEAR(speed, omega / k / 2, 1e-12);
    wave_surface_destroy(surface);
}

// Each layout of a batch gives what single queries give, and touches nothing between its outputs.
void batches(void) {
    enum { N = 301 };
    struct thing {
        float f2[2], f3[3];
        wave_vec2 d2;
        wave_vec3 d3, displacement;
        double height, mine;
        wave_sample sample, at_rest;
        wave_water water;
    } *things = calloc(N, sizeof *things);
    wave_vec2 *packed = malloc(N * sizeof *packed);
    wave_vec3 *displacements = malloc(N * sizeof *displacements);
    double *heights = malloc(N * sizeof *heights);
    wave_surface *surface = surface_of("[sea]\nlevel = -1\nspectrum = [{kind = 'wind', speed = 9, waves = 16}]", 7);
    for (int i = 0; i < N; i++) {
        const wave_vec2 p = packed[i] = planar(0.75 * i, 20 - 0.125 * i);
        const wave_vec3 q = vector(0.75 * i, -0.0625 * i, 20 - 0.125 * i);
        things[i] = (struct thing){.f2 = {p.x, p.y}, .f3 = {q.x, q.y, q.z}, .d2 = p, .d3 = q, .mine = i};
    }
    const size_t stride = sizeof *things;
    const wave_points layouts[] = {{packed, N, 0, WAVE_DOUBLE2}, {things->f2, N, stride, WAVE_FLOAT2},
                                   {&things->d2, N, stride, WAVE_DOUBLE2}, {things->f3, N, stride, WAVE_FLOAT3},
                                   {&things->d3, N, stride, WAVE_DOUBLE3}};
    for (size_t layout = 0; layout < COUNT(layouts); layout++) {
        const wave_points points = layouts[layout];
        for (int i = 0; i < N; i++) {
            struct thing *t = &things[i];
            t->height = heights[i] = t->displacement.x = displacements[i].x = NAN;
            t->sample.crest = t->at_rest.crest = t->water.pressure = NAN;
        }
        things->sample.size = things->at_rest.size = sizeof(wave_sample), things->water.size = sizeof(wave_water);
        OK(wave_surface_height_batch(surface, points, heights, 0));
        OK(wave_surface_height_batch(surface, points, &things->height, stride));
        OK(wave_surface_displacement_batch(surface, points, displacements, 0));
        OK(wave_surface_displacement_batch(surface, points, &things->displacement, stride));
        OK(wave_surface_sample_batch(surface, points, &things->sample, stride));
        OK(wave_surface_sample_rest_batch(surface, points, &things->at_rest, stride));
        OK(wave_surface_water_batch(surface, layouts[3 + layout % 2], &things->water, stride));
        for (int i = 0; i < N; i++) {
            struct thing one = {.sample = WAVE_SAMPLE_INIT, .at_rest = WAVE_SAMPLE_INIT, .water = WAVE_WATER_INIT};
            OK(wave_surface_height(surface, packed[i], &one.height));
            OK(wave_surface_displacement(surface, packed[i], &one.displacement));
            OK(wave_surface_sample(surface, packed[i], &one.sample));
            OK(wave_surface_sample_rest(surface, packed[i], &one.at_rest));
            OK(wave_surface_water(surface, things[i].d3, &one.water));
            SAME(one.height, heights[i]), SAME(one.height, things[i].height);
            SAME(one.displacement, displacements[i]), SAME(one.displacement, things[i].displacement);
            SAME(one.sample, things[i].sample), SAME(one.at_rest, things[i].at_rest), SAME(one.water, things[i].water);
            CHECK(things[i].mine == i);
        }
    }
    OK(wave_surface_sample_batch(surface, (wave_points){NULL, 0, 0, WAVE_FLOAT2}, NULL, 0));
    free(things), free(packed), free(displacements), free(heights), wave_surface_destroy(surface);
}

// 4 m long, 1 m high and 2 m wide, a quarter sunk.
void a_box_in_flat_water(void) {
    const double tiny = 1e-7, area = len(len(1)), gm = 0.125 + 4.0 / 3 - 0.5, heel = TAU / 72;
    wave_surface *surface = surface_of("", 0);
    wave_hull *hull, *probed;
    wave_body body = WAVE_BODY_INIT;
    OK(wave_hull_create_box(sides(4, 1, 2), NULL, &host, &hull));
    OK(wave_hull_mass(hull, WAVE_BY_DRAFT, len(0.25), &body.mass));
    body.hull = hull, body.state.position = vector(5, 0.25, -7);
    NEAR(body.mass.mass, 2 * RHO, tiny);
    CHECK(within((wave_vec3){body.mass.inertia[0][0] / area, body.mass.inertia[1][1] / area, body.mass.inertia[2][2] / area},
               direction(RHO * 5 / 6, RHO * 20 / 6, heading(RHO * 17 / 6)), tiny));

    wave_hydrostatics still = WAVE_HYDROSTATICS_INIT;
    OK(wave_hull_hydrostatics(hull, body.state.position, body.state.rotation, &still));
    NEAR(still.displaced_volume / area, len(2), tiny), NEAR(still.draft, len(0.25), tiny);
    NEAR(still.wetted_area / area, 11, tiny), NEAR(still.waterplane_area / area, 8, tiny);
    NEAR(still.waterplane_moments[0] / area / area, 8.0 / 3, tiny);
    NEAR(still.waterplane_moments[1] / area / area, 32.0 / 3, tiny);
    CHECK(within(still.centre_of_buoyancy, vector(5, -0.125, -7), tiny));
    CHECK(within(still.centre_of_flotation, vector(5, 0, -7), tiny));

    // The water's energy for one motion is the same in any axes.
    static double expected;
    const wave_vec3 v = vector(1, 2, 3), w = spin(0.7, -0.5, 0.4);
    const double motion[6] = {v.x, v.y, v.z, w.x, w.y, w.z};
    double energy = 0, arm;
    for (int i = 0; i < 36; i++) energy += motion[i / 6] * still.added_mass[i / 6][i % 6] * motion[i % 6] / area;
    if (host.unit == 1) expected = energy;
    CHECK(energy > 0), NEAR(energy, expected, tiny);

    wave_stability stability = WAVE_STABILITY_INIT;
    OK(wave_hull_stability(hull, &body.mass, &stability));
    CHECK(!stability.sinks && !stability.unstable);
    NEAR(stability.height, len(0.25), tiny), NEAR(stability.metacentric_heights[0], len(gm), tiny);
    NEAR(stability.metacentric_heights[1], len(gm + 4), tiny);
    OK(wave_hull_righting_arm(hull, &body.mass, 5, &arm));
    NEAR(arm, len(sin(heel) * (gm + 2.0 / 3 * tan(heel) * tan(heel))), tiny);
    wave_mass top_heavy = body.mass, lead = body.mass;
    top_heavy.centre = vector(0, 2, 0), lead.mass *= 5;
    OK(wave_hull_stability(hull, &top_heavy, &stability));
    CHECK(!stability.sinks && stability.unstable);
    OK(wave_hull_stability(hull, &lead, &stability));
    CHECK(stability.sinks && !stability.unstable && stability.height == WAVE_UNSET);

    wave_vec3 ends[2048];
    size_t count;
    double perimeter = 0;
    OK(wave_body_waterline(surface, &body, NULL, ends, COUNT(ends), &count));
    for (size_t i = 0; i < count; i += 2) {
        const wave_vec3 a = vector_back(ends[i]), b = vector_back(ends[i + 1]);
        NEAR(fmax(fabs(a.x - 5) / 2, fabs(a.z + 7)), 1, tiny), NEAR(a.y, 0, tiny);
        perimeter += hypot(a.x - b.x, a.z - b.z);
    }
    NEAR(perimeter, 12, tiny);

    wave_state later;
    body.state.velocity = vector(1, 2, 3), body.state.angular_velocity = spin(0, 0.6, 0);
    OK(wave_body_coast(&body, -0.5, &later));
    CHECK(within(later.position, vector(4.5, -0.75, -8.5), tiny));
    CHECK(within((wave_vec3){later.rotation.x, later.rotation.y, later.rotation.z}, spin(0, -sin(0.15), 0), tiny));

    wave_probe probe = {sizeof probe, vector(0.5, -0.5, 1.5), len(area), sides(1, 1, 1)};
    wave_probe_state found = WAVE_PROBE_STATE_INIT;
    OK(wave_hull_create_probes(&probe, 1, NULL, &host, &probed));
    body.hull = probed;
    OK(wave_body_probes(surface, &body, NULL, &found, 1, &count));
    CHECK(count == 1 && within(found.position, vector(5.5, -0.25, -5.5), tiny));
    NEAR(found.depth, len(0.25), tiny), NEAR(found.immersion, 0.75, 0.1);
    wave_hull_destroy(hull), wave_hull_destroy(probed), wave_surface_destroy(surface);
}

// Unreal's axes, in plain numbers: a raft of 2,050 kg is held up by its weight in kg*cm/s^2.
void centimetres(void) {
    const wave_axes unreal = {WAVE_Z_UP, WAVE_LEFT_HANDED, 0.01};
    wave_sea_desc flat = WAVE_SEA_DESC_INIT;
    wave_body raft = WAVE_BODY_INIT;
    wave_load load = WAVE_LOAD_INIT;
    wave_sea *sea;
    wave_surface *surface;
    wave_hull *hull;
    flat.level = 300;
    OK(wave_sea_create(&flat, &unreal, &sea));
    OK(wave_surface_create(sea, 0, &surface));
    OK(wave_hull_create_box((wave_vec3){400, 200, 100}, NULL, &unreal, &hull));
    OK(wave_hull_mass(hull, WAVE_BY_MASS, 2050, &raft.mass));
    raft.hull = hull, raft.state.position.z = 325, raft.mass.centre.y = 10;
    OK(wave_bodies_load(surface, &raft, 1, &(wave_step){sizeof(wave_step), 0.01, 1, 0}, &load, NULL));
    CHECK(within(load.pressure_force, (wave_vec3){0, 0, 2050 * 980.665}, 1e-3));
    CHECK(within(load.pressure_torque, (wave_vec3){-10 * 2050 * 980.665, 0, 0}, 1e-2));
    NEAR(load.displaced_volume, 2e6, 1e-6);
    wave_hull_destroy(hull), wave_surface_destroy(surface), wave_sea_destroy(sea);
}
