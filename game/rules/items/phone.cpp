#include "rules/items/item.hpp"

namespace terrapin::game::items::phone {
namespace {

constexpr float phone_texel_metres = 0.002F;

ModelMesh make_case() {
  const std::array<Box, 3> boxes{{{{-56, -31, -5}, {55, 30, -1}},
                                  {{-55, -33, -5}, {54, 32, -1}},
                                  {{-53, -34, -5}, {52, 33, -1}}}};
  return mesh_boxes(boxes, phone_texel_metres, [](BlockPos p, Face face) -> Colour {
    const bool is_lens = p.x == -54 && std::abs(2 * p.y + 1) < 9;
    if (face == Face::south) {
      return is_lens ? 0x4A5058 : 0x14171C;
    }
    return 0x3E8C78;
  });
}

std::vector<ItemPart> make_parts() {
  return {{.mesh = make_case(), .gloss = 0.2F}};
}

}  // namespace

ItemKind kind() {
  return {.name = "phone",
          .make_parts = make_parts,
          .light = {4, 5, 7},
          .is_in_pocket = true,
          .screen_metres = glm::vec2(0.2F, 0.12F)};
}

}  // namespace terrapin::game::items::phone
