#include "client/map.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <mutex>
#include <thread>

#include "terrapin/content/foreign_save.hpp"
#include "terrapin/world/far_land.hpp"

namespace terrapin::game {
namespace {

constexpr glm::vec4 nothing(0.01F, 0.01F, 0.012F, 1);
constexpr glm::vec4 solid_rock(0.012F, 0.01F, 0.012F, 1);

// The pixels along one axis whose middles lie in one row or column of tiles.
struct Band {
  int tile;
  int first_pixel;
  std::vector<int> cells;  // one for each pixel
};

std::vector<Band> cut_into_bands(double centre, int pixels, double metres_a_pixel, int level) {
  std::vector<Band> bands;
  for (int pixel = 0; pixel < pixels; ++pixel) {
    const int cell =
        cell_of({centre + (pixel + 0.5 - pixels / 2.0) * metres_a_pixel, 0, 0}).x >> level;
    if (bands.empty() || bands.back().tile != cell >> chunk_shift) {
      bands.push_back({cell >> chunk_shift, pixel});
    }
    bands.back().cells.push_back(cell & (chunk_size - 1));
  }
  return bands;
}

class MapColours {
 public:
  /// What reaches `roof_y` is left off, to show the halls under it.
  MapColours(const Content& content, int roof_y)
      : content_(content), blocks_(*content.blocks), roof_y_(roof_y), tops_(blocks_.size()) {}

  glm::vec4 at(const FarLand& land, int cell, const Tints& tints) const {
    const std::span<const FarRun> runs = under_roof(land.at(cell));
    if (runs.empty()) {
      return land.at(cell).empty() ? nothing : solid_rock;
    }
    // Only liquids and clear blocks show what is under them.
    std::size_t lowest = runs.size() - 1;
    while (lowest > 0 && (is_liquid(runs[lowest]) || is_clear(runs[lowest]))) {
      --lowest;
    }
    glm::vec4 colour = nothing;
    for (const FarRun& run : runs.subspan(lowest)) {
      const Top& own = top_of(run.block);
      const glm::vec4 top =
          own.colour * glm::vec4(own.tint > 0 ? tints[own.tint - 1] : glm::vec3(1), 1);
      if (is_liquid(run) && blocks_.traits(run.block).emitter()) {
        colour = top;
      } else if (is_liquid(run)) {
        const auto depth =
            static_cast<float>(run.top - (run.exact ? run.bottom - 1 : land.relief[cell]));
        colour = glm::mix(colour, top * (0.55F + 0.9F / (1 + depth / 14)),
                          std::min(0.62F + depth / 20, 1.0F));
      } else {
        colour = glm::mix(colour, top, is_clear(run) ? std::max(top.a, 0.4F) : 1);
      }
    }
    return {glm::vec3(colour) * (is_liquid(runs.back()) ? 1 : relief_shade(land, cell)), 1};
  }

 private:
  struct Top {
    std::once_flag painted;
    std::atomic<bool> is_painted = false;
    glm::vec4 colour{0};
    int tint = 0;
  };

  // A map shows few of the blocks, and painting all takes longer than drawing it.
  const Top& top_of(BlockId block) const {
    Top& top = tops_[block];
    if (!top.is_painted) {
      std::call_once(top.painted, [&] {
        const BlockTexture texture =
            content_.paint_texture(blocks_.traits(block).faces[index_of(Face::up)].texture);
        top.colour = mean_colour(texture.colours);
        top.tint = static_cast<int>(texture.tint);
        top.is_painted = true;
      });
    }
    return top;
  }

  // The roof is all that hangs together from the top, down to the first air or liquid.
  std::span<const FarRun> under_roof(std::span<const FarRun> runs) const {
    for (int y = roof_y_; !runs.empty() && runs.back().top >= y && !is_liquid(runs.back());) {
      y = runs.back().bottom - 1;
      runs = runs.first(runs.size() - 1);
    }
    return runs;
  }

  bool is_liquid(const FarRun& run) const {
    return blocks_.traits(run.block).surface == Surface::liquid;
  }
  bool is_clear(const FarRun& run) const {
    return blocks_.traits(run.block).surface == Surface::translucent;
  }

  // Lit from the north-west, as maps are. Wide cells average slopes away, so theirs count for more.
  float relief_shade(const FarLand& land, int cell) const {
    const auto height = [&](int step) {
      const std::span<const FarRun> runs = under_roof(land.at(cell + step));
      return static_cast<float>(runs.empty() ? land.relief[cell + step] : runs.back().top);
    };
    const float scale =
        (1 + 0.22F * static_cast<float>(land.level)) / static_cast<float>(2 << land.level);
    const glm::vec3 normal =
        glm::normalize(glm::vec3((height(-1) - height(1)) * scale, 1,
                                 (height(-FarLand::size) - height(FarLand::size)) * scale));
    return 0.3F + 0.92F * std::max(glm::dot(normal, glm::vec3(-0.5F, 0.707F, -0.5F)), 0.0F);
  }

  const Content& content_;
  const BlockTable& blocks_;
  int roof_y_;
  mutable std::vector<Top> tops_;  // by BlockId
};

}  // namespace

// There is room to build on top of the Nether.
std::optional<int> roof_of(std::string_view dimension, const std::optional<Vault>& vault,
                           const World& world) {
  constexpr int nether_roof_y = 127;
  if (!vault) {
    return std::nullopt;
  }
  return dimension == ForeignSave::nether ? nether_roof_y : world.limits().max.y;
}

Result<Image> draw_map(const MapSource& source, const MapArea& area,
                       const std::function<void(double)>& progress, const std::stop_token& stop) {
  const double metres_a_pixel = 2 * area.radius_metres / std::min(area.size.x, area.size.y);
  const int level = std::clamp(
      static_cast<int>(std::bit_width(static_cast<unsigned>(metres_a_pixel))) - 1, 0, max_level);
  const std::vector<Band> columns =
      cut_into_bands(area.centre.x, area.size.x, metres_a_pixel, level);
  const std::vector<Band> rows = cut_into_bands(area.centre.y, area.size.y, metres_a_pixel, level);
  const World& world = *source.world;
  const MapColours colours(source.content, source.roof_y.value_or(most_y + 1));
  const TintSource tint_source = climate_tints(source.climate);
  Image image(area.size.x, area.size.y);

  const auto draw_tile = [&](const Band& column, const Band& row) {
    return survey_tile_roughly(world.blocks(), world.generator(), world.store(),
                               {level, column.tile, row.tile})
        .map([&](const FarLand& land) {
          constexpr int across = chunk_size / 2;  // tints change slowly
          const BlockPos corner = TilePos{level, column.tile, row.tile}.origin();
          std::array<Tints, across * across> tints{};
          tint_source({corner.x, corner.z, 2 << level, across}, tints);
          std::pair last{nothing, to_rgba(nothing)};  // most pixels are like the one before
          for (int y = 0; y < std::ssize(row.cells); ++y) {
            for (int x = 0; x < std::ssize(column.cells); ++x) {
              const glm::vec4 colour =
                  colours.at(land, FarLand::index(column.cells[x], row.cells[y]),
                             tints[column.cells[x] / 2 + row.cells[y] / 2 * across]);
              last = colour == last.first ? last : std::pair(colour, to_rgba(colour));
              image.at(column.first_pixel + x, row.first_pixel + y) = last.second;
            }
          }
        });
  };

  std::mutex mutex;
  std::size_t taken = 0;
  std::size_t finished = 0;
  Result<> outcome;
  const auto draw_rows = [&] {
    for (std::unique_lock lock(mutex); outcome && taken < rows.size();) {
      const Band& row = rows[taken++];
      lock.unlock();
      Result<> drawn;
      for (const Band& column : columns) {
        drawn = drawn.and_then([&] {
          return stop.stop_requested() ? fail("the map was not finished") : draw_tile(column, row);
        });
      }
      lock.lock();
      outcome = outcome ? drawn : outcome;
      progress(static_cast<double>(++finished) / static_cast<double>(rows.size()));
    }
  };
  progress(0);
  std::vector<std::jthread> threads(
      source.threads > 0 ? source.threads : std::max(std::thread::hardware_concurrency(), 1U));
  std::ranges::generate(threads, [&] { return std::jthread(draw_rows); });
  threads.clear();
  return outcome.map([&] { return std::move(image); });
}

}  // namespace terrapin::game
