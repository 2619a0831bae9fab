// Builds in other tools' files: MagicaVoxel .vox, Sponge .schem, .litematic, structure .nbt, legacy
// .schematic, Bedrock .mcstructure, Luanti .mts and .we, and the JSON volume. Nothing is mirrored.
// Any thread may call.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "terrapin/mesh/block_texture.hpp"
#include "terrapin/voxel/volume.hpp"

namespace terrapin {

/// A sign's cell, and its lines in UTF-8 with line feeds between.
using SignText = std::pair<BlockPos, std::string>;

/// What a colour is made of.
enum class Finish : std::uint8_t { plain, clear, glowing };

/// Cells under the names that their file has for them. What those mean is for the game to say:
///
///   oak_stairs[facing=east]              a block table's own
///   minecraft:oak_stairs[facing=east]    or any other namespace of that game's
///   legacy:53[data=2]                    its numbers before 1.13
///   legacy:wool[color=red]               its names of then, with their properties or their data
///   bedrock:oak_stairs[weirdo_direction=2]
///   luanti:stairs:stair_wood[param2=1]
///   #ff8800                              a colour, in sRGB
struct Build {
  /// Beyond these and Volume::most_cells a file is refused, before the memory is taken.
  static constexpr std::size_t most_bytes = std::size_t{1} << 29;  ///< Packed or unpacked.
  static constexpr int most_nesting = 256;

  /// With the names of a table's blocks; untouched cells become air. It, `counts` and `encode_json`
  /// throw std::invalid_argument for a volume whose size, cells and names disagree.
  static Build of(const BlockTable& blocks, Volume volume);

  /// How many cells each name has.
  std::vector<std::int64_t> counts() const;
  Finish finish_of(std::size_t index) const {
    return index < finishes.size() ? finishes[index] : Finish::plain;
  }

  Volume volume;  ///< Of indices into the palette. Every kind of nothing is 0.
  std::vector<std::string> palette{"air"};
  std::string_view format{};  ///< What it was read from, such as "litematic".
  std::vector<SignText> signs{};
  std::vector<Finish> finishes{};  ///< By the palette's index; it may be shorter.
  int data_version = 0;  ///< Of the Minecraft whose names these are; 0 if it is not known.
};

/// The format is told by the content.
[[nodiscard]] Result<Build> parse_build(std::string_view bytes);
[[nodiscard]] Result<Build> read_build(const std::filesystem::path& path);

/// Nothing unless it is `#rrggbb`.
std::optional<Rgba> parse_colour(std::string_view name);
std::string colour_name(Rgba colour);

// Each of these gives a file's bytes.

/// `extras` become further keys.
std::string encode_json(const Build& build,
                        std::span<const std::pair<std::string_view, int>> extras = {});
/// Its names must be colours. Of more than 255, the rarest give way to the nearest others.
[[nodiscard]] Result<std::string> encode_vox(const Build& build);
/// Sponge version 2, so its names should be Minecraft's: of 1.20.1, unless it has a data version.
/// `original`, of the same size, rides along unseen by other tools, and is what `parse_build` gives
/// back while the blocks are unchanged.
[[nodiscard]] Result<std::string> encode_schem(const Build& build, const Build* original = nullptr);
/// Binary glTF, a metre to a cell, standing on the middle of its underside. A block whose texture
/// is not given has its plain colour.
[[nodiscard]] Result<std::string> encode_glb(const Volume& volume, const BlockTable& blocks,
                                             std::span<const BlockTexture> textures);

}  // namespace terrapin
