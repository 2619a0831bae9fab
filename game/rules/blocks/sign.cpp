#include "rules/blocks/special_block.hpp"
#include "rules/signs.hpp"

namespace terrapin::game::special::sign {
namespace {

void open(Interaction& interaction, BlockPos cell) {
  interaction.open_sign(cell);
}

}  // namespace

SpecialBlock block() {
  return {.name = "sign", .matches = is_sign, .on_place = open, .on_click = open};
}

}  // namespace terrapin::game::special::sign
