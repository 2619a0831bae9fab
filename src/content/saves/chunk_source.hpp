// What each game's format gives: one dimension's chunks, 16 m wide and as tall as the world, in
// regions of 32 x 32 chunks. In this folder a chunk is one of those, and no Chunk of the engine's.
#pragma once

#include <map>
#include <mutex>
#include <set>

#include "terrapin/content/foreign_save.hpp"
#include "terrapin/formats/build.hpp"

namespace terrapin::saves {

inline constexpr int side_shift = 4;
inline constexpr int side = 1 << side_shift;
inline constexpr int layer_cells = side * side;
inline constexpr int section_cells = side * layer_cells;
inline constexpr int region_shift = 5;
inline constexpr int region_side = 1 << region_shift;
inline constexpr int region_chunks = region_side * region_side;
inline constexpr int region_metres = region_side * side;

struct RegionPlace {
  int x = 0;
  int z = 0;

  friend constexpr std::strong_ordering operator<=>(RegionPlace, RegionPlace) = default;
};

struct ChunkPlace {
  static constexpr ChunkPlace holding(int cell_x, int cell_z) {
    return {cell_x >> side_shift, cell_z >> side_shift};
  }
  /// By `index`.
  static constexpr ChunkPlace in(RegionPlace region, int index) {
    return {region.x * region_side + index % region_side,
            region.z * region_side + index / region_side};
  }

  constexpr RegionPlace region() const { return {x >> region_shift, z >> region_shift}; }
  constexpr int index() const {
    return (x & (region_side - 1)) + region_side * (z & (region_side - 1));
  }
  /// Its north-west corner, at y = 0.
  constexpr BlockPos origin() const { return {x * side, 0, z * side}; }

  friend constexpr std::strong_ordering operator<=>(ChunkPlace, ChunkPlace) = default;

  int x = 0;
  int z = 0;
};

/// A cube of a chunk: x runs fastest, then z, then y.
using Section = std::array<std::uint16_t, section_cells>;
/// What to write for each BlockId.
using BlockMap = std::span<const std::uint16_t>;

enum class Fill : std::uint8_t {
  unexplored,  ///< Its game never made it.
  uniform,     ///< Only the first cell was written.
  mixed,
};

/// Tells SaveOptions::tell each thing once. Any thread may call.
class Notes {
 public:
  explicit Notes(std::function<void(const Error&)> listener) : listener_(std::move(listener)) {}

  void tell(const Error& note);
  void tell_damage(std::string_view what, std::string_view cause);

 private:
  std::function<void(const Error&)> listener_;
  std::mutex mutex_;
  std::set<std::string> told_;
};

/// Reads one chunk after another, on one thread. What is damaged is told, and left empty.
class ChunkReader {
 public:
  explicit ChunkReader(Notes& notes) : notes_(notes) {}
  virtual ~ChunkReader() = default;
  ChunkReader(const ChunkReader&) = delete;
  ChunkReader& operator=(const ChunkReader&) = delete;

  /// False if it is not there, or not finished. `signs` gets those of at least the sections that
  /// are read, with x and z counted from the chunk's corner.
  bool load(ChunkPlace place, std::vector<SignText>* signs = nullptr);
  /// Above it, each section is air or unexplored.
  int top_section() const { return is_damaged_ ? -most_y : highest_section(); }
  Fill read(int section, BlockMap map, Section& cells);
  /// In the chunk's middle, as an index of the BiomeTable.
  std::uint8_t biome(int y) const { return is_damaged_ ? 0 : biome_at(y); }

  /// Whether its doors and rails need a Mender.
  virtual bool needs_mending() const = 0;
  /// How often it has met damage, in chunks or their sections.
  int damage_count() const { return damage_count_; }

 protected:
  // These two may leave by formats::refuse.
  virtual bool load_chunk(ChunkPlace place, std::vector<SignText>* signs) = 0;
  virtual Fill read_section(int section, BlockMap map, Section& cells) = 0;

  virtual int highest_section() const = 0;
  virtual std::uint8_t biome_at(int y) const = 0;
  /// As its own game would find it.
  virtual std::string describe(ChunkPlace place, std::optional<int> section) const = 0;

  Notes& notes() const { return notes_; }

 private:
  void note_damage(std::optional<int> section, std::string_view cause);

  Notes& notes_;
  ChunkPlace place_;
  bool is_damaged_ = false;
  int damage_count_ = 0;
};

/// Any thread may call.
class ChunkSource {
 public:
  struct GiveBack {
    void operator()(ChunkReader* reader) const;

    const ChunkSource* source = nullptr;
  };
  using Reader = std::unique_ptr<ChunkReader, GiveBack>;

  virtual ~ChunkSource() = default;

  /// Readers are used again, for their buffers and open files.
  Reader borrow_reader() const;
  /// In its own game's units, without those that are damaged.
  virtual std::int64_t count_finished() const = 0;

  /// Each with a stamp that changes when it does.
  std::map<RegionPlace, std::uint64_t> regions;
  SaveHeights heights;  ///< Those that are shown.
  int sea_y = 0;        ///< Of the top cell of its game's usual sea.
  /// What to add to z to have ours. Mirrored, Luanti's chunks lie one cell off the grid.
  int shift_z = 0;
  bool is_luantis = false;  ///< Then it has no biomes, and its rails have no shapes.

 protected:
  virtual std::unique_ptr<ChunkReader> make_reader() const = 0;

 private:
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<ChunkReader>> spare_readers_;
};

/// A save as its format's code finds it.
struct FoundSave {
  std::string_view format;
  std::string name;
  std::map<std::string, std::shared_ptr<const ChunkSource>, std::less<>> dimensions;
  std::optional<SaveStart> start;
};

}  // namespace terrapin::saves
