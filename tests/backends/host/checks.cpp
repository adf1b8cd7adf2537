// What a back end must do apart from drawing the right picture.
#include "host.hpp"

#include <cmath>
#include <cstring>
#include <functional>
#include <iostream>

namespace {

// A scene of nothing but grey sky, for reversed depth.
void upload_sky(Host &host) {
    const auto texel = [](std::array<float, 4> values) {
        const char *bytes = reinterpret_cast<const char *>(values.data());
        return Image{WAVE_FORMAT_RGBA32F, 1, 1, 1, {bytes, bytes + sizeof values}};
    };
    host.ground = host.upload(texel({0, 100, 0, 0}));
    host.paint = host.upload(texel({0.5f, 0.5f, 0.5f, 0}));
}

// It looks down at 37 degrees, towards -Z. Its eye is on the library's grid, so floats hold its vertices exactly.
wave_frame make_frame(const trochoid::Surface &surface) {
    wave_frame frame = WAVE_FRAME_INIT;
    frame.surface = surface;
    frame.eye = {4e6 + 0.25, 3.5, -3e6 + 0.5};
    const float view[16] = {1, 0, 0, 0, 0, 0.8f, 0.6f, 0, 0, -0.6f, 0.8f, 0, 0, 0, 0, 1};
    const float projection[16] = {1, 0, 0, 0, 0, 1.5f, 0, 0, 0, 0, 0, -1, 0, 0, 0.1f, 0};
    std::memcpy(frame.view, view, sizeof view);
    std::memcpy(frame.projection, projection, sizeof projection);
    return frame;
}

// Its waves are so long that the mesh leaves none out within 20 m.
trochoid::Sea make_swell() {
    std::vector<wave_wave> waves(12, wave_wave WAVE_WAVE_INIT);
    for (size_t i = 0; i < waves.size(); i++)
        waves[i].wavelength = 9 + 3.7 * i, waves[i].amplitude = 0.08, waves[i].steepness = 0.5, waves[i].direction = 47.0 * i;
    wave_sea_desc desc = WAVE_SEA_DESC_INIT;
    desc.waves = waves.data(), desc.wave_count = waves.size();
    return trochoid::Sea(desc);
}

void check_vertices(View &view, const trochoid::Sea &sea) {
    const trochoid::Surface surface(sea, 1234.5), later(sea, 1234.51);
    const wave_frame frame = make_frame(surface);
    size_t near = 0, wrong[2] = {};
    for (const DrawnVertex &vertex : view.capture(frame)) {
        if (std::hypot(vertex.rest[0], vertex.rest[1]) > 20) continue;
        near++;
        for (int which : {0, 1}) {
            wave_sample sample = WAVE_SAMPLE_INIT;
            const wave_vec2 rest = {frame.eye.x + vertex.rest[0], frame.eye.z + vertex.rest[1]};
            trochoid::check(wave_surface_sample_rest(which ? later : surface, rest, &sample));
            const wave_vec3 at = sample.position;
            const float expected[3] = {float(at.x - frame.eye.x), float(at.y - frame.eye.y), float(at.z - frame.eye.z)};
            wrong[which] += std::memcmp(expected, vertex.position, sizeof expected) != 0;
        }
    }
    std::cout << wrong[0] << " of " << near << " vertices differ from the query\n";
    require(near > 1000 && wrong[0] == 0, "the vertices are the query's bits");
    require(wrong[1] > near / 2, "the comparison tells another time apart");
}

void check_leaks(Host &host, View &view, const trochoid::Sea &swell) {
    const trochoid::Sea pool = trochoid::Sea::open("pool"), lake = trochoid::Sea::open("lake");
    const auto tour = [&] {
        const auto second = host.make_view();
        second->resize(24, 16);
        uint32_t width = 32;
        for (const trochoid::Sea *sea : {&lake, &pool, &lake, &swell}) {
            const trochoid::Surface surface(*sea, 5);
            wave_frame frame = make_frame(surface);
            if (sea != &swell) frame.eye = {0, 30, 20};
            view.resize(width += 8, 32);
            view.draw(frame);
            if (sea == &swell) second->draw(frame);
        }
        // What was released is destroyed once the frames in flight have finished.
        const trochoid::Surface surface(swell, 5);
        for (int frame = 0; frame < 4; frame++) view.draw(make_frame(surface));
    };
    tour();
    const size_t objects = host.finish();
    tour();
    require(host.finish() == objects, std::to_string(host.finish()) + " objects are " + std::to_string(objects));
}

void check_refusals(View &view, const trochoid::Sea &sea) {
    const trochoid::Surface surface(sea, 7);
    view.draw(make_frame(surface));
    const std::vector<char> before = view.read(0);
    const auto refuses = [&](wave_status status, const char *field, std::function<void(wave_frame &)> spoil) {
        wave_frame frame = make_frame(surface);
        frame.eye.y = 9;
        spoil(frame);
        try {
            view.draw(frame);
        } catch (const trochoid::Error &error) {
            require(error.status == status && std::strstr(error.what(), field), std::string(error.what()) + " names " + field);
            return;
        }
        require(false, std::string("a bad ") + field + " is refused");
    };
    require(view.run_alone(WAVE_STAGE_BEFORE_WATER) == WAVE_ERROR_ORDER, "the water's passes run once in a frame");
    require(std::strstr(wave_last_error(), "_begin_frame"), "the message names the back end's own calls");
    refuses(WAVE_ERROR_SIZE, "size", [](wave_frame &frame) { frame.size = 8; });
    refuses(WAVE_ERROR_NULL, "surface", [](wave_frame &frame) { frame.surface = nullptr; });
    refuses(WAVE_ERROR_VALUE, "projection", [](wave_frame &frame) { frame.projection[5] = 0; });
    refuses(WAVE_ERROR_VALUE, "viewport", [](wave_frame &frame) { frame.viewport[2] = frame.viewport[3] = 5000; });
    refuses(WAVE_ERROR_VALUE, "sky", [](wave_frame &frame) { frame.sky = wave_texture_2d(999999, 77, 4, 4); });
    refuses(WAVE_ERROR_VALUE, "exposure", [](wave_frame &frame) { frame.exposure = NAN; });
    require(view.run_alone(WAVE_STAGE_SPRAY) == WAVE_ERROR_ORDER, "there is nothing to draw after a refusal");
    require(view.read(0) == before, "a refused frame draws nothing");
    view.draw(make_frame(surface));
    require(view.read(0).size() == before.size(), "it draws again afterwards");
}

void check_allocation(View &view, const trochoid::Sea &sea) {
    trochoid::Surface surface(sea, 0);
    for (int frame = 0; frame < 12; frame++) {
        surface.set(sea, frame / 60.0);
        allocations = frame < 8 ? -1 : 0;
        view.draw(make_frame(surface));
        const long counted = std::exchange(allocations, -1);
        require(counted <= 0, "the back end allocates nothing in a steady frame");
    }
}

} // namespace

void run_checks(const std::string &api) {
    const trochoid::Sea swell = make_swell();
    Setup setup;
    setup.desc.tier = WAVE_TIER_MEDIUM;
    // The validation layers allocate.
    for (bool validates : {true, false}) {
        setup.validates = validates;
        const auto host = make_host(api, setup);
        upload_sky(*host);
        const size_t objects = host->finish();
        auto view = host->make_view();
        view->resize(64, 32);
        if (validates) {
            check_vertices(*view, swell);
            check_refusals(*view, swell);
            check_leaks(*host, *view, swell);
        } else {
            check_allocation(*view, swell);
        }
        require(host->finish() > objects + 10, "objects are counted");
        view.reset();
        require(host->finish() == objects, "a back end leaves no objects, not " + std::to_string(long(host->finish() - objects)));
    }
}
