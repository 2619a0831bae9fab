// Edits that a client shows before the server has answered. They are lifted off its land while the
// server's changes go in, and for good once the server has dealt with them.
#pragma once

#include "client/remote/remote_land.hpp"
#include "terrapin/voxel/block_forms.hpp"

namespace terrapin::game {

class GuessedEdits {
 public:
  /// `orders` is the number of the message that asks for it. False if the cell is not loaded, or
  /// nothing changes.
  bool add(World& world, std::int64_t orders, const Placing& placing,
           std::optional<std::string> text = {});
  bool has_any_up_to(std::int64_t orders) const {
    return !guesses_.empty() && guesses_.front().orders <= orders;
  }
  /// It does nothing if they are lifted already.
  void lift(RemoteLand& land);
  /// Those of messages after that many.
  void lay_again(World& world, std::int64_t orders_done);

 private:
  struct Guess {
    std::int64_t orders = 0;
    Placing placing;
    std::optional<std::string> text;
    BlockId block_before = air;
    std::string text_before;
  };

  std::vector<Guess> guesses_;
  bool is_lifted_ = false;
};

}  // namespace terrapin::game
