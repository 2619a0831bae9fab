// What a client can ask of a server. Each action names the role that it needs, and gets one answer.
//
// A job may need land that is not loaded, so its answer can come some frames later. A player's jobs
// finish in the order sent. One is refused if the player has changed dimension since. Every other
// action is done at once.
#pragma once

#include <variant>
#include <vector>
#include "protocol/clock.hpp"
#include "protocol/player_state.hpp"
#include "terrapin/voxel/origin.hpp"
#include "terrapin/voxel/volume.hpp"

namespace terrapin::game {

/// Home, or a waypoint.
struct Place {
  std::string name;
  std::string dimension;
  BlockPos cell;
  bool is_exact = false;  ///< Otherwise it is on the ground, wherever that is.

  friend bool operator==(const Place&, const Place&) = default;
};

/// Cells that were copied, or are to be pasted.
struct Piece {
  Volume volume;
  std::vector<std::pair<BlockPos, std::string>> signs;
};

namespace actions {

struct Press {
  static constexpr Role role = Role::guest;  ///< To dig or to place, one must be a builder.
  enum class Button : std::uint8_t { dig, place, pick, phone } button;
};
/// Rides or watches the one under the crosshair, if any.
struct FocusOnCreature {
  static constexpr Role role = Role::guest;
};
/// The server only holds the player still. The shell is the client's own.
struct FocusOnScreen {
  static constexpr Role role = Role::guest;
  bool is_wall = false;
};
struct LeaveFocus {
  static constexpr Role role = Role::guest;
};
struct SetFlying {
  static constexpr Role role = Role::builder;
  bool on = false;
};
struct ChangeFlySpeed {
  static constexpr Role role = Role::builder;
  bool is_faster = false;
};
/// In the current slot of the hotbar.
struct PutInSlot {
  static constexpr Role role = Role::guest;
  Item item;
};
/// The first corner starts a selection, and the second ends it. Without one, nothing is selected.
struct Mark {
  static constexpr Role role = Role::guest;
  std::optional<BlockPos> corner;
};
/// On a sign that is loaded.
struct WriteSign {
  static constexpr Role role = Role::builder;
  BlockPos cell;
  std::string text;
};
/// The player's own. Home is the first.
struct SetPlaces {
  static constexpr Role role = Role::guest;
  std::vector<Place> places;
};
struct SetClock {
  static constexpr Role role = Role::owner;
  Clock clock;
};
struct SetRule {
  static constexpr Role role = Role::owner;
  std::string key;
  double value = 0;
};
/// Hands the players and entities to the file now, as the server does every few seconds.
struct Autosave {
  static constexpr Role role = Role::guest;
};

/// The answer has a page of steps and checkpoints, from before the id `end` on.
struct ListSteps {
  static constexpr Role role = Role::guest;
  static constexpr std::size_t page = 100;
  StepId end = ~StepId{0};
};
/// The answer has the step that last changed a cell, if one has.
struct FindLastStep {
  static constexpr Role role = Role::guest;
  BlockPos cell;
};

/// A line of chat.
struct Say {
  static constexpr Role role = Role::guest;
  std::string text;
};
/// The answer has all who are playing, in every dimension.
struct ListPlayers {
  static constexpr Role role = Role::guest;
};
/// Opens a server in this process to the network, unless it is open. The reply's sentence is the
/// invitation.
struct InviteFriends {
  static constexpr Role role = Role::owner;
  std::string address;  ///< For the invitation to name. Empty: as the settings say.
};

// The jobs.

struct RunCommand {
  static constexpr Role role = Role::guest;  ///< The command names its own.
  static constexpr bool is_job = true;
  std::vector<std::string> words;
};
struct Fill {
  static constexpr Role role = Role::builder;
  static constexpr bool is_job = true;
  Box box;
  Item with;
  std::optional<BlockId> only;  ///< Then no other type of block is changed.
};
/// The answer has the piece.
struct Read {
  static constexpr Role role = Role::guest;
  static constexpr bool is_job = true;
  Box box;
};
struct Paste {
  static constexpr Role role = Role::builder;
  static constexpr bool is_job = true;
  Piece piece;
  BlockPos corner;
  bool with_air = false;  ///< Otherwise its empty cells leave what is there.
};
/// The player's own last steps in this dimension; fewer, if there are not so many.
struct Undo {
  static constexpr Role role = Role::builder;
  static constexpr bool is_job = true;
  int count = 1;
};
struct Redo {
  static constexpr Role role = Role::builder;
  static constexpr bool is_job = true;
  int count = 1;
};
struct Travel {
  static constexpr Role role = Role::builder;
  static constexpr bool is_job = true;
  Place to;
};
/// Answered once everything would survive a power cut, the jobs before it included.
struct Save {
  static constexpr Role role = Role::builder;
  static constexpr bool is_job = true;
};

/// Answered once the copy is whole. The jobs after it do not wait for that.
struct BackUp {
  static constexpr Role role = Role::owner;
  static constexpr bool is_job = true;
  std::string file;
};

/// Answered once the client has been sent all that the server had accepted.
struct Sync {
  static constexpr Role role = Role::guest;
  static constexpr bool is_job = true;
};

}  // namespace actions

using Action = std::variant<
    actions::Press, actions::FocusOnCreature, actions::FocusOnScreen, actions::LeaveFocus,
    actions::SetFlying, actions::ChangeFlySpeed, actions::PutInSlot, actions::Mark,
    actions::WriteSign, actions::SetPlaces, actions::SetClock, actions::SetRule, actions::Autosave,
    actions::RunCommand, actions::Fill, actions::Read, actions::Paste, actions::Undo, actions::Redo,
    actions::Travel, actions::Save, actions::ListSteps, actions::FindLastStep, actions::BackUp,
    actions::Say, actions::ListPlayers, actions::InviteFriends, actions::Sync>;

bool is_job(const Action& action);
/// Whether it would be wrong to do this job in another dimension than the one that it was meant
/// for.
bool is_about_a_place(const Action& action);
/// Or a redo.
bool is_undo(const Action& action);
/// Whether it may edit, and is no job.
bool uses_hands(const Action& action);
/// Why each of those may be refused.
Error left_dimension(std::string_view meant);
Error undo_is_waiting();

/// The client numbers its actions, from 1.
using ActionId = std::uint32_t;

}  // namespace terrapin::game
