// Puts into a frame all that is not terrain: players, creatures, toys, screens, and the writing
// on signs.
#pragma once

#include "client/client.hpp"
#include "client/scene/avatar.hpp"
#include "client/scene/screen_texture.hpp"
#include "client/scene/sign_faces.hpp"
#include "client/scene/toy_looks.hpp"
#include "rules/creatures/creature.hpp"

namespace terrapin::game {

/// It keeps models and textures in one renderer.
class SceneBuilder {
 public:
  /// What it gives the frame is valid until the next call. In a hurry, some signs may wait for
  /// that.
  [[nodiscard]] Result<> add_things(const Client& client, Renderer& renderer, Frame& frame,
                                    double blend = 1, bool hurry = false);

  bool shows_hands = false;  ///< From behind, the player always shows.

 private:
  [[nodiscard]] Result<> prepare(const Client& client, Renderer& renderer);
  [[nodiscard]] Result<> add_others(const Client& client, Renderer& renderer, const Frame& frame,
                                    double blend);
  void add_creature(const World& world, const CreatureState& creature, double blend);
  [[nodiscard]] Result<> add_screens(const Client& client, Renderer& renderer, const Frame& frame);
  void add_shade(const World& world, const glm::dvec3& underside, double width_metres);

  SignFaces signs_;
  std::optional<Avatar> avatar_;
  std::array<ScreenTexture, Terminals::most_walls> screens_;
  ModelId screen_model_ = 0;
  std::optional<ToyLooks> toy_looks_;
  std::vector<std::vector<ModelId>> models_;  // by species, then mesh
  TextureId shade_ = 0;
  std::vector<const PlayerState*> others_;  // who are on show
  Puppet puppet_;
  std::vector<Prop> props_;
  std::vector<Figure> figures_;
  std::vector<Decal> decals_;
};

}  // namespace terrapin::game
