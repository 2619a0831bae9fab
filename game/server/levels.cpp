#include "server/levels.hpp"

namespace terrapin::game {

Levels::Levels(std::shared_ptr<const GameContent> content, std::shared_ptr<WorldFile> file,
               Dimensions all, Simd simd)
    : dimensions(std::move(all)),
      content_(std::move(content)),
      file_(std::move(file)),
      simd_(simd) {}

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
                                       content_, file_, simd_);
  if (const Result<> read = level->read_entities(); !read) {
    return fail(read.error());
  }
  opened_[std::string(dimension)] = level;
  return level;
}

}  // namespace terrapin::game
