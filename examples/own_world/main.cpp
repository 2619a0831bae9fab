// Your own blocks and land, to walk in: W A S D, Space and the mouse; a click places a lamp.
//
//   own_world [FRAMES]
#include <SDL.h>
#include <SDL_vulkan.h>

#include <cmath>
#include <iostream>
#include <terrapin/physics/body.hpp>
#include <terrapin/render/renderer.hpp>
#include <terrapin/voxel/ray.hpp>
#include <terrapin/world/world.hpp>

using namespace terrapin;

namespace {

std::shared_ptr<const Generator> make_hills(const BlockTable& blocks) {
  const BlockId clay = must(blocks.find("clay"));
  const BlockId moss = must(blocks.find("moss"));
  return make_cell_generator({{-9999, 0, -9999}, {9999, 63, 9999}}, [=](BlockPos p) {
    const double depth = 20 + 9 * std::sin(p.x * 0.06) * std::cos(p.z * 0.045) - p.y;
    return std::array{air, moss, clay}[static_cast<std::size_t>(std::clamp(depth, 0.0, 2.0))];
  });
}

WindowSurface surface_of(SDL_Window* window) {
  unsigned count = 0;
  SDL_Vulkan_GetInstanceExtensions(window, &count, nullptr);
  std::vector<const char*> extensions(count);
  SDL_Vulkan_GetInstanceExtensions(window, &count, extensions.data());
  return {extensions, [window](VkInstance instance) -> Result<VkSurfaceKHR> {
            VkSurfaceKHR surface{};
            return SDL_Vulkan_CreateSurface(window, instance, &surface)
                       ? Result<VkSurfaceKHR>(surface)
                       : fail(SDL_GetError());
          }};
}

void play(SDL_Window* window, int frames) {
  const auto blocks = std::make_shared<const BlockTable>(
      must(BlockTable::create({make_cube("clay", 0xB5744A), make_cube("moss", 0x6A9A48),
                               make_cube("lamp", 0xFFE0A0, {15, 12, 6})})));
  const auto renderer = must(Renderer::create({.blocks = blocks, .window = surface_of(window)}));
  World world({.blocks = blocks, .generator = make_hills(*blocks)});
  world.set_mesh_sink(renderer->mesh_sink());
  Body body{.position = {0.5, 24, 0.5}};
  Frame frame{.atmosphere = {.view_metres = 1000},
              .effects = renderer->is_software() ? Effects::low : Effects::medium};
  Camera& camera = frame.camera;

  for (Uint64 simulated_ms = SDL_GetTicks64(); frames != 0; frames -= frames > 0 ? 1 : 0) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (event.type == SDL_QUIT ||
          (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) {
        return;
      }
      if (event.type == SDL_MOUSEMOTION) {
        camera.yaw_degrees += 0.12 * event.motion.xrel;
        camera.pitch_degrees =
            std::clamp(camera.pitch_degrees - 0.12 * event.motion.yrel, -89.0, 89.0);
      } else if (const RayResult aim = cast_ray(world, camera.position, camera.forward(), 20);
                 event.type == SDL_MOUSEBUTTONDOWN && aim.hit()) {
        const BlockId lamp = must(blocks->find("lamp"));
        if (const auto placed = world.edit().set(aim.cell + normal_of(aim.face), lamp); !placed) {
          std::cerr << placed.error().message << '\n';
        }
      }
    }
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    const glm::dvec3 right(camera.right());
    const double ahead = keys[SDL_SCANCODE_W] - keys[SDL_SCANCODE_S];
    const double aside = keys[SDL_SCANCODE_D] - keys[SDL_SCANCODE_A];
    const Intent intent{right.x * aside + right.z * ahead, right.z * aside - right.x * ahead,
                        keys[SDL_SCANCODE_SPACE] != 0};
    for (; simulated_ms < SDL_GetTicks64(); simulated_ms += 8) {
      step_body(world, body, intent, {}, 0.008);
    }

    SDL_Vulkan_GetDrawableSize(window, &frame.width, &frame.height);
    camera.position = body.position + glm::dvec3(0, 1.6, 0);
    camera.aspect = 1.0 * frame.width / std::max(frame.height, 1);
    world.set_viewer(
        {.camera = camera, .view_metres = 1000, .full_detail_metres = 96, .shadow_metres = 300});
    must(frames == 1 ? world.settle() : world.update());  // a counted run ends on a whole view
    const DrawList& list = world.draw_list();
    frame.terrain = list.items;
    frame.casters = list.casters;
    must(renderer->present(frame));
  }
  std::cout << "drew " << frame.terrain.size() << " meshes\n";
}

}  // namespace

int main(int argc, char** argv) try {
  SDL_Window* window = SDL_CreateWindow("Own world", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                        960, 540, SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE);
  if (window == nullptr) {
    throw std::runtime_error(SDL_GetError());
  }
  SDL_SetRelativeMouseMode(SDL_TRUE);
  play(window, argc > 1 ? std::stoi(argv[1]) : -1);
  SDL_Quit();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
