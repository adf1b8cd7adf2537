// Prints the GLSL for the wet band and caustics, which reads descriptor set 0. The build runs it.
#include <trochoid.hpp>

int main() { return std::puts(trochoid::materials_text(WAVE_LANGUAGE_SPIRV, 0).c_str()) < 0; }
