// A small Z-up engine: GLFW and OpenGL draw, Bullet moves, and Trochoid is the water for both. Start at water.hpp.
//
//     engine                          steer with the arrow keys
//     engine --check [PICTURE.ppm]    sail a set course, and test the boat and the picture
#include "game.hpp"

#include <fstream>
#include <iostream>

void play(GLFWwindow *window) {
    Game game;
    const auto held = [&](int key) { return glfwGetKey(window, key) == GLFW_PRESS; };
    glfwSwapInterval(1);
    while (!glfwWindowShouldClose(window) && !held(GLFW_KEY_ESCAPE)) {
        // A slow machine loses time rather than fall ever further behind.
        if (glfwGetTime() > game.time + 0.25) glfwSetTime(game.time + 0.25);
        while (game.time < glfwGetTime())
            game.step(held(GLFW_KEY_UP) - held(GLFW_KEY_DOWN), held(GLFW_KEY_RIGHT) - held(GLFW_KEY_LEFT));
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        if (width > 0 && height > 0) game.draw(width, height);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}

void expect(const std::string &what, double value, double least, double most) {
    std::cout << what << ": " << value << std::endl;
    if (!(value >= least && value <= most)) throw std::runtime_error(what + " is out of range");
}

void check(int width, int height, const char *path) {
    Game game;
    const auto position = [&] { return vec3(game.boat.pose()[3]); };
    std::vector<vec3> track;
    double worst_height = 0;
    for (int step = 0; step < 600; step++) {
        game.step(1, step < 420 ? 0 : 0.5);
        const wave_vec3 at = in_sea(track.emplace_back(position()));
        worst_height = std::max(worst_height, std::abs(at.z - game.surface.height({at.x, at.y})));
        if (step == 598) game.draw(64, 36); // The next frame must cope with a change of size.
    }
    expect("the boat's greatest distance from the surface, in m", worst_height, 0, 0.7);
    expect("how far it has come, in m", glm::distance(track.front(), track.back()), 30, 100);
    expect("the sine of its turn to starboard", -game.boat.pose()[0].y, 0.15, 1);

    const Camera camera = game.draw(width, height);
    std::vector<glm::u8vec3> pixels(width * height); // From the top row down.
    for (int y = 0; y < height; y++)
        glReadPixels(0, height - 1 - y, width, 1, GL_RGB, GL_UNSIGNED_BYTE, &pixels[y * width]);
    if (path) {
        std::ofstream file(path, std::ios::binary);
        file << "P6 " << width << " " << height << " 255\n";
        file.write(reinterpret_cast<const char *>(pixels.data()), 3 * pixels.size());
        if (!file.flush()) throw std::runtime_error(std::string("cannot write ") + path);
    }
    expect("OpenGL's error", glGetError(), GL_NO_ERROR, GL_NO_ERROR);

    // The share of pixels that pass a test, in a patch of sea 4 m square. Bare sand is neither blue nor white.
    const auto share = [&](vec2 middle, auto test) {
        const glm::vec4 viewport(0, height, width, -height);
        int count = 0;
        for (int i = 0; i < 400; i++) {
            const vec3 point(middle + 0.2f * vec2(i % 20, i / 20) - 2.0f, 0);
            const glm::ivec2 at = glm::project(point, camera.view, camera.projection, viewport);
            count += test(pixels.at(at.y * width + at.x));
        }
        return count / 400.0;
    };
    const auto is_blue = [](glm::ivec3 pixel) { return pixel.b > pixel.r + 30; };
    const auto is_white = [](glm::ivec3 pixel) { return pixel.r > 170 && pixel.b >= pixel.r - 10; };
    expect("the share of blue water beside the track", share(track[540] - vec3(0, 6, 0), is_blue), 0.8, 1);
    expect("the share of foam on the track", share(track[540], is_white), 0.15, 1);

    // Driven north at the beach, it must end aground and not in the ground.
    game.boat.rigid->setCenterOfMassTransform(btTransform(btQuaternion({0, 0, 1}, SIMD_HALF_PI)));
    for (int step = 0; step < 900; step++) game.step(1, 0);
    expect("the height of the ground where it stops, in m", ground_height(position()), -1, 1);
    expect("its height over that ground, in m", position().z - ground_height(position()), 0.1, 1);
}

int main(int count, char **arguments) try {
    const bool is_check = count > 1 && std::string(arguments[1]) == "--check";
    if (count > (is_check ? 3 : 1)) return std::cerr << "usage: engine [--check [PICTURE.ppm]]\n", 2;
    const int width = count == 2 ? 320 : 1280, height = width * 9 / 16;
    glfwSetErrorCallback([](int, const char *message) { std::cerr << message << "\n"; });
    if (!glfwInit()) return 1;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow *window = glfwCreateWindow(width, height, "Trochoid in a C++ engine", nullptr, nullptr);
    if (!window) return 1;
    glfwMakeContextCurrent(window);
    is_check ? check(width, height, arguments[2]) : play(window);
    glfwTerminate();
} catch (const std::exception &error) {
    std::cerr << error.what() << "\n";
    return 1;
}
