#include "terrapin/content/saved_game.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/errors.hpp"
#include "terrapin/content/foreign_save.hpp"

namespace terrapin {
namespace {

constexpr double player_eye_metres = 1.62;

// docs/world-file.md shows the text.
Result<> read_player(const std::string& text, SavedGame& saved) {
  try {
    const auto player = nlohmann::json::parse(text);
    const auto [x, y, z] = player.at("position").get<std::array<double, 3>>();
    const auto [yaw, pitch] = player.at("look").get<std::array<double, 2>>();
    saved.camera = Camera{{x, y + player_eye_metres, z}, yaw, pitch};
    saved.hour = std::fmod(std::max(player.at("clock").get<double>(), 0.0) / 60, 24);
    return saved.dimensions.find(player.value("dimension", saved.dimension.name))
        .map([&](Dimension own) { saved.dimension = std::move(own); });
  } catch (const nlohmann::json::exception& error) {
    return fail(ErrorKind::damaged, fmt::format("its player is damaged: {}", error.what()));
  }
}

}  // namespace

Result<SavedGame> SavedGame::open(const Content& content, const std::filesystem::path& path,
                                  std::shared_ptr<JobRunner> jobs) {
  const auto refuse = [&](const Error& cause) {
    return fail(prefixed(fmt::format("cannot open the world '{}': ", path.string()), cause));
  };
  if (std::error_code error; std::filesystem::file_size(path, error) == 0 || error) {
    return refuse(error ? file_error(error) : Error{"it is empty", ErrorKind::invalid});
  }
  const Result<std::shared_ptr<WorldFile>> file = WorldFile::open(path, content.blocks, {});
  if (!file) {
    return fail(file.error());
  }
  const Result<std::optional<std::string>> player = (*file)->get("player");
  if (!player) {
    return fail(player.error());
  }
  Result<Dimensions> dimensions =
      (*file)->recipe().generator == ForeignSave::generator
          ? ForeignSave::open_base(content, **file).and_then([&](const ForeignSave& base) {
              return base.dimensions(*file, std::move(jobs));
            })
          : content.dimensions(*file, std::move(jobs));
  if (!dimensions) {
    return refuse(dimensions.error());
  }
  const Dimension first = dimensions->all().front();
  const auto land = first.make_generator((*file)->recipe());
  if (!land) {
    return refuse(land.error());
  }
  SavedGame saved{.file = *file,
                  .dimensions = std::move(*dimensions),
                  .dimension = first,
                  .tints = climate_tints(*land)};
  if (const Result<> read = *player ? read_player(**player, saved) : Result<>(); !read) {
    return refuse(read.error());
  }
  return saved;
}

}  // namespace terrapin
