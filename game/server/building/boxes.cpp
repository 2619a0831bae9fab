#include "server/building/boxes.hpp"

#include <fmt/format.h>
#include "rules/signs.hpp"

namespace terrapin::game {
namespace {

// A thin box has few cells, but costs by the chunk all the same.
constexpr std::int64_t cells_a_chunk = 4096;
constexpr std::int64_t least_chunks = 8;

double product_of(BlockPos size) {
  return static_cast<double>(size.x) * size.y * size.z;
}

// By the world's cells.
decltype(Piece::signs) find_signs(const World& world, const Box& box) {
  decltype(Piece::signs) signs;
  for_each_chunk(box, [&](ChunkPos pos) {
    const BlockEntities* entities = world.entities_in(pos);
    for (const auto& [index, text] : entities != nullptr ? *entities : BlockEntities()) {
      if (const BlockPos p = cell_in(pos, LocalPos::from_index(index));
          box.contains(p) && is_sign(world.blocks(), world.cell_at(p).block)) {
        signs.emplace_back(p, text);
      }
    }
  });
  return signs;
}

Result<> write_text_if_sign(Edit& edit, const World& world, BlockPos cell, std::string_view text) {
  return is_sign(world.blocks(), world.cell_at(cell).block) ? edit.set_entity(cell, text)
                                                            : Result<>();
}

// `part` lies in one chunk.
Result<std::int64_t> write_part(Edit& edit, const World& world, const Box& part,
                                const Blueprint& blueprint, const std::vector<bool>& mask) {
  const Chunk* chunk = world.chunk_at(chunk_of(part.min));
  const auto may_change = [&](BlockId block) { return mask.empty() || mask[block]; };
  if (chunk != nullptr && std::ranges::none_of(chunk->palette(), may_change)) {
    return 0;
  }
  const auto signs = find_signs(world, part);
  Result<std::int64_t> changed = Volume::read(world, part).and_then([&](Volume volume) {
    auto cell = volume.cells.begin();
    for_each_cell(part, [&](BlockPos p) {
      *cell = may_change(*cell) ? blueprint.block_at(p, *cell) : Volume::untouched;
      ++cell;
    });
    return edit.write(part.min, volume);
  });
  for (const auto& [cell, text] : signs) {
    if (const Result<> kept = write_text_if_sign(edit, world, cell, text); changed && !kept) {
      changed = fail(kept.error());
    }
  }
  return changed;
}

}  // namespace

Result<> check_boxes(const Player& player, std::span<const Box> boxes) {
  Box all;
  double cells = 0;
  double chunks = 0;
  for (const Box& box : boxes) {
    if (Result<> inside = check_inside(player.level->world().limits(), box); !inside) {
      return inside;
    }
    const ChunkPos low = chunk_of(box.min);
    const ChunkPos high = chunk_of(box.max);
    all = all | box;
    cells += product_of(size_of(box));
    chunks += product_of({high.x - low.x + 1, high.y - low.y + 1, high.z - low.z + 1});
  }
  const std::int64_t most_chunks =
      std::max(player.command_cells.value_or(0) / cells_a_chunk, least_chunks);
  if (player.command_cells && (cells > static_cast<double>(*player.command_cells) ||
                               chunks > static_cast<double>(most_chunks))) {
    return fail(ErrorKind::too_large,
                fmt::format("that box is {}; on this server one command may touch at most {} cells "
                            "in {} chunks",
                            size_text(size_of(all)), *player.command_cells, most_chunks));
  }
  return {};
}

Result<> load_around(const Player& player, Loader& loader, std::span<const Box> boxes) {
  return check_boxes(player, boxes).and_then([&] {
    std::vector<Box> all(boxes.begin(), boxes.end());
    for (const Box& box : boxes) {
      for (const Face face : all_faces) {
        Box& beside = all.emplace_back(box);
        const int axis = axis_of(face);
        beside.min[axis] = beside.max[axis] =
            is_positive(face) ? box.max[axis] + 1 : box.min[axis] - 1;
      }
    }
    return loader.load(*player.level, all);
  });
}

Result<Piece> read_piece(const Player& player, Loader& loader, const Box& box) {
  const World& world = player.level->world();
  return check_boxes(player, {&box, 1})
      .and_then([&] {
        const BlockPos size = size_of(box);
        return Volume::check_size(size.x, size.y, size.z);
      })
      .and_then([&] { return loader.load(*player.level, box); })
      .and_then([&] { return Volume::read(world, box); })
      .map([&](Volume volume) {
        Piece piece{std::move(volume), find_signs(world, box)};
        for (auto& [cell, text] : piece.signs) {
          cell = cell - box.min;
        }
        return piece;
      });
}

Result<std::vector<std::int64_t>> count_blocks(const Player& player, Loader& loader,
                                               const Box& box) {
  const World& world = player.level->world();
  std::vector<std::int64_t> counts(world.blocks().size());
  Result<> read =
      check_boxes(player, {&box, 1}).and_then([&] { return loader.load(*player.level, box); });
  for_each_chunk(read ? box : Box(), [&](ChunkPos pos) {
    read = read.and_then([&] { return Volume::read(world, box & box_of(pos)); })
               .map([&](const Volume& volume) {
                 for (const BlockId block : volume.cells) {
                   ++counts[block];
                 }
               });
  });
  return read.map([&] { return std::move(counts); });
}

Result<std::int64_t> write_blueprint(Edit& edit, const World& world, const Blueprint& blueprint,
                                     const std::vector<bool>& mask) {
  Result<std::int64_t> changed = 0;
  for (const Box& part : blueprint.parts) {
    for_each_chunk(part, [&](ChunkPos pos) {
      changed = changed.and_then([&](std::int64_t before) {
        return write_part(edit, world, part & box_of(pos), blueprint, mask)
            .map([&](std::int64_t more) { return before + more; });
      });
    });
  }
  return changed;
}

// A sign that the piece covers with one of its own loses its text, even to a blank one.
Result<std::int64_t> write_piece(Edit& edit, const World& world, const Piece& piece,
                                 BlockPos corner, bool with_air, const std::vector<bool>& mask) {
  const Box box = piece.volume.box() + corner;
  const auto block_at = [&](BlockPos cell, BlockId /*old*/) {
    const BlockId block = piece.volume[cell - corner];
    return block != air || with_air ? block : Volume::untouched;
  };
  decltype(Piece::signs) texts = find_signs(world, box);
  for (auto& [cell, text] : texts) {
    text.clear();
  }
  for (const auto& [cell, text] : piece.signs) {
    texts.emplace_back(corner + cell, text);
  }
  std::erase_if(texts, [&](const auto& each) {
    return block_at(each.first, air) == Volume::untouched ||
           (!mask.empty() && !mask[world.cell_at(each.first).block]);
  });
  Result<std::int64_t> changed = write_blueprint(edit, world, {{box}, block_at}, mask);
  for (const auto& [cell, text] : texts) {
    if (const Result<> written = write_text_if_sign(edit, world, cell, text); changed && !written) {
      changed = fail(written.error());
    }
  }
  return changed;
}

}  // namespace terrapin::game
