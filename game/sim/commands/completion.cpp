#include "sim/commands/completion.hpp"

#include "platform/text.hpp"
#include "sim/commands/command.hpp"
#include "sim/settings/setting_table.hpp"

namespace terrapin::game {
namespace {

using Candidates = std::vector<std::string>;

template <class Things, class Name>
Candidates names_of(const Things& things, Name name) {
  Candidates names;
  for (const auto& thing : things) {
    names.emplace_back(std::invoke(name, thing));
  }
  return names;
}

// What may stand for one word of a usage line, such as `BLOCK` or `[on|off]`.
Candidates choices_for(const Game& game, std::string_view slot) {
  slot.remove_prefix(slot.starts_with('[') ? 1 : 0);
  slot = slot.substr(0, slot.find(']'));
  if (slot == "BLOCK") {
    return names_of(game.content.blocks->types(), &BlockType::name);
  }
  if (slot == "NAME") {
    return names_of(game.dimensions.all(), &Dimension::name);
  }
  if (slot == "COMMAND") {
    return names_of(all_commands(), &Command::name);
  }
  if (slot == "KEY") {
    return names_of(all_settings(), &Setting::key);
  }
  if (slot == "KIND") {
    Candidates kinds = names_of(all_species(), &Species::name);
    kinds.insert(kinds.end(), {"ball", "marble"});
    return kinds;
  }
  Candidates words = names_of(split(slot, '|'), std::identity());
  std::erase_if(words,
                [](const std::string& word) { return word.empty() || word != lower_case(word); });
  return words;
}

}  // namespace

Completion complete_line(const Game& game, std::string_view line) {
  const std::string lower = lower_case(line);
  std::vector<std::string_view> words = split(lower, ' ');
  const std::string_view begun = words.back();
  words.pop_back();
  std::erase(words, "");

  const std::vector<Command> commands = all_commands();
  Completion found{std::string(line),
                   words.empty() ? names_of(commands, &Command::name) : Candidates()};
  if (const auto command =
          std::ranges::find(commands, words.empty() ? "" : words.front(), &Command::name);
      command != commands.end()) {
    const std::vector<std::string_view> slots = split(command->usage, ' ');
    if (words.size() <= slots.size() || slots.back().ends_with("...")) {
      found.choices = choices_for(game, slots[std::min(words.size(), slots.size()) - 1]);
    }
    if (found.choices.empty()) {
      return {found.line, {std::string(command->name), std::string(command->usage)}};
    }
  }
  std::erase_if(found.choices,
                [&](const std::string& choice) { return !choice.starts_with(begun); });
  if (!found.choices.empty()) {
    std::ranges::sort(found.choices);
    const std::string& first = found.choices.front();
    found.line.resize(line.size() - begun.size());
    found.line.append(first.begin(), std::ranges::mismatch(first, found.choices.back()).in1)
        .append(found.choices.size() == 1 ? 1 : 0, ' ');
  }
  return found;
}

}  // namespace terrapin::game
