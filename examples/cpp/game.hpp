// The sea, the island and the boat: Bullet steps them, and the renderer draws them.
#pragma once

#include "boat.hpp"
#include "island.hpp"
#include "renderer.hpp"

inline trochoid::Sea make_sea() {
    wave_spectrum spectra[2] = {WAVE_SPECTRUM_INIT, WAVE_SPECTRUM_INIT}; // A wind sea and a swell.
    spectra[0].height = 0.8, spectra[0].period = 4.2, spectra[0].direction = 110, spectra[0].choppiness = 1.2;
    spectra[1].height = 0.6, spectra[1].period = 7, spectra[1].direction = 80, spectra[1].spread = 10;
    spectra[0].wave_count = 40, spectra[1].wave_count = 8;
    wave_sea_desc desc = WAVE_SEA_DESC_INIT;
    desc.physics = 2;
    desc.spectra = spectra, desc.spectrum_count = 2;
    return trochoid::Sea(desc, &AXES);
}

struct Game {
    static constexpr double STEP = 1.0 / 60;
    trochoid::Sea sea = make_sea();
    trochoid::Surface surface{sea, 0};
    Island island;
    Boat boat;
    Renderer renderer;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
    double time = 0;

    Game() {
        island.put_under(sea);
        surface.set(sea, time);
        boat.rigid->translate({-52, -13, 0});
        world.setGravity({0, 0, -9.80665f});
        world.addRigidBody(&island.rigid), world.addRigidBody(boat.rigid.get());
    }

    void step(double throttle, double rudder) {
        boat.body.controls[WAVE_THROTTLE] = throttle, boat.body.controls[WAVE_RUDDER] = rudder;
        boat.apply_water_load(surface, STEP);
        world.stepSimulation(STEP, 0);
        surface.set(sea, time += STEP);
    }

    // The camera follows the boat from the south, and stays over the ground.
    Camera draw(int width, int height) {
        const vec3 under(vec2(boat.pose()[3]), 0);
        vec3 eye = under + vec3(5, -18, 6.5);
        eye.z = std::max(eye.z, ground_height(eye) + 3);
        const Camera camera = {eye, glm::lookAt(eye, under + vec3(-4, 0, 3.1), UP),
                               glm::perspective(0.85f, float(width) / height, 0.5f, 5000.0f)};
        const std::vector<Solid> solids = {{boat.mesh, boat.pose(), true}, {island.mesh, mat4(1), false}};
        renderer.draw(surface, {boat.object()}, solids, camera, width, height);
        return camera;
    }
};
