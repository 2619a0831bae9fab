#include "client/controls.hpp"
#include "game/play.hpp"

namespace terrapin::test {
namespace {

class VirtualPad {
 public:
  VirtualPad()
      : joystick_(SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                             SDL_CONTROLLER_AXIS_MAX,
                                                             SDL_CONTROLLER_BUTTON_MAX, 0))) {
    tilt(SDL_CONTROLLER_AXIS_TRIGGERLEFT, -1);
    tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -1);
  }
  ~VirtualPad() {
    for (int index = 0; index < SDL_NumJoysticks(); ++index) {
      if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(joystick_)) {
        SDL_JoystickDetachVirtual(index);
      }
    }
    SDL_JoystickClose(joystick_);
  }
  VirtualPad(const VirtualPad&) = delete;
  VirtualPad& operator=(const VirtualPad&) = delete;

  void tilt(int axis, double amount) {
    SDL_JoystickSetVirtualAxis(joystick_, axis, static_cast<Sint16>(amount * 32767));
  }
  void hold(int button, bool down) {
    if (button < SDL_CONTROLLER_BUTTON_MAX) {
      SDL_JoystickSetVirtualButton(joystick_, button, down ? 1 : 0);
    } else {
      tilt(button == pad_left_trigger ? SDL_CONTROLLER_AXIS_TRIGGERLEFT
                                      : SDL_CONTROLLER_AXIS_TRIGGERRIGHT,
           down ? 1 : -1);
    }
  }

 private:
  SDL_Joystick* joystick_;
};

class Pads : public testing::Test {
 protected:
  Pads() {
    play("wait 0");
    run_for(0);
  }

  std::optional<Action> run_for(double seconds) {
    std::optional<Action> last;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      const std::optional<Action> action = controls.handle(event, true);
      last = action ? action : last;
    }
    controls.advance(seconds);
    return last;
  }
  std::optional<Action> tap(int button) {
    pad.hold(button, true);
    const std::optional<Action> action = run_for(0);
    pad.hold(button, false);
    run_for(0.1);
    return action;
  }

  Play play;
  Body& body = play.player.body;
  Controls controls{*play.game};
  VirtualPad pad;
};

TEST_F(Pads, EveryActionButWalkingAndFullScreenHasAButton) {
  std::vector<std::optional<Action>> reached;
  reached.reserve(pad_button_count);
  for (int button = 0; button < pad_button_count; ++button) {
    reached.push_back(tap(button));
  }
  for (int action = static_cast<int>(Action::jump); action < action_count; ++action) {
    const auto each = static_cast<Action>(action);
    const bool shares_a_button = each == Action::time_earlier || each == Action::time_freeze;
    if (each == Action::full_screen) {
      continue;
    }
    const std::map<Action, Action> by_context{{Action::focus, Action::pick},
                                              {Action::quit, Action::phone}};
    const Action own = by_context.contains(each) ? by_context.at(each) : each;
    EXPECT_THAT(reached, testing::Contains(shares_a_button ? Action::time_later : own));
  }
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
  tap(SDL_CONTROLLER_BUTTON_Y);
  tap(SDL_CONTROLLER_BUTTON_DPAD_UP);
  run_for(2);
  EXPECT_GT(body.position.y, 0.5);
  EXPECT_EQ(play.game->settings.fly_speed, 18);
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
