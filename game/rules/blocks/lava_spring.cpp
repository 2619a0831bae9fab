#include "rules/blocks/special_block.hpp"

namespace terrapin::game::special::lava_spring {

SpecialBlock block() {
  return {.name = "lava_spring",
          .spray = Spray{.toy = ToyKind::gobbet,
                         .toys_a_second = 4,
                         .upward_speed = 8.5F,
                         .spread = {2.4F, 2, 2.4F}}};
}

}  // namespace terrapin::game::special::lava_spring
