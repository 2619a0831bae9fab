// What a client and a server say to each other over a network.
//
//   client: Hello       WantPack...       Ready                    Orders and Watch...
//   server:       Offer             Pack...     Joined, Entered    all the rest; Farewell at any
//   time
#pragma once

#include "protocol/events.hpp"
#include "protocol/input.hpp"
#include "protocol/snapshot.hpp"
#include "protocol/wire/open_land.hpp"
#include "protocol/wire/pack_files.hpp"

namespace terrapin::game::wire {

/// Raise it with any change to a message, or to the rules that a client predicts by.
inline constexpr int protocol_version = 1;

/// Of the game's 120 a second.
inline constexpr int ticks_a_message = 6;

// The longest messages, in bytes.
inline constexpr std::size_t most_from_stranger = 1 << 10;
inline constexpr std::size_t most_from_guest = 1 << 16;
inline constexpr std::size_t most_from_builder = 4 << 20;
inline constexpr std::size_t most_from_server = 32 << 20;

/// Edits are sent by region, which is a tile of this level: 128 m square.
inline constexpr int region_level = 2;
/// That one client may watch.
inline constexpr std::size_t most_regions = 1024;
inline constexpr std::size_t most_tiles = 16384;
/// In one RegionEdits.
inline constexpr int most_region_chunks = max_layers << (2 * region_level);

inline Box box_of_tile(TilePos tile, const Box& limits) {
  const BlockPos low = tile.origin();
  return limits & Box{{low.x, limits.min.y, low.z},
                      {low.x + tile.metres() - 1, limits.max.y, low.z + tile.metres() - 1}};
}

struct TileHash {
  std::size_t operator()(TilePos tile) const;
};

/// Both sides must agree on these, or the client's land would not be the server's.
struct Hashes {
  static Hashes of(const Content& content, const WorldRecipe& recipe);
  friend bool operator==(const Hashes&, const Hashes&) = default;

  std::uint64_t content = 0;
  std::uint64_t land = 0;  ///< Of a few generated chunks.
};

// From the client.

/// Its kind and its first field stay the same in every version.
struct Hello {
  int version = protocol_version;
  std::string name;
  std::string secret;  ///< The invitation's.
};
struct WantPack {
  std::string id;
};
struct Ready {
  Hashes hashes;
};
/// The server carries out each one whole: the inputs, and then the action.
struct Orders {
  struct Step {
    Input input;           ///< Without `dig` and `place`: a client repeats those itself.
    bool is_tick = false;  ///< Otherwise it is only a look or a slot.
  };

  std::vector<Step> steps;
  std::optional<Action> action;
  ActionId id = 0;
  int arrivals = 0;           ///< How many Entered the client has had.
  std::uint32_t outcome = 0;  ///< `hash_state` of the player afterwards, as predicted.
};
/// Starts or stops being sent the edits of regions, or the summaries of far tiles.
struct Watch {
  enum class Kind : std::uint8_t { regions, tiles };

  int arrivals = 0;
  Kind kind = Kind::regions;
  std::vector<TilePos> added;
  std::vector<TilePos> dropped;
};
using ToServer = std::variant<Hello, WantPack, Ready, Orders, Watch>;

// From the server.

/// It stays the same in every version.
struct Farewell {
  std::string reason;
  bool may_rejoin = false;
};
struct Offer {
  WorldRecipe recipe;
  std::vector<std::string> pack_ids;
  Hashes hashes;
  // These two are for a world whose land is another game's save.
  std::vector<std::string> save_dimensions;
  ClimateMap climate;
};
struct Joined {
  std::vector<CommandInfo> commands;
  std::vector<Place> places;
  std::int64_t command_cells = 0;  ///< The most that one command may touch.
};
/// How many Orders have been carried out; and the player, unless they are as predicted.
struct Progress {
  std::int64_t orders = 0;
  std::optional<PlayerState> self;  ///< Without the animation and the eye.
};
struct Entered {
  std::string dimension;
  WorldRecipe recipe;
  Progress progress;
  std::optional<OpenLand> open_land;  ///< In one of a save's dimensions.
};
struct Conditions {
  Clock clock;
  GameRules rules;
  std::optional<Error> save_trouble;
};
struct RegionEdits {
  enum class Kind : std::uint8_t {
    snapshot,
    changes,
    outdated,  ///< Another snapshot is on its way.
  };

  TilePos region;
  Kind kind = Kind::snapshot;
  std::string bytes;  ///< For World::replicate.
};
/// None is sent for a tile that has never had edits.
struct TileSummary {
  TilePos tile;
  EditSummary summary;
};

/// Another player, a creature or a ball, roughly.
struct Sighting {
  enum class Kind : std::uint8_t { player, creature, toy };
  using Key = std::pair<Kind, EntityId>;

  static constexpr double steps_a_metre = 128;
  static constexpr double steps_a_degree = 4;
  static constexpr float steps_a_share = 63;

  /// What never changes. It is sent with the first sighting.
  struct Identity {
    std::string name;        ///< A player's.
    int type = 0;            ///< A species' index, or a ToyKind.
    std::uint64_t seed = 0;  ///< Of its look.
  };
  struct Pose {
    friend bool operator==(const Pose&, const Pose&) = default;

    int yaw = 0;
    // A player's.
    int pitch = 0;
    bool grounded = false;
    bool flying = false;
    bool sneaking = false;
    Item held;
    std::uint8_t swings = 0;
    EntityId mount = 0;
    /// A creature's `stance_shares`.
    std::array<std::uint8_t, 5> shares{};
  };
  static constexpr std::array stance_shares{&Stance::pace, &Stance::resting, &Stance::busy,
                                            &Stance::hiding, &Stance::swimming};

  Key key;
  glm::ivec3 offset{0};  ///< From Sightings::origin.
  Pose pose;
  std::optional<Identity> identity;
};
struct Sightings {
  static constexpr std::size_t most_known = 2048;  ///< To one client at a time.

  BlockPos origin;
  std::vector<Sighting> seen;
  std::vector<Sighting::Key> gone;
};

using ToClient = std::variant<Farewell, Offer, PackFiles, Joined, Entered, Progress, Conditions,
                              RegionEdits, TileSummary, Sightings, SoundEvent, events::Answered,
                              events::SignOpened, events::Told, events::Said>;

}  // namespace terrapin::game::wire
