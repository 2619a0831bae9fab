// Puts into a frame all that is not terrain: creatures, toys, and the writing on signs.
#pragma once

#include "client/sign_faces.hpp"
#include "client/toy_looks.hpp"
#include "sim/game.hpp"

namespace terrapin::game {

/// It keeps models and textures in one renderer.
class Dresser {
 public:
  /// What it gives the frame is valid until the next call. In a hurry, some signs may wait for
  /// that.
  Result<> dress(const Game& game, Renderer& renderer, Frame& frame, double blend = 1,
                 bool hurry = false);

 private:
  Result<> prepare(const Game& game, Renderer& renderer);
  void add_creature(const World& world, const Creature& creature, double blend);
  void add_shade(const World& world, const glm::dvec3& underside, double width_metres);

  SignFaces signs_;
  std::optional<ToyLooks> toy_looks_;
  std::vector<std::vector<ModelId>> models_;  // by species, then mesh
  TextureId shade_ = 0;
  Puppet puppet_;
  std::vector<Prop> props_;
  std::vector<Figure> figures_;
  std::vector<Decal> decals_;
};

}  // namespace terrapin::game
