// Every input has a value of its own, and must do what the same value does in a scene's text.
#include "check.h"

void every_field_of_a_sea(void) {
    wave_sea *expected = sea_of(
        "[sea]\nseed = 1234567890123\nlevel = -2.25\ndepth = 37.5\n"
        "wave = [{wavelength = 41, amplitude = 0.7, steepness = 0.2, speed = 6.5, direction = 25, phase = 110}]\n"
        "spectrum = [{kind = 'wind', speed = 5.5, direction = -35},\n"
        "{kind = 'jonswap', height = 1.3, period = 8.5, gamma = 2.6, direction = 70, spread = 12, choppiness = 1.7, waves = 9},\n"
        "{kind = 'tma', height = 0.9, period = 5.2, gamma = 4.4, waves = 11},\n"
        "{kind = 'pierson-moskowitz', height = 0.4, period = 3.1, waves = 13},\n"
        "{kind = 'wind', speed = 7.25, fetch = 3000, waves = 15}]");
    wave_wave wave = {sizeof wave, .wavelength = 41, .amplitude = 0.7, .steepness = 0.2, .speed = 6.5,
                      .direction = heading(25), .phase = 110};
    wave_spectrum s[5] = {WAVE_SPECTRUM_INIT, WAVE_SPECTRUM_INIT, WAVE_SPECTRUM_INIT, WAVE_SPECTRUM_INIT};
    s[0].height = 1.3, s[0].period = 8.5, s[0].gamma = 2.6, s[0].direction = heading(70), s[0].spread = 12;
    s[0].choppiness = 1.7, s[0].wave_count = 9;
    s[1].kind = WAVE_TMA, s[1].height = 0.9, s[1].period = 5.2, s[1].gamma = 4.4, s[1].wave_count = 11;
    s[2].kind = WAVE_PIERSON_MOSKOWITZ, s[2].height = 0.4, s[2].period = 3.1, s[2].wave_count = 13;
    s[3].kind = WAVE_WIND, s[3].wind_speed = 7.25, s[3].fetch = 3000, s[3].wave_count = 15;
    wave_sea_desc desc = WAVE_SEA_DESC_INIT, read = WAVE_SEA_DESC_INIT;
    desc.seed = 1234567890123, desc.level = len(-2.25), desc.depth = len(37.5);
    desc.wind_speed = 5.5, desc.wind_direction = heading(-35);
    desc.waves = &wave, desc.wave_count = 1, desc.spectra = s, desc.spectrum_count = 4;
    wave_sea *made, *remade, *loaded;
    OK(wave_sea_create(&desc, &host, &made));
    CHECK(hash_of(made) == hash_of(expected));

    // What is read back makes the same sea again.
    wave = (wave_wave)WAVE_WAVE_INIT;
    OK(wave_sea_describe(expected, &read));
    OK(wave_sea_listed_waves(expected, &wave, read.wave_count, &read.wave_count));
    OK(wave_sea_spectra(expected, s, read.spectrum_count, &read.spectrum_count));
    read.waves = &wave, read.spectra = s;
    OK(wave_sea_create(&read, &host, &remade));
    CHECK(hash_of(remade) == hash_of(expected));

    // A change is the same as a description, as another sea and as a message, and keeps the level.
    uint8_t bytes[4096];
    size_t count;
    wave_sea *gale = sea_of("[sea]\nlevel = 9\nspectrum = [{kind = 'wind', speed = 17}]");
    wave_sea_desc target = WAVE_SEA_DESC_INIT;
    target.wind_speed = 17;
    wave_change described = {sizeof described, &target, NULL, 3, 8}, borrowed = {sizeof borrowed, NULL, gale, 3, 8};
    OK(wave_sea_change(made, &described));
    CHECK(hash_of(made) != hash_of(remade));
    OK(wave_sea_change(remade, &borrowed));
    OK(wave_sea_encode_change(expected, &described, bytes, sizeof bytes, &count));
    OK(wave_sea_apply_message(expected, bytes, count));
    CHECK(hash_of(made) == hash_of(remade) && hash_of(made) == hash_of(expected));

    OK(wave_sea_forget_before(made, 20));
    OK(wave_sea_to_bytes(made, bytes, sizeof bytes, &count));
    OK(wave_sea_from_bytes(bytes, count, NULL, &loaded));
    CHECK(hash_of(loaded) == hash_of(made) && hash_of(made) != hash_of(remade));
    wave_sea *all[] = {expected, made, remade, loaded, gale};
    for (size_t i = 0; i < COUNT(all); i++) wave_sea_destroy(all[i]);
}

static const char BODIES[] =
    "format = 2\n[[sea.spectrum]]\nkind = 'jonswap'\nheight = 0.8\nperiod = 4\nwaves = 16\n"
    "[[body]]\nbox = [5, 1.25, 2]\nmass = 4100\ncentre_of_mass = [0.11, -0.22, 0.03]\ninertia = [1900, 9500, 8700]\n"
    "position = [1.5, -0.1, -2.5]\nrotation = [0, 0.6, 0, 0.8]\nvelocity = [1.1, -0.2, 0.4]\n"
    "angular_velocity = [0.05, 0.15, -0.25]\nthrottle = 0.7\nrudder = -0.4\n"
    "hull = {offset = [0.3, 0.1, -0.2], shortest_wave = 6, triangles = 150, pressure_drag = 1.2, skin_drag = 2.3, "
    "wave_damping = 0.6, added_mass = 0.9}\n"
    "propeller = [{position = [-2.2, -0.7, 0.12], direction = [1, 0.1, -0.2], diameter = 0.35, thrust = 2500, "
    "top_speed = 9, control = 1}]\n"
    "foil = [{position = [-2.4, -0.8, -0.15], direction = [1, -0.05, 0.3], axis = [0.1, 1, 0.2], span = 0.55, "
    "chord = 0.4, max_angle = 22, control = 0}]\n"
    "[[body]]\ncapsule = [0.4, 3]\ndensity = 610\nvelocity = [2.5, -0.5, 0.75]\ncontrols = [0, 0, 0.5, -0.25, 0.75]\n"
    "hull = {probes = 9, windage = 1.5, resistance = [[1, 40], [4, 900]], added_mass_matrix = ["
    "[50, 0, 0, 0, 0, 0], [0, 700, 0, 0, 0, 0], [0, 0, 600, 0, 0, 0], [0, 0, 0, 8, 0, 0], [0, 0, 0, 0, 300, 0], "
    "[0, 0, 0, 0, 0, 400]], damping_matrix = [[25, 0, 0, 0, 0, 0], [128, 350, 0, 0, 0, 0], [0, 0, 300, 0, 0, 0], "
    "[0, 0, 0, 4, 0, 0], [0, 0, 0, 0, 150, 0], [0, 0, 0, 0, 0, 200]]}\n"
    "fitting = [{kind = 'thruster', position = [-1.5, -0.4, 0.1], direction = [1, 0.1, 0], axis = [0, 1, 0.1], "
    "diameter = 0.25, power = 3000, top_speed = 12, control = 2, max_angle = 40, steering = 3}, "
    "{kind = 'sail', position = [0, 2, 0], span = 3, chord = 1.5, max_angle = 60, control = 4}]\n"
    "[[body]]\nsphere = 0.7\ndraft = 0.45\n"
    "[[body]]\nbox = [1, 1, 1]\nprobe = [{position = [0.5, 0.1, -0.3], volume = 0.2, size = [0.8, 0.4, 0.6]}, "
    "{position = [-0.6, 0, 0.35], volume = 0.125}]\n";

static void build_bodies(const wave_surface *surface, wave_hull *hulls[4], wave_body bodies[4]) {
    wave_propeller screw = {sizeof screw, .position = vector(-2.2, -0.7, 0.12), .direction = direction(1, 0.1, -0.2),
                            .thrust = len(2500), .diameter = len(0.35), .top_speed = len(9), .control = 1};
    wave_foil foil = {sizeof foil, .position = vector(-2.4, -0.8, -0.15), .direction = direction(1, -0.05, 0.3),
                      .axis = direction(0.1, 1, 0.2), .span = len(0.55), .chord = len(0.4), .max_angle = 22,
                      .control = 0};
    wave_hull_desc desc = WAVE_HULL_DESC_INIT, probed = WAVE_HULL_DESC_INIT, suited = WAVE_HULL_DESC_INIT;
    desc.offset = vector(0.3, 0.1, -0.2), desc.shortest_wave = len(6), desc.max_triangles = 150;
    desc.pressure_drag = 1.2, desc.skin_drag = 2.3, desc.wave_damping = 0.6, desc.added_mass = 0.9;
    desc.propellers = &screw, desc.propeller_count = 1, desc.foils = &foil, desc.foil_count = 1;
    probed.max_probes = 9, suited.for_waves = surface;
    wave_fitting fittings[2] = {WAVE_FITTING_INIT, WAVE_FITTING_INIT};
    fittings[0].position = vector(-1.5, -0.4, 0.1), fittings[0].direction = direction(1, 0.1, 0);
    fittings[0].axis = direction(0, 1, 0.1), fittings[0].diameter = len(0.25), fittings[0].power = len(len(3000));
    fittings[0].top_speed = len(12), fittings[0].control = 2, fittings[0].max_angle = 40, fittings[0].steering = 3;
    fittings[1].kind = WAVE_SAIL, fittings[1].position = vector(0, 2, 0), fittings[1].span = len(3);
    fittings[1].chord = len(1.5), fittings[1].max_angle = 60, fittings[1].steering = 4;
    const wave_vec3 masses = sides(50, 700, 600), turning = sides(len(8), len(300), len(400)), up = direction(0, 1, 0);
    const double diagonal[6] = {masses.x * host.unit, masses.y * host.unit, masses.z * host.unit,
                                turning.x, turning.y, turning.z};
    const double curve[4] = {len(1), len(40), len(4), len(900)};
    double added[36] = {0}, damping[36] = {0};
    for (int i = 0; i < 6; i++) added[7 * i] = diagonal[i], damping[7 * i] = diagonal[i] / 2;
    damping[6] = 128 * up.y, damping[12] = 128 * up.z;
    probed.windage = 1.5, probed.fittings = fittings, probed.fitting_count = 2;
    probed.added_mass_matrix = added, probed.damping_matrix = damping;
    probed.resistance = curve, probed.resistance_count = 2;
    wave_probe probes[2] = {WAVE_PROBE_INIT, WAVE_PROBE_INIT};
    probes[0].position = vector(0.5, 0.1, -0.3), probes[0].volume = len(len(len(0.2)));
    probes[1].position = vector(-0.6, 0, 0.35), probes[1].volume = len(len(len(0.125)));
    probes[0].sides = sides(0.8, 0.4, 0.6);
    OK(wave_hull_create_box(sides(5, 1.25, 2), &desc, &host, &hulls[0]));
    OK(wave_hull_create_capsule(len(0.4), len(3), &probed, &host, &hulls[1]));
    OK(wave_hull_create_capsule(len(0.7), len(1.4), &suited, &host, &hulls[2]));
    OK(wave_hull_create_probes(probes, 2, NULL, &host, &hulls[3]));

    const uint32_t by[4] = {WAVE_BY_MASS, WAVE_BY_DENSITY, WAVE_BY_DRAFT, WAVE_BY_DENSITY};
    const double amounts[4] = {4100, 610, len(0.45), 500};
    for (int i = 0; i < 4; i++) {
        bodies[i] = (wave_body)WAVE_BODY_INIT;
        bodies[i].hull = hulls[i];
        OK(wave_hull_mass(hulls[i], by[i], amounts[i], &bodies[i].mass));
    }
    const wave_vec3 moments = sides(len(1900), len(9500), len(8700)), turn = spin(0, 0.6, 0);
    bodies[0].mass = (wave_mass){bodies[0].mass.mass, vector(0.11, -0.22, 0.03),
                                 {{moments.x, 0, 0}, {0, moments.y, 0}, {0, 0, moments.z}}};
    bodies[0].state = (wave_state){vector(1.5, -0.1, -2.5), {turn.x, turn.y, turn.z, 0.8}, vector(1.1, -0.2, 0.4),
                                   spin(0.05, 0.15, -0.25)};
    bodies[0].controls[WAVE_THROTTLE] = 0.7, bodies[0].controls[WAVE_RUDDER] = -0.4;
    bodies[1].state.velocity = vector(2.5, -0.5, 0.75);
    bodies[1].controls[2] = 0.5, bodies[1].controls[3] = -0.25, bodies[1].controls[4] = 0.75;
}

// Each of a load's vectors in metres with Y up.
static void load_back(const wave_load *load, wave_vec3 vectors[8]) {
    const double u = host.unit;
    const wave_vec3 torque = spin_back(load->torque), pressure = spin_back(load->pressure_torque);
    const wave_vec3 all[8] = {
        vector_back(load->force), {torque.x * u * u, torque.y * u * u, torque.z * u * u},
        vector_back(load->pressure_force), {pressure.x * u * u, pressure.y * u * u, pressure.z * u * u},
        vector_back(load->thrust), vector_back(load->centre_of_buoyancy), vector_back(load->water_velocity),
        {load->displaced_volume * u * u * u, load->wetted_area * u * u, 0}};
    memcpy(vectors, all, sizeof all);
}

void every_field_of_a_body(void) {
    wave_scene *scene;
    wave_sea *sea;
    wave_surface *surface;
    wave_hull *hulls[4];
    wave_body bodies[2][4] = {{WAVE_BODY_INIT}};
    wave_load loads[2][4] = {{WAVE_LOAD_INIT}, {WAVE_LOAD_INIT}};
    const char *notes;
    size_t count;
    OK(wave_scene_parse(BODIES, ".", &host, &scene));
    OK(wave_scene_sea(scene, &sea));
    OK(wave_scene_notes(scene, &notes));
    OK(wave_scene_bodies(scene, bodies[0], 4, &count));
    CHECK(count == 4 && !strstr(notes, "body 1"));
    OK(wave_surface_create(sea, 0, &surface));
    build_bodies(surface, hulls, bodies[1]);
    for (int way = 0; way < 2; way++) {
        bodies[way][0].force = vector(300, -500, 700);
        bodies[way][0].torque = spin(len(len(-900)), len(len(200)), len(len(400)));
        OK(wave_bodies_step(surface, bodies[way], 4, 0.02, loads[way], NULL));
        OK(wave_bodies_load(surface, bodies[way], 4, &(wave_step){sizeof(wave_step), 0.03, 4, 0}, loads[way], NULL));
    }
    SAME(loads[0], loads[1]);

    // The first host has the library's own axes, and the others must agree with it.
    static wave_vec3 expected[8];
    wave_vec3 got[8];
    load_back(&loads[1][0], host.unit == 1 ? expected : got);
    for (int i = 0; i < 8 && host.unit != 1; i++) CHECK(within(got[i], expected[i], 0));

    for (int i = 0; i < 4; i++) wave_hull_destroy(hulls[i]);
    wave_surface_destroy(surface), wave_sea_destroy(sea), wave_scene_destroy(scene);
}

// A crate with no lid, in an engine's own vertex format.
void meshes(void) {
    struct { uint32_t colour; float position[3], uv[2]; } vertices[8] = {{0}};
    const uint16_t indices[] = {0, 1, 4, 1, 5, 4, 0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    for (int i = 0; i < 8; i++) {
        wave_vec3 corner = vector(i & 1 ? 3 : -1, i & 2 ? 1 : 0, i & 4 ? 2.5 : 0.5);
        vertices[i].position[0] = corner.x, vertices[i].position[1] = corner.y, vertices[i].position[2] = corner.z;
    }
    wave_mesh mesh = WAVE_MESH_INIT;
    mesh.vertices = (wave_points){vertices[0].position, 8, sizeof vertices[0], WAVE_FLOAT3};
    mesh.indices = indices, mesh.index_size = 2, mesh.triangle_count = 10;
    mesh.below = len(0.75), mesh.proxy_triangles = 40;
    wave_hull *hull;
    wave_hull_info info = WAVE_HULL_INFO_INIT;
    OK(wave_hull_create_mesh(&mesh, NULL, &host, &hull));
    OK(wave_hull_describe(hull, &info));
    CHECK(info.is_proxy && strstr(info.diagnosis, "open edges: 4"));
    NEAR(info.volume, len(4) * len(0.75) * len(2), 0.03 * info.volume);
    CHECK(within((wave_vec3){info.high.x - info.low.x, info.high.y - info.low.y, info.high.z - info.low.z},
               sides(4, 0.75, 2), len(0.1)));
    CHECK(within((wave_vec3){info.high.x + info.low.x, info.high.y + info.low.y, info.high.z + info.low.z},
               vector(2, 0.75, 3), len(0.1)));

    // The triangles that it gives back face outward in the host's axes, and hold its volume.
    wave_vec3 *points = malloc(info.point_count * sizeof *points);
    uint32_t *corners = malloc(3 * info.triangle_count * sizeof *corners);
    size_t count;
    double volume = 0;
    OK(wave_hull_points(hull, points, info.point_count, &count));
    OK(wave_hull_indices(hull, corners, 3 * info.triangle_count, &count));
    for (size_t i = 0; i < count; i += 3) {
        const wave_vec3 a = points[corners[i]], b = points[corners[i + 1]], c = points[corners[i + 2]];
        volume += (a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) + a.z * (b.x * c.y - b.y * c.x)) / 6;
    }
    NEAR(volume, info.volume, 1e-9 * info.volume);
    free(points), free(corners), wave_hull_destroy(hull);

    mesh.proxy = WAVE_PROXY_NEVER, mesh.below = WAVE_UNSET;
    REFUSED(wave_hull_create_mesh(&mesh, NULL, &host, &hull), VALUE, "mesh");
}
