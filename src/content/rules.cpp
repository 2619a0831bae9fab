#include "content/rules.hpp"

#include <cmath>

#include "common/words.hpp"
#include "terrapin/voxel/liquid.hpp"

namespace terrapin::content {
namespace {

const toml::table& as_flow(const toml::node& node) {
  return as_table(node, {"reach", "seconds", "renews", "wading"});
}

int reach_of(const toml::table& flow) {
  return as_number(required(flow, "reach"), 0, 15);
}

}  // namespace

BlockType read_liquid(const toml::node& flow, const BlockType& plain) {
  BlockTraits material = plain.states[0];
  if (const toml::node* wading = as_flow(flow).get("wading")) {
    material.liquid.wading = static_cast<float>(as_real(*wading, 0.05, 1));
  }
  return make_liquid(plain.name, material, reach_of(as_flow(flow)));
}

ProcessRules read_rules(const toml::table& blocks, const Content& content) {
  const auto block = [&](const toml::node& node) {
    return accept(node, content.blocks->find(lower_case(as_text(node))));
  };
  ProcessRules rules;
  std::vector<Quenching> quenchings;
  for (const auto& [name, node] : blocks) {
    const toml::table& table = as_table(node);
    const BlockId own = accept(node, content.blocks->find(name.str()));
    if (const toml::node* given = table.get("flow")) {
      const toml::table& flow = as_flow(*given);
      const double seconds =
          as_real(required(flow, "seconds"), 1.0 / Content::steps_per_second, 60);
      rules.liquids.push_back({own, reach_of(flow),
                               static_cast<int>(std::lround(seconds * Content::steps_per_second)),
                               flag(flow, "renews")});
    }
    if (const toml::node* given = table.get("quenched")) {
      const toml::table& how = as_table(*given, {"by", "source", "flow"});
      quenchings.push_back({own, block(required(how, "by")), block(required(how, "source")),
                            block(required(how, "flow"))});
    }
    if (const toml::node* soil = table.get("creeps")) {
      rules.creeping.push_back({own, block(*soil)});
    }
    if (const toml::node* species = table.get("grows")) {
      rules.saplings.push_back(
          {own, accept(*species, make_tree_maker(as_text(*species), content.roles))});
    }
    if (flag(table, "falls")) {
      rules.falling.push_back(own);
    }
    if (flag(table, "fertile") || table.contains("creeps")) {
      rules.fertile.push_back(own);
    }
  }
  rules.contact = quench(content.blocks, std::move(quenchings));
  return rules;
}

}  // namespace terrapin::content
