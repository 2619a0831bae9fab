// The sounds that the game has made, until the speakers take them. They change nothing in it.
#pragma once

#include <span>
#include <utility>

#include "sim/content.hpp"
#include "terrapin/voxel/block_query.hpp"

namespace terrapin::game {

struct SoundEvent {
  enum class Kind : std::uint8_t { step, dig, place, splash };

  Kind kind = Kind::step;
  SoundMaterial material = SoundMaterial::stone;
  glm::dvec3 position{0};
  float loudness = 1;
};

class Player;

class SoundEvents {
 public:
  /// If nobody takes them, later ones are dropped.
  void add(const SoundEvent& sound) {
    if (count_ < waiting_.size()) {
      waiting_[count_++] = sound;
    }
  }
  /// Valid until the next is added.
  std::span<const SoundEvent> take() { return std::span(waiting_).first(std::exchange(count_, 0)); }

  /// Each tick: footsteps, landings and splashes.
  void follow(const BlockQuery& world, const Content& content, const Player& player);

 private:
  std::array<SoundEvent, 32> waiting_;
  std::size_t count_ = 0;
  double last_step_metres_ = 0;
  double falling_speed_ = 0;
  bool was_wet_ = false;
};

}  // namespace terrapin::game
