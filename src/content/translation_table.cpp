#include "content/translation_table.hpp"

#include <algorithm>

#include "content/toml_values.hpp"

namespace terrapin::embedded {
std::string_view translation_toml();
}

namespace terrapin::content {
namespace {

TranslationTable::Pairs read_pairs(const toml::node& list) {
  TranslationTable::Pairs pairs;
  for (const toml::node& item : as_array(list, 0, 1000)) {
    const toml::array& pair = as_array(item, 2, 2);
    pairs.emplace_back(as_text(pair[0]), as_text(pair[1]));
  }
  return pairs;
}

TranslationTable::Map read_map(const toml::node& table) {
  TranslationTable::Map map;
  for (const auto& [key, value] : as_table(table)) {
    map.emplace(key.str(), as_text(value));
  }
  return map;
}

}  // namespace

Result<TranslationTable> TranslationTable::builtin() {
  try {
    const toml::table root = toml::parse(embedded::translation_toml());
    std::string colours = as_text(required(root, "colours"));
    std::ranges::replace(colours, '\n', ' ');
    return TranslationTable{colours,
                            read_pairs(required(root, "words")),
                            read_pairs(required(root, "like")),
                            read_pairs(required(root, "materials")),
                            read_map(required(root, "same")),
                            read_map(required(root, "minecraft")),
                            read_map(required(root, "legacy"))};
  } catch (const toml::parse_error& error) {
    return fail(ErrorKind::invalid, fmt::format("translation.toml:{}: {}",
                                                error.source().begin.line, error.description()));
  }
}

}  // namespace terrapin::content
