// Other games' saves, to walk in.
#include "client/app/installed_saves.hpp"
#include "client/menus/screen.hpp"
#include "platform/text.hpp"

namespace terrapin::game {
namespace {

class SavesScreen final : public Screen {
 public:
  void show(Ui& ui, MenuContext& context) override {
    Rect inside = draw_sheet(ui, "Minecraft and Luanti", {620, 440}, context.requests.goes_back);
    ui.canvas.text(
        inside.cut_top(56).low,
        fmt::format(
            "{} drop a save's folder or zip on this window. A save is only read: what you build "
            "there goes into a world of its own.",
            saves_.empty() ? "No installed game has any saves. You can" : "Choose a save, or"),
        {.colour = faint_ink, .wrap_width = inside.size().x});
    Rect rows = ui.begin_scroll(inside, row_pitch * static_cast<float>(saves_.size()), offset_);
    for (const auto& [game, folder] : saves_) {
      if (button(ui, rows.cut_top(row_height),
                 fmt::format("{:.32}  ·  {}  ·  {}", folder.path.filename().string(), game,
                             format_age(folder.age_seconds())))) {
        ask_to_open_save(context.client, context.worlds, folder.path, context.notices,
                         context.requests);
      }
    }
    ui.end_scroll();
  }

 private:
  std::vector<InstalledSave> saves_ = find_installed_saves();
  float offset_ = 0;
};

}  // namespace

std::unique_ptr<Screen> make_saves_screen() {
  return std::make_unique<SavesScreen>();
}

void ask_to_open_save(const Client& client, const WorldList& worlds,
                      const std::filesystem::path& save, Notices& notices, MenuRequests& requests) {
  if (std::error_code ignored; std::filesystem::equivalent(client.welcome().base, save, ignored)) {
    requests.resumes = true;
  } else if (const Result<WorldChoice> choice = worlds.choose_for_save(save);
             notices.check(choice)) {
    requests.opens_world = *choice;
  }
}

}  // namespace terrapin::game
