#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "render/textures.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin::render {
namespace {

constexpr int size = 512;

// Gradient noise with `cells` across the image, about +-0.5.
class Octave {
 public:
  Octave(int cells, std::uint64_t seed) : cells_(cells), gradients_(cells * cells) {
    Dice dice(hash(seed, cells));
    for (glm::vec2& gradient : gradients_) {
      const float angle = 6.2832F * dice.unit();
      gradient = {std::cos(angle), std::sin(angle)};
    }
  }

  void add_to(std::vector<float>& field, float weight, bool billowy) const {
    for (int i = 0; i < size * size; ++i) {
      const float value = at(i % size * cells_, i / size * cells_);
      field[i] += weight * (billowy ? 1.6F * std::abs(value) - 0.33F : value);
    }
  }

 private:
  float at(int x, int y) const {
    const glm::vec2 within = glm::vec2(x % size, y % size) * (1.0F / size);
    const auto corner = [&](int dx, int dy) {
      const auto wrap = [&](int cell) { return cell == cells_ ? 0 : cell; };
      return glm::dot(gradients_[wrap(x / size + dx) + cells_ * wrap(y / size + dy)],
                      within - glm::vec2(dx, dy));
    };
    const glm::vec2 fade = within * within * (3.0F - 2.0F * within);
    return glm::mix(glm::mix(corner(0, 0), corner(1, 0), fade.x),
                    glm::mix(corner(0, 1), corner(1, 1), fade.x), fade.y);
  }

  int cells_;
  std::vector<glm::vec2> gradients_;
};

struct Layer {
  int cells;
  float weight;
  bool billowy = false;
};

std::vector<float> make_field(std::uint64_t seed, std::initializer_list<Layer> layers) {
  std::vector<float> field(size * size);
  for (const Layer& layer : layers) {
    Octave(layer.cells, seed).add_to(field, layer.weight, layer.billowy);
  }
  return field;
}

}  // namespace

Image make_noise_image() {
  const std::vector<float> billows =
      make_field(1, {{3, 0.24F}, {9, 0.4F}, {19, 0.25F}, {41, 0.14F, true}, {87, 0.07F, true}});
  const std::vector<float> wisps = make_field(2, {{29, 0.45F}, {71, 0.4F}});
  const std::vector<float> waves = make_field(3, {{23, 2.6F}, {53, 1}});
  const auto byte = [](float value) {
    return static_cast<std::uint8_t>(std::clamp(128 + 255 * value, 0.0F, 255.0F));
  };
  Image image(size, size);
  for (int i = 0; i < size * size; ++i) {
    const float east = waves[i / size * size + (i + 1) % size] - waves[i];
    const float south = waves[(i + size) % (size * size)] - waves[i];
    image.pixels[i] = {byte(billows[i]), byte(wisps[i]), byte(1.5F * east), byte(1.5F * south)};
  }
  return image;
}

}  // namespace terrapin::render
