#include "client/commands/completion.hpp"

#include "client/commands/console.hpp"
#include "client/settings/setting_table.hpp"
#include "platform/text.hpp"
#include "rules/arguments.hpp"
#include "rules/creatures/creature.hpp"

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
Candidates choices_for(const Console& console, std::string_view command, std::string_view slot) {
  slot.remove_prefix(slot.starts_with('[') ? 1 : 0);
  slot = slot.substr(0, slot.find(']'));
  if (slot == "BLOCK" || slot == "PATTERN" || slot == "STAIRS") {
    const GameContent& content = console.client.content();
    Candidates names = names_of(content.blocks->types(), &BlockType::name);
    for (const Item item : command == "select" ? content.listed_items() : std::vector<Item>()) {
      if (item.block == air) {
        names.emplace_back(content.name_of(item));
      }
    }
    std::erase_if(names, [&](const std::string& name) {
      return slot == "STAIRS" && !name.ends_with("_stairs");
    });
    return names;
  }
  if (slot == "NAME" && command == "dimension") {
    return console.client.welcome().dimensions;
  }
  if (slot == "COMMAND") {
    return names_of(console.commands(), &CommandInfo::name);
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

Completion complete_line(const Console& console, std::string_view line) {
  const std::string lower = lower_case(line);
  std::vector<std::string_view> words = split(lower, ' ');
  // Of a mix, the last block.
  const std::string_view begun = words.back().substr(words.back().find_last_of(",%") + 1);
  words.pop_back();
  std::erase(words, "");

  const std::span<const CommandInfo> commands = console.commands();
  Completion found{std::string(line),
                   words.empty() ? names_of(commands, &CommandInfo::name) : Candidates()};
  if (const auto command =
          std::ranges::find(commands, words.empty() ? "" : words.front(), &CommandInfo::name);
      command != commands.end()) {
    std::vector<std::string_view> slots = split(command->usage, ' ');
    const bool leaves_out_box =
        std::ranges::count_if(words, is_coordinate) <= (command->name == "stack" ? 1 : 0) &&
        !is_coordinate(begun) && (!begun.empty() || console.client.player().selection);
    if (slots.size() > 6 && slots.front() == "[X0" && leaves_out_box) {
      slots.erase(slots.begin(), slots.begin() + 6);
    }
    if (words.size() <= slots.size() || slots.back().ends_with("...")) {
      found.choices =
          choices_for(console, command->name, slots[std::min(words.size(), slots.size()) - 1]);
    }
    if (found.choices.empty()) {
      return {found.line, {command->name, command->usage}};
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
