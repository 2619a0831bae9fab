#pragma once

#include "terrapin/gen/generators.hpp"

namespace terrapin::gen {

/// `make_generator`, for roles that are known to be those of `table`; null if that is not known.
[[nodiscard]] Result<std::shared_ptr<const Generator>> make_stock_generator(
    const WorldRecipe& recipe, const BlockRoles& roles, std::shared_ptr<const BlockTable> table,
    Simd simd);

}  // namespace terrapin::gen
