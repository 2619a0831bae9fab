#include "protocol/role.hpp"

#include <fmt/format.h>
#include <array>

namespace terrapin::game {

Result<> check_role(Role held, Role needed) {
  constexpr std::array names{"a guest", "a builder", "an owner"};
  return held >= needed
             ? Result<>()
             : fail(fmt::format("only {} may do that, and you are {}",
                                names[static_cast<int>(needed)], names[static_cast<int>(held)]));
}

}  // namespace terrapin::game
