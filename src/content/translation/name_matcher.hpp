// Finds the type of block for another game's name, by the rules of the table.
#pragma once

#include <optional>

#include "content/translation/states.hpp"
#include "content/translation/translation_table.hpp"

namespace terrapin::content {

struct NameMatch {
  BlockId block = air;
  States states;        ///< Those that the name implies, in Minecraft's terms.
  std::string lacking;  ///< For a stand-in: their name.
};

class NameMatcher {
 public:
  /// It borrows both.
  NameMatcher(const BlockTable& blocks, const TranslationTable& table);

  /// For a name of a Build, without its brackets. Of its states, only `choice_of` them matters.
  NameMatch match(std::string_view name, const States& states) const;
  /// Those states that choose between blocks, as text.
  static std::string choice_of(const States& states);

  /// Air if it is none that can be placed.
  BlockId find_own(std::string_view name) const;
  /// Minecraft's name for one of our types, perhaps with states; nothing if 1.20.1 lacks it.
  std::optional<std::string> name_for_minecraft(std::string_view own) const;

 private:
  using Found = std::optional<NameMatch>;

  Found follow(std::string_view result, int depth) const;
  Found apply(const TranslationTable::Rules& rules, std::string_view name, int depth) const;
  Found find_minecrafts(std::string_view name, int depth) const;
  Found find_luantis(std::string_view name, int depth) const;
  Found find_old(std::string_view name, const States& states) const;
  std::string modernise(std::string_view name, int data) const;
  NameMatch tip_over(NameMatch match, std::string_view name, int param2) const;
  BlockId find_like(std::string_view phrase, bool is_luantis) const;

  const BlockTable& blocks_;
  const TranslationTable& table_;
  std::map<std::string_view, BlockId> own_;
};

/// What its `*` stands for, if the name fits. `?` is any one letter.
std::optional<std::string_view> fit_pattern(std::string_view pattern, std::string_view name);

}  // namespace terrapin::content
