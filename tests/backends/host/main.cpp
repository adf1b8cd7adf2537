// host API check          checks one back end
// host API draw FOLDER    draws the frames of FOLDER/job.txt, which src/program.rs writes
#include "host.hpp"

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <iterator>

thread_local long allocations = -1;

void *operator new(size_t bytes) {
    allocations += allocations >= 0;
    if (void *memory = std::malloc(bytes)) return memory;
    throw std::bad_alloc();
}
void operator delete(void *memory) noexcept { std::free(memory); }
void operator delete(void *memory, size_t) noexcept { std::free(memory); }

namespace {

std::istream &operator>>(std::istream &in, wave_vec3 &v) { return in >> v.x >> v.y >> v.z; }

template <class Item, size_t count> std::istream &operator>>(std::istream &in, Item (&items)[count]) {
    for (Item &item : items) in >> item;
    return in;
}

wave_texture read_texture(std::istream &job, const std::string &path, Host &host) {
    Image image;
    job >> image.format >> image.width >> image.height >> image.layers;
    if (!image.format) return {};
    std::ifstream file(path, std::ios::binary);
    image.bytes.assign(std::istreambuf_iterator<char>(file), {});
    return host.upload(image);
}

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

// The CPU's time to plan a frame, by a renderer that has no back end.
double planning_milliseconds(wave_renderer *renderer, wave_frame frame, uint32_t width, uint32_t height) {
    frame.colour = wave_texture_2d(1, WAVE_FORMAT_RGBA16F, width, height);
    frame.depth = wave_texture_2d(2, WAVE_FORMAT_DEPTH32F, width, height);
    const auto start = std::chrono::steady_clock::now();
    trochoid::check(wave_renderer_plan(renderer, &frame));
    const wave_command *commands;
    size_t count;
    for (uint32_t stage = 0; stage < 4; stage++) trochoid::check(wave_renderer_commands(renderer, stage, &commands, &count));
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void draw(const std::string &api, const std::string &folder) {
    std::ifstream job(folder + "/job.txt");
    job.exceptions(std::ios::failbit);
    Setup setup;
    wave_renderer_desc &desc = setup.desc;
    std::string scene, style;
    uint32_t width, height, frames;
    double start, step;
    job >> scene >> style >> width >> height >> start >> step >> frames >> setup.validates >> setup.has_direct3d_clip;
    job >> desc.colour_format >> desc.depth_format >> desc.samples >> desc.has_motion >> desc.tier;
    job >> setup.axes.up >> setup.axes.handedness >> setup.axes.unit;
    const auto host = make_host(api, setup);

    wave_frame frame = WAVE_FRAME_INIT;
    job >> frame.eye >> frame.view >> frame.projection >> frame.viewport >> frame.jitter;
    job >> frame.sun_direction >> frame.sun_irradiance >> frame.sky_irradiance >> frame.exposure >> frame.sky_intensity;
    job >> frame.fog_density;
    host->ground = read_texture(job, folder + "/ground", *host);
    host->paint = read_texture(job, folder + "/paint", *host);
    frame.sky = read_texture(job, folder + "/sky", *host);
    frame.mirror = read_texture(job, folder + "/mirror", *host);
    frame.shadow = read_texture(job, folder + "/shadow", *host);
    job >> frame.shadow_origin >> frame.shadow_is_reversed >> frame.cascade_count;
    std::vector<wave_cascade> cascades(frame.cascade_count, wave_cascade WAVE_CASCADE_INIT);
    for (wave_cascade &cascade : cascades) job >> cascade.to_clip >> cascade.layer;
    frame.cascades = cascades.data();

    wave_object boat = WAVE_OBJECT_INIT;
    wave_vec3 sides, &velocity = boat.state.velocity, &position = boat.state.position;
    job >> frame.object_count >> sides >> position >> velocity;
    const auto hull = trochoid::make<trochoid::Hull>(wave_hull_create_box, sides, nullptr, &setup.axes);
    const auto shape = trochoid::make<trochoid::Shape>(wave_shape_from_hull, hull);
    boat.shape = shape;
    frame.objects = frame.object_count ? &boat : nullptr;

    bool has_splash;
    wave_event splash = WAVE_EVENT_INIT;
    job >> has_splash >> splash.position.x >> splash.position.y >> splash.time >> splash.radius;
    auto world = trochoid::make<trochoid::World>(wave_world_create, start, &setup.axes);
    trochoid::check(wave_world_add_event(world, &splash));

    const auto sea = trochoid::Sea::open(scene, &setup.axes);
    trochoid::Surface surface(sea, start);
    auto look = trochoid::Look::open(scene);
    look.set("style", style.c_str());
    frame.surface = surface, frame.look = look;

    const auto view = host->make_view();
    view->resize(width, height);
    desc.has_compute = api == "gl43" || api == "vulkan";
    auto planner = trochoid::make<trochoid::Handle<wave_renderer, wave_renderer_destroy>>(wave_renderer_create, &desc);
    std::vector<double> gpu, cpu;
    for (uint32_t index = 0; index < frames; index++) {
        surface.set(sea, start + step * index);
        if (has_splash) trochoid::check(wave_surface_disturb(surface, world));
        view->draw(frame);
        if (!setup.validates) gpu.push_back(view->milliseconds()), cpu.push_back(planning_milliseconds(planner, frame, width, height));
        position = {position.x + step * velocity.x, position.y + step * velocity.y, position.z + step * velocity.z};
    }
    for (uint32_t attachment = 0; attachment <= desc.has_motion; attachment++) {
        const std::vector<char> bytes = view->read(attachment);
        std::ofstream(folder + "/attachment" + std::to_string(attachment), std::ios::binary).write(bytes.data(), bytes.size());
    }
    host->finish();
    if (!setup.validates) std::cout << median(gpu) << " " << median(cpu) << "\n";
}

} // namespace

int main(int count, char **arguments) try {
    const std::vector<std::string> words(arguments + 1, arguments + count);
    if (words.size() == 2 && words[1] == "check") run_checks(words[0]);
    else if (words.size() == 3 && words[1] == "draw") draw(words[0], words[2]);
    else return std::cerr << "usage: host API check, or host API draw FOLDER\n", 2;
} catch (const std::exception &error) {
    std::cerr << error.what() << "\n";
    return 1;
}
