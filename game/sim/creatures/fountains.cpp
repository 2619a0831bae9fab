#include "sim/creatures/fountains.hpp"

#include <bit>

namespace terrapin::game {
namespace {

constexpr int reach_cells = 48;
constexpr float drops_a_second = 90;
constexpr float gobbets_a_second = 4;

}  // namespace

// One that is covered is stopped.
void Fountains::search(const BlockQuery& world, const GameContent& content, BlockPos player) {
  const auto sprays = [&](BlockId block) {
    return block != air && (block == content.fountain || block == content.lava_spring);
  };
  const Box around = Box{player, player}.grown(reach_cells);
  BlockCursor cursor(world);
  found_.clear();
  for_each_chunk(around, [&](ChunkPos pos) {
    const Chunk* chunk = world.chunk_at(pos);
    if (chunk == nullptr || std::ranges::none_of(chunk->palette(), sprays)) {
      return;
    }
    RowMasks rows;
    chunk->match(whole_chunk, sprays, rows);
    for (int row = 0; row < chunk_area; ++row) {
      for (std::uint32_t left = rows[row]; left != 0; left &= left - 1) {
        const BlockPos cell =
            cell_in(pos, LocalPos::from_index(row * chunk_size + std::countr_zero(left)));
        if (around.contains(cell) &&
            !world.blocks().traits(cursor.at(cell + BlockPos{0, 1, 0}).block).solid) {
          found_.push_back({cell, cursor.at(cell).block});
        }
      }
    }
  });
  const auto kept =
      found_.begin() + static_cast<std::ptrdiff_t>(std::min(found_.size(), most_running));
  std::ranges::partial_sort(found_, kept, {}, [&](const Placing& spring) {
    const BlockPos p = spring.cell - player;
    return std::array{p.x * p.x + p.y * p.y + p.z * p.z, p.x, p.y, p.z};
  });
  found_.erase(kept, found_.end());
}

void Fountains::tick(const BlockQuery& world, const GameContent& content, BlockPos player,
                     Toys& toys) {
  if (--ticks_until_search_ < 0) {
    ticks_until_search_ = ticks_per_second;
    search(world, content, player);
  }
  // Together they stay under the cap, or drops would vanish in the air.
  const float share = std::min(5 / static_cast<float>(found_.size() + 1), 1.0F);
  for (const auto& [cell, block] : found_) {
    Dice dice = toys.choose();
    const bool is_water = block == content.fountain;
    if (dice.unit() * ticks_per_second < share * (is_water ? drops_a_second : gobbets_a_second)) {
      const glm::vec3 spread =
          scatter(dice) * (is_water ? glm::vec3(0.9F, 0.7F, 0.9F) : glm::vec3(2.4F, 2, 2.4F));
      std::ignore = toys.add(is_water ? ToyKind::drop : ToyKind::gobbet,
                             corner_of(cell) + glm::dvec3(0.5, 1.13, 0.5),
                             spread + glm::vec3(0, is_water ? 9.5F : 8.5F, 0));
    }
  }
}

}  // namespace terrapin::game
