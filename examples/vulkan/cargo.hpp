// Cargo that Jolt moves and the library floats. One mesh serves both, and the renderer.
#pragma once

#include "shared.h"
#include <Jolt/Jolt.h>
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>
#include <trochoid.hpp>

// A solid of revolution about Y. Its origin is its centre of mass, as Jolt has it.
struct Model {
    int material;
    vec3 half_size;
    float density;
    std::vector<vec3> triangles;
    JPH::ShapeRefC collider;
    trochoid::Hull hull;
    trochoid::Shape shape;

    Model(int material, float radius, float height, float density)
        : material(material), half_size(radius, height / 2, radius), density(density) {
        const int sides = material == CRATE ? 4 : 24, bands = material == BARREL ? 6 : 1;
        const auto point = [&](int side, int ring) {
            const float pi = JPH::JPH_PI, turn = (2 * (side % sides) + 1) * pi / sides;
            const float y = -std::cos(pi * glm::clamp(ring, 0, bands) / bands);
            const float widths[] = {std::sqrt(2.0f), 1 - 0.22f * y * y, 1};
            const float width = ring < 0 || ring > bands ? 0 : widths[material];
            return half_size * vec3(width * std::cos(turn), y, width * std::sin(turn));
        };
        JPH::ConvexHullShapeSettings convex;
        std::vector<uint32_t> indices;
        for (int ring = -1; ring <= bands; ring++)
            for (int side = 0; side < sides; side++) {
                for (int corner : {0, 2, 1, 1, 2, 3}) {
                    indices.push_back(triangles.size());
                    triangles.push_back(point(side + corner % 2, ring + corner / 2));
                }
                convex.mPoints.emplace_back(triangles.back().x, triangles.back().y, triangles.back().z);
            }
        convex.mDensity = density;
        collider = convex.Create().Get();

        wave_mesh mesh = WAVE_MESH_INIT;
        mesh.vertices = {triangles.data(), triangles.size(), 0, WAVE_FLOAT3};
        mesh.indices = indices.data(), mesh.triangle_count = indices.size() / 3;
        hull = trochoid::Hull(mesh);
        shape = trochoid::make<trochoid::Shape>(wave_shape_from_hull, hull);
    }
};

struct Cargo {
    static constexpr double STEP = 1.0 / 60;
    static constexpr uint32_t COUNT = 20;

    // There is one layer, and these filters let everything collide.
    JPH::BroadPhaseLayerInterfaceTable layers{1, 1};
    JPH::ObjectVsBroadPhaseLayerFilter broad_filter;
    JPH::ObjectLayerPairFilter pair_filter;
    JPH::TempAllocatorMalloc allocator;
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    JPH::PhysicsSystem physics;

    const Model models[4] = {{CRATE, 0.55f, 1.1f, 300}, {BARREL, 0.47f, 1.2f, 420}, {CRATE, 0.42f, 1.7f, 350},
                             {DRUM, 0.4f, 1.2f, 380}};
    // Each item as Jolt has it, and as the library has it.
    std::vector<JPH::Body *> rigids;
    std::vector<wave_body> bodies;
    std::vector<wave_load> loads;
    trochoid::Surface surface;
    trochoid::Scratch scratch;
    double time = 0;

    explicit Cargo(const wave_sea *sea) : surface(sea, 0) {
        physics.Init(COUNT, 0, 1024, 1024, layers, broad_filter, pair_filter);
        physics.SetGravity({0, -9.80665f, 0});
    }

    const Model &model(size_t item) const { return models[item % std::size(models)]; }

    // Tumbles the next item in from above.
    void drop() {
        const float n = rigids.size(), reach = 3.4f * std::sqrt(1 - n / COUNT);
        const JPH::RVec3 position(reach * std::cos(2.4f * n), 6.5f, reach * std::sin(2.4f * n));
        const Model &of = model(rigids.size());
        JPH::BodyCreationSettings settings(of.collider, position, JPH::Quat::sEulerAngles({n, 2 * n, 3 * n}),
                                           JPH::EMotionType::Dynamic, 0);
        settings.mAngularVelocity = {2 * std::sin(n), 1, 2 * std::cos(n)};
        // The water does the damping, and never rests.
        settings.mLinearDamping = settings.mAngularDamping = 0, settings.mAllowSleeping = false;
        rigids.push_back(physics.GetBodyInterface().CreateBody(settings));
        physics.GetBodyInterface().AddBody(rigids.back()->GetID(), JPH::EActivation::Activate);

        // The library must be told the mass that the engine moves.
        const JPH::MassProperties mass = settings.GetMassProperties();
        wave_body body = WAVE_BODY_INIT;
        body.hull = of.hull, body.mass.mass = mass.mMass;
        for (int i = 0; i < 3; i++) body.mass.inertia[i][i] = mass.mInertia(i, i);
        bodies.push_back(body), loads.push_back(WAVE_LOAD_INIT);
    }

    // Hands Jolt the water's force and torque on each item, and has it take one step.
    void step(const wave_sea *sea) {
        wave_step step = WAVE_STEP_INIT;
        step.seconds = STEP;
        surface.set(sea, time);
        trochoid::check(wave_bodies_load(surface, bodies.data(), bodies.size(), &step, loads.data(), scratch));
        for (size_t i = 0; i < rigids.size(); i++) {
            rigids[i]->AddForce(JPH::Vec3(loads[i].force.x, loads[i].force.y, loads[i].force.z));
            rigids[i]->AddTorque(JPH::Vec3(loads[i].torque.x, loads[i].torque.y, loads[i].torque.z));
        }
        physics.Update(STEP, 1, &allocator, &jobs);
        time += STEP;
        if (rigids.size() < COUNT && time > 0.6 * rigids.size()) drop();

        const auto vector = [](auto v) { return wave_vec3{v.GetX(), v.GetY(), v.GetZ()}; };
        for (size_t i = 0; i < rigids.size(); i++) {
            const JPH::Quat q = rigids[i]->GetRotation();
            bodies[i].state = {vector(rigids[i]->GetPosition()), {q.GetX(), q.GetY(), q.GetZ(), q.GetW()},
                               vector(rigids[i]->GetLinearVelocity()), vector(rigids[i]->GetAngularVelocity())};
        }
    }

    // Lists the items for drawing, as they were at a moment within the latest step.
    void list(double moment, std::vector<wave_object> &objects) const {
        objects.resize(bodies.size(), WAVE_OBJECT_INIT);
        for (size_t i = 0; i < bodies.size(); i++) {
            objects[i].shape = model(i).shape, objects[i].id = i;
            trochoid::check(wave_body_coast(&bodies[i], moment - time, &objects[i].state));
        }
    }
};
