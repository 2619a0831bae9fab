#include "server/saving/world_opening.hpp"

#include <fmt/format.h>
#include "platform/text.hpp"
#include "server/server.hpp"
#include "terrapin/store/world_tools.hpp"

namespace terrapin::game {
namespace {

Result<> check_agreement(const ServerOptions& options, const WorldRecipe& recipe) {
  if (options.seed && parse_seed(*options.seed) != recipe.seed) {
    return fail(
        fmt::format("it was made from another seed (as a number, {}), not '{}'; leave out --seed, "
                    "or name a new file with --world",
                    static_cast<std::int64_t>(recipe.seed), *options.seed));
  }
  if (options.generator && *options.generator != recipe.generator) {
    return fail(fmt::format(
        "its generator is {}, not {}; leave out --generator, or name a new file with --world",
        recipe.generator, *options.generator));
  }
  if ((!options.base.empty() || options.save.heights) &&
      recipe.generator != ForeignSave::generator) {
    return fail(
        fmt::format("its generator is {}, and not a save; leave out --base and --heights, or "
                    "name a new file with --world",
                    recipe.generator));
  }
  return {};
}

Result<std::shared_ptr<WorldFile>> open_file(const ServerOptions& options, const Content& content,
                                             const WorldPacks& packs, const WorldRecipe& if_new) {
  if (options.history_days > 0 && options.saves_on_leaving && !options.at) {
    // Whatever is wrong with the world itself, opening it will say.
    constexpr double seconds_a_day = 86'400;
    std::ignore =
        prune_world(options.world, unix_now() - std::llround(options.history_days * seconds_a_day));
  }
  Result<std::shared_ptr<WorldFile>> file =
      options.at ? History::open_past(options.world, content.blocks, *options.at)
                 : WorldFile::open(options.world, content.blocks, if_new);
  if (!file && file.error().kind == ErrorKind::missing_blocks) {
    file.error().message += "; name their pack with --pack";
    if (!packs.missing.empty()) {
      file.error().message += fmt::format(". It was last at '{}'", join(packs.missing, "', '"));
    }
  }
  return file;
}

// Only for a new world, whose land is tried before its file is made.
Result<std::optional<ForeignSave>> try_new_land(const ServerOptions& options,
                                                const Content& content, const WorldRecipe& recipe) {
  if (std::error_code error; std::filesystem::file_size(options.world, error) > 0 && !error) {
    return std::nullopt;
  }
  if (!options.base.empty()) {
    return ForeignSave::open(content, options.base, options.save);
  }
  if (options.save.heights) {
    return fail("--heights needs a save; name one with --base");
  }
  return make_generator(recipe, content.roles).map([](const auto&) {
    return std::optional<ForeignSave>();
  });
}

Result<std::optional<ForeignSave>> reopen_base(const ServerOptions& options, const Content& content,
                                               const WorldFile& file) {
  if (file.recipe().generator != ForeignSave::generator) {
    return std::nullopt;
  }
  Result<ForeignSave> base = ForeignSave::open_base(content, file, options.save, options.base);
  if (!base && base.error().kind == ErrorKind::not_found && options.base.empty()) {
    base.error().message +=
        "; the edits are kept, so drop it on the window, or say where it is now with --base";
  }
  return base;
}

}  // namespace

Error cannot_open(const std::filesystem::path& world, const Error& cause) {
  return {fmt::format("cannot open the world '{}': {}", world.string(), cause.message), cause.kind};
}

Result<OpenedWorld> OpenedWorld::open(const ServerOptions& options, const Content& content,
                                      const WorldPacks& packs) {
  const WorldRecipe if_new{options.seed ? parse_seed(*options.seed) : options.seed_if_none,
                           options.base.empty() ? options.generator.value_or("overworld")
                                                : std::string(ForeignSave::generator)};
  const Result<std::optional<ForeignSave>> new_base = try_new_land(options, content, if_new);
  const Result<std::shared_ptr<WorldFile>> opened =
      new_base.and_then([&](const auto&) { return open_file(options, content, packs, if_new); });
  if (!opened) {
    return fail(opened.error());
  }
  const std::shared_ptr<WorldFile>& file = *opened;
  const Result<std::optional<ForeignSave>> base =
      check_agreement(options, file->recipe()).and_then([&] {
        return *new_base ? new_base : reopen_base(options, content, *file);
      });
  Result<Dimensions> dimensions = base.and_then([&](const std::optional<ForeignSave>& save) {
    return save ? save->dimensions(file, make_thread_pool(options.threads), options.simd)
                : content.dimensions(file, make_thread_pool(options.threads), options.simd);
  });
  const auto overworld = dimensions.and_then(
      [&](const Dimensions& all) { return all.all().front().make_generator(file->recipe()); });
  if (!overworld) {
    return fail(cannot_open(options.world, overworld.error()));
  }
  if (*base && (*new_base || (options.saves_on_leaving && !options.at))) {
    (*base)->remember_in(*file);
  }
  return OpenedWorld{file, std::move(*dimensions), *base, *overworld};
}

}  // namespace terrapin::game
