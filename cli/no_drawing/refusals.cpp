// In the place of drawing/, in a program that is built with -DTERRAPIN_CLIENT=OFF.
#include "subcommands.hpp"

namespace terrapin::cli {
namespace {

Result<> cannot_draw() {
  return fail(
      ErrorKind::gpu,
      "this terrapin was built with -DTERRAPIN_CLIENT=OFF, so it has no window and no renderer");
}

}  // namespace

Status play(const SharedOptions& /*shared*/) {
  return report(cannot_draw());
}

Status shot(const game::GameOptions& /*options*/, const ShotOptions& /*shot*/) {
  return report(cannot_draw());
}

Status gazetteer(const game::GameOptions& /*options*/, const GazetteerOptions& /*gazetteer*/) {
  return report(cannot_draw());
}

Result<> draw_build(const Translator& /*translator*/, const game::Settings& /*settings*/,
                    const game::Exhibit& /*exhibit*/, game::Subject&& /*subject*/,
                    const Text& /*output*/, int /*sheet*/) {
  return cannot_draw();
}

game::TakeShot make_camera(game::Client& /*client*/) {
  return [](const std::filesystem::path&) { return cannot_draw(); };
}

}  // namespace terrapin::cli
