// Opens a world file's dimensions as they are needed, and knows which are open.
#pragma once

#include "server/building/world_history.hpp"
#include "server/level.hpp"

namespace terrapin::game {

class Levels {
 public:
  Levels(std::shared_ptr<const GameContent> content, std::shared_ptr<WorldFile> file,
         Dimensions all, const LevelOptions& options);
  Levels(const Levels&) = delete;
  Levels& operator=(const Levels&) = delete;

  /// The one that is open already, if it is.
  [[nodiscard]] Result<std::shared_ptr<Level>> open(std::string_view dimension);

  template <class Visit>
  void for_each_open(Visit visit) const {
    for (const auto& [name, weak] : opened_) {
      if (const std::shared_ptr<Level> level = weak.lock()) {
        visit(*level);
      }
    }
  }
  WorldFile& file() const { return *file_; }
  const std::shared_ptr<WorldFile>& share_file() const { return file_; }

  Dimensions dimensions;
  Claims claims;
  WorldHistory history;

 private:
  [[nodiscard]] Result<std::shared_ptr<World>> open_world(std::string_view dimension);

  std::shared_ptr<const GameContent> content_;
  std::shared_ptr<WorldFile> file_;
  LevelOptions options_;
  std::map<std::string, std::weak_ptr<Level>, std::less<>> opened_;
};

}  // namespace terrapin::game
