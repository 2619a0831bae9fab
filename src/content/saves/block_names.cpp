#include "content/saves/block_names.hpp"

#include "formats/reading.hpp"

namespace terrapin::saves {
namespace {

// Far more than any game has, with its mods.
constexpr std::size_t most_keys = 1 << 17;
constexpr std::size_t most_variants = 1 << 16;
constexpr std::size_t most_key_bytes = 1024;

void check_name_length(std::string_view name) {
  if (name.size() > most_key_bytes) {
    formats::refuse_too_large("a block's name is too long; the limit is {} bytes", most_key_bytes);
  }
}

}  // namespace

BlockNames::Variants::Variants(const BlockNames& names, std::string prefix)
    : names_(names), prefix_(std::move(prefix)) {
  for (std::atomic<BlockId>& block : blocks_) {
    block.store(unknown, std::memory_order_relaxed);
  }
}

BlockId BlockNames::Variants::look_up(std::uint8_t number) const {
  const BlockId block = names_.translate(fmt::format("{}{}]", prefix_, number));
  blocks_[number].store(block, std::memory_order_relaxed);
  return block;
}

BlockId BlockNames::translate(const std::string& name) const {
  check_name_length(name);
  return formats::is_nothing(name) ? air : translator_.match(name).block;
}

std::optional<BlockId> BlockNames::recall(std::string_view key) const {
  const std::shared_lock lock(mutex_);
  const auto found = by_key_.find(key);
  return found != by_key_.end() ? std::optional(found->second) : std::nullopt;
}

BlockId BlockNames::remember(std::string_view key, BlockId block) const {
  const std::scoped_lock lock(mutex_);
  if (by_key_.size() < most_keys && key.size() <= most_key_bytes) {
    by_key_.emplace(key, block);
  }
  return block;
}

// One save is of one game, so the name alone is the key.
const BlockNames::Variants& BlockNames::variants(std::string_view game, std::string_view name,
                                                 std::string_view property) const {
  {
    const std::shared_lock lock(mutex_);
    if (const auto found = variants_.find(name); found != variants_.end()) {
      return found->second;
    }
  }
  check_name_length(name);
  const std::scoped_lock lock(mutex_);
  if (variants_.size() >= most_variants) {
    formats::refuse_too_large("the save has too many kinds of block; the limit is {}",
                              most_variants);
  }
  return variants_
      .try_emplace(std::string(name), *this, fmt::format("{}{}{}", game, name, property))
      .first->second;
}

}  // namespace terrapin::saves
