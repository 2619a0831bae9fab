#include "voxel/checks.hpp"

#include <fmt/format.h>

namespace terrapin {

Error unknown_id(BlockId block) {
  return {fmt::format("block id {} is not in the table{}", block,
                      block == Volume::untouched ? ": it marks a cell as untouched" : ""),
          ErrorKind::invalid};
}

namespace {

Result<> check_cell_count(const Volume& volume) {
  const auto [x, y, z] = volume.size;
  if (Result<> allowed = Volume::check_size(x, y, z); !allowed) {
    return allowed;
  }
  if (const std::int64_t count = std::int64_t{x} * y * z; count != std::ssize(volume.cells)) {
    return fail(ErrorKind::invalid,
                fmt::format("a volume of {}x{}x{} needs {} cells, and this one has {}", x, y, z,
                            count, volume.cells.size()));
  }
  return {};
}

void throw_if_failed(const Result<>& outcome) {
  if (!outcome) {
    throw std::invalid_argument(outcome.error().message);
  }
}

}  // namespace

Result<> check_volume(const Volume& volume, std::size_t id_count) {
  if (Result<> whole = check_cell_count(volume); !whole) {
    return whole;
  }
  const auto foreign = std::ranges::find_if(volume.cells, [id_count](BlockId block) {
    return block >= id_count && block != Volume::untouched;
  });
  return foreign == volume.cells.end() ? Result<>() : fail(unknown_id(*foreign));
}

void require_sound(const Volume& volume, std::size_t id_count) {
  throw_if_failed(check_volume(volume, id_count));
}

void require_whole(const Volume& volume) {
  throw_if_failed(check_cell_count(volume));
}

}  // namespace terrapin
