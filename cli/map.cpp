#include "client/map.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>

#include "platform/text.hpp"
#include "platform/user_files.hpp"
#include "rules/moving.hpp"
#include "subcommands.hpp"
#include "terrapin/base/files.hpp"

namespace terrapin::cli {
namespace {

using namespace game;

// Redrawn in place on a terminal; in a log, one line that grows.
class ProgressBar {
 public:
  void operator()(double share) {
    const auto marks = static_cast<std::size_t>(share * width);
    std::string text;
    if (on_terminal_) {
      text =
          fmt::format("\rmapping [{:<{}}] {:3.0f}%", std::string(marks, '#'), width, 100 * share);
    } else {
      text.append(started_ ? "" : "mapping [")
          .append(marks - marks_, '#')
          .append(share == 1 ? "] 100%" : "");
    }
    std::fputs(text.append(share == 1 ? "\n" : "").c_str(), stderr);
    started_ = true;
    marks_ = marks;
  }

 private:
  static constexpr int width = 40;

  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  bool started_ = false;
  std::size_t marks_ = 0;
};

// With room for its shores.
void frame_save(const Box& extent, MapArea& area) {
  constexpr int margin_metres = 48;
  if (const Box shown = extent.grown(margin_metres); !shown.empty()) {
    const BlockPos size = size_of(shown);
    const double shorter = std::min(area.size.x, area.size.y);
    area.centre = {shown.min.x + size.x / 2.0, shown.min.z + size.z / 2.0};
    area.radius_metres =
        std::max(size.x * shorter / area.size.x, size.z * shorter / area.size.y) / 2;
  }
}

}  // namespace

Status map(const GameOptions& options, const MapOptions& map) {
  MapArea area{.size = {options.settings.width, options.settings.height}};
  Result<> read = check_picture_path(map.output);
  if (read && map.centre) {
    read =
        parse_list(*map.centre, "--center", "X,Z").and_then([&](const std::vector<double>& values) {
          area.centre = {values[0], values[1]};
          return check_position(default_limits, {values[0], 0, values[1]});
        });
  }
  if (read && map.radius) {
    read = parse_number(*map.radius, "--radius", 1, MapArea::most_radius_metres)
               .map([&](double metres) { area.radius_metres = metres; });
  }
  if (!read) {
    return report(read, wrong_usage);
  }
  return report(
      open_to_look(options)
          .and_then([&](const SinglePlayer& game) {
            const glm::dvec3& player = game.client->player().body.position;
            area.centre = map.centre ? area.centre : glm::dvec2(player.x, player.z);
            if (game.server->base() && !map.centre && !map.radius) {
              frame_save(game.server->base()->extent(game.client->dimension()), area);
            }
            return draw_map(MapSource::of(*game.client), area, ProgressBar());
          })
          .and_then(encode_png_quickly)
          .and_then([&](const std::string& bytes) { return replace_file(map.output, bytes); }));
}

}  // namespace terrapin::cli
