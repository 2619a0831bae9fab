// One packed list of numbers; docs/world-file.md gives their order.
#include "terrapin/store/edit_codec.hpp"

#include <utility>

#include "store/deltas.hpp"
#include "store/packing.hpp"

namespace terrapin {
namespace {

using Numbers = std::vector<std::uint32_t>;

constexpr std::uint32_t codec_version = 1;
constexpr std::size_t most_numbers = std::size_t{1} << 26;
constexpr int position_bias = 1 << 26;
constexpr std::uint32_t cells_flag = 1;
constexpr std::uint32_t entities_flag = 2;
constexpr std::uint32_t work_flag = 4;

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
  std::span<const std::uint32_t> list() { return take(number()); }
  std::string text() {
    const std::span bytes = list();
    return {bytes.begin(), bytes.end()};
  }

  std::span<const std::uint32_t> rest;
  bool is_short = false;
};

Result<ChunkEdits> read_chunk(Reader& in, const std::vector<BlockId>& named) {
  const auto coordinate = [&] { return static_cast<int>(in.number()) - position_bias; };
  ChunkEdits chunk{{coordinate(), coordinate(), coordinate()}};
  if (std::max({std::abs(chunk.pos.x), std::abs(chunk.pos.y), std::abs(chunk.pos.z)}) >
      max_coordinate / chunk_size + 1) {
    return fail("a chunk lies outside every world");
  }
  const std::uint32_t parts = in.number();
  if ((parts & cells_flag) != 0) {
    Result<PaletteCube> cells = from_runs(in.list(), [&](std::uint32_t number) {
      return number <= named.size() ? std::optional(named[number - 1]) : std::nullopt;
    });
    if (!cells) {
      return fail(cells.error());
    }
    chunk.cells = std::make_shared<const PaletteCube>(std::move(*cells));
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
  return chunk;
}

Result<std::vector<ChunkEdits>> read_all(const BlockTable& blocks, const Numbers& numbers) {
  Reader in{numbers};
  if (in.number() != codec_version) {
    return fail("they are from a newer release");
  }
  std::vector<BlockId> named;
  for (std::uint32_t count = in.number(); count > 0 && !in.is_short; --count) {
    const Result<BlockId> block = blocks.find(in.text());
    if (!block) {
      return fail(block.error());
    }
    named.push_back(*block);
  }
  std::vector<ChunkEdits> chunks;
  while (!in.rest.empty() && !in.is_short) {
    Result<ChunkEdits> chunk = read_chunk(in, named);
    if (!chunk) {
      return fail(chunk.error());
    }
    chunks.push_back(std::move(*chunk));
  }
  if (in.is_short) {
    return fail("they end too soon");
  }
  return chunks;
}

}  // namespace

std::string encode_edits(const BlockTable& blocks, std::span<const ChunkEdits> chunks) {
  Numbers head{codec_version, 0};
  Numbers body;
  std::map<BlockId, std::uint32_t> numbers;
  const auto number_of = [&](BlockId block) {
    const auto [entry, is_new] = numbers.try_emplace(block, head[1] + 1);
    if (is_new) {
      ++head[1];
      put_list(head, blocks.name(block));
    }
    return entry->second;
  };
  for (const auto& [pos, cells, entities, work] : chunks) {
    for (const int coordinate : {pos.x, pos.y, pos.z}) {
      body.push_back(coordinate + position_bias);
    }
    body.push_back((cells ? cells_flag : 0) | (entities ? entities_flag : 0) |
                   (work ? work_flag : 0));
    if (cells) {
      put_list(body, to_runs(*cells, number_of));
    }
    if (entities) {
      body.push_back(static_cast<std::uint32_t>(entities->size()));
      for (const auto& [cell, data] : *entities) {
        body.push_back(cell);
        put_list(body, data);
      }
    }
    if (work) {
      put_list(body, *work);
    }
  }
  head.insert(head.end(), body.begin(), body.end());
  return pack_numbers(head);
}

Result<std::vector<ChunkEdits>> decode_edits(const BlockTable& blocks, std::string_view bytes) {
  return unpack_numbers(bytes, most_numbers)
      .and_then([&](const Numbers& numbers) { return read_all(blocks, numbers); })
      .map_error(
          [](const Error& cause) { return Error{"cannot read the edits: " + cause.message}; });
}

}  // namespace terrapin
