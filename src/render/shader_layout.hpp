// shaders/layout.h, for C++.
#pragma once

#include <glm/vec4.hpp>

namespace terrapin::render {

using glm::uint;
using glm::vec4;
#include "layout.h"

}  // namespace terrapin::render
