#include <fmt/format.h>

#include "terrapin/world/world.hpp"

namespace terrapin {
namespace {

bool number_alike(const BlockTable& ours, const BlockTable* theirs) {
  bool alike = theirs == nullptr || theirs->size() == ours.size();
  for (BlockId block = 0; alike && theirs != nullptr && block < ours.size(); ++block) {
    alike = theirs->name(block) == ours.name(block);
  }
  return alike;
}

}  // namespace

Result<> WorldConfig::check() const {
  const Box own = generator ? generator->limits() : limits;
  if (!blocks) {
    return fail(ErrorKind::invalid, "a world needs a table of blocks");
  }
  if (store && !generator) {
    return fail(ErrorKind::invalid,
                "a world without a generator has no store; keep its chunks yourself");
  }
  if (!number_alike(*blocks, store ? store->blocks() : nullptr) ||
      !number_alike(*blocks, processes ? &processes->blocks() : nullptr)) {
    return fail(ErrorKind::invalid,
                "a world, its store and its processes need the same table of blocks");
  }
  if (own.empty() ||
      !Box{{-max_coordinate, -most_y, -max_coordinate}, {max_coordinate, most_y, max_coordinate}}
           .contains(own) ||
      chunk_of(own.max).y - chunk_of(own.min).y >= max_layers) {
    return fail(
        ErrorKind::invalid,
        fmt::format("a world cannot run from {} to {}: it may be {} chunks high, within y = +-{} "
                    "and x and z = +-{}",
                    to_string(own.min), to_string(own.max), max_layers, most_y, max_coordinate));
  }
  if (processes && processes->has_world_) {
    return fail(ErrorKind::in_use, "another World has these Processes; make one for each world");
  }
  if (store && !store->attach_world()) {
    return fail(ErrorKind::in_use,
                "another World has this store, or this dimension of the file, and one's edits "
                "would be lost; destroy that one first");
  }
  if (store) {
    store->detach_world();
  }
  return generator ? generator->check_fit(*blocks, store ? store->land_recipe() : nullptr)
                   : Result<>();
}

}  // namespace terrapin
