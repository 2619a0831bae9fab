// 1280x720 at low quality with the 16 km view, turning a full circle 70 m above three spawns.
#include "bench.hpp"
#include "client/view.hpp"
#include "sim/json.hpp"

namespace terrapin::bench {
namespace {

constexpr int frames_a_circle = 36;
constexpr std::array seeds{"1", "2", "3"};

Frame frame_at(game::Game& game, int step) {
  game.player.look(360.0 * step / frames_a_circle, -10);
  const Camera camera = game.look_out(16.0 / 9);
  must(game.world.update());
  return game::compose_frame(game, camera, game.world.draw_list(), 1280, 720);
}

}  // namespace

void frame() {
  std::vector<PassTime> passes;
  std::vector<double> rates;
  std::string device;
  for (const char* seed : seeds) {
    const auto game =
        must(game::Game::open({.seed = seed, .settings = {.quality = game::Quality::low}}));
    const auto renderer = must(game::attach_renderer(*game));
    game->player.teleport(game->player.body.position + glm::dvec3(0, 70, 0));
    must(game::photograph(*game, *renderer));
    device = renderer->device_name();

    // Timestamps hold the GPU up, so the passes get a circle of their own.
    for (int step = 0; step < frames_a_circle; ++step) {
      const std::vector<PassTime> timed = must(renderer->time_passes(frame_at(*game, step)));
      passes.resize(timed.size());
      for (std::size_t i = 0; i < timed.size(); ++i) {
        passes[i] = {timed[i].name,
                     passes[i].seconds + timed[i].seconds / (frames_a_circle * seeds.size())};
      }
    }
    rates.push_back(frames_a_circle / seconds_for([&] {
                      for (int step = 1; step < frames_a_circle; ++step) {
                        must(renderer->present(frame_at(*game, step)));
                      }
                      must(renderer->capture(frame_at(*game, 0)));  // waits for them all
                    }));
    fmt::print("seed {}: {:.1f} frames a second\n", seed, rates.back());
  }
  std::string times;
  for (const PassTime& pass : passes) {
    times +=
        fmt::format(R"({}"{}": {:.2f})", times.empty() ? "" : ", ", pass.name, 1000 * pass.seconds);
  }
  fmt::print(
      R"({{"benchmark": "frame", "device": {}, "fps": {:.1f}, "best_fps": {:.1f}, "pass_ms": {{{}}}}})"
      "\n",
      game::json_string(device), percentile(rates, 0), percentile(rates, 1), times);
}

}  // namespace terrapin::bench
