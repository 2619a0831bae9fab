// Our block for each of a save's names, translated once. Any thread may call.
#pragma once

#include <atomic>
#include <mutex>
#include <shared_mutex>
#include <unordered_map>

#include "terrapin/content/translator.hpp"

namespace terrapin::saves {

class BlockNames {
 public:
  /// The blocks for a name and each value of a small number.
  class Variants {
   public:
    /// For `prefix + number + "]"`.
    Variants(const BlockNames& names, std::string prefix);

    BlockId operator[](std::uint8_t number) const {
      const BlockId known = blocks_[number].load(std::memory_order_relaxed);
      return known != unknown ? known : look_up(number);
    }

   private:
    static constexpr BlockId unknown = 0xFFFF;

    BlockId look_up(std::uint8_t number) const;

    const BlockNames& names_;
    std::string prefix_;
    mutable std::array<std::atomic<BlockId>, 256> blocks_;
  };

  explicit BlockNames(Translator translator) : translator_(std::move(translator)) {}

  /// A name as a Build has it.
  BlockId translate(const std::string& name) const;

  /// `key` is whatever bytes stand for the name in the save.
  template <class Spell>
  BlockId find(std::string_view key, Spell spell) const {
    const std::optional<BlockId> known = recall(key);
    return known ? *known : remember(key, translate(spell()));
  }

  /// By param2.
  const Variants& luanti_node(std::string_view name) const {
    return variants("luanti:", name, "[param2=");
  }
  /// By data.
  const Variants& old_number(int number) const {
    return variants("legacy:", std::to_string(number), "[data=");
  }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;  // NOLINT(readability-identifier-naming): the standard's name
  };
  template <class Value>
  using ByText = std::unordered_map<std::string, Value, Hash, std::equal_to<>>;

  std::optional<BlockId> recall(std::string_view key) const;
  BlockId remember(std::string_view key, BlockId block) const;
  const Variants& variants(std::string_view game, std::string_view name,
                           std::string_view property) const;

  Translator translator_;
  mutable std::shared_mutex mutex_;
  mutable ByText<BlockId> by_key_;
  mutable ByText<Variants> variants_;
};

}  // namespace terrapin::saves
