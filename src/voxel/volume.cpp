#include "terrapin/voxel/volume.hpp"

#include <fmt/format.h>
#include "voxel/checks.hpp"

namespace terrapin {

Result<> Volume::check_size(std::int64_t x, std::int64_t y, std::int64_t z) {
  if (std::min({x, y, z}) < 0) {
    return fail(ErrorKind::invalid, fmt::format("the size {}x{}x{} is negative", x, y, z));
  }
  if (std::max({x, y, z}) > most_cells || x * y > most_cells || x * y * z > most_cells) {
    return fail(ErrorKind::too_large,
                fmt::format("{}x{}x{} is too large; the limit is {} cells", x, y, z, most_cells));
  }
  return {};
}

Result<Volume> Volume::read(const BlockQuery& world, const Box& box) {
  const BlockPos size = size_of(box);
  Result<> outcome = check_inside(world.limits(), box).and_then([&] {
    return check_size(size.x, size.y, size.z);
  });
  if (!outcome) {
    return fail(outcome.error());
  }
  Volume volume(size);
  for_each_chunk(box, [&](ChunkPos pos) {
    const Box part = box & box_of(pos);
    if (const Chunk* chunk = world.chunk_at(pos)) {
      chunk->read(part - origin_of(pos),
                  std::span(volume.cells).subspan(volume.index(part.min - box.min)),
                  {size.x, size.x * size.z});
    } else {
      outcome =
          fail(ErrorKind::not_loaded,
               fmt::format("{} is not loaded; load it before reading it", to_string(part.min)));
    }
  });
  return outcome.map([&] { return std::move(volume); });
}

Box Volume::tight_box() const {
  require_whole(*this);
  Box tight;
  const auto is_there = [](BlockId block) { return block != air; };
  for_each_cell({{0, 0, 0}, {0, size.y - 1, size.z - 1}}, [&](BlockPos start) {
    const std::span row = std::span(cells).subspan(index(start), size.x);
    if (const auto first = std::ranges::find_if(row, is_there); first != row.end()) {
      const auto last = std::ranges::find_if(row.rbegin(), row.rend(), is_there);
      tight = tight | Box{{static_cast<int>(first - row.begin()), start.y, start.z},
                          {static_cast<int>(row.rend() - last) - 1, start.y, start.z}};
    }
  });
  return tight;
}

Volume Volume::cut(const Box& part) const {
  require_whole(*this);
  if (!part.empty() && !box().contains(part)) {
    throw std::invalid_argument("the part to cut is not inside the volume");
  }
  Volume piece(size_of(part));
  for_each_cell({{0, 0, 0}, {0, piece.size.y - 1, piece.size.z - 1}}, [&](BlockPos start) {
    std::copy_n(&cells[index(start + part.min)], piece.size.x, &piece[start]);
  });
  return piece;
}

Volume Volume::turned() const {
  require_whole(*this);
  Volume result({size.z, size.y, size.x});
  for_each_cell(box(), [&](BlockPos p) { result[{size.z - 1 - p.z, p.y, p.x}] = (*this)[p]; });
  return result;
}

}  // namespace terrapin
