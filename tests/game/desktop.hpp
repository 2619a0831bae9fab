#pragma once

#include <csignal>
#include <cstdlib>
#include <memory>

#include "support/process.hpp"

namespace terrapin::test {

/// An X server of the test's own, which this process and its children use from now on.
class VirtualScreen {
 public:
  VirtualScreen() {
    setenv("DISPLAY", (":" + server_.next_line()).c_str(), 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
  }
  ~VirtualScreen() {
    server_.signal(SIGTERM);
    server_.finish();
  }
  VirtualScreen(const VirtualScreen&) = delete;
  VirtualScreen& operator=(const VirtualScreen&) = delete;

 private:
  Process server_{
      {"Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset"}};
};

}  // namespace terrapin::test
