// `terrapin serve`: a server without a window.
#include <fmt/format.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <sys/resource.h>
#include <csignal>
#include <iostream>
#include <random>
#include <thread>
#include "platform/text.hpp"
#include "server/hosting/host.hpp"
#include "server/hosting/serving.hpp"
#include "serving/metrics.hpp"
#include "subcommands.hpp"
#include "terrapin/base/line_reader.hpp"

namespace terrapin::cli {
namespace {

using namespace game;

constexpr std::array log_levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                spdlog::level::err};

std::atomic<int> signals_caught = 0;

void prepare_process() {
  for (const int number : {SIGINT, SIGTERM}) {
    std::signal(number, [](int) { ++signals_caught; });
  }
  // Losing its terminal, or a reader of its output, must not stop it.
  for (const int number : {SIGHUP, SIGPIPE, SIGTTIN}) {
    std::signal(number, SIG_IGN);
  }
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;  // each player takes one
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

auto make_log(int least_level) {
  auto logger = std::make_shared<spdlog::logger>("terrapin",
                                                 std::make_shared<spdlog::sinks::stderr_sink_mt>());
  logger->set_pattern("%Y-%m-%dT%H:%M:%SZ %l: %v", spdlog::pattern_time_type::utc);
  logger->set_level(log_levels[least_level]);
  return [logger](LogLevel level, std::string_view line) {
    logger->log(log_levels[static_cast<int>(level)],
                spdlog::string_view_t(line.data(), line.size()));
  };
}

// It is a client like `terrapin admin`, so that a command which waits holds up nobody. It joins at
// the first line.
void answer_standard_input(const GameOptions& options) {
  Result<std::unique_ptr<Client>> client;
  std::optional<Console> console;
  LineReader reader(std::cin);
  int number = 0;
  for (auto line = reader.next_within(most_line_bytes); line && *line;
       line = reader.next_within(most_line_bytes)) {
    ++number;
    if (!console) {
      client = join_as_console(options.world, options.settings);
    }
    if (!console && client) {
      console.emplace(**client);
    }
    Result<std::optional<Reply>> reply = console ? console->run(**line) : fail(client.error());
    if (const std::string word = lower_case(**line);
        word == "stop" || word == "quit" || word == "exit") {
      reply = fail("to save and stop the server, press Ctrl-C or send it SIGTERM");
    }
    if (!reply || *reply) {
      print_result((reply ? **reply : error_reply(reply.error(), number)).json());
    }
  }
}

Result<Reply> describe_start(Host& host, const Metrics* metrics, bool hides_invite) {
  Reply start{"", {{"listening", host.listening().text()}}};
  const Result<std::string> invitation = hides_invite ? "" : host.invite_friends("");
  return invitation.map([&](const std::string& link) {
    if (!hides_invite) {
      start.fields.push_back({"invite", link});
    }
    if (metrics != nullptr) {
      start.fields.push_back({"metrics", metrics->address()});
    }
    return start;
  });
}

// While the disk is full, what is in memory is the only copy. Another signal gives it up.
Result<> save_at_last(Server& server) {
  const auto& log = server.hosting().log;
  const int signals_before = signals_caught;
  Result<> saved = server.save();
  if (!saved) {
    log(LogLevel::error,
        escape_to_one_line(saved.error().message) +
            "; make room, and it will save and stop. Another signal stops it unsaved");
  }
  for (; !saved && signals_caught == signals_before; saved = server.save()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
  }
  log(saved ? LogLevel::info : LogLevel::error,
      saved ? "saved, and stopped" : "stopped without saving");
  return saved;
}

Result<> run_server(const GameOptions& options, const ServeOptions& serve) {
  ServerOptions own = server_options_of(options);
  own.hosting.log = make_log(options.settings.log_level);
  const Result<std::unique_ptr<Metrics>> metrics =
      serve.metrics ? Metrics::listen(*serve.metrics) : std::unique_ptr<Metrics>();
  const Result<std::shared_ptr<Server>> opened =
      metrics.and_then([&](const auto&) { return Server::open(own); });
  const Result<Reply> start =
      opened.and_then([](const auto& server) { return server->open_to_network(); }).and_then([&] {
        return describe_start(*(*opened)->host(), metrics->get(), serve.hides_invite);
      });
  if (!start) {
    return fail(start.error());
  }
  Server& server = **opened;
  print_result(start->json());
  server.host()->log(LogLevel::info, fmt::format("serving '{}' on {}", options.world.string(),
                                                 server.host()->listening().text()));
  std::thread(answer_standard_input, options).detach();
  serve_until(server, [&](std::chrono::nanoseconds tick_time) {
    if (*metrics) {
      (*metrics)->note_tick(server, tick_time);
    }
    return signals_caught == 0;
  });
  server.close_to_network("the server is stopping");
  return save_at_last(server);
}

}  // namespace

Status serve(GameOptions options, const ServeOptions& serve) {
  if (options.world.empty()) {
    print_note("a server needs a world; name its file with --world");
    return wrong_usage;
  }
  prepare_process();
  options.seed_if_none = std::random_device()();
  options.backup_folder = server_folder_of(options.world) / "backups" / "automatic";
  const Status status = report(run_server(options, serve));
  std::_Exit(status);  // the console's thread may be reading, and cannot be stopped
}

}  // namespace terrapin::cli
