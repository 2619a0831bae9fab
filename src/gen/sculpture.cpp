#include "gen/sculpture.hpp"

#include <mutex>

#include "gen/fields.hpp"
#include "terrapin/base/angle.hpp"

namespace terrapin::gen {
namespace {

constexpr int sculpture_height = Model::space.max.y - Model::space.min.y + 1;
constexpr int variants = 12;

void measure(Model& model) {
  std::array<int, role_count> shown{};
  int tops = 0;
  int lowest_foliage = Model::space.max.y;
  for_each_cell(
      {{-Model::max_radius, 0, -Model::max_radius}, {Model::max_radius, 0, Model::max_radius}},
      [&](BlockPos p) {
        if (const auto runs = model.at(p.x, p.z); !runs.empty()) {
          model.radius = std::max({model.radius, std::abs(p.x), std::abs(p.z)});
          model.top = std::max<int>(model.top, runs.back().top);
          ++model.area;
          tops += runs.back().top;
          if (std::max(std::abs(p.x), std::abs(p.z)) > 1 && runs.back().top > 1) {
            lowest_foliage = std::min<int>(lowest_foliage, runs.back().bottom);
          }
          ++shown[static_cast<int>(runs.back().role)];
        }
      });
  model.mean_top = tops / std::max(model.area, 1);
  model.bare_height = std::clamp(lowest_foliage, 0, std::max(model.top - 1, 0));
  model.crown = static_cast<Role>(std::ranges::max_element(shown) - shown.begin());
}

}  // namespace

BlockPos nearest_cell(const glm::vec3& point) {
  return {floor_of(point.x + 0.5F), floor_of(point.y + 0.5F), floor_of(point.z + 0.5F)};
}

Sculpture::Sculpture(std::uint64_t seed, float size)
    : dice(seed), size_(size), cells_(Model::side * Model::side * sculpture_height) {}

Sculpture::Cell& Sculpture::at(BlockPos p) {
  p = p - Model::space.min;
  return cells_[p.y + sculpture_height * (p.x + Model::side * p.z)];
}

glm::vec3 Sculpture::outward(float degrees, float metres) {
  return glm::vec3(cos_degrees(degrees), 0, sin_degrees(degrees)) * metres;
}

void Sculpture::put(BlockPos p, Role role) {
  if (Model::space.contains(p)) {
    at(p) = {role};
  }
}

void Sculpture::fill(const Box& box, Role role) {
  for_each_cell(box, [&](BlockPos p) { put(p, role); });
}

void Sculpture::leaf(BlockPos p, Role role) {
  if (Model::space.contains(p) && at(p).role == Role::none) {
    at(p) = {role, true};
  }
}

void Sculpture::limb(const glm::vec3& from, const glm::vec3& to, Role role, bool soft) {
  constexpr int steps = 48;
  BlockPos p = nearest_cell(from);
  const auto mark = [&] { soft ? leaf(p, role) : put(p, role); };
  mark();
  for (int step = 1; step <= steps; ++step) {
    const BlockPos next = nearest_cell(from + (to - from) * (static_cast<float>(step) / steps));
    for (const int axis : {1, 0, 2}) {
      while (p[axis] != next[axis]) {
        p[axis] += next[axis] > p[axis] ? 1 : -1;
        mark();
      }
    }
  }
}

void Sculpture::blob(const glm::vec3& middle, float radius, float above, float below, Role role,
                     bool soft) {
  const Box box{nearest_cell(middle - glm::vec3(radius, below, radius)),
                nearest_cell(middle + glm::vec3(radius, above, radius))};
  for_each_cell(box, [&](BlockPos p) {
    const glm::vec3 offset = glm::vec3(p.x, p.y, p.z) - middle;
    const float up = offset.y / (offset.y > 0 ? above : below);
    if ((offset.x * offset.x + offset.z * offset.z) / (radius * radius) + up * up <
        1 - 0.2F * dice.unit()) {
      soft ? leaf(p, role) : put(p, role);
    }
  });
}

void Sculpture::droop(float chance, int longest, Role role) {
  for_each_cell(
      {{-Model::max_radius, 0, -Model::max_radius}, {Model::max_radius, 0, Model::max_radius}},
      [&](BlockPos p) {
        while (p.y < Model::space.max.y && at(p).role == Role::none) {
          ++p.y;
        }
        if (at(p).soft && p.x * p.x + p.z * p.z > 8 && dice.unit() < chance) {
          for (int left = dice.between(1, longest); left > 0 && p.y > 2; --left) {
            --p.y;
            leaf(p, role);
          }
        }
      });
}

void Sculpture::mark_held() {
  std::vector<BlockPos> open;
  const auto hold = [&](BlockPos p) {
    if (Model::space.contains(p) && at(p).role != Role::none && !at(p).held) {
      at(p).held = true;
      const BlockPos in = p - Model::space.min;
      int& held_height = held_heights_[in.x + Model::side * in.z];
      held_height = std::max(held_height, in.y + 1);
      open.push_back(p);
    }
  };
  for_each_cell(
      {{-Model::max_radius, 0, -Model::max_radius}, {Model::max_radius, 0, Model::max_radius}},
      hold);
  while (!open.empty()) {
    const BlockPos p = open.back();
    open.pop_back();
    for (const Face face : all_faces) {
      hold(p + normal_of(face));
    }
  }
}

Model Sculpture::finish() {
  mark_held();
  Model model;
  for (int column = 0; column < Model::side * Model::side; ++column) {
    for (int i = 0; i < held_heights_[column]; ++i) {
      const Cell cell = cells_[i + sculpture_height * column];
      const auto y = static_cast<std::int16_t>(Model::space.min.y + i);
      if (!cell.held) {
        continue;
      }
      if (model.runs.size() > model.starts[column] && model.runs.back().top + 1 == y &&
          model.runs.back().role == cell.role && model.runs.back().soft == cell.soft) {
        model.runs.back().top = y;
      } else {
        model.runs.push_back({y, y, cell.role, cell.soft});
      }
    }
    model.starts[column + 1] = static_cast<std::uint16_t>(model.runs.size());
  }
  measure(model);
  return model;
}

const Model& model_of(Species species, std::uint64_t choice) {
  // Constants, in effect: each is worked out when it is first wanted, and never changes.
  static std::array<std::array<std::once_flag, variants>, species_count> made;
  static std::array<std::array<Model, variants>, species_count> models;
  const int index = static_cast<int>(species);
  const int variant = static_cast<int>(choice % variants);
  std::call_once(made[index][variant], [&] {
    Sculpture sculpture(hash(40, index, variant), static_cast<float>(variant) / (variants - 1));
    sculpt_tree(species, sculpture);
    sculpt_landmark(species, sculpture);
    models[index][variant] = sculpture.finish();
    models[index][variant].species = species;
  });
  return models[index][variant];
}

}  // namespace terrapin::gen
