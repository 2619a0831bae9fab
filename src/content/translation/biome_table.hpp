// assets/translation/biomes.toml. Any thread may call.
#pragma once

#include <map>

#include "terrapin/voxel/generator.hpp"

namespace terrapin::content {

class BiomeTable {
 public:
  struct Biome {
    std::string name;
    Climate climate;
  };

  static const BiomeTable& builtin();

  /// These two give 0 for one that is not known.
  std::uint8_t find(std::string_view name) const;
  std::uint8_t find(int old_number) const;
  const Biome& operator[](std::uint8_t index) const {
    return all_[index < all_.size() ? index : 0];
  }

 private:
  BiomeTable();

  std::vector<Biome> all_{{"unknown", {}}};
  std::map<std::string, std::uint8_t, std::less<>> by_name_;
  std::map<int, std::uint8_t> by_number_;
};

}  // namespace terrapin::content
