#include "client/input/controls.hpp"
#include "game/virtual_pad.hpp"
#include "server/play.hpp"

namespace terrapin::test {
namespace {

class Pads : public testing::Test {
 protected:
  Pads() {
    play("wait 0");
    run_for(0);
  }

  std::optional<Control> run_for(double seconds) {
    std::optional<Control> last;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      const std::optional<Control> control = controls.handle(play.client, event, true).control;
      last = control ? control : last;
    }
    must(controls.advance(play.client, seconds));
    return last;
  }
  std::optional<Control> tap(int button) {
    pad.hold(button, true);
    const std::optional<Control> control = run_for(0);
    pad.hold(button, false);
    run_for(0.1);
    return control;
  }

  Play play;
  const Body& body = play.player.body;
  Controls controls;
  VirtualPad pad;
};

TEST_F(Pads, EachButtonAsksForWhatItIsBoundTo) {
  for (int button = 0; button < pad_button_count; ++button) {
    if (button != SDL_CONTROLLER_BUTTON_START && button != SDL_CONTROLLER_BUTTON_TOUCHPAD) {
      play(fmt::format("setting pad.details {}", pad_name(button)));
      EXPECT_EQ(tap(button), Control::details) << button;
    }
  }
  EXPECT_EQ(tap(SDL_CONTROLLER_BUTTON_START), Control::pause);
}

TEST_F(Pads, LookingCanBeInverted) {
  pad.tilt(SDL_CONTROLLER_AXIS_RIGHTY, -1);
  run_for(0.1);
  EXPECT_NEAR(play.player.pitch_degrees, 20, 0.1);
  play("setting input.invert_look true");
  run_for(0.3);
  EXPECT_NEAR(play.player.pitch_degrees, -40, 0.1);
}

TEST_F(Pads, SticksWalkAndLookBeyondTheirDeadZones) {
  pad.tilt(SDL_CONTROLLER_AXIS_LEFTY, -0.15);
  pad.tilt(SDL_CONTROLLER_AXIS_RIGHTX, 0.15);
  run_for(1);
  EXPECT_EQ(body.position.z, 0.5);
  EXPECT_EQ(play.player.yaw_degrees, 0);
  pad.tilt(SDL_CONTROLLER_AXIS_LEFTY, -0.6);
  run_for(1);
  EXPECT_NEAR(body.velocity.z, -Gait().walk_speed / 2, 0.01);
  pad.tilt(SDL_CONTROLLER_AXIS_LEFTY, -1);
  tap(SDL_CONTROLLER_BUTTON_LEFTSTICK);
  run_for(1);
  EXPECT_NEAR(body.velocity.z, -Gait().sprint_speed, 0.01);
  pad.tilt(SDL_CONTROLLER_AXIS_RIGHTX, 1);
  run_for(0.45);
  EXPECT_NEAR(play.player.yaw_degrees, 90, 0.1);
}

TEST_F(Pads, ButtonsBuildChooseJumpAndFly) {
  play("set 0 1 -3 snow");
  tap(SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
  tap(pad_left_trigger);
  EXPECT_EQ(play("get 0 1 -2"), R"({"block": "cobblestone"})");
  tap(pad_right_trigger);
  tap(SDL_CONTROLLER_BUTTON_X);
  EXPECT_THAT(play("player"), HasSubstr(R"("selected": "snow")"));
  tap(SDL_CONTROLLER_BUTTON_A);
  tap(SDL_CONTROLLER_BUTTON_RIGHTSTICK);
  tap(SDL_CONTROLLER_BUTTON_DPAD_UP);
  run_for(2);
  EXPECT_GT(body.position.y, 0.5);
  EXPECT_EQ(play.client.state().rules.fly_speed, 18);
}

TEST_F(Pads, AllAreReadAsOneAndMayComeAndGo) {
  pad.tilt(SDL_CONTROLLER_AXIS_LEFTX, 1);
  {
    VirtualPad second;
    run_for(0);
    second.hold(SDL_CONTROLLER_BUTTON_B, true);
    second.tilt(SDL_CONTROLLER_AXIS_LEFTX, 1);
    run_for(1);
    EXPECT_NEAR(body.velocity.x, Gait().sneak_speed, 0.01);
  }
  run_for(1);
  EXPECT_NEAR(body.velocity.x, Gait().walk_speed, 0.01);
}

}  // namespace
}  // namespace terrapin::test
