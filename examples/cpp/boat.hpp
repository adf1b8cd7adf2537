// A boat that Bullet moves and the library floats. One mesh serves both, and the renderer.
#pragma once

#include "gl.hpp"
#include <btBulletDynamicsCommon.h>
#include <trochoid.hpp>

#include <array>
#include <cmath>
#include <memory>

inline const char *const BOAT_VERTEX = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 extra;
uniform mat4 pose;
out vec3 from_eye;
flat out vec3 paint;
void main() {
    from_eye = (pose * vec4(position, 1.0)).xyz;
    paint = extra;
    gl_Position = project(from_eye);
}
)";

inline const char *const BOAT_FRAGMENT = R"(
in vec3 from_eye;
flat in vec3 paint;
out vec4 colour;
void main() {
    vec3 normal = normalize(cross(dFdx(from_eye), dFdy(from_eye)));
    colour = tone_map(paint * (vec3(0.45, 0.52, 0.62) + 0.15 * normal.z + 1.3 * max(dot(normal, SUN), 0.0)));
}
)";

// Joins loops of equal length, and caps both ends. Each band takes the paint of the loop that ends it.
inline void loft(Mesh &mesh, const std::vector<btVector3> &outline, const std::vector<std::array<float, 6>> &loops) {
    const uint32_t first = mesh.vertices.size(), n = outline.size(), last = first + n * (loops.size() - 1);
    for (auto [scale, z, sheer, r, g, b] : loops) {
        const uint32_t start = mesh.vertices.size();
        for (uint32_t i = 0; i < n; i++) {
            const btVector3 &p = outline[i];
            mesh.vertices.push_back({{p.x() * (0.6f + 0.4f * scale), p.y() * scale, z + sheer * p.z()}, {r, g, b}});
            if (start > first) mesh.quad(start - n + i, start - n + (i + 1) % n, start + (i + 1) % n, start + i);
        }
    }
    for (uint32_t i = 0; i + 1 < n / 2; i++) {
        mesh.quad(first + n - 1 - i, first + n - 2 - i, first + i + 1, first + i);
        mesh.quad(last + i, last + i + 1, last + n - 2 - i, last + n - 1 - i);
    }
}

class Boat {
  public:
    // Its origin is its centre of mass, as Bullet has it, and its bow is along +X.
    explicit Boat(const wave_axes &axes) {
        std::vector<btVector3> plan;
        for (int i = 0; i < 20; i++) {
            const float along = (i < 10 ? i : 19 - i) / 9.0f, half = 0.03f + 1.25f * (1 - std::pow(along, 4.0f)) * (0.85f + 0.3f * along);
            plan.push_back({-3.0f + 7.2f * along, i < 10 ? -half : half, along * along});
        }
        loft(mesh, plan, {{0.35f, -0.35f, 0, 0.3f, 0.03f, 0.02f}, {0.85f, 0.15f, 0, 0.3f, 0.03f, 0.02f},
                          {0.98f, 0.7f, 0.4f, 0.85f, 0.85f, 0.8f}, {1, 0.85f, 0.45f, 0.02f, 0.08f, 0.25f},
                          {0.93f, 0.86f, 0.45f, 0.42f, 0.24f, 0.11f}});
        for (const Vertex &v : mesh.vertices) shape.addPoint({v.position[0], v.position[1], v.position[2]});

        wave_mesh hull_mesh = WAVE_MESH_INIT;
        hull_mesh.vertices = {mesh.vertices[0].position, mesh.vertices.size(), sizeof(Vertex), WAVE_FLOAT3};
        hull_mesh.indices = mesh.indices.data(), hull_mesh.triangle_count = mesh.indices.size() / 3;
        wave_propeller propeller = WAVE_PROPELLER_INIT;
        propeller.position = {-2.6, 0, -0.6}, propeller.diameter = 0.4, propeller.thrust = 7000;
        wave_foil foils[2] = {WAVE_FOIL_INIT, WAVE_FOIL_INIT};
        foils[0].position = {-2.9, 0, -0.6}, foils[0].span = 0.6, foils[0].chord = 0.45, foils[0].max_angle = 30;
        foils[1].position = {-0.6, 0, -0.55}, foils[1].span = 0.5, foils[1].chord = 2;
        wave_hull_desc desc = WAVE_HULL_DESC_INIT;
        desc.physics = 2;
        desc.propellers = &propeller, desc.propeller_count = 1, desc.foils = foils, desc.foil_count = 2;
        hull = trochoid::Hull(hull_mesh, &desc, &axes);

        // The library must be told the mass that the engine moves.
        body = hull.body(WAVE_BY_DRAFT, 0.45);
        const wave_mass even = body.mass;
        const btVector3 moments(even.inertia[0][0], even.inertia[1][1], even.inertia[2][2]);
        body.mass = {even.mass, {0, 0, 0}, {{moments[0], 0, 0}, {0, moments[1], 0}, {0, 0, moments[2]}}};
        rigid = std::make_unique<btRigidBody>(even.mass, nullptr, &shape, moments);
        rigid->setActivationState(DISABLE_DEACTIVATION);

        // The wheelhouse is only drawn.
        loft(mesh, {{-1.6f, -0.7f, 0}, {0.6f, -0.6f, 0}, {0.6f, 0.6f, 0}, {-1.6f, 0.7f, 0}},
             {{1, 0.85f, 0, 0, 0, 0}, {1, 1.6f, 0, 0.85f, 0.85f, 0.8f}, {0.9f, 2.05f, 0, 0.02f, 0.04f, 0.06f},
              {1.15f, 2.06f, 0, 0.85f, 0.85f, 0.8f}, {1.05f, 2.17f, 0, 0.75f, 0.16f, 0.03f}});
        array = mesh.upload();
    }

    // Hands Bullet the water's force and torque for the step that it is about to take.
    void apply_water_load(const trochoid::Surface &surface, wave_vec2 origin, double seconds) {
        const auto to_double = [](const btVector3 &v) { return wave_vec3{v.x(), v.y(), v.z()}; };
        const btVector3 at = position();
        const btQuaternion turn = rigid->getOrientation();
        body.state = {{origin.x + at.x(), origin.y + at.y(), at.z()}, {turn.x(), turn.y(), turn.z(), turn.w()},
                      to_double(rigid->getLinearVelocity()), to_double(rigid->getAngularVelocity())};
        wave_step step = WAVE_STEP_INIT;
        wave_load load = WAVE_LOAD_INIT;
        step.seconds = seconds;
        trochoid::check(wave_bodies_load(surface, &body, 1, &step, &load, scratch));
        rigid->applyCentralForce(btVector3(load.force.x, load.force.y, load.force.z));
        rigid->applyTorque(btVector3(load.torque.x, load.torque.y, load.torque.z));
    }

    void draw(const Camera &camera) const {
        btScalar pose[16];
        btTransform(rigid->getOrientation(), position() - camera.eye).getOpenGLMatrix(pose);
        camera.use(program);
        glUniformMatrix4fv(glGetUniformLocation(program, "pose"), 1, GL_FALSE, pose);
        glBindVertexArray(array);
        glDrawElements(GL_TRIANGLES, mesh.indices.size(), GL_UNSIGNED_INT, nullptr);
    }

    btVector3 position() const { return rigid->getCenterOfMassPosition(); }

    wave_body body;
    btConvexHullShape shape;
    std::unique_ptr<btRigidBody> rigid;

  private:
    Mesh mesh;
    trochoid::Hull hull;
    trochoid::Scratch scratch;
    GLuint array, program = compile(BOAT_VERTEX, BOAT_FRAGMENT);
};
