// Every parser that takes what users or other programs wrote.
#include <unistd.h>

#include <fstream>
#include <map>

#include "client/building/build_files.hpp"
#include "client/commands/console.hpp"
#include "client/settings/settings_file.hpp"
#include "fuzz/network.hpp"
#include "fuzz/saves.hpp"
#include "platform/text.hpp"
#include "terminal/emulator.hpp"
#include "terrapin/store/edit_codec.hpp"
#include "terrapin/store/world_tools.hpp"
#include "tools/single_player.hpp"

namespace {

using namespace terrapin;
using namespace game;

const Content& content() {
  static const Content all = must(Content::load());
  return all;
}

// In an otherwise empty folder.
std::filesystem::path as_file(std::string_view bytes, const char* name) {
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("terrapin-fuzz-" + std::to_string(getpid()));
  std::filesystem::remove_all(folder);
  std::filesystem::create_directory(folder);
  std::ofstream(folder / name, std::ios::binary) << bytes;
  return folder / name;
}

void fuzz_build(std::string_view bytes) {
  static const Translator translator = must(Translator::create(content()));
  if (Result<Build> build = parse_build(bytes); build && build->volume.cells.size() < 100'000) {
    translator.to_blocks(std::move(*build));
  }
}

// Without the commands that write files, or rightly take long. One world serves every input, as
// opening one costs a hundred commands.
void fuzz_script(std::string_view bytes) {
  static const auto game = must(SinglePlayer::open({.generator = "flat"}));
  Console console(*game.client);
  for (const std::string_view line : split(bytes, '\n')) {
    if (std::ranges::none_of(
            split("shot export paste wait settle load fill replace copy dimension", ' '),
            [lower = lower_case(line)](std::string_view word) {
              return lower.find(word) != std::string::npos;
            })) {
      std::ignore = console.run(line);
    }
  }
}

void fuzz_settings(std::string_view bytes) {
  Settings settings;
  const std::filesystem::path path = as_file(bytes, "settings.toml");
  if (read_settings(path, settings).empty()) {
    std::ignore = write_settings(path, {{"sound.volume", "0.5"}, {"view", "99"}});
  }
}

void fuzz_pack(std::string_view bytes) {
  std::ignore = Content::load(std::array{as_file(bytes, "blocks.toml").parent_path()});
}

void fuzz_world_text(std::string_view bytes) {
  const std::filesystem::path text = as_file(bytes, "text");
  if (const std::filesystem::path world = text.parent_path() / "world";
      import_world(text, world, content().blocks)) {
    must(export_world(world, text.parent_path() / "again"));
  }
}

void fuzz_world_file(std::string_view bytes) {
  const std::filesystem::path path = as_file(bytes, "world");
  std::ignore = check_world(path);
  if (const auto file = WorldFile::open(path, content().blocks, {})) {
    std::ignore = (*file)->read({});
    std::ignore = (*file)->summarize({3, 0, 0});
  }
}

// The frame has no checksum and stores its bytes as they are, so that changes get through it.
void fuzz_edits(std::string_view bytes) {
  const auto little = [](std::size_t value, int count) {
    return std::string(reinterpret_cast<const char*>(&value), count);
  };
  const std::string frame = "\x28\xB5\x2F\xFD\xA0" + little(bytes.size(), 4) +
                            little(bytes.size() << 3 | 1, 3).append(bytes);
  WorldConfig config = must(content().world_config({.generator = "flat"}));
  config.jobs = make_inline_runner();
  World world(config);
  must(world.load(whole_chunk, Readiness::blocks));
  if (world.replicate(frame)) {
    must(world.load(whole_chunk.grown(1), Readiness::blocks));
    world.step(whole_chunk.grown(1));
  }
}

// A program's output. A zero byte resizes the screen by the two after it, as building on a wall
// does.
void fuzz_terminal(std::string_view bytes) {
  Emulator emulator(80, 24);
  for (std::size_t end = 0; (end = bytes.find('\0')) < bytes.size() && end + 2 < bytes.size();) {
    emulator.feed(bytes.substr(0, end));
    emulator.resize(40 + (bytes[end + 1] & 63), 2 + (bytes[end + 2] & 31));
    bytes.remove_prefix(end + 3);
  }
  emulator.feed(bytes);
  Page page;
  emulator.read(page);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's own name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const std::map<std::string_view, void (*)(std::string_view)> parsers{
      {"build", fuzz_build},
      {"script", fuzz_script},
      {"settings", fuzz_settings},
      {"pack", fuzz_pack},
      {"world_text", fuzz_world_text},
      {"world_file", fuzz_world_file},
      {"edits", fuzz_edits},
      {"terminal", fuzz_terminal},
      {"region", terrapin::test::fuzz_region},
      {"chunk", terrapin::test::fuzz_chunk},
      {"level", terrapin::test::fuzz_level},
      {"map_block", terrapin::test::fuzz_map_block},
      {"to_server", terrapin::test::fuzz_to_server},
      {"to_client", terrapin::test::fuzz_to_client}};
  const char* name = std::getenv("TERRAPIN_FUZZ");
  parsers.at(name != nullptr ? name : "build")({data, size});
  return 0;
}
