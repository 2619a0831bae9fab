#include "server/levels.hpp"

namespace terrapin::game {

Levels::Levels(std::shared_ptr<const GameContent> content, std::shared_ptr<WorldFile> file,
               Dimensions all, const LevelOptions& options)
    : dimensions(std::move(all)),
      claims(*file),
      history(
          file, [this](std::string_view name) { return open_world(name); }, claims,
          options.is_past),
      content_(std::move(content)),
      file_(std::move(file)),
      options_(options) {}

Result<std::shared_ptr<World>> Levels::open_world(std::string_view dimension) {
  return open(dimension).map([](const std::shared_ptr<Level>& level) {
    return std::shared_ptr<World>(level, &level->world());
  });
}

Result<std::shared_ptr<Level>> Levels::open(std::string_view dimension) {
  if (const auto found = opened_.find(dimension);
      found != opened_.end() && !found->second.expired()) {
    return found->second.lock();
  }
  Result<std::unique_ptr<World>> world = dimensions.open(dimension);
  if (!world) {
    return fail(world.error());
  }
  auto level = std::make_shared<Level>(must(dimensions.find(dimension)), std::move(*world),
                                       content_, file_, options_);
  if (const Result<> read = level->read_entities(); !read) {
    return fail(read.error());
  }
  if (!claims.empty()) {
    level->respect(claims);
  }
  opened_[std::string(dimension)] = level;
  return level;
}

}  // namespace terrapin::game
