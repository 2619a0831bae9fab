#include "content/saves/far/chunk_survey.hpp"

#include <bit>
#include <numeric>

namespace terrapin::saves {
namespace {

constexpr int hiding_cover_metres = 4;

// In place: each layer keeps its start, and has a quarter of the cells.
void pool_cells(Section& cells) {
  constexpr int half_side = side / 2;
  for (int layer = 0; layer < section_cells; layer += layer_cells) {
    std::array<std::uint16_t, layer_cells / 2> rows;
    for (int z = 0; z < half_side; ++z) {
      for (int x = 0; x < side; ++x) {
        const int first = layer + 2 * side * z + x;
        rows[side * z + x] = std::max(cells[first], cells[first + side]);
      }
    }
    for (std::size_t cell = 0; cell < layer_cells / 4; ++cell) {
      cells[layer + cell] = std::max(rows[2 * cell], rows[2 * cell + 1]);
    }
  }
}

}  // namespace

FarSite site_of(const FarBlocks& far, Column column, int floor_y,
                std::vector<FarOverhangs::Run>* overhangs) {
  FarSite site{.height = static_cast<std::int16_t>(floor_y - 1), .soil_depth = 0};
  const auto take_lowest = [&] {
    return std::exchange(column, column.first(column.size() - 1)).back();
  };
  const auto lowest_id = [&]() -> FarId { return column.empty() ? 0 : column.back().id(); };
  int top = site.height;
  if (far.is_solid(lowest_id())) {
    const Run rock = take_lowest();
    const Run surface =
        far.is_ground(rock.id()) && far.is_ground(lowest_id()) ? take_lowest() : rock;
    top = site.height = surface.top;
    site.soil_depth = static_cast<std::int16_t>(surface.top - rock.top);
    site.top = site.soil = far.block(surface.id());
    site.rock = far.block(rock.id());
  }
  if (far.is_liquid(lowest_id())) {
    site.liquid = far.block(lowest_id());
    top = site.liquid_top = take_lowest().top;
  }
  while (overhangs != nullptr && !column.empty()) {
    const Run run = take_lowest();
    const auto bottom = static_cast<std::int16_t>(std::exchange(top, run.top) + 1);
    if (run.code != 0) {
      overhangs->push_back({bottom, run.top, far.block(run.id()), far.is_built(run.id())});
    }
  }
  return site;
}

ChunkSurveyor::ChunkSurveyor(const ChunkSource& source, const FarBlocks& far,
                             const Surroundings& surroundings)
    : source_(source), far_(far), surroundings_(surroundings), reader_(source.borrow_reader()) {}

void ChunkSurveyor::read_section(int section, int level) {
  const Fill fill = reader_->read(section, far_.ids(), cells_);
  is_uniform_ = fill == Fill::uniform;
  for (int y = 0; y < side && fill == Fill::unexplored; ++y) {
    std::fill_n(&cells_[std::size_t{layer_cells} * y], layer_cells,
                far_.ids()[block_of_site(surroundings_.open, section * side + y)]);
  }
  if (fill == Fill::mixed && level == 1) {
    pool_cells(cells_);
  }
}

void ChunkSurveyor::descend(int section, int level) {
  read_section(section, level);
  const int bottom_y = section * side;
  const auto is_hidden_at = [&](const ColumnBuilder& builder, int y) {
    return y < surroundings_.open_above_y && builder.cover_top() >= y + hiding_cover_metres - 1;
  };
  const int count = static_cast<int>(builders_.size());
  if (is_uniform_ && std::exchange(last_uniform_, cells_[0]) == cells_[0] &&
      !far_.covers(cells_[0])) {
    return;
  }
  last_uniform_ = is_uniform_ ? last_uniform_ : std::nullopt;
  // Bit y says that a column's block there is not the one above.
  std::array<std::uint16_t, layer_cells> changes{};
  for (int y = 0; y < side - 1 && !is_uniform_; ++y) {
    const std::uint16_t* layer = &cells_[std::size_t{layer_cells} * y];
    for (int column = 0; column < count; ++column) {
      changes[column] |= layer[column] != layer[column + layer_cells]
                             ? static_cast<std::uint16_t>(1 << y)
                             : std::uint16_t{0};
    }
  }
  std::erase_if(open_, [&](std::uint16_t column) {
    ColumnBuilder& builder = builders_[column];
    const auto code_at = [&](int y) { return cells_[is_uniform_ ? 0 : layer_cells * y + column]; };
    unsigned left = changes[column] | (code_at(side - 1) != builder.code() ? 1U << (side - 1) : 0);
    while (left != 0) {
      const int y = static_cast<int>(std::bit_width(left)) - 1;
      if (is_hidden_at(builder, bottom_y + y + 1)) {
        return true;
      }
      builder.change(far_, bottom_y + y, code_at(y));
      left ^= 1U << y;
    }
    return is_hidden_at(builder, bottom_y);
  });
}

ChunkOutline ChunkSurveyor::trace_outline(const Columns& columns, int level) const {
  const int across = side >> level;
  const auto site_at = [&](int x, int z) {
    return site_of(far_, columns.at(columns.size() - across * across + z_order(x, z)),
                   source_.heights.low);
  };
  const FarSite middle = site_at(across / 2, across / 2);
  ChunkOutline outline{true, reader_->biome(std::max(middle.height, middle.liquid_top))};
  outline.top = far_.is_ground(far_.ids()[middle.top]) ? middle.top : air;
  for (int corner = 0; corner < 4; ++corner) {
    const FarSite site = site_at(corner % 2 * (across - 1), corner / 2 * (across - 1));
    outline.corners[corner] = site.top != air ? site.height : middle.height;
  }
  return outline;
}

ChunkOutline ChunkSurveyor::survey(ChunkPlace place, int level, Columns& columns) {
  const int across = side >> level;
  const int count = across * across;
  if (!reader_->load(place)) {
    for (int i = 0; i < count; ++i) {
      columns.add_unexplored();
    }
    return {};
  }
  last_uniform_ = 0;
  builders_.resize(count);
  std::ranges::for_each(builders_, &ColumnBuilder::clear);
  open_.resize(count);
  std::iota(open_.begin(), open_.end(), 0);
  const FarSite& open = surroundings_.open;
  const int highest =
      std::max(reader_->top_section(), std::max(open.height, open.liquid_top) >> side_shift);
  for (int section = std::min(highest, source_.heights.high >> side_shift);
       !open_.empty() && section >= source_.heights.low >> side_shift; --section) {
    descend(section, level);
  }
  static constexpr auto places = [] {
    std::array<std::pair<int, int>, layer_cells> by_z_order{};
    for (int cell = 0; cell < layer_cells; ++cell) {
      by_z_order[z_order(cell % side, cell / side)] = {cell % side, cell / side};
    }
    return by_z_order;
  }();
  for (const auto& [x, z] : std::span(places).first(count)) {
    columns.add(builders_[x + across * z].column());
  }
  return trace_outline(columns, level);
}

}  // namespace terrapin::saves
