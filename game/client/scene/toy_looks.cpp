#include "client/scene/toy_looks.hpp"

#include <glm/common.hpp>
#include "rules/ticks.hpp"

namespace terrapin::game {
namespace {

// After those of each paint: a fine ball, a rough one, and a marble.
constexpr std::size_t plain_ball = 3 * toy_paints.size();
constexpr std::size_t clinker = plain_ball + 1;
constexpr std::size_t cube = plain_ball + 2;
constexpr double fine_within_radii = 30;
constexpr float shrinking_seconds = 0.25F;

// Some of the texels of its top and its side.
std::array<Colour, 4> sample_colours(const BlockTraits& traits,
                                     std::span<const BlockTexture> textures) {
  std::array<Colour, 4> colours{};
  for (std::size_t i = 0; i < colours.size(); ++i) {
    const std::vector<Rgba>& texels = textures[traits.faces[i % 2].texture].colours.pixels;
    Rgba texel;
    for (int attempt = 0; attempt < 64 && texel.a == 0; ++attempt) {
      texel = texels[hash(i, attempt) % texels.size()];
    }
    colours[i] = texel.r << 16 | texel.g << 8 | texel.b;
  }
  return colours;
}

}  // namespace

Result<ToyLooks> ToyLooks::create(Renderer& renderer, const GameContent& content,
                                  std::span<const BlockTexture> textures) {
  std::vector<ModelMesh> meshes;
  for (std::uint32_t look = 0; look < toy_paints.size(); ++look) {
    const auto ball = [&](const glm::vec3& point) { return paint_ball(point, look); };
    meshes.insert(
        meshes.end(),
        {mesh_ball(14, ball), mesh_ball(6, ball),
         mesh_ball(6, [&](const glm::vec3& point) { return paint_marble(point, look); })});
  }
  meshes.push_back(mesh_ball(4, [](const glm::vec3&) { return 0xFFFFFF; }));
  meshes.push_back(mesh_ball(4, [](const glm::vec3& point) {
    const glm::ivec3 patch(2.5F * point + 8.0F);
    return mix_colours(0xFFFFFF, 0x8C4C38,
                       1.6F * unit_float(hash(1, patch.x, patch.y, patch.z)) - 0.4F);
  }));
  meshes.push_back(mesh_boxes(std::array{Box{{-1, -1, -1}, {0, 0, 0}}}, 1, [](BlockPos p, Face) {
    return (p.x + p.y + p.z) % 2 == 0 ? 0xFFFFFF : 0xE4E4E4;
  }));
  ToyLooks looks;
  for (const ModelMesh& mesh : meshes) {
    const Result<ModelId> model = renderer.add_model(mesh);
    if (!model) {
      return fail(model.error());
    }
    looks.models_.push_back(*model);
  }
  for (BlockId block = 0; block < content.blocks->size(); ++block) {
    looks.block_colours_.push_back(sample_colours(content.blocks->traits(block), textures));
  }
  return looks;
}

Prop ToyLooks::prop_for(const ToyState& toy, double metres_away) const {
  const auto seconds_left = static_cast<float>(toy.ticks_left * tick_seconds);
  const float radius = toy.sphere.radius_metres;
  const float size = toy.id != 0 ? 1
                                 : std::min(seconds_left / shrinking_seconds, 1.0F) *
                                       (0.7F + 0.1F * static_cast<float>(toy.look % 6));
  Prop prop{.model = models_[plain_ball],
            .axes = glm::mat3_cast(toy.sphere.orientation) * (radius * size)};
  const std::size_t painted = 3 * (toy.look % toy_paints.size());
  switch (toy.kind) {
    case ToyKind::ball:
      prop.model = models_[painted + (metres_away < fine_within_radii * radius ? 0 : 1)];
      prop.gloss = 0.35F;
      break;
    case ToyKind::marble:
      prop.model = models_[painted + 2];
      prop.gloss = 1;
      break;
    case ToyKind::drop:
      prop.tint = toy.look % 3 == 0 ? 0xE8F6FF : 0x8CCAF0;
      prop.gloss = 1;
      break;
    case ToyKind::gobbet: {
      const float heat =
          toy.is_stuck
              ? glm::clamp(
                    1.5F * seconds_left / static_cast<float>(ToyState::cooling_seconds) - 0.5F,
                    0.0F, 1.0F)
              : 1;
      prop.tint = heat > 0.5F ? mix_colours(0xE0380C, 0xFFB040, 2 * heat - 1)
                              : mix_colours(0x38302E, 0xE0380C, 2 * heat);
      prop.model = models_[clinker];
      prop.glow = std::min(2.5F * heat, 1.0F);
      prop.axes *= toy.is_stuck ? 1.35F : 1;
      break;
    }
    case ToyKind::fragment:
      prop.model = models_[cube];
      prop.tint = block_colours_[toy.block][toy.look % 4];
      break;
  }
  return prop;
}

}  // namespace terrapin::game
