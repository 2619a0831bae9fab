#pragma once

#include <thread>

#include "bench.hpp"
#include "client/scene/view.hpp"
#include "single_player.hpp"

namespace terrapin::bench {

/// Plays in real time at 60 frames a second, and times all of the main thread's work but drawing.
class FrameTimer {
 public:
  static constexpr int frames_a_second = 60;

  /// It first waits for the view.
  explicit FrameTimer(game::Client& client)
      : client_(client), renderer_(must(game::attach_renderer(client))) {
    client.receive();
    look_out(client, 16.0 / 9);
    must(client.land().settle());
    milliseconds.reserve(20'000);
    next_frame_ = std::chrono::steady_clock::now();
  }

  void play(const game::Input& input) {
    milliseconds.push_back(1000 * seconds_for([&] {
                             for (int tick = 0; tick < game::ticks_per_second / frames_a_second;
                                  ++tick) {
                               client_.hold(input);
                               must(client_.tick());
                             }
                             look_out(client_, 16.0 / 9);
                             client_.act(game::actions::Autosave{});
                             must(client_.update_land());
                             client_.land().draw_list();
                           }));
    must(renderer_->present({.width = 0}));  // submits the uploads
    std::this_thread::sleep_until(next_frame_ +=
                                  std::chrono::microseconds(1'000'000 / frames_a_second));
  }

  /// As keys of JSON.
  std::string figures() const {
    return fmt::format(R"("median_ms": {:.2f}, "p99_ms": {:.2f}, "worst_ms": {:.2f}, "frames": {})",
                       percentile(milliseconds, 0.5), percentile(milliseconds, 0.99),
                       percentile(milliseconds, 1), milliseconds.size());
  }

  std::vector<double> milliseconds;

 private:
  game::Client& client_;
  std::unique_ptr<Renderer> renderer_;  // meshes are uploaded as in the game
  std::chrono::steady_clock::time_point next_frame_;
};

}  // namespace terrapin::bench
