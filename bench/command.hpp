#pragma once

#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>

namespace terrapin::bench {

/// Runs a shell command, and returns its standard output.
inline std::string output_of(const std::string& command) {
  const auto close = [](std::FILE* open) { pclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> pipe(popen(command.c_str(), "r"), close);
  if (!pipe) {
    throw std::runtime_error("cannot run " + command);
  }
  std::string output;
  for (int letter = 0; (letter = std::fgetc(pipe.get())) != EOF;) {
    output.push_back(static_cast<char>(letter));
  }
  return output;
}

}  // namespace terrapin::bench
