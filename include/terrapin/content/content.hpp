// The game's blocks, textures and rules, for any program: link terrapin::content, which needs
// neither SDL nor Vulkan.
//
//   const Content content = must(Content::load());
//   World world(must(content.world_config({.seed = 7})));
//
// A value that is cheap to copy; any thread may read one.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "terrapin/gen/generators.hpp"
#include "terrapin/mesh/block_texture.hpp"
#include "terrapin/world/dimensions.hpp"

namespace terrapin {

/// What a block sounds like.
enum class SoundMaterial : std::uint8_t { stone, wood, grit, soft, glass };

class Content {
 public:
  /// How often the rules expect the processes to step.
  static constexpr int steps_per_second = 20;

  /// The stock blocks, with each pack, a folder or a zip, laid over them in turn; docs/blocks.md
  /// describes packs. A mistake in one is named with its file and line. Later releases add blocks,
  /// so keep names and not ids.
  [[nodiscard]] static Result<Content> load(std::span<const std::filesystem::path> packs = {});

  /// By FaceLook::texture, for RendererConfig or `encode_glb`. Each call paints them anew.
  std::vector<BlockTexture> paint_textures() const;
  /// Just one of them; an empty one if there is no such.
  BlockTexture paint_texture(std::uint16_t index) const;

  /// The blocks, the recipe's land and the rules. Add a store, if the edits are to last.
  [[nodiscard]] Result<WorldConfig> world_config(const WorldRecipe& recipe,
                                                 Simd simd = Simd::best) const;
  /// The game's two in a file: `overworld` and `caverns`. Null `jobs` gives each world its own.
  [[nodiscard]] Result<Dimensions> dimensions(std::shared_ptr<WorldFile> file,
                                              std::shared_ptr<JobRunner> jobs = {},
                                              Simd simd = Simd::best) const;

  std::shared_ptr<const BlockTable> blocks{};
  BlockRoles roles{};
  ProcessRules rules{};
  std::vector<bool> is_ground{};        ///< By BlockId: land, as against what grows or is built.
  std::vector<SoundMaterial> sounds{};  ///< By BlockId.
  std::vector<BlockId> hotbar{};        ///< The nine that a new player holds.

 private:
  struct Recipes;
  std::shared_ptr<const Recipes> recipes_;
};

/// The bytes of each .toml and .png that `load` reads from a pack, by its path: for sending it.
/// Of another game's pack, the pictures that it becomes.
[[nodiscard]] Result<std::map<std::string, std::string>> read_pack_files(
    const std::filesystem::path& pack);

/// The colours of grass, leaves and water by a land's climate, for Renderer::set_tints.
TintSource climate_tints(std::shared_ptr<const Generator> generator);

}  // namespace terrapin
