// A transaction writes in a copy of a chunk's block entities. Copying them all each time would make
// filling a chunk with signs quadratic, so the copy before last is brought up to date instead.
#pragma once

#include <map>
#include <memory>
#include <ranges>

#include "terrapin/store/edit_summary.hpp"

namespace terrapin {

/// From the first cell of a box to its last, so with some that are beside it.
template <class Entities>
auto entities_around(Entities& entities, ChunkPos pos, const Box& cells) {
  const Box part = cells & box_of(pos);
  return part.empty() ? std::ranges::subrange(entities.end(), entities.end())
                      : std::ranges::subrange(entities.lower_bound(local_of(part.min).index()),
                                              entities.upper_bound(local_of(part.max).index()));
}

class EntityCopies {
 public:
  /// `current` may be null.
  std::shared_ptr<BlockEntities> copy(ChunkPos pos,
                                      const std::shared_ptr<const BlockEntities>& current) {
    const auto found = chunks_.find(pos);
    if (found == chunks_.end() || found->second.latest != current ||
        !is_unshared(found->second.previous)) {
      return std::make_shared<BlockEntities>(current ? *current : BlockEntities());
    }
    std::shared_ptr<BlockEntities> own = std::move(found->second.previous);
    const auto stale = entities_around(*own, pos, found->second.changed);
    own->erase(stale.begin(), stale.end());
    const auto fresh = entities_around(*current, pos, found->second.changed);
    own->insert(fresh.begin(), fresh.end());
    return own;
  }

  /// `after` is a copy of `before`, and now differs from it only in `changed`.
  void note_kept(ChunkPos pos, const BlockEntities* before, std::shared_ptr<BlockEntities> after,
                 const Box& changed) {
    if (after->size() < least_worth_keeping) {
      return;
    }
    if (chunks_.size() == most_chunks && !chunks_.contains(pos)) {
      chunks_.clear();
    }
    Copies& copies = chunks_[pos];
    copies = {copies.latest.get() == before ? copies.latest : nullptr, std::move(after), changed};
  }

 private:
  static constexpr std::size_t least_worth_keeping = 16;
  static constexpr std::size_t most_chunks = 16;

  struct Copies {
    std::shared_ptr<BlockEntities> previous;
    std::shared_ptr<BlockEntities> latest;
    Box changed;
  };

  // Letting go of a second pointer orders this after the last read by any other thread.
  static bool is_unshared(const std::shared_ptr<BlockEntities>& entities) {
    return std::shared_ptr(entities).use_count() == 2;
  }

  std::map<ChunkPos, Copies> chunks_;
};

}  // namespace terrapin
