#include "client/app/world_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "common/text_file.hpp"
#include "platform/text.hpp"
#include "platform/user_files.hpp"
#include "terrapin/base/files.hpp"

namespace terrapin::game {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view current_note = "current.txt";
// With room for the ending, a backup's date and SQLite's journal.
constexpr std::size_t most_name_bytes = 180;

std::string escape(std::string_view name) {
  std::string stem;
  for (const char letter : name) {
    const bool is_special = letter == '/' || letter == '%' || (letter == '.' && stem.empty()) ||
                            static_cast<unsigned char>(letter) < ' ';
    stem += is_special ? fmt::format("%{:02X}", int{letter}) : std::string(1, letter);
  }
  return stem;
}

// What a killed game leaves, from which its last change is undone.
fs::path journal_of(const fs::path& path) {
  return path.string() + "-journal";
}

// A file that every save has is called after its folder.
std::string name_of_save(const fs::path& save) {
  std::error_code ignored;
  if (save.filename() == "map.sqlite" || save.filename() == "level.dat" ||
      save.filename() == "world.mt") {
    return save.parent_path().filename();
  }
  return fs::is_directory(save, ignored) ? save.filename() : save.stem();
}

Result<> check_closed(const fs::path& path) {
  return WorldFile::is_in_use(path)
             ? fail(fmt::format("'{}' is open; close it first", world_name(path)))
             : Result<>();
}

}  // namespace

std::string world_name(const fs::path& path) {
  const std::string stem = path.stem().string();
  std::string name;
  for (std::size_t at = 0; at < stem.size(); ++at) {
    unsigned char code = 0;
    const char* digits = stem.data() + at + 1;
    const bool is_escape = stem[at] == '%' && at + 2 < stem.size() &&
                           std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    name += is_escape ? static_cast<char>(code) : stem[at];
    at += is_escape ? 2 : 0;
  }
  return name;
}

Result<fs::path> free_path(const fs::path& folder, std::string_view name) {
  const std::string stem = escape(split(name, '\n').front());
  if (stem.empty() || stem.size() > most_name_bytes) {
    return fail(stem.empty()
                    ? "a world needs a name"
                    : fmt::format("a world's name holds at most {} bytes", most_name_bytes));
  }
  std::error_code ignored;
  fs::path path = folder / (stem + std::string(world_ending));
  if (fs::exists(path, ignored)) {
    return fail(fmt::format("there is a world called '{}' already", world_name(path)));
  }
  return path;
}

Result<fs::path> WorldList::rename(const fs::path& path, std::string_view name) const {
  return check_closed(path)
      .and_then([&] { return free_path(path.parent_path(), name); })
      .and_then([&](const fs::path& renamed) -> Result<fs::path> {
        std::error_code error;
        if (fs::rename(path, renamed, error); error) {
          return fail(fmt::format("cannot rename '{}': {}", path.string(), error.message()));
        }
        fs::rename(journal_of(path), journal_of(renamed), error);
        fs::rename(folders.backups_of(path), folders.backups_of(renamed), error);
        fs::rename(server_folder_of(path), server_folder_of(renamed), error);
        fs::rename(folders.picture_of(path), folders.picture_of(renamed), error);
        return renamed;
      });
}

Result<> WorldList::remove(const fs::path& path) const {
  return check_closed(path).and_then([&]() -> Result<> {
    std::error_code error;
    if (fs::remove(path, error); error) {
      return fail(fmt::format("cannot delete '{}': {}", path.string(), error.message()));
    }
    fs::remove(journal_of(path), error);
    fs::remove(folders.picture_of(path), error);
    for (const char* name :
         {"key.pem", "members.json", ""}) {  // but not backups that were asked for
      fs::remove(server_folder_of(path) / name, error);
    }
    for (const WorldOnDisk& backup : list_worlds_in(folders.backups_of(path))) {
      fs::remove(backup.path, error);
    }
    fs::remove(folders.backups_of(path), error);
    return {};
  });
}

Result<fs::path> WorldList::current() const {
  const std::vector<WorldOnDisk> worlds = list();
  const std::string noted = read_text(folder_ / current_note).value_or("");
  const auto found = std::ranges::find_if(worlds, [&](const WorldOnDisk& world) {
    return world.path.filename().string() + '\n' == noted;
  });
  if (worlds.empty()) {
    return place_for("world");
  }
  return (found != worlds.end() ? *found : worlds.front()).path;
}

void WorldList::make_current(const fs::path& path) const {
  if (path.parent_path() == folder_) {
    std::ignore = replace_file(folder_ / current_note,
                               path.filename().string() + '\n');  // without it, the latest opens
  }
}

Result<WorldChoice> WorldList::choose_for_save(const fs::path& save) const {
  constexpr int most_namesakes = 1000;
  constexpr std::size_t most_letters = 40;
  WorldChoice choice{.base = save};
  for (const WorldOnDisk& world : list()) {
    if (choice.world.empty() && ForeignSave::is_base_of(save, world.path)) {
      choice.world = world.path;
    }
  }
  std::error_code ignored;
  const std::string name = fmt::format(
      "{:.{}}", name_of_save(fs::weakly_canonical(fs::absolute(save, ignored), ignored)),
      most_letters);
  for (int count = 1; choice.world.empty(); ++count) {
    const Result<fs::path> path = place_for(count == 1 ? name : fmt::format("{} {}", name, count));
    if (!path && count == most_namesakes) {
      return fail(path.error());
    }
    choice.world = path.value_or("");
  }
  return choice;
}

Result<fs::path> WorldList::place_for(std::string_view name) const {
  return make_folder(folder_).and_then([&] { return free_path(folder_, name); });
}

Result<fs::path> WorldList::place_for_backup(const fs::path& path, std::string_view stamp) const {
  return make_folder(folder_).map([&] {
    return folder_ / fmt::format("{} (backup {}){}", path.stem().string(), stamp, world_ending);
  });
}

}  // namespace terrapin::game
