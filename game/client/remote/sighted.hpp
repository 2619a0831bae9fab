// The players, creatures and balls that the server has told of, moving smoothly between its news;
// and the spray and fragments that a client makes for itself.
#pragma once

#include "protocol/wire/messages.hpp"
#include "rules/creatures/fountains.hpp"
#include "rules/glide.hpp"

namespace terrapin::game {

class Sighted {
 public:
  explicit Sighted(Simd simd) : debris_(0, simd) {}

  [[nodiscard]] Result<> take(const wire::Sightings& sightings);
  void hear(const SoundEvent& sound);
  void notice(const Box& changed);
  void tick(const BlockQuery& world, const GameContent& content, BlockPos player);
  void write(Snapshot& snapshot) const;
  /// Null unless it is known.
  const CreatureState* find_creature(EntityId id) const;

 private:
  struct ShownCreature {
    CreatureState state;
    Glide glide;
    Stance wanted;
  };
  struct ShownToy {
    ToyState state;
    Glide glide;
  };

  void see_player(const wire::Sighting& sighting, const Glide::Pose& pose);
  void see_creature(const wire::Sighting& sighting, const Glide::Pose& pose);
  void see_toy(const wire::Sighting& sighting, const Glide::Pose& pose);

  std::map<EntityId, ShownPlayer> players_;
  std::map<EntityId, ShownCreature> creatures_;
  std::map<EntityId, ShownToy> toys_;
  Toys debris_;
  Fountains fountains_;
};

}  // namespace terrapin::game
