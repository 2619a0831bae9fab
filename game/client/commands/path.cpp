#include <map>
#include "client/commands/command.hpp"
#include "rules/creatures/habits.hpp"

namespace terrapin::game {
namespace {

constexpr int most_path_cells = 2048;  // from its start, along each axis
constexpr int most_path_expansions = 100'000;

// Loads each chunk within a box as a search first looks at it, and shows nothing beyond. So what
// the search finds does not depend on what was loaded before.
class LandOnDemand final : public BlockQuery {
 public:
  LandOnDemand(LandView& land, const Box& reach)
      : land_(land), reach_(reach & land.world().limits()) {}

  const BlockTable& blocks() const override { return land_.world().blocks(); }
  Box limits() const override { return reach_; }
  const Chunk* chunk_at(ChunkPos pos) const override {
    auto found = copies_.find(pos);
    if (found == copies_.end() && outcome) {
      outcome = land_.load(box_of(pos) & reach_, Readiness::blocks).map([&] {
        found = copies_.emplace(pos, *land_.world().chunk_at(pos)).first;
      });
    }
    return found != copies_.end() ? &found->second : nullptr;
  }

  mutable Result<> outcome;

 private:
  LandView& land_;
  Box reach_;
  mutable std::map<ChunkPos, Chunk> copies_;  // a load may move the world's own
};

// A far goal gets the first part of the way.
Result<Plan> path(Console& console, Arguments& arguments) {
  const BlockPos from = arguments.cell();
  const BlockPos to = arguments.cell();
  if (const Result<> read = arguments.done(); !read) {
    return fail(read.error());
  }
  const LandOnDemand land(console.client.land(), Box{from, from}.grown(most_path_cells));
  Pathfinder pathfinder;
  const Path& found =
      pathfinder.find(land, from, to, walking_rules(land.blocks(), 2, most_path_expansions));
  return land.outcome.map([&] {
    console.last_path = found.cells;
    const std::string length = count_of(std::ssize(found.cells), "cell");
    return Reply{found.complete() ? "Found a way of " + length
                                  : "Found no whole way; the best part has " + length,
                 {{"complete", found.complete()}, {"cells", Value::list_of(found.cells)}}};
  });
}

}  // namespace

std::span<const ClientCommand> path_commands() {
  static constexpr std::array commands{
      ClientCommand{"path", "X Y Z X Y Z", Role::guest, path, "finds a way on foot"}};
  return commands;
}

}  // namespace terrapin::game
