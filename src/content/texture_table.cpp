#include "content/texture_table.hpp"

#include <charconv>

#include "content/paint/patterns.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin::content {
namespace {

constexpr int most_bases = 8;

std::uint32_t as_colour(const toml::node& node) {
  const std::string text = as_text(node);
  const bool has_shape = text.starts_with('#') && (text.size() == 7 || text.size() == 9);
  std::uint32_t value = 0;
  if (!has_shape ||
      std::from_chars(&text[1], &text[text.size()], value, 16).ptr != &text[text.size()]) {
    refuse(node, fmt::format("'{}' is not a colour; write #rrggbb or #rrggbbaa", text));
  }
  return text.size() == 7 ? value << 8 | 0xFF : value;
}

Pattern as_pattern(const toml::node& node) {
  const Names patterns{"grain", "turf",     "rock",    "layers", "veins",   "cobbles", "ripples",
                       "bark",  "dashes",   "leaves",  "fringe", "patches", "flecks",  "ore",
                       "spots", "facets",   "blades",  "blooms", "fronds",  "sapling", "cracks",
                       "swirl", "creepers", "rings",   "planks", "bricks",  "tiles",   "thatch",
                       "weave", "panel",    "checker", "timber", "shelves", "ribs",    "pane",
                       "door",  "rungs",    "torch",   "lamp",   "rosette"};
  return static_cast<Pattern>(accept(node, parse_choice(as_text(node), "pattern", patterns)));
}

std::string as_drawing(const toml::node& node, std::size_t colours) {
  std::string marks = as_text(node);
  std::erase_if(marks, [](unsigned char mark) { return mark <= ' '; });
  if (marks.size() != block_texels * block_texels ||
      marks.find_first_not_of(std::string_view(".01234567").substr(0, colours + 1)) !=
          std::string::npos) {
    refuse(node,
           fmt::format("a drawing is {0} rows of {0} marks, each a point or a digit up to {1}",
                       block_texels, colours - 1));
  }
  return marks;
}

}  // namespace

TextureTable::TextureTable(const toml::table& textures, const Pictures& pictures)
    : pictures_(pictures) {
  for (const auto& [name, node] : textures) {
    indices_.emplace(name.str(), indices_.size());
  }
  for (const auto& [name, picture] : pictures) {
    if (picture || indices_.contains(name)) {
      indices_.emplace(name, indices_.size());
    }
  }
  for (const auto& [name, node] : textures) {
    recipes.push_back(read_recipe(name.str(), node));
  }
  recipes.resize(indices_.size());
  for (const auto& [name, picture] : pictures) {
    if (indices_.contains(name)) {
      TextureRecipe& recipe = recipes[indices_.at(name)];
      recipe.base.reset();
      recipe.picture = must(picture);
    }
  }
  for (const auto& [name, node] : textures) {
    std::optional<int> base = indices_.at(name.str());
    for (int depth = 0; base; ++depth, base = recipes[*base].base) {
      if (depth > most_bases) {
        refuse(node, fmt::format("its bases make a loop, or are more than {}", most_bases));
      }
    }
  }
}

std::uint16_t TextureTable::find(const toml::node& where, std::string_view name) const {
  const std::string lower = lower_case(name);
  if (const auto found = indices_.find(lower); found != indices_.end()) {
    return found->second;
  }
  if (const auto unread = pictures_.find(lower); unread != pictures_.end()) {
    throw ResultError(unread->second.error());
  }
  std::vector<std::string_view> known;
  known.reserve(indices_.size());
  for (const auto& [each, index] : indices_) {
    known.push_back(each);
  }
  refuse(where, fmt::format("unknown texture '{}'{}", name, suggest(name, known)));
}

std::vector<std::string> TextureTable::list_names() const {
  std::vector<std::string> names(indices_.size());
  for (const auto& [name, index] : indices_) {
    names[index] = name;
  }
  return names;
}

TextureRecipe TextureTable::read_recipe(std::string_view name, const toml::node& node) const {
  const toml::table& table =
      as_table(node, {"pattern", "drawing", "colours", "size", "base", "tint"});
  TextureRecipe recipe{hash_text(name)};
  if (const toml::node* tint = table.get("tint")) {
    recipe.tint = accept(
        *tint, parse_choice(as_text(*tint), "tint", Names{"none", "grass", "leaves", "water"}));
  }
  if (pictures_.contains(std::string(name)) && !table.contains("pattern")) {
    return recipe;
  }
  const toml::node* drawing = table.get("drawing");
  recipe.pattern = drawing != nullptr ? Pattern::drawing : as_pattern(required(table, "pattern"));
  for (const toml::node& colour : as_array(required(table, "colours"), 2, 8)) {
    recipe.colours.push_back(as_colour(colour));
  }
  if (drawing != nullptr) {
    recipe.drawing = as_drawing(*drawing, recipe.colours.size());
  }
  if (const toml::node* size = table.get("size")) {
    recipe.size = as_number(*size, 1, 8);
  }
  if (const toml::node* base = table.get("base")) {
    recipe.base = find(*base, as_text(*base));
  }
  return recipe;
}

}  // namespace terrapin::content
