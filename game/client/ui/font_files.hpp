// The TrueType files that the build compiles in.
#pragma once

#include <string_view>

namespace terrapin::embedded {

std::string_view font();
std::string_view bold_font();
std::string_view mono_font();

}  // namespace terrapin::embedded
