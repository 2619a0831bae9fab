#pragma once

#include "terrapin/gen/generators.hpp"

namespace terrapin::gen {

/// BlockRoles, looked up once.
struct Roles {
  BlockId stone = air;
  BlockId soil = air;
  BlockId grass = air;
  BlockId sand = air;
  BlockId gravel = air;
  BlockId snow = air;
  BlockId water = air;
  BlockId boulder = air;
  BlockId crystal = air;
  BlockId broadleaf_log = air;
  BlockId broadleaf_leaves = air;
  BlockId conifer_log = air;
  BlockId conifer_leaves = air;
};

std::shared_ptr<const Generator> make_flat(const Roles& roles);
std::shared_ptr<const Generator> make_overworld(std::uint64_t seed, const Roles& roles, Simd simd);

}  // namespace terrapin::gen
