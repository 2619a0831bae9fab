#include "content/translation/name_matcher.hpp"

#include <bit>

#include "common/words.hpp"

namespace terrapin::content {
namespace {

using Text = std::string_view;

constexpr int most_rules_followed = 6;

std::string replaced(Text text, Text from, Text to) {
  const std::size_t at = text.find(from);
  return at == Text::npos
             ? std::string(text)
             : fmt::format("{}{}{}", text.substr(0, at), to, text.substr(at + from.size()));
}

// Only whole words are replaced.
std::string reworded(Text name, const TranslationTable::Pairs& words, bool backward) {
  std::string text = fmt::format("_{}_", name);
  for (const auto& [theirs, ours] : words) {
    text = replaced(text, fmt::format("_{}_", backward ? ours : theirs),
                    fmt::format("_{}_", backward ? theirs : ours));
  }
  return text.substr(1, text.size() - 2);
}

bool has_phrase(Text padded_name, Text phrases) {
  return phrases.empty() || std::ranges::any_of(split(phrases, '|'), [&](Text phrase) {
           return padded_name.find(fmt::format("_{}_", phrase)) != Text::npos;
         });
}

bool fits_letters(Text pattern, Text name) {
  return std::ranges::equal(
      pattern, name, [](char wanted, char letter) { return wanted == '?' || wanted == letter; });
}

// The value of the property in which an old block kept its colour, its wood or the like.
Text kind_among(const States& states) {
  for (const auto& [key, value] : states) {
    if (key == "variant" || key == "contents" || key == "type" || key.ends_with("color") ||
        key.find("_type") != Text::npos) {
      return value;
    }
  }
  return {};
}

int param2_of(const States& states) {
  const auto found = states.find("param2");
  return found != states.end() ? number_in(found->second) : 0;
}

}  // namespace

std::optional<Text> fit_pattern(Text pattern, Text name) {
  const std::size_t star = pattern.find('*');
  if (star == Text::npos) {
    return fits_letters(pattern, name) ? std::optional(Text()) : std::nullopt;
  }
  const Text ending = pattern.substr(star + 1);
  if (name.size() < star + ending.size() ||
      !fits_letters(pattern.substr(0, star), name.substr(0, star)) ||
      !fits_letters(ending, name.substr(name.size() - ending.size()))) {
    return std::nullopt;
  }
  return name.substr(star, name.size() - star - ending.size());
}

NameMatcher::NameMatcher(const BlockTable& blocks, const TranslationTable& table)
    : blocks_(blocks), table_(table) {
  for (const BlockType& type : blocks.types()) {
    own_.emplace(type.name, must(blocks.find(type.name)));
  }
  own_.erase("ball");  // these are held as blocks, but never placed
  own_.erase("marbles");
}

BlockId NameMatcher::find_own(Text name) const {
  const auto found = own_.find(name);
  return found != own_.end() ? found->second : air;
}

NameMatcher::Found NameMatcher::follow(Text result, int depth) const {
  if (depth > most_rules_followed) {
    return std::nullopt;
  }
  const Text name = without_states(result);
  Found found;
  if (!name.starts_with('=')) {
    found = name.find(':') != Text::npos ? find_luantis(name, depth) : find_minecrafts(name, depth);
  } else if (const BlockId block = find_own(reworded(name.substr(1), table_.words, false));
             block != air) {
    found = NameMatch{block};
  }
  if (found) {
    found->states.merge(parse_states(result));
  }
  return found;
}

NameMatcher::Found NameMatcher::apply(const TranslationTable::Rules& rules, Text name,
                                      int depth) const {
  for (const auto& [pattern, result] : rules.rules) {
    const std::optional<Text> star = fit_pattern(pattern, name);
    if (!star) {
      continue;
    }
    const auto kind = result.find(':') == Text::npos ? rules.kinds.find(*star) : rules.kinds.end();
    if (Found found =
            follow(replaced(result, "*", kind != rules.kinds.end() ? Text(kind->second) : *star),
                   depth + 1)) {
      return found;
    }
  }
  return std::nullopt;
}

NameMatcher::Found NameMatcher::find_minecrafts(Text name, int depth) const {
  const Found found = apply(table_.minecraft, name, depth);
  return found ? found : follow(fmt::format("={}", name), depth);
}

NameMatcher::Found NameMatcher::find_luantis(Text name, int depth) const {
  const Found found = apply(table_.luanti, name, depth);
  const Text mod = name.substr(0, name.find(':'));
  const bool is_known = std::ranges::any_of(table_.luanti_mods, [&](const std::string& each) {
    return fit_pattern(each, mod).has_value();
  });
  return found || !is_known
             ? found
             : apply(table_.luanti, fmt::format("any{}", name.substr(mod.size())), depth);
}

NameMatcher::Found NameMatcher::find_old(Text name, const States& states) const {
  Found found = apply(table_.old_minecraft, fmt::format("{}/{}", name, kind_among(states)), 0);
  found = found ? found : apply(table_.old_minecraft, name, 0);
  return found ? found : find_minecrafts(name, 0);
}

// Empty if neither the number nor the name is known.
std::string NameMatcher::modernise(Text name, int data) const {
  const TranslationTable::Map& entries =
      table_.by_old_name.contains(name) ? table_.by_old_name : table_.by_old_number;
  const auto entry = entries.find(name);
  std::string text =
      entry != entries.end() ? replaced(entry->second, "*", table_.dyes.at(data % 16)) : "";
  for (std::size_t open = text.find('{'); open != Text::npos; open = text.find('{')) {
    const std::string inside = text.substr(open + 1, text.find('}') - open - 1);
    const std::size_t colon = inside.find(':');
    const std::vector<Text> choices = split(Text(inside).substr(colon + 1), '|');
    const std::size_t index =
        static_cast<std::size_t>(data) >> (colon != Text::npos ? number_in(inside) : 0) &
        (std::bit_ceil(choices.size()) - 1);
    text.replace(open, inside.size() + 2, choices[index < choices.size() ? index : 0]);
  }
  return text;
}

BlockId NameMatcher::find_like(Text phrase, bool is_luantis) const {
  std::string padded = fmt::format("_{}_$_", phrase);
  std::ranges::replace_if(
      padded, [](char c) { return c == ':' || c == ' '; }, '_');
  // Luanti's names run words together, and its wood is planks.
  for (const Text word :
       is_luantis ? split("wood tree leaves sapling", ' ') : std::vector<Text>()) {
    padded = replaced(padded, word, fmt::format("_{}_", word == "wood" ? "planks" : word));
  }
  padded.erase(
      std::ranges::unique(padded, [](char a, char b) { return a == '_' && b == '_'; }).begin(),
      padded.end());
  padded = reworded(padded, table_.words, false);
  std::vector<Text> materials;
  for (const auto& [phrases, material] : table_.materials) {
    if (has_phrase(padded, phrases)) {
      materials.emplace_back(material);
    }
  }
  materials.emplace_back("*");  // for the choices that need none
  for (const auto& [phrases, choices] : table_.like) {
    for (const Text choice :
         has_phrase(padded, phrases) ? split(choices, ' ') : std::vector<Text>()) {
      for (const Text material : materials) {
        if (const BlockId block = find_own(replaced(choice, "*", material)); block != air) {
          return block;
        }
      }
    }
  }
  return blocks_.first_opaque();
}

std::string NameMatcher::choice_of(const States& states) {
  if (const int param2 = param2_of(states); is_tipped(param2)) {
    return stands_stairs_on_end(param2) ? "on end" : "tipped";
  }
  if (const auto lit = states.find("lit"); lit != states.end()) {
    return "lit=" + lit->second;
  }
  const auto data = states.find("data");
  return data != states.end() ? "#" + data->second : std::string(kind_among(states));
}

// Luanti turns any node any way. Where we cannot, the block is a listed stand-in.
NameMatch NameMatcher::tip_over(NameMatch match, Text name, int param2) const {
  const Text own = blocks_.type(match.block).name;
  const auto type = match.states.find("type");
  const bool is_slab =
      own.ends_with("_slab") && (type == match.states.end() || type->second != "double");
  const bool is_on_end = own.ends_with("_stairs") && stands_stairs_on_end(param2);
  if (!is_tipped(param2) || (!is_slab && !is_on_end)) {
    return match;
  }
  const BlockId upright = find_own(fmt::format("{}_upright_slab", own.substr(0, own.rfind('_'))));
  return {upright != air ? upright : match.block,
          upright != air ? States{{"upright", "true"}} : States(),
          is_slab && upright != air ? "" : fmt::format("{} on its side", name)};
}

NameMatch NameMatcher::match(Text name, const States& states) const {
  const Text game = name.substr(0, name.find(':') + 1);
  const Text rest = name.substr(game.size());
  std::string shown(game == "luanti:" ? rest : name);
  Found found;
  if (game == "luanti:") {
    found = find_luantis(rest, 0);
  } else if (game == "legacy:" && states.contains("data")) {
    if (const std::string modern = modernise(rest, number_in(states.at("data"))); !modern.empty()) {
      found = follow(modern, 0);
      shown = fmt::format("minecraft:{}", without_states(modern));
    }
  } else if (game == "legacy:" || game == "bedrock:") {
    found = find_old(rest, states);
  } else if (game == "minecraft:" || game.empty()) {
    found = find_minecrafts(rest, 0);
    found = found ? found : find_old(rest, states);  // the file may not have said that it is old
  }
  // A block that we have both lit and not is two blocks.
  if (const auto lit = states.find("lit"); found && lit != states.end()) {
    const BlockId other =
        find_own((lit->second == "true" ? "lit_" : "unlit_") + blocks_.type(found->block).name);
    found->block = other != air ? other : found->block;
  }
  if (found) {
    return tip_over(std::move(*found), shown, param2_of(states));
  }
  std::ranges::replace_if(
      shown, [](unsigned char letter) { return letter < ' '; }, ' ');
  return {find_like(shown, game == "luanti:"), {}, shown};
}

std::optional<std::string> NameMatcher::name_for_minecraft(Text own) const {
  const auto is_known = [&](Text name) {
    return table_.minecraft_properties.contains(without_states(name));
  };
  for (const auto& [pattern, result] : table_.exports.rules) {
    if (const std::optional<Text> star = fit_pattern(pattern, own)) {
      if (std::string name = replaced(result, "*", reworded(*star, table_.words, true));
          is_known(name)) {
        return name;
      }
    }
  }
  const std::string name = reworded(own, table_.words, true);
  return is_known(name) ? std::optional(name) : std::nullopt;
}

}  // namespace terrapin::content
