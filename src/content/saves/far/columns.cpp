#include "content/saves/far/columns.hpp"

namespace terrapin::saves {
namespace {

// The rock is whatever lies this deep.
constexpr int most_soil_metres = 6;
// A gap is a cave, and not the sky under an island or an arch, if it is lower than this and its
// roof is thicker than that.
constexpr int least_open_metres = 10;
constexpr int least_cave_roof_metres = 6;

// One of four columns, as it is gone through from the top down.
struct Descent {
  int next_top() const { return rest.empty() ? INT32_MIN : rest.front().top; }
  FarId id() const { return code & (Run::faint - 1); }

  Column rest;
  std::uint16_t code = 0;
  int solid_top = 0;  // of the stretch that it is in
};

// Of solid blocks, the one nearest to its own surface is the likeliest to be seen.
std::uint16_t vote(const FarBlocks& far, const std::array<Descent, 4>& four) {
  int built_weight = 0;
  int solids = 0;
  int liquids = 0;
  FarId built = 0;
  FarId liquid = 0;
  const Descent* shallowest = nullptr;
  for (const Descent& each : four) {
    if (far.is_built(each.id())) {
      built_weight += each.code == each.id() ? 2 : 1;
      built = std::max(built, each.id());
    }
    if (far.is_solid(each.id())) {
      ++solids;
      shallowest =
          shallowest == nullptr || each.solid_top < shallowest->solid_top ? &each : shallowest;
    } else if (each.code != 0) {
      ++liquids;
      liquid = each.id();
    }
  }
  if (built_weight >= 2) {
    return built_weight >= 4 ? built : built | Run::faint;
  }
  if (solids >= 2) {
    return shallowest->code;
  }
  return solids + liquids >= 2 ? liquid : 0;
}

// Unexplored ones follow one that is not.
std::array<Descent, 4> start_descents(const Columns& finer, int first, int& explored) {
  std::array<Descent, 4> four{};
  explored = 0;
  for (int i = 0; i < 4; ++i) {
    if (const Column column = finer.at(first + i); !is_unexplored(column)) {
      four[explored++].rest = column;
    }
  }
  for (int i = explored; i < 4 && explored > 0; ++i) {
    four[i] = four[i - explored];
  }
  return four;
}

void merge_four(const FarBlocks& far, std::array<Descent, 4>& four, ColumnBuilder& merged) {
  merged.clear();
  for (;;) {
    const int y =
        std::max({four[0].next_top(), four[1].next_top(), four[2].next_top(), four[3].next_top()});
    if (y == INT32_MIN) {
      return;
    }
    for (Descent& each : four) {
      if (each.next_top() == y) {
        each.solid_top = far.is_solid(each.id()) ? each.solid_top : y;
        each.code = each.rest.front().code;
        each.rest = each.rest.subspan(1);
      }
    }
    if (const std::uint16_t code = vote(far, four); code != merged.code()) {
      merged.change(far, y, code);
    }
  }
}

// A gap too low to be seen at this distance would only cost faces.
void add_without_slits(const FarBlocks& far, Column column, int cell_metres, Columns& coarser) {
  for (std::size_t i = 0; i < column.size(); ++i) {
    const bool is_gap = column[i].code == 0 && i > 0 && i + 1 < column.size();
    if (!is_gap || column[i].top - column[i + 1].top >
                       (far.is_leaves(column[i - 1].id()) ? cell_metres : cell_metres / 4)) {
      coarser.runs.push_back(column[i]);
    }
  }
  coarser.starts.push_back(static_cast<std::uint32_t>(coarser.runs.size()));
}

}  // namespace

void ColumnBuilder::add(const FarBlocks& far, int y, std::uint16_t code) {
  const Run run{static_cast<std::int16_t>(y), code};
  const auto is_ground_back = [&](int back) {
    return count_ >= back && far.is_ground(runs_[count_ - back].id());
  };
  if (far.is_ground(run.id()) && is_ground_back(1) && is_ground_back(2)) {
    if (runs_[count_ - 2].top - y > most_soil_metres) {
      return;
    }
    --count_;
  }
  // A column that is too busy ends in something solid.
  const int room = most_runs - (far.is_solid(run.id()) ? 0 : 1);
  if (count_ < room && (count_ == 0 ? code != 0 : runs_[count_ - 1].code != code)) {
    runs_[count_++] = run;
  }
}

void ColumnBuilder::change(const FarBlocks& far, int y, std::uint16_t code) {
  const bool was_ground = far.is_ground(std::exchange(code_, code) & (Run::faint - 1));
  if (!far.covers(code & (Run::faint - 1))) {
    if (cover_top_ != no_cover) {
      const bool is_under_land = was_ground && cover_top_ - y >= least_cave_roof_metres;
      cave_ = is_under_land ? Cave{count_, y, cover_top_} : Cave();
    }
    cover_top_ = no_cover;
  } else if (cover_top_ == no_cover) {
    const bool is_low_cave = cave_.run > 0 && cave_.top - y < least_open_metres;
    count_ = is_low_cave ? cave_.run : count_;
    cover_top_ = is_low_cave ? cave_.cover_top : y;
  }
  add(far, y, code);
}

Columns merge_columns(const FarBlocks& far, const Columns& finer, int cell_metres) {
  Columns coarser;
  coarser.runs.reserve(finer.runs.size() / 3);
  coarser.starts.reserve(finer.size() / 4 + 1);
  ColumnBuilder merged;
  for (int first = 0; first < finer.size(); first += 4) {
    int explored = 0;
    std::array<Descent, 4> four = start_descents(finer, first, explored);
    if (explored < 2) {
      coarser.add_unexplored();
      continue;
    }
    merge_four(far, four, merged);
    add_without_slits(far, merged.column(), cell_metres, coarser);
  }
  return coarser;
}

}  // namespace terrapin::saves
