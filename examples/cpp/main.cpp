// A small Z-up engine: GLFW and OpenGL draw, Bullet moves, and Trochoid is the water for both.
//
//     engine                          steer with the arrow keys
//     engine --check [PICTURE.ppm]    sail for 20 s, and compare the vertices drawn with the library's samples
#include "boat.hpp"
#include "water.hpp"

#include <fstream>
#include <iostream>

constexpr wave_axes AXES = {WAVE_Z_UP, WAVE_RIGHT_HANDED, 1.0};
constexpr double STEP = 1.0 / 60;

// Bullet and OpenGL work in floats near their own origin, which lies 5,000 km out in the sea.
constexpr wave_vec2 ORIGIN = {3e6, -4e6};

const char *const SKY_VERTEX = R"(
out vec3 ray;
void main() {
    gl_Position = vec4(ivec2(gl_VertexID & 1, gl_VertexID >> 1) * 4 - 1, 1.0, 1.0);
    ray = view * vec3(gl_Position.xy / zoom, 1.0);
}
)";
const char *const SKY_FRAGMENT = "in vec3 ray; out vec4 colour; void main() { colour = tone_map(sky(normalize(ray))); }";

trochoid::Sea make_sea() {
    wave_spectrum spectra[2] = {WAVE_SPECTRUM_INIT, WAVE_SPECTRUM_INIT};
    spectra[0].height = 1.5, spectra[0].period = 5.5, spectra[0].direction = 200, spectra[0].choppiness = 1.6;
    spectra[1].height = 0.2, spectra[1].period = 1.4, spectra[1].direction = 230, spectra[1].spread = 45;
    spectra[0].wave_count = spectra[1].wave_count = 40;
    wave_sea_desc desc = WAVE_SEA_DESC_INIT;
    desc.physics = 2;
    desc.spectra = spectra, desc.spectrum_count = 2;
    return trochoid::Sea(desc, &AXES);
}

struct Game {
    trochoid::Sea sea = make_sea();
    trochoid::Surface surface{sea, 0};
    Water water{AXES};
    Boat boat{AXES};
    GLuint sky = compile(SKY_VERTEX, SKY_FRAGMENT);
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
    double time = 0;

    Game() {
        world.setGravity({0, 0, -9.80665f});
        world.addRigidBody(boat.rigid.get());
        boat.rigid->translate(btVector3(0, 0, surface.height(ORIGIN)));
    }

    void step(double throttle, double rudder) {
        boat.body.controls[WAVE_THROTTLE] = throttle, boat.body.controls[WAVE_RUDDER] = rudder;
        boat.apply_water_load(surface, ORIGIN, STEP);
        world.stepSimulation(STEP, 0);
        surface.set(sea, time += STEP);
    }

    void draw(int width, int height) {
        const btVector3 under = boat.position() * btVector3(1, 1, 0);
        const Camera camera = {under + btVector3(5, -14, 4.5f), under + btVector3(0, 0, 1.5f), float(width) / height};
        glViewport(0, 0, width, height);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LEQUAL);
        glClear(GL_DEPTH_BUFFER_BIT);
        boat.draw(camera);
        water.draw(surface, camera, ORIGIN);
        camera.use(sky);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
};

void play(Game &game, GLFWwindow *window) {
    const auto held = [&](int key) { return glfwGetKey(window, key) == GLFW_PRESS; };
    glfwSwapInterval(1);
    while (!glfwWindowShouldClose(window) && !held(GLFW_KEY_ESCAPE)) {
        // A slow machine loses time rather than fall ever further behind.
        if (glfwGetTime() > game.time + 0.25) glfwSetTime(game.time + 0.25);
        while (game.time < glfwGetTime())
            game.step(held(GLFW_KEY_UP) - held(GLFW_KEY_DOWN), held(GLFW_KEY_RIGHT) - held(GLFW_KEY_LEFT));
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        game.draw(width, height);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}

bool check(Game &game, int width, int height) {
    bool passed = true;
    for (int frame = 1; frame <= 1200; frame++) {
        game.step(0.7, frame > 900 ? 0.5 : 0);
        const btVector3 at = game.boat.position();
        const double freeboard = at.z() - game.surface.height({ORIGIN.x + at.x(), ORIGIN.y + at.y()});
        passed &= std::abs(freeboard) < 0.7 && game.boat.rigid->getWorldTransform().getBasis()[2].z() > 0.8;
        if (frame % 400 != 0) continue;
        game.draw(width, height);
        const size_t differences = game.water.count_differences(game.sea, game.time);
        std::cout << game.time << " s: " << differences << " of " << game.water.vertex_count() << " vertices differ; the boat is at "
                  << at.x() << ", " << at.y() << ", " << at.z() << "\n";
        // The comparison must be able to fail: a millisecond later is another sea.
        passed &= differences == 0 && game.water.count_differences(game.sea, game.time + 0.001) > 1000;
    }
    // It has made way, and turned to starboard, which is towards -Y.
    const btVector3 bow = game.boat.rigid->getWorldTransform().getBasis().getColumn(0);
    return passed && game.boat.position().length() > 30 && bow.y() < -0.3 && glGetError() == GL_NO_ERROR;
}

void save_picture(const char *path, int width, int height) {
    std::ofstream file(path, std::ios::binary);
    file << "P6 " << width << " " << height << " 255\n";
    std::vector<char> row(3 * width + 3);
    for (int y = height - 1; y >= 0; y--) {
        glReadPixels(0, y, width, 1, GL_RGB, GL_UNSIGNED_BYTE, row.data());
        file.write(row.data(), 3 * width);
    }
    if (!file.flush()) throw std::runtime_error(std::string("cannot write ") + path);
}

int main(int count, char **arguments) try {
    const bool checking = count > 1 && std::string(arguments[1]) == "--check";
    if (count > (checking ? 3 : 1)) return std::cerr << "usage: engine [--check [PICTURE.ppm]]\n", 2;
    const int width = count == 2 ? 320 : 960, height = width * 9 / 16;
    glfwSetErrorCallback([](int, const char *message) { std::cerr << message << "\n"; });
    if (!glfwInit()) return 1;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_SAMPLES, 4);
    GLFWwindow *window = glfwCreateWindow(width, height, "Trochoid in a C++ engine", nullptr, nullptr);
    if (!window) return 1;
    glfwMakeContextCurrent(window);

    Game game;
    if (!checking) play(game, window);
    const bool passed = !checking || check(game, width, height);
    if (count == 3) save_picture(arguments[2], width, height);
    glfwTerminate();
    return passed ? 0 : 1;
} catch (const std::exception &error) {
    std::cerr << error.what() << "\n";
    return 1;
}
