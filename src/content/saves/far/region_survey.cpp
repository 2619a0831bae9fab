// The bytes are a key, and then parts with their lengths: the outlines, each fine level, and level
// 4, from which the coarser ones are made again.
#include "content/saves/far/region_survey.hpp"

#include "formats/reading.hpp"
#include "store/packing.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin::embedded {
std::string_view biomes_toml();
std::string_view luanti_toml();
std::string_view minecraft_toml();
std::string_view old_minecraft_toml();
std::string_view stand_ins_toml();
}  // namespace terrapin::embedded

namespace terrapin::saves {
namespace {

using Numbers = std::vector<std::uint32_t>;

// Raise it with any change to what a survey gives, or to its bytes.
constexpr int survey_version = 1;
constexpr std::size_t most_survey_numbers = 1 << 24;
constexpr int outline_numbers = 6;

std::uint32_t zigzag(int value) {
  return value < 0 ? -2 * value - 1 : 2 * value;
}

int from_zigzag(std::uint32_t number) {
  return number % 2 != 0 ? -static_cast<int>(number / 2) - 1 : static_cast<int>(number / 2);
}

void put_big(std::uint64_t value, int size, std::string& bytes) {
  for (int i = size - 1; i >= 0; --i) {
    bytes.push_back(static_cast<char>(value >> 8 * i));
  }
}

void put_part(const Numbers& numbers, std::string& bytes) {
  const std::string part = pack_numbers(numbers);
  put_big(part.size(), 4, bytes);
  bytes += part;
}

auto damaged_survey() {
  return fail(ErrorKind::damaged, "the cached survey is damaged, or out of date");
}

// First each column's height over the one before; that is the top of its second run from the
// bottom, which is mostly the ground. Then each one's shape, which repeats: its count of runs, the
// lowest one's code, and for each further one its code and its length.
Numbers to_numbers(const Columns& columns) {
  Numbers numbers(2 * (columns.runs.size() + columns.size()));
  auto shapes = numbers.begin() + columns.size();
  int last_height = 0;
  for (int index = 0; index < columns.size(); ++index) {
    const Column column = columns.at(index);
    *shapes++ = static_cast<std::uint32_t>(column.size());
    for (std::size_t i = column.size(); i-- > 0;) {
      *shapes++ = column[i].code;
      if (i + 1 < column.size()) {
        *shapes++ = column[i].top - column[i + 1].top;
      }
    }
    const int height = column.empty()
                           ? last_height
                           : column[column.size() - std::min<std::size_t>(column.size(), 2)].top;
    numbers[index] = zigzag(height - std::exchange(last_height, height));
  }
  numbers.erase(shapes, numbers.end());
  return numbers;
}

Result<Columns> from_numbers(const FarBlocks& far, std::span<const std::uint32_t> numbers,
                             std::size_t count) {
  if (numbers.size() < count) {
    return damaged_survey();
  }
  Columns columns;
  columns.runs.reserve(numbers.size() / 2);
  std::span<const std::uint32_t> shapes = numbers.subspan(count);
  std::int16_t height = 0;
  for (const std::uint32_t rise : numbers.first(count)) {
    if (shapes.empty() || shapes.size() < std::size_t{2} * shapes[0]) {
      return damaged_survey();
    }
    const std::size_t size = shapes[0];
    height = static_cast<std::int16_t>(height + from_zigzag(rise));
    columns.runs.resize(columns.runs.size() + size);
    const std::span<Run> column = std::span(columns.runs).last(size);
    auto top = static_cast<std::int16_t>(height - (size > 1 ? shapes[3] : 0));
    for (std::size_t up = 0; up < size; ++up) {
      top = static_cast<std::int16_t>(top + (up > 0 ? shapes[2 * up + 1] : 0));
      column[size - 1 - up] = {top, static_cast<std::uint16_t>(shapes[up > 0 ? 2 * up : 1])};
    }
    shapes = shapes.subspan(std::max<std::size_t>(2 * size, 1));
    columns.starts.push_back(static_cast<std::uint32_t>(columns.runs.size()));
  }
  if (std::ranges::any_of(columns.runs, [&](Run run) { return run.id() >= far.size(); })) {
    return damaged_survey();
  }
  return columns;
}

Numbers to_numbers(std::span<const ChunkOutline> outlines, const FarBlocks& far) {
  Numbers numbers;
  int last_height = 0;
  for (const ChunkOutline& outline : outlines) {
    numbers.push_back(outline.is_explored ? outline.biome + 1 : 0);
    numbers.push_back(far.ids()[outline.top]);
    for (const int height : outline.corners) {
      numbers.push_back(zigzag(height - std::exchange(last_height, height)));
    }
  }
  return numbers;
}

bool read_outlines(const FarBlocks& far, std::span<const std::uint32_t> numbers,
                   std::span<ChunkOutline> outlines) {
  std::int16_t height = 0;
  for (ChunkOutline& outline : outlines) {
    if (numbers.size() < outline_numbers || numbers[1] >= far.size()) {
      return false;
    }
    outline = {numbers[0] > 0, static_cast<std::uint8_t>(std::max(numbers[0], 1U) - 1),
               far.block(static_cast<FarId>(numbers[1]))};
    for (int corner = 0; corner < 4; ++corner) {
      outline.corners[corner] = height =
          static_cast<std::int16_t>(height + from_zigzag(numbers[2 + corner]));
    }
    numbers = numbers.subspan(outline_numbers);
  }
  return true;
}

void make_coarse_levels(const FarBlocks& far, Columns first, RegionSurvey& survey) {
  survey.coarse[0] = std::move(first);
  for (std::size_t i = 1; i < survey.coarse.size(); ++i) {
    survey.coarse[i] = merge_columns(far, survey.coarse[i - 1], 1 << (first_coarse_level + i));
  }
}

std::uint64_t hash_translation() {
  static const std::uint64_t of_all = [] {
    const std::hash<std::string_view> of_text;
    return hash(of_text(embedded::biomes_toml()), of_text(embedded::luanti_toml()),
                of_text(embedded::minecraft_toml()), of_text(embedded::old_minecraft_toml()),
                of_text(embedded::stand_ins_toml()));
  }();
  return of_all;
}

}  // namespace

std::uint64_t RegionSurveyor::key_of(RegionPlace region) const {
  const FarSite& open = surroundings_.open;
  return hash(survey_version, hash_translation(), far_.fingerprint(), source_.regions.at(region),
              source_.heights.low, source_.heights.high, surroundings_.open_above_y, open.height,
              open.liquid_top, far_.ids()[open.top], far_.ids()[open.rock]);
}

RegionSurvey RegionSurveyor::survey(RegionPlace region, const std::stop_token& stop,
                                    bool& is_sound) const {
  std::array<int, region_chunks> in_z_order{};
  for (int index = 0; index < region_chunks; ++index) {
    in_z_order[z_order(index % region_side, index / region_side)] = index;
  }
  RegionSurvey survey;
  ChunkSurveyor surveyor(source_, far_, surroundings_);
  const int damage_before = surveyor.damage_count();
  Columns columns;
  for (const int index : in_z_order) {
    if (stop.stop_requested()) {
      is_sound = false;
      return survey;
    }
    survey.outlines[index] = surveyor.survey(ChunkPlace::in(region, index), 1, columns);
  }
  is_sound = surveyor.damage_count() == damage_before;

  put_big(key_of(region), sizeof(std::uint64_t), survey.packed);
  put_part(to_numbers(survey.outlines, far_), survey.packed);
  for (int level = 1; level < first_coarse_level; ++level) {
    put_part(to_numbers(columns), survey.packed);
    columns = merge_columns(far_, columns, 2 << level);
  }
  put_part(to_numbers(columns), survey.packed);
  make_coarse_levels(far_, std::move(columns), survey);
  return survey;
}

Result<std::vector<std::uint32_t>> RegionSurveyor::unpack_part(RegionPlace region,
                                                               std::string_view packed,
                                                               int part) const {
  try {
    formats::Bytes from(packed);
    if (from.big<std::uint64_t>() != key_of(region)) {
      return damaged_survey();
    }
    for (; part > 0; --part) {
      from.take(from.big<std::uint32_t>());
    }
    return unpack_numbers(from.take(from.big<std::uint32_t>()), most_survey_numbers);
  } catch (const formats::Refusal&) {
    return damaged_survey();
  }
}

Result<Columns> RegionSurveyor::unpack_level(RegionPlace region, std::string_view packed,
                                             int level) const {
  const std::size_t across = region_metres >> level;
  return unpack_part(region, packed, level).and_then([&](const Numbers& numbers) {
    return from_numbers(far_, numbers, across * across);
  });
}

Result<RegionSurvey> RegionSurveyor::unpack(RegionPlace region, std::string_view packed) const {
  RegionSurvey survey;
  const Result<Numbers> outlines = unpack_part(region, packed, 0);
  Result<Columns> first = unpack_level(region, packed, first_coarse_level);
  if (!outlines || !first || !read_outlines(far_, *outlines, survey.outlines)) {
    return damaged_survey();
  }
  make_coarse_levels(far_, std::move(*first), survey);
  return survey;
}

}  // namespace terrapin::saves
