#include "content/saves/far/far_blocks.hpp"

#include "terrapin/base/hash.hpp"

namespace terrapin::saves {
namespace {

enum class FarKind : std::uint8_t { nothing, liquid, trunk, leaves, ground, built };

FarKind far_kind_of(const Content& content, BlockId cube) {
  const std::string_view name = content.blocks->type(cube).name;
  if (cube == air) {
    return FarKind::nothing;
  }
  if (content.blocks->traits(cube).surface == Surface::liquid) {
    return FarKind::liquid;
  }
  if (name.ends_with("_leaves") || name.ends_with("_mushroom")) {
    return FarKind::leaves;
  }
  if (name.ends_with("_log") || name == "cactus" || name == "mushroom_stem") {
    return FarKind::trunk;
  }
  return content.is_ground[cube] || name.ends_with("ice") ? FarKind::ground : FarKind::built;
}

// Those shapes that make up a building's outline, or the colour of the ground.
bool is_bulky(std::string_view name) {
  return std::ranges::any_of(
      std::array{"_slab", "_stairs", "_wall", "_pane", "snow_layer", "dirt_path", "farmland"},
      [&](std::string_view ending) { return name.ends_with(ending); });
}

// By BlockId. A bulky shape becomes the cube of its texture.
std::vector<BlockId> find_far_cubes(const BlockTable& blocks) {
  const auto texture_of = [&](BlockId block) {
    return blocks.traits(block).faces[index_of(Face::down)].texture;
  };
  std::map<int, BlockId> by_texture;
  for (BlockId block = blocks.first_cube(); block < blocks.size(); ++block) {
    if (std::ranges::count(blocks.traits(block).faces, texture_of(block), &FaceLook::texture) ==
        face_count) {
      by_texture.emplace(texture_of(block), blocks.default_of(block));
    }
  }
  std::vector<BlockId> cubes(blocks.size());
  for (BlockId block = blocks.first_visible(); block < blocks.size(); ++block) {
    const auto alike = by_texture.find(texture_of(block));
    if (block >= blocks.first_cube()) {
      cubes[block] = blocks.default_of(block);
    } else if (alike != by_texture.end() && is_bulky(blocks.type(block).name)) {
      cubes[block] = alike->second;
    } else {
      cubes[block] = blocks.default_of(blocks.liquid_in(block));
    }
  }
  return cubes;
}

}  // namespace

FarBlocks::FarBlocks(const Content& content) {
  const std::vector<BlockId> cubes = find_far_cubes(*content.blocks);
  std::map<BlockId, FarId> id_of_cube;
  for (const BlockId cube : cubes) {
    id_of_cube.try_emplace(cube);
  }
  std::vector<std::pair<FarKind, BlockId>> ranked;
  ranked.reserve(id_of_cube.size());
  for (const auto& [cube, unset] : id_of_cube) {
    ranked.emplace_back(far_kind_of(content, cube), cube);
  }
  std::ranges::sort(ranked);
  for (const auto& [kind, cube] : ranked) {
    id_of_cube[cube] = static_cast<FarId>(blocks_.size());
    blocks_.push_back(cube);
    covers_.push_back(kind >= FarKind::ground && content.blocks->traits(cube).opaque() ? 1 : 0);
    fingerprint_ = hash(fingerprint_, kind, covers_.back(), hash_text(content.blocks->name(cube)));
  }
  for (const BlockId cube : cubes) {
    ids_.push_back(id_of_cube[cube]);
  }
  const auto first_of = [&](FarKind kind) {
    return static_cast<FarId>(std::ranges::lower_bound(ranked, std::pair(kind, air)) -
                              ranked.begin());
  };
  first_trunk_ = first_of(FarKind::trunk);
  first_leaves_ = first_of(FarKind::leaves);
  first_ground_ = first_of(FarKind::ground);
  first_built_ = first_of(FarKind::built);
}

}  // namespace terrapin::saves
