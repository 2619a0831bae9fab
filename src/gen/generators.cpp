#include "terrapin/gen/generators.hpp"

#include <fmt/format.h>

#include <charconv>
#include <optional>

#include "gen/roles.hpp"
#include "gen/stock.hpp"
#include "terrapin/base/hash.hpp"
#include "voxel/smooth_land.hpp"

namespace terrapin {
namespace {

template <class Integer>
std::optional<Integer> whole_number(std::string_view text) {
  Integer value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value)
                                                                  : std::nullopt;
}

bool is_stock(std::string_view name) {
  return name == "flat" || name == "caverns" || name == "overworld";
}

std::string describe(const WorldRecipe& recipe) {
  return fmt::format("{} {} with the seed {}", recipe.generator, recipe.version,
                     static_cast<std::int64_t>(recipe.seed));
}

// One of ours, which remembers what it was made from.
class StockGenerator final : public SmoothLand {
 public:
  StockGenerator(std::shared_ptr<const Generator> land, WorldRecipe recipe, BlockRoles roles,
                 std::shared_ptr<const BlockTable> table)
      : land_(std::move(land)),
        recipe_(std::move(recipe)),
        roles_(std::move(roles)),
        table_(std::move(table)) {}

  Box limits() const override { return land_->limits(); }
  void generate(ChunkPos bottom, std::span<Chunk> stack) const override {
    land_->generate(bottom, stack);
  }
  GroundMap ground(ColumnPos column) const override { return land_->ground(column); }
  void sample_far(const FarGrid& grid, std::span<FarSite> sites) const override {
    land_->sample_far(grid, sites);
  }
  void sample_relief(TilePos tile, Relief& relief) const override {
    SmoothLand::of(*land_)->sample_relief(tile, relief);
  }
  void sample_far_roughly(const FarGrid& grid, std::span<FarSite> sites) const override {
    SmoothLand::of(*land_)->sample_far_roughly(grid, sites);
  }
  void sample_climate(const FarGrid& grid, std::span<Climate> climates) const override {
    land_->sample_climate(grid, climates);
  }
  std::string_view biome_name(std::uint8_t biome) const override {
    return land_->biome_name(biome);
  }

  Result<> check_fit(const BlockTable& blocks, const WorldRecipe* saved_with) const override {
    for (const auto& [role, block] : roles_) {
      if (block >= blocks.size() || (table_ && table_->name(block) != blocks.name(block))) {
        return fail(
            ErrorKind::invalid,
            fmt::format(
                "the generator was made for another table of blocks: its role '{}' has the id {}",
                role, block));
      }
    }
    if (saved_with != nullptr && contradicts(*saved_with)) {
      return fail(
          ErrorKind::invalid,
          fmt::format(
              "the generator is {}, but the store's land is {}; make it from the file's recipe()",
              describe(recipe_), describe(*saved_with)));
    }
    return {};
  }

 private:
  bool is_smooth() const override { return SmoothLand::of(*land_) != nullptr; }

  // A game's own name for its land may stand for one of ours, and a recipe that was left at its
  // defaults does not say which it has.
  bool contradicts(const WorldRecipe& saved) const {
    if (saved.generator != recipe_.generator) {
      return is_stock(saved.generator) && saved != WorldRecipe();
    }
    return saved.version != recipe_.version ||
           (saved.seed != recipe_.seed && recipe_.generator != "flat");
  }

  std::shared_ptr<const Generator> land_;
  WorldRecipe recipe_;
  BlockRoles roles_;
  std::shared_ptr<const BlockTable> table_;
};

}  // namespace

Result<std::shared_ptr<const Generator>> gen::make_stock_generator(
    const WorldRecipe& recipe, const BlockRoles& roles, std::shared_ptr<const BlockTable> table,
    Simd simd) {
  const bool flat = recipe.generator == "flat";
  const bool caverns = recipe.generator == "caverns";
  if (!is_stock(recipe.generator)) {
    return fail(ErrorKind::not_found,
                fmt::format("unknown generator '{}'; there are overworld, caverns and flat",
                            recipe.generator));
  }
  if (recipe.version != 1) {
    return fail(
        ErrorKind::newer_version,
        fmt::format(
            "generator '{}' has no version {} in this release; a newer Terrapin may have it",
            recipe.generator, recipe.version));
  }
  const Result<gen::Roles> cast =
      gen::Roles::cast(roles, flat || caverns ? gen::Role::grass : gen::Role::leaves);
  if (!cast) {
    return fail(ErrorKind::invalid,
                fmt::format("generator '{}' {}", recipe.generator, cast.error().message));
  }
  std::shared_ptr<const Generator> land =
      flat ? make_flat(*cast) : (caverns ? make_caverns : make_overworld)(recipe.seed, *cast, simd);
  return std::make_shared<const StockGenerator>(std::move(land), recipe, roles, std::move(table));
}

Result<std::shared_ptr<const Generator>> make_generator(const WorldRecipe& recipe,
                                                        const BlockRoles& roles, Simd simd) {
  return gen::make_stock_generator(recipe, roles, nullptr, simd);
}

std::uint64_t parse_seed(std::string_view text) {
  if (const auto negative = whole_number<std::int64_t>(text)) {
    return static_cast<std::uint64_t>(*negative);
  }
  return whole_number<std::uint64_t>(text).value_or(hash_text(text));
}

}  // namespace terrapin
