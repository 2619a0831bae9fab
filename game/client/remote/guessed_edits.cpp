#include "client/remote/guessed_edits.hpp"

namespace terrapin::game {

bool GuessedEdits::add(World& world, std::int64_t orders, const Placing& placing,
                       std::optional<std::string> text) {
  Guess guess{orders, placing, std::move(text), world.cell_at(placing.cell).block,
              std::string(world.entity_at(placing.cell))};
  const bool is_laid = guess.text ? guess.block_before == placing.block &&
                                        world.edit().set_entity(placing.cell, *guess.text)
                                  : world.edit().set(placing.cell, placing.block).value_or(0) > 0;
  if (is_laid) {
    guesses_.push_back(std::move(guess));
  }
  return is_laid;
}

void GuessedEdits::lift(RemoteLand& land) {
  for (auto guess = guesses_.rbegin(); !is_lifted_ && guess != guesses_.rend(); ++guess) {
    const BlockPos cell = guess->placing.cell;
    Edit edit = land.world().edit();
    if (!edit.set(cell, guess->block_before) || !edit.set_entity(cell, guess->text_before)) {
      land.distrust(cell);  // it has been unloaded since
    }
  }
  is_lifted_ = true;
}

void GuessedEdits::lay_again(World& world, std::int64_t orders_done) {
  if (std::exchange(is_lifted_, false)) {
    for (Guess& guess : std::exchange(guesses_, {})) {
      if (guess.orders > orders_done) {
        add(world, guess.orders, guess.placing, std::move(guess.text));
      }
    }
  }
}

}  // namespace terrapin::game
