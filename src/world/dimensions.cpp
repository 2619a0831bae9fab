#include "terrapin/world/dimensions.hpp"

#include <fmt/format.h>

#include "base/names.hpp"
#include "terrapin/base/spelling.hpp"

namespace terrapin {

Dimensions::Dimensions(std::shared_ptr<WorldFile> file, WorldConfig common, ProcessRules rules)
    : file_(std::move(file)), common_(std::move(common)), rules_(std::move(rules)) {}

Result<> Dimensions::add(Dimension dimension) {
  const auto refuse = [&](std::string_view why) {
    return fail(ErrorKind::invalid, fmt::format("dimension '{}' {}", dimension.name, why));
  };
  if (!is_plain_name(dimension.name)) {
    return refuse("needs a name of lower-case letters, digits and underscores");
  }
  if (find(dimension.name)) {
    return refuse("is defined twice");
  }
  if (!dimension.make_generator) {
    return refuse("has no way to make its generator");
  }
  all_.push_back(std::move(dimension));
  return {};
}

Result<Dimension> Dimensions::find(std::string_view name) const {
  if (const auto found = std::ranges::find(all_, name, &Dimension::name); found != all_.end()) {
    return *found;
  }
  std::vector<std::string_view> names(all_.size());
  std::ranges::transform(all_, names.begin(), &Dimension::name);
  return fail(ErrorKind::not_found,
              fmt::format("unknown dimension '{}'; there are {}", name, join(names, ", ")));
}

Result<std::unique_ptr<World>> Dimensions::open(std::string_view name) const {
  const Result<Dimension> dimension = find(name);
  if (!dimension) {
    return fail(dimension.error());
  }
  const auto store = file_->dimension(name, dimension->generator, dimension->version);
  if (!store) {
    return fail(store.error());
  }
  // Its maker is handed the recipe, and may derive a seed of its own from that.
  (*store)->checks_land_ = name == WorldFile::first_dimension;
  const auto generator = dimension->make_generator((*store)->recipe());
  const auto processes = Processes::create(common_.blocks, rules_, (*store)->recipe().seed);
  if (!generator || !processes) {
    return fail(generator ? processes.error() : generator.error());
  }
  const WorldConfig config{common_.blocks, *generator,   *store,
                           common_.jobs,   common_.simd, *processes};
  if (const Result<> sound = config.check(); !sound) {
    return fail(sound.error());
  }
  return std::make_unique<World>(config);
}

}  // namespace terrapin
