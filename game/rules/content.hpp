// The library's content, with the game's items and special blocks.
#pragma once

#include "protocol/player_state.hpp"
#include "terrapin/content/content.hpp"

namespace terrapin::game {

struct SpecialBlock;

class GameContent : public Content {
 public:
  explicit GameContent(Content loaded);

  /// Air if there is none.
  BlockId block_named(std::string_view name) const { return blocks->find(name).value_or(air); }
  /// For a plain block, one that does nothing.
  const SpecialBlock& special(BlockId block) const { return *special_[block]; }

  /// The item that places it; or the one that has taken over its name, as the ball has.
  Item item_of(BlockId block) const;
  /// Of those that a hotbar may hold. A pack's block comes before an item of the same name.
  [[nodiscard]] Result<Item> find_item(std::string_view name) const;
  std::string_view name_of(Item item) const;
  /// Each type of block but air, and then the other items that a hotbar may hold.
  std::vector<Item> listed_items() const;
  /// Fails unless a hotbar may hold it.
  [[nodiscard]] Result<> check(Item item) const;

 private:
  std::vector<const SpecialBlock*> special_;  // by BlockId
};

}  // namespace terrapin::game
