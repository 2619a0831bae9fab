// The textures of the block files and the packs, by name.
#pragma once

#include "content/pack.hpp"
#include "content/paint/recipe.hpp"
#include "content/toml_values.hpp"

namespace terrapin::content {

/// Mistakes leave as those of toml_values.hpp do.
class TextureTable {
 public:
  TextureTable(const toml::table& textures, const Pictures& pictures);

  /// A picture that could not be read is a mistake only once something asks for it.
  std::uint16_t find(const toml::node& where, std::string_view name) const;

  /// By FaceLook::texture.
  std::vector<std::string> list_names() const;

  std::vector<TextureRecipe> recipes;  ///< By FaceLook::texture.

 private:
  TextureRecipe read_recipe(std::string_view name, const toml::node& node) const;

  const Pictures& pictures_;
  std::map<std::string_view, std::uint16_t> indices_;
};

}  // namespace terrapin::content
