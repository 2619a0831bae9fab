#pragma once

#include "render/game_textures.hpp"

namespace terrapin::render {

/// The meshes that a game has added for its props.
class Models {
 public:
  struct Model {
    Buffer vertices;
    Buffer indices;
    std::uint32_t index_count = 0;
    TextureId skin = 0;
  };

  Models(Gpu& gpu, GameTextures& textures) : gpu_(gpu), textures_(textures) {}

  const Model& operator[](ModelId model) const { return models_[model]; }

  /// These throw at what is not sound.
  ModelId add(const ModelMesh& mesh);
  void validate(const Frame& frame) const;

 private:
  Gpu& gpu_;
  GameTextures& textures_;
  std::vector<Model> models_;
};

}  // namespace terrapin::render
