// Drawing off screen with the 16 km view, from 70 m above three spawns: turning, and then flying.
#include <thread>

#include "bench.hpp"
#include "client/scene/view.hpp"
#include "protocol/reply.hpp"
#include "single_player.hpp"

namespace terrapin::bench {
namespace {

constexpr int frames_a_circle = 36;
constexpr std::array seeds{"1", "2", "3"};
constexpr double flight_seconds = 6;
constexpr double flight_speed = 50;

class Viewpoint {
 public:
  Viewpoint(const char* seed, const game::Settings& settings)
      : game_(must(game::SinglePlayer::open({.seed = seed, .settings = settings}))),
        client_(*game_.client),
        renderer_(must(game::attach_renderer(client_))) {
    teleport(game_.player(), game_.player().body.position + glm::dvec3(0, 70, 0));
    client_.receive();
    look_out(client_, aspect());
    must(client_.land().settle());
    must(renderer_->capture(frame_at(0)));
  }

  const std::string& device_name() const { return renderer_->device_name(); }

  // A quick GPU goes round again, until it has taken long enough to be timed.
  double turning_rate() {
    int frames = 0;
    double elapsed = 0;
    for (; elapsed < 1; frames += frames_a_circle) {
      elapsed += seconds_for([&] {
        for (int step = 1; step < frames_a_circle; ++step) {
          must(renderer_->present(frame_at(step)));
        }
        must(renderer_->time_passes(frame_at(0)));  // waits for them all
      });
    }
    return frames / elapsed;
  }

  // In real time, with the game's ticks, and with the land streaming in on the same cores.
  double flying_rate() {
    client_.look(110, -10);
    set_flying(game_.player(), true);
    const glm::dvec3 start = game_.player().body.position;
    int frames = 0;
    double elapsed = 0;
    for (int ticks = 0; elapsed < flight_seconds; ++frames) {
      elapsed += seconds_for([&] {
        const game::Input input = follow_ground(game_);
        for (; ticks < elapsed * game::ticks_per_second; ++ticks) {
          client_.hold(input);
          must(client_.tick());
        }
        must(renderer_->present(next_frame()));
      });
    }
    if (glm::distance(start, game_.player().body.position) < flight_speed * elapsed / 2) {
      fmt::print("The flight was held up: it waited for land, or met a hill.\n");
    }
    return frames / elapsed;
  }

  // Timestamps hold the GPU up, so the passes get a circle of their own.
  void add_pass_times(std::vector<PassTime>& sums) {
    for (int step = 0; step < frames_a_circle; step += 3) {
      const std::vector<PassTime> timed = must(renderer_->time_passes(frame_at(step)));
      sums.resize(timed.size());
      for (std::size_t i = 0; i < timed.size(); ++i) {
        sums[i] = {timed[i].name, sums[i].seconds + timed[i].seconds * 3 / frames_a_circle};
      }
    }
  }

  // The mean of a frame to each quarter.
  FrameWork work() {
    FrameWork sum;
    for (int quarter = 0; quarter < 4; ++quarter) {
      const FrameWork own = must(renderer_->count_work(frame_at(quarter * frames_a_circle / 4)));
      sum = {sum.triangles + own.triangles, sum.draws + own.draws, sum.fragments + own.fragments};
    }
    return {sum.triangles / 4, sum.draws / 4, sum.fragments / 4};
  }

 private:
  double aspect() const {
    return static_cast<double>(client_.preferences.width) / client_.preferences.height;
  }
  Frame next_frame() {
    const Camera camera = look_out(client_, aspect());
    must(client_.update_land());
    return game::compose_frame(client_, camera, client_.land().draw_list(),
                               client_.preferences.width, client_.preferences.height);
  }
  Frame frame_at(int step) {
    client_.look(360.0 * step / frames_a_circle, -10);
    return next_frame();
  }

  game::SinglePlayer game_;
  game::Client& client_;
  std::unique_ptr<Renderer> renderer_;
};

game::Settings settings_for(std::string_view size, std::string_view quality) {
  game::Settings settings;
  must(settings.set("size", size));
  must(settings.set("quality", quality));
  settings.rules.fly_speed = flight_speed;
  return settings;
}

FrameWork count_work() {
  fmt::print("\nA frame at medium, 1920x1080\n{:>6}{:>12}{:>9}{:>12}\n", "seed", "triangles",
             "draws", "fragments");
  FrameWork mean;
  for (const char* seed : seeds) {
    const FrameWork own = Viewpoint(seed, settings_for("1920x1080", "medium")).work();
    fmt::print("{:>6}{:>12}{:>9}{:>12}\n", seed, own.triangles, own.draws, own.fragments);
    const auto count = std::ssize(seeds);
    mean = {mean.triangles + own.triangles / count, mean.draws + own.draws / count,
            mean.fragments + own.fragments / count};
  }
  return mean;
}

}  // namespace

void frame(std::string_view size, std::string_view quality) {
  const game::Settings settings = settings_for(size, quality);
  std::vector<PassTime> passes;
  std::vector<double> turning;
  std::vector<double> flying;
  std::string device;
  for (const char* seed : seeds) {
    Viewpoint viewpoint(seed, settings);
    if (std::exchange(device, viewpoint.device_name()).empty()) {
      fmt::print(
          "Terrapin {} on {}, with {} cores\n\nFrames a second at {}, {}\n{:>6}{:>12}{:>12}\n",
          PROGRAM_VERSION, device, std::thread::hardware_concurrency(), quality, size, "seed",
          "turning", "flying");
    }
    viewpoint.add_pass_times(passes);
    turning.push_back(viewpoint.turning_rate());
    flying.push_back(viewpoint.flying_rate());
    fmt::print("{:>6}{:>12.1f}{:>12.1f}\n", seed, turning.back(), flying.back());
  }
  fmt::print("\nEach pass alone, while turning\n{:<14}{:>10}\n", "pass", "ms");
  std::string times;
  for (const PassTime& pass : passes) {
    const double milliseconds = 1000 * pass.seconds / seeds.size();
    fmt::print("{:<14}{:>10.2f}\n", pass.name, milliseconds);
    times += fmt::format(R"({}"{}": {:.2f})", times.empty() ? "" : ", ", pass.name, milliseconds);
  }
  const FrameWork work = count_work();
  fmt::print(
      R"({{"benchmark": "frame", "device": {}, "size": {}, "quality": {}, "fps": {:.1f}, "best_fps": {:.1f}, "flying_fps": {:.1f}, "triangles": {}, "draws": {}, "fragments": {}, "pass_ms": {{{}}}}})"
      "\n",
      game::Value(device).json(), game::Value(std::string(size)).json(),
      game::Value(std::string(quality)).json(), percentile(turning, 0), percentile(turning, 1),
      percentile(flying, 0), work.triangles, work.draws, work.fragments, times);
}

}  // namespace terrapin::bench
