// A server under a crowd of bots, and what joining one costs.
#include <sys/resource.h>
#include <unistd.h>
#include <nlohmann/json.hpp>
#include <numeric>
#include <thread>
#include "bench.hpp"
#include "client/camera.hpp"
#include "client/remote/remote_connection.hpp"
#include "command.hpp"
#include "server/hosting/host.hpp"
#include "server/hosting/serving.hpp"

namespace terrapin::bench {
namespace {

using namespace game;

constexpr int whole_map_metres = 8000;
constexpr int one_square_metres = 64;
constexpr double least_share = 0.95;

std::string own_program() {
  return std::filesystem::read_symlink("/proc/self/exe");
}

// A world of its own in a temporary folder, with 32 m simulated around each player.
class CrowdWorld {
 public:
  CrowdWorld() { std::filesystem::create_directories(folder_); }
  ~CrowdWorld() {
    server.reset();
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }
  CrowdWorld(const CrowdWorld&) = delete;
  CrowdWorld& operator=(const CrowdWorld&) = delete;

  void open() {
    server = must(Server::open(
        {.world = folder_ / "world", .simulated_cells = 32, .hosting = {.listen = "127.0.0.1:0"}}));
  }
  std::string invite() const {
    must(server->open_to_network());
    return must(server->host()->invite_friends(""));
  }

  std::shared_ptr<Server> server;

 private:
  std::filesystem::path folder_ =
      std::filesystem::temp_directory_path() / fmt::format("terrapin-crowd-{}", getpid());
};

// A thousand towns of a thousand blocks each, within a kilometre of the spawn.
void build_a_million_blocks(Server& server) {
  Session* session = must(server.join({.waits_for_land = true}));
  Level& level = *session->player.level;
  World& world = level.world();
  const BlockPos spawn = cell_of(session->player.body.position);
  const std::array blocks{level.content().block_named("bricks"),
                          level.content().block_named("oak_planks"),
                          level.content().block_named("glass")};
  Dice dice(1);
  for (int site = 0; site < 1000; ++site) {
    BlockPos corner = spawn + BlockPos{site % 32 * 60 - 950, 0, site / 32 * 60 - 950};
    corner.y = std::max<int>(world.generator()
                                 .ground(column_of(corner))
                                 .height[local_of({corner.x, 0, corner.z}).index()],
                             0) +
               1;
    world.trim();
    must(world.load({corner, corner + BlockPos{15, 15, 15}}, Readiness::blocks));
    Edit edit = world.transaction({1});
    for (std::int64_t changed = 0; changed < 1000;) {
      const BlockPos cell =
          corner + BlockPos{dice.between(0, 15), dice.between(0, 15), dice.between(0, 15)};
      changed += world.cell_at(cell).block == air || dice.unit() < 0.01F
                     ? must(edit.set(cell, blocks[dice.between(0, 2)]))
                     : 0;
    }
    must(edit.commit());
  }
  server.leave(*session);
  must(server.save());
}

// Of a real client, until its whole view at `medium` is meshed.
nlohmann::ordered_json measure_join(bool has_edits) {
  CrowdWorld world;
  world.open();
  if (has_edits) {
    build_a_million_blocks(*world.server);
  }
  const wire::Invitation invitation = must(wire::Invitation::parse(world.invite()));
  const std::jthread serving([&](const std::stop_token& stop) {
    serve_until(*world.server, [&](std::chrono::nanoseconds) { return !stop.stop_requested(); });
  });
  std::int64_t bytes = 0;
  const double seconds = seconds_for([&] {
    std::unique_ptr<RemoteConnection> connection =
        must(RemoteConnection::join({invitation, "ada", wire::Key::make()}));
    const RemoteConnection& own = *connection;
    Client client(std::move(connection));
    look_out(client, 16.0 / 9);
    must(client.land().settle());
    bytes = own.bytes_received();
  });
  fmt::print("joining {}: {} bytes, and {:.1f} s to the whole view\n",
             has_edits ? "a world of a million edits" : "a new world", bytes, seconds);
  return {{"bytes", bytes}, {"seconds", seconds}};
}

}  // namespace

void crowd_server(int players, int square_metres) {
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
  CrowdWorld world;
  world.open();
  const std::string command = fmt::format("'{}' {} {} {} {}", own_program(), crowd_bots_flag,
                                          world.invite(), players, square_metres);
  std::atomic<int> lines = 0;
  std::array<char, 1024> last_line{};
  std::jthread listener([&] {
    std::FILE* pipe = popen(command.c_str(), "r");
    while (pipe != nullptr && std::fgets(last_line.data(), last_line.size(), pipe) != nullptr) {
      ++lines;
    }
    lines = 2;
    pipe != nullptr&& pclose(pipe) != 0 ? last_line.fill(0) : void();
  });
  const auto processor_seconds = [] { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; };
  std::vector<double> tick_ms;
  auto start = std::chrono::steady_clock::now();
  double processor_before = 0;
  serve_until(*world.server, [&](std::chrono::nanoseconds time) {
    if (lines == 0) {
      start = std::chrono::steady_clock::now();
      processor_before = processor_seconds();
    } else {
      tick_ms.push_back(std::chrono::duration<double, std::milli>(time).count());
    }
    return lines < 2;
  });
  const double seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  const double cores = (processor_seconds() - processor_before) / seconds;
  listener.join();
  auto figures = nlohmann::json::parse(last_line.data());
  const auto ticks = static_cast<double>(tick_ms.size());
  figures.update({{"tick_mean_ms", std::reduce(tick_ms.begin(), tick_ms.end()) / ticks},
                  {"tick_p99_ms", percentile(tick_ms, 0.99)},
                  {"ticks_share", ticks / (seconds * Content::steps_per_second)},
                  {"cores", cores},
                  {"peak_mib", peak_mebibytes()}});
  fmt::print("{}\n", figures.dump());
}

void crowd() {
  const nlohmann::ordered_json new_join = measure_join(false);
  const nlohmann::ordered_json built_join = measure_join(true);
  fmt::print(
      "players  square m  tick ms  p99 ms  cores  peak MiB  bytes/s   most  ticks  metres  "
      "edits\n");
  nlohmann::ordered_json runs = nlohmann::ordered_json::array();
  nlohmann::ordered_json headline{{"players", 0}};
  for (const auto& [players, square_metres] : {std::pair(50, whole_map_metres),
                                               {500, whole_map_metres},
                                               {1000, whole_map_metres},
                                               {200, one_square_metres}}) {
    nlohmann::ordered_json run = nlohmann::ordered_json::parse(output_of(
        fmt::format("'{}' {} {} {}", own_program(), crowd_server_flag, players, square_metres)));
    const auto figure = [&](const char* name) { return run.at(name).get<double>(); };
    const bool counts =
        figure("players") == players && std::min({figure("ticks_share"), figure("metres_share"),
                                                  figure("edits_share")}) >= least_share;
    fmt::print(
        "{:7} {:9} {:8.1f} {:7.1f} {:6.2f} {:9.0f} {:8.0f} {:6.0f} {:5.0f}% {:6.0f}% {:5.0f}%{}\n",
        players, square_metres, figure("tick_mean_ms"), figure("tick_p99_ms"), figure("cores"),
        figure("peak_mib"), figure("bytes_a_second"), figure("most_bytes_a_second"),
        100 * figure("ticks_share"), 100 * figure("metres_share"), 100 * figure("edits_share"),
        counts ? "" : "  does not count");
    std::fflush(stdout);
    // The largest crowd on the whole map whose run counts, and whose ticks fit in their time.
    if (counts && square_metres == whole_map_metres &&
        figure("tick_p99_ms") <= 1000.0 / Content::steps_per_second) {
      headline = run;
    }
    run.update({{"square_metres", square_metres}, {"counts", counts}});
    runs.push_back(std::move(run));
  }
  nlohmann::ordered_json all{{"benchmark", "crowd"}};
  all.update(headline);
  all.update({{"join_bytes", new_join.at("bytes")},
              {"join_to_a_million_edits", built_join},
              {"runs", runs}});
  fmt::print("{}\n", all.dump());
}

}  // namespace terrapin::bench
