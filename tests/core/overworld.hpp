// The overworld with a block of its own for every role, straight from the generator.
#pragma once

#include <map>

#include "support/check.hpp"
#include "terrapin/gen/generators.hpp"

namespace terrapin::test {

class Land {
 public:
  explicit Land(std::uint64_t seed, Simd simd = Simd::best) {
    BlockRoles roles;
    for (const std::string_view role : role_names()) {
      roles.emplace(role, names_.size());
      names_.push_back(role);
    }
    generator = must(make_generator({seed}, roles, simd));
  }

  std::string_view role(BlockId block) const { return names_[block]; }
  const std::vector<Chunk>& column(ColumnPos pos) {
    std::vector<Chunk>& stack = columns_[pos];
    if (stack.empty()) {
      stack.resize(32);
      generator->generate({pos.x, -8, pos.z}, stack);
    }
    return stack;
  }
  std::string_view at(BlockPos p) {
    return role(column(column_of(p))[chunk_of(p).y + 8].get(local_of(p)));
  }
  std::vector<FarSite> far(const FarGrid& grid) const {
    std::vector<FarSite> sites(grid.count * grid.count);
    generator->sample_far(grid, sites);
    return sites;
  }

  /// The top ground cell at the corner of the first column, of some scattered far and wide, whose
  /// ground passes a test.
  template <class Test>
  BlockPos find(Test test) const {
    for (int i = 0; i < 20'000; ++i) {
      const ColumnPos pos{(i * 37 % 301 - 150) * 3, (i * 53 % 293 - 146) * 3};
      if (const GroundMap map = generator->ground(pos); test(map)) {
        return {pos.x * chunk_size, map.height[0], pos.z * chunk_size};
      }
    }
    throw std::runtime_error("the land has no such place");
  }
  BlockPos find_biome(std::string_view name) const {
    return find([&](const GroundMap& map) { return generator->biome_name(map.biome[0]) == name; });
  }

  std::shared_ptr<const Generator> generator;

 private:
  std::vector<std::string_view> names_{"air"};
  std::map<ColumnPos, std::vector<Chunk>> columns_;
};

}  // namespace terrapin::test
