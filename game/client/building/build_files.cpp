#include "client/building/build_files.hpp"

#include <fmt/format.h>

#include "platform/text.hpp"
#include "rules/building/pieces.hpp"
#include "terrapin/base/files.hpp"
#include "terrapin/base/spelling.hpp"

namespace terrapin::game {
namespace {

constexpr std::size_t most_painted_colours = 256;
// In a .json or a .schem a cell takes two bytes at least, so more could not be read back.
constexpr int most_exported_cells = Build::most_bytes / 2 - (1 << 20);

template <class Test>
bool all_names(const Build& build, Test test) {
  return std::all_of(build.palette.begin() + 1, build.palette.end(), test);
}

bool is_painted(const Build& build) {
  return build.palette.size() > 1 &&
         all_names(build, [](const std::string& name) { return parse_colour(name).has_value(); });
}

bool is_minecrafts(const Build& build) {
  return all_names(build, [](const std::string& name) {
    return name.find(':') != std::string::npos && !name.starts_with("legacy:") &&
           !name.starts_with("luanti:") && !name.starts_with("bedrock:");
  });
}

Finish finish_of(const BlockTraits& traits) {
  if (traits.emitter()) {
    return Finish::glowing;
  }
  const bool is_clear = traits.surface == Surface::translucent || traits.surface == Surface::liquid;
  return is_clear ? Finish::clear : Finish::plain;
}

Exhibit paint(Build build) {
  constexpr std::uint8_t clear_alpha = 110;
  Exhibit exhibit;
  std::vector<BlockType> types;
  for (std::size_t i = 1; i < build.palette.size(); ++i) {
    types.push_back({fmt::format("colour_{}", i)});
    BlockTraits& traits = types.back().states[0];
    traits.faces.fill({static_cast<std::uint16_t>(i - 1)});
    Rgba colour = *parse_colour(build.palette[i]);
    if (build.finish_of(i) == Finish::clear) {
      traits.surface = Surface::translucent;
      colour.a = clear_alpha;
    } else if (build.finish_of(i) == Finish::glowing) {
      const auto level = [](int part) { return static_cast<std::uint8_t>(part / 17); };
      traits.emits = {level(colour.r), level(colour.g), level(colour.b)};
    }
    exhibit.textures.push_back({Image(4, 4)});
    std::ranges::fill(exhibit.textures.back().colours.pixels, colour);
  }
  exhibit.blocks = std::make_shared<const BlockTable>(BlockTable::create(types).value());
  std::vector<BlockId> blocks{air};
  for (const BlockType& type : types) {
    blocks.push_back(exhibit.blocks->find(type.name).value());
  }
  exhibit.made.volume = std::move(build.volume);
  for (BlockId& cell : exhibit.made.volume.cells) {
    cell = blocks[cell];
  }
  return exhibit;
}

Error too_large_to_read_back() {
  return {fmt::format("it is too large to be read back; the limit is {} MiB unpacked",
                      Build::most_bytes >> 20),
          ErrorKind::too_large};
}

// Whatever a format can hold as it is, it gets as it is.
Result<std::string> encode(const Translator& translator, Build build, std::string_view ending,
                           const Extras& extras, std::vector<StandIn>& stand_ins) {
  if (ending == ".vox" && is_painted(build)) {
    return encode_vox(build);
  }
  if (ending == ".schem" && is_minecrafts(build)) {
    return encode_schem(build);
  }
  if (ending == ".glb") {
    Exhibit exhibit = Exhibit::of(translator, std::move(build));
    stand_ins = std::move(exhibit.made.stand_ins);
    return encode_glb(exhibit.made.volume, *exhibit.blocks, exhibit.textures);
  }
  const BlockTable& blocks = *translator.content().blocks;
  Translated translated = translator.to_blocks(std::move(build));
  stand_ins = std::move(translated.stand_ins);
  if (ending == ".schem") {
    std::ranges::move(translator.list_minecraft_stand_ins(translated.volume),
                      std::back_inserter(stand_ins));
    Build theirs = translator.to_minecraft(translated.volume);
    theirs.signs = translated.signs;
    const Build ours = build_of(blocks, {std::move(translated.volume), translated.signs});
    return encode_schem(theirs, &ours);
  }
  Build ours = build_of(blocks, {std::move(translated.volume), std::move(translated.signs)});
  if (ending == ".json") {
    std::string text = encode_json(ours, extras);
    return text.size() <= Build::most_bytes ? Result<std::string>(std::move(text))
                                            : fail(too_large_to_read_back());
  }
  ours.finishes = {Finish::plain};
  for (std::string& name : std::span(ours.palette).subspan(1)) {
    const BlockId block = blocks.find(name).value();
    ours.finishes.push_back(finish_of(blocks.traits(block)));
    name = colour_name(translator.colour_of(block));
  }
  return encode_vox(ours);
}

}  // namespace

Build build_of(const BlockTable& blocks, Piece piece) {
  Build build = Build::of(blocks, std::move(piece.volume));
  build.signs = std::move(piece.signs);
  return build;
}

Build cut_build(Build build, const Box& part) {
  Piece piece = cut_piece({std::move(build.volume), std::move(build.signs)}, part);
  build.volume = std::move(piece.volume);
  build.signs = std::move(piece.signs);
  return build;
}

Result<> check_export_size(BlockPos size) {
  return static_cast<double>(size.x) * size.y * size.z <= most_exported_cells
             ? Result<>()
             : fail(ErrorKind::too_large,
                    fmt::format("that box is {}; a file may have at most {} cells", size_text(size),
                                most_exported_cells));
}

Exhibit Exhibit::of(const Translator& translator, Build build) {
  if (is_painted(build) && build.palette.size() <= most_painted_colours) {
    return paint(std::move(build));
  }
  return {translator.content().blocks, translator.textures(),
          translator.to_blocks(std::move(build))};
}

Extras levels_of(const Diorama& diorama) {
  return {{"water_level", diorama.water_level},
          {"snow_line", diorama.snow_line},
          {"lava_level", diorama.lava_level}};
}

Result<Subject> Subject::of(const DioramaRecipe& recipe, const Content& content) {
  return make_diorama(recipe, content.roles).map([&](const Diorama& diorama) {
    return Subject{fmt::format("{}-{}", landscape_names[static_cast<int>(recipe.landscape)],
                               static_cast<std::int64_t>(recipe.seed)),
                   Build::of(*content.blocks, diorama.volume), recipe, levels_of(diorama)};
  });
}

Result<> check_build_path(const std::filesystem::path& path, std::string_view also) {
  std::vector<std::string_view> endings(build_endings.begin(), build_endings.end());
  endings.resize(endings.size() + (also.empty() ? 0 : 1), also);
  if (std::ranges::count(endings, lower_case(path.extension().string())) == 0) {
    return fail(fmt::format("cannot write '{}': its name must end in one of {}", path.string(),
                            join(endings)));
  }
  if (std::error_code ignored;
      path.has_parent_path() && !std::filesystem::is_directory(path.parent_path(), ignored)) {
    return fail(fmt::format("cannot write '{}': there is no folder '{}'", path.string(),
                            path.parent_path().string()));
  }
  return {};
}

Result<std::vector<StandIn>> write_build(const Translator& translator, Build build,
                                         const std::filesystem::path& path, const Extras& extras) {
  std::vector<StandIn> stand_ins;
  return check_build_path(path)
      .and_then([&] {
        return encode(translator, std::move(build), lower_case(path.extension().string()), extras,
                      stand_ins)
            .map_error([&](const Error& cause) {
              return Error{fmt::format("cannot write '{}': {}", path.string(), cause.message)};
            });
      })
      .and_then([&](const std::string& bytes) { return replace_file(path, bytes); })
      .map([&] { return std::move(stand_ins); });
}

Value list_stand_ins(std::span<const StandIn> stand_ins) {
  return Value::list_of(stand_ins, [](const StandIn& each) {
    return Value::Fields{{"name", each.name}, {"block", each.block}, {"count", each.count}};
  });
}

std::string describe(std::span<const StandIn> stand_ins, std::size_t most_named) {
  std::vector<std::string> items;
  for (const auto& [name, block, count] : stand_ins.first(std::min(most_named, stand_ins.size()))) {
    items.push_back(fmt::format("{} for {} ({})", block, name, count));
  }
  if (stand_ins.size() > most_named) {
    items.push_back(fmt::format("and {} more", stand_ins.size() - most_named));
  }
  return items.empty() ? "" : "stand-ins: " + join(items);
}

}  // namespace terrapin::game
