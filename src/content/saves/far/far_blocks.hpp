// The blocks as they show from afar: fewer, and numbered so that the greater of two is the one to
// show. Any thread may call.
#pragma once

#include "terrapin/content/content.hpp"

namespace terrapin::saves {

/// Air, liquids, trunks, leaves, the ground, and last what is built.
using FarId = std::uint16_t;

class FarBlocks {
 public:
  explicit FarBlocks(const Content& content);

  /// By BlockId.
  std::span<const FarId> ids() const { return ids_; }
  std::size_t size() const { return blocks_.size(); }
  BlockId block(FarId id) const { return blocks_[id]; }

  bool is_liquid(FarId id) const { return id > 0 && id < first_trunk_; }
  bool is_solid(FarId id) const { return id >= first_trunk_; }
  bool is_leaves(FarId id) const { return id >= first_leaves_ && id < first_ground_; }
  bool is_ground(FarId id) const { return id >= first_ground_ && id < first_built_; }
  bool is_built(FarId id) const { return id >= first_built_; }
  /// Whether enough of it hides all below.
  bool covers(FarId id) const { return covers_[id] != 0; }

  /// It differs if any number means anything else.
  std::uint64_t fingerprint() const { return fingerprint_; }

 private:
  std::vector<FarId> ids_;
  std::vector<BlockId> blocks_;
  std::vector<std::uint8_t> covers_;
  FarId first_trunk_ = 0;
  FarId first_leaves_ = 0;
  FarId first_ground_ = 0;
  FarId first_built_ = 0;
  std::uint64_t fingerprint_ = 0;
};

}  // namespace terrapin::saves
