// Between the names in other tools' files and the content's blocks.
//
//   const Translator translator = must(Translator::create(content));
//   const Translated house = translator.to_blocks(must(read_build("house.schem")));
//
// A value that is cheap to copy; any thread may read one.
#pragma once

#include "terrapin/content/content.hpp"
#include "terrapin/formats/build.hpp"

namespace terrapin {

/// Something that the content has no block for, and what took its place.
struct StandIn {
  std::string name{};
  std::string block{};
  std::int64_t count = 0;
};

struct Translated {
  Volume volume{};
  std::vector<StandIn> stand_ins{};  ///< The commonest first.
  std::vector<SignText> signs{};
};

class Translator {
 public:
  struct Match {
    BlockId block = air;
    std::string lacking{};  ///< For a stand-in: the name, without its states.
  };

  [[nodiscard]] static Result<Translator> create(const Content& content);

  /// For any name that a Build may have. Only air gives air. Later releases may match better.
  Match match(const std::string& name) const;
  /// These two throw std::invalid_argument for a volume whose size, cells and names disagree.
  Translated to_blocks(Build build) const;
  /// For `encode_schem`, under the names of Minecraft 1.20.1.
  Build to_minecraft(const Volume& volume) const;
  /// Our blocks that it lacks, and what `to_minecraft` gives for them.
  std::vector<StandIn> list_minecraft_stand_ins(const Volume& volume) const;
  /// The mean of its painted texture.
  Rgba colour_of(BlockId block) const;

  const Content& content() const;
  /// The content's, as they were painted for `colour_of`.
  const std::vector<BlockTexture>& textures() const;

 private:
  class Matcher;
  explicit Translator(std::shared_ptr<const Matcher> matcher);

  std::shared_ptr<const Matcher> matcher_;
};

/// By a quarter, clockwise as seen from above, with each block's facing or axis.
Volume turn_blocks(const BlockTable& blocks, const Volume& volume);
/// Along x, y or z, which are 0, 1 and 2: with each block's facing, hinge or half.
Volume mirror_blocks(const BlockTable& blocks, const Volume& volume, int axis);
BlockId mirror_block(const BlockTable& blocks, BlockId block, int axis);

}  // namespace terrapin
