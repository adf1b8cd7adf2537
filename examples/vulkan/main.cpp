// Cargo tumbles into the open sea: Vulkan draws it, Jolt moves it, and Trochoid is the water.
// water.hpp draws the water, and Cargo::step in cargo.hpp floats the bodies.
//
//     cargo                         The left and right arrows turn the camera, and Escape quits.
//     cargo --check [PICTURE.ppm]   Tests itself under the validation layers. A picture is 1280 by 720.

#include "check.hpp"
#include "scene.hpp"
#include <glm/ext/matrix_transform.hpp>

static trochoid::Sea make_sea() {
    wave_spectrum spectrum = WAVE_SPECTRUM_INIT;
    spectrum.height = 1.1, spectrum.period = 4.6, spectrum.direction = 40, spectrum.choppiness = 1.2;
    wave_sea_desc desc = WAVE_SEA_DESC_INIT;
    desc.physics = 2, desc.seed = 3, desc.spectra = &spectrum, desc.spectrum_count = 1;
    return trochoid::Sea(desc);
}

// As is usual in Vulkan, the projection flips Y, and depth is reversed and has no far plane.
static Camera orbit(vec3 target, float angle, vk::Extent2D size) {
    const float focal = 2.3f, near_plane = 0.1f;
    const vec3 offset(11.5f * std::sin(angle), 3.2f, 11.5f * std::cos(angle));
    mat4 projection(0);
    projection[0][0] = focal * size.height / size.width, projection[1][1] = -focal;
    projection[2][3] = -1, projection[3][2] = near_plane;
    return {target + offset, glm::lookAt(vec3(0), vec3(0, 1.2f, 0) - offset, vec3(0, 1, 0)), projection};
}

static void run(GLFWwindow *window, const wave_sea *sea, bool checks, const char *path) {
    trochoid::Surface surface(sea, 0);
    Cargo cargo(sea);
    Gpu gpu(window, checks);
    Buffer picture;
    Scene scene(gpu, cargo);
    double time = 0, angle = 0.1;
    vec3 target(0);
    while (!glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
        glfwPollEvents();
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        if (width == 0 || height == 0) {
            glfwWaitEvents();
            continue;
        }
        if (gpu.resize({uint32_t(width), uint32_t(height)})) scene.resize();

        // The check draws a few frames as the last items fall, and resizes the window before it ends.
        const double seconds = !checks ? std::min(glfwGetTime(), 0.1) : time == 0 ? 10.9 : 0.15;
        glfwSetTime(0);
        time += seconds;
        angle += seconds * (glfwGetKey(window, GLFW_KEY_RIGHT) - glfwGetKey(window, GLFW_KEY_LEFT));
        while (cargo.time < time) {
            cargo.step(sea);
            // The camera follows the cargo's drift.
            for (const wave_body &body : cargo.bodies)
                target = glm::mix(target, vec3(body.state.position.x, 0, body.state.position.z), 0.0005f);
        }
        surface.set(sea, time);
        gpu.frame([&](vk::CommandBuffer commands) {
            scene.draw(commands, orbit(target, angle, gpu.screen.size), surface, cargo, time);
            if (checks && gpu.frame_count == 9) picture = copy_picture(gpu, commands);
        });
        if (checks && gpu.frame_count == 7) glfwSetWindowSize(window, path ? 1280 : 480, path ? 720 : 270);
        if (checks && gpu.frame_count == 10) {
            gpu.device->waitIdle();
            return check_picture(picture, gpu.screen.size, path);
        }
    }
}

int main(int count, char **arguments) try {
    const bool checks = count > 1 && arguments[1] == std::string("--check");
    if (count > (checks ? 3 : 1)) throw std::runtime_error("usage: cargo [--check [PICTURE.ppm]]");
    glfwSetErrorCallback([](int, const char *message) { std::fprintf(stderr, "GLFW: %s\n", message); });
    if (!glfwInit()) return 1;
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    GLFWwindow *window = glfwCreateWindow(checks ? 320 : 1280, checks ? 180 : 720, "Cargo", nullptr, nullptr);
    if (!window) return 1;
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();
    const trochoid::Sea sea = make_sea();
    if (checks) check_physics(sea);
    run(window, sea, checks, count > 2 ? arguments[2] : nullptr);
    glfwTerminate();
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
