// Times the load on a hull beside Jolt's own buoyancy call, for the same bodies in the same poses.

#include <Jolt/Jolt.h>
#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <trochoid.hpp>

constexpr int BODIES = 100, ROUNDS = 301;
constexpr double STEP = 1.0 / 60;

JPH::Vec3 to_jolt(wave_vec3 v) { return JPH::Vec3(v.x, v.y, v.z); }

// The median time of each job for one body, in microseconds. The jobs take turns.
std::vector<double> time_each(const std::vector<std::function<void()>> &jobs) {
    std::vector<std::vector<double>> times(jobs.size());
    for (int round = 0; round < ROUNDS; round++)
        for (size_t job = 0; job < jobs.size(); job++) {
            const auto start = std::chrono::steady_clock::now();
            jobs[job]();
            times[job].push_back(std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
        }
    std::vector<double> medians;
    for (auto &all : times) std::sort(all.begin(), all.end()), medians.push_back(all[ROUNDS / 2] / BODIES);
    return medians;
}

void compare(const char *name, const wave_sea *sea, const trochoid::Hull &hull, JPH::ShapeRefC shape) {
    // The bodies float for five seconds first, so that each has a pose of its own.
    trochoid::Surface surface(sea, 0);
    trochoid::Scratch scratch;
    std::vector<wave_body> bodies(BODIES, hull.body(WAVE_BY_DENSITY, 500));
    for (int i = 0; i < BODIES; i++) bodies[i].state.position = {i % 10 * 20.0, 0, i / 10 * 20.0};
    for (int frame = 1; frame <= 300; frame++) {
        trochoid::check(wave_bodies_step(surface, bodies.data(), BODIES, STEP, nullptr, scratch));
        surface.set(sea, frame * STEP);
    }

    JPH::BroadPhaseLayerInterfaceTable layers{1, 1};
    JPH::ObjectVsBroadPhaseLayerFilter broad_filter;
    JPH::ObjectLayerPairFilter pair_filter;
    JPH::PhysicsSystem physics;
    physics.Init(BODIES, 0, 1024, 1024, layers, broad_filter, pair_filter);
    std::vector<JPH::Body *> rigids;
    for (const wave_body &body : bodies) {
        const wave_quat q = body.state.rotation;
        const JPH::BodyCreationSettings settings(shape, JPH::RVec3(to_jolt(body.state.position)),
                                                 JPH::Quat(q.x, q.y, q.z, q.w).Normalized(), JPH::EMotionType::Dynamic, 0);
        rigids.push_back(physics.GetBodyInterface().CreateBody(settings));
    }

    // Jolt needs a plane and a velocity for each body, which one sample of the sea gives.
    std::vector<wave_sample> planes(BODIES, WAVE_SAMPLE_INIT);
    const auto sample = [&] {
        for (int i = 0; i < BODIES; i++)
            trochoid::check(wave_surface_sample(surface, {bodies[i].state.position.x, bodies[i].state.position.z}, &planes[i]));
    };
    const auto impulse = [&] {
        for (int i = 0; i < BODIES; i++) {
            rigids[i]->SetLinearVelocity(to_jolt(bodies[i].state.velocity));
            rigids[i]->SetAngularVelocity(to_jolt(bodies[i].state.angular_velocity));
            rigids[i]->ApplyBuoyancyImpulse(JPH::RVec3(to_jolt(planes[i].position)), to_jolt(planes[i].normal), 1025 / 500.0f, 0.5f,
                                            0.01f, to_jolt(planes[i].velocity), {0, -9.80665f, 0}, STEP);
        }
    };
    std::vector<wave_load> loads(BODIES, WAVE_LOAD_INIT);
    wave_step step = WAVE_STEP_INIT;
    step.seconds = STEP;
    const auto load = [&] { trochoid::check(wave_bodies_load(surface, bodies.data(), BODIES, &step, loads.data(), scratch)); };

    const std::vector<double> times = time_each({sample, impulse, load});
    std::printf("%s: Jolt %.2f us, or %.2f with its sample of the sea; ours %.1f us, %.0f times that\n", name, times[1],
                times[0] + times[1], times[2], times[2] / (times[0] + times[1]));
}

int main() try {
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();
    const auto sea = trochoid::make<trochoid::Sea>(wave_sea_open, "ocean", nullptr);

    wave_hull_desc desc = WAVE_HULL_DESC_INIT;
    desc.physics = 2;
    const auto box = trochoid::make<trochoid::Hull>(wave_hull_create_box, wave_vec3{2, 1, 2}, &desc, nullptr);
    compare("A box", sea, box, new JPH::BoxShape({1, 0.5f, 1}));

    desc.max_triangles = 200;
    const auto capsule = trochoid::make<trochoid::Hull>(wave_hull_create_capsule, 0.8, 5.0, &desc, nullptr);
    std::vector<wave_vec3> points(JPH::ConvexHullShape::cMaxPointsInHull);
    size_t count = 0;
    trochoid::check(wave_hull_points(capsule, points.data(), points.size(), &count));
    JPH::ConvexHullShapeSettings convex;
    for (size_t i = 0; i < count; i++) convex.mPoints.push_back(to_jolt(points[i]));
    std::printf("The convex hull is a capsule of %zu vertices.\n", count);
    compare("A convex hull", sea, capsule, convex.Create().Get());
} catch (const trochoid::Error &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
