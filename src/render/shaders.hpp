// The SPIR-V of each file in shaders/, compiled in by the build.
#pragma once

#include <string_view>

namespace terrapin::embedded {

std::string_view far_frag();
std::string_view far_vert();
std::string_view outline_frag();
std::string_view outline_vert();
std::string_view overlay_frag();
std::string_view overlay_vert();
std::string_view sky_frag();
std::string_view sky_vert();
std::string_view terrain_frag();
std::string_view terrain_vert();

}  // namespace terrapin::embedded
