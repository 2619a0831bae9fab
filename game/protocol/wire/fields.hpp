// The fields of every message, in order, with the range that each may have. `io` is a Writer or a
// Reader, so the two cannot disagree. A Writer changes nothing.
#pragma once

#include <limits>
#include "protocol/wire/archives.hpp"

namespace terrapin::game::wire {

inline constexpr std::size_t most_name_bytes = 256;
inline constexpr std::size_t most_text_bytes = 1 << 16;
inline constexpr std::size_t most_places = 500;
inline constexpr std::size_t most_save_dimensions = 16;
inline constexpr int most_reply_depth = 8;
inline constexpr double farthest = max_coordinate + 64.0;
/// Of the stick, and of a degree of looking.
inline constexpr int input_steps = 64;
inline constexpr int look_steps = 4096;

template <class Io>
class Fields {
 public:
  explicit Fields(Io& own_io) : io_(own_io) {}

  template <class... Values>
  void all(Values&... values) {
    (of(values), ...);
  }

  // Plain values and containers.

  template <std::integral T>
  void of(T& value) {
    using Limits = std::numeric_limits<std::conditional_t<sizeof(T) == 8, std::int64_t, T>>;
    io_.integer(value, Limits::min(), Limits::max());
  }
  void of(double& value) { io_.real(value, -1e300, 1e300); }
  void of(std::string& text) { io_.text(text, most_text_bytes); }
  void of(std::monostate& /*nothing*/) {}
  void name(std::string& text) { io_.text(text, most_name_bytes); }
  template <class Enum>
  void up_to(Enum& value, Enum last) {
    io_.integer(value, 0, static_cast<int>(last));
  }
  /// As a whole number of steps, within `most` of 0.
  template <class Real>
  void stepped(Real& value, double steps, double most) {
    std::int64_t whole = std::llround(std::clamp<double>(value, -most, most) * steps);
    io_.integer(whole, -std::llround(most * steps), std::llround(most * steps));
    take(value, static_cast<Real>(static_cast<double>(whole) / steps));
  }
  template <class... Bools>
  void flags(Bools&... each) {
    int bit = 0;
    int bits = 0;
    ((bits |= (each ? 1 : 0) << bit++), ...);
    io_.integer(bits, 0, (1 << bit) - 1);
    bit = 0;
    (take(each, (bits >> bit++ & 1) != 0), ...);
  }
  template <class T>
  void list(std::vector<T>& items, std::size_t most) {
    const std::size_t size = io_.count(items.size(), most);
    for (std::size_t i = 0; i < size && io_.is_sound(); ++i) {
      of(Io::reads ? items.emplace_back() : items[i]);
    }
  }
  template <class T>
  void of(std::optional<T>& value) {
    bool is_there = value.has_value();
    of(is_there);
    if (is_there) {
      of(Io::reads ? value.emplace(T{}) : *value);
    }
  }
  template <class A, class B>
  void of(std::pair<A, B>& pair) {
    all(pair.first, pair.second);
  }
  template <class... Kinds>
  void of(std::variant<Kinds...>& value) {
    std::size_t index = value.index();
    io_.integer(index, 0, sizeof...(Kinds) - 1);
    alternative(value, index);
  }
  template <class... Kinds>
  void alternative(std::variant<Kinds...>& value, std::size_t index) {
    std::size_t each = 0;
    io_.require(index < sizeof...(Kinds));
    ((each++ == index ? of(Io::reads ? value.template emplace<Kinds>() : std::get<Kinds>(value))
                      : void()),
     ...);
  }
  /// An action that has no fields.
  template <class Empty>
    requires std::is_empty_v<Empty>
  void of(Empty& /*nothing*/) {}

  // The engine's.

  void of(BlockPos& cell) {
    for (int axis = 0; axis < 3; ++axis) {
      const auto most = static_cast<int>(axis == 1 ? 2 * most_y : farthest);
      io_.integer(cell[axis], -most, most);
    }
  }
  void of(Box& box) { all(box.min, box.max); }
  void of(glm::dvec3& point) {
    io_.real(point.x, -farthest, farthest);
    io_.real(point.y, -2 * most_y, 2 * most_y);
    io_.real(point.z, -farthest, farthest);
  }
  void of(TilePos& tile) {
    io_.integer(tile.level, 0, max_level);
    const int most = max_coordinate / tile.metres() + 64;
    io_.integer(tile.x, -most, most);
    io_.integer(tile.z, -most, most);
  }
  void block(BlockId& id) { io_.integer(id, 0, io_.bounds.blocks - 1); }
  void of(WorldRecipe& recipe) {
    all(recipe.seed, recipe.version);
    name(recipe.generator);
  }
  void of(Error& error) {
    of(error.message);
    up_to(error.kind, ErrorKind::gpu);
  }
  void of(EditRun& run) {
    io_.integer(run.cell, 0, chunk_area - 1);
    io_.integer(run.bottom, -most_y, most_y);
    io_.integer(run.top, run.bottom, most_y);
    block(run.block);
    all(run.placed, run.dug);
  }
  /// As runs.
  void of(Volume& volume) {
    std::int64_t cells = 1;
    for (int axis = 0; axis < 3; ++axis) {
      io_.integer(volume.size[axis], 0, io_.bounds.piece_cells / std::max<std::int64_t>(cells, 1));
      cells *= volume.size[axis];
    }
    if (Io::reads) {
      volume.cells.resize(cells);
    }
    for (auto next = volume.cells.begin(); next != volume.cells.end() && io_.is_sound();) {
      BlockId id = *next;
      auto length = Io::reads ? 0 : std::find_if(next, volume.cells.end(), [&](BlockId each) {
                                      return each != id;
                                    }) - next;
      io_.integer(length, 1, volume.cells.end() - next);
      block(id);
      next = Io::reads ? std::fill_n(next, length, id) : next + length;
    }
  }

  // The game's.

  void of(Role& role) { up_to(role, Role::owner); }
  void of(Item& item) {
    io_.integer(item.kind, 0, io_.bounds.item_kinds - 1);
    block(item.block);
  }
  void of(Place& place) {
    of(place.name);
    name(place.dimension);
    all(place.cell, place.is_exact);
  }
  void of(Piece& piece) {
    of(piece.volume);
    list(piece.signs, piece.volume.cells.size());
    for (const auto& [cell, text] : piece.signs) {
      io_.require(piece.volume.box().contains(cell));
    }
  }
  void of(Clock& clock) {
    io_.real(clock.minutes, 0, 1e12);
    of(clock.frozen);
  }
  void of(GameRules& rules) {
    io_.real(rules.day_minutes, 0.01, 1e4);
    for (double* value : {&rules.gravity, &rules.walk_speed, &rules.step_metres, &rules.jump_metres,
                          &rules.fly_speed}) {
      io_.real(*value, 0, 1e3);
    }
  }
  void of(PlayerState& player) {
    name(player.name);
    all(player.role, player.body.position);
    for (int axis = 0; axis < 3; ++axis) {
      io_.real(player.body.velocity[axis], -1e4, 1e4);
    }
    io_.real(player.yaw_degrees, 0, 360);
    io_.real(player.pitch_degrees, -90, 90);
    flags(player.body.grounded, player.flying, player.sneaking, player.is_in_portal,
          player.is_selecting, player.is_masked);
    for (Item& item : player.hotbar) {
      of(item);
    }
    io_.integer(player.slot, 0, hotbar_size - 1);
    up_to(player.focus.kind, Focus::Kind::wall_screen);
    all(player.taken_out, player.focus.creature, player.camera_cuts, player.selection,
        player.plane);
  }
  void of(MirrorPlane& plane) {
    io_.integer(plane.axis, 0, 2);
    io_.integer(plane.sum, std::int64_t{-3} * max_coordinate, std::int64_t{3} * max_coordinate);
  }
  void of(Value& value) {
    if (io_.require(++io_.depth <= most_reply_depth)) {
      of(value.content());
    }
    --io_.depth;
  }
  void of(Value::List& items) { list(items, SIZE_MAX); }
  void of(Value::Fields& fields) { list(fields, SIZE_MAX); }
  void of(Field& field) { all(field.name, field.value); }
  void of(NamedStep& step) {
    constexpr UnixTime far_future = UnixTime{1} << 40;
    io_.integer(step.time, -far_future, far_future);
    all(step.id, step.kind, step.detail, step.dimension, step.box, step.changed, step.undoes,
        step.by);
  }
  void of(ListedPlayer& player) {
    all(player.name, player.role, player.position, player.dimension);
  }
  void of(CommandInfo& command) { all(command.name, command.usage, command.meaning, command.role); }

  // Actions.

  void of(actions::Press& press) { up_to(press.button, actions::Press::Button::phone); }
  void of(actions::FocusOnScreen& focus) { of(focus.is_wall); }
  void of(actions::SetFlying& flying) { of(flying.on); }
  void of(actions::ChangeFlySpeed& change) { of(change.is_faster); }
  void of(actions::PutInSlot& put) { of(put.item); }
  void of(actions::Mark& mark) { of(mark.corner); }
  void of(actions::WriteSign& sign) { all(sign.cell, sign.text); }
  void of(actions::SetPlaces& set) { list(set.places, most_places); }
  void of(actions::SetClock& set) { of(set.clock); }
  void of(actions::SetRule& set) { all(set.key, set.value); }
  void of(actions::ListSteps& steps) { of(steps.end); }
  void of(actions::FindLastStep& find) { of(find.cell); }
  void of(actions::Say& say) { of(say.text); }
  void of(actions::InviteFriends& invite) { of(invite.address); }
  void of(actions::RunCommand& command) { list(command.words, 256); }
  void of(actions::Fill& fill) {
    all(fill.box, fill.with, fill.only);
    io_.require(!fill.box.empty());
  }
  void of(actions::Read& read) {
    of(read.box);
    io_.require(!read.box.empty());
  }
  void of(actions::Paste& paste) { all(paste.piece, paste.corner, paste.with_air); }
  void of(actions::Undo& undo) { of(undo.count); }
  void of(actions::Redo& redo) { of(redo.count); }
  void of(actions::Travel& travel) { of(travel.to); }
  void of(actions::BackUp& backup) { of(backup.file); }

  // Messages to a server.

  void of(Hello& hello) {
    of(hello.version);
    if (hello.version == protocol_version) {
      name(hello.name);
      name(hello.secret);
    }
  }
  void of(WantPack& want) { name(want.id); }
  void of(Hashes& hashes) { all(hashes.content, hashes.land); }
  void of(Ready& ready) { of(ready.hashes); }
  void of(LookAngles& look) {
    stepped(look.yaw_degrees, look_steps, 720);
    stepped(look.pitch_degrees, look_steps, 90);
  }
  void of(Orders::Step& step) {
    Input& input = step.input;
    flags(step.is_tick, input.jump, input.sprint, input.sneak);
    stepped(input.forward, input_steps, 1);
    stepped(input.right, input_steps, 1);
    all(input.look, input.slot);
  }
  void of(Orders& orders) {
    list(orders.steps, ticks_a_message + 1);
    all(orders.action, orders.id, orders.arrivals, orders.outcome);
  }
  void of(Watch& watch) {
    of(watch.arrivals);
    up_to(watch.kind, Watch::Kind::tiles);
    list(watch.added, most_tiles);
    list(watch.dropped, most_tiles);
  }

  // Messages to a client.

  void of(Farewell& farewell) { all(farewell.reason, farewell.may_rejoin); }
  void of(Offer& offer) {
    all(offer.recipe, offer.hashes);
    list(offer.pack_ids, PackFiles::most_packs);
    list(offer.save_dimensions, most_save_dimensions);
    of(offer.climate.corner);
    io_.text(offer.climate.bytes, ClimateMap::size);
  }
  void of(OpenLand& land) {
    FarSite& site = land.site;
    of(land.limits);
    for (std::int16_t* y : {&site.height, &site.liquid_top}) {
      io_.integer(*y, -most_y - 1, most_y);
    }
    io_.integer(site.soil_depth, 0, max_layers * chunk_size);
    for (BlockId* id : {&site.top, &site.soil, &site.rock, &site.liquid}) {
      block(*id);
    }
  }
  void of(PackFiles::File& file) {
    name(file.name);
    io_.text(file.bytes, PackFiles::most_bytes);
  }
  void of(PackFiles& pack) { list(pack.files, PackFiles::most_files); }
  void of(Joined& joined) {
    list(joined.commands, 1000);
    list(joined.places, SIZE_MAX);
    io_.integer(joined.command_cells, 0, Volume::most_cells);
  }
  void of(Progress& progress) { all(progress.orders, progress.self); }
  void of(Entered& entered) {
    all(entered.dimension, entered.recipe, entered.progress, entered.open_land);
    io_.require(entered.progress.self.has_value());
  }
  void of(Conditions& now) { all(now.clock, now.rules, now.save_trouble); }
  void of(RegionEdits& edits) {
    of(edits.region);
    up_to(edits.kind, RegionEdits::Kind::outdated);
    io_.text(edits.bytes, most_from_server);
  }
  void of(TileSummary& tile) {
    of(tile.tile);
    list(tile.summary, SIZE_MAX);
    const auto is_out_of_order = [](const EditRun& first, const EditRun& second) {
      return std::pair(first.cell, first.top) >= std::pair(second.cell, second.bottom);
    };
    io_.require(std::ranges::adjacent_find(tile.summary, is_out_of_order) == tile.summary.end());
  }
  void of(Sighting::Kind& kind) { up_to(kind, Sighting::Kind::toy); }
  void of(Sighting& sighting) {
    const Sighting::Kind& kind = sighting.key.first;
    Sighting::Pose& pose = sighting.pose;
    of(sighting.key);
    for (int axis = 0; axis < 3; ++axis) {
      io_.integer(sighting.offset[axis], -(1 << 16), 1 << 16);
    }
    if (kind == Sighting::Kind::player) {
      flags(pose.grounded, pose.flying, pose.sneaking);
      all(pose.yaw, pose.pitch, pose.held, pose.swings, pose.mount);
    } else if (kind == Sighting::Kind::creature) {
      of(pose.yaw);
      for (std::uint8_t& share : pose.shares) {
        io_.integer(share, 0, static_cast<int>(Sighting::steps_a_share));
      }
    }
    of(sighting.identity);
    const std::array types{1, io_.bounds.species, static_cast<int>(ToyKind::marble) + 1};
    io_.require(!sighting.identity || sighting.identity->type < types[static_cast<int>(kind)]);
  }
  void of(Sighting::Identity& identity) {
    name(identity.name);
    io_.integer(identity.type, 0, INT_MAX);
    of(identity.seed);
  }
  void of(Sightings& sightings) {
    of(sightings.origin);
    list(sightings.seen, Sightings::most_known);
    list(sightings.gone, Sightings::most_known);
  }
  void of(SoundEvent& sound) {
    up_to(sound.kind, SoundEvent::Kind::splash);
    up_to(sound.material, SoundMaterial::glass);
    for (int axis = 0; axis < 3; ++axis) {
      stepped(sound.position[axis], 2, axis == 1 ? 2 * most_y : farthest);
    }
    stepped(sound.loudness, 16, 2);
    block(sound.broken);
  }
  void of(events::Answered& answered) {
    bool has_failed = !answered.answer;
    all(answered.id, has_failed);
    if (has_failed) {
      take(answered.answer, Result<Answer>(fail("")));
      of(answered.answer.error());
      return;
    }
    Answer& answer = *answered.answer;
    all(answer.reply.sentence, answer.reply.fields, answer.piece);
    list(answer.steps, 1 << 16);
    list(answer.players, 1 << 16);
  }
  void of(events::SignOpened& sign) { of(sign.cell); }
  void of(events::Told& told) { of(told.text); }
  void of(events::Said& said) {
    name(said.by);
    of(said.text);
  }

 private:
  template <class T>
  static void take(T& into, T value) {
    if (Io::reads) {
      into = std::move(value);
    }
  }

  Io& io_;
};

}  // namespace terrapin::game::wire
