// Minecraft Java's region files, and the folders that hold each dimension's.
#include <charconv>

#include "common/words.hpp"
#include "content/saves/anvil_chunk.hpp"
#include "content/saves/games.hpp"
#include "content/saves/unpacker.hpp"

namespace terrapin::saves {
namespace {

constexpr std::size_t sector_bytes = 4096;
constexpr std::size_t chunk_header_bytes = 5;
constexpr int in_own_file_flag = 128;
constexpr int most_region_coordinate = max_coordinate / region_metres - 2;
constexpr int minecraft_sea_y = 62;
constexpr int nether_sea_y = 31;
// The floor of 1.18, and room to build above its ceiling.
constexpr SaveHeights usual_anvil_heights{-64, 767};
constexpr SaveHeights nether_and_end_heights{0, 255};

bool is_within_world(RegionPlace region) {
  const auto fits = [](int each) { return std::abs(std::int64_t{each}) <= most_region_coordinate; };
  return fits(region.x) && fits(region.z);
}

// r.X.Z.mca
std::optional<RegionPlace> parse_region_name(std::string_view name) {
  const std::string lower = lower_case(name);
  const std::vector<std::string_view> parts = split(lower, '.');
  const auto parse = [](std::string_view text, int& number) {
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    return error == std::errc() && end == text.end();
  };
  RegionPlace place;
  return parts.size() == 4 && parts[0] == "r" && parts[3] == "mca" && parse(parts[1], place.x) &&
                 parse(parts[2], place.z) && is_within_world(place)
             ? std::optional(place)
             : std::nullopt;
}

class AnvilSource final : public ChunkSource {
 public:
  AnvilSource(SaveFiles own_files, std::string own_folder)
      : files(std::move(own_files)), folder(std::move(own_folder)) {}

  /// Minecraft leaves empty files for regions that it only looked at.
  void add(RegionPlace place, const content::FileTree::Entry& entry) {
    if (entry.size > 0 && entry.size < 2 * sector_bytes) {
      files.notes.tell({fmt::format("{}{} is cut short before its first chunk, and is left out",
                                    folder, entry.name),
                        ErrorKind::invalid});
    } else if (entry.size > 0) {
      regions[place] = entry.stamp;
      file_names[place] = folder + entry.name;
      unfinished[place];
    }
  }

  std::int64_t count_finished() const override {
    const Reader reader = borrow_reader();
    std::int64_t count = reader->damage_count();
    for (const auto& [region, stamp] : regions) {
      for (int index = 0; index < region_chunks; ++index) {
        count += reader->load(ChunkPlace::in(region, index)) ? 1 : 0;
      }
    }
    return count - reader->damage_count();
  }

  SaveFiles files;
  std::string folder;
  std::map<RegionPlace, std::string> file_names;
  /// Those found so once are not unpacked again.
  mutable std::map<RegionPlace, std::array<std::atomic<bool>, region_chunks>> unfinished;

 private:
  std::unique_ptr<ChunkReader> make_reader() const override;
};

class AnvilReader final : public ChunkReader {
 public:
  explicit AnvilReader(const AnvilSource& source)
      : ChunkReader(source.files.notes), source_(source), chunk_(source.files.names) {}

  bool needs_mending() const override { return chunk_.has_numbered_blocks(); }

  /// Where the first sound chunk of the source's one region says that it is.
  std::optional<RegionPlace> find_own_place() {
    for (int index = 0; index < region_chunks; ++index) {
      try {
        if (parse(ChunkPlace::in({}, index)) && is_within_world(chunk_.place().region())) {
          return chunk_.place().region();
        }
      } catch (const ResultError&) {
        continue;  // it is told when it is loaded
      }
    }
    return std::nullopt;
  }

 private:
  // From its compression on; empty if there is none. The table is read afresh each time, since a
  // running game moves its chunks.
  std::string_view read_stored(ChunkPlace place) {
    file_->read(std::uint64_t{4} * place.index(), 4, bytes_);
    const auto location = formats::Bytes(bytes_).big<std::uint32_t>();
    if (location == 0) {
      return {};
    }
    const std::uint64_t offset = std::uint64_t{location >> 8} * sector_bytes;
    file_->read(offset, std::max(location & 255, 1U) * sector_bytes, bytes_);
    if (offset < 2 * sector_bytes || bytes_.size() < chunk_header_bytes) {
      formats::refuse("{}", offset < 2 * sector_bytes ? "the region's table is wrong"
                                                      : "the file ends before it");
    }
    // Some writers state a byte too few, so all of its sectors are taken. Others run past the 255
    // that the table can count.
    if (const std::size_t length = formats::Bytes(bytes_).big<std::uint32_t>();
        (location & 255) == 255 && length + 4 > bytes_.size() && length <= Unpacker::most_bytes) {
      file_->read(offset, length + chunk_header_bytes, bytes_);
    }
    return std::string_view(bytes_).substr(std::min<std::size_t>(4, bytes_.size()));
  }

  std::string_view unpack(ChunkPlace place, std::string_view stored) {
    const int compression = static_cast<std::uint8_t>(stored.front());
    std::string_view packed = stored.substr(1);
    if ((compression & in_own_file_flag) != 0) {
      const std::string name = fmt::format("{}c.{}.{}.mcc", source_.folder, place.x, place.z);
      packed = bytes_ = source_.files.tree->read(name, Unpacker::most_bytes);
      if (packed.empty()) {
        formats::refuse("its own file, {}, is missing or empty", name);
      }
    }
    switch (compression & ~in_own_file_flag) {
      case 1:
        return unpacker_.gzip(packed);
      case 2:
        return unpacker_.zlib(packed);
      case 3:
        return packed;
      case 4:
        return unpacker_.lz4(packed);
      default:
        formats::refuse("its compression, {}, is none of Minecraft's own",
                        compression & ~in_own_file_flag);
    }
  }

  bool parse(ChunkPlace place) {
    const auto name = source_.file_names.find(place.region());
    if (name == source_.file_names.end()) {
      return false;
    }
    if (!file_ || region_ != place.region()) {
      file_ = nullptr;
      region_ = place.region();
      file_ = source_.files.tree->open_file(name->second);
    }
    if (!file_) {
      formats::refuse("the file has gone");
    }
    const std::string_view stored = read_stored(place);
    if (!stored.empty()) {
      chunk_.parse(unpack(place, stored));
    }
    return !stored.empty();
  }

  bool load_chunk(ChunkPlace place, std::vector<SignText>* signs) override {
    const auto region = source_.unfinished.find(place.region());
    if (region == source_.unfinished.end() || region->second[place.index()]) {
      return false;
    }
    if (!parse(place) || !chunk_.is_finished()) {
      region->second[place.index()] = true;
      return false;
    }
    if (signs != nullptr) {
      chunk_.add_signs(*signs);
    }
    const auto [low, high] = source_.heights;
    if (const auto [lowest, highest] = chunk_.section_range();
        lowest < low >> side_shift || highest > high >> side_shift) {
      notes().tell({fmt::format("heights {} to {} are shown, and the save has blocks beyond them",
                                low, high),
                    ErrorKind::outside_world});
    }
    return true;
  }

  Fill read_section(int section, BlockMap map, Section& cells) override {
    return chunk_.read(section, map, cells);
  }
  int highest_section() const override { return chunk_.section_range().second; }
  std::uint8_t biome_at(int y) const override { return chunk_.biome(y); }

  std::string describe(ChunkPlace place, std::optional<int> section) const override {
    return fmt::format("{}chunk {} {} (at x {}, z {}) of {}",
                       section ? fmt::format("section {} of ", *section) : "", place.x, place.z,
                       place.origin().x, place.origin().z, source_.file_names.at(place.region()));
  }

  const AnvilSource& source_;
  RegionPlace region_;
  std::shared_ptr<const content::OpenFile> file_;
  std::string bytes_;
  Unpacker unpacker_;
  AnvilChunk chunk_;
};

std::unique_ptr<ChunkReader> AnvilSource::make_reader() const {
  return std::make_unique<AnvilReader>(*this);
}

[[noreturn]] void refuse_mcregion() {
  formats::refuse(
      "it is in the McRegion format of Minecraft before 1.2; open it once in a later version");
}

// A file that has been renamed still lies where its chunks say.
std::shared_ptr<AnvilSource> open_lone_region(const SaveFiles& files) {
  if (lower_case(files.lone_file).ends_with(".mcr")) {
    refuse_mcregion();
  }
  const std::filesystem::path path = files.tree->path_of(files.lone_file);
  const content::FileTree::Entry entry{files.lone_file, false, std::filesystem::file_size(path),
                                       content::stamp_of(path)};
  std::optional<RegionPlace> place = parse_region_name(files.lone_file);
  if (!place) {
    AnvilSource at_origin(files, "");
    at_origin.add({}, entry);
    place = AnvilReader(at_origin).find_own_place();
  }
  auto source = std::make_shared<AnvilSource>(files, "");
  source->add(place.value_or(RegionPlace()), entry);
  return source;
}

// The first of the folders that has any regions.
std::shared_ptr<AnvilSource> open_regions(const SaveFiles& files,
                                          std::initializer_list<std::string> folders) {
  std::shared_ptr<AnvilSource> source;
  bool has_mcregion = false;
  for (const std::string& folder : folders) {
    source = std::make_shared<AnvilSource>(files, files.folder + folder);
    for (const content::FileTree::Entry& entry : files.tree->list(source->folder)) {
      has_mcregion |= entry.name.ends_with(".mcr");
      if (const std::optional<RegionPlace> place = parse_region_name(entry.name)) {
        source->add(*place, entry);
      }
    }
    if (!source->regions.empty()) {
      return source;
    }
  }
  if (has_mcregion) {
    refuse_mcregion();
  }
  return source;
}

// 26.1 moved them all. Bukkit's servers keep the other two beside the save.
std::shared_ptr<AnvilSource> open_other_dimension(const SaveFiles& files, std::string_view name,
                                                  std::string_view old_folder,
                                                  std::string_view bukkit_ending) {
  return open_regions(
      files,
      {fmt::format("dimensions/minecraft/{}/region/", name), fmt::format("{}/region/", old_folder),
       fmt::format("../{}{}/{}/region/", files.name, bukkit_ending, old_folder)});
}

}  // namespace

FoundSave open_anvil(const SaveFiles& files) {
  FoundSave save{.format = "anvil"};
  const std::shared_ptr<AnvilSource> overworld =
      files.lone_file.empty()
          ? open_regions(files, {"dimensions/minecraft/overworld/region/", "region/", ""})
          : open_lone_region(files);
  overworld->heights = files.heights.value_or(usual_anvil_heights);
  overworld->sea_y = minecraft_sea_y;
  save.dimensions.emplace(WorldFile::first_dimension, overworld);
  if (!files.lone_file.empty()) {
    return save;
  }
  for (const auto& [name, source] :
       {std::pair(ForeignSave::nether,
                  open_other_dimension(files, "the_nether", "DIM-1", "_nether")),
        std::pair(ForeignSave::end, open_other_dimension(files, "the_end", "DIM1", "_the_end"))}) {
    if (!source->regions.empty()) {
      source->heights = nether_and_end_heights;
      source->sea_y = name == ForeignSave::nether ? nether_sea_y : 0;
      save.dimensions.emplace(name, source);
    }
  }
  read_anvil_level(files, save);
  return save;
}

}  // namespace terrapin::saves
