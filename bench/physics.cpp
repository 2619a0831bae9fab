// A jittered lattice of spheres drops into a box, and is timed once it has become a pile.
#include <glm/geometric.hpp>

#include "bench.hpp"
#include "piles.hpp"
#include "single_player.hpp"
#include "terrapin/base/hash.hpp"
#include "terrapin/physics/spheres.hpp"

namespace terrapin::bench {
namespace {

constexpr int settling_steps = 900;
constexpr int timed_steps = 300;
constexpr int side = 16;
constexpr double pitch = 1.2;

// Larger piles are wider, and as deep.
struct Scene {
  Scene(int east, int south) : size(20 * east, 24, 20 * south) {
    Dice dice(1);
    for_each_cell({{0, 0, 0}, {side * east - 1, side - 1, side * south - 1}}, [&](BlockPos p) {
      glm::dvec3 centre = (corner_of(p) + 0.5) * pitch + 0.4 * glm::dvec3(east, 1, south);
      for (int axis = 0; axis < 3; ++axis) {
        centre[axis] += 0.16 * (dice.unit() - 0.5);
      }
      centres.push_back(centre);
    });
  }

  glm::ivec3 size;
  std::vector<glm::dvec3> centres;
};

class OurPile final : public Pile {
 public:
  OurPile(const Scene& scene, bool sleep) : spheres({.sleep = sleep}) {
    World& world = world_of(game_);
    const Box inside{{0, 0, 0}, {scene.size.x - 1, scene.size.y, scene.size.z - 1}};
    must(world.load(inside.grown(2), Readiness::blocks));
    must(world.edit().fill(inside.grown(1), game_.client->content().roles.at("stone")));
    must(world.edit().fill(inside, air));
    for (const glm::dvec3& centre : scene.centres) {
      ids_.push_back(must(
          spheres.add({centre,
                       {},
                       pile_radius,
                       {.friction = pile_friction, .bounce = 0, .rolling = sleep ? 0.02F : 0}})));
    }
  }

  void step() override { spheres.step(world_of(game_), pile_step_seconds); }
  std::vector<glm::dvec3> centres() const override {
    std::vector<glm::dvec3> found(ids_.size());
    std::ranges::transform(ids_, found.begin(),
                           [&](SphereId id) { return spheres.get(id)->position; });
    return found;
  }

  Spheres spheres;

 private:
  game::SinglePlayer game_ = must(game::SinglePlayer::open({.generator = "flat"}));
  std::vector<SphereId> ids_;
};

// Between any two, or with the box.
double worst_overlap_mm(std::vector<glm::dvec3> centres, const glm::dvec3& size) {
  std::ranges::sort(centres, {}, [](const glm::dvec3& p) { return p.x; });
  double worst = 0;
  for (std::size_t i = 0; i < centres.size(); ++i) {
    const glm::dvec3& p = centres[i];
    worst = std::max(worst, pile_radius - std::min({p.x, p.y, p.z, size.x - p.x, size.z - p.z}));
    for (std::size_t j = i + 1; j < centres.size() && centres[j].x < p.x + 2 * pile_radius; ++j) {
      worst = std::max(worst, 2 * pile_radius - glm::distance(p, centres[j]));
    }
  }
  return 1000 * worst;
}

struct Trial {
  const char* name;
  Pile& pile;
  const Scene& scene;
  std::vector<double> times;
  double overlap_mm = 0;

  double ms() const { return 1000 * percentile(times, 0.5); }
};

}  // namespace

void physics() {
  const Scene small(1, 1);
  const Scene large(5, 2);
  OurPile ours(small, false);
  const std::unique_ptr<Pile> bullet = make_bullet_pile(small.centres, small.size);
  OurPile wide(large, false);
  OurPile sleepy(small, true);
  std::array trials{Trial{"ours", ours, small}, Trial{"Bullet", *bullet, small},
                    Trial{"ours", wide, large}, Trial{"ours, with sleep", sleepy, small}};
  int steps_to_sleep = 0;
  for (; steps_to_sleep < 20 * settling_steps && sleepy.spheres.awake_count() > 0;
       ++steps_to_sleep) {
    sleepy.step();
  }
  // They take turns, so that a busy machine slows them alike.
  constexpr int turn = 30;
  for (int step = 0; step < settling_steps + timed_steps; step += turn) {
    for (Trial& trial : trials) {
      for (int i = 0; i < turn; ++i) {
        trial.times.push_back(seconds_for([&] { trial.pile.step(); }));
      }
      if (step < settling_steps) {
        trial.times.clear();
      } else {
        trial.overlap_mm =
            std::max(trial.overlap_mm, worst_overlap_mm(trial.pile.centres(), trial.scene.size));
      }
    }
  }
  fmt::print("{:<18}{:>8}{:>11}{:>14}{:>12}\n", "", "spheres", "ms a step", "ns a sphere",
             "overlap mm");
  for (const Trial& trial : trials) {
    const std::size_t count = trial.scene.centres.size();
    fmt::print("{:<18}{:>8}{:>11.4f}{:>14.0f}{:>12.1f}\n", trial.name, count, trial.ms(),
               1e6 * trial.ms() / static_cast<double>(count), trial.overlap_mm);
  }
  fmt::print(
      R"({{"benchmark": "physics", "ms": {:.2f}, "bullet_ms": {:.2f}, "ratio": {:.1f}, "overlap_mm": {:.1f}, "bullet_overlap_mm": {:.1f}, "ms_for_40960": {:.1f}, "asleep_ms": {:.4f}, "seconds_to_sleep": {:.1f}}})"
      "\n",
      trials[0].ms(), trials[1].ms(), trials[1].ms() / trials[0].ms(), trials[0].overlap_mm,
      trials[1].overlap_mm, trials[2].ms(), trials[3].ms(), steps_to_sleep / 120.0);
}

}  // namespace terrapin::bench
