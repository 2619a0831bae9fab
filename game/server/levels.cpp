#include "server/levels.hpp"

namespace terrapin::game {

Levels::Levels(std::shared_ptr<const GameContent> content, std::shared_ptr<WorldFile> file,
               Dimensions all, Simd simd, bool is_past)
    : dimensions(std::move(all)),
      history(
          file, [this](std::string_view name) { return open_world(name); }, is_past),
      content_(std::move(content)),
      file_(std::move(file)),
      simd_(simd),
      is_past_(is_past) {}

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
                                       content_, file_, simd_, is_past_);
  if (const Result<> read = level->read_entities(); !read) {
    return fail(read.error());
  }
  opened_[std::string(dimension)] = level;
  return level;
}

}  // namespace terrapin::game
