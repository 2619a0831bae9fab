// One of each kind of message, for tests and as the fuzzers' first inputs.
#pragma once

#include "protocol/wire/codec.hpp"

namespace terrapin::test {

inline constexpr game::wire::Bounds sample_bounds{100, 4, 5, 1 << 16};

inline game::Answer sample_answer() {
  using game::Value;
  Volume volume({3, 2, 2}, 4);
  volume[{1, 1, 0}] = 9;
  return {{"Done", {{"list", Value::List{1, 2.5, "three", Value(), Value::Fields{{"in", true}}}}}},
          {volume, {{{1, 1, 0}, "A sign"}}},
          {{{.id = 3, .time = 60, .kind = "fill", .box = whole_chunk}, "ada"}},
          {{"bo", game::Role::builder, {1, 2, 3}, "overworld"}}};
}

inline std::vector<game::wire::ToServer> sample_messages_to_server() {
  using namespace game;
  using namespace game::actions;
  const Place home{"Home", "caverns", {1, 2, 3}, true};
  const wire::Orders::Step step{
      {.forward = 1, .jump = true, .look = LookAngles{10, -40}, .slot = 2}, true};
  std::vector<wire::ToServer> all{
      wire::Hello{.name = "ada", .secret = "00"}, wire::WantPack{"ab"}, wire::Ready{{1, ~0ULL}},
      wire::Orders{{step, step}},
      wire::Watch{1, wire::Watch::Kind::regions, {{2, 0, -1}}, {{2, 5, 5}}}};
  for (const Action& action :
       std::initializer_list<Action>{actions::Press{actions::Press::Button::place},
                                     FocusOnCreature{},
                                     FocusOnScreen{true},
                                     LeaveFocus{},
                                     SetFlying{true},
                                     ChangeFlySpeed{true},
                                     PutInSlot{{0, 7}},
                                     Mark{BlockPos{1, 2, 3}},
                                     WriteSign{{0, 0, 0}, "Hello"},
                                     SetPlaces{{home}},
                                     SetClock{{99, true}},
                                     SetRule{"player.gravity", 9},
                                     Autosave{},
                                     RunCommand{{"set", "1", "1", "1", "water"}},
                                     Fill{{{0, 0, 0}, {2, 2, 2}}, {0, 3}, BlockId{0}},
                                     Read{whole_chunk},
                                     Paste{sample_answer().piece, {4, 0, 4}},
                                     Undo{2},
                                     Redo{},
                                     Travel{home},
                                     Save{},
                                     ListSteps{},
                                     FindLastStep{{1, 1, 1}},
                                     BackUp{"copy"},
                                     Say{"hello"},
                                     ListPlayers{},
                                     InviteFriends{"host"},
                                     Sync{}}) {
    all.emplace_back(wire::Orders{{step}, action, 5, 1, 77});
  }
  return all;
}

inline std::vector<game::wire::ToClient> sample_messages_to_client() {
  using namespace game;
  using namespace game::wire;
  PlayerState self{
      .name = "ada", .role = Role::builder, .yaw_degrees = 90, .selection = whole_chunk};
  self.body.position = {0.5, 3, -7};
  const Sighting::Identity identity{"bo", 0, 5};
  return {Farewell{"bye", true},
          Offer{{7, "flat"}, {"ab"}, {1, 2}, {"nether"}, {{256, 0, 0}, "ab"}},
          PackFiles{{{"0000.toml", "[blocks]"}}},
          Joined{{{"tp", "X Y Z", "moves you"}}, {{"Home", "overworld"}}, 1000},
          Entered{"overworld", {7, "flat"}, {0, self}, OpenLand{default_limits, {50, 3, 1, 1, 2}}},
          Progress{0, self},
          Conditions{{}, {}, Error{"full", ErrorKind::io}},
          RegionEdits{{2, 0, 0}, RegionEdits::Kind::outdated, "bytes"},
          TileSummary{{1, 0, 0}, {{5, 0, 3, 9, 255}, {5, 6, 6, 0, 0, 255}}},
          Sightings{{1, 2, 3},
                    {{{Sighting::Kind::player, 1},
                      {5, 6, 7},
                      {.yaw = 4, .held = {0, 3}, .mount = 2},
                      identity},
                     {{Sighting::Kind::creature, 2}, {}, {.shares = {1, 2, 3}}, identity},
                     {{Sighting::Kind::toy, 3}, {}, {}, identity}},
                    {{Sighting::Kind::toy, 9}}},
          SoundEvent{.position = {1.5, 2, 3}, .broken = 5},
          events::Answered{1, sample_answer()},
          events::Answered{2, fail(ErrorKind::vetoed, "no")},
          events::SignOpened{{1, 2, 3}},
          events::Told{"news"},
          events::Said{"bo", "hello"}};
}

}  // namespace terrapin::test
