// Reads regions or far tiles from a store, and makes the messages that carry them.
#pragma once

#include <atomic>
#include "protocol/wire/codec.hpp"
#include "protocol/wire/network.hpp"

namespace terrapin::game {

class ReadJob : public Job {
 public:
  struct Read {
    std::string message;
    std::uint64_t hash = 0;  ///< Of a tile's summary; 0 if that is empty.
  };

  /// It borrows the store, and the world's blocks.
  ReadJob(const World& world, const EditStore& store, wire::Watch::Kind own_kind,
          std::vector<TilePos> own_places)
      : kind(own_kind),
        places(std::move(own_places)),
        blocks_(world.blocks()),
        store_(store),
        limits_(world.limits()) {}

  void run() noexcept override;

  const wire::Watch::Kind kind;
  const std::vector<TilePos> places;
  std::atomic<bool> is_done = false;
  // These three are to be read once it is done.
  /// Of the first places. It stops early, so that other clients get their turn.
  std::vector<Read> reads;
  std::optional<Error> failure;  ///< What could not be read is sent as having no edits.
  std::chrono::nanoseconds time{};

 private:
  Read read_region(TilePos region);
  Read read_tile(TilePos tile);

  const BlockTable& blocks_;
  const EditStore& store_;
  Box limits_;
};

}  // namespace terrapin::game
