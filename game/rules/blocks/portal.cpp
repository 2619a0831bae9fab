#include "rules/blocks/special_block.hpp"

namespace terrapin::game::special::portal {

SpecialBlock block() {
  return {.name = "portal", .on_enter = [](Interaction& interaction, BlockPos cell) {
            interaction.enter_portal(cell);
          }};
}

}  // namespace terrapin::game::special::portal
