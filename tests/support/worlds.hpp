// Blocks, worlds and stand-ins for tests of the engine, which know nothing of the game's.
#pragma once

#include <deque>
#include <map>

#include "support/check.hpp"
#include "terrapin/base/hash.hpp"
#include "terrapin/gen/generators.hpp"
#include "terrapin/world/world.hpp"

namespace terrapin::test {

/// stone, dirt, grass, sand, gravel, snow, boulder, log (with an axis), glass, leaves and water
/// (dimming 1), murk (dimming 3), lamp (opaque: 15, 9, 3) and wisp (unseen: 0, 7, 12).
std::shared_ptr<const BlockTable> blocks();
BlockId block(std::string_view name);
BlockId any_block(Dice& dice);
BlockPos any_cell(Dice& dice, const Box& box);
/// At most `most_cells` long each way.
Box any_box(Dice& dice, const Box& within, int most_cells);

std::shared_ptr<const Generator> generator(const std::string& name, std::uint64_t seed = 1,
                                           Simd simd = Simd::best);

/// Jobs run inline, unless a runner is given.
WorldConfig config(const std::string& generator_name = "flat",
                   std::shared_ptr<JobRunner> jobs = make_inline_runner());

/// Loads the box, and fills it.
std::int64_t fill(World& world, const Box& box, std::string_view name);
inline std::int64_t put(World& world, BlockPos pos, std::string_view name) {
  return fill(world, {pos, pos}, name);
}
Light light(World& world, BlockPos pos);
Viewer viewer_at(const glm::dvec3& eye, double view_metres = 32);

/// Holds jobs back until the test runs them.
class ManualRunner final : public JobRunner {
 public:
  void submit(Job& job, Urgency urgency) override;
  void run_all();
  /// Each with an even chance, in any order.
  void run_some(Dice& dice);

  bool stalled = false;
  std::deque<Job*> waiting;
};

/// Keeps each mesh's bytes.
class MemorySink final : public MeshSink {
 public:
  std::optional<MeshHandle> add(const PackedMesh& mesh) override;
  void remove(MeshHandle mesh) override;

  std::map<MeshHandle, std::string> meshes;
  MeshHandle added = 0;
  std::size_t bytes = 0;
  std::size_t budget_bytes = ~std::size_t{0};
};

}  // namespace terrapin::test
