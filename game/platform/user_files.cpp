#include "platform/user_files.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <ctime>
#include "platform/text.hpp"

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

}  // namespace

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
