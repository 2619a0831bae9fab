// What a pack has to add to the blocks and textures, or to change in them.
#pragma once

#include <map>
#include <string>

#include "terrapin/base/image.hpp"

namespace terrapin::content {

/// By texture: squares of 8, 16, 32 or 64 pixels, or why a file cannot be one.
using Pictures = std::map<std::string, Result<Image>>;

struct Pack {
  [[nodiscard]] static Result<Pack> read(const std::filesystem::path& path);

  std::map<std::string, std::string> tables;  ///< By path.
  Pictures pictures;
};

inline constexpr int least_picture_side = 8;
inline constexpr int most_fitted_side = 1024;

/// At most as large as a texture. Of a strip of frames, the top one. The path is for errors.
[[nodiscard]] Result<Image> fit_picture(const Image& picture, const std::filesystem::path& path);

}  // namespace terrapin::content
