#include "rules/blocks/special_block.hpp"

namespace terrapin::game::special::fountain {

SpecialBlock block() {
  return {.name = "fountain",
          .spray = Spray{.toy = ToyKind::drop,
                         .toys_a_second = 90,
                         .upward_speed = 9.5F,
                         .spread = {0.9F, 0.7F, 0.9F}}};
}

}  // namespace terrapin::game::special::fountain
