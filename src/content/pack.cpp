#include "content/pack.hpp"

#include <fmt/format.h>

#include <bit>
#include <sstream>

#include "common/text_file.hpp"
#include "common/words.hpp"
#include "content/paint/patterns.hpp"
#include "terrapin/content/content.hpp"

namespace terrapin::content {
namespace {

constexpr int most_strip_side = 4096;

}  // namespace

Result<Image> fit_picture(const Image& picture, const std::filesystem::path& path) {
  if (picture.height % picture.width != 0 || picture.width > most_fitted_side ||
      picture.width < least_picture_side ||
      !std::has_single_bit(static_cast<unsigned>(picture.width))) {
    return fail(ErrorKind::invalid,
                fmt::format("{}: it is {}x{}; a texture is a square of 8, 16, 32 and so on up to "
                            "{}, or a strip of them",
                            path.string(), picture.width, picture.height, most_fitted_side));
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

Result<Pack> Pack::read(const std::filesystem::path& path) {
  const Result<std::map<std::string, std::string>> files = read_pack_files(path);
  if (!files) {
    return fail(files.error());
  }
  Pack pack;
  for (const auto& [name, bytes] : *files) {
    const std::filesystem::path file(name);
    if (lower_case(file.extension().string()) == ".png") {
      const auto [entry, is_new] = pack.pictures.emplace(
          lower_case(file.stem().string()),
          decode_png(bytes, name, most_strip_side).and_then([&](const Image& picture) {
            return fit_picture(picture, file);
          }));
      if (!is_new) {
        entry->second =
            fail(ErrorKind::invalid, name + ": the pack has another picture of that name");
      }
    } else if (bytes.size() > most_text_bytes) {
      return fail(too_long_text(name));
    } else {
      std::istringstream text(bytes);
      pack.tables[name] = read_lines(text);
    }
  }
  return pack;
}

}  // namespace terrapin::content
