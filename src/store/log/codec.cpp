#include "store/log/codec.hpp"

#include <utility>
#include "store/packing.hpp"
#include "terrapin/voxel/generator.hpp"

namespace terrapin::store {
namespace {

constexpr std::size_t least_compressed_bytes = 128;
constexpr std::size_t most_plain_bytes = std::size_t{1} << 30;
constexpr char plain_mark = 0;
constexpr char compressed_mark = 1;

constexpr unsigned consequence_flag = 1;
constexpr unsigned earlier_step_flag = 2;
constexpr unsigned one_cell_flag = 4;
constexpr unsigned takes_back_flag = 8;
constexpr unsigned has_entities_flag = 16;

void put_number(std::string& out, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) {
    out.push_back(static_cast<char>(value | 0x80));
  }
  out.push_back(static_cast<char>(value));
}

// As 0, -1, 1, -2 and so on, so that small ones of either sign are short.
void put_signed(std::string& out, std::int64_t value) {
  put_number(out, static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63));
}

void put_text(std::string& out, std::string_view text) {
  put_number(out, text.size());
  out.append(text);
}

// Past the end, or past a limit, it gives zeros, and remembers.
struct ByteReader {
  std::uint64_t number() {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64 && !rest.empty(); shift += 7) {
      const auto byte = static_cast<std::uint8_t>(rest.front());
      rest.remove_prefix(1);
      value |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) {
        return value;
      }
    }
    is_sound = false;
    return 0;
  }
  template <class Number>
  Number up_to(Number most) {
    const std::uint64_t value = number();
    is_sound = is_sound && value <= static_cast<std::uint64_t>(most);
    return is_sound ? static_cast<Number>(value) : 0;
  }
  // Sums with it wrap round, so damage cannot overflow them.
  std::uint64_t difference() {
    const std::uint64_t value = number();
    return value >> 1 ^ (0 - (value & 1));
  }
  int within(std::uint64_t base, int most) {
    const auto value = static_cast<std::int64_t>(base + difference());
    is_sound = is_sound && value >= -most && value <= most;
    return is_sound ? static_cast<int>(value) : 0;
  }
  std::string text() {
    const std::size_t size = up_to(rest.size());
    is_sound = is_sound && size <= rest.size();
    std::string read(rest.substr(0, size));
    rest.remove_prefix(read.size());
    return read;
  }

  std::string_view rest;
  bool is_sound = true;
};

void read_cell_runs(ByteReader& in, unsigned flags, const BlockOfNumber& block_of,
                    LogEntry& entry) {
  const auto block = [&] {
    const auto number = in.up_to<std::uint32_t>(unedited);
    const std::optional<BlockId> found = number == 0 ? unedited : block_of(number);
    in.is_sound = in.is_sound && found;
    return found.value_or(unedited);
  };
  const bool is_one_cell = (flags & one_cell_flag) != 0;
  entry.changed = is_one_cell ? 1 : in.up_to(chunk_cells);
  entry.runs.resize(is_one_cell ? 1 : in.up_to(chunk_cells));
  int end = 0;
  for (CellRun& run : entry.runs) {
    run.start = static_cast<std::uint16_t>(end + in.up_to(chunk_cells - end));
    run.length = static_cast<std::uint16_t>(is_one_cell ? 1 : in.up_to(chunk_cells));
    run.before = block();
    run.after = block();
    run.takes_back =
        (flags & takes_back_flag) != 0 ? in.up_to(std::numeric_limits<std::uint32_t>::max()) : 0;
    in.is_sound = in.is_sound && run.length > 0 && run.end() <= chunk_cells;
    end = std::min(run.end(), chunk_cells);
  }
}

tl::unexpected<Error> malformed_row() {
  return fail(ErrorKind::damaged, "its bytes are not in the log's form");
}

}  // namespace

void encode_entry(const LogEntry& entry, StepId era_before, const NumberOfBlock& number_of,
                  std::string& plain) {
  const bool is_one_cell = entry.changed == 1 && entry.cell_count() == 1;
  const bool takes_back = std::ranges::any_of(entry.runs, &CellRun::takes_back);
  put_number(plain, (entry.is_consequence ? consequence_flag : 0) |
                        (entry.step != entry.era ? earlier_step_flag : 0) |
                        (is_one_cell ? one_cell_flag : 0) | (takes_back ? takes_back_flag : 0) |
                        (entry.entities.empty() ? 0 : has_entities_flag));
  put_number(plain, entry.era - era_before);
  if (entry.step != entry.era) {
    put_number(plain, entry.era - entry.step);
  }
  put_signed(plain, entry.y);
  if (!is_one_cell) {
    put_number(plain, entry.changed);
    put_number(plain, entry.runs.size());
  }
  int end = 0;
  for (const CellRun& run : entry.runs) {
    put_number(plain, run.start - std::exchange(end, run.end()));
    if (!is_one_cell) {
      put_number(plain, run.length);
    }
    for (const std::uint16_t value : {run.before, run.after}) {
      put_number(plain, value == unedited ? 0 : number_of(value));
    }
    if (takes_back) {
      put_number(plain, run.takes_back);
    }
  }
  if (!entry.entities.empty()) {
    put_number(plain, entry.entities.size());
  }
  for (const auto& [cell, before, after] : entry.entities) {
    put_number(plain, cell);
    put_text(plain, before);
    put_text(plain, after);
  }
}

Result<> decode_entries(std::string_view plain, std::int64_t first_index,
                        const BlockOfNumber& block_of, std::vector<LogEntry>& entries) {
  ByteReader in{plain};
  StepId era = 0;
  for (std::int64_t index = first_index; in.is_sound && !in.rest.empty(); ++index) {
    LogEntry& entry = entries.emplace_back();
    const unsigned flags = in.up_to(2 * has_entities_flag - 1);
    entry.index = index;
    entry.is_consequence = (flags & consequence_flag) != 0;
    entry.era = era += in.number();
    entry.step = era - ((flags & earlier_step_flag) != 0 ? in.number() : 0);
    entry.y = in.within(0, most_y / chunk_size);
    read_cell_runs(in, flags, block_of, entry);
    entry.entities.resize((flags & has_entities_flag) != 0 ? in.up_to(chunk_cells) : 0);
    for (EntityChange& change : entry.entities) {
      change = {in.up_to(chunk_cells - 1), in.text(), in.text()};
    }
  }
  return in.is_sound ? Result<>() : malformed_row();
}

// Field by field, since the values of one field are alike, and compress well together.
std::string encode_steps(std::span<const StepRecord> steps) {
  std::string plain;
  put_number(plain, steps.size());
  const auto put_field = [&](auto put) {
    const StepRecord none;
    const StepRecord* last = &none;
    for (const StepRecord& step : steps) {
      put(step, *std::exchange(last, &step));
    }
  };
  using Record = const StepRecord&;
  put_field([&](Record step, Record last) { put_number(plain, step.id - last.id); });
  put_field([&](Record step, Record last) { put_signed(plain, step.time - last.time); });
  put_field([&](Record step, Record) { put_number(plain, step.author); });
  for (const auto text : {&Step::kind, &Step::detail, &Step::dimension}) {
    put_field([&](Record step, Record) { put_text(plain, step.*text); });
  }
  for (int axis = 0; axis < 3; ++axis) {
    put_field([&](Record step, Record last) {
      put_signed(plain, std::int64_t{step.box.min[axis]} - last.box.min[axis]);
    });
    put_field([&](Record step, Record) {
      put_signed(plain, std::int64_t{step.box.max[axis]} - step.box.min[axis]);
    });
  }
  put_field([&](Record step, Record) { put_number(plain, step.changed); });
  const auto put_link = [&](StepId from, StepId to) { put_number(plain, to == 0 ? 0 : from - to); };
  put_field([&](Record step, Record) { put_link(step.id, step.undoes); });
  put_field([&](Record step, Record) { put_link(step.id, step.below); });
  return plain;
}

Result<std::vector<StepRecord>> decode_steps(std::string_view plain) {
  constexpr std::size_t most_steps = 1 << 16;
  constexpr int most_coordinate = max_coordinate + chunk_size;
  ByteReader in{plain};
  std::vector<StepRecord> steps(in.up_to(most_steps));
  const auto read_field = [&](auto read) {
    const StepRecord none;
    const StepRecord* last = &none;
    for (StepRecord& step : steps) {
      read(step, *std::exchange(last, &step));
    }
  };
  using Last = const StepRecord&;
  read_field([&](StepRecord& step, Last last) { step.id = last.id + in.number(); });
  read_field([&](StepRecord& step, Last last) {
    step.time = static_cast<UnixTime>(last.time + in.difference());
  });
  read_field([&](StepRecord& step, Last) { step.author = in.number(); });
  for (const auto text : {&Step::kind, &Step::detail, &Step::dimension}) {
    read_field([&](StepRecord& step, Last) { step.*text = in.text(); });
  }
  for (int axis = 0; axis < 3; ++axis) {
    read_field([&](StepRecord& step, Last last) {
      step.box.min[axis] = in.within(last.box.min[axis], most_coordinate);
    });
    read_field([&](StepRecord& step, Last) {
      step.box.max[axis] = in.within(step.box.min[axis], most_coordinate);
    });
  }
  read_field([&](StepRecord& step, Last) {
    step.changed = in.up_to(std::numeric_limits<std::int64_t>::max());
  });
  const auto read_link = [&](StepId from) {
    const StepId distance = in.up_to(from);
    return distance == 0 ? 0 : from - distance;
  };
  read_field([&](StepRecord& step, Last) { step.undoes = read_link(step.id); });
  read_field([&](StepRecord& step, Last) { step.below = read_link(step.id); });
  if (!in.is_sound || !in.rest.empty() || steps.empty()) {
    return malformed_row();
  }
  return steps;
}

std::string pack_row(std::string_view plain) {
  if (plain.size() >= least_compressed_bytes) {
    if (const std::string packed = compress(plain); packed.size() < plain.size()) {
      return compressed_mark + packed;
    }
  }
  return plain_mark + std::string(plain);
}

Result<std::string> unpack_row(std::string_view bytes) {
  if (bytes.starts_with(plain_mark)) {
    return std::string(bytes.substr(1));
  }
  return bytes.starts_with(compressed_mark) ? decompress(bytes.substr(1), most_plain_bytes)
                                            : malformed_row();
}

std::uint32_t number_by_position(BlockId block) {
  return block + 1;
}

BlockOfNumber blocks_by_position(std::size_t name_count) {
  return [name_count](std::uint32_t number) {
    return number <= name_count ? std::optional(static_cast<BlockId>(number - 1)) : std::nullopt;
  };
}

}  // namespace terrapin::store
