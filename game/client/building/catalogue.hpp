// The items that a hotbar may hold, by category and by the words that people look for them by.
#pragma once

#include "rules/content.hpp"

namespace terrapin::game {

enum class Category : std::uint8_t {
  wood,
  stone,
  land,
  plants,
  colours,
  furniture,
  lights,
  circuits
};
inline constexpr std::array<std::string_view, 8> category_names{
    "Wood", "Stone", "Land", "Plants", "Colours", "Furniture", "Lights", "Circuits"};

class Catalogue {
 public:
  explicit Catalogue(const GameContent& content);

  /// Each item is in one at least. Whole blocks come first.
  std::vector<Item> list(Category category) const;
  /// Those that every word fits, in any order; the best first. Without words, all, by category.
  std::vector<Item> search(std::string_view text) const;

 private:
  struct Entry {
    Item item;
    std::string name;
    std::string words;        // its own and others for it, each after a space
    unsigned categories = 0;  // a bit for each
  };

  std::vector<Entry> entries_;
};

}  // namespace terrapin::game
