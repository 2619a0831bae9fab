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
  /// What the texture holds.
  const std::optional<MapArea>& shown() const { return shown_; }
  bool is_busy() const { return painter_.joinable(); }
  double progress() const { return progress_; }

 private:
  MapSource source_;
  std::optional<MapArea> shown_;
  std::optional<MapArea> begun_;
  Result<Image> image_;
  std::atomic<double> progress_ = 0;
  std::atomic<bool> is_done_ = false;
  std::jthread painter_;
};

}  // namespace terrapin::game
