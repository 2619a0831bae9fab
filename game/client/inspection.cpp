#include "client/inspection.hpp"

#include <fmt/format.h>

#include "platform/text.hpp"

namespace terrapin::game {

namespace {

std::string tell_author(const NamedStep& step) {
  return step.kind.empty() ? "a step that is no longer kept"
                           : fmt::format("{}, {}: {}, step {}", step.by,
                                         format_age(unix_now() - step.time), step.kind, step.id);
}

}  // namespace

std::vector<Finding> Inspection::describe(const World& world, BlockPos cell, BlockPos lit,
                                          std::span<const NamedStep> last_steps) {
  const ChunkPos pos = chunk_of(cell);
  const std::optional<ChunkReport> report = world.inspect(pos);
  if (!report) {
    return {};
  }
  if (pos_ != pos || generator_ != &world.generator()) {
    pos_ = pos;
    generator_ = &world.generator();
    generated_ = Chunk();
    generator_->generate(pos, {&generated_, 1});
  }
  const BlockTable& blocks = world.blocks();
  const Chunk& chunk = *world.chunk_at(pos);
  const BlockId edit = report->edits ? report->edits->get(local_of(cell)) : unedited;
  const Light light = world.light_at(lit).value_or(Light{});
  std::vector<std::string_view> palette;
  for (const BlockId block : chunk.palette()) {
    palette.emplace_back(blocks.name(block));
  }
  const auto name = [](ChunkReport::Stage stage) {
    return std::array{"missing", "stale", "current"}[static_cast<int>(stage)];
  };
  return {
      {"block", blocks.name(chunk.get(local_of(cell)))},
      {"cell", fmt::format("{}, in chunk {} {} {}", to_string(cell), pos.x, pos.y, pos.z)},
      {"generated", blocks.name(generated_.get(local_of(cell)))},
      {"edit", edit == unedited ? "none" : blocks.name(edit)},
      {"by",
       last_steps.empty() ? "nobody that the history knows of" : tell_author(last_steps.front())},
      {"light", fmt::format("sky {}, block {} {} {}; {}", light.sky, light.block[0], light.block[1],
                            light.block[2], name(report->light))},
      {"revisions", fmt::format("chunk {}, world {}; incarnation {}", report->revision,
                                report->world_revision, report->incarnation)},
      {"mesh", fmt::format("{} quads, {} bytes; {}", report->quads, report->mesh_bytes,
                           name(report->mesh))},
      {"palette",
       fmt::format("{} in {} bytes: {}", palette.size(), chunk.heap_bytes(), join(palette))},
  };
}

}  // namespace terrapin::game
