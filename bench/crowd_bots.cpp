// The players of the benchmark `crowd`. Each has a key and a TLS link of its own, sends a player's
// inputs, and watches the regions and far tiles of a player's view. They keep no land, so they
// predict nothing, and the server corrects them as often as it ever does.
#include <glm/geometric.hpp>
#include <nlohmann/json.hpp>
#include <numeric>
#include <thread>
#include "bench.hpp"
#include "client/remote/remote_land.hpp"
#include "rules/wire_bounds.hpp"
#include "terrapin/base/angle.hpp"

namespace terrapin::bench {
namespace {

using namespace game;

constexpr int crowd_seconds = 60;
constexpr int messages_a_second = ticks_per_second / wire::ticks_a_message;
constexpr int seconds_a_line_of_chat = 30;
constexpr int seconds_a_new_view = 10;
constexpr int joining_at_once = 50;

// What all bots know of the land.
class Atlas {
 public:
  Atlas(const Content& content, const WorldRecipe& recipe)
      : config_(must(content.world_config(recipe))) {
    const auto store = std::make_shared<RemoteStore>();
    World world({.blocks = config_.blocks, .generator = config_.generator, .store = store});
    world.set_viewer({Camera{{0, height_at({}) + 2, 0}}});
    must(world.settle());
    view_ = store->list_tiles();
    std::ranges::sort(view_);
  }

  int height_at(const glm::dvec3& point) {
    const BlockPos cell = cell_of(point);
    if (last_heights_ == nullptr || last_column_ != column_of(cell)) {
      last_column_ = column_of(cell);
      const auto [ground, is_new] = heights_.try_emplace(last_column_);
      if (is_new) {
        ground->second = config_.generator->ground(last_column_).height;
      }
      last_heights_ = &ground->second;
    }
    return (*last_heights_)[local_of({cell.x, 0, cell.z}).index()];
  }

  // Dry, and no higher than a step, across a body's width.
  bool is_walkable(const glm::dvec3& from, double yaw_degrees, int metres) {
    const glm::dvec3 ahead = look_direction(yaw_degrees, 0);
    for (const double aside : {-0.4, 0.4}) {
      const glm::dvec3 start = from + glm::dvec3(-ahead.z, 0, ahead.x) * aside;
      int height = height_at(from);
      for (int half = 1; half <= 2 * metres; ++half) {
        const int next = height_at(start + ahead * (half / 2.0));
        if (next < -1 || next > std::exchange(height, next) + 1) {
          return false;
        }
      }
    }
    return true;
  }

  // Those of a view at `medium`, in order.
  std::vector<TilePos> watched_from(const glm::dvec3& eye, wire::Watch::Kind kind) const {
    constexpr int region_reach_cells = 256 + 64;
    const BlockPos cell = cell_of(eye);
    std::vector<TilePos> all;
    if (kind == wire::Watch::Kind::tiles) {
      for (const TilePos tile : view_) {
        const TilePos under = TilePos::holding(cell, tile.level);
        all.push_back({tile.level, tile.x + under.x, tile.z + under.z});
      }
      return all;
    }
    const Box around = Box{cell, cell}.grown(region_reach_cells);
    const TilePos low = TilePos::holding(around.min, wire::region_level);
    const TilePos high = TilePos::holding(around.max, wire::region_level);
    for_each_cell({{low.x, 0, low.z}, {high.x, 0, high.z}}, [&](BlockPos p) {
      all.push_back({low.level, p.x, p.z});
    });
    std::ranges::sort(all);
    return all;
  }

 private:
  WorldConfig config_;
  std::vector<TilePos> view_;
  std::map<ColumnPos, decltype(GroundMap::height)> heights_;
  ColumnPos last_column_;
  const decltype(GroundMap::height)* last_heights_ = nullptr;
};

class Bot {
 public:
  Bot(wire::Network& network, const wire::Invitation& invitation, int number)
      : link_(network.connect(invitation.address, wire::Key::make(), invitation.fingerprint,
                              wire::most_from_server)),
        dice_(number) {
    send(wire::Hello{.name = fmt::format("bot{}", number), .secret = invitation.secret});
  }
  ~Bot() { link_->close(); }
  Bot(const Bot&) = delete;
  Bot& operator=(const Bot&) = delete;

  void listen(const wire::Bounds& bounds) {
    while (const std::optional<std::string> bytes = link_->receive()) {
      const wire::ToClient message = must(wire::decode_to_client(*bytes, bounds));
      if (const auto* offer = std::get_if<wire::Offer>(&message)) {
        recipe = offer->recipe;
        send(wire::Ready{offer->hashes});
      } else if (const auto* progress = std::get_if<wire::Progress>(&message);
                 progress != nullptr && progress->self) {
        note_position(progress->self->body.position);
      } else if (const auto* answered = std::get_if<events::Answered>(&message)) {
        edits +=
            answered->answer && Value(answered->answer->reply.fields).field("changed").json() == "1"
                ? 1
                : 0;
        --unanswered_;
      }
      has_entered |= std::holds_alternative<wire::Entered>(message);
    }
  }

  void go_to_start(Atlas& atlas, const glm::dvec3& middle, double square_metres) {
    glm::dvec3 place;
    do {
      place = middle + glm::dvec3(dice_.unit() - 0.5, 0, dice_.unit() - 0.5) * square_metres;
      yaw_degrees_ = dice_.between(0, 359);
    } while (!atlas.is_walkable(place, yaw_degrees_, 4));
    position_ = {place.x, 0, place.z};
    act(actions::Travel{{"", std::string(WorldFile::first_dimension), cell_of(position_)}});
    renew_view(atlas);
    act(actions::Sync{});
  }

  void play(Atlas& atlas, const glm::dvec3& middle, double square_metres, int turn,
            std::array<Item, 2> blocks) {
    const auto is_open = [&] {
      const glm::dvec3 ahead = glm::abs(position_ + look_direction(yaw_degrees_, 0) * 3.0 - middle);
      return std::max(ahead.x, ahead.z) < square_metres / 2 + 3 &&
             atlas.is_walkable(position_, yaw_degrees_, 4);
    };
    const bool looks_ahead = is_blocked_ || std::exchange(has_moved_, false);
    if (std::exchange(is_blocked_, false)) {
      yaw_degrees_ += dice_.between(100, 260);
    }
    for (int tries = 1; looks_ahead && tries < 24 && !is_open(); ++tries) {
      yaw_degrees_ += tries % 2 == 0 ? 15 * tries : -15 * tries;
    }
    wire::Orders orders{{wire::ticks_a_message, {{.forward = 1}, true}}};
    orders.steps.front().input.look = LookAngles{std::fmod(yaw_degrees_, 360), 0};
    orders.arrivals = 1;
    send(orders);
    ++messages_unreported_;
    if (turn % messages_a_second == 0) {
      const BlockPos overhead = cell_of(position_) + BlockPos{0, dice_.between(5, 60), 0};
      act(actions::Fill{{overhead, overhead}, blocks[turn / messages_a_second % 2]});
    }
    if (turn % (seconds_a_line_of_chat * messages_a_second) == 0) {
      act(actions::Say{"Come and look at this view!"});
    }
    if (turn % (seconds_a_new_view * messages_a_second) == 0) {
      renew_view(atlas);
    }
  }

  bool is_waiting() const { return (!has_entered || unanswered_ > 0) && is_connected(); }
  bool is_connected() const { return !link_->ending(); }
  std::int64_t bytes() const { return link_->bytes_received(); }

  WorldRecipe recipe;
  bool has_entered = false;
  double metres = 0;
  int edits = 0;

 private:
  void send(const wire::ToServer& message) {
    link_->send(wire::encode(message));
    link_->flush();
  }
  void act(Action action) {
    ++unanswered_;
    send(wire::Orders{.action = std::move(action), .id = ++last_action_, .arrivals = 1});
  }

  // A bot cannot see a tree, and knows only that it has come less far than it should.
  void note_position(const glm::dvec3& now) {
    constexpr double metres_a_message = GameRules().walk_speed / messages_a_second;
    const double moved = glm::length((now - std::exchange(position_, now)) * glm::dvec3(1, 0, 1));
    metres += moved;
    has_moved_ = true;
    recent_metres_ += moved;
    if (messages_unreported_ >= 3) {
      is_blocked_ = recent_metres_ < 0.4 * metres_a_message * messages_unreported_ &&
                    !std::exchange(was_blocked_, true);
      was_blocked_ = is_blocked_;
      messages_unreported_ = 0;
      recent_metres_ = 0;
    }
  }

  void renew_view(const Atlas& atlas) {
    for (const wire::Watch::Kind kind : {wire::Watch::Kind::regions, wire::Watch::Kind::tiles}) {
      const std::vector<TilePos> wanted = atlas.watched_from(position_, kind);
      const std::vector<TilePos> had =
          viewed_from_ ? atlas.watched_from(*viewed_from_, kind) : std::vector<TilePos>();
      wire::Watch watch{1, kind};
      std::ranges::set_difference(wanted, had, std::back_inserter(watch.added));
      std::ranges::set_difference(had, wanted, std::back_inserter(watch.dropped));
      send(watch);
    }
    viewed_from_ = position_;
  }

  std::shared_ptr<wire::Link> link_;
  Dice dice_;
  glm::dvec3 position_{0};
  std::optional<glm::dvec3> viewed_from_;
  double yaw_degrees_ = 0;
  double recent_metres_ = 0;
  int messages_unreported_ = 0;
  bool has_moved_ = false;
  bool is_blocked_ = false;
  bool was_blocked_ = false;
  ActionId last_action_ = 0;
  int unanswered_ = 0;
};

// The first place east of the origin that has a square of dry, gentle land.
glm::dvec3 find_meadow(Atlas& atlas, int square_metres) {
  glm::dvec3 middle(0);
  const auto is_gentle = [&](int yaw) { return atlas.is_walkable(middle, yaw, square_metres / 2); };
  while (!std::ranges::all_of(std::array{0, 90, 180, 270}, is_gentle)) {
    middle.x += square_metres;
  }
  return middle;
}

}  // namespace

// It prints a line as the measured minute begins, and its figures after it.
void crowd_bots(const char* invitation, int players, int square_metres) {
  using Stopwatch = std::chrono::steady_clock;
  const GameContent content(must(Content::load()));
  const wire::Bounds bounds = bounds_for(content, 1 << 20);
  wire::Network network;
  std::deque<Bot> bots;
  const auto wait_for_all = [&] {
    const auto deadline = Stopwatch::now() + std::chrono::minutes(2);
    do {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
      std::ranges::for_each(bots, [&](Bot& bot) { bot.listen(bounds); });
    } while (std::ranges::any_of(bots, &Bot::is_waiting) && Stopwatch::now() < deadline);
  };
  std::optional<Atlas> atlas;
  glm::dvec3 middle(0);
  while (std::ssize(bots) < players) {
    const auto first = std::ssize(bots);
    while (std::ssize(bots) < std::min<std::ptrdiff_t>(first + joining_at_once, players)) {
      bots.emplace_back(network, must(wire::Invitation::parse(invitation)),
                        static_cast<int>(bots.size()));
    }
    wait_for_all();
    if (!atlas) {
      atlas.emplace(content, bots.front().recipe);
      middle = square_metres < 1000 ? find_meadow(*atlas, square_metres) : middle;
    }
    std::for_each(bots.begin() + first, bots.end(),
                  [&](Bot& bot) { bot.go_to_start(*atlas, middle, square_metres); });
    wait_for_all();
  }

  std::vector<double> bytes;
  for (Bot& bot : bots) {
    bot.metres = 0;
    bytes.push_back(static_cast<double>(-bot.bytes()));
  }
  fmt::print("walking\n");
  std::fflush(stdout);
  const std::array blocks{must(content.find_item("glass")), must(content.find_item("oak_planks"))};
  const auto start = Stopwatch::now();
  // In tenths of the crowd, since players' clocks are not in step.
  constexpr int groups = 10;
  for (int turn = 0; turn < crowd_seconds * messages_a_second * groups; ++turn) {
    std::this_thread::sleep_until(
        start + turn * std::chrono::microseconds(1'000'000 / messages_a_second / groups));
    for (int i = turn % groups; i < players; i += groups) {
      bots[i].listen(bounds);
      bots[i].play(*atlas, middle, square_metres, turn / groups + 7 * i, blocks);
    }
  }
  const std::chrono::duration<double> took = Stopwatch::now() - start;
  wait_for_all();
  double metres = 0;
  int edits = 0;
  for (int i = 0; i < players; ++i) {
    bytes[i] = (bytes[i] + static_cast<double>(bots[i].bytes())) / took.count();
    metres += bots[i].metres;
    edits += bots[i].edits;
  }
  const nlohmann::json figures{
      {"players", std::ranges::count_if(bots, &Bot::is_connected)},
      {"bytes_a_second", std::reduce(bytes.begin(), bytes.end()) / players},
      {"most_bytes_a_second", std::ranges::max(bytes)},
      {"metres_share", metres / (GameRules().walk_speed * crowd_seconds * players)},
      {"edits_share", static_cast<double>(edits) / (crowd_seconds * players)}};
  fmt::print("{}\n", figures.dump());
  std::fflush(stdout);
}

}  // namespace terrapin::bench
