#include "content/translation/translation_table.hpp"

#include "content/toml_values.hpp"

namespace terrapin::embedded {
std::string_view luanti_toml();
std::string_view minecraft_1_20_toml();
std::string_view minecraft_toml();
std::string_view old_minecraft_toml();
std::string_view stand_ins_toml();
}  // namespace terrapin::embedded

namespace terrapin::content {
namespace {

constexpr std::size_t most_pairs = 10'000;

TranslationTable::Pairs read_pairs(const toml::node& list) {
  TranslationTable::Pairs pairs;
  for (const toml::node& item : as_array(list, 0, most_pairs)) {
    const toml::array& pair = as_array(item, 2, 2);
    pairs.emplace_back(as_text(pair[0]), as_text(pair[1]));
  }
  return pairs;
}

TranslationTable::Rules read_rule_list(const toml::table& file, std::string_view key) {
  TranslationTable::Rules made;
  for (const toml::node& item : as_array(required(file, key), 0, most_pairs)) {
    const toml::array& pair = as_array(item, 2, 2);
    for (std::string& pattern : as_words(pair[0])) {
      made.rules.emplace_back(std::move(pattern), as_text(pair[1]));
    }
  }
  if (const toml::node* kinds = file.get("kinds")) {
    for (const auto& [theirs, ours] : as_table(*kinds)) {
      made.kinds.emplace(theirs.str(), as_text(ours));
    }
  }
  return made;
}

TranslationTable read_translation() {
  using Name = std::string_view;
  TranslationTable table;
  const toml::table minecraft = toml::parse(embedded::minecraft_toml(), Name("minecraft.toml"));
  table.words = read_pairs(required(minecraft, "words"));
  table.minecraft = read_rule_list(minecraft, "rules");
  table.exports = read_rule_list(minecraft, "exports");
  const toml::table known =
      toml::parse(embedded::minecraft_1_20_toml(), Name("minecraft_1_20.toml"));
  for (const auto& [properties, names] : known) {
    const std::vector<std::string_view> words = split(properties.str(), ' ');
    for (const std::string& name : as_words(names)) {
      table.minecraft_properties[name].assign(words.begin(), words.end());
    }
  }

  const toml::table old = toml::parse(embedded::old_minecraft_toml(), Name("old_minecraft.toml"));
  table.old_minecraft = read_rule_list(old, "rules");
  table.dyes = as_words(required(old, "dyes"));
  for (const auto& [number, node] : as_table(required(old, "numbers"))) {
    const toml::array& names = as_array(node, 2, 2);
    table.by_old_number.emplace(number.str(), as_text(names[1]));
    table.by_old_name.emplace(as_text(names[0]), as_text(names[1]));
  }

  const toml::table luanti = toml::parse(embedded::luanti_toml(), Name("luanti.toml"));
  table.luanti = read_rule_list(luanti, "rules");
  table.luanti_mods = as_words(required(luanti, "mods"));

  const toml::table stand_ins = toml::parse(embedded::stand_ins_toml(), Name("stand_ins.toml"));
  table.colours = as_words(required(stand_ins, "colours"));
  table.clear_colours = as_words(required(stand_ins, "clear_colours"));
  table.glowing_colours = as_words(required(stand_ins, "glowing_colours"));
  table.like = read_pairs(required(stand_ins, "like"));
  table.materials = read_pairs(required(stand_ins, "materials"));
  return table;
}

}  // namespace

Result<TranslationTable> TranslationTable::builtin() {
  try {
    return read_translation();
  } catch (const toml::parse_error& error) {
    return fail(ErrorKind::invalid, fmt::format("{}:{}: {}", *error.source().path,
                                                error.source().begin.line, error.description()));
  }
}

}  // namespace terrapin::content
