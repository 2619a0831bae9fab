#include "store/edit_frame.hpp"

#include <utility>

#include "base/errors.hpp"
#include "store/deltas.hpp"
#include "store/packing.hpp"

namespace terrapin::store {
namespace {

using Numbers = std::vector<std::uint32_t>;

constexpr std::uint32_t newest_frame_version = 2;
constexpr std::size_t most_numbers = std::size_t{1} << 26;
constexpr int position_bias = 1 << 26;
constexpr std::uint32_t cells_flag = 1;
constexpr std::uint32_t entities_flag = 2;
constexpr std::uint32_t work_flag = 4;
constexpr std::uint32_t origin_flag = 8;

// A number holds 28 bits, so an id goes in three pieces.
constexpr int piece_bits = 24;

void put_id(Numbers& out, std::uint64_t id) {
  for (int shift = 0; shift < 64; shift += piece_bits) {
    out.push_back(static_cast<std::uint32_t>(id >> shift) % (1U << piece_bits));
  }
}

void put_position(Numbers& out, ChunkPos pos) {
  for (const int coordinate : {pos.x, pos.y, pos.z}) {
    out.push_back(coordinate + position_bias);
  }
}

template <class List>
void put_list(Numbers& out, const List& list) {
  out.push_back(static_cast<std::uint32_t>(list.size()));
  for (const auto item : list) {
    out.push_back(static_cast<std::make_unsigned_t<decltype(item)>>(item));
  }
}

// Past the end it gives zeros, and remembers.
struct Reader {
  std::span<const std::uint32_t> take(std::size_t count) {
    is_short |= count > rest.size();
    count = is_short ? 0 : count;
    return std::exchange(rest, rest.subspan(count)).first(count);
  }
  std::uint32_t number() {
    const std::span one = take(1);
    return one.empty() ? 0 : one.front();
  }
  std::uint64_t id() {
    std::uint64_t whole = 0;
    for (int shift = 0; shift < 64; shift += piece_bits) {
      whole |= std::uint64_t{number()} << shift;
    }
    return whole;
  }
  Result<ChunkPos> position() {
    const auto coordinate = [&] { return static_cast<int>(number()) - position_bias; };
    const ChunkPos pos{coordinate(), coordinate(), coordinate()};
    if (std::max({std::abs(pos.x), std::abs(pos.y), std::abs(pos.z)}) >
        max_coordinate / chunk_size + 1) {
      return fail(ErrorKind::damaged, "a chunk lies outside every world");
    }
    return pos;
  }
  std::span<const std::uint32_t> list() { return take(number()); }
  std::string text() {
    const std::span bytes = list();
    return {bytes.begin(), bytes.end()};
  }

  std::span<const std::uint32_t> rest;
  bool is_short = false;
};

Result<Numbers> read_runs(std::span<const std::uint32_t> given, const std::vector<BlockId>& named) {
  Numbers runs(given.begin(), given.end());
  std::uint64_t filled = 0;
  for (std::size_t i = 0; i + 1 < runs.size(); i += 2) {
    if (runs[i + 1] > named.size()) {
      return fail(ErrorKind::damaged, "they use a block number that has no name");
    }
    filled += runs[i];
    runs[i + 1] = runs[i + 1] == 0 ? 0 : named[runs[i + 1] - 1] + 1;
  }
  if (filled != chunk_cells || runs.size() % 2 != 0) {
    return fail(ErrorKind::damaged, "their runs do not fill a chunk");
  }
  return runs;
}

Result<EditFrame::Entry> read_entry(Reader& in, const std::vector<BlockId>& named) {
  const Result<ChunkPos> pos = in.position();
  if (!pos) {
    return fail(pos.error());
  }
  ChunkEdits chunk{*pos};
  const std::uint32_t parts = in.number();
  Result<Numbers> runs = (parts & cells_flag) != 0 ? read_runs(in.list(), named) : Numbers();
  if (!runs) {
    return fail(runs.error());
  }
  if ((parts & entities_flag) != 0) {
    BlockEntities entities;
    for (std::uint32_t count = in.number(); count > 0 && !in.is_short; --count) {
      const std::uint32_t cell = in.number();
      entities[static_cast<int>(cell % chunk_cells)] = in.text();
    }
    chunk.entities = std::make_shared<const BlockEntities>(std::move(entities));
  }
  if ((parts & work_flag) != 0) {
    const std::span work = in.list();
    chunk.work = std::make_shared<const Numbers>(work.begin(), work.end());
  }
  return EditFrame::Entry{std::move(chunk), std::move(*runs),
                          (parts & origin_flag) != 0 ? EditOrigin{in.id(), in.id()} : EditOrigin()};
}

Result<SnapshotScope> read_scope(Reader& in) {
  const Result<ChunkPos> low = in.position();
  const Result<ChunkPos> high = in.position();
  if (!low || !high) {
    return fail(low ? high.error() : low.error());
  }
  return SnapshotScope{{box_of(*low).min, box_of(*high).max}, in.id()};
}

Result<EditFrame> read_all(const BlockTable& blocks, const Numbers& numbers) {
  Reader in{numbers};
  const std::uint32_t version = in.number();
  if (version > newest_frame_version) {
    return fail(ErrorKind::newer_version, "they are from a newer release");
  }
  EditFrame frame;
  if (version > 1 && in.number() != 0) {
    const Result<SnapshotScope> scope = read_scope(in);
    if (!scope) {
      return fail(scope.error());
    }
    frame.snapshot = *scope;
  }
  std::vector<BlockId> named;
  for (std::uint32_t count = in.number(); count > 0 && !in.is_short; --count) {
    const Result<BlockId> block = blocks.find(in.text());
    if (!block && !in.is_short) {
      return fail(ErrorKind::missing_blocks, block.error().message);
    }
    named.push_back(block.value_or(air));
  }
  while (!in.rest.empty() && !in.is_short) {
    Result<EditFrame::Entry> entry = read_entry(in, named);
    if (!entry) {
      return fail(entry.error());
    }
    if (frame.snapshot && !frame.snapshot->region.contains(origin_of(entry->chunk.pos))) {
      return fail(ErrorKind::damaged, "a chunk lies outside their region");
    }
    frame.entries.push_back(std::move(*entry));
  }
  if (in.is_short || version == 0) {
    return fail(ErrorKind::damaged, "they end too soon");
  }
  return frame;
}

}  // namespace

ChunkEdits EditFrame::Entry::unpack() const {
  ChunkEdits whole = chunk;
  if (!runs.empty()) {
    whole.cells = std::make_shared<const PaletteCube>(from_runs(runs, [](std::uint32_t number) {
                                                        return static_cast<BlockId>(number - 1);
                                                      }).value());
  }
  return whole;
}

Result<EditFrame> EditFrame::read(const BlockTable& blocks, std::string_view bytes) {
  return unpack_numbers(bytes, most_numbers)
      .and_then([&](const Numbers& numbers) { return read_all(blocks, numbers); })
      .map_error([](const Error& cause) { return prefixed("cannot read the edits: ", cause); });
}

std::uint32_t FrameWriter::number_of(BlockId block) {
  const auto [entry, is_new] =
      numbers_.try_emplace(block, static_cast<std::uint32_t>(numbers_.size() + 1));
  if (is_new) {
    put_list(names_, blocks_.name(block));
  }
  return entry->second;
}

void FrameWriter::add(const ChunkEdits& chunk, EditOrigin origin) {
  const bool has_origin = origin != EditOrigin();
  put_position(body_, chunk.pos);
  body_.push_back((chunk.cells ? cells_flag : 0) | (chunk.entities ? entities_flag : 0) |
                  (chunk.work ? work_flag : 0) | (has_origin ? origin_flag : 0));
  if (chunk.cells) {
    put_list(body_, to_runs(*chunk.cells, [this](BlockId block) { return number_of(block); }));
  }
  if (chunk.entities) {
    body_.push_back(static_cast<std::uint32_t>(chunk.entities->size()));
    for (const auto& [cell, data] : *chunk.entities) {
      body_.push_back(cell);
      put_list(body_, data);
    }
  }
  if (chunk.work) {
    put_list(body_, *chunk.work);
  }
  if (has_origin) {
    put_id(body_, origin.author);
    put_id(body_, origin.step);
    has_origins_ = true;
  }
}

bool FrameWriter::is_too_long() const {
  constexpr std::size_t head_numbers = 12;
  return head_numbers + names_.size() + body_.size() > most_numbers;
}

std::string FrameWriter::finish(const std::optional<SnapshotScope>& snapshot) const {
  Numbers all{snapshot || has_origins_ ? newest_frame_version : 1};
  if (all.front() > 1) {
    all.push_back(snapshot ? 1 : 0);
  }
  if (snapshot) {
    put_position(all, chunk_of(snapshot->region.min));
    put_position(all, chunk_of(snapshot->region.max));
    put_id(all, snapshot->last_step);
  }
  all.push_back(static_cast<std::uint32_t>(numbers_.size()));
  all.insert(all.end(), names_.begin(), names_.end());
  all.insert(all.end(), body_.begin(), body_.end());
  return pack_numbers(all);
}

}  // namespace terrapin::store
