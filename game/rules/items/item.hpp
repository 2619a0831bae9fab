// A kind of item: what using it does, and how it looks. Each is one file in this folder, and one
// line in table.cpp.
#pragma once

#include <glm/gtc/matrix_transform.hpp>
#include "rules/creatures/puppet.hpp"
#include "rules/interaction.hpp"

namespace terrapin::game {

/// One mesh of an item as it is held. It rests on the palm, which is at the origin; the fingers
/// point north.
struct ItemPart {
  ModelMesh mesh;
  glm::mat4 placing{1};
  float gloss = 0;  ///< 0..1
};

struct ItemKind {
  std::string_view name;  ///< Lower-case letters, digits and underscores. Hotbars are saved by it.
  /// On the button that builds, unless that opened a door or a sign. Null if it cannot be used.
  void (*use)(Interaction&) = nullptr;
  /// For the hand and for its icon.
  std::vector<ItemPart> (*make_parts)() = nullptr;
  glm::vec3 light{0};  ///< What it gives while it is held: red, green and blue, each 0..15.

  /// The block table has this name too, for the sake of packs and saved worlds. That block is never
  /// placed.
  bool replaces_block = false;
  /// Every player carries it, outside the hotbar.
  bool is_in_pocket = false;
  /// The size of a terminal's screen on its front, if it has one.
  std::optional<glm::vec2> screen_metres;
};

std::span<const ItemKind> all_item_kinds();
const ItemKind& kind_of(Item item);
/// By the name of its kind.
std::optional<Item> item_named(std::string_view name);

inline bool is_block(Item item) {
  return item.kind == 0;
}
inline bool has_screen(Item item) {
  return kind_of(item).screen_metres.has_value();
}

}  // namespace terrapin::game
