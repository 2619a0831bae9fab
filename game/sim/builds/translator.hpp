// Between the names in files and our blocks.
#pragma once

#include "sim/builds/translation_table.hpp"
#include "sim/content.hpp"
#include "terrapin/formats/build.hpp"

namespace terrapin::game {

/// Something that we have no block for, and what took its place.
struct StandIn {
  std::string name;
  std::string block;
  std::int64_t count = 0;
};

struct Translated {
  Volume volume;
  std::vector<StandIn> stand_ins;  ///< The commonest first.
};

class Translator {
 public:
  struct Match {
    BlockId block = air;
    std::string lacking;  ///< For a stand-in: the name, without its states.
  };

  /// The content must outlive it.
  static Result<Translator> create(const Content& content);

  /// Only air gives air.
  Match match(const std::string& name) const;
  Translated to_blocks(Build build) const;
  Build to_minecraft(const Volume& volume) const;
  Rgba colour_of(BlockId block) const;

  const Content& content;
  std::vector<BlockTexture> textures;

 private:
  Translator(const Content& own, TranslationTable table);

  BlockId find(std::string_view name) const;
  BlockId nearest(Rgba colour) const;
  std::string modernise(std::string_view legacy_name) const;
  BlockId find_like(std::string_view phrase, bool is_luantis) const;

  TranslationTable table_;
  std::vector<glm::vec4> mean_colours_;                // by texture
  std::vector<std::pair<BlockId, glm::vec3>> paints_;  // with their colours in Oklab
  std::map<std::string, BlockId> by_colour_;
};

}  // namespace terrapin::game
