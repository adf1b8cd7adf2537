// An island with a cove. One height map is drawn, stops the boat in Bullet, and is the sea's bed.
#pragma once

#include "gl.hpp"
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <btBulletDynamicsCommon.h>
#include <glm/gtc/noise.hpp>

inline float ground_height(vec2 p) {
    const auto noise = [&](float size) { return glm::simplex(p / size); };
    const float rough = 0.5f * noise(23) + 0.35f * noise(8) + 0.25f * noise(3);
    // A crescent of sand, which shelves into the cove and falls away round the island.
    const float inland = std::min(52 - glm::distance(p * vec2(0.75, 1), {6, 50}), glm::distance(p, {4, -8}) - 36);
    const float sand = inland + 3 * noise(45), offshore = glm::smoothstep(70.0f, 125.0f, glm::length(p));
    float height = glm::mix(0.085f * sand + 0.1f * rough - 0.36f * std::max(-4 - p.y, 0.0f), -20.0f, offshore);
    // Headlands, hills and sea stacks, as x, y, radius and height.
    for (glm::vec4 rock : {glm::vec4(-42, 34, 15, 9), {-18, 70, 27, 19}, {32, 74, 20, 11}, {66, 34, 14, 9},
                           {-47, 6, 4.5, 9}, {-35, 2, 1.5, 4.5}, {47, 12, 3.5, 6}}) {
        const float within = rock.z - glm::distance(p, vec2(rock)) + (1.5f + 0.06f * rock.z) * rough;
        const float cliff = glm::smoothstep(-2.5f, 3.0f, within), dome = glm::smoothstep(-3.0f, rock.z, within);
        height += (std::min(rock.w, 6.0f) * cliff + std::max(rock.w - 6, 0.0f) * dome) * (1 + 0.15f * rough);
    }
    return height;
}

struct Island {
    static constexpr int SIDE = 321;
    static constexpr float WIDTH = 256, CELL = WIDTH / (SIDE - 1);
    std::vector<float> heights = std::vector<float>(SIDE * SIDE);
    btHeightfieldTerrainShape shape{SIDE, SIDE, heights.data(), 1, -64, 64, 2, PHY_FLOAT, false};
    btRigidBody rigid{0, nullptr, &shape};
    Mesh mesh;

    Island() {
        shape.setLocalScaling({CELL, CELL, 1});
        // Negative paint stands for the ground's own material.
        mesh.add_grid(SIDE, SIDE, vec3(-1), [&](int column, int row) {
            const vec2 p = CELL * vec2(column, row) - WIDTH / 2;
            return vec3(p, heights[row * SIDE + column] = ground_height(p));
        });
        for (size_t i = 0; i < heights.size(); i++) {
            const Vertex v = mesh.vertices[i];
            const float luck = glm::fract(437.585f * std::sin(float(i)));
            if (v.position.z > 0.9f && glm::normalize(v.normal).z > 0.85f && luck < 0.022f) add_palm(v.position, i);
        }
        mesh.upload();
    }

    // Gives a sea this bed, and with it shore waves.
    void put_under(trochoid::Sea &sea) const {
        const wave_vec3 corner = in_sea({-WIDTH / 2, -WIDTH / 2, 0});
        wave_site_desc site = WAVE_SITE_DESC_INIT;
        site.grid = {SIDE, SIDE, {corner.x, corner.y}, {WIDTH, WIDTH}};
        site.heights = heights.data();
        trochoid::check(wave_sea_set_site(sea, &site));
    }

  private:
    void add_palm(vec3 foot, float seed) {
        const auto towards = [](float angle) { return vec3(std::cos(angle), std::sin(angle), 0); };
        const vec3 lean = 1.6f * towards(seed), rise = (5.5f + 1.5f * std::sin(3 * seed)) * UP;
        mesh.add_grid(6, 5, {0.25, 0.18, 0.11}, [&](float round, float up) {
            return foot + rise * up / 4.0f + lean * up * up / 16.0f + (0.2f - 0.025f * up) * towards(1.2566f * round);
        });
        for (int leaf = 0; leaf < 16; leaf++) {
            const vec3 out = towards(seed + 2.4f * leaf), side = glm::cross(out, UP);
            const vec3 green = glm::mix(vec3(0.05, 0.13, 0.015), vec3(0.17, 0.29, 0.03), leaf / 15.0f);
            mesh.add_grid(3, 12, green, [&](float across, int step) {
                const float t = step / 11.0f, half = (step % 2 ? 0.45f : 0.22f) * std::sin(3.1f * t) * (across - 1);
                const float lift = 0.2f * leaf * t - 1.9f * t * t - 0.6f * std::abs(half);
                return foot + rise + lean + 2.7f * t * out + half * side + lift * UP;
            });
        }
    }
};
