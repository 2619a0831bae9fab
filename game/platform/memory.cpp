#include "platform/memory.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

namespace terrapin::game {

// Without streams, because it is asked in the frame loop, which does not allocate.
std::int64_t resident_bytes() {
  std::array<char, 128> text{};
  if (const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC); file >= 0) {
    const bool has_text = read(file, text.data(), text.size() - 1) > 0;
    close(file);
    char* after_size = nullptr;
    if (has_text && std::strtoll(text.data(), &after_size, 10) > 0) {
      return std::strtoll(after_size, nullptr, 10) * sysconf(_SC_PAGESIZE);
    }
  }
  return 0;
}

}  // namespace terrapin::game
