#include "rules/building/brushes.hpp"

#include <cmath>
#include "rules/building/relief.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin::game {
namespace {

constexpr int soil_cells = 3;
// Above and below its middle, beyond its radius.
constexpr int ground_search_cells = 24;
constexpr double plant_share = 0.22;
// Beyond this share of the radius, paint and plants thin out.
constexpr double full_cover_share = 0.75;
constexpr std::string_view meadow =
    "62%grass_tuft,8%fern,6%tall_grass,6%poppy,6%daisy,6%cornflower,6%buttercup";

// Gathers the cells of one stroke, a column at a time.
class Gardener {
 public:
  Gardener(const GameContent& content, const BlockQuery& world, const Stroke& stroke)
      : content_(content),
        blocks_(world.blocks()),
        stroke_(stroke),
        cursor_(world),
        within_(stroke.reach() & world.limits()),
        grass_(content.block_named("grass")),
        plants_(stroke.mix.value_or(Mix::parse(content, meadow).value_or(Mix()))) {}

  // These take the top cell of a column's ground.

  // For every column, before any changes.
  void survey(BlockPos top) {
    has_turf_ = has_turf_ || is_turf(at(top, top.y));
    for (int y = top.y + 1; y < within_.max.y && source_in(at(top, y)) != air; ++y) {
      water_height_ = std::max(water_height_.value_or(y), y);
    }
  }

  void raise(BlockPos top, int height) {
    int y = top.y;
    while (y < std::min(height, within_.max.y) && is_soft(at(top, y + 1))) {
      ++y;
    }
    if (y > top.y) {
      lay_ground(top, y);
      carry_plant(top, y);
    }
  }

  // A tree's trunk follows the ground down.
  void lower(BlockPos top, int height) {
    const BlockId above = at(top, top.y + 1);
    const bool is_trunk = blocks_.value(above, "axis") == "y";
    int y = top.y;
    while (y > std::max(height, within_.min.y) && content_.is_ground[at(top, y - 1)]) {
      --y;
    }
    if (y == top.y || (!is_trunk && !is_soft(above))) {
      return;
    }
    const BlockId left = is_trunk ? above : source_in(above);
    for (int gone = y + 1; gone <= top.y + plant_cells(top); ++gone) {
      put(top, gone, left);
    }
    lay_ground(top, y);
    carry_plant(top, y);
  }

  // It paints over earlier paint too, which need not be a kind of ground.
  void paint(BlockPos top) {
    top.y += blocks_.traits(at(top, top.y + 1)).opaque() ? 1 : 0;
    if (!is_soft(at(top, top.y + 1))) {
      return;
    }
    const BlockId block = stroke_.mix ? stroke_.mix->at(top) : grass_;
    put(top, top.y, block);
    for (int y = top.y + (is_fertile(block) ? 0 : plant_cells(top)); y > top.y; --y) {
      put(top, y, source_in(at(top, y)));
    }
  }

  void scatter(BlockPos top) {
    const BlockPos cell = top + BlockPos{0, 1, 0};
    const BlockId plant = plants_.at(cell);
    const BlockId upper = blocks_.with(plant, "part", "upper").value_or(air);
    const BlockId room = source_in(plant);
    if (unit_float(hash(plants_.first(), cell.x, cell.z)) < plant_share &&
        (stroke_.mix || is_turf(at(top, top.y))) && at(top, cell.y) == room &&
        (upper == air || at(top, cell.y + 1) == room)) {
      put(top, cell.y, plant);
      put(top, cell.y + 1, upper == air ? Volume::untouched : upper);
    }
  }

  std::pair<BlockPos, Volume> finish() {
    Box box;
    for (const Placing& each : cells_) {
      box = box | Box{each.cell, each.cell};
    }
    Volume volume(size_of(box), Volume::untouched);
    for (const Placing& each : cells_) {
      volume[each.cell - box.min] = each.block;
    }
    flood(box, volume);
    return {box.min, std::move(volume)};
  }

 private:
  // What has been dug beside a lake or the sea fills to its level.
  void flood(const Box& box, Volume& volume) {
    const auto after = [&](BlockPos p) {
      const BlockId planned = box.contains(p) ? volume[p - box.min] : Volume::untouched;
      return planned != Volume::untouched ? planned : at(p, p.y);
    };
    const auto is_dug = [&](BlockPos p) {
      return box.contains(p) && volume[p - box.min] != Volume::untouched &&
             blocks_.traits(after(p)).gives_way() && source_in(after(p)) == air;
    };
    std::vector<BlockPos> wet;
    for_each_cell(water_height_ ? box.grown(1) : Box(), [&](BlockPos p) {
      wet.resize(wet.size() + (source_in(after(p)) != air ? 1 : 0), p);
    });
    while (!wet.empty()) {
      const BlockPos from = wet.back();
      wet.pop_back();
      for (const Face way : {Face::east, Face::south, Face::west, Face::north, Face::down}) {
        if (const BlockPos to = from + normal_of(way); is_dug(to)) {
          volume[to - box.min] = source_in(after(from));
          wet.push_back(to);
        }
      }
    }
  }

  BlockId at(BlockPos column, int y) { return cursor_.at({column.x, y, column.z}).block; }
  void put(BlockPos column, int y, BlockId block) {
    if (const BlockPos cell{column.x, y, column.z};
        block != Volume::untouched && within_.contains(cell)) {
      cells_.push_back({cell, block});
    }
  }

  // Air, liquids, plants, snow and leaves.
  bool is_soft(BlockId block) const {
    const BlockTraits& traits = blocks_.traits(block);
    return traits.gives_way() || is_cover(block) ||
           (traits.surface == Surface::cutout && !traits.shape);
  }
  bool is_cover(BlockId block) const {
    const BlockTraits& traits = blocks_.traits(block);
    return traits.shape && (traits.shape->plant || !blocks_.value(block, "layers").empty());
  }
  BlockId source_in(BlockId block) const {
    const BlockId liquid = blocks_.liquid_in(block);
    return blocks_.traits(liquid).liquid.flowing ? air : liquid;
  }
  const CreepRule* find_turf(BlockId block) const {
    const auto found = std::ranges::find(content_.rules.creeping, block, &CreepRule::turf);
    return found != content_.rules.creeping.end() ? &*found : nullptr;
  }
  bool is_turf(BlockId block) const { return find_turf(block) != nullptr; }
  bool is_fertile(BlockId block) const {
    return is_turf(block) || std::ranges::count(content_.rules.fertile, block) > 0;
  }

  int plant_cells(BlockPos top) {
    int count = 0;
    while (top.y + count < within_.max.y && is_cover(at(top, top.y + count + 1))) {
      ++count;
    }
    return count;
  }

  // Onto the ground's new top, as far as there is the same air or water for it.
  void carry_plant(BlockPos top, int height) {
    const int count = plant_cells(top);
    const auto room_at = [&](int y) { return source_in(at(top, std::max(y, top.y + 1))); };
    for (int y = height + 1; y <= top.y + count && height > top.y; ++y) {
      put(top, y, room_at(y));
    }
    for (int i = 1; i <= count && !stroke_.mix; ++i) {
      const BlockId plant = at(top, top.y + i);
      const bool has_room = height < top.y || is_soft(at(top, height + i));
      if (!has_room || room_at(height + i) != source_in(plant)) {
        return;
      }
      put(top, height + i, plant);
    }
  }

  // Turf does not grow under water. Bare soil in the open gets some; and so, in green country, does
  // a shore or a river's bed that rises well clear of the water.
  void lay_ground(BlockPos top, int height) {
    const BlockId old = at(top, top.y);
    const BlockId beneath = at(top, top.y - 1);
    const bool leaves_shore =
        has_turf_ && water_height_ && top.y <= *water_height_ + 2 && height > *water_height_ + 2;
    const CreepRule* turf = find_turf(leaves_shore && !is_turf(old) ? grass_ : old);
    const CreepRule* usual = find_turf(grass_);
    const BlockId own_soil = content_.is_ground[beneath] ? beneath : old;
    const BlockId soil = turf != nullptr ? turf->soil : own_soil;
    const bool is_wet = source_in(at(top, std::max(height, top.y) + 1)) != air;
    const bool greens = (usual != nullptr && old == usual->soil) || (leaves_shore && !is_turf(old));
    const BlockId dry = greens ? grass_ : old;
    const BlockId cover = is_wet && is_turf(dry) ? soil : dry;
    for (int y = std::min(top.y, height - soil_cells); y < height; ++y) {
      const bool is_new = y >= top.y && height > top.y;
      if (is_new || (is_turf(old) && height < top.y && content_.is_ground[at(top, y)])) {
        put(top, y, soil);
      }
    }
    put(top, height, stroke_.mix ? stroke_.mix->at({top.x, height, top.z}) : cover);
  }

  const GameContent& content_;
  const BlockTable& blocks_;
  const Stroke& stroke_;
  BlockCursor cursor_;
  Box within_;
  BlockId grass_;
  Mix plants_;
  bool has_turf_ = false;
  std::optional<int> water_height_;  // the highest
  std::vector<Placing> cells_;       // a later one for a cell wins
};

bool is_covered(BlockPos column, double distance) {
  const double roll = unit_float(hash(hash_text("rim"), column.x, column.z));
  return distance <= std::lerp(full_cover_share, 1.0, roll);
}

}  // namespace

Box Stroke::reach() const {
  const int cells = static_cast<int>(std::lround(radius));
  const BlockPos half{cells + Relief::margin_cells, cells + ground_search_cells,
                      cells + Relief::margin_cells};
  return {middle - half, middle + half};
}

std::pair<BlockPos, Volume> plan_stroke(const GameContent& content, const BlockQuery& world,
                                        const Stroke& stroke) {
  const Relief relief(content, world, stroke);
  Gardener gardener(content, world, stroke);
  Box columns = stroke.reach();
  columns.max.y = columns.min.y;
  for_each_cell(columns, [&](BlockPos column) {
    if (const std::optional<int> height = relief.height(column)) {
      gardener.survey({column.x, *height, column.z});
    }
  });
  for_each_cell(columns, [&](BlockPos column) {
    const std::optional<int> height = relief.height(column);
    const double distance = relief.distance(column);
    if (!height || distance > 1) {
      return;
    }
    const BlockPos top{column.x, *height, column.z};
    if (changes_heights(stroke.brush)) {
      const int wanted = relief.new_height(column);
      wanted > top.y ? gardener.raise(top, wanted) : gardener.lower(top, wanted);
    } else if (is_covered(column, distance)) {
      stroke.brush == Brush::paint ? gardener.paint(top) : gardener.scatter(top);
    }
  });
  return gardener.finish();
}

}  // namespace terrapin::game
