#include "terrapin/content/content.hpp"

#include "content/block_file.hpp"
#include "content/paint/painter.hpp"
#include "gen/stock.hpp"

namespace terrapin {

struct Content::Recipes {
  std::vector<content::TextureRecipe> textures;
};

Result<Content> Content::load(std::span<const std::filesystem::path> packs) {
  Result<content::BlockFile> file = content::BlockFile::read(packs);
  if (!file) {
    return fail(file.error());
  }
  file->content.recipes_ = std::make_shared<const Recipes>(Recipes{std::move(file->textures)});
  return std::move(file->content);
}

std::vector<BlockTexture> Content::paint_textures() const {
  return recipes_ ? content::paint_textures(recipes_->textures) : std::vector<BlockTexture>();
}

BlockTexture Content::paint_texture(std::uint16_t index) const {
  return recipes_ && index < recipes_->textures.size()
             ? content::paint_texture(recipes_->textures, index)
             : BlockTexture();
}

Result<WorldConfig> Content::world_config(const WorldRecipe& recipe, Simd simd) const {
  const auto generator = gen::make_stock_generator(recipe, roles, blocks, simd);
  const auto processes = Processes::create(blocks, rules, recipe.seed);
  if (!generator || !processes) {
    return fail(generator ? processes.error() : generator.error());
  }
  return WorldConfig{
      .blocks = blocks, .generator = *generator, .simd = simd, .processes = *processes};
}

Result<Dimensions> Content::dimensions(std::shared_ptr<WorldFile> file,
                                       std::shared_ptr<JobRunner> jobs, Simd simd) const {
  if (!file) {
    return fail(ErrorKind::invalid, "dimensions need a world file");
  }
  const auto make = [roles = roles, blocks = blocks, simd](const WorldRecipe& recipe) {
    return gen::make_stock_generator(recipe, roles, blocks, simd);
  };
  Dimensions all(std::move(file), {.blocks = blocks, .jobs = std::move(jobs), .simd = simd}, rules);
  const Result<> added =
      all.add({std::string(WorldFile::first_dimension), "overworld", 1, make}).and_then([&] {
        return all.add({"caverns", "caverns", 1, make, Vault{}});
      });
  if (!added) {
    return fail(added.error());
  }
  return all;
}

}  // namespace terrapin
