// A boat that the library floats and Bullet moves. One mesh of the hull serves both, and the renderer.
#pragma once

#include "gl.hpp"
#include <btBulletDynamicsCommon.h>

#include <memory>

inline vec3 to_glm(const btVector3 &v) { return {v.x(), v.y(), v.z()}; }

// A level outline with rounded corners. `bow` draws its front to a point, and raises it.
struct Loop {
    float x, length, beam, z, bow;
    vec3 paint;

    vec3 at(int step) const {
        const vec2 round(-std::cos(step * SIMD_PI / 24), -std::sin(step * SIMD_PI / 24));
        const vec2 p = round / std::pow(std::pow(round.x, 6.0f) + std::pow(round.y, 6.0f), 1 / 6.0f);
        const float ahead = std::pow(0.5f + 0.5f * p.x, 4.0f);
        return {x + p.x * length / 2, p.y * beam / 2 * (bow > 0 ? 1 - 0.95f * ahead : 1), z + bow * ahead};
    }
};

// Joins each loop to the one before, in its own paint.
inline void loft(Mesh &mesh, const std::vector<Loop> &loops) {
    for (size_t i = 1; i < loops.size(); i++)
        mesh.add_grid(49, 2, loops[i].paint, [&](int step, int row) { return loops[i - 1 + row].at(step % 48); });
}

class Boat {
  public:
    // Its origin is its centre of mass, as Bullet has it, and its bow is along +X.
    Boat() {
        const vec3 white(0.85, 0.84, 0.8), red(0.62, 0.04, 0.02), navy(0.01, 0.03, 0.08), teak(0.4, 0.19, 0.06);
        loft(mesh, {{0, 5.8, 0, -0.4, 0.1, navy}, {0.1, 6.2, 1.7, -0.2, 0.1, navy}, {0.3, 6.6, 2.3, 0.2, 0.1, navy},
                    {0.32, 6.66, 2.35, 0.28, 0.13, white}, {0.55, 7.2, 2.6, 0.75, 0.5, red},
                    {0.58, 7.3, 2.7, 0.9, 0.52, white}, {0.55, 7, 2.4, 0.91, 0.52, white},
                    {0.55, 7, 0, 0.91, 0.52, teak}});
        for (const Vertex &v : mesh.vertices) collider.addPoint({v.position.x, v.position.y, v.position.z});

        wave_mesh hull_mesh = WAVE_MESH_INIT;
        hull_mesh.vertices = {&mesh.vertices[0].position, mesh.vertices.size(), sizeof(Vertex), WAVE_FLOAT3};
        hull_mesh.indices = mesh.indices.data(), hull_mesh.triangle_count = mesh.indices.size() / 3;
        wave_propeller propeller = WAVE_PROPELLER_INIT;
        propeller.position = {-2.6, 0, -0.6}, propeller.diameter = 0.4, propeller.thrust = 7000;
        wave_foil foils[2] = {WAVE_FOIL_INIT, WAVE_FOIL_INIT}; // The rudder and the keel.
        foils[0].position = {-2.9, 0, -0.6}, foils[0].span = 0.6, foils[0].chord = 0.45, foils[0].max_angle = 30;
        foils[1].position = {-0.6, 0, -0.55}, foils[1].span = 0.5, foils[1].chord = 2;
        wave_hull_desc desc = WAVE_HULL_DESC_INIT;
        desc.physics = 2;
        desc.propellers = &propeller, desc.propeller_count = 1, desc.foils = foils, desc.foil_count = 2;
        hull = trochoid::Hull(hull_mesh, &desc, &AXES);
        trochoid::check(wave_shape_from_hull(hull, shape.out()));

        // The library must be told the mass that the engine moves.
        body = hull.body(WAVE_BY_DRAFT, 0.45);
        const wave_mass even = body.mass;
        const btVector3 moments(even.inertia[0][0], even.inertia[1][1], even.inertia[2][2]);
        body.mass = {even.mass, {0, 0, 0}, {{moments[0], 0, 0}, {0, moments[1], 0}, {0, 0, moments[2]}}};
        rigid = std::make_unique<btRigidBody>(even.mass, nullptr, &collider, moments);
        rigid->setActivationState(DISABLE_DEACTIVATION);

        // The wheelhouse, its pillars, its mast and the rail are only drawn.
        loft(mesh, {{0.2, 2.5, 1.6, 0.9, 0, white}, {0.15, 2.3, 1.55, 1.65, 0, white}, {0, 1.9, 1.4, 2.2, 0, navy},
                    {-0.2, 2.7, 1.7, 2.21, 0, white}, {-0.2, 2.6, 1.6, 2.3, 0, white}, {0, 0.07, 0.07, 2.38, 0, white},
                    {-0.15, 0.04, 0.04, 3.5, 0, white}});
        for (float x : {-0.55f, 0.3f}) loft(mesh, {{x, 0.14, 1.57, 1.6, 0, white}, {x, 0.1, 1.44, 2.2, 0, white}});
        const Loop rail = {0.55, 7.05, 2.45, 1.35, 0.6, white};
        const vec3 post[4] = {{0.03, 0, 0}, {0, 0.03, 0}, {-0.03, 0, 0}, {0, -0.03, 0}}, drop = -0.6f * UP;
        mesh.add_grid(25, 2, white, [&](int step, float row) { return rail.at(12 + step) + 0.045f * row * UP; });
        for (int step : {12, 14, 16, 19, 24, 29, 32, 34, 36})
            mesh.add_grid(5, 2, white, [&](int i, float row) { return rail.at(step) + post[i % 4] + row * drop; });
        mesh.upload();
    }

    // Hands Bullet the water's force and torque for the step that it is about to take.
    void apply_water_load(const wave_surface *surface, double seconds) {
        wave_step step = WAVE_STEP_INIT;
        wave_load load = WAVE_LOAD_INIT;
        body.state = state(), step.seconds = seconds;
        trochoid::check(wave_bodies_load(surface, &body, 1, &step, &load, scratch));
        rigid->applyCentralForce(btVector3(load.force.x, load.force.y, load.force.z));
        rigid->applyTorque(btVector3(load.torque.x, load.torque.y, load.torque.z));
    }

    // Listed in a frame, this gives it foam, a wake and spray, and keeps the water out of it.
    wave_object object() const {
        wave_object object = WAVE_OBJECT_INIT;
        object.shape = shape, object.id = 1, object.state = state();
        return object;
    }

    mat4 pose() const {
        mat4 matrix;
        rigid->getWorldTransform().getOpenGLMatrix(&matrix[0].x);
        return matrix;
    }

    wave_state state() const {
        const btQuaternion turn = rigid->getOrientation();
        return {in_sea(pose()[3]), {turn.x(), turn.y(), turn.z(), turn.w()},
                to_wave(to_glm(rigid->getLinearVelocity())), to_wave(to_glm(rigid->getAngularVelocity()))};
    }

    Mesh mesh;
    wave_body body;
    std::unique_ptr<btRigidBody> rigid;

  private:
    btConvexHullShape collider;
    trochoid::Hull hull;
    trochoid::Shape shape;
    trochoid::Scratch scratch;
};
