#include <algorithm>

#include "gen/roles.hpp"

namespace terrapin::gen {
namespace {

class Flat final : public Generator {
 public:
  explicit Flat(const Roles& roles)
      : site_{-1, 4, roles[Role::grass], roles[Role::soil], roles[Role::stone]},
        stone_(roles[Role::stone]) {
    DenseCells cells;
    cells.fill(roles[Role::stone]);
    std::fill(cells.end() - 4 * chunk_area, cells.end(), roles[Role::soil]);
    std::fill(cells.end() - chunk_area, cells.end(), roles[Role::grass]);
    turf_ = Chunk(cells);
  }

  void generate(ChunkPos bottom, std::span<Chunk> stack) const override {
    for (int i = 0; i < std::ssize(stack) && bottom.y + i < 0; ++i) {
      stack[i] = bottom.y + i == -1 ? turf_ : stone_;
    }
  }

  GroundMap ground(ColumnPos /*column*/) const override {
    GroundMap map;
    map.height.fill(-1);
    return map;
  }

  void sample_far(const FarGrid& /*grid*/, std::span<FarSite> sites) const override {
    std::ranges::fill(sites, site_);
  }

 private:
  FarSite site_;
  Chunk stone_;
  Chunk turf_;
};

}  // namespace

std::shared_ptr<const Generator> make_flat(const Roles& roles) {
  return std::make_shared<Flat>(roles);
}

}  // namespace terrapin::gen
