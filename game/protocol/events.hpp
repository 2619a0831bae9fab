// What a server tells a client once, as against the state that each snapshot repeats.
#pragma once

#include "protocol/actions.hpp"
#include "protocol/reply.hpp"
#include "protocol/steps.hpp"
#include "terrapin/content/content.hpp"

namespace terrapin::game {

/// A console command, for help and completion.
struct CommandInfo {
  /// Files, shells, pictures and preferences are the client's.
  enum class Side : std::uint8_t { server, client };

  /// Its name and usage.
  std::string synopsis() const { return usage.empty() ? name : name + " " + usage; }

  std::string name;
  std::string usage;
  std::string meaning;
  Role role = Role::guest;
  Side side = Side::server;
};

/// What a client learns as it joins.
struct Welcome {
  Content content;
  WorldRecipe recipe;
  std::shared_ptr<const Generator> climate;  ///< The overworld's, which colours every dimension.
  std::vector<std::string> dimensions;
  std::vector<CommandInfo> commands;
  /// Home is the first. One who has never played in a window has none.
  Result<std::vector<Place>> places;
  std::string server;              ///< Its address. Empty for one in this process.
  std::vector<std::string> packs;  ///< What tells each from any other.
  std::filesystem::path base;  ///< Of a world in this process whose land is another game's save.
};

struct ListedPlayer {
  std::string name;
  Role role = Role::guest;
  glm::dvec3 position{0};
  std::string dimension;
};

struct Answer {
  Reply reply;
  Piece piece;                   ///< Only for actions::Read.
  std::vector<NamedStep> steps;  ///< The newest first.
  std::vector<ListedPlayer> players;
};

struct SoundEvent {
  enum class Kind : std::uint8_t { step, dig, place, splash };

  Kind kind = Kind::step;
  SoundMaterial material = SoundMaterial::stone;
  glm::dvec3 position{0};
  float loudness = 1;
  BlockId broken = air;  ///< What bursts into fragments there.
};

namespace events {

/// With the id 0, something that the player did not ask for has failed, such as a portal.
struct Answered {
  ActionId id = 0;
  Result<Answer> answer;
};
/// The player is now in this dimension. It is the first event of all.
struct Arrived {
  std::string dimension;
  std::optional<Vault> vault;  ///< Without one, it lies under the day's sky.
};
/// The player has placed or clicked it, and may now type on it.
struct SignOpened {
  BlockPos cell;
};
struct Told {
  std::string text;
};
/// A line of chat. Without `by`, it tells who has come or gone.
struct Said {
  std::string by;
  std::string text;
};

}  // namespace events

using Event = std::variant<SoundEvent, events::Answered, events::Arrived, events::SignOpened,
                           events::Told, events::Said>;

}  // namespace terrapin::game
