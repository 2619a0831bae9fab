// 1280x720 at low quality with the 16 km view, turning a full circle 70 m above three spawns.
#include "bench.hpp"
#include "client/scene/view.hpp"
#include "protocol/reply.hpp"
#include "single_player.hpp"

namespace terrapin::bench {
namespace {

constexpr int frames_a_circle = 36;
constexpr std::array seeds{"1", "2", "3"};

Frame frame_at(game::Client& client, int step) {
  client.look(360.0 * step / frames_a_circle, -10);
  const Camera camera = look_out(client, 16.0 / 9);
  must(client.update_land());
  return game::compose_frame(client, camera, client.land().draw_list(), 1280, 720);
}

std::int64_t count_quads(const Frame& picture) {
  std::int64_t quads = 0;
  for (const DrawItem& item : picture.terrain) {
    for (int group = 0; group < QuadGroups::count; ++group) {
      quads += (item.facings >> group % face_count & 1) *
               (item.groups.starts[group + 1] - item.groups.starts[group]);
    }
  }
  return quads;
}

}  // namespace

void frame() {
  std::vector<PassTime> passes;
  std::vector<double> rates;
  std::string device;
  std::int64_t quads = 0;
  for (const char* seed : seeds) {
    const auto game = must(
        game::SinglePlayer::open({.seed = seed, .settings = {{.quality = game::Quality::low}}}));
    const auto renderer = must(game::attach_renderer(*game.client));
    teleport(game.player(), game.player().body.position + glm::dvec3(0, 70, 0));
    game.client->receive();
    game::SceneBuilder scene_builder;
    must(game::photograph(*game.client, *renderer, scene_builder));
    device = renderer->device_name();

    // Timestamps hold the GPU up, so the passes get a circle of their own.
    for (int step = 0; step < frames_a_circle; ++step) {
      const Frame picture = frame_at(*game.client, step);
      quads += count_quads(picture);
      const std::vector<PassTime> timed = must(renderer->time_passes(picture));
      passes.resize(timed.size());
      for (std::size_t i = 0; i < timed.size(); ++i) {
        passes[i] = {timed[i].name,
                     passes[i].seconds + timed[i].seconds / (frames_a_circle * seeds.size())};
      }
    }
    rates.push_back(frames_a_circle / seconds_for([&] {
                      for (int step = 1; step < frames_a_circle; ++step) {
                        must(renderer->present(frame_at(*game.client, step)));
                      }
                      must(renderer->capture(frame_at(*game.client, 0)));  // waits for them all
                    }));
    fmt::print("seed {}: {:.1f} frames a second\n", seed, rates.back());
  }
  std::string times;
  for (const PassTime& pass : passes) {
    times +=
        fmt::format(R"({}"{}": {:.2f})", times.empty() ? "" : ", ", pass.name, 1000 * pass.seconds);
  }
  fmt::print(
      R"({{"benchmark": "frame", "device": {}, "fps": {:.1f}, "best_fps": {:.1f}, "quads_a_frame": {}, "pass_ms": {{{}}}}})"
      "\n",
      game::Value(device).json(), percentile(rates, 0), percentile(rates, 1),
      quads / (frames_a_circle * std::ssize(seeds)), times);
}

}  // namespace terrapin::bench
