#include <numeric>

#include "formats/reading.hpp"

namespace terrapin {
namespace {

constexpr int most_side = 256;
constexpr std::size_t most_colours = 255;

std::string numbers(std::initializer_list<std::int64_t> values) {
  std::string bytes;
  for (const std::int64_t value : values) {
    for (int shift = 0; shift < 32; shift += 8) {
      bytes.push_back(static_cast<char>(value >> shift));
    }
  }
  return bytes;
}

std::string chunk(std::string_view kind, std::string_view contents) {
  return std::string(kind).append(numbers({std::ssize(contents), 0})).append(contents);
}

std::string material_chunk(std::int64_t index, Finish finish) {
  using Words = std::vector<std::string_view>;
  const Words words = finish == Finish::clear
                          ? Words{"_type", "_glass", "_trans", "0.7", "_alpha", "0.7"}
                          : Words{"_type", "_emit", "_emit", "0.6", "_flux", "1"};
  std::string contents = numbers({index, std::ssize(words) / 2});
  for (const std::string_view word : words) {
    contents.append(numbers({std::ssize(word)})).append(word);
  }
  return finish == Finish::plain ? "" : chunk("MATL", contents);
}

struct Colours {
  using Paint = std::pair<Rgba, Finish>;

  std::vector<Paint> kept;
  std::vector<char> indices;  // by the build's own
};

Result<Colours> choose_colours(const Build& build) {
  const std::vector<std::int64_t> counts = build.counts();
  std::vector<std::size_t> order(build.palette.size() - 1);
  std::iota(order.begin(), order.end(), 1);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) { return counts[index]; });
  Colours colours{{}, std::vector<char>(build.palette.size())};
  for (const std::size_t index : order) {
    const std::optional<Rgba> colour = parse_colour(build.palette[index]);
    if (!colour) {
      return fail(ErrorKind::invalid, fmt::format("'{}' is not a colour", build.palette[index]));
    }
    const Colours::Paint paint{*colour, build.finish_of(index)};
    if (colours.kept.size() < most_colours && std::ranges::count(colours.kept, paint) == 0) {
      colours.kept.push_back(paint);
    }
    const auto nearest =
        std::ranges::min_element(colours.kept, {}, [&](const Colours::Paint& kept) {
          const Rgba other = kept.first;
          return std::pair(kept.second != paint.second, std::abs(other.r - colour->r) +
                                                            std::abs(other.g - colour->g) +
                                                            std::abs(other.b - colour->b));
        });
    colours.indices[index] = static_cast<char>(nearest - colours.kept.begin() + 1);
  }
  return colours;
}

std::string encode(const Volume& volume, const Colours& colours) {
  const BlockPos size{volume.size.x, volume.size.z, volume.size.y};  // from here on, z is up
  std::string models;
  std::string nodes;
  std::string children;
  int count = 0;
  for_each_cell(
      {{}, {(size.x - 1) / most_side, (size.y - 1) / most_side, (size.z - 1) / most_side}},
      [&](BlockPos part) {
        const BlockPos corner{part.x * most_side, part.y * most_side, part.z * most_side};
        const Box cells = Box{{}, size - corner - BlockPos{1, 1, 1}} &
                          Box{{}, {most_side - 1, most_side - 1, most_side - 1}};
        std::string voxels;
        for_each_cell(cells, [&](BlockPos p) {
          if (const BlockId cell =
                  volume[{corner.x + p.x, corner.z + p.z, size.y - 1 - corner.y - p.y}];
              cell != air) {
            voxels.append({static_cast<char>(p.x), static_cast<char>(p.y), static_cast<char>(p.z),
                           colours.indices[cell]});
          }
        });
        if (voxels.empty() && part != BlockPos{}) {
          return;
        }
        const BlockPos sides = size_of(cells | Box{{}, {}});
        models.append(chunk("SIZE", numbers({sides.x, sides.y, sides.z})))
            .append(chunk("XYZI", numbers({std::ssize(voxels) / 4}) + voxels));
        const int id = 2 + 2 * count;
        const std::string shift = to_string(
            corner + BlockPos{sides.x / 2 - size.x / 2, sides.y / 2 - size.y / 2, sides.z / 2});
        nodes
            .append(chunk("nTRN", numbers({id, 0, id + 1, -1, 0, 1, 1, 2})
                                      .append("_t")
                                      .append(numbers({std::ssize(shift)}))
                                      .append(shift)))
            .append(chunk("nSHP", numbers({id + 1, 0, 1, count++, 0})));
        children.append(numbers({id}));
      });
  std::string palette;
  std::string materials;
  for (const auto& [colour, finish] : colours.kept) {
    palette.append(numbers({colour.r | colour.g << 8 | colour.b << 16 | 0xFF000000}));
    materials.append(material_chunk(std::ssize(palette) / 4, finish));
  }
  palette.resize(4 * (most_colours + 1), '\xFF');
  models.append(chunk("nTRN", numbers({0, 0, 1, -1, -1, 1, 0})))
      .append(chunk("nGRP", numbers({1, 0, count}) + children))
      .append(nodes)
      .append(chunk("LAYR", numbers({0, 0, -1})))
      .append(chunk("RGBA", palette))
      .append(materials);
  return fmt::format("VOX {}MAIN{}{}", numbers({150}), numbers({0, std::ssize(models)}), models);
}

}  // namespace

Result<std::string> encode_vox(const Build& build) {
  if (const Result<> sound = formats::check_build(build); !sound) {
    return fail(sound.error());
  }
  if (4 * (build.volume.cells.size() - build.counts()[air]) > Build::most_bytes) {
    return fail(ErrorKind::too_large,
                fmt::format("it is too large to be read back; the limit is {} MiB",
                            Build::most_bytes >> 20));
  }
  return choose_colours(build).map(
      [&](const Colours& colours) { return encode(build.volume, colours); });
}

}  // namespace terrapin
