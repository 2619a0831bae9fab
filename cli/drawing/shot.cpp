#include "client/scene/view.hpp"
#include "platform/text.hpp"
#include "platform/user_files.hpp"
#include "rules/moving.hpp"
#include "subcommands.hpp"

namespace terrapin::cli {
namespace {

using namespace game;

struct Pose {
  std::optional<glm::dvec3> position;
  std::optional<glm::dvec2> look;
  std::optional<int> clock_minutes;
};

Result<Pose> read_pose(const ShotOptions& shot, const std::optional<SaveHeights>& heights) {
  Pose pose;
  const Box limits =
      heights ? default_limits | Box{{0, heights->low, 0}, {0, heights->high, 0}} : default_limits;
  Result<> read = check_picture_path(shot.output);
  if (read && shot.position) {
    read =
        parse_list(*shot.position, "--pos", "X,Y,Z")
            .and_then([&](const std::vector<double>& values) {
              return check_position(limits, pose.position.emplace(values[0], values[1], values[2]));
            });
  }
  if (read && shot.look) {
    read =
        parse_list(*shot.look, "--look", "YAW,PITCH").map([&](const std::vector<double>& values) {
          pose.look.emplace(values[0], values[1]);
        });
  }
  if (read && shot.time) {
    read = parse_time(*shot.time).map([&](int minutes) { pose.clock_minutes = minutes; });
  }
  return read.map([&] { return pose; });
}

// Not by `tp`, which would refuse a place above or below a dimension that is not so tall.
void take_up(const Pose& pose, const SinglePlayer& game) {
  if (pose.position) {
    teleport(game.player(), *pose.position);
  }
  if (pose.look) {
    turn(game.player(), pose.look->x, pose.look->y);
  }
  if (pose.clock_minutes) {
    game.server->clock.set(*pose.clock_minutes);
  }
  game.client->receive();
}

}  // namespace

// The player is moved for the picture only: nothing is saved.
Status shot(const GameOptions& options, const ShotOptions& shot) {
  const Result<Pose> pose = read_pose(shot, options.save.heights);
  if (!pose) {
    return report(pose, wrong_usage);
  }
  return report(Renderer::probe()
                    .and_then([&] { return open_to_look(options); })
                    .and_then([&](const SinglePlayer& game) {
                      take_up(*pose, game);
                      return Photographer(*game.client, print_note).shoot(shot.output);
                    }));
}

}  // namespace terrapin::cli
