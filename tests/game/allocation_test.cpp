// Replaces the program's operator new, to count what one thread allocates.
#include <malloc.h>

#include <new>

#include "client/app/app.hpp"
#include "game/desktop.hpp"
#include "server/play.hpp"

namespace {

thread_local std::int64_t allocations = 0;

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t bytes) {
  ++allocations;
  void* memory = std::malloc(bytes > 0 ? bytes : 1);
  return memory != nullptr ? memory : throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
  std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
  std::free(memory);
}

namespace terrapin::test {
namespace {

void press(SDL_Scancode key) {
  SDL_Event event{.key = {.type = SDL_KEYDOWN, .keysym = {.scancode = key}}};
  SDL_PushEvent(&event);
}

TEST(FrameLoop, AllocatesNothingOnceWarm) {
  const VirtualScreen screen;
  const Display display;
  Window window = must(Window::open(320, 180));
  GameOptions options;  // without validation, whose own allocations would be counted
  options.settings.rules.fly_speed = 50;
  options.settings.quality = Quality::low;
  options.waits_for_land = false;
  const auto app = must(App::create(must(SinglePlayer::open(options)).client, window, {}));
  Console console(*app->client());
  run_commands(console, "spawn ball; wait 5; tp 0 420 0; look 110 -20; fly on");
  const auto fly_for = [&](int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      press(SDL_SCANCODE_W);
      must(app->frame(0.2));
    }
  };
  press(SDL_SCANCODE_F3);
  fly_for(40);
  ASSERT_GT(allocations, 0);

  const double start = app->client()->player().body.position.x;
  const std::int64_t before = allocations;
  fly_for(120);
  EXPECT_EQ(allocations - before, 0);
  EXPECT_GT(app->client()->player().body.position.x - start, 500);
}

TEST(FrameLoop, TheDriverKeepsNothingFromFrameToFrame) {
  for (const Quality effects : {Quality::low, Quality::medium}) {
    const VirtualScreen screen;
    const Display display;
    Window window = must(Window::open(160, 90));
    GameOptions options{.generator = "flat"};
    options.settings.view_metres = 200;
    options.settings.quality = Quality::low;
    options.settings.effects_quality = effects;
    const auto app = must(App::create(must(SinglePlayer::open(options)).client, window, {}));
    Console console(*app->client());
    run_commands(console, "set 0 0 -4 water; set 1 0 -4 glass; settle");
    const auto bytes_after = [&](int frames) {
      for (int frame = 0; frame < frames; ++frame) {
        must(app->frame(0.001));
      }
      return mallinfo2().uordblks;
    };
    const std::size_t warm = bytes_after(15);
    EXPECT_LT(bytes_after(30), warm + (2 << 20));
  }
}

}  // namespace
}  // namespace terrapin::test
