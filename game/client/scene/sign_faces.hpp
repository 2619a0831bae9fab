// The writing on the signs near the eye, as decals.
#pragma once

#include <string>
#include <vector>

#include "terrapin/render/renderer.hpp"
#include "terrapin/world/world.hpp"

namespace terrapin::game {

/// It keeps textures in one renderer.
class SignFaces {
 public:
  /// Valid until the next call. Texts beyond `most_new` that have not been seen wait for a later
  /// one.
  [[nodiscard]] Result<std::span<const Decal>> collect(const World& world, Renderer& renderer,
                                                       const glm::dvec3& eye, int most_new);

 private:
  struct Sign {
    double metres = 0;
    BlockPos cell;
    std::string_view text;
  };
  struct Plate {
    std::string text;
    TextureId texture = 0;
    std::uint64_t used_in = 0;
  };

  void find_signs(const World& world, const glm::dvec3& eye);
  [[nodiscard]] Result<Plate*> make_plate(Renderer& renderer, std::string_view text);

  std::vector<Sign> signs_;
  std::vector<Plate> plates_;
  std::vector<Decal> decals_;
  std::uint64_t calls_ = 0;
};

}  // namespace terrapin::game
