// A block, with a cube for each texel, so that glass, leaves and plants keep their holes.
#include "client/scene/held/held_item.hpp"
#include "client/ui/block_picture.hpp"

namespace terrapin::game {
namespace {

constexpr int held_texels = 16;
constexpr int least_alpha = 60;

Colour texel_of(const BlockTexture& texture, BlockPos p, Face face) {
  const int side = texture.colours.width / texture.blocks;
  const Rgba texel =
      texture.colours.at(p[u_axis_of(face)] * side / held_texels,
                         (held_texels - 1 - p[v_axis_of(face)]) * side / held_texels);
  return texel.a < least_alpha ? no_colour
                               : static_cast<Colour>(texel.r << 16 | texel.g << 8 | texel.b);
}

ModelMesh mesh_block(const BlockTraits& traits, std::span<const BlockTexture> textures) {
  const Box whole{{0, 0, 0}, {held_texels - 1, held_texels - 1, held_texels - 1}};
  const std::vector<ShapeBox> parts = boxes_of(traits);
  std::vector<Box> boxes;
  for (const ShapeBox& box : parts) {
    const BlockPos low = cell_of(box.low * double{held_texels});
    boxes.push_back((Box{low, low} | Box{low, cell_of(box.high * double{held_texels} - 0.01)}) &
                    whole);
  }
  const auto texel_at = [&](BlockPos p, Face face) {
    std::uint16_t texture = traits.faces[index_of(face)].texture;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      texture = boxes[i].contains(p) ? parts[i].texture.value_or(texture) : texture;
    }
    return texel_of(textures[texture], p, face);
  };
  VoxelModel model(whole);
  for (const Box& box : boxes) {
    for (const Face face : all_faces) {
      Box side = box;
      side.min[axis_of(face)] = side.max[axis_of(face)] =
          (is_positive(face) ? box.max : box.min)[axis_of(face)];
      const bool is_edge = box.min[u_axis_of(face)] == box.max[u_axis_of(face)] ||
                           box.min[v_axis_of(face)] == box.max[v_axis_of(face)];
      for_each_cell(is_edge ? Box{} : side, [&](BlockPos p) { model.set(p, texel_at(p, face)); });
    }
  }
  ModelMesh holed =
      traits.surface == Surface::opaque ? ModelMesh() : mesh_model(model, 1.0F / held_texels);
  return holed.indices.empty() ? mesh_boxes(boxes, 1.0F / held_texels, texel_at) : holed;
}

class HeldBlock final : public HeldItem {
 public:
  explicit HeldBlock(std::vector<BlockTexture> textures) : textures_(std::move(textures)) {}

  Result<> show(const Grip& grip, std::vector<HeldPart>& parts) override {
    const BlockId block = grip.holder.animation.shown.block;
    const BlockTraits& traits = grip.client.content().blocks->traits(block);
    const float size = traits.solid || !traits.shape ? 0.105F : 0.22F;
    models_.resize(grip.client.content().blocks->size());
    return model(grip.renderer, models_[block], [&] { return mesh_block(traits, textures_); })
        .map([&](ModelId id) {
          parts.push_back(
              {glm::translate(glm::scale(grip.palm * joint({-0.01F, 0.01F, -0.035F}, -0.15F, 0.35F),
                                         glm::vec3(size)),
                              {-0.5F, 0, -0.5F}),
               {.model = id, .glow = traits.emitter() ? 1.0F : 0}});
        });
  }

 private:
  std::vector<BlockTexture> textures_;
  std::vector<std::optional<ModelId>> models_;
};

}  // namespace

std::unique_ptr<HeldItem> make_held_block(std::vector<BlockTexture> textures) {
  return std::make_unique<HeldBlock>(std::move(textures));
}

}  // namespace terrapin::game
