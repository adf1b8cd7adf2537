// Owners for trochoid.h's handles, in C++17. Each converts to its pointer, so every C function takes it:
//
//     auto sea = trochoid::Sea::open("storm");
//     trochoid::Surface surface(sea, 12.5);
//     double height = surface.height({12.0, -3.5});
//     trochoid::check(wave_surface_drop_waves_below(surface, 4.0));
//
// A failure throws trochoid::Error. Where exceptions are off, it prints its message and aborts; to carry
// on instead, call the C function: `trochoid::Sea sea; if (wave_sea_open(name, nullptr, sea.out())) ...`.

#ifndef TROCHOID_HPP
#define TROCHOID_HPP

#include "trochoid.h"
#include "trochoid_renderer.h"

#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace trochoid {

struct Error : std::runtime_error {
    explicit Error(wave_status code) : std::runtime_error(wave_last_error()), status(code) {}
    wave_status status;
};

inline void check(wave_status status) {
    if (status == WAVE_OK) return;
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    throw Error(status);
#else
    std::fprintf(stderr, "trochoid: %s\n", wave_last_error());
    std::abort();
#endif
}

// Calls a function that ends in (items, capacity, count): list(uint8_t{}, wave_sea_to_bytes, sea). Where the
// items carry their size, `blank` is their _INIT.
template <class Item, class Function, class... Arguments>
std::vector<Item> list(const Item &blank, Function function, const Arguments &...arguments) {
    for (;;) {
        size_t count = 0;
        check(function(arguments..., nullptr, 0, &count));
        std::vector<Item> items(count + 1, blank);
        // Another thread may change a sea's weather between the two calls.
        wave_status status = function(arguments..., items.data(), items.size(), &count);
        if (status == WAVE_ERROR_BUFFER) continue;
        check(status);
        items.resize(count);
        return items;
    }
}

inline std::string shader_text(uint32_t dialect, uint32_t flags = 0, const wave_axes *axes = nullptr) {
    return list(char{}, wave_shader_text, dialect, flags, axes).data();
}

inline std::string shader_part(uint32_t dialect, uint32_t flags, uint32_t part, const wave_axes *axes = nullptr) {
    return list(char{}, wave_shader_part, dialect, flags, part, axes).data();
}

// Owns a handle. It can be moved, but not copied.
template <class T, void (*destroy)(T *)> class Handle {
  public:
    Handle() = default;
    Handle(Handle &&other) noexcept : raw(std::exchange(other.raw, nullptr)) {}
    Handle &operator=(Handle other) noexcept {
        std::swap(raw, other.raw);
        return *this;
    }
    ~Handle() { destroy(raw); }

    operator T *() { return raw; }
    operator const T *() const { return raw; }

    // Empties the handle, for a C function to fill.
    T **out() {
        destroy(std::exchange(raw, nullptr));
        return &raw;
    }

  private:
    T *raw = nullptr;
};

// An owner of what a C function makes: make<Hull>(wave_hull_create_capsule, 0.4, 3.0, nullptr, nullptr).
template <class Owner, class Function, class... Arguments>
Owner make(Function function, const Arguments &...arguments) {
    Owner owner;
    check(function(arguments..., owner.out()));
    return owner;
}

struct Sea : Handle<wave_sea, wave_sea_destroy> {
    Sea() = default;
    explicit Sea(const wave_sea_desc &desc, const wave_axes *axes = nullptr) {
        check(wave_sea_create(&desc, axes, out()));
    }
    static Sea open(const std::string &name, const wave_axes *axes = nullptr) {
        return make<Sea>(wave_sea_open, name.c_str(), axes);
    }
    static Sea from_bytes(const std::vector<uint8_t> &bytes, const wave_axes *axes = nullptr) {
        return make<Sea>(wave_sea_from_bytes, bytes.data(), bytes.size(), axes);
    }
    std::vector<uint8_t> to_bytes() const { return list(uint8_t{}, wave_sea_to_bytes, *this); }
    uint64_t hash() const {
        uint64_t value = 0;
        check(wave_sea_hash(*this, &value));
        return value;
    }
};

struct Surface : Handle<wave_surface, wave_surface_destroy> {
    Surface() = default;
    Surface(const wave_sea *sea, double time) { check(wave_surface_create(sea, time, out())); }
    void set(const wave_sea *sea, double time) { check(wave_surface_set(*this, sea, time)); }
    double height(wave_vec2 point) const {
        double value = 0;
        check(wave_surface_height(*this, point, &value));
        return value;
    }
    wave_sample sample(wave_vec2 point) const {
        wave_sample value = WAVE_SAMPLE_INIT;
        check(wave_surface_sample(*this, point, &value));
        return value;
    }
};

struct Hull : Handle<wave_hull, wave_hull_destroy> {
    Hull() = default;
    explicit Hull(const wave_mesh &mesh, const wave_hull_desc *desc = nullptr, const wave_axes *axes = nullptr) {
        check(wave_hull_create_mesh(&mesh, desc, axes, out()));
    }
    // A body of this hull, at rest at the origin. `by` and `amount` are as in wave_hull_mass.
    wave_body body(uint32_t by, double amount) const {
        wave_body value = WAVE_BODY_INIT;
        value.hull = *this;
        check(wave_hull_mass(*this, by, amount, &value.mass));
        return value;
    }
};

struct Scratch : Handle<wave_scratch, wave_scratch_destroy> {
    Scratch() { check(wave_scratch_create(out())); }
};

using Scene = Handle<wave_scene, wave_scene_destroy>;

// From here on, all is experimental, as are the C functions that it wraps.

using World = Handle<wave_world, wave_world_destroy>;
using ParityCase = Handle<wave_parity_case, wave_parity_destroy>;

// The rest is for trochoid_renderer.h. A back end's owner is Handle<trochoid_gl, trochoid_gl_destroy>, or the like.

struct Look : Handle<wave_look, wave_look_destroy> {
    Look() { check(wave_look_create(out())); }
    static Look open(const std::string &name) { return make<Look>(wave_look_open, name.c_str()); }
    void set(const char *key, double number) { check(wave_look_set_number(*this, key, number)); }
    void set(const char *key, const char *choice) { check(wave_look_set_choice(*this, key, choice)); }
    void set(const char *key, double red, double green, double blue) {
        check(wave_look_set_colour(*this, key, red, green, blue));
    }
};

using Shape = Handle<wave_shape, wave_shape_destroy>;

inline std::string materials_text(uint32_t language, uint32_t first = 0, const wave_axes *axes = nullptr) {
    return list(char{}, wave_materials_text, language, first, axes).data();
}

} // namespace trochoid

#endif
