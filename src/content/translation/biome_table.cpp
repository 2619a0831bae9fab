#include "content/translation/biome_table.hpp"

#include "content/toml_values.hpp"

namespace terrapin::embedded {
std::string_view biomes_toml();
}

namespace terrapin::content {

BiomeTable::BiomeTable() {
  for (const toml::table file = toml::parse(embedded::biomes_toml());
       const auto& [name, node] : file) {
    const auto index = static_cast<std::uint8_t>(all_.size());
    const toml::array& climate = as_array(required(as_table(node), "climate"), 2, 2);
    all_.push_back({std::string(name.str()),
                    {static_cast<float>(as_real(climate[0], -1, 1)),
                     static_cast<float>(as_real(climate[1], -1, 1))}});
    by_name_.emplace(name.str(), index);
    if (const toml::node* numbers = as_table(node).get("numbers")) {
      for (const toml::node& number : as_array(*numbers, 1, UINT8_MAX)) {
        by_number_.emplace(as_number(number, 0, UINT8_MAX), index);
      }
    }
  }
}

const BiomeTable& BiomeTable::builtin() {
  static const BiomeTable table;
  return table;
}

std::uint8_t BiomeTable::find(std::string_view name) const {
  const auto found = by_name_.find(name.substr(name.find(':') + 1));
  return found != by_name_.end() ? found->second : 0;
}

std::uint8_t BiomeTable::find(int old_number) const {
  const auto found = by_number_.find(old_number);
  return found != by_number_.end() ? found->second : 0;
}

}  // namespace terrapin::content
