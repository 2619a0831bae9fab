#include "client/building/favourites.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>
#include <sstream>
#include "platform/user_files.hpp"
#include "terrapin/base/files.hpp"

namespace terrapin::game {
namespace {

constexpr std::string_view favourites_file = "favourites.toml";

std::vector<std::string> read_names(const toml::array* array, std::size_t most) {
  std::vector<std::string> names;
  for (std::size_t i = 0; array != nullptr && i < std::min(array->size(), most); ++i) {
    names.push_back((*array)[i].value_or(std::string()));
  }
  return names;
}

toml::array as_toml(const std::vector<std::string>& names) {
  toml::array array;
  array.insert(array.end(), names.begin(), names.end());
  return array;
}

}  // namespace

Result<Favourites> Favourites::read(const std::filesystem::path& folder) {
  const std::filesystem::path path = folder / favourites_file;
  Favourites read;
  if (std::error_code ignored; folder.empty() || !std::filesystem::exists(path, ignored)) {
    return read;
  }
  try {
    const toml::table table = toml::parse_file(path.string());
    read.recent = read_names(table["recent"].as_array(), most_recent);
    for (std::size_t i = 0; i < hotbar_count; ++i) {
      read.hotbars[i] = read_names(table["hotbars"][i].as_array(), hotbar_size);
    }
    return read;
  } catch (const toml::parse_error& error) {
    return fail(ErrorKind::invalid, fmt::format("{}:{}: {}", path.string(),
                                                error.source().begin.line, error.description()));
  }
}

Result<> Favourites::write(const std::filesystem::path& folder) const {
  toml::array all;
  for (const std::vector<std::string>& hotbar : hotbars) {
    all.push_back(as_toml(hotbar));
  }
  std::ostringstream text;
  text << toml::table{{"recent", as_toml(recent)}, {"hotbars", std::move(all)}} << '\n';
  return make_folder(folder).and_then(
      [&] { return replace_file(folder / favourites_file, text.str()); });
}

void Favourites::note_choice(std::string_view name) {
  std::erase(recent, name);
  recent.emplace(recent.begin(), name);
  recent.resize(std::min(recent.size(), most_recent));
}

}  // namespace terrapin::game
