// A server's load: bodies that walk over the overworld in real time, each holding the land around
// it, editing, and leaving water to flow.
#include <malloc.h>
#include <unistd.h>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <numeric>
#include <thread>

#include "bench.hpp"
#include "platform/memory.hpp"
#include "terrapin/base/angle.hpp"
#include "terrapin/base/hash.hpp"
#include "terrapin/base/spelling.hpp"
#include "terrapin/content/content.hpp"
#include "terrapin/physics/body.hpp"

namespace terrapin::bench {
namespace {

constexpr int ticks_a_second = Content::steps_per_second;
constexpr int body_steps_a_tick = 6;
constexpr int half_map_metres = 4000;
constexpr int held_metres = 32;
constexpr int seconds_a_spring = 4;
// They cross the sea as fast as land, so that it is no lighter a load.
constexpr Gait walker_gait{.walk_speed = 4.5, .swim_speed = 4.5};

struct Walker {
  Box surroundings() const {
    return Box{cell_of(body.position), cell_of(body.position)}.grown(held_metres);
  }

  Body body;
  AreaId area = 0;
  int goal_degrees = 0;
  int heading_degrees = 0;
  int detour_steps = 0;
  bool is_swimming = false;
  bool saw_flow = false;  // in this second
  std::optional<BlockPos> spring;
};

class Crowd {
 public:
  Crowd(const Content& content, const std::filesystem::path& path, int count)
      : file_(must(WorldFile::open(path, content.blocks, {.seed = 1}))),
        world_(must(must(content.dimensions(file_)).open(WorldFile::first_dimension))),
        water_(must(content.blocks->find("water"))),
        planks_(must(content.blocks->find("oak_planks"))),
        walkers_(count) {
    for (Walker& walker : walkers_) {
      BlockPos p{dice_.between(-half_map_metres, half_map_metres), 0,
                 dice_.between(-half_map_metres, half_map_metres)};
      p.y =
          std::max<int>(world_->generator().ground(column_of(p)).height[local_of(p).index()], -1) +
          1;
      walker.body.position = corner_of(p) + glm::dvec3(0.5, 0, 0.5);
      walker.heading_degrees = walker.goal_degrees = dice_.between(0, 359);
      walker.area = must(world_->hold_area({walker.surroundings()}));
    }
    must(world_->settle());
    for (Walker& walker : walkers_) {
      walker.body.position = find_room(*world_, walker.body, 16).value_or(walker.body.position);
      starts_.push_back(walker.body.position);
    }
    world_->listen_to_edits([this](Cause cause, std::span<const ChunkChange> changes) {
      walkers_[changes.front().origin.author - 1].saw_flow |= cause == Cause::process;
    });
    world_->listen_to_chunks([this](ChunkPos pos, Presence presence) {
      columns_loaded +=
          presence == Presence::loaded && pos.y == chunk_of(world_->limits().max).y ? 1 : 0;
    });
  }

  void tick(int number) {
    for (int i = 0; i < std::ssize(walkers_); ++i) {
      Walker& walker = walkers_[i];
      walk(walker);
      must(world_->move_area(walker.area, walker.surroundings()));
      if ((number + i) % ticks_a_second == 0) {
        seconds_with_flow += std::exchange(walker.saw_flow, false) ? 1 : 0;
        edits += edit(walker, i + 1, (number + i) / ticks_a_second % seconds_a_spring == 0) ? 1 : 0;
      }
    }
    world_->step_areas();
    must(world_->update());
  }

  double mean_metres_from_start() const {
    double sum = 0;
    for (std::size_t i = 0; i < walkers_.size(); ++i) {
      sum += glm::distance(walkers_[i].body.position, starts_[i]);
    }
    return sum / static_cast<double>(walkers_.size());
  }
  std::int64_t chunks() const { return world_->stats().chunks; }
  void save() { must(file_->save()); }

  double metres = 0;
  int edits = 0;
  int seconds_with_flow = 0;
  int columns_loaded = 0;

 private:
  // What it runs into, it turns away from for a second or two.
  void walk(Walker& walker) {
    Body& body = walker.body;
    const glm::dvec3 before = body.position;
    if (std::max(std::abs(before.x), std::abs(before.z)) > half_map_metres) {
      walker.goal_degrees = static_cast<int>(glm::degrees(std::atan2(-before.x, before.z)));
    }
    for (int step = 0; step < body_steps_a_tick; ++step) {
      walker.heading_degrees =
          --walker.detour_steps > 0 ? walker.heading_degrees : walker.goal_degrees;
      const glm::dvec3 way = look_direction(walker.heading_degrees, 0);
      const StepReport report = step_body(*world_, body, {way.x, way.z, walker.is_swimming},
                                          walker_gait, 1.0 / (ticks_a_second * body_steps_a_tick));
      walker.is_swimming = report.swimming;
      if (report.bumped) {
        walker.heading_degrees += dice_.between(60, 300);
        walker.detour_steps = dice_.between(120, 240);
        walker.goal_degrees += dice_.between(-10, 10);
        body.velocity = look_direction(walker.heading_degrees, 0) * walker_gait.walk_speed +
                        glm::dvec3(0, body.velocity.y, 0);
      }
    }
    metres += std::hypot(body.position.x - before.x, body.position.z - before.z);
  }

  // It moves its spring up to where it is; or else it digs or places a block behind it.
  bool edit(Walker& walker, AuthorId author, bool moves_spring) {
    const BlockPos behind =
        cell_of(walker.body.position - 3.0 * look_direction(walker.heading_degrees, 0));
    const BlockPos cell = behind + BlockPos{0, moves_spring ? 3 : -1, 0};
    const BlockId there = world_->cell_at(cell).block;
    const BlockId block = moves_spring && there != water_   ? water_
                          : there == air || there == water_ ? planks_
                                                            : air;
    Edit edit = world_->transaction({author});
    if (moves_spring && walker.spring) {
      std::ignore = edit.set(*walker.spring, air);  // after a long fall it is out of reach
    }
    walker.spring = moves_spring ? cell : walker.spring;
    return edit.set(cell, block) == 1 && edit.commit();
  }

  std::shared_ptr<WorldFile> file_;
  std::unique_ptr<World> world_;
  BlockId water_;
  BlockId planks_;
  Dice dice_{1};
  std::vector<Walker> walkers_;
  std::vector<glm::dvec3> starts_;
};

struct CrowdFigures {
  std::string peaks() const {
    std::vector<std::string> texts(peak_mib.size());
    std::ranges::transform(peak_mib, texts.begin(), [](int mib) { return std::to_string(mib); });
    return join(texts);
  }

  double mean_ms = 0;
  double p99_ms = 0;
  double share_walked = 0;
  double share_edited = 0;
  std::vector<int> peak_mib;  // of each minute
};

CrowdFigures run_crowd(const Content& content, int count, int minutes) {
  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / fmt::format("terrapin-areas-{}", getpid());
  malloc_trim(0);  // so that what ran before does not count
  auto crowd = std::make_unique<Crowd>(content, path, count);
  const int seconds = 60 * minutes;
  CrowdFigures figures{.peak_mib = std::vector<int>(minutes)};
  std::vector<double> times;
  const auto start = std::chrono::steady_clock::now();
  for (int tick = 0; tick < seconds * ticks_a_second; ++tick) {
    std::this_thread::sleep_until(start + tick * std::chrono::milliseconds(1000 / ticks_a_second));
    times.push_back(1000 * seconds_for([&] { crowd->tick(tick); }));
    int& peak = figures.peak_mib[tick / (60 * ticks_a_second)];
    peak = std::max(peak, static_cast<int>(game::resident_bytes() >> 20));
    if ((tick + 1) % (60 * ticks_a_second) == 0) {
      fmt::print(
          "{} bodies, minute {}: {} chunks held, in a heap of {} MiB; {} MiB resident at most\n",
          count, (tick + 1) / (60 * ticks_a_second), crowd->chunks(),
          (mallinfo2().uordblks + mallinfo2().hblkhd) >> 20, peak);
    }
  }
  crowd->save();
  const double body_seconds = 1.0 * count * seconds;
  figures.mean_ms = std::reduce(times.begin(), times.end()) / static_cast<double>(times.size());
  figures.p99_ms = percentile(times, 0.99);
  figures.share_walked = crowd->metres / (body_seconds * walker_gait.walk_speed);
  figures.share_edited = crowd->edits / body_seconds;
  fmt::print(
      "{} bodies for {} s: a tick takes {:.2f} ms on average, {:.2f} at the 99th percentile and "
      "{:.1f} at worst\n"
      "  {:.1f}% of the metres walked, ending {:.0f} m from the start; {:.1f}% of the edits made; "
      "their water moved in {:.0f}% of the seconds\n"
      "  {} columns loaded a second; a file of {:.1f} MiB\n",
      count, seconds, figures.mean_ms, figures.p99_ms, percentile(times, 1),
      100 * figures.share_walked, crowd->mean_metres_from_start(), 100 * figures.share_edited,
      100 * crowd->seconds_with_flow / body_seconds, crowd->columns_loaded / seconds,
      static_cast<double>(std::filesystem::file_size(path)) / (1 << 20));
  std::fflush(stdout);
  crowd.reset();
  std::filesystem::remove(path);
  return figures;
}

}  // namespace

void areas() {
  constexpr double least_share = 0.95;
  const Content content = must(Content::load());
  const CrowdFigures few = run_crowd(content, 50, 1);
  const CrowdFigures many = run_crowd(content, 500, 5);
  const double walked = std::min(few.share_walked, many.share_walked);
  const double edited = std::min(few.share_edited, many.share_edited);
  if (std::min(walked, edited) < least_share) {
    throw std::runtime_error(
        "the run does not count: under 95% of the metres were walked, or of the edits made");
  }
  fmt::print(
      R"({{"benchmark": "areas", "tick_ms_50": {:.2f}, "tick_ms_500": {:.2f}, "tick_p99_ms": {:.2f}, "growth": {:.1f}, "peak_mib": {}, "peak_mib_by_minute": [{}], "share_walked": {:.3f}, "share_edited": {:.3f}}})"
      "\n",
      few.mean_ms, many.mean_ms, many.p99_ms, many.mean_ms / few.mean_ms,
      std::ranges::max(many.peak_mib), many.peaks(), walked, edited);
}

}  // namespace terrapin::bench
