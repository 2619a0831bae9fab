// Where a Luanti world's player is.
#include <charconv>
#include <cmath>

#include "common/words.hpp"
#include "content/saves/games.hpp"
#include "formats/reading.hpp"
#include "store/sqlite.hpp"

namespace terrapin::saves {
namespace {

constexpr std::size_t most_player_bytes = 4 << 20;
constexpr double units_a_node = 10;

double parse_real(std::string_view text) {
  double value = 0;
  if (std::from_chars(text.begin(), text.end(), value).ec != std::errc() || !std::isfinite(value)) {
    formats::refuse("'{:.20}' is not a number", text);
  }
  return value;
}

// From x, y, z, yaw and pitch. A node's coordinates are those of its middle, and both angles run
// against ours.
SaveStart make_luanti_start(const std::array<std::string_view, 5>& texts) {
  const glm::dvec3 place(parse_real(texts[0]), parse_real(texts[1]), -parse_real(texts[2]));
  return {std::string(WorldFile::first_dimension), place / units_a_node + 0.5,
          -parse_real(texts[3]), -parse_real(texts[4])};
}

std::optional<SaveStart> read_players_table(const std::filesystem::path& path) {
  std::optional<SaveStart> start;
  must(must(sql::Database::open_to_look(path))
           .run("SELECT posX, posY, posZ, yaw, pitch FROM player "
                "ORDER BY name = 'singleplayer' DESC, modification_date DESC LIMIT 1",
                {}, [&](sql::Row row) {
                  start = make_luanti_start(
                      {row.bytes(0), row.bytes(1), row.bytes(2), row.bytes(3), row.bytes(4)});
                }));
  return start;
}

// Before 0.4.16, each has a file.
std::optional<SaveStart> read_player_file(const std::string& text) {
  if (text.empty()) {
    return std::nullopt;
  }
  std::string position = find_luanti_setting(text, "position");
  std::erase_if(position, [](char letter) { return letter == '(' || letter == ')'; });
  std::vector<std::string_view> parts = split(position, ',');
  parts.resize(3);
  return make_luanti_start({parts[0], parts[1], parts[2], find_luanti_setting(text, "yaw"),
                            find_luanti_setting(text, "pitch")});
}

}  // namespace

void read_luanti_player(const SaveFiles& files, FoundSave& save) {
  const content::FileTree& tree = *files.tree;
  try {
    save.start =
        tree.has(files.folder, "players.sqlite")
            ? read_players_table(tree.path_of(files.folder + "players.sqlite"))
            : read_player_file(tree.read(files.folder + "players/singleplayer", most_player_bytes));
  } catch (const ResultError& error) {
    files.notes.tell({fmt::format("its player is damaged, and is left out: {}", error.what()),
                      ErrorKind::invalid});
  }
}

}  // namespace terrapin::saves
