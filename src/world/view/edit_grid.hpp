// A far tile's edits, by the cells of a FarLand.
#pragma once

#include <algorithm>

#include "terrapin/mesh/far.hpp"
#include "terrapin/store/edit_store.hpp"

namespace terrapin {

/// Of a cell, out of 255.
inline constexpr int least_shown_share = 127;

inline bool is_dug(const EditRun& run) {
  return run.dug >= least_shown_share;
}
inline bool is_placed(const EditRun& run) {
  return run.placed >= least_shown_share;
}

/// A crown is a guess at where leaves are, so little digging is enough to show that they went.
inline bool fells_crown(std::span<const EditRun> edits, int bottom_y, int top_y) {
  constexpr int enough_to_fell = 24;
  return std::ranges::any_of(edits, [&](const EditRun& run) {
    return run.dug >= enough_to_fell && run.top >= bottom_y && run.bottom <= top_y;
  });
}

/// The summaries of a tile and of the four beside it.
class EditGrid {
 public:
  static constexpr int cell_count = FarLand::size * FarLand::size;

  [[nodiscard]] Result<> read(const EditStore& store, TilePos tile) {
    Result<> result = add(store, tile, {}, summaries_[4]);
    for (std::size_t i = 0; i < side_faces.size(); ++i) {
      result = result.and_then([&] {
        return add(store, tile.beside(side_faces[i]), normal_of(side_faces[i]), summaries_[i]);
      });
    }
    return result;
  }

  bool empty() const { return !any_; }
  std::span<const EditRun> at(int cell) const { return cells_[cell]; }

  /// Whether its sides may be the walls of a pit.
  bool is_near_digging(int cell, int ground_y) const {
    const auto cuts_ground = [&](const EditRun& run) {
      return is_dug(run) && run.bottom <= ground_y;
    };
    return any_ &&
           std::ranges::any_of(std::array{0, -1, 1, -FarLand::size, FarLand::size}, [&](int step) {
             return cell + step >= 0 && cell + step < cell_count &&
                    std::ranges::any_of(cells_[cell + step], cuts_ground);
           });
  }

 private:
  Result<> add(const EditStore& store, TilePos tile, BlockPos offset, EditSummary& kept) {
    return store.summarize(tile).map([&](EditSummary summary) {
      kept = std::move(summary);
      for (const EditRun& run : kept) {
        const BlockPos p{run.cell % chunk_size + offset.x * chunk_size, 0,
                         run.cell / chunk_size + offset.z * chunk_size};
        if (whole_chunk.grown(1).contains(p)) {
          std::span<const EditRun>& cell = cells_[FarLand::index(p.x, p.z)];
          cell = {cell.empty() ? &run : cell.data(), cell.size() + 1};
          any_ = true;
        }
      }
    });
  }

  std::array<EditSummary, 5> summaries_;
  std::array<std::span<const EditRun>, cell_count> cells_;
  bool any_ = false;
};

}  // namespace terrapin
