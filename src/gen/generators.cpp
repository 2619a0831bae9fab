#include "terrapin/gen/generators.hpp"

#include <fmt/format.h>

#include <charconv>
#include <optional>

#include "gen/roles.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin {
namespace {

template <class Integer>
std::optional<Integer> whole_number(std::string_view text) {
  Integer value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value)
                                                                  : std::nullopt;
}

}  // namespace

Result<std::shared_ptr<const Generator>> make_generator(const WorldRecipe& recipe,
                                                        const BlockRoles& roles, Simd simd) {
  const bool flat = recipe.generator == "flat";
  const bool caverns = recipe.generator == "caverns";
  if (!flat && !caverns && recipe.generator != "overworld") {
    return fail(fmt::format("unknown generator '{}'; there are overworld, caverns and flat",
                            recipe.generator));
  }
  if (recipe.version != 1) {
    return fail(fmt::format(
        "generator '{}' has no version {} in this release; a newer Terrapin may have it",
        recipe.generator, recipe.version));
  }
  const Result<gen::Roles> cast =
      gen::Roles::cast(roles, flat || caverns ? gen::Role::grass : gen::Role::leaves);
  if (!cast) {
    return fail(fmt::format("generator '{}' {}", recipe.generator, cast.error().message));
  }
  if (caverns) {
    return gen::make_caverns(recipe.seed, *cast, simd);
  }
  return flat ? gen::make_flat(*cast) : gen::make_overworld(recipe.seed, *cast, simd);
}

std::uint64_t parse_seed(std::string_view text) {
  if (const auto negative = whole_number<std::int64_t>(text)) {
    return static_cast<std::uint64_t>(*negative);
  }
  return whole_number<std::uint64_t>(text).value_or(hash_text(text));
}

}  // namespace terrapin
