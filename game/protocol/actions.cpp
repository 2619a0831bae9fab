#include "protocol/actions.hpp"

#include <fmt/format.h>

namespace terrapin::game {

bool is_job(const Action& action) {
  return std::visit([]<class Kind>(const Kind&) { return requires { Kind::is_job; }; }, action);
}

bool is_about_a_place(const Action& action) {
  return is_job(action) && !std::holds_alternative<actions::Save>(action) &&
         !std::holds_alternative<actions::BackUp>(action) &&
         !std::holds_alternative<actions::Sync>(action);
}

bool is_undo(const Action& action) {
  return std::holds_alternative<actions::Undo>(action) ||
         std::holds_alternative<actions::Redo>(action);
}

bool uses_hands(const Action& action) {
  using Button = actions::Press::Button;
  const auto* press = std::get_if<actions::Press>(&action);
  return press != nullptr ? press->button == Button::dig || press->button == Button::place
                          : std::holds_alternative<actions::WriteSign>(action);
}

Error left_dimension(std::string_view meant) {
  return {fmt::format("that was meant for the {}, which you have left", meant)};
}

Error undo_is_waiting() {
  return {"an undo is still waiting for its turn"};
}

}  // namespace terrapin::game
