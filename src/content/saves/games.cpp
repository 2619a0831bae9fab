#include "content/saves/games.hpp"

#include "common/words.hpp"
#include "formats/reading.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin::saves {
namespace {

namespace fs = std::filesystem;
using content::FileTree;

constexpr std::size_t most_settings_bytes = 1 << 20;
constexpr std::size_t most_saves_named = 5;

bool has_ending(std::string_view name, std::string_view ending) {
  return lower_case(name).ends_with(ending);
}

bool marks_a_save(const FileTree::Entry& entry) {
  const std::string& name = entry.name;
  return entry.is_folder ? name == "region" || name == "dimensions"
                         : name == "level.dat" || name == "world.mt" || name == "map.sqlite" ||
                               has_ending(name, ".mca") || has_ending(name, ".mcr");
}

bool starts_with_bytes(const fs::path& path, std::string_view start) {
  std::string bytes;
  if (const auto file = FileTree::open(path.parent_path())->open_file(path.filename())) {
    file->read(0, start.size(), bytes);
  }
  return bytes == start;
}

struct Location {
  std::shared_ptr<const FileTree> tree;
  std::string folder;
  std::string lone_file;
};

// A save's level.dat, its world.mt or the folder of its Nether stands for the whole.
Location locate(const fs::path& path) {
  std::error_code ignored;
  const std::string name = path.filename();
  const bool is_file = fs::is_regular_file(path, ignored);
  if (is_file ? name == "level.dat" || name == "world.mt"
              : name.starts_with("DIM") && fs::exists(path.parent_path() / "level.dat", ignored)) {
    return {FileTree::open(path.parent_path())};
  }
  if (is_file && !starts_with_bytes(path, "PK")) {
    return {FileTree::open(path.parent_path()), "", name};
  }
  const std::shared_ptr<const FileTree> tree = FileTree::open(path);
  return {tree, tree->unwrap(marks_a_save)};
}

[[noreturn]] void refuse_folder(const SaveFiles& files) {
  std::vector<std::string> saves;
  for (const FileTree::Entry& entry : files.tree->list(files.folder)) {
    if (entry.is_folder && saves.size() < most_saves_named &&
        std::ranges::any_of(files.tree->list(files.folder + entry.name + "/"), marks_a_save)) {
      saves.push_back(entry.name);
    }
  }
  if (!saves.empty()) {
    formats::refuse("it is a folder of saves; name one of them, such as '{}'",
                    join(saves, "' or '"));
  }
  formats::refuse(
      "it is no Minecraft or Luanti save: it has no level.dat, region folder or map.sqlite");
}

FoundSave open_lone_file(const SaveFiles& files) {
  if (is_sqlite_file(files.tree->path_of(files.lone_file)) || files.lone_file == "map.sqlite") {
    return open_luanti(files);
  }
  if (!has_ending(files.lone_file, ".mca") && !has_ending(files.lone_file, ".mcr")) {
    formats::refuse("it is no save: give a save's folder, a zip of one, an .mca or a map.sqlite");
  }
  return open_anvil(files);
}

}  // namespace

bool is_sqlite_file(const fs::path& path) {
  return starts_with_bytes(path, "SQLite format 3");
}

std::string find_luanti_setting(std::string_view text, std::string_view key) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::string plain(text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0));
  std::ranges::replace(plain, '\r', '\n');
  std::ranges::replace(plain, '\t', ' ');
  for (const std::string_view line : split(plain, '\n')) {
    if (const std::vector<std::string_view> parts = split(line, '=');
        parts.size() == 2 && parts[0] == key) {
      return std::string(parts[1]);
    }
  }
  return {};
}

FoundSave find_save(const fs::path& path, std::optional<SaveHeights> heights,
                    const BlockNames& names, Notes& notes) {
  const Location place = locate(path);
  const SaveFiles files{place.tree, path.filename(), place.folder, place.lone_file,
                        heights,    names,           notes};
  if (!files.lone_file.empty()) {
    return open_lone_file(files);
  }
  const FileTree& tree = *files.tree;
  if (tree.has(files.folder + "db/", "CURRENT") || tree.has(files.folder, "levelname.txt")) {
    formats::refuse(
        "it is a world of Minecraft's Bedrock edition; only those of the Java edition can be read");
  }
  if (tree.has(files.folder, "world.mt") || tree.has(files.folder, "map.sqlite")) {
    const std::string settings = tree.read(files.folder + "world.mt", most_settings_bytes);
    if (const std::string backend = find_luanti_setting(settings, "backend");
        !backend.empty() && lower_case(backend) != "sqlite3") {
      formats::refuse(
          "it is a Luanti world whose back end is {}; only sqlite3 can be read, which "
          "`luantiserver --migrate sqlite3` turns it into",
          backend);
    }
    FoundSave save = open_luanti(files);
    save.name = find_luanti_setting(settings, "world_name");
    return save;
  }
  if (std::ranges::none_of(tree.list(files.folder), marks_a_save)) {
    refuse_folder(files);
  }
  return open_anvil(files);
}

std::uint64_t identify_save(const fs::path& path) {
  try {
    const auto [tree, folder, lone_file] = locate(path);
    if (!lone_file.empty() && lone_file != "map.sqlite") {
      return 0;
    }
    const std::string seed =
        find_luanti_setting(tree->read(folder + "map_meta.txt", most_settings_bytes), "seed");
    if (!seed.empty()) {
      return hash_text(seed) | 1;
    }
    const std::optional<std::int64_t> number = read_anvil_seed(*tree, folder);
    return number ? mix(*number) | 1 : 0;
  } catch (const ResultError&) {
    return 0;
  }
}

bool looks_like_save(const fs::path& path) {
  try {
    std::error_code ignored;
    const std::string name = path.filename();
    if (!fs::is_directory(path, ignored) && (marks_a_save({name}) || has_ending(name, ".sqlite"))) {
      return true;
    }
    const std::shared_ptr<const FileTree> tree = FileTree::open(path);
    return std::ranges::any_of(tree->list(tree->unwrap(marks_a_save)), marks_a_save);
  } catch (const ResultError&) {
    return false;
  }
}

}  // namespace terrapin::saves
