// The library's content, and the blocks in it that the game gives a meaning to.
#pragma once

#include <array>

#include "terrapin/content/content.hpp"

namespace terrapin::game {

inline constexpr int hotbar_size = 9;
using Hotbar = std::array<BlockId, hotbar_size>;

struct GameContent : Content {
  explicit GameContent(Content loaded) : Content(std::move(loaded)) {}

  bool is_thrown(BlockId block) const {
    return block != air && (block == ball || block == marbles);
  }

  BlockId portal = named("portal");
  BlockId portal_frame = named("obsidian");
  BlockId fountain = named("fountain");
  BlockId terminal = named("terminal");
  BlockId lava_spring = named("lava_spring");
  BlockId ball = named("ball");  ///< These two are held as blocks are, but never placed.
  BlockId marbles = named("marbles");

 private:
  BlockId named(std::string_view name) const { return blocks->find(name).value_or(air); }
};

}  // namespace terrapin::game
