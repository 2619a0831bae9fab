#include "support/worlds.hpp"

#include <utility>

namespace terrapin::test {

std::shared_ptr<const BlockTable> blocks() {
  static const auto table = std::make_shared<const BlockTable>(must(BlockTable::create({
      {"stone"},
      {"dirt"},
      {"grass"},
      {"sand"},
      {"gravel"},
      {"snow"},
      {"boulder"},
      {.name = "log", .properties = {{"axis", {"y", "x", "z"}}}},
      {"glass", {{.surface = Surface::translucent}}},
      {"leaves", {{.surface = Surface::cutout, .dimming = 1}}},
      {"water", {{.surface = Surface::liquid, .solid = false, .dimming = 1}}},
      {"murk", {{.surface = Surface::translucent, .dimming = 3}}},
      {"lamp", {{.emits = {15, 9, 3}}}},
      {"wisp", {{.surface = Surface::none, .solid = false, .emits = {0, 7, 12}}}},
  })));
  return table;
}

BlockId block(std::string_view name) {
  return must(blocks()->find(name));
}

BlockId any_block(Dice& dice) {
  return static_cast<BlockId>(dice.between(0, blocks()->size() - 1));
}

BlockPos any_cell(Dice& dice, const Box& box) {
  return {dice.between(box.min.x, box.max.x), dice.between(box.min.y, box.max.y),
          dice.between(box.min.z, box.max.z)};
}

Box any_box(Dice& dice, const Box& within, int most_cells) {
  const BlockPos corner = any_cell(dice, within);
  return Box::between(corner, corner + any_cell(dice, Box{{}, {}}.grown(most_cells - 1))) & within;
}

std::shared_ptr<const Generator> generator(const std::string& name, std::uint64_t seed, Simd simd) {
  BlockRoles roles{
      {"soil", block("dirt")}, {"crystal", block("lamp")}, {"mossy_stone", block("boulder")}};
  for (const char* same : {"stone", "grass", "sand", "gravel", "snow", "water", "log", "leaves"}) {
    roles[same] = block(same);
  }
  return must(make_generator({seed, name}, roles, simd));
}

WorldConfig config(const std::string& generator_name, std::shared_ptr<JobRunner> jobs) {
  return {.blocks = blocks(), .generator = generator(generator_name), .jobs = std::move(jobs)};
}

std::int64_t fill(World& world, const Box& box, std::string_view name) {
  must(world.load(box, Readiness::blocks));
  return must(world.edit().fill(box, must(world.blocks().find(name))));
}

Light light(World& world, BlockPos pos) {
  must(world.load({pos, pos}));
  return world.light_at(pos).value();
}

Viewer viewer_at(const glm::dvec3& eye, double view_metres) {
  return {{eye}, view_metres};
}

void ManualRunner::submit(Job& job, Urgency /*urgency*/) {
  if (stalled) {
    waiting.push_back(&job);
  } else {
    job.run();
  }
}

void ManualRunner::run_all() {
  for (Job* job : std::exchange(waiting, {})) {
    job->run();
  }
}

void ManualRunner::run_some(Dice& dice) {
  for (Job* job : std::exchange(waiting, {})) {
    if (dice.unit() < 0.5F) {
      job->run();
    } else {
      waiting.push_front(job);
    }
  }
}

std::optional<MeshHandle> MemorySink::add(const PackedMesh& mesh) {
  const std::span<const std::byte> quads = mesh.quads;
  if (bytes + quads.size() > budget_bytes) {
    return std::nullopt;
  }
  bytes += quads.size();
  meshes[++added].assign(reinterpret_cast<const char*>(quads.data()), quads.size());
  return added;
}

void MemorySink::remove(MeshHandle mesh) {
  bytes -= meshes.at(mesh).size();
  meshes.erase(mesh);
}

}  // namespace terrapin::test
