#include "protocol/wire/messages.hpp"

#include "terrapin/base/hash.hpp"

namespace terrapin::game::wire {
namespace {

std::uint64_t hash_blocks(const BlockTable& blocks) {
  std::uint64_t sum = 0;
  for (BlockId block = 0; block < blocks.size(); ++block) {
    const BlockTraits& traits = blocks.traits(block);
    sum = hash(sum, hash_text(blocks.name(block)), traits.solid, traits.surface);
  }
  return sum;
}

// Around the ground, at places far enough apart to lie in different biomes.
std::uint64_t hash_land(const Generator& generator) {
  std::uint64_t sum = 0;
  for (const ColumnPos column : {ColumnPos{0, 0}, ColumnPos{97, -41}, ColumnPos{-3001, 5003}}) {
    Chunk chunk;
    const int y = chunk_of({0, generator.ground(column).height[0], 0}).y;
    generator.generate({column.x, y, column.z}, {&chunk, 1});
    for (int cell = 0; cell < chunk_cells; ++cell) {
      sum = mix(sum + chunk.get(LocalPos::from_index(cell)));
    }
  }
  return sum;
}

}  // namespace

std::size_t TileHash::operator()(TilePos tile) const {
  return mix(mix(tile.level + 16 * std::int64_t{tile.x}) + tile.z);
}

Hashes Hashes::of(const Content& content, const WorldRecipe& recipe) {
  const auto generator = make_generator(recipe, content.roles);
  return {hash_blocks(*content.blocks), generator ? hash_land(**generator) : 0};
}

}  // namespace terrapin::game::wire
