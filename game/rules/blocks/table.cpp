#include "rules/blocks/special_block.hpp"

namespace terrapin::game {

// Each name is a namespace within `special`, in the file of that name, that has a `block()`.
#define TERRAPIN_SPECIAL_BLOCKS(BLOCK) \
  BLOCK(fountain)                      \
  BLOCK(lava_spring)                   \
  BLOCK(portal)                        \
  BLOCK(sign)                          \
  BLOCK(terminal)

#define TERRAPIN_DECLARE_BLOCK(name) \
  namespace special::name {          \
  SpecialBlock block();              \
  }
TERRAPIN_SPECIAL_BLOCKS(TERRAPIN_DECLARE_BLOCK)

std::span<const SpecialBlock> all_special_blocks() {
#define TERRAPIN_MAKE_BLOCK(name) special::name::block(),
  static const std::array all{TERRAPIN_SPECIAL_BLOCKS(TERRAPIN_MAKE_BLOCK)};
  return all;
}

}  // namespace terrapin::game
