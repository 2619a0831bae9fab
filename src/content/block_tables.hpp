// The block files as one table of TOML, with families spelled out and packs laid over it.
#pragma once

#include <set>

#include "content/pack.hpp"
#include "content/toml_values.hpp"

namespace terrapin::content {

/// Mistakes leave as those of toml_values.hpp do.
class BlockTables {
 public:
  /// Those of assets/blocks, as they were compiled in.
  BlockTables();

  void lay_over(Pack pack);
  /// The line of a pack's file that a mistake is on; empty if there is none.
  std::string_view line_of(const toml::source_region& place) const;

  toml::table root;
  Pictures pictures;

 private:
  void drop_replaced(toml::table& own, const Pictures& own_pictures);

  // Stock names that release 0.1 lacked, and no pack has defined yet.
  std::set<std::string> newer_blocks_;
  std::set<std::string> newer_textures_;
  std::map<std::string, std::string> texts_;  // by path
};

}  // namespace terrapin::content
