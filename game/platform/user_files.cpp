#include "platform/user_files.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <ctime>
#include "platform/text.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin::game {
namespace {

std::filesystem::path xdg_folder(const char* variable, std::string_view under_home) {
  const char* own = std::getenv(variable);
  const char* home = std::getenv("HOME");
  if (own != nullptr && *own == '/') {
    return std::filesystem::path(own) / "terrapin";
  }
  return home != nullptr ? std::filesystem::path(home) / under_home / "terrapin"
                         : std::filesystem::path();
}

// Its name, so that a person can find it, and a hash of its path.
std::string key_of_world(const std::filesystem::path& world) {
  std::error_code ignored;
  const std::string whole =
      std::filesystem::weakly_canonical(std::filesystem::absolute(world, ignored), ignored)
          .string();
  return fmt::format("{:.50} {:08x}", world.stem().string(), hash_text(whole) >> 32);
}

}  // namespace

std::filesystem::path UserFolders::backups_of(const std::filesystem::path& world) const {
  return data.empty() ? data : data / "backups" / key_of_world(world);
}

std::filesystem::path UserFolders::picture_of(const std::filesystem::path& world) const {
  return cache.empty() ? cache : cache / "worlds" / (key_of_world(world) + ".png");
}

std::int64_t WorldOnDisk::age_seconds() const {
  using namespace std::chrono;
  return duration_cast<seconds>(std::filesystem::file_time_type::clock::now().time_since_epoch())
             .count() -
         duration_cast<seconds>(changed.time_since_epoch()).count();
}

std::filesystem::path server_folder_of(const std::filesystem::path& world) {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(std::filesystem::absolute(world, ignored), ignored)
      .concat(".server");
}

WorldOnDisk look_at_world(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t bytes = std::filesystem::file_size(path, error);
  return {path, error ? 0 : bytes, std::filesystem::last_write_time(path, error)};
}

std::vector<WorldOnDisk> list_worlds_in(const std::filesystem::path& folder) {
  std::vector<WorldOnDisk> worlds;
  std::error_code ignored;
  for (const std::filesystem::directory_entry& entry :
       std::filesystem::directory_iterator(folder, ignored)) {
    if (entry.path().extension() == world_ending && entry.is_regular_file(ignored)) {
      worlds.push_back(look_at_world(entry.path()));
    }
  }
  std::ranges::sort(worlds, std::greater(), &WorldOnDisk::changed);
  return worlds;
}

UserFolders UserFolders::find() {
  return {xdg_folder("XDG_CONFIG_HOME", ".config"), xdg_folder("XDG_DATA_HOME", ".local/share"),
          xdg_folder("XDG_CACHE_HOME", ".cache")};
}

Result<> make_folder(const std::filesystem::path& folder) {
  if (!folder.is_absolute()) {
    return fail("neither HOME nor the XDG variables say where to keep files");
  }
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  return error ? fail(fmt::format("cannot create '{}': {}", folder.string(), error.message()))
               : Result<>();
}

Result<> check_picture_path(const std::filesystem::path& path) {
  std::error_code ignored;
  if (lower_case(path.extension().string()) != ".png") {
    return fail(fmt::format("cannot write '{}': a picture's name must end in .png", path.string()));
  }
  if (path.has_parent_path() && !std::filesystem::is_directory(path.parent_path(), ignored)) {
    return fail(fmt::format("cannot write '{}': there is no folder '{}'", path.string(),
                            path.parent_path().string()));
  }
  return {};
}

std::string time_stamp() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%d %H.%M.%S", &local)};
}

}  // namespace terrapin::game
