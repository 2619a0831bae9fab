// A picture of each world, read in the background: the player's last view of it, or else a map.
#pragma once

#include <mutex>
#include <thread>
#include "client/ui/canvas.hpp"
#include "platform/user_files.hpp"
#include "terrapin/content/content.hpp"

namespace terrapin::game {

class WorldPictures {
 public:
  static constexpr glm::ivec2 size{384, 216};

  /// The first world is the open one. It reads the others' files, so `stop` before using one.
  void start(const Content& content, const UserFolders& folders,
             std::span<const WorldOnDisk> worlds);
  void stop() { reader_ = {}; }
  bool is_busy() const { return is_reading_ || has_news_; }

  /// Before drawing, each frame.
  [[nodiscard]] Result<> upload(Renderer& renderer, std::optional<TextureId>& texture);
  /// Until its picture has come, or if it has none, an emblem.
  void draw(Canvas& canvas, Rect rect, const std::optional<TextureId>& texture, int index) const;

 private:
  std::mutex mutex_;  // for the next two
  Image sheet_;
  std::vector<bool> is_read_;
  std::vector<bool> is_uploaded_;
  std::atomic<bool> has_news_ = false;
  std::atomic<bool> is_reading_ = false;
  std::jthread reader_;
};

}  // namespace terrapin::game
