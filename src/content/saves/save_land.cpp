#include "content/saves/save_land.hpp"

#include <numeric>

#include "content/translation/biome_table.hpp"

namespace terrapin::saves {
namespace {

// A map a kilometre wide, at a metre a pixel, comes back to each chunk within so many.
constexpr std::size_t kept_near_chunks = 1024;
constexpr std::size_t most_kept_outlines = 1 << 16;
// Wider cells than this would pass over a shore.
constexpr int last_level_with_shores = 5;
// In eighths of a cell, from its corner: the rows and columns where its biome is looked for, until
// one is explored.
constexpr std::array climate_eighths{4, 2, 6, 0, 7};

// One chunk's cells, and where its lowest corner lies in the world.
struct PlacedVolume {
  BlockPos origin;
  Volume volume;
};

// False if it has none there.
bool copy_into(const PlacedVolume& part, ChunkPos chunk, DenseCells& cells) {
  const Box both = (part.volume.box() + part.origin) & box_of(chunk);
  if (both.empty()) {
    return false;
  }
  for_each_cell({both.min, {both.min.x, both.max.y, both.max.z}}, [&](BlockPos p) {
    std::copy_n(&part.volume.cells[part.volume.index(p - part.origin)], side,
                &cells[local_of(p).index()]);
  });
  return true;
}

}  // namespace

SaveBlocks::SaveBlocks(const Content& own) : content(own), as_they_are(own.blocks->size()) {
  std::iota(as_they_are.begin(), as_they_are.end(), air);
}

// Gives the sites of one grid, and keeps what neighbouring ones share.
class SaveLand::Sampler {
 public:
  Sampler(const SaveLand& land, int level) : land_(land), level_(std::min(level, coarsest_level)) {}

  /// In the save's own z.
  FarSite site_at(int x, int z, std::vector<FarOverhangs::Run>* overhangs) {
    const ChunkPlace place = ChunkPlace::holding(x, z);
    if (const std::optional<Column> column = column_at(place, x, z);
        column && !is_unexplored(*column)) {
      return site_of(land_.blocks_.far, *column, land_.source_.heights.low, overhangs);
    }
    const Surroundings& surroundings = land_.sampling_.surroundings;
    if (level_ > last_level_with_shores || !is_near_a_region(place)) {
      return surroundings.open;
    }
    const auto outline_of = [&](ChunkPlace other) {
      if (level_ == 0) {
        return land_.outline_of(other);
      }
      const RegionSurvey* survey = region_at(other.region()).survey;
      return survey != nullptr ? survey->outlines[other.index()] : ChunkOutline();
    };
    auto shore = shores_.find(place);
    shore = shore != shores_.end()
                ? shore
                : shores_.try_emplace(place, surroundings, place, outline_of).first;
    return shore->second.site_at(x, z);
  }

 private:
  struct Region {
    const RegionSurvey* survey = nullptr;
    std::shared_ptr<const Columns> columns;
  };

  Region& region_at(RegionPlace place) {
    const auto [entry, is_new] = regions_.try_emplace(place);
    entry->second.survey = is_new ? land_.index_.find(place) : entry->second.survey;
    return entry->second;
  }

  bool is_near_a_region(ChunkPlace place) const {
    return std::ranges::any_of(std::array{0, 1, 2, 3}, [&](int corner) {
      const auto step = [](int bit) {
        return bit != 0 ? Shore::reach_chunks : -Shore::reach_chunks;
      };
      return land_.source_.regions.contains(
          ChunkPlace{place.x + step(corner & 1), place.z + step(corner & 2)}.region());
    });
  }

  const NearChunk* chunk_at(ChunkPlace place) {
    if (last_chunk_ == chunks_.end() || last_chunk_->first != place) {
      const auto [entry, is_new] = chunks_.try_emplace(place);
      if (is_new && land_.source_.regions.contains(place.region())) {
        entry->second = land_.near_chunk(place);
      }
      last_chunk_ = entry;
    }
    return last_chunk_->second.get();
  }

  std::optional<Column> column_at(ChunkPlace place, int x, int z) {
    if (level_ == 0) {
      const NearChunk* chunk = chunk_at(place);
      return chunk != nullptr
                 ? std::optional(chunk->columns.at(z_order(x & (side - 1), z & (side - 1))))
                 : std::nullopt;
    }
    Region& region = region_at(place.region());
    if (region.survey == nullptr) {
      return std::nullopt;
    }
    region.columns = region.columns ? region.columns : land_.index_.level(place.region(), level_);
    return region.columns->at(
        z_order((x & (region_metres - 1)) >> level_, (z & (region_metres - 1)) >> level_));
  }

  const SaveLand& land_;
  int level_;
  std::map<RegionPlace, Region> regions_;
  std::map<ChunkPlace, std::shared_ptr<const NearChunk>> chunks_;
  decltype(chunks_)::iterator last_chunk_ = chunks_.end();
  std::map<ChunkPlace, Shore> shores_;
};

SaveLand::SaveLand(const ChunkSource& source, const SaveBlocks& blocks, std::string_view dimension,
                   std::filesystem::path cache_folder, int threads)
    : source_(source),
      blocks_(blocks),
      sampling_(Sampling::of(source, blocks.content, blocks.far, dimension)),
      near_chunks_(kept_near_chunks),
      index_(source, {source, blocks.far, sampling_.surroundings}, std::move(cache_folder),
             threads) {}

Box SaveLand::limits() const {
  return {{-max_coordinate, source_.heights.low, -max_coordinate},
          {max_coordinate, source_.heights.high, max_coordinate}};
}

Result<> SaveLand::check_fit(const BlockTable& blocks, const WorldRecipe* saved_with) const {
  const BlockTable& own = *blocks_.content.blocks;
  bool is_alike = blocks.size() == own.size();
  for (BlockId block = 0; is_alike && &blocks != &own && block < own.size(); ++block) {
    is_alike = blocks.name(block) == own.name(block);
  }
  if (!is_alike) {
    return fail(ErrorKind::invalid, "the save was opened with another table of blocks");
  }
  if (saved_with != nullptr && saved_with->generator != ForeignSave::generator) {
    return fail(ErrorKind::invalid, "the store's land is '" + saved_with->generator +
                                        "', and no save; give its recipe ForeignSave::generator");
  }
  return {};
}

// From level 0, whether or not its region is surveyed, so that a shore is always the same.
ChunkOutline SaveLand::outline_of(ChunkPlace place) const {
  if (!source_.regions.contains(place.region())) {
    return {};
  }
  std::unique_lock lock(outlines_mutex_);
  if (const auto known = outlines_.find(place); known != outlines_.end()) {
    return known->second;
  }
  lock.unlock();
  const ChunkOutline outline = near_chunk(place)->outline;
  lock.lock();
  if (outlines_.size() == most_kept_outlines) {
    outlines_.clear();
  }
  return outlines_[place] = outline;
}

std::shared_ptr<const SaveLand::NearChunk> SaveLand::near_chunk(ChunkPlace place) const {
  const std::function<NearChunk()> survey = [&] {
    NearChunk chunk;
    chunk.columns.runs.reserve(std::size_t{4} * layer_cells);
    chunk.columns.starts.reserve(layer_cells + 1);
    chunk.outline =
        ChunkSurveyor(source_, blocks_.far, sampling_.surroundings).survey(place, 0, chunk.columns);
    return chunk;
  };
  return near_chunks_.at(place.x, place.z, survey);
}

bool SaveLand::is_explored(BlockPos cell) const {
  return outline_of(ChunkPlace::holding(cell.x, cell.z - source_.shift_z)).is_explored;
}

Volume SaveLand::make_shore(ChunkPlace place, int low_y, int high_y) const {
  const Shore shore(sampling_.surroundings, place,
                    [&](ChunkPlace other) { return outline_of(other); });
  std::vector<FarSite> sites(layer_cells);
  int top = low_y - 1;
  for (int i = 0; i < layer_cells; ++i) {
    sites[i] = shore.site_at(place.origin().x + i % side, place.origin().z + i / side);
    top = std::max<int>({top, sites[i].height, sites[i].liquid_top});
  }
  Volume volume({side, std::min(top, high_y) + 1 - low_y, side});
  for_each_cell(volume.box(), [&](BlockPos p) {
    volume[p] = block_of_site(sites[p.x + side * p.z], low_y + p.y);
  });
  return volume;
}

// The heights are those of whole sections. The volume ends where the air above begins.
Volume SaveLand::read_chunk(ChunkPlace place, int low_y, int high_y,
                            std::vector<PlacedEntity>* signs) const {
  std::vector<SignText> own_signs;
  ChunkSource::Reader reader = source_.borrow_reader();
  if (!reader->load(place, signs != nullptr ? &own_signs : nullptr)) {
    reader.reset();
    return make_shore(place, low_y, high_y);
  }
  const FarSite& open = sampling_.surroundings.open;
  const int highest =
      std::max(reader->top_section(), std::max(open.height, open.liquid_top) >> side_shift);
  const int count =
      std::max(std::min(highest, high_y >> side_shift) + 1 - (low_y >> side_shift), 0);
  Volume volume({side, count * side, side});
  Section cells;
  for (int i = 0; i < count; ++i) {
    const Fill fill = reader->read((low_y >> side_shift) + i, blocks_.as_they_are, cells);
    BlockId* out = &volume[{0, i * side, 0}];
    if (fill == Fill::mixed) {
      std::ranges::copy(cells, out);
    }
    for (int y = 0; y < side && fill != Fill::mixed; ++y, out += layer_cells) {
      std::fill_n(out, layer_cells,
                  fill == Fill::uniform ? cells[0] : block_of_site(open, low_y + i * side + y));
    }
  }
  if (reader->needs_mending()) {
    blocks_.mender.mend_upper_parts(volume);
  }
  if (source_.is_luantis) {
    blocks_.mender.join_rails(volume);
  }
  for (auto& [cell, text] : own_signs) {
    if (const BlockPos p = cell - BlockPos{0, low_y, 0};
        volume.box().contains(p) && !blocks_.content.blocks->value(volume[p], "mount").empty()) {
      signs->emplace_back(place.origin() + cell + BlockPos{0, 0, source_.shift_z}, std::move(text));
    }
  }
  return volume;
}

// With a section more at each end, for the other half of a door.
void SaveLand::fill_stack(ChunkPos bottom, std::span<Chunk> stack,
                          std::vector<PlacedEntity>* signs) const {
  const Box cells =
      box_of(bottom) | box_of({bottom.x, bottom.y + static_cast<int>(stack.size()) - 1, bottom.z});
  const ChunkPlace first = ChunkPlace::holding(cells.min.x, cells.min.z - source_.shift_z);
  const ChunkPlace last = ChunkPlace::holding(cells.max.x, cells.max.z - source_.shift_z);
  const int low_y = std::max(cells.min.y - side, source_.heights.low);
  const int high_y = std::min(cells.max.y + side, source_.heights.high);
  std::vector<PlacedVolume> parts;
  for_each_cell(low_y <= high_y ? Box{{first.x, 0, first.z}, {last.x, 0, last.z}} : Box(),
                [&](BlockPos p) {
                  const ChunkPlace place{p.x, p.z};
                  parts.push_back({place.origin() + BlockPos{0, low_y, source_.shift_z},
                                   read_chunk(place, low_y, high_y, signs)});
                });
  if (signs != nullptr) {
    std::erase_if(*signs, [&](const PlacedEntity& sign) { return !cells.contains(sign.first); });
  }
  DenseCells dense{};
  for (Chunk& chunk : stack) {
    bool has_any = false;
    for (const PlacedVolume& part : parts) {
      has_any |= copy_into(part, bottom, dense);
    }
    if (has_any) {
      chunk = Chunk(dense);
      dense.fill(air);
    }
    ++bottom.y;
  }
}

void SaveLand::generate(ChunkPos bottom, std::span<Chunk> stack) const {
  fill_stack(bottom, stack, nullptr);
}

void SaveLand::generate_with_entities(ChunkPos bottom, std::span<Chunk> stack,
                                      std::vector<PlacedEntity>& entities) const {
  fill_stack(bottom, stack, &entities);
}

GroundMap SaveLand::ground(ColumnPos column) const {
  GroundMap map;
  Sampler sampler(*this, 0);
  std::map<ChunkPlace, std::uint8_t> biomes;
  for (int i = 0; i < chunk_area; ++i) {
    const BlockPos p =
        cell_in({column.x, 0, column.z}, LocalPos::from_index(i)) - BlockPos{0, 0, source_.shift_z};
    map.height[i] = static_cast<std::int16_t>(std::clamp<int>(
        sampler.site_at(p.x, p.z, nullptr).height, source_.heights.low, source_.heights.high));
    const auto [biome, is_new] = biomes.try_emplace(ChunkPlace::holding(p.x, p.z));
    map.biome[i] = biome->second = is_new ? near_chunk(biome->first)->outline.biome : biome->second;
  }
  return map;
}

void SaveLand::sample_survey(const FarGrid& grid, Unsurveyed unsurveyed, std::span<FarSite> sites,
                             FarOverhangs& overhangs) const {
  const int level = static_cast<int>(std::bit_width(static_cast<unsigned>(grid.stride))) - 1;
  const BlockPos first{grid.first_x, 0, grid.first_z};
  if (level > 0 && unsurveyed == Unsurveyed::wait) {
    finish_survey({first, first + BlockPos{grid.count * grid.stride, 0, grid.count * grid.stride}});
  }
  Sampler sampler(*this, level);
  overhangs.starts.assign(1, 0);
  for (int i = 0; i < std::ssize(sites); ++i) {
    sites[i] =
        sampler.site_at(first.x + i % grid.count * grid.stride + grid.stride / 2,
                        first.z + i / grid.count * grid.stride + grid.stride / 2 - source_.shift_z,
                        &overhangs.runs);
    overhangs.starts.push_back(static_cast<std::uint32_t>(overhangs.runs.size()));
  }
}

// The lowest thing that stands over a site serves as its crown.
void SaveLand::sample_far(const FarGrid& grid, std::span<FarSite> sites) const {
  FarOverhangs overhangs;
  sample_survey(grid, Unsurveyed::wait, sites, overhangs);
  for (std::size_t i = 0; i < sites.size(); ++i) {
    if (const std::span<const FarOverhangs::Run> over = overhangs.at(i); !over.empty()) {
      sites[i].crown = over.front().block;
      sites[i].crown_bottom = over.front().bottom;
      sites[i].crown_top = over.front().top;
    }
  }
}

void SaveLand::sample_climate(const FarGrid& grid, std::span<Climate> climates) const {
  if (source_.is_luantis) {
    return;
  }
  const auto quickest_outline = [&](ChunkPlace place) {
    const RegionSurvey* survey = index_.find(place.region());
    return survey != nullptr ? survey->outlines[place.index()] : outline_of(place);
  };
  for (int i = 0; i < std::ssize(climates); ++i) {
    const auto along = [&](int index, std::size_t place) {
      return index * grid.stride + climate_eighths[place] * grid.stride / 8;
    };
    const std::size_t across = grid.stride > side ? climate_eighths.size() : 1;
    ChunkOutline outline;
    for (std::size_t place = 0; place < across * across && !outline.is_explored; ++place) {
      outline = quickest_outline(
          ChunkPlace::holding(grid.first_x + along(i % grid.count, place % across),
                              grid.first_z + along(i / grid.count, place / across)));
    }
    climates[i] = content::BiomeTable::builtin()[outline.biome].climate;
  }
}

std::string_view SaveLand::biome_name(std::uint8_t biome) const {
  return content::BiomeTable::builtin()[biome].name;
}

void SaveLand::finish_survey(const Box& box) const {
  index_.finish(box.grown(Shore::reach_metres + side));
}

std::optional<Box> SaveLand::surveyed_part(std::size_t index) const {
  const std::optional<RegionPlace> region = index_.finished(index);
  if (!region) {
    return std::nullopt;
  }
  const BlockPos corner = ChunkPlace::in(*region, 0).origin();
  return Box{corner, corner + BlockPos{region_metres, 0, region_metres}}.grown(Shore::reach_metres);
}

}  // namespace terrapin::saves
