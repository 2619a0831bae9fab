#include "client/app/world_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "common/text_file.hpp"
#include "platform/text.hpp"
#include "platform/user_files.hpp"
#include "terrapin/base/files.hpp"
#include "terrapin/store/world_file.hpp"

namespace terrapin::game {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view ending = ".terrapin";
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

ListedWorld describe_world(const fs::path& path) {
  std::error_code error;
  const std::uintmax_t bytes = fs::file_size(path, error);
  return {path, world_name(path), error ? 0 : bytes, fs::last_write_time(path, error)};
}

Result<fs::path> free_path(const fs::path& folder, std::string_view name) {
  const std::string stem = escape(split(name, '\n').front());
  if (stem.empty() || stem.size() > most_name_bytes) {
    return fail(stem.empty()
                    ? "a world needs a name"
                    : fmt::format("a world's name holds at most {} bytes", most_name_bytes));
  }
  std::error_code ignored;
  fs::path path = folder / (stem + std::string(ending));
  if (fs::exists(path, ignored)) {
    return fail(fmt::format("there is a world called '{}' already", world_name(path)));
  }
  return path;
}

Result<fs::path> rename_world(const fs::path& path, std::string_view name) {
  return check_closed(path)
      .and_then([&] { return free_path(path.parent_path(), name); })
      .and_then([&](const fs::path& renamed) -> Result<fs::path> {
        std::error_code error;
        if (fs::rename(path, renamed, error); error) {
          return fail(fmt::format("cannot rename '{}': {}", path.string(), error.message()));
        }
        fs::rename(journal_of(path), journal_of(renamed), error);
        return renamed;
      });
}

Result<> delete_world(const fs::path& path) {
  return check_closed(path).and_then([&]() -> Result<> {
    std::error_code error;
    if (fs::remove(path, error); error) {
      return fail(fmt::format("cannot delete '{}': {}", path.string(), error.message()));
    }
    fs::remove(journal_of(path), error);
    return {};
  });
}

std::vector<ListedWorld> WorldList::list() const {
  std::vector<ListedWorld> worlds;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, ignored)) {
    if (entry.path().extension() == ending && entry.is_regular_file(ignored)) {
      worlds.push_back(describe_world(entry.path()));
    }
  }
  std::ranges::sort(worlds, std::greater(), &ListedWorld::changed);
  return worlds;
}

Result<fs::path> WorldList::current() const {
  const std::vector<ListedWorld> worlds = list();
  const std::string noted = read_text(folder_ / current_note).value_or("");
  const auto found = std::ranges::find_if(worlds, [&](const ListedWorld& world) {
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

Result<fs::path> WorldList::place_for(std::string_view name) const {
  return make_folder(folder_).and_then([&] { return free_path(folder_, name); });
}

Result<fs::path> WorldList::place_for_backup(const fs::path& path) const {
  return make_folder(folder_).map([&] {
    return folder_ / fmt::format("{} (backup {}){}", path.stem().string(), time_stamp(), ending);
  });
}

}  // namespace terrapin::game
