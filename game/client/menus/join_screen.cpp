// Takes an invitation, and lists the servers that the player has joined before.
#include "client/menus/screen.hpp"
#include "platform/text.hpp"

namespace terrapin::game {
namespace {

class JoinScreen final : public Screen {
 public:
  JoinScreen(const UserFolders& folders, std::string invitation)
      : servers_(folders), known_(servers_.list()), invitation_(std::move(invitation)) {
    const std::unique_ptr<char, decltype(&SDL_free)> pasted(SDL_GetClipboardText(), SDL_free);
    const Result<wire::Invitation> parsed =
        wire::Invitation::parse(invitation_.empty() ? pasted.get() : invitation_);
    invitation_ = parsed.map(&wire::Invitation::text).value_or(invitation_);
    name_ = servers_.name_for(parsed.value_or(wire::Invitation()));
    focus = parsed ? 1 : 0;
  }

  void show(Ui& ui, MenuContext& context) override {
    const float height =
        230 +
        std::min(row_pitch * static_cast<float>(known_.size()) + (known_.empty() ? 0 : 40), 250.0F);
    Rect inside = draw_sheet(ui, "Join", {620, height}, context.requests.goes_back);
    ui.focus += field(ui, inside.cut_top(row_height, 10),
                      "Paste an invitation with Ctrl-V: terrapin://…", invitation_)
                    ? 1
                    : 0;
    const bool is_entered = field(ui, inside.cut_top(row_height, 10), "Your name", name_);
    if (button(ui, inside.cut_top(row_height, 16), "Join", Tone::chief) || is_entered) {
      const Result<wire::Invitation> parsed = wire::Invitation::parse(invitation_);
      const std::string_view name = split(name_, '\n').front();
      if (context.notices.check(parsed) &&
          context.notices.check(name.empty() ? fail("give the name that others will see")
                                             : Result<>())) {
        context.requests.joins = {*parsed, std::string(name)};
      }
    }
    if (!known_.empty()) {
      ui.canvas.label(inside.cut_top(18), "Where you have played",
                      {faint_ink, from_left, Type::small});
      show_known(ui, context, inside);
    }
  }

 private:
  void show_known(Ui& ui, MenuContext& context, Rect room) {
    Rect rows = ui.begin_scroll(room, row_pitch * static_cast<float>(known_.size()), offset_);
    bool has_changed = false;
    for (const KnownServer& server : known_) {
      Rect row = rows.cut_top(row_height);
      const Rect forget = row.cut_right(90);
      if (button(ui, row, Line("{}, as {}", server.invitation.address.text(), server.name))) {
        context.requests.joins = server;
      }
      has_changed |= button(ui, forget, "Forget") && context.notices.check(servers_.forget(server));
    }
    ui.end_scroll();
    if (has_changed) {
      known_ = servers_.list();
    }
  }

  KnownServers servers_;
  std::vector<KnownServer> known_;
  std::string invitation_;
  std::string name_;
  float offset_ = 0;
};

}  // namespace

std::unique_ptr<Screen> make_join_screen(const UserFolders& folders, std::string invitation) {
  return std::make_unique<JoinScreen>(folders, std::move(invitation));
}

}  // namespace terrapin::game
