#include "fuzz/network.hpp"

#include <fstream>
#include "client/remote/prediction.hpp"
#include "client/remote/remote_land.hpp"
#include "client/remote/sighted.hpp"
#include "network/sample_messages.hpp"
#include "rules/wire_bounds.hpp"
#include "server/server.hpp"
#include "terrapin/world/far_land.hpp"

namespace terrapin::test {
namespace {

using namespace game;

constexpr std::int64_t command_cells = 1 << 14;

template <class Messages>
bool write_samples(const Messages& messages) {
  const char* folder = std::getenv("TERRAPIN_FUZZ_SAMPLES");
  for (std::size_t i = 0; folder != nullptr && i < messages.size(); ++i) {
    std::ofstream(std::filesystem::path(folder) / std::to_string(i), std::ios::binary)
        << wire::encode(messages[i]);
  }
  return true;
}

}  // namespace

// As a builder. One world serves every input.
void fuzz_to_server(std::string_view bytes) {
  [[maybe_unused]] static const bool has_samples = write_samples(sample_messages_to_server());
  static const std::shared_ptr<Server> server =
      must(Server::open({.generator = "flat", .threads = 1, .simulated_cells = 32}));
  static Session* const session = must(server->join({"ada", Role::builder, true, Seat::remote}));
  session->player.command_cells = command_cells;
  Result<wire::ToServer> message =
      wire::decode_to_server(bytes, bounds_for(server->content(), command_cells));
  if (auto* orders = message ? std::get_if<wire::Orders>(&*message) : nullptr) {
    for (const auto& [input, is_tick] : orders->steps) {
      session->take(input);
      session->player.level->tick_remote(session->player, server->rules);
    }
    if (orders->action) {
      session->take(orders->id, std::move(*orders->action));
    }
    server->tick();
    must(server->update_land());
    session->player.events.clear();
  }
}

void fuzz_to_client(std::string_view bytes) {
  [[maybe_unused]] static const bool has_samples = write_samples(sample_messages_to_client());
  static const GameContent content(must(Content::load()));
  static RemoteLand land(must(content.world_config({.generator = "flat"})));
  World& world = land.world();
  must(world.load(whole_chunk.grown(1), Readiness::blocks));
  const Result<wire::ToClient> message =
      wire::decode_to_client(bytes, bounds_for(content, command_cells));
  if (!message) {
    return;
  }
  if (const auto* progress = std::get_if<wire::Progress>(&*message)) {
    Prediction prediction;
    prediction.hold({.forward = 1, .jump = true});
    prediction.tick(world, {});
    std::ignore = prediction.take(*progress, world, {});
    prediction.tick(world, {});
    find_aim(world, prediction.player(), std::span<CreatureState>(), std::span<ToyState>());
    content.name_of(prediction.player().in_hand());
  } else if (const auto* tile = std::get_if<wire::TileSummary>(&*message)) {
    std::ignore = world.store().summarize(tile->tile);
    land.take(*tile);
    std::ignore = survey_tile(world.blocks(), world.generator(), world.store(), tile->tile);
  } else if (const auto* answered = std::get_if<events::Answered>(&*message);
             answered != nullptr && answered->answer) {
    answered->answer->reply.json();
    std::ranges::for_each(answered->answer->steps, tell_step);
  } else {
    Sighted sighted(Simd::best);
    if (const auto* sightings = std::get_if<wire::Sightings>(&*message)) {
      std::ignore = sighted.take(*sightings);
    } else if (const auto* sound = std::get_if<SoundEvent>(&*message)) {
      sighted.hear(*sound);
    }
    sighted.tick(world, content, {});
  }
}

}  // namespace terrapin::test
