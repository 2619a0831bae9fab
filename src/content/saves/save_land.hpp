// One dimension of a save, as a generator. Any thread may call.
#pragma once

#include "content/saves/far/far_index.hpp"
#include "content/saves/sampling.hpp"
#include "content/translation/mending.hpp"

namespace terrapin::saves {

/// What the dimensions of a save have in common.
struct SaveBlocks {
  explicit SaveBlocks(const Content& own);

  Content content;
  FarBlocks far{content};
  content::Mender mender{*content.blocks};
  std::vector<BlockId> as_they_are;  ///< A BlockMap.
};

class SaveLand final : public SurveyedLand {
 public:
  /// It borrows the source and the blocks.
  SaveLand(const ChunkSource& source, const SaveBlocks& blocks, std::string_view dimension,
           std::filesystem::path cache_folder, int threads);

  Box limits() const override;
  void generate(ChunkPos bottom, std::span<Chunk> stack) const override;
  void generate_with_entities(ChunkPos bottom, std::span<Chunk> stack,
                              std::vector<PlacedEntity>& entities) const override;
  GroundMap ground(ColumnPos column) const override;
  void sample_far(const FarGrid& grid, std::span<FarSite> sites) const override;
  void sample_climate(const FarGrid& grid, std::span<Climate> climates) const override;
  std::string_view biome_name(std::uint8_t biome) const override;
  [[nodiscard]] Result<> check_fit(const BlockTable& blocks,
                                   const WorldRecipe* saved_with) const override;

  void sample_survey(const FarGrid& grid, Unsurveyed unsurveyed, std::span<FarSite> sites,
                     FarOverhangs& overhangs) const override;
  int steer_survey(BlockPos eye) const override { return index_.steer(eye); }
  void finish_survey(const Box& box) const override;
  std::optional<Box> surveyed_part(std::size_t index) const override;

  /// Without turning it anywhere. Returns how many regions are left.
  int start_survey() const { return index_.steer(std::nullopt); }
  bool is_explored(BlockPos cell) const;
  const Sampling& sampling() const { return sampling_; }

 private:
  struct NearChunk {
    ChunkOutline outline;
    Columns columns;  // at level 0
  };
  class Sampler;

  ChunkOutline outline_of(ChunkPlace place) const;
  std::shared_ptr<const NearChunk> near_chunk(ChunkPlace place) const;
  Volume read_chunk(ChunkPlace place, int low_y, int high_y,
                    std::vector<PlacedEntity>* signs) const;
  Volume make_shore(ChunkPlace place, int low_y, int high_y) const;
  void fill_stack(ChunkPos bottom, std::span<Chunk> stack, std::vector<PlacedEntity>* signs) const;

  const ChunkSource& source_;
  const SaveBlocks& blocks_;
  Sampling sampling_;
  gen::RecentCache<Made<NearChunk>> near_chunks_;
  mutable std::mutex outlines_mutex_;
  mutable std::map<ChunkPlace, ChunkOutline> outlines_;
  FarIndex index_;  // its threads use the others
};

}  // namespace terrapin::saves
