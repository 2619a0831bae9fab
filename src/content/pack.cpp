#include "content/pack.hpp"

#include <fmt/format.h>

#include <bit>

#include "base/errors.hpp"
#include "common/text_file.hpp"
#include "common/words.hpp"
#include "content/paint/patterns.hpp"

namespace terrapin::content {
namespace {

constexpr int least_side = 8;
constexpr int most_side = 1024;

Result<Image> fit(const Image& picture, const std::filesystem::path& path) {
  if (picture.width != picture.height || picture.width < least_side ||
      !std::has_single_bit(static_cast<unsigned>(picture.width))) {
    return fail(
        ErrorKind::invalid,
        fmt::format("{}: it is {}x{}; a texture is a square of 8, 16, 32 and so on up to {}",
                    path.string(), picture.width, picture.height, most_side));
  }
  const int step = std::max(picture.width / texture_size, 1);
  Image fitted(picture.width / step, picture.width / step);
  Image patch(step, step);
  for (int i = 0; i < std::ssize(fitted.pixels); ++i) {
    for (int j = 0; j < step * step; ++j) {
      patch.pixels[j] =
          picture.at(i % fitted.width * step + j % step, i / fitted.width * step + j / step);
    }
    fitted.pixels[i] = step == 1 ? patch.pixels[0] : to_rgba(mean_colour(patch));
  }
  return fitted;
}

}  // namespace

Result<Pack> Pack::read(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  Pack pack;
  Result<> outcome;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error);
       outcome && !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    const fs::path& path = entry->path();
    const std::string ending = lower_case(path.extension().string());
    if (entry.depth() > 0 || path.filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    }
    if (path.filename().string().starts_with('.')) {
      continue;
    }
    if (ending == ".toml") {
      outcome = read_text(path).map(
          [&](std::string text) { pack.tables[path.string()] = std::move(text); });
    } else if (ending == ".png") {
      outcome =
          read_png(path, most_side)
              .and_then([&](const Image& picture) { return fit(picture, path); })
              .and_then([&](Image picture) -> Result<> {
                if (!pack.pictures.emplace(lower_case(path.stem().string()), std::move(picture))
                         .second) {
                  return fail(
                      ErrorKind::invalid,
                      fmt::format("{}: the pack has another picture of that name", path.string()));
                }
                return {};
              });
    }
  }
  if (error || (outcome && pack.tables.empty() && pack.pictures.empty())) {
    return fail(
        prefixed(fmt::format("cannot read the pack '{}': ", folder.string()),
                 error ? file_error(error) : Error{"it has no .toml or .png", ErrorKind::invalid}));
  }
  return outcome.map([&] { return std::move(pack); });
}

}  // namespace terrapin::content
