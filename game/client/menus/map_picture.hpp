#pragma once

#include <atomic>
#include <thread>

#include "client/map.hpp"
#include "client/ui/canvas.hpp"

namespace terrapin::game {

/// A map that is drawn in the background. The last one stands in until the next is ready.
class MapPicture {
 public:
  explicit MapPicture(Client& client) : source_(MapSource::of(client)) {}

  /// Each frame.
  [[nodiscard]] Result<> follow(const MapArea& wanted, Renderer& renderer,
                                std::optional<TextureId>& texture);
  /// It is drawn again if this is not the number that it was last given.
  void note_revision(std::uint64_t revision) {
    is_outdated_ |= std::exchange(revision_, revision) != revision;
  }
  /// What the texture holds.
  const std::optional<MapArea>& shown() const { return shown_; }
  bool is_busy() const { return painter_.joinable(); }
  double progress() const { return progress_; }

 private:
  MapSource source_;
  std::optional<MapArea> shown_;
  std::optional<MapArea> begun_;
  std::uint64_t revision_ = 0;
  bool is_outdated_ = false;
  std::chrono::steady_clock::time_point begun_at_;
  Result<Image> image_;
  std::atomic<double> progress_ = 0;
  std::atomic<bool> is_done_ = false;
  std::jthread painter_;
};

}  // namespace terrapin::game
