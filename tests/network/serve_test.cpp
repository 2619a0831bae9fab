// `terrapin serve`, `admin` and `script --join`, as programs.
#include <sys/resource.h>
#include <csignal>
#include "network/hosted.hpp"
#include "terrapin/store/world_tools.hpp"

namespace terrapin::test {
namespace {

class Serve : public Hosted {
 protected:
  Words command(const Words& words) const {
    Words all{
        "env",  "-C", folder.path, "HOME=" + folder / "home", "XDG_DATA_HOME=", "XDG_CACHE_HOME=",
        PROGRAM};
    all.insert(all.end(), words.begin(), words.end());
    return all;
  }
  // Returns its first line.
  std::string serve(const Words& more = {}) {
    Words words{"serve",       "--world", "w",
                "--generator", "flat",    "--listen",
                "127.0.0.1:0", "--set",   "server.simulated_radius=32"};
    words.insert(words.end(), more.begin(), more.end());
    std::string line = process.emplace(command(words)).next_line();
    const std::size_t start = std::min(line.find("terrapin://"), line.size());
    invitation = wire::Invitation::parse(line.substr(start, line.find('"', start) - start))
                     .value_or(wire::Invitation());
    return line;
  }
  bool logs(std::string_view words) {
    return eventually([&] { return process->errors().find(words) != std::string::npos; });
  }

  std::optional<Process> process;
};

TEST_F(Serve, AnswersItsConsoleAndAdminAndSavesOnASignal) {
  EXPECT_THAT(serve({"--address", "127.0.0.1"}),
              testing::StartsWith(R"({"listening": "127.0.0.1:)"));
  process->send("nonsense\r\nset 0 3 0 stone\r\n");
  EXPECT_THAT(process->next_line(), HasSubstr(R"("line": 1)"));
  EXPECT_EQ(process->next_line(), R"({"changed": 1})");
  const Outcome joined =
      run_program(command({"script", "-", "--join", invitation.text(), "--name", "ada"}),
                  "get 0 3 0\nset 0 4 0 glass\n");
  EXPECT_EQ(joined.output, "{\"block\": \"stone\"}\n{\"changed\": 1}\n") << joined.errors;
  EXPECT_EQ(run_program(command({"admin", "--world", "w", "set", "-1", "4", "-1", "snow"})).output,
            "{\"changed\": 1}\n");
  const Outcome unknown = run_program(command({"admin", "--world", "w", "ban", "Ada Lee"}));
  EXPECT_EQ(unknown.status, 1);
  EXPECT_THAT(unknown.errors, HasSubstr("nobody has joined as 'Ada Lee'"));
  EXPECT_THAT(run_program(command({"serve", "--world", "w", "--listen", "127.0.0.1:0"})).errors,
              HasSubstr("another program"));

  const auto bo = join("bo");
  (*bo)("tp 7 0 7");
  process->signal(SIGTERM);
  EXPECT_TRUE(bo->is_told_that("the server is stopping"));
  EXPECT_EQ(process->finish(), 0);
  EXPECT_THAT(process->errors(),
              AllOf(HasSubstr("info: 'ada' joined"), Not(HasSubstr(invitation.secret))));
  EXPECT_THAT(run_program(command({"admin", "--world", "w", "players"})).errors,
              HasSubstr("no server of yours"));
  Play after({.world = options.world, .name = "bo"});
  EXPECT_EQ(after("get 0 4 0"), R"({"block": "glass"})");
  EXPECT_EQ(after.player.body.position.x, 7);
}

TEST_F(Serve, GivesMetricsAndBacksUpByItselfAndCanKeepItsInvitationBack) {
  const std::string line =
      serve({"--no-invite", "--metrics", "127.0.0.1:0", "--set", "backups.minutes=0.01"});
  EXPECT_THAT(line, Not(HasSubstr("terrapin://")));
  invitation = invite("builder");
  const auto ada = join("ada");
  (*ada)("set 0 3 0 stone");
  EXPECT_TRUE(eventually([&] {
    const Socket scraper;
    scraper.connect_to(std::stoi(line.substr(line.rfind(':') + 1)));
    scraper.write("GET /metrics HTTP/1.0\r\n\r\n");
    const std::string page = scraper.read_all();
    EXPECT_THAT(page, Not(HasSubstr("ada")));
    return page.find("\nterrapin_players 1") != std::string::npos &&
           page.find("terrapin_tick_seconds_bucket") != std::string::npos;
  }));
  EXPECT_TRUE(eventually([&] {
    return !list_worlds_in(server_folder_of(options.world) / "backups/automatic").empty();
  }));
}

TEST_F(Serve, OnAFullDiskWarnsTheOwnersAndLosesNothing) {
  serve();
  const auto ada = must(try_join("ada", invite("owner"), key_of("ada")));
  (*ada)("save");
  rlimit size{4096, RLIM_INFINITY};
  ASSERT_EQ(prlimit(process->id(), RLIMIT_FSIZE, &size, nullptr), 0);
  (*ada)("fill 0 0 9 9 9 18 bricks");
  EXPECT_THAT(ada->refusal("save"), HasSubstr("cannot save"));
  EXPECT_TRUE(ada->waits_until([&] { return ada->client.state().save_trouble.has_value(); }));
  EXPECT_TRUE(logs("error: "));
  process->signal(SIGTERM);
  EXPECT_TRUE(logs("make room"));
  size.rlim_cur = RLIM_INFINITY;
  prlimit(process->id(), RLIMIT_FSIZE, &size, nullptr);
  EXPECT_EQ(process->finish(), 0);
  EXPECT_EQ(Play({.world = options.world})("get 9 9 18"), R"({"block": "bricks"})");
}

// TERRAPIN_KILLS asks for more.
TEST_F(Serve, LosesNoAcknowledgedSaveWhenItIsKilledUnderLoad) {
  const char* wanted = std::getenv("TERRAPIN_KILLS");
  const int kills = wanted != nullptr ? std::stoi(wanted) : 8;
  Dice dice(3);
  std::vector<BlockPos> saved;
  for (int kill = 0; kill < kills; ++kill) {
    serve();
    const auto ada = join("ada");
    const auto bo = join("bo");
    const BlockPos corner{kill % 16 * 2, 20 + kill / 16, 0};
    const std::size_t enough = saved.size() + dice.between(1, 3);
    for (int z = 0; saved.size() < enough; ++z) {
      for (const char* block : {"water", "sand", "air"}) {
        bo->client.act(actions::RunCommand{
            {"fill", "-20", "0", "-20", std::to_string(dice.between(-15, -5)), "5", "-5", block}});
      }
      const BlockPos cell = corner + BlockPos{0, 0, z};
      ada->client.act(actions::Fill{{cell, cell}, must(ada->client.content().find_item("bricks"))});
      ada->client.act(actions::Save{}, [&saved, cell](const Result<Reply>& reply) {
        if (reply) {
          saved.push_back(cell);
        }
      });
      std::this_thread::sleep_for(std::chrono::microseconds(dice.between(0, 8000)));
      z % 16 == 15 ? ada->client.wait_for_server() : ada->client.receive();
    }
    process->signal(SIGKILL);
    process->finish();
  }
  EXPECT_THAT(must(check_world(options.world)).damage, IsEmpty());
  Play after({.world = options.world});
  for (const BlockPos cell : saved) {
    ASSERT_EQ(after("get " + to_string(cell)), R"({"block": "bricks"})") << cell;
  }
}

}  // namespace
}  // namespace terrapin::test
