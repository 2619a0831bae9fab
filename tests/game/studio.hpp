// A game with the real renderer, under validation.
#pragma once

#include <glm/geometric.hpp>

#include "client/scene/view.hpp"
#include "server/play.hpp"

namespace terrapin::test {

inline constexpr Rgba magenta{255, 0, 255, 255};

struct Studio : Play {
  explicit Studio(const GameOptions& options = flat_options()) : Play(options) {}

  Image shoot(std::string_view commands = "") {
    (*this)(commands);
    return must(photograph(client, *renderer, scene_builder));
  }
  void set(std::string_view key, std::string_view value) {
    (*this)(fmt::format("setting {} {}", key, value));
  }

  std::unique_ptr<Renderer> renderer = must(attach_renderer(client));
  SceneBuilder scene_builder;
};

inline Rgba middle(const Image& image) {
  return image.at(image.width / 2, image.height / 2);
}
inline int brightness(Rgba pixel) {
  return pixel.r + pixel.g + pixel.b;
}

/// The mean colour of a part of the picture, whose edges are given as shares of its size.
inline glm::dvec3 mean_of(const Image& image, double left, double top, double right,
                          double bottom) {
  glm::dvec3 sum(0);
  int count = 0;
  for (auto y = static_cast<int>(top * image.height); y < bottom * image.height; ++y) {
    for (auto x = static_cast<int>(left * image.width); x < right * image.width; ++x, ++count) {
      sum += glm::dvec3(image.at(x, y).r, image.at(x, y).g, image.at(x, y).b);
    }
  }
  return sum / static_cast<double>(count);
}
inline double brightness(const glm::dvec3& colour) {
  return colour.r + colour.g + colour.b;
}
inline int brightness_of(Rgba pixel) {
  return brightness(pixel);
}

/// The mean colour around where a point of the world shows.
inline glm::dvec3 colour_at(const Image& image, const Camera& camera, const glm::dvec3& point) {
  const glm::vec3 ray(point - camera.position);
  const double scale = 0.5 / (glm::dot(ray, camera.forward()) * camera.half_height());
  const double x = 0.5 + glm::dot(ray, camera.right()) * scale / camera.aspect;
  const double y = 0.5 - glm::dot(ray, camera.up()) * scale;
  return mean_of(image, x - 0.005, y - 0.005, x + 0.005, y + 0.005);
}

inline int differences(const Image& a, const Image& b, int tolerance = 0) {
  int count = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    count += tolerance == 0
                 ? a.pixels[i] != b.pixels[i]
                 : std::abs(brightness(a.pixels[i]) - brightness(b.pixels[i])) > tolerance;
  }
  return count;
}

}  // namespace terrapin::test
