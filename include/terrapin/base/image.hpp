// Pictures in memory, and PNG files. Any thread may call.
#pragma once

#include <cstdint>
#include <filesystem>
#include <glm/vec4.hpp>
#include <vector>

#include "terrapin/base/result.hpp"
#include "terrapin/base/rgba.hpp"

namespace terrapin {

struct Image {
  Image() = default;
  Image(int image_width, int image_height)
      : width(image_width),
        height(image_height),
        pixels(static_cast<std::size_t>(width) * height) {}

  Rgba& at(int x, int y) { return pixels[x + y * width]; }
  const Rgba& at(int x, int y) const { return pixels[x + y * width]; }

  int width = 0;
  int height = 0;
  std::vector<Rgba> pixels{};  ///< Row by row from the top.
};

/// In linear light, weighted by alpha: what a texture looks like from afar.
glm::vec4 mean_colour(const Image& image);
/// From linear light.
Rgba to_rgba(const glm::vec4& colour);

/// One of more than `most_side` pixels each way is refused before it is unpacked.
[[nodiscard]] Result<Image> read_png(const std::filesystem::path& path, int most_side = 16384);
/// The same from its bytes. `name` is for errors.
[[nodiscard]] Result<Image> decode_png(std::string_view bytes, std::string_view name,
                                       int most_side = 16384);
/// The bytes of a PNG file.
[[nodiscard]] Result<std::string> encode_png(const Image& image);
/// The same in a third of the time. It suits flat colours, and makes shaded pictures larger.
[[nodiscard]] Result<std::string> encode_png_quickly(const Image& image);
/// Replaces the file whole, or leaves it as it was.
[[nodiscard]] Result<> write_png(const Image& image, const std::filesystem::path& path);

}  // namespace terrapin
