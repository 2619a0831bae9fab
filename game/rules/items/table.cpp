#include <cassert>
#include "rules/items/item.hpp"

namespace terrapin::game {

// Each name is a namespace within `items`, in the file of that name, that has a `kind()`. `block`
// must be the first.
#define TERRAPIN_ITEMS(ITEM) \
  ITEM(block)                \
  ITEM(ball)                 \
  ITEM(marbles)              \
  ITEM(phone)

#define TERRAPIN_DECLARE_ITEM(name) \
  namespace items::name {           \
  ItemKind kind();                  \
  }
TERRAPIN_ITEMS(TERRAPIN_DECLARE_ITEM)

std::span<const ItemKind> all_item_kinds() {
#define TERRAPIN_MAKE_ITEM(name) items::name::kind(),
  static const std::array all{TERRAPIN_ITEMS(TERRAPIN_MAKE_ITEM)};
  return all;
}

const ItemKind& kind_of(Item item) {
  assert(item.kind < all_item_kinds().size());
  return all_item_kinds()[item.kind];
}

std::optional<Item> item_named(std::string_view name) {
  const std::span<const ItemKind> kinds = all_item_kinds();
  const auto found = std::ranges::find(kinds, name, &ItemKind::name);
  return found != kinds.end()
             ? std::optional(Item{static_cast<std::uint16_t>(found - kinds.begin())})
             : std::nullopt;
}

}  // namespace terrapin::game
