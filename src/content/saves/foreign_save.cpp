#include "terrapin/content/foreign_save.hpp"

#include <cmath>
#include <sstream>

#include "base/errors.hpp"
#include "content/saves/extent.hpp"
#include "content/saves/games.hpp"
#include "content/saves/save_land.hpp"
#include "formats/reading.hpp"
#include "terrapin/base/hash.hpp"
#include "terrapin/store/world_tools.hpp"

namespace terrapin {
namespace {

// docs/world-file.md describes them.
constexpr std::string_view base_path_key = "terrapin/base/path";
constexpr std::string_view base_state_key = "terrapin/base/state";

constexpr Vault end_vault{.ambient = {0.62F, 0.56F, 0.7F},
                          .glow = {0.16F, 0.1F, 0.24F},
                          .low_haze = {0.05F, 0.03F, 0.09F},
                          .high_haze = {0.015F, 0.01F, 0.035F},
                          .haze_metres = 1500};

// What a world file notes beside the path.
struct BaseState {
  static BaseState parse(const std::string& text) {
    BaseState state;
    std::istringstream words(text);
    words >> state.format >> state.identity >> state.stamp;
    if (SaveHeights heights; words >> heights.low >> heights.high) {
      state.heights = heights;
    }
    return state;
  }
  std::string text() const {
    return fmt::format("{} {} {}{}", format, identity, stamp,
                       heights ? fmt::format(" {} {}", heights->low, heights->high) : "");
  }

  std::string format;
  std::uint64_t identity = 0;
  std::uint64_t stamp = 0;
  std::optional<SaveHeights> heights;
};

bool are_different_saves(std::uint64_t identity, std::uint64_t other) {
  return identity != 0 && other != 0 && identity != other;
}

std::optional<SaveHeights> widen_to_chunks(const std::optional<SaveHeights>& given) {
  if (!given) {
    return std::nullopt;
  }
  const SaveHeights whole{given->low & -chunk_size, given->high | (chunk_size - 1)};
  if (given->low > given->high || whole.low < -most_y || whole.high > most_y ||
      whole.high - whole.low >= max_layers * chunk_size) {
    formats::refuse(
        "heights cannot run from {} to {}: the lower comes first, and widened to multiples of {} "
        "they may span {} m, within +-{}",
        given->low, given->high, chunk_size, max_layers * chunk_size, most_y - 1);
  }
  return whole;
}

std::filesystem::path whole_save_path(const std::filesystem::path& path) {
  std::error_code ignored;
  const std::filesystem::path whole =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
  return whole.has_filename() ? whole : whole.parent_path();
}

}  // namespace

class ForeignSave::State {
 public:
  State(const Content& content, const std::filesystem::path& own_path,
        const SaveOptions& own_options)
      : path(whole_save_path(own_path)),
        options(own_options),
        notes(own_options.tell),
        names(must(Translator::create(content))),
        blocks(content),
        found(saves::find_save(path, widen_to_chunks(options.heights), names, notes)) {
    if (found.name.empty()) {
      const bool is_one_of_its_files = path.extension() == ".dat" || path.extension() == ".mt" ||
                                       path.filename() == "map.sqlite" ||
                                       path.filename() == "region";
      const std::filesystem::path named = is_one_of_its_files ? path.parent_path() : path;
      std::error_code ignored;
      found.name = std::filesystem::is_directory(named, ignored) ? named.filename() : named.stem();
    }
  }

  const saves::ChunkSource& overworld() const {
    return *found.dimensions.find(WorldFile::first_dimension)->second;
  }

  [[nodiscard]] Result<const saves::SaveLand*> land(std::string_view dimension) const {
    const auto source = found.dimensions.find(dimension);
    if (source == found.dimensions.end()) {
      return fail(ErrorKind::not_found, fmt::format("the save has no dimension '{}'", dimension));
    }
    const std::filesystem::path cache =
        options.cache_folder.empty()
            ? options.cache_folder
            : options.cache_folder / fmt::format("{:016x}", hash_text(path.string())) / dimension;
    const std::scoped_lock lock(mutex_);
    const auto [entry, is_new] = lands_.try_emplace(source->first, *source->second, blocks,
                                                    dimension, cache, options.threads);
    if (const saves::Sampling& sampling = entry->second.sampling();
        is_new && dimension != end &&
        (!sampling.landing || sampling.surroundings.open.rock == air)) {
      notes.tell({fmt::format("the save's {} {}", dimension,
                              sampling.landing ? "is empty or nearly so, and a void lies around it"
                                               : "has no finished chunk")});
    }
    return &entry->second;
  }

  // Luanti's heights follow its player, so they are noted even if they were not asked for.
  BaseState base_state() const {
    BaseState state{std::string(found.format), saves::identify_save(path)};
    for (const auto& [name, source] : found.dimensions) {
      for (const auto& [region, stamp] : source->regions) {
        state.stamp = hash(state.stamp, region.x, region.z, stamp);
      }
    }
    if (options.heights || overworld().is_luantis) {
      state.heights = overworld().heights;
    }
    return state;
  }

  const std::filesystem::path path;
  const SaveOptions options;
  mutable saves::Notes notes;
  const saves::BlockNames names;
  const saves::SaveBlocks blocks;
  saves::FoundSave found;

 private:
  mutable std::mutex mutex_;
  mutable std::map<std::string, saves::SaveLand> lands_;
};

ForeignSave::ForeignSave(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Result<ForeignSave> ForeignSave::open(const Content& content, const std::filesystem::path& path,
                                      const SaveOptions& options) {
  const auto refuse = [&](const Error& cause) {
    // ErrorKind::damaged would send users to mend a world file.
    return fail(prefixed(
        fmt::format("cannot open the save '{}': ", path.string()),
        {cause.message, cause.kind == ErrorKind::damaged ? ErrorKind::invalid : cause.kind}));
  };
  try {
    if (path.empty()) {
      return refuse({"it has no name", ErrorKind::invalid});
    }
    const auto state = std::make_shared<const State>(content, path, options);
    if (std::ranges::all_of(state->found.dimensions,
                            [](const auto& each) { return each.second->regions.empty(); })) {
      return refuse({state->overworld().is_luantis ? "it has no land within those heights"
                                                   : "it has no region with any chunk in it",
                     ErrorKind::invalid});
    }
    return ForeignSave(state);
  } catch (const ResultError& error) {
    return refuse({error.what(), error.kind});
  } catch (const std::filesystem::filesystem_error& error) {
    return refuse(file_error(error.code()));
  }
}

Result<ForeignSave> ForeignSave::open_base(const Content& content, const WorldFile& file,
                                           SaveOptions options,
                                           const std::filesystem::path& moved_to) {
  const Result<std::optional<std::string>> noted_path = file.get(base_path_key);
  const Result<std::optional<std::string>> noted_state = file.get(base_state_key);
  if (!noted_path || !noted_state) {
    return fail(noted_path ? noted_state.error() : noted_path.error());
  }
  if (file.recipe().generator != generator || file.recipe().version != 1) {
    return fail(
        file.recipe().generator == generator ? ErrorKind::newer_version : ErrorKind::invalid,
        fmt::format("its land is {} {}, and no save that this release can read",
                    file.recipe().generator, file.recipe().version));
  }
  const std::filesystem::path last_path = noted_path->value_or("");
  if (std::error_code ignored; moved_to.empty() && !std::filesystem::exists(last_path, ignored)) {
    return fail(ErrorKind::not_found,
                fmt::format("its land is a save that is no longer at '{}'", last_path.string()));
  }
  const BaseState last = BaseState::parse(noted_state->value_or(""));
  options.heights = options.heights ? options.heights : last.heights;
  Result<ForeignSave> save = open(content, moved_to.empty() ? last_path : moved_to, options);
  if (!save || last_path.empty()) {
    return save;
  }
  const BaseState now = save->state_->base_state();
  if (now.format != last.format || are_different_saves(now.identity, last.identity)) {
    return fail(
        ErrorKind::invalid,
        fmt::format(
            "its land is the save that was at '{}', and '{}' now has another, of another {}",
            last_path.string(), save->path().string(),
            now.format != last.format ? "game" : "seed"));
  }
  saves::Notes& notes = save->state_->notes;
  if (save->path() != last_path) {
    notes.tell({fmt::format("the save has moved from '{}' to '{}'; the edits are kept",
                            last_path.string(), save->path().string())});
  }
  if (now.stamp != last.stamp && now.heights == last.heights) {
    notes.tell(
        {"the save has changed since this world was last opened; the edits are kept, and lie "
         "over it as it is now"});
  }
  return save;
}

void ForeignSave::remember_in(WorldFile& file) const {
  const std::string state = state_->base_state().text();
  if (file.get(base_path_key) != path().string() || file.get(base_state_key) != state) {
    file.put_all(std::array{WorldFile::KeyValue{base_path_key, path().native()},
                            WorldFile::KeyValue{base_state_key, state}});
  }
}

bool ForeignSave::is_base_of(const std::filesystem::path& path,
                             const std::filesystem::path& world) {
  const auto read = [&](std::string_view key) {
    return read_world_value(world, key).value_or(std::nullopt).value_or("");
  };
  const std::filesystem::path last_path = read(base_path_key);
  const std::filesystem::path whole = whole_save_path(path);
  if (std::error_code ignored;
      last_path.empty() || (last_path != whole && std::filesystem::exists(last_path, ignored))) {
    return false;
  }
  const std::uint64_t last = BaseState::parse(read(base_state_key)).identity;
  const std::uint64_t now = saves::identify_save(whole);
  return last != 0 && now != 0 ? last == now : last_path.filename() == whole.filename();
}

bool ForeignSave::looks_like_one(const std::filesystem::path& path) {
  return saves::looks_like_save(path);
}

std::optional<Vault> ForeignSave::vault_of(std::string_view dimension) {
  if (dimension == WorldFile::first_dimension) {
    return std::nullopt;
  }
  return dimension == end ? end_vault : Vault();
}

Box ForeignSave::extent(std::string_view dimension) const {
  const Result<SaveStart> own = start(dimension);
  return own ? saves::find_extent(*state_->found.dimensions.find(own->dimension)->second,
                                  cell_of(own->feet))
             : Box();
}

std::string_view ForeignSave::format() const {
  return state_->found.format;
}

const std::string& ForeignSave::name() const {
  return state_->found.name;
}

const std::filesystem::path& ForeignSave::path() const {
  return state_->path;
}

std::vector<std::string> ForeignSave::dimension_names() const {
  std::vector<std::string> names;
  for (const std::string_view name : {WorldFile::first_dimension, nether, end}) {
    if (state_->found.dimensions.contains(name)) {
      names.emplace_back(name);
    }
  }
  return names;
}

Result<std::shared_ptr<const Generator>> ForeignSave::land(std::string_view dimension) const {
  return state_->land(dimension).map(
      [&](const Generator* own) { return std::shared_ptr<const Generator>(state_, own); });
}

Result<Dimensions> ForeignSave::dimensions(std::shared_ptr<WorldFile> file,
                                           std::shared_ptr<JobRunner> jobs, Simd simd) const {
  const Content& content = state_->blocks.content;
  const Result<Dimensions> stock = content.dimensions(file, make_inline_runner(), simd);
  if (!stock) {
    return fail(stock.error());
  }
  Dimensions all(std::move(file), {.blocks = content.blocks, .jobs = std::move(jobs), .simd = simd},
                 content.rules);
  for (const std::string& name : dimension_names()) {
    const auto make = [save = *this, name](const WorldRecipe&) { return save.land(name); };
    must(all.add({name, std::string(generator), 1, make, vault_of(name)}));
  }
  for (const Dimension& other : stock->all().subspan(1)) {
    must(all.add(other));
  }
  return all;
}

Result<SaveStart> ForeignSave::start(std::string_view dimension) const {
  if (std::optional<SaveStart> own = state_->found.start;
      own && (dimension.empty() || dimension == own->dimension)) {
    const Result<const saves::SaveLand*> land = state_->land(own->dimension);
    if (const BlockPos feet = cell_of(own->feet);
        land && (*land)->limits().contains(feet) && (*land)->is_explored(feet)) {
      own->yaw_degrees = std::fmod(own->yaw_degrees, 360);
      own->pitch_degrees = std::clamp(own->pitch_degrees, -90.0, 90.0);
      return *own;
    }
  }
  dimension = dimension.empty() ? WorldFile::first_dimension : dimension;
  return state_->land(dimension).map([&](const saves::SaveLand* land) {
    const FarSite& open = land->sampling().surroundings.open;
    const Box limits = land->limits();
    const int y =
        std::clamp<int>(std::max(open.height, open.liquid_top), limits.min.y, limits.max.y - 2) + 1;
    return land->sampling().landing.value_or(SaveStart{std::string(dimension), {0.5, y, 0.5}});
  });
}

Result<int> ForeignSave::survey(std::string_view dimension) const {
  return state_->land(dimension).map(&saves::SaveLand::start_survey);
}

std::int64_t ForeignSave::count_chunks() const {
  return state_->overworld().count_finished();
}

}  // namespace terrapin
