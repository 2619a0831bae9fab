// The subcommands that need no world: info, convert, view and diorama.
#include <fmt/format.h>

#include "platform/text.hpp"
#include "platform/user_files.hpp"
#include "subcommands.hpp"

namespace terrapin::cli {
namespace {

using namespace game;

constexpr int most_on_a_sheet = 400;

Status with_translator(const GameOptions& shared,
                       const std::function<Result<>(const Translator&)>& work) {
  const Result<Content> content = Content::load(shared.packs);
  return report(
      content.and_then([](const Content& own) { return Translator::create(own); }).and_then(work));
}

void note_stand_ins(const std::vector<StandIn>& stand_ins) {
  if (!stand_ins.empty()) {
    print_note(describe(stand_ins, stand_ins.size()));
  }
}

void describe_save(const ForeignSave& save, bool as_json) {
  const std::int64_t chunks = save.count_chunks();
  if (as_json) {
    print_result(Value(Value::Fields{{"format", save.format()}, {"chunks", chunks}}).json());
    return;
  }
  const Box extent = save.extent();
  print_result(fmt::format("{}, '{}', {} finished chunks; its dimensions: {}", save.format(),
                           save.name(), chunks, join(save.dimension_names())));
  if (!extent.empty()) {
    print_result(fmt::format("its main land runs from x {}, z {} to x {}, z {}", extent.min.x,
                             extent.min.z, extent.max.x, extent.max.z));
  }
}

// Or is meant to be one.
bool is_save(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_directory(path, ignored) ||
         lower_case(path.extension().string()) == ".zip" || ForeignSave::looks_like_one(path);
}

bool is_picture(const std::filesystem::path& path) {
  return lower_case(path.extension().string()) == ".png";
}

// In the viewer, as a picture, or as another file.
Result<> present(const Translator& translator, const Settings& settings, Subject subject,
                 const Text& output, int sheet = 0) {
  if (output && !is_picture(*output)) {
    return write_build(translator, std::move(subject.build), *output, subject.extras)
        .map(note_stand_ins);
  }
  const Exhibit exhibit = Exhibit::of(translator, subject.build);
  note_stand_ins(exhibit.made.stand_ins);
  return draw_build(translator, settings, exhibit, std::move(subject), output, sheet);
}

Result<BlockPos> parse_cells(const std::string& text) {
  const std::string lower = lower_case(text);
  const std::vector<std::string_view> sides = split(lower, 'x');
  BlockPos size;
  for (int axis = 0; axis < 3; ++axis) {
    const Result<int> side =
        sides.size() == 3
            ? parse_integer(sides[axis], "each side", DioramaRecipe::least_side,
                            DioramaRecipe::most_side)
            : fail(fmt::format("--cells takes XxYxZ, such as 48x48x48, not '{}'", text));
    if (!side) {
      return fail(side.error());
    }
    size[axis] = *side;
  }
  return size;
}

Result<DioramaRecipe> read_recipe(const GameOptions& shared, const DioramaOptions& options) {
  DioramaRecipe recipe{parse_seed(shared.seed.value_or("1"))};
  Result<> read;
  const auto take = [&](const Text& text, auto& value, auto parse) {
    if (read && text) {
      read = parse(*text).map([&](auto parsed) { value = parsed; });
    }
  };
  const auto whole = [](std::string_view what) {
    return [what](const std::string& text) {
      return parse_integer(text, what, -1, DioramaRecipe::most_side);
    };
  };
  const auto real = [](std::string_view what, double least, double most) {
    return [=](const std::string& text) { return parse_number(text, what, least, most); };
  };
  take(options.cells, recipe.size, parse_cells);
  take(options.preset, recipe.landscape, [](const std::string& text) {
    return parse_choice(text, "preset", landscape_names).map([](int index) {
      return static_cast<Landscape>(index);
    });
  });
  take(options.roughness, recipe.roughness, real("--roughness", 0, 1));
  take(options.amplitude, recipe.amplitude, whole("--amplitude"));
  take(options.water_level, recipe.water_level, whole("--water-level"));
  take(options.snow_line, recipe.snow_line, whole("--snow-line"));
  take(options.lava_depth, recipe.lava_depth, whole("--lava-depth"));
  take(options.trees, recipe.trees, real("--trees", 0, DioramaRecipe::most_density));
  take(options.ores, recipe.ores, real("--ores", 0, DioramaRecipe::most_density));
  take(options.caves, recipe.caves,
       real("--caves", DioramaRecipe::least_caves, DioramaRecipe::most_caves));
  return read.and_then([&] { return check_recipe(recipe); }).map([&] { return recipe; });
}

}  // namespace

Status info(const GameOptions& shared, const FileOptions& options) {
  if (is_save(options.input)) {
    return report(Content::load(shared.packs)
                      .and_then([&](const Content& own) {
                        return ForeignSave::open(own, options.input, shared.save);
                      })
                      .map([&](const ForeignSave& save) { describe_save(save, options.as_json); }));
  }
  return with_translator(shared, [&](const Translator& translator) {
    return read_build(options.input).map([&](Build build) {
      const BlockPos size = size_of(build.volume.tight_box());
      const std::int64_t solid = std::ssize(build.volume.cells) - build.counts()[air];
      const std::string_view format = build.format;
      const std::vector<StandIn> stand_ins = translator.to_blocks(std::move(build)).stand_ins;
      if (options.as_json) {
        const Value::Fields fields{{"format", format},
                                   {"size", size},
                                   {"solid_cells", solid},
                                   {"stand_ins", list_stand_ins(stand_ins)}};
        print_result(Value(fields).json());
        return;
      }
      print_result(fmt::format("{}, {}x{}x{}, {} solid cells{}", format, size.x, size.y, size.z,
                               solid, stand_ins.empty() ? "" : ", with stand-ins for:"));
      for (const auto& [name, block, count] : stand_ins) {
        print_result(fmt::format("{:>9}  {:<44} {}", count, name, block));
      }
    });
  });
}

Status view(const GameOptions& shared, const FileOptions& options) {
  if (const Result<> named =
          options.output ? check_build_path(*options.output, ".png") : Result<>();
      !named) {
    return report(named, wrong_usage);
  }
  return with_translator(shared, [&](const Translator& translator) {
    return read_build(options.input).and_then([&](Build build) {
      if (!options.output || is_picture(*options.output)) {
        const Box tight = build.volume.tight_box();
        build = cut_build(std::move(build), tight);
      }
      return present(translator, shared.settings,
                     {std::filesystem::path(options.input).stem().string(), std::move(build)},
                     options.output);
    });
  });
}

Status diorama(const GameOptions& shared, const DioramaOptions& options) {
  const Result<DioramaRecipe> recipe = read_recipe(shared, options);
  const Result<int> sheet = recipe.and_then([&](const DioramaRecipe&) -> Result<int> {
    if (!options.sheet) {
      return (options.output ? check_build_path(*options.output, ".png") : Result<>()).map([] {
        return 0;
      });
    }
    return (options.output ? check_picture_path(*options.output)
                           : fail("--sheet needs -o FILE.png"))
        .and_then([&] { return parse_integer(*options.sheet, "--sheet", 1, most_on_a_sheet); });
  });
  if (!sheet) {
    return report(sheet, wrong_usage);
  }
  return with_translator(shared, [&](const Translator& translator) {
    return Subject::of(*recipe, translator.content()).and_then([&](Subject subject) {
      if ((recipe->water_level >= 0 && subject.extras[0].second < 0) ||
          (recipe->lava_depth && subject.extras[2].second < 0)) {
        print_note(
            "the water's level is under all the ground, or the lava's depth under the block, so "
            "there is none");
      }
      return present(translator, shared.settings, std::move(subject), options.output, *sheet);
    });
  });
}

}  // namespace terrapin::cli
