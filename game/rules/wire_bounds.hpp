#pragma once

#include "protocol/wire/codec.hpp"
#include "rules/creatures/creature.hpp"
#include "rules/items/item.hpp"

namespace terrapin::game {

inline wire::Bounds bounds_for(const Content& content, std::int64_t piece_cells) {
  return {static_cast<int>(content.blocks->size()), static_cast<int>(all_item_kinds().size()),
          static_cast<int>(all_species().size()), piece_cells};
}

}  // namespace terrapin::game
