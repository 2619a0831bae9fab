// Draws what the player saw last in a world that the game saved. It needs no display.
#include <iostream>
#include <terrapin/content/saved_game.hpp>
#include <terrapin/render/renderer.hpp>

using namespace terrapin;

int main(int argc, char** argv) try {
  if (argc < 3) {
    std::cerr << "usage: postcard WORLD OUT.png [PACK]...\n";
    return 2;
  }
  const std::vector<std::filesystem::path> packs(argv + 3, argv + argc);
  const Content content = must(Content::load(packs));
  const SavedGame saved = must(SavedGame::open(content, argv[1]));
  const std::unique_ptr<World> world = must(saved.dimensions.open(saved.dimension.name));

  const auto renderer =
      must(Renderer::create({.blocks = content.blocks, .textures = content.paint_textures()}));
  renderer->set_tints(saved.tints);
  world->set_mesh_sink(renderer->mesh_sink());

  Frame frame;
  if (saved.camera) {
    frame.camera = *saved.camera;
  } else {
    const BlockPos feet = must(find_arrival(*world, 0, 0)).value_or(BlockPos{0, 30, 0});
    frame.camera.position = corner_of(feet) + glm::dvec3(0.5, 1.6, 0.5);
  }
  const std::optional<Vault>& roof = saved.dimension.vault;
  frame.atmosphere = roof ? air_under(*roof) : sky_at_hour(saved.hour);
  frame.atmosphere.view_metres = roof ? roof->view_metres() : 16000;

  world->set_viewer({.camera = frame.camera,
                     .view_metres = frame.atmosphere.view_metres,
                     .shadow_metres = roof ? 0 : shadow_reach_metres});
  must(world->settle());
  const DrawList& list = world->draw_list();
  frame.terrain = list.items;
  frame.casters = list.casters;
  must(write_png(must(renderer->capture(frame)), argv[2]));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
