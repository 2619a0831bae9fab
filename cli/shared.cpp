#include <fmt/format.h>

#include <array>
#include <cmath>
#include <cstdio>

#include "platform/text.hpp"
#include "platform/user_files.hpp"
#include "subcommands.hpp"

namespace terrapin::cli {
namespace {

Result<> resolve_base(const SharedOptions& shared, game::GameOptions& options) {
  if (shared.base && (shared.base->empty() || shared.generator)) {
    return fail(shared.generator ? "a world's land is --base or --generator, not both"
                                 : "--base needs the path of a save");
  }
  options.base = shared.base.value_or("");
  if (const std::filesystem::path cache = game::UserFolders::find().cache; !cache.empty()) {
    options.save.cache_folder = cache / "saves";
  }
  options.save.tell = [](const Error& note) { print_note(describe_save_note(note)); };
  if (!shared.heights) {
    return {};
  }
  return parse_list(*shared.heights, "--heights", "LOW,HIGH")
      .map([&](const std::vector<double>& ends) {
        options.save.heights = {static_cast<int>(std::floor(ends[0])),
                                static_cast<int>(std::floor(ends[1]))};
      });
}

}  // namespace

std::string describe_save_note(const Error& note) {
  return note.message +
         (note.kind == ErrorKind::outside_world ? "; choose others with --heights LOW,HIGH" : "");
}

Result<game::GameOptions> SharedOptions::resolve(const game::Settings& own) const {
  game::GameOptions options{.world = world.value_or(""), .seed = seed, .settings = own, .at = at};
  options.packs.assign(packs.begin(), packs.end());
  if (world && world->empty()) {
    return fail("--world needs a file name");
  }
  if (at && !world) {
    return fail("--at needs a world; name its file with --world");
  }
  if (join && (world || seed || generator || base || heights || at || !packs.empty())) {
    return fail(
        "with --join, the world and its packs are the server's; leave out --world, --seed, "
        "--generator, --base, --heights, --at and --pack");
  }
  if (const Result<> resolved = resolve_base(*this, options); !resolved) {
    return fail(resolved.error());
  }
  if (const Result<game::wire::Invitation> invitation =
          game::wire::Invitation::parse(join.value_or(""));
      join && !invitation) {
    return fail(invitation.error());
  }
  if (name) {
    const Result<std::string> player = game::parse_player_name(*name);
    if (!player) {
      return fail(player.error());
    }
    if (join && player->empty()) {
      return fail(fmt::format("the name '{}' is the host's; choose another", *name));
    }
    options.name = *player;
  }
  if (generator) {
    constexpr std::array<std::string_view, 2> names{"overworld", "flat"};
    const Result<int> index = parse_choice(*generator, "generator", names);
    if (!index) {
      return fail(index.error());
    }
    options.generator = names[*index];
  }
  for (const std::string& setting : settings) {
    const std::vector<std::string_view> parts = split(setting, '=');
    const Result<> set = parts.size() == 2
                             ? options.settings.set(parts[0], parts[1])
                             : fail(fmt::format("--set takes KEY=VALUE, not '{}'", setting));
    if (!set) {
      return fail(set.error());
    }
  }
  return options;
}

Result<game::SinglePlayer> open_to_look(game::GameOptions options) {
  options.saves_on_leaving = false;
  return game::SinglePlayer::open(options);
}

void print_result(std::string_view line) {
  std::puts(game::escape_controls(line).c_str());
  std::fflush(stdout);
}

void print_note(std::string_view line) {
  std::fputs(fmt::format("terrapin: {}\n", game::escape_controls(line)).c_str(), stderr);
}

void print_error(const Error& error) {
  print_note(error.message + (error.kind == ErrorKind::damaged
                                  ? "; see `terrapin world check` and `world export --salvage`"
                                  : ""));
}

Result<std::vector<double>> parse_list(std::string_view text, std::string_view option,
                                       std::string_view form) {
  const std::vector<std::string_view> parts = split(text, ',');
  const std::vector<std::string_view> names = split(form, ',');
  if (parts.size() != names.size()) {
    return fail(fmt::format("{} takes {}, not '{}'", option, form, text));
  }
  std::vector<double> values;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const double most = names[i] == "PITCH" ? 90 : max_coordinate + 1;
    const Result<double> value =
        game::parse_number(parts[i], fmt::format("{}'s {}", option, names[i]), -most, most);
    if (!value) {
      return fail(value.error());
    }
    values.push_back(*value);
  }
  return values;
}

}  // namespace terrapin::cli
