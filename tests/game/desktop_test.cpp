// How the game shares a desktop: keyboards, input methods, mice and the screen.
#include "client/ui/key_labels.hpp"
#include "client/ui/keyboard.hpp"
#include "game/seat.hpp"

namespace terrapin::test {
namespace {

class Desktop : public Seat {
 protected:
  static bool takes_text() { return SDL_IsTextInputActive() == SDL_TRUE; }
  static void move_mouse(int x, int y) {
    send({.motion = {.type = SDL_MOUSEMOTION, .x = x, .y = y, .xrel = 1}});
  }
};

TEST_F(Desktop, TextInputIsOnOnlyWhileTyping) {
  EXPECT_FALSE(takes_text());
  for (const SDL_Scancode opener : {SDL_SCANCODE_SLASH, SDL_SCANCODE_E}) {
    hold(opener, true);
    EXPECT_TRUE(takes_text());  // before the frame, for the letters that follow at once
    step();
    EXPECT_TRUE(takes_text());
    key(SDL_SCANCODE_ESCAPE);
    EXPECT_FALSE(takes_text());
  }
  hold(SDL_SCANCODE_W, true, KMOD_LSHIFT);
  EXPECT_FALSE(takes_text());
  key(SDL_SCANCODE_ESCAPE);
  EXPECT_FALSE(takes_text());
  click({"Worlds", "New world"});
  EXPECT_TRUE(takes_text());
}

TEST_F(Desktop, ACompositionShowsUntilItBecomesText) {
  key(SDL_SCANCODE_SLASH);
  send({.edit = {.type = SDL_TEXTEDITING, .text = "tim"}});
  step();
  EXPECT_EQ(interface().text_input.composition(), "tim");
  send({.text = {.type = SDL_TEXTINPUT, .text = "time"}});
  key(SDL_SCANCODE_RETURN);
  EXPECT_EQ(interface().text_input.composition(), "");
  EXPECT_THAT(reply, HasSubstr("frozen"));
}

TEST_F(Desktop, TheKeyForBlocksClosesThemUnlessItIsPartOfASearch) {
  key(SDL_SCANCODE_E);
  type("ston");
  key(SDL_SCANCODE_E);
  EXPECT_TRUE(takes_text());
  key(SDL_SCANCODE_BACKSPACE, KMOD_LCTRL);
  key(SDL_SCANCODE_E);
  EXPECT_THAT(ask("time"), HasSubstr("frozen"));
}

TEST_F(Desktop, ShortcutsWorkOnALayoutWithoutLatinLetters) {
  EXPECT_EQ(shortcut_key({SDL_SCANCODE_C, U'с'}), 'c');
  EXPECT_EQ(shortcut_key({SDL_SCANCODE_D, U'δ'}), 'd');
  EXPECT_EQ(shortcut_key({SDL_SCANCODE_LEFTBRACKET, U'х'}), '[');
  EXPECT_EQ(shortcut_key({SDL_SCANCODE_Q, 'a'}), 'a');  // French
  EXPECT_EQ(shortcut_key({SDL_SCANCODE_DELETE, SDLK_DELETE}), SDLK_DELETE);
  SDL_SetClipboardText("dimension");
  key(SDL_SCANCODE_SLASH);
  send({.key = {.type = SDL_KEYDOWN, .keysym = {SDL_SCANCODE_V, U'м', KMOD_LCTRL}}});
  send({.text = {.type = SDL_TEXTINPUT, .text = "м"}});
  key(SDL_SCANCODE_RETURN);
  EXPECT_THAT(reply, HasSubstr("overworld"));
}

TEST_F(Desktop, AnyButtonOfAMouseBinds) {
  for (const int button : {6, 12, 255}) {
    key(SDL_SCANCODE_ESCAPE);
    click({"Controls", "forward 0"});
    send({.button = {.type = SDL_MOUSEBUTTONDOWN, .button = static_cast<Uint8>(button)}});
    step();
    key(SDL_SCANCODE_ESCAPE);
    key(SDL_SCANCODE_ESCAPE);
    EXPECT_THAT(ask("setting keys.forward"), HasSubstr(fmt::format("mouse_{}", button)));
    EXPECT_EQ(std::string_view(key_label(mouse_keys + button)), fmt::format("Mouse {}", button));
  }
}

TEST_F(Desktop, TheScreenMayBlankOnlyWhilePaused) {
  EXPECT_FALSE(SDL_IsScreenSaverEnabled());
  key(SDL_SCANCODE_ESCAPE);
  EXPECT_TRUE(SDL_IsScreenSaverEnabled());
  key(SDL_SCANCODE_ESCAPE);
  EXPECT_FALSE(SDL_IsScreenSaverEnabled());
}

TEST_F(Desktop, MotionsOfTheMouseMergeAndLoseNothing) {
  const double yaw = client().player().yaw_degrees;
  for (int i = 0; i < 100; ++i) {
    move_mouse(i, 7);
  }
  step();
  EXPECT_NEAR(client().player().yaw_degrees - yaw,
              100 * client().preferences.mouse_degrees_per_count, 1e-9);
  key(SDL_SCANCODE_ESCAPE);
  step();  // in which the display gives back the pointer
  const std::uint64_t passes = interface().ui.passes();
  for (int i = 0; i < 100; ++i) {
    move_mouse(i, 7);
  }
  step();
  EXPECT_LT(interface().ui.passes() - passes, 10);
  EXPECT_EQ(interface().ui.pointer, glm::vec2(99, 7));
}

TEST(FirstWindow, IsSizedFromTheDisplay) {
  EXPECT_EQ(window_size_for({1920, 1080}), glm::ivec2(1280, 720));
  EXPECT_EQ(window_size_for({3840, 2160}), glm::ivec2(2560, 1440));
  EXPECT_EQ(window_size_for({1366, 768}), glm::ivec2(1216, 684));
  EXPECT_EQ(window_size_for({1080, 1920}), glm::ivec2(960, 540));
}

}  // namespace
}  // namespace terrapin::test
