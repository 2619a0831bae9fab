#include "client/hud/details.hpp"

#include <numeric>

#include "client/ui/widgets.hpp"
#include "platform/memory.hpp"
#include "rules/land.hpp"

namespace terrapin::game {
namespace {

constexpr float details_width = 350;
constexpr float details_line_height = 17;
constexpr float graph_height = 62;
constexpr double mebibyte = 1 << 20;

std::string_view compass(double yaw_degrees) {
  constexpr std::array names{"north", "north-east", "east", "south-east",
                             "south", "south-west", "west", "north-west"};
  return names[std::lround(yaw_degrees / 45) % names.size()];
}

Line count_levels(const DrawList& drawn) {
  Line line("");
  for (int level = 1; level <= max_level; ++level) {
    if (drawn.drawn[level] > 0) {
      line = Line("{}{}:{}  ", std::string_view(line), level, drawn.drawn[level]);
    }
  }
  return line;
}

void draw_pair(Canvas& canvas, Rect row, std::string_view name, std::string_view value) {
  canvas.label(row.cut_left(66), name, {.colour = leaf, .type = Type::small});
  canvas.label(row, value, {.type = Type::small});
}

}  // namespace

void Details::note_frame(double seconds) {
  frame_ms_[frames_++ % frame_ms_.size()] = static_cast<float>(1000 * seconds);
}

void Details::follow_aim(Client& client) {
  const RayResult aim = aim_at_block(client.world(), client.player());
  const std::optional<ChunkReport> chunk =
      aim.hit() ? client.world().inspect(chunk_of(aim.cell)) : std::nullopt;
  if (chunk && asked_ != std::pair(aim.cell, chunk->revision)) {
    asked_ = {aim.cell, chunk->revision};
    last_steps_->clear();
    client.carry_out(Request{actions::FindLastStep{aim.cell}, [steps = last_steps_](Answer answer) {
                               *steps = std::move(answer.steps);
                               return Reply();
                             }});
  }
}

void Details::draw_graph(Canvas& canvas, Rect rect) const {
  const std::size_t count = std::clamp<std::size_t>(frames_, 1, frame_ms_.size());
  const float mean =
      std::max(std::reduce(frame_ms_.begin(), frame_ms_.end()) / static_cast<float>(count), 0.01F);
  const float worst = std::ranges::max(frame_ms_);
  canvas.text(rect.cut_top(details_line_height, 2).low,
              Line("{:.0f} frames a second: {:.1f} ms, at worst {:.1f}", 1000 / mean, mean, worst),
              {.colour = accent, .type = Type::small});
  canvas.fill(rect, well, 3);
  const float top = std::clamp(worst, 20.0F, 20 + 3 * mean);
  const float pitch = 1.0F / static_cast<float>(frame_ms_.size());
  for (std::size_t i = 0; i < frame_ms_.size(); ++i) {
    const float ms = frame_ms_[(frames_ + i) % frame_ms_.size()];
    const float across = static_cast<float>(i) * pitch;
    canvas.fill({rect.at(across, 1 - std::min(ms / top, 1.0F)), rect.at(across + pitch, 1)},
                ms > 2 * mean ? alarm : faded(leaf, 0.8));
  }
  const float sixty = 1 - 1000.0F / 60 / top;
  canvas.line(rect.at(0, sixty), rect.at(1, sixty), faded(ink, 0.6), 1);
}

void Details::draw_cell(Canvas& canvas, const Client& client, Rect room) {
  constexpr float palette_height = 2 * 14;
  const RayResult aim = aim_at_block(client.world(), client.player());
  const std::vector<Finding> findings =
      aim.hit() ? inspection_.describe(client.world(), aim.cell, aim.cell + normal_of(aim.face),
                                       *last_steps_)
                : std::vector<Finding>();
  if (findings.empty()) {
    return;
  }
  room =
      room.cut_top(details_line_height * static_cast<float>(findings.size()) + palette_height - 3);
  canvas.fill(room.grown(8), smoke, 8);
  for (const Finding& finding : std::span(findings).first(findings.size() - 1)) {
    draw_pair(canvas, room.cut_top(details_line_height, 0), finding.name, finding.value);
  }
  draw_pair(canvas, room, findings.back().name, "");
  room.cut_left(66);
  canvas.clip(room);
  canvas.text(room.low, findings.back().value, {.type = Type::small, .wrap_width = room.size().x});
  canvas.unclip();
}

void Details::draw(Canvas& canvas, const Client& client, const DrawList& drawn,
                   std::string_view device_name, const QualityStep& quality) {
  const PlayerState& player = client.player();
  const glm::dvec3& at = player.body.position;
  const WorldStats stats = client.world().stats();
  const Light light = client.world().light_at(cell_of(at)).value_or(Light{});
  const std::array<std::pair<std::string_view, Line>, 9> lines{{
      {"device", Line("{}", device_name)},
      {"quality", Line("{} detail, {} effects, at {:.0f}%", name_of(quality.detail),
                       name_of(quality.effects), 100 * quality.resolution)},
      {"feet",
       Line("{:.2f}  {:.2f}  {:.2f}, facing {}", at.x, at.y, at.z, compass(player.yaw_degrees))},
      {"biome", Line("{}; sky {}, block {} {} {}", biome_at(client.world(), cell_of(at)), light.sky,
                     light.block[0], light.block[1], light.block[2])},
      {"chunks", Line("{} drawn, {} aside, {} hidden", drawn.drawn[0], drawn.outside_frustum,
                      drawn.out_of_sight)},
      {"levels", count_levels(drawn)},
      {"resident", Line("{} chunks, {} quads", stats.chunks, stats.quads)},
      {"jobs", Line("{} running, {} parts waiting", stats.jobs, stats.pending)},
      {"memory",
       Line("{:.0f} MiB, of which meshes {:.0f}", static_cast<double>(resident_bytes()) / mebibyte,
            static_cast<double>(stats.mesh_bytes) / mebibyte)},
  }};
  Rect room = canvas.area().grown(-18).cut_left(details_width);
  Rect card = room.cut_top(graph_height + 6 + details_line_height * lines.size(), 22);
  canvas.fill(card.grown(8), smoke, 8);
  draw_graph(canvas, card.cut_top(graph_height));
  for (const auto& [name, line] : lines) {
    draw_pair(canvas, card.cut_top(details_line_height, 0), name, line);
  }
  draw_cell(canvas, client, room);
}

}  // namespace terrapin::game
