// The C++ header. Under valgrind, a handle that is lost or destroyed twice fails this too.
#include <trochoid.hpp>

#include <type_traits>

#define CHECK(claim) if (!(claim)) return std::printf("line %d\n", __LINE__), 1

static_assert(!std::is_copy_constructible_v<trochoid::Sea> && std::is_nothrow_move_constructible_v<trochoid::Sea>);

int main() {
    using namespace trochoid;
    wave_sea_desc desc = WAVE_SEA_DESC_INIT;
    desc.level = 2.5;
    Sea sea = Sea::open("storm"), copy = Sea::from_bytes(sea.to_bytes());
    CHECK(sea.hash() == copy.hash());

    Surface surface(sea, 12.5);
    CHECK(surface.height({1, 2}) == surface.sample({1, 2}).position.y);
    CHECK(list(wave_component(WAVE_COMPONENT_INIT), wave_surface_waves, surface).at(1).amplitude > 0);
    copy = Sea(desc);
    sea = std::move(copy);
    surface.set(sea, 0);
    CHECK(!copy && surface.height({1, 2}) == 2.5);

    auto hull = make<Hull>(wave_hull_create_box, wave_vec3{1, 2, 3}, nullptr, nullptr);
    wave_body body = hull.body(WAVE_BY_MASS, 700);
    Scratch scratch;
    check(wave_bodies_step(surface, &body, 1, 0.1, nullptr, scratch));
    CHECK(body.mass.mass == 700 && body.state.velocity.y > 0);

    auto scene = make<Scene>(wave_scene_open, "storm", nullptr);
    CHECK(!list(wave_body(WAVE_BODY_INIT), wave_scene_bodies, scene).empty());

    const std::string types = shader_part(WAVE_HLSL, 0, WAVE_SHADER_PART_TYPES);
    CHECK(types.find("struct TrochoidVertex") != types.npos && types.find("trochoid_vertex(") == types.npos);
    const std::string functions = shader_part(WAVE_HLSL, 0, WAVE_SHADER_PART_FUNCTIONS);
    CHECK(functions.find("\nstruct ") == functions.npos && functions.find("trochoid_vertex(") != functions.npos);

    try {
        desc.wind_speed = -1;
        sea = Sea(desc);
    } catch (const Error &error) {
        CHECK(error.status == WAVE_ERROR_VALUE && std::string(error.what()).find("speed must") != std::string::npos);
        return !sea;
    }
    return 1;
}
