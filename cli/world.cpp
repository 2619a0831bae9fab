#include <fmt/format.h>

#include "platform/text.hpp"
#include "protocol/reply.hpp"
#include "subcommands.hpp"
#include "terrapin/base/spelling.hpp"
#include "terrapin/store/world_tools.hpp"

namespace terrapin::cli {
namespace {

using namespace game;

enum class Verb : std::uint8_t { info, check, prune, backup, write_text, read_text };

std::string as_json(const WorldReport& report) {
  const auto describe_dimension = [](const DimensionReport& each) {
    return Value::Fields{{"name", each.name},
                         {"generator", each.recipe.generator},
                         {"version", each.recipe.version},
                         {"edited_chunks", each.edited_chunks},
                         {"edited_cells", each.edited_cells},
                         {"block_entities", each.block_entities}};
  };
  const WorldRecipe& first = report.dimensions.front().recipe;
  const Value::Fields fields{{"format", report.format_version},
                             {"seed", first.seed},
                             {"generator", first.generator},
                             {"dimensions", Value::list_of(report.dimensions, describe_dimension)},
                             {"steps", report.steps},
                             {"blocks", Value::list_of(report.blocks)},
                             {"damage", Value::list_of(report.damage)}};
  return Value(fields).json();
}

Result<> tell_damage(const WorldReport& report) {
  std::ranges::for_each(report.damage, print_result);
  if (!report.damage.empty()) {
    return fail("the world is damaged; `terrapin world export --salvage` recovers the rest");
  }
  print_result("no damage found");
  return {};
}

Status prune(const WorldOptions& options) {
  const Result<std::int64_t> age = parse_age(*options.keep);
  if (!age) {
    return report(age, wrong_usage);
  }
  return report(prune_world(options.from, unix_now() - *age).map([](const Pruned& pruned) {
    print_result(Value(Value::Fields{{"dropped_steps", pruned.steps},
                                     {"dropped_checkpoints", Value::list_of(pruned.checkpoints)}})
                     .json());
  }));
}

// SQLite mends some damage as it copies.
void tell_of_damaged_copy(const WorldOptions& options) {
  if (const Result<WorldReport> copy = check_world(*options.to); !copy || !copy->damage.empty()) {
    print_note("the world is damaged, and so is its copy; `terrapin world check` says where");
  } else if (const Result<WorldReport> own = check_world(options.from);
             !own || !own->damage.empty()) {
    print_note("the world is damaged, but its copy is sound; use the copy from now on");
  }
}

// Only the game knows what its generators are, and what its values must hold.
Result<> import_and_try(const GameOptions& shared, const WorldOptions& options) {
  return Content::load(shared.packs)
      .and_then([&](const Content& content) {
        return import_world(options.from, *options.to, content.blocks);
      })
      .and_then([&]() -> Result<> {
        const auto game = open_to_look({.world = *options.to, .packs = shared.packs});
        std::error_code ignored;
        if (!game) {
          std::filesystem::remove(*options.to, ignored);
          return fail(fmt::format("{}: {}", options.from, game.error().message));
        }
        return {};
      });
}

}  // namespace

Status world(const GameOptions& shared, const WorldOptions& options) {
  constexpr std::array<std::string_view, 6> verbs{"info",   "check",  "prune",
                                                  "backup", "export", "import"};
  const Result<int> index = parse_choice(options.verb, "action", verbs);
  if (!index) {
    return report(index, wrong_usage);
  }
  const auto verb = static_cast<Verb>(*index);
  if (options.to.has_value() != (verb > Verb::prune) ||
      options.keep.has_value() != (verb == Verb::prune) ||
      (options.salvages && verb != Verb::write_text)) {
    print_note(
        "write: world info|check FILE, world prune FILE --keep AGE, world backup|import FROM TO, "
        "or world export [--salvage] "
        "FROM TO");
    return wrong_usage;
  }
  switch (verb) {
    case Verb::info:
      return report(check_world(options.from).map(as_json).map(print_result));
    case Verb::check:
      return report(check_world(options.from).and_then(tell_damage));
    case Verb::prune:
      return prune(options);
    case Verb::backup:
      return report(
          back_up_world(options.from, *options.to).map([&] { tell_of_damaged_copy(options); }));
    case Verb::write_text:
      return report(export_world(options.from, *options.to,
                                 options.salvages ? OnDamage::salvage : OnDamage::fail)
                        .map([](const WorldReport& found) {
                          std::ranges::for_each(found.damage, [](const std::string& loss) {
                            print_note("left out: " + loss);
                          });
                        }));
    default:
      return report(import_and_try(shared, options));
  }
}

}  // namespace terrapin::cli
