// What --check measures. An engine needs none of it.
#pragma once

#include "cargo.hpp"
#include "gpu.hpp"
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>

#include <fstream>

inline void expect(const char *name, double value, double least, double most) {
    std::printf("%s: %.3f, and must be from %g to %g\n", name, value, least, most);
    if (!(value >= least && value <= most)) throw std::runtime_error(std::string("wrong: ") + name);
}

// Jolt's own geometry says how far items overlap, and how much of each is under water once they have settled.
inline void check_physics(const wave_sea *sea) {
    Cargo cargo(sea);
    double displaced[Cargo::COUNT] = {}, samples = 0, overlap = 0, contacts = 0;
    while (cargo.time < 45) {
        cargo.step(sea);
        samples += cargo.time > 20;
        for (size_t i = 0; i < cargo.rigids.size(); i++) {
            const JPH::Body &rigid = *cargo.rigids[i];
            const JPH::Mat44 pose = rigid.GetCenterOfMassTransform();
            JPH::Vec3 one = JPH::Vec3::sOne(), at = pose.GetTranslation(), centre;
            JPH::AllHitCollisionCollector<JPH::CollideShapeCollector> hits;
            cargo.physics.GetNarrowPhaseQuery().CollideShape(rigid.GetShape(), one, pose, {}, at, hits, {}, {},
                                                             JPH::IgnoreSingleBodyFilter(rigid.GetID()));
            for (const auto &hit : hits.mHits) overlap = std::max<double>(overlap, hit.mPenetrationDepth), contacts++;
            const JPH::Plane water(JPH::Vec3::sAxisY(), -cargo.surface.height({at.GetX(), at.GetZ()}));
            float whole, under;
            rigid.GetShape()->GetSubmergedVolume(pose, one, water, whole, under, centre);
            if (cargo.time > 20) displaced[i] += 1025 * under / (cargo.model(i).density * whole);
        }
    }
    expect("contacts", contacts, 100, 1e6);
    // An item can fall 0.2 m into another in one step. The thinnest is 0.8 m.
    expect("deepest overlap in m", overlap, 0, 0.25);
    for (double sum : displaced) expect("mass of water displaced over own mass", sum / samples, 0.93, 1.07);
}

// Copies the frame that has just been recorded.
inline Buffer copy_picture(const Gpu &gpu, vk::CommandBuffer commands) {
    const vk::Extent2D size = gpu.screen.size;
    Buffer picture = gpu.buffer(4 * size.width * size.height, vk::BufferUsageFlagBits::eTransferDst);
    const auto colour = vk::ImageAspectFlagBits::eColor;
    vk::ImageMemoryBarrier change({}, Access::eTransferRead, Layout::ePresentSrcKHR, Layout::eTransferSrcOptimal, 0, 0,
                                  gpu.images[gpu.image_index], {colour, 0, 1, 0, 1});
    commands.pipelineBarrier(Stage::eAllCommands, Stage::eTransfer, {}, {}, {}, change);
    commands.copyImageToBuffer(change.image, change.newLayout, *picture.buffer,
                               vk::BufferImageCopy(0, 0, 0, {colour, 0, 0, 1}, {}, vk::Extent3D(size, 1)));
    std::swap(change.oldLayout, change.newLayout), change.dstAccessMask = {};
    const vk::MemoryBarrier to_host(Access::eTransferWrite, Access::eHostRead);
    commands.pipelineBarrier(Stage::eTransfer, Stage::eHost, {}, to_host, {}, change);
    return picture;
}

// Without water, the lower half would show the cargo against the horizon's pale colour.
inline void check_picture(const Buffer &picture, vk::Extent2D size, const char *path) {
    std::string ppm = "P6 " + std::to_string(size.width) + " " + std::to_string(size.height) + " 255\n";
    double blue = 0, warm = 0;
    const uint32_t half = size.width * size.height / 2;
    for (uint32_t i = 0; i < size.width * size.height; i++) {
        const uint8_t *bgr = static_cast<const uint8_t *>(picture.mapped) + 4 * i;
        ppm += {char(bgr[2]), char(bgr[1]), char(bgr[0])};
        if (i >= half) blue += bgr[0] > bgr[2] + 25, warm += bgr[2] > bgr[0] + 25;
    }
    if (path && !(std::ofstream(path, std::ios::binary) << ppm << std::flush))
        throw std::runtime_error(std::string("cannot write ") + path);
    expect("width after resizing", size.width, 480, 4096);
    expect("share of the lower half that is sea", blue / half, 0.5, 0.98);
    expect("share of it that is cargo", warm / half, 0.03, 0.4);
}
