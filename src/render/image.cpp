#include "terrapin/render/image.hpp"

#include <fmt/core.h>
#include <png.h>

namespace terrapin {

Result<> write_png(const Image& image, const std::filesystem::path& path) {
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(image.width),
                .height = static_cast<png_uint_32>(image.height),
                .format = PNG_FORMAT_RGBA};
  std::filesystem::path draft = path;
  draft += ".part";
  std::string cause;
  std::error_code error;
  if (png_image_write_to_file(&png, draft.c_str(), 0, image.pixels.data(), 0, nullptr) == 0) {
    cause = png.message;
  } else if (std::filesystem::rename(draft, path, error); error) {
    cause = error.message();
  } else {
    return {};
  }
  std::filesystem::remove(draft, error);
  return fail(fmt::format("cannot write '{}': {}", path.string(), cause));
}

}  // namespace terrapin
