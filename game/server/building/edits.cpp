#include "server/building/edits.hpp"

#include "rules/signs.hpp"

namespace terrapin::game {
namespace {

Result<StepId> write_text(Player& player, BlockPos cell, std::string_view text, StepId adds_to) {
  const auto write = [&](Edit& edit) {
    return edit.set_entity(cell, text).map([] { return std::int64_t{0}; });
  };
  if (player.is_muted) {
    return fail("you are muted");
  }
  return check_sign_text(text)
      .and_then([&] { return check_sign(player.level->world(), cell); })
      .and_then([&] {
        return make_step(player, {.kind = "sign", .adds_to = adds_to}, write, Attachments::fall);
      })
      .map([&](const Level::Edited& edited) { return edited.step != 0 ? edited.step : adds_to; });
}

}  // namespace

Result<Level::Edited> make_step(Player& player, const EditLabel& label, const Level::Write& write,
                                Attachments attachments) {
  player.typing.reset();
  player.stroke = 0;
  return check_role(player.role, Role::builder).and_then([&] {
    return player.level->edit(player, label, write, attachments);
  });
}

Result<std::int64_t> make_edit(Player& player, const EditLabel& label, const Level::Write& write,
                               Attachments attachments) {
  return make_step(player, label, write, attachments).map([](const Level::Edited& edited) {
    return edited.changed;
  });
}

Result<> write_sign(Player& player, BlockPos cell, std::string_view text) {
  return write_text(player, cell, text, 0).map([](StepId) {});
}

Result<> add_typing(Player& player, BlockPos cell, std::string_view text) {
  const StepId earlier = player.typing && player.typing->first == cell ? player.typing->second : 0;
  return write_text(player, cell, text, earlier).map([&](StepId step) {
    player.typing = {cell, step};
  });
}

}  // namespace terrapin::game
