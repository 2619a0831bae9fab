#include "server/saving/saved_packs.hpp"

#include <nlohmann/json.hpp>
#include "terrapin/store/world_tools.hpp"

namespace terrapin::game {
namespace {

constexpr std::string_view packs_key = "packs";

std::filesystem::path whole_path(const std::filesystem::path& folder) {
  std::error_code ignored;
  const std::filesystem::path whole = std::filesystem::absolute(folder, ignored).lexically_normal();
  return whole.has_filename() ? whole : whole.parent_path();
}

std::size_t count_blocks(std::span<const std::filesystem::path> packs) {
  return Content::load(packs)
      .map([](const Content& own) { return own.blocks->size(); })
      .value_or(0);
}

}  // namespace

// Whatever is wrong with the world itself, opening it will say.
WorldPacks WorldPacks::find(const std::filesystem::path& world,
                            std::span<const std::filesystem::path> given) {
  WorldPacks packs;
  std::error_code ignored;
  if (std::filesystem::is_regular_file(world, ignored)) {
    packs.remembered = read_world_value(world, packs_key).value_or(std::nullopt).value_or("[]");
  }
  for (const nlohmann::json& entry : nlohmann::json::parse(packs.remembered, nullptr, false)) {
    const std::filesystem::path folder = entry.is_string() ? entry.get<std::string>() : "";
    const std::filesystem::path beside = world.parent_path() / folder.filename();
    if (!folder.has_filename() || std::ranges::any_of(given, [&](const auto& each) {
          return whole_path(each).filename() == folder.filename();
        })) {
      continue;
    }
    if (std::filesystem::exists(folder, ignored)) {
      packs.folders.push_back(folder);
    } else if (std::filesystem::exists(beside, ignored)) {
      packs.folders.push_back(beside);
    } else {
      packs.missing.push_back(folder.string());
    }
  }
  // A given pack may be a remembered one under another name, or clash with it.
  packs.folders.insert(packs.folders.end(), given.begin(), given.end());
  if (!given.empty() && packs.folders.size() > given.size() && count_blocks(packs.folders) == 0) {
    packs.folders.assign(given.begin(), given.end());
  }
  return packs;
}

void WorldPacks::remember(WorldFile& file, const Content& content) const {
  nlohmann::json needed = nlohmann::json::array();
  std::size_t blocks = folders.empty() ? 0 : count_blocks({});
  for (std::size_t count = 1; count <= folders.size(); ++count) {
    const std::size_t now = count == folders.size() ? content.blocks->size()
                                                    : count_blocks(std::span(folders).first(count));
    if (std::exchange(blocks, now) != now) {
      needed.push_back(whole_path(folders[count - 1]).string());
    }
  }
  if (const std::string text =
          needed.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
      text != remembered) {
    file.put(packs_key, text);
  }
}

}  // namespace terrapin::game
