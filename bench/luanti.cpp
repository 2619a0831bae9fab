#include "luanti.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "command.hpp"

namespace terrapin::bench {
namespace {

namespace fs = std::filesystem;

constexpr const char* server = "/usr/lib/minetest/minetestserver";
constexpr std::string_view marker = "emerged in ";

// A mod that asks for the box once the server runs, and stops the server when it is there.
constexpr const char* mod = R"(
local function emerge()
  local began = os.clock()
  local function on_block(_, _, remaining)
    if remaining > 0 then return end
    minetest.log("action", "emerged in " .. os.clock() - began)
    minetest.request_shutdown()
  end
  minetest.emerge_area(vector.new(-32, -32, -32), LAST_CELL, on_block)
end
minetest.after(0, emerge)
)";

// Returns its processor seconds.
double emerge(const fs::path& world, std::string_view last_cell) {
  fs::create_directories(world / "worldmods/timer");
  std::ofstream(world / "worldmods/timer/init.lua")
      << "local LAST_CELL = vector.new(" << last_cell << ")" << mod;
  std::ofstream(world / "world.mt") << "backend = sqlite3\ngameid = minetest_game\n";
  // It has to listen somewhere, so it listens on loopback, and tells no one.
  std::ofstream(world / "settings")
      << "mg_name = v7\nfixed_map_seed = 12345\nnum_emerge_threads = 1\n"
      << "ipv6_server = false\nbind_address = 127.0.0.1\nport = " << 40000 + getpid() % 20000
      << "\nserver_announce = false\nserverlist_url =\n";
  const std::string log = output_of(
      fmt::format("cd '{}' && HOME=$PWD timeout 600 {} --config settings --world \"$PWD\" 2>&1",
                  world.string(), server));
  const std::size_t found = log.find(marker);
  if (found == std::string::npos) {
    throw std::runtime_error("Luanti did not finish:\n" + log);
  }
  return std::stod(log.substr(found + marker.size()));
}

}  // namespace

std::optional<double> luanti_generate_seconds() {
  if (!fs::exists(server)) {
    return std::nullopt;
  }
  std::string folder = fs::temp_directory_path() / "terrapin-luanti-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) {
    throw std::runtime_error("cannot make a folder for Luanti");
  }
  const double seconds = emerge(folder, "287, 223, 287");
  fs::remove_all(folder);
  return seconds;
}

bool make_luanti_world(const fs::path& world) {
  return fs::exists(server) && emerge(world, "1007, 127, 1007") > 0;
}

}  // namespace terrapin::bench
