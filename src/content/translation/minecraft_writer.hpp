// Our blocks under the names of Minecraft 1.20.1.
#pragma once

#include "content/translation/name_matcher.hpp"
#include "terrapin/formats/build.hpp"

namespace terrapin::content {

/// How far apart two colours look.
float colour_distance(Rgba a, Rgba b);

class MinecraftWriter {
 public:
  /// It borrows all three.
  MinecraftWriter(const BlockTable& blocks, const TranslationTable& table, const NameMatcher& names)
      : blocks_(blocks), table_(table), names_(names) {}

  Build write(const Volume& volume);
  /// Its own, or else that of the most like block that has one. It may have states.
  const std::string& name_of(BlockId block);

 private:
  std::string find_stand_in(BlockId block) const;
  std::string state_of(BlockId block, unsigned joints);

  const BlockTable& blocks_;
  const TranslationTable& table_;
  const NameMatcher& names_;
  std::map<BlockId, std::string> by_type_;
};

}  // namespace terrapin::content
