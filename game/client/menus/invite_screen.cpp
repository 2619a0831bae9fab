// Opens the world to others, and lists the invitations that let them in.
#include "client/menus/screen.hpp"
#include "platform/text.hpp"

namespace terrapin::game {
namespace {

// Shared with the server's answers, which may outlive the screen.
struct Invitations {
  Value listed;
  std::string copied;
  bool is_stale = false;
};

void copy_invitation(Invitations& invitations, Notices& notices, std::string_view link) {
  invitations.copied = link;
  invitations.is_stale = true;
  SDL_SetClipboardText(invitations.copied.c_str());
  notices.say("The invitation is copied. Paste it to your friends.");
}

class InviteScreen final : public Screen {
 public:
  void show(Ui& ui, MenuContext& context) override {
    if (!std::exchange(has_asked_, true)) {
      ask_and_copy(context, actions::InviteFriends{});
    }
    if (std::exchange(invitations_->is_stale, false)) {
      context.client.act(actions::RunCommand{{"invites"}},
                         [own = invitations_](const Result<Reply>& reply) {
                           own->listed = reply ? Value(reply->fields).field("invites") : Value();
                         });
    }
    Rect inside = draw_sheet(ui, "Invite friends", {680, 480}, context.requests.goes_back);
    explain(ui.canvas, inside);
    Rect row = inside.cut_top(row_height, 12);
    const Rect apply = row.cut_right(150);
    const bool is_entered =
        field(ui, row, "Your router's public address, for friends elsewhere", address_);
    if (button(ui, apply, "Use it, and copy") || is_entered) {
      ask_and_copy(context, actions::InviteFriends{std::string(split(address_, '\n').front())});
    }
    row = inside.cut_bottom(row_height, 10);
    const float third = (row.size().x - 12) / 3;
    offer_new(ui, context, row.cut_left(third), "New, for builders", {"invite", "builder"});
    offer_new(ui, context, row.cut_left(third), "New, for one builder",
              {"invite", "builder", "once"});
    offer_new(ui, context, row, "New, for guests", {"invite", "guest"});

    const std::vector<Value> all(invitations_->listed.items().begin(),
                                 invitations_->listed.items().end());
    Rect rows = ui.begin_scroll(inside, row_pitch * static_cast<float>(all.size()), offset_);
    for (const Value& invitation : all) {
      show_invitation(ui, context, rows.cut_top(row_height), invitation);
    }
    ui.end_scroll();
  }

 private:
  void ask_and_copy(MenuContext& context, Action action) {
    context.client.act(std::move(action), [&notices = context.notices,
                                           own = invitations_](const Result<Reply>& reply) {
      if (notices.check(reply)) {
        copy_invitation(*own, notices, reply->sentence);
      }
    });
  }

  void offer_new(Ui& ui, MenuContext& context, Rect rect, std::string_view label,
                 std::vector<std::string> words) {
    if (button(ui, rect, label)) {
      ask_and_copy(context, actions::RunCommand{std::move(words)});
    }
  }

  void explain(Canvas& canvas, Rect& inside) const {
    const Result<wire::Invitation> copied = wire::Invitation::parse(invitations_->copied);
    const std::string text =
        copied ? fmt::format(
                     "The world is open, and invitations name {}. Friends on your own network "
                     "need only the link. For friends elsewhere, have your router forward TCP "
                     "port {} to this machine, and give its public address here.",
                     copied->address.text(), copied->address.port)
               : "The world is not open to others.";
    const float width = inside.size().x;
    canvas.text(inside.cut_top(canvas.measure(text, Type::body, width).y, 14).low, text,
                {.colour = faint_ink, .wrap_width = width});
  }

  // The secret is not shown, since a screen may be watched.
  void show_invitation(Ui& ui, MenuContext& context, Rect rect, const Value& invitation) {
    const std::string link(invitation.field("invite").text());
    const Rect revoke = rect.cut_right(90);
    const Rect copy = rect.cut_right(80);
    ui.canvas.fill(rect, link == invitations_->copied ? Rgba{52, 110, 82, 150} : tile, 8);
    rect = {rect.low + glm::vec2(12, 0), rect.high - glm::vec2(12, 0)};
    const std::string_view role = invitation.field("role").text();
    ui.canvas.label(rect,
                    invitation.field("once").json() == "true" ? Line("For one {}", role)
                                                              : Line("For any number of {}s", role),
                    {ink, from_left});
    ui.canvas.label(
        rect, link == invitations_->copied ? "copied" : invitation.field("at").text().substr(0, 10),
        {faint_ink, from_right, Type::small});
    if (button(ui, copy, "Copy")) {
      copy_invitation(*invitations_, context.notices, link);
    }
    if (button(ui, revoke, "Revoke", Tone::grave)) {
      run_and_tell(context, {"revoke", link}, [own = invitations_] { own->is_stale = true; });
    }
  }

  std::shared_ptr<Invitations> invitations_ = std::make_shared<Invitations>();
  std::string address_;
  float offset_ = 0;
  bool has_asked_ = false;
};

}  // namespace

std::unique_ptr<Screen> make_invite_screen() {
  return std::make_unique<InviteScreen>();
}

}  // namespace terrapin::game
