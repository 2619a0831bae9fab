#include <fmt/format.h>

#include "gen/features.hpp"
#include "terrapin/base/spelling.hpp"

namespace terrapin {
namespace {

using gen::Species;

constexpr std::array<std::string_view, 9> names{"oak",  "birch",  "aspen",  "maple", "cherry",
                                                "pine", "acacia", "jungle", "palm"};
constexpr std::array<Species, names.size()> kinds{
    Species::oak,  Species::birch,  Species::aspen,       Species::maple, Species::cherry,
    Species::pine, Species::acacia, Species::jungle_tree, Species::palm};

std::vector<Placing> list_cells(const gen::Feature& tree, const gen::Roles& roles) {
  std::vector<Placing> cells;
  Box columns = tree.bounds();
  columns.min.y = columns.max.y = 0;
  for_each_cell(columns, [&](BlockPos p) {
    for (const gen::Model::Run& run : tree.runs_at(p.x, p.z)) {
      for (int y = std::max<int>(run.bottom, 0); y <= run.top; ++y) {
        cells.push_back({{p.x, y, p.z}, roles[run.role]});
      }
    }
  });
  return cells;
}

}  // namespace

Result<TreeMaker> make_tree_maker(std::string_view species, const BlockRoles& roles) {
  const auto index = static_cast<std::size_t>(std::ranges::find(names, species) - names.begin());
  if (index == names.size()) {
    return fail(ErrorKind::not_found,
                fmt::format("unknown tree '{}'; there are {}", species, join(names, ", ")));
  }
  const Result<gen::Roles> cast = gen::Roles::cast(roles, gen::Role::leaves);
  if (!cast) {
    return fail(ErrorKind::invalid, "a tree " + cast.error().message);
  }
  return [blocks = *cast, kind = kinds[index]](std::uint64_t choice) {
    return list_cells({&gen::model_of(kind, choice >> 3), {}, static_cast<int>(choice & 7)},
                      blocks);
  };
}

}  // namespace terrapin
