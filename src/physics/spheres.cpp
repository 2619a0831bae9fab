#include "terrapin/physics/spheres.hpp"

#include <fmt/format.h>

#include <bit>

#include "physics/sphere_step.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin {
namespace {

using physics::SphereColumns;

Result<> check(const Sphere& sphere) {
  struct Range {
    std::string_view name;
    double value, least, most;
  };
  const SphereMaterial& material = sphere.material;
  for (const auto& [name, value, least, most] :
       {Range{"radius", sphere.radius_metres, Sphere::least_radius_metres,
              Sphere::most_radius_metres},
        Range{"distance from the origin", glm::length(sphere.position), 0, 2.0 * max_coordinate},
        Range{"speed", glm::length(sphere.velocity), 0, Sphere::most_speed + 1e-3},
        Range{"spin", glm::length(sphere.spin), 0, 1e4},
        Range{"orientation's length", glm::length(sphere.orientation), 0.9, 1.1},
        Range{"density", material.density, 10, 30'000}, Range{"friction", material.friction, 0, 10},
        Range{"bounce", material.bounce, 0, 1}, Range{"rolling", material.rolling, 0, 10}}) {
    if (std::isnan(value) || value < least || value > most) {
      return fail(ErrorKind::invalid,
                  fmt::format("a sphere's {} runs from {:.3g} to {:.3g}, not {:.3g}", name, least,
                              most, value));
    }
  }
  return {};
}

}  // namespace

struct Spheres::State {
  explicit State(const SpheresConfig& config) : step(columns, config) {}

  SphereColumns columns;
  physics::SphereStep step;
};

Spheres::Spheres(const SpheresConfig& config) : state_(std::make_unique<State>(config)) {}

Spheres::~Spheres() = default;

Result<SphereId> Spheres::add(const Sphere& sphere) {
  return check(sphere).map([&] { return state_->columns.add(sphere); });
}

void Spheres::remove(SphereId id) {
  if (SphereColumns& columns = state_->columns; columns.holds(id)) {
    columns.wake(id.index);
    columns.flags[id.index] = 0;
    columns.spare.push_back(id.index);
    --columns.awake_count;
  }
}

void Spheres::set_velocity(SphereId id, const glm::vec3& velocity) {
  const float speed = glm::length(velocity);
  if (SphereColumns& columns = state_->columns; columns.holds(id) && std::isfinite(speed)) {
    columns.wake(id.index);
    columns.velocity[id.index] =
        velocity * (Sphere::most_speed / std::max(speed, Sphere::most_speed));
  }
}

std::optional<Sphere> Spheres::get(SphereId id) const {
  const SphereColumns& columns = state_->columns;
  if (!columns.holds(id)) {
    return std::nullopt;
  }
  const std::uint32_t i = id.index;
  return Sphere{columns.position[i],
                columns.velocity[i],
                columns.radius[i],
                columns.material[i],
                columns.spin[i],
                columns.orientation[i],
                columns.has(i, SphereColumns::asleep),
                columns.has(i, SphereColumns::touches_block),
                columns.has(i, SphereColumns::wet)};
}

// A fence or a pane beside the cells may have changed its shape with them.
void Spheres::wake(const Box& cells) {
  if (!cells.empty()) {
    state_->step.wake(corner_of(cells.min) - 1.0, corner_of(cells.max) + 2.0);
  }
}

std::span<const Strike> Spheres::step(const BlockQuery& world, float seconds,
                                      std::span<const Pusher> pushers) {
  return seconds > 0 ? state_->step.run(world, seconds, pushers) : std::span<const Strike>();
}

int Spheres::count() const {
  return static_cast<int>(state_->columns.size() - state_->columns.spare.size());
}

int Spheres::awake_count() const {
  return state_->columns.awake_count;
}

std::uint64_t Spheres::hash() const {
  const SphereColumns& columns = state_->columns;
  const auto bits = [](double value) {
    return std::bit_cast<std::uint64_t>(value + 0.0);
  };  // -0 is 0
  std::uint64_t sum = 0;
  for (std::uint32_t slot = 0; slot < columns.size(); ++slot) {
    for (int axis = 0; axis < 3 && columns.has(slot, SphereColumns::in_use); ++axis) {
      sum = terrapin::hash(sum, bits(columns.position[slot][axis]),
                           bits(columns.velocity[slot][axis]), bits(columns.spin[slot][axis]));
    }
  }
  return sum;
}

}  // namespace terrapin
