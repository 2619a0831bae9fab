#include "rules/blocks/special_block.hpp"

namespace terrapin::game::special::terminal {

SpecialBlock block() {
  return {.name = "terminal", .is_screen = true};
}

}  // namespace terrapin::game::special::terminal
