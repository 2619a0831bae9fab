// A player, as the server keeps them and as clients see them. rules/moving.hpp changes one.
#pragma once

#include <array>
#include <optional>
#include <string>
#include "protocol/role.hpp"
#include "protocol/stance.hpp"
#include "terrapin/physics/body.hpp"

namespace terrapin::game {

/// Of a creature, a ball or a marble, within its level. 0 is none.
using EntityId = std::uint32_t;

/// What a slot or a hand holds. With no block and of kind 0, it is nothing.
struct Item {
  std::uint16_t kind = 0;  ///< Its place in `all_item_kinds`. Kind 0 is any block.
  BlockId block = air;

  friend bool operator==(Item, Item) = default;
};

inline constexpr int hotbar_size = 9;
using Hotbar = std::array<Item, hotbar_size>;

/// What has the player's whole attention. While there is a focus they neither walk nor use their
/// hands.
struct Focus {
  enum class Kind : std::uint8_t { none, ride, watch, held_screen, wall_screen };

  explicit operator bool() const { return kind != Kind::none; }
  bool is_screen() const { return kind == Kind::held_screen || kind == Kind::wall_screen; }
  /// 0 unless the player is riding.
  EntityId mount() const { return kind == Kind::ride ? creature : 0; }

  Kind kind = Kind::none;
  EntityId creature = 0;
};

/// The pose of the arms and legs. It changes nothing in the game.
struct PlayerAnimation {
  Stance stance;
  Item shown;         ///< One item goes down to the pocket before the next comes up.
  float raised = 1;   ///< These are 0..1.
  float squared = 0;  ///< A held screen is before the eyes.
  float swung = 1;    ///< How far through a swing of the arm.
  float seated = 0;
  float flying = 0;
  float crouched = 0;
  float haste = 0;          ///< How fast they go on the map, whether or not they walk.
  std::uint8_t swings = 0;  ///< Counts them, so that others see each.
};

/// Upright, across x or z. A cell and its image have coordinates that add up to `sum`.
struct MirrorPlane {
  int axis = 0;
  std::int64_t sum = 0;
};

struct PlayerState {
  static constexpr double eye_metres = 1.62;

  /// `blend` runs from the tick before (0) to the last one (1).
  glm::dvec3 eye(double blend = 1) const {
    const glm::dvec3 now = body.position + glm::dvec3(0, eye_metres - eye_lag_metres, 0);
    return now + (previous_eye - now) * (1 - blend);
  }
  /// A body rests a hair's breadth above or below the top of a cell.
  BlockPos feet() const { return cell_of(body.position + glm::dvec3(0, 0.01, 0)); }
  Item selected() const { return hotbar[slot]; }
  Item in_hand() const { return taken_out.value_or(selected()); }

  std::string name;  ///< Empty for the owner of a local world.
  Role role = Role::guest;

  Body body;
  double yaw_degrees = 0;
  double pitch_degrees = 0;
  bool flying = false;
  bool sneaking = false;
  bool is_in_portal = false;  ///< They stand still until the land at its other end has loaded.
  glm::dvec3 previous_eye{0};
  double eye_lag_metres = 0;  ///< After a step up, the eye follows smoothly.

  Hotbar hotbar{};
  int slot = 0;
  std::optional<Item> taken_out;  ///< Of the pocket. It is held in place of the slot's item.
  PlayerAnimation animation;

  Focus focus;
  std::uint32_t camera_cuts = 0;  ///< Rises whenever the camera should jump, and not glide.

  std::optional<Box> selection;
  bool is_selecting = false;  ///< The selection has one corner so far.
  bool is_masked = false;     ///< Their commands change only some blocks.
  std::optional<MirrorPlane> plane;
};

}  // namespace terrapin::game
