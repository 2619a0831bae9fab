// Builds on their way to a file or a screen.
#pragma once

#include "protocol/actions.hpp"
#include "protocol/reply.hpp"
#include "terrapin/content/translator.hpp"
#include "terrapin/gen/diorama.hpp"

namespace terrapin::game {

inline constexpr std::array<std::string_view, 4> build_endings{".schem", ".vox", ".glb", ".json"};
inline constexpr std::array<std::string_view, 4> landscape_names{"temperate", "alpine", "desert",
                                                                 "island"};

/// A volume with the blocks that it is made of: ours, or one for each colour of a painted model.
struct Exhibit {
  static Exhibit of(const Translator& translator, Build build);

  std::shared_ptr<const BlockTable> blocks;
  std::vector<BlockTexture> textures;
  Translated made;
};

using Extras = std::vector<std::pair<std::string_view, int>>;
/// What a diorama adds to a JSON volume.
Extras levels_of(const Diorama& diorama);

/// What is shown. With a recipe it is a diorama, and can be rerolled.
struct Subject {
  std::string name;
  Build build;
  std::optional<DioramaRecipe> recipe;
  Extras extras;

  [[nodiscard]] static Result<Subject> of(const DioramaRecipe& recipe, const Content& content);
};

Build build_of(const BlockTable& blocks, Piece piece);
/// With the signs that are in that part.
Build cut_build(Build build, const Box& part);

/// For a .json or a .schem.
[[nodiscard]] Result<> check_export_size(BlockPos size);
/// Fails unless its folder exists and it has one of the endings, or `also`.
[[nodiscard]] Result<> check_build_path(const std::filesystem::path& path,
                                        std::string_view also = {});
/// In the format that its ending names. The file is replaced whole, or left as it was.
[[nodiscard]] Result<std::vector<StandIn>> write_build(const Translator& translator, Build build,
                                                       const std::filesystem::path& path,
                                                       const Extras& extras = {});

Value list_stand_ins(std::span<const StandIn> stand_ins);
/// One line for people, with the commonest few; empty if there are none.
std::string describe(std::span<const StandIn> stand_ins, std::size_t most_named);

}  // namespace terrapin::game
