// The files of a folder that adds or changes blocks and textures.
#pragma once

#include <map>
#include <string>

#include "terrapin/base/image.hpp"

namespace terrapin::content {

struct Pack {
  /// Every .toml and .png in it, or in a folder of it.
  [[nodiscard]] static Result<Pack> read(const std::filesystem::path& folder);

  std::map<std::string, std::string> tables;  ///< By path.
  std::map<std::string, Image> pictures;      ///< By texture; squares, of 8, 16, 32 or 64 pixels.
};

}  // namespace terrapin::content
