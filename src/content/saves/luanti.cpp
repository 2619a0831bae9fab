// Luanti's map.sqlite, in both layouts of its table. A chunk is a column of its map blocks.
#include <bitset>

#include "content/saves/games.hpp"
#include "content/saves/luanti_block.hpp"
#include "store/sqlite.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin::saves {
namespace {

constexpr int luanti_sea_y = 1;
constexpr int most_shown_sections = max_layers * chunk_size / side;
// Before 5.12 the three coordinates share one number, with twelve bits each.
constexpr std::int64_t key_step = 1 << 12;

// Its z runs the other way.
constexpr int mirrored(int z) {
  return -z - 1;
}

BlockPos decode_key(std::int64_t key) {
  constexpr std::int64_t half = key_step / 2;
  const std::uint64_t shifted =
      static_cast<std::uint64_t>(key) + half * (1 + key_step + key_step * key_step);
  const auto part = [&](int index) {
    return static_cast<int>(static_cast<std::int64_t>((shifted >> 12 * index) % key_step) - half);
  };
  return {part(0), part(1), part(2)};
}

std::string describe_map_block(BlockPos block) {
  return fmt::format("the map block at Luanti's x {}, y {}, z {}", block.x * side, block.y * side,
                     block.z * side);
}

// Opened again whenever the file has changed, as it does while Luanti runs.
class MapTable {
 public:
  explicit MapTable(std::filesystem::path path) : path_(std::move(path)) {}

  void follow_file() {
    if (const std::uint64_t now = content::stamp_of(path_); !database_ || now != stamp_) {
      sql::Database opened = must(sql::Database::open_to_look(path_));
      must(opened.tolerate_damage());
      has_one_key_ =
          must(opened.integer(
              "SELECT count(*) FROM pragma_table_info('blocks') WHERE name = 'pos'")) > 0;
      must(opened.script("BEGIN"));  // or each statement would start and end its own
      database_ = std::move(opened);
      stamp_ = now;
    }
  }

  /// Luanti replaces a row whole, so its id changes when it does.
  [[nodiscard]] Result<> each_block(
      const std::function<void(BlockPos, std::int64_t row_id)>& visit) {
    try {
      follow_file();
    } catch (const ResultError& error) {
      return fail(error.kind, error.what());
    }
    const auto coordinate = [](std::int64_t value) {
      return static_cast<int>(std::clamp(value, -key_step, key_step));
    };
    return database_->run(
        has_one_key_ ? "SELECT rowid, pos FROM blocks" : "SELECT rowid, x, y, z FROM blocks", {},
        [&](sql::Row row) {
          visit(has_one_key_ ? decode_key(row.integer(1))
                             : BlockPos{coordinate(row.integer(1)), coordinate(row.integer(2)),
                                        coordinate(row.integer(3))},
                row.integer(0));
        });
  }

  /// Empty if it has gone.
  [[nodiscard]] Result<> read(BlockPos block, std::string& bytes) {
    const auto keep = [&](sql::Row row) {
      if (row.bytes(0).size() > Unpacker::most_bytes) {
        formats::refuse_too_large("it is too large; the limit is {} MiB",
                                  Unpacker::most_bytes >> 20);
      }
      bytes = row.bytes(0);
    };
    bytes.clear();
    return has_one_key_
               ? database_->run("SELECT data FROM blocks WHERE pos = ?",
                                {block.x + key_step * (block.y + key_step * block.z)}, keep)
               : database_->run(
                     "SELECT data FROM blocks WHERE x = ? AND y = ? AND z = ?",
                     {std::int64_t{block.x}, std::int64_t{block.y}, std::int64_t{block.z}}, keep);
  }

  /// Whether row ids tell of changes: they do not where the position is the id.
  bool has_own_row_ids() {
    return must(database_->integer("SELECT count(*) FROM pragma_index_list('blocks')")) > 0;
  }

 private:
  std::filesystem::path path_;
  std::optional<sql::Database> database_;
  std::uint64_t stamp_ = 0;
  bool has_one_key_ = false;
};

class LuantiSource final : public ChunkSource {
 public:
  /// Which sections a chunk has, from the lowest that is shown.
  using Stored = std::bitset<most_shown_sections>;

  LuantiSource(SaveFiles own_files, std::filesystem::path own_path)
      : files(std::move(own_files)), path(std::move(own_path)) {
    sea_y = luanti_sea_y;
    shift_z = 1;
    is_luantis = true;
  }

  /// Returns the heights that the table has.
  SaveHeights list_blocks(SaveHeights shown) {
    heights = shown;
    regions.clear();
    stored.clear();
    SaveHeights all{INT32_MAX, INT32_MIN};
    std::pair<std::int64_t, BlockPos> newest{INT64_MIN, {}};
    MapTable table(path);
    const Result<> listed = table.each_block([&](BlockPos block, std::int64_t row_id) {
      const int y = block.y * side;
      all = {std::min(all.low, y), std::max(all.high, y + side - 1)};
      newest = row_id > newest.first ? std::pair(row_id, block) : newest;
      if (y >= shown.low && y <= shown.high) {
        const ChunkPlace chunk{block.x, mirrored(block.z)};
        stored[chunk.region()][chunk.index()].set((y - shown.low) / side);
        regions[chunk.region()] += hash(row_id, block.x, block.y, block.z);
      }
    });
    if (!listed && all.low > all.high) {
      formats::refuse("its table of map blocks cannot be read: {}", listed.error().message);
    }
    // The newest row keeps its id when it is replaced.
    std::string bytes;
    if (!listed || !table.read(newest.second, bytes)) {
      files.notes.tell(
          {"map.sqlite is damaged, and some of its map blocks are left out", ErrorKind::invalid});
    }
    const RegionPlace of_newest = ChunkPlace{newest.second.x, mirrored(newest.second.z)}.region();
    const std::uint64_t of_all = table.has_own_row_ids() ? 0 : content::stamp_of(path);
    for (auto& [place, stamp] : regions) {
      stamp += of_all + (place == of_newest ? hash_text(bytes) : 0);
    }
    return all;
  }

  std::int64_t count_finished() const override {
    MapTable table(path);
    LuantiBlock block(files.names);
    std::int64_t count = 0;
    std::string bytes;
    std::ignore = table.each_block([&](BlockPos place, std::int64_t /*row_id*/) {
      try {
        must(table.read(place, bytes));
        count += block.parse(bytes) ? 1 : 0;
      } catch (const ResultError& error) {
        files.notes.tell_damage(describe_map_block(place), error.what());
      }
    });
    return count;
  }

  SaveFiles files;
  std::filesystem::path path;
  std::map<RegionPlace, std::array<Stored, region_chunks>> stored;

 private:
  std::unique_ptr<ChunkReader> make_reader() const override;
};

class LuantiReader final : public ChunkReader {
 public:
  explicit LuantiReader(const LuantiSource& source)
      : ChunkReader(source.files.notes),
        source_(source),
        lowest_(source.heights.low / side),
        table_(source.path),
        block_(source.files.names) {}

  bool needs_mending() const override { return true; }

 private:
  bool has(int section) const {
    return section >= lowest_ && section < lowest_ + most_shown_sections &&
           stored_.test(section - lowest_);
  }

  bool parse_once(int section) {
    must(table_.read({place_.x, section, mirrored(place_.z)}, bytes_));
    return !bytes_.empty() && block_.parse(bytes_);
  }

  // Luanti may have been writing it.
  bool parse(int section) {
    if (std::exchange(parsed_, std::nullopt) == section) {
      return true;
    }
    try {
      return parse_once(section);
    } catch (const ResultError&) {
      table_.follow_file();
      return parse_once(section);
    }
  }

  bool load_chunk(ChunkPlace place, std::vector<SignText>* signs) override {
    const auto region = source_.stored.find(place.region());
    stored_ =
        region != source_.stored.end() ? region->second[place.index()] : LuantiSource::Stored();
    if (stored_.none()) {
      return false;
    }
    table_.follow_file();
    place_ = place;
    signs_ = signs;
    parsed_.reset();
    for (highest_ = lowest_ + most_shown_sections - 1; highest_ >= lowest_; --highest_) {
      try {
        if (has(highest_) && parse(highest_)) {
          parsed_ = highest_;
          return true;
        }
      } catch (const ResultError&) {
        return true;  // reading that section tells of it, and the others may be sound
      }
    }
    return false;
  }

  Fill read_section(int section, BlockMap map, Section& cells) override {
    if (section > highest_ || !has(section) || !parse(section)) {
      return Fill::unexplored;
    }
    if (signs_ != nullptr) {
      block_.add_signs(section * side, *signs_);
    }
    return block_.read(map, cells);
  }
  int highest_section() const override { return highest_; }
  std::uint8_t biome_at(int /*y*/) const override { return 0; }

  std::string describe(ChunkPlace place, std::optional<int> section) const override {
    return section ? describe_map_block({place.x, *section, mirrored(place.z)}) : "map.sqlite";
  }

  const LuantiSource& source_;
  int lowest_;
  MapTable table_;
  LuantiBlock block_;
  std::string bytes_;
  ChunkPlace place_;
  LuantiSource::Stored stored_;
  int highest_ = 0;
  std::optional<int> parsed_;  // the section that `block_` holds, until it is read
  std::vector<SignText>* signs_ = nullptr;
};

std::unique_ptr<ChunkReader> LuantiSource::make_reader() const {
  return std::make_unique<LuantiReader>(*this);
}

// As tall as the usual ones, and like them a quarter below.
SaveHeights heights_around(int y) {
  const int tall = size_of(default_limits).y;
  const int low = std::clamp(y + default_limits.min.y, -most_y, most_y - tall) & -chunk_size;
  return {low, low + tall - 1};
}

}  // namespace

FoundSave open_luanti(const SaveFiles& files) {
  FoundSave save{.format = "luanti"};
  if (files.lone_file.empty() && !files.tree->has(files.folder, "map.sqlite")) {
    formats::refuse("it is a Luanti world without a map.sqlite; enter it once in Luanti");
  }
  if (files.lone_file.empty() || files.lone_file == "map.sqlite") {
    read_luanti_player(files, save);
  }
  const std::filesystem::path path =
      files.tree->path_of(files.lone_file.empty() ? files.folder + "map.sqlite" : files.lone_file);
  if (!is_sqlite_file(path)) {
    formats::refuse("its map.sqlite is empty, or is no SQLite database");
  }
  const auto source = std::make_shared<LuantiSource>(files, path);
  const BlockPos feet{0, save.start ? cell_of(save.start->feet).y : 0, 0};
  const SaveHeights all = source->list_blocks(
      files.heights.value_or(heights_around(default_limits.contains(feet) ? 0 : feet.y)));
  if (all.low > all.high) {
    formats::refuse("its map is empty; enter it once in Luanti");
  }
  if (source->regions.empty() && !files.heights) {
    source->list_blocks(heights_around(all.high));
  }
  const auto [low, high] = source->heights;
  files.notes.tell(
      {fmt::format("heights {} to {} are shown; the save reaches from {} to {}", low, high, all.low,
                   all.high),
       all.low < low || all.high > high ? ErrorKind::outside_world : ErrorKind::other});
  save.dimensions.emplace(WorldFile::first_dimension, source);
  return save;
}

}  // namespace terrapin::saves
