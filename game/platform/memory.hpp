#pragma once

#include <cstdint>

namespace terrapin::game {

/// How much of this process is in physical memory; 0 where the system does not say.
std::int64_t resident_bytes();

}  // namespace terrapin::game
