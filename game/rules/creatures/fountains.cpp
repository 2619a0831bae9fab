#include "rules/creatures/fountains.hpp"

#include <bit>
#include "rules/blocks/special_block.hpp"

namespace terrapin::game {
namespace {

constexpr int reach_cells = 48;
// Beyond this many, they share the spray, or drops would reach their cap and vanish in the air.
constexpr float fountains_at_full_flow = 4;

}  // namespace

// One that is covered is stopped.
void Fountains::add_nearest(const BlockQuery& world, const GameContent& content, BlockPos player) {
  const auto sprays = [&](BlockId block) { return content.special(block).spray.has_value(); };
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
  for (const Placing& spring : std::span(found_.begin(), kept)) {
    if (std::ranges::count(running_, spring.cell, &Placing::cell) == 0) {
      running_.push_back(spring);
    }
  }
}

void Fountains::tick(const BlockQuery& world, const GameContent& content,
                     std::span<const BlockPos> players, Toys& toys) {
  if (--ticks_until_search_ < 0) {
    ticks_until_search_ = ticks_per_second;
    running_.clear();
    for (const BlockPos player : players) {
      add_nearest(world, content, player);
    }
  }
  const float share =
      std::min((fountains_at_full_flow + 1) / static_cast<float>(running_.size() + 1), 1.0F);
  for (const auto& [cell, block] : running_) {
    const Spray& spray = content.special(block).spray.value();
    if (Dice dice = toys.choose(); dice.unit() * ticks_per_second < share * spray.toys_a_second) {
      const glm::dvec3 nozzle = corner_of(cell) + glm::dvec3(0.5, 1.13, 0.5);
      std::ignore = toys.add(spray.toy, nozzle,
                             scatter(dice) * spray.spread + glm::vec3(0, spray.upward_speed, 0));
    }
  }
}

}  // namespace terrapin::game
