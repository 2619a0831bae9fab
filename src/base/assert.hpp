#pragma once

#include <cstdio>
#include <cstdlib>

namespace terrapin {

[[noreturn]] inline void abort_with(const char* broken_rule, const char* file, int line) {
  std::fprintf(stderr, "terrapin: %s (%s:%d)\n", broken_rule, file, line);
  std::abort();
}

}  // namespace terrapin

/// Unlike `assert`, it stays under NDEBUG: going on could save a wrong world.
#define TERRAPIN_ASSERT(condition, broken_rule) \
  ((condition) ? void() : ::terrapin::abort_with(broken_rule, __FILE__, __LINE__))
