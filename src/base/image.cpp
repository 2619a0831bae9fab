#include "terrapin/base/image.hpp"

#include <fmt/format.h>
#include <png.h>

#include <array>
#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>

#include "terrapin/base/files.hpp"

namespace terrapin {

glm::vec4 mean_colour(const Image& image) {
  static const std::array<float, 256> linear = [] {
    std::array<float, 256> levels{};
    for (std::size_t i = 0; i < levels.size(); ++i) {
      levels[i] = glm::convertSRGBToLinear(glm::vec3(static_cast<float>(i) / 255)).r;
    }
    return levels;
  }();
  glm::vec4 sum(0);
  float weights = 0;
  for (const Rgba texel : image.pixels) {
    const glm::vec4 colour(linear[texel.r], linear[texel.g], linear[texel.b],
                           static_cast<float>(texel.a) / 255);
    const float weight = colour.a + 1e-4F;
    sum += glm::vec4(glm::vec3(colour) * weight, colour.a);
    weights += weight;
  }
  return {glm::vec3(sum) / weights, sum.a / static_cast<float>(image.pixels.size())};
}

Rgba to_rgba(const glm::vec4& colour) {
  const glm::vec<4, std::uint8_t> bytes(glm::convertLinearToSRGB(colour) * 255.0F + 0.5F);
  return {bytes.r, bytes.g, bytes.b, bytes.a};
}

namespace {

// `begin` reads its header.
template <class Begin>
Result<Image> take_png(std::string_view name, int most_side, Begin begin) {
  png_image png{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, decltype(&png_image_free)> end(&png, png_image_free);
  if (begin(&png) != 0) {
    if (std::max(png.width, png.height) > static_cast<png_uint_32>(most_side)) {
      return fail(ErrorKind::too_large,
                  fmt::format("cannot read '{}': it is {}x{}, and the limit is {} a side", name,
                              png.width, png.height, most_side));
    }
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // unless the file says otherwise
    Image image(static_cast<int>(png.width), static_cast<int>(png.height));
    if (png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr) != 0) {
      return image;
    }
  }
  return fail(ErrorKind::invalid, fmt::format("cannot read '{}' as a PNG: {}", name, png.message));
}

Result<std::string> make_png(const Image& image, png_uint_32 flags) {
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(image.width),
                .height = static_cast<png_uint_32>(image.height),
                .format = PNG_FORMAT_RGBA,
                .flags = flags};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.pixels.data(), 0, nullptr) ==
      0) {
    return fail(ErrorKind::invalid, fmt::format("cannot make a PNG: {}", png.message));
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace

Result<Image> read_png(const std::filesystem::path& path, int most_side) {
  const auto begin = [&](png_image* png) {
    return png_image_begin_read_from_file(png, path.c_str());
  };
  return take_png(path.string(), most_side, begin).map_error([&](Error error) {
    std::error_code ignored;
    error.kind = std::filesystem::exists(path, ignored) ? error.kind : ErrorKind::not_found;
    return error;
  });
}

Result<Image> decode_png(std::string_view bytes, std::string_view name, int most_side) {
  return take_png(name, most_side, [&](png_image* png) {
    return png_image_begin_read_from_memory(png, bytes.data(), bytes.size());
  });
}

Result<std::string> encode_png(const Image& image) {
  return make_png(image, 0);
}

Result<std::string> encode_png_quickly(const Image& image) {
  return make_png(image, PNG_IMAGE_FLAG_FAST);
}

Result<> write_png(const Image& image, const std::filesystem::path& path) {
  return encode_png(image).and_then(
      [&](const std::string& bytes) { return replace_file(path, bytes); });
}

}  // namespace terrapin
