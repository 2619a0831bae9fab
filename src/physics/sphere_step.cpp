#include "physics/sphere_step.hpp"

#include <numeric>
#include <utility>

namespace terrapin::physics {
namespace {

using Flag = SphereColumns::Flag;

// Contacts are made this far beyond where a sphere's own speed could take it.
constexpr float margin_metres = 0.012F;
constexpr float still_speed = 0.06F;
constexpr float sleep_after_seconds = 0.5F;
constexpr float least_striking_speed = 1.5F;
constexpr float crushed_share = 0.5F;
constexpr float sunken_share = 0.2F;

constexpr float liquid_density = 1000;
constexpr float liquid_drag = 2.5F;
constexpr float current_speed = 2;
constexpr float most_drag = 100;

constexpr std::uint32_t ground_key = 1U << 31;

// Which of 27 ways it lies. That lasts while a ball rolls from block to block.
std::uint32_t key_for(const glm::vec3& normal) {
  const glm::uvec3 way(normal * 1.4F + 1.5F);
  return ground_key + way.x + 3 * way.y + 9 * way.z;
}

glm::vec3 no_longer_than(const glm::vec3& vector, float most) {
  const float squared = glm::dot(vector, vector);
  return squared > most * most ? vector * (most / std::sqrt(squared)) : vector;
}

}  // namespace

void SphereStep::sort_sleepers() {
  if (std::exchange(spheres_.sleepers_changed, false)) {
    asleep_.clear();
    for (std::uint32_t slot = 0; slot < spheres_.size(); ++slot) {
      if (spheres_.has(slot, Flag::asleep)) {
        asleep_.push_back({spheres_.position[slot], spheres_.radius[slot] + margin_metres, slot});
      }
    }
    sleepers_.build(asleep_);
  }
}

void SphereStep::wake(const glm::dvec3& low, const glm::dvec3& high) {
  sort_sleepers();
  sleepers_.for_each_near(low, high,
                          [&](std::uint32_t i) { spheres_.wake(sleepers_.sorted()[i].slot); });
}

void SphereStep::list_awake(BlockCursor& cursor) {
  awake_.clear();
  ghosts_.clear();
  for (std::uint32_t slot = 0; spheres_.awake_count > 0 && slot < spheres_.size(); ++slot) {
    if (spheres_.has(slot, Flag::in_use) && !spheres_.has(slot, Flag::asleep) &&
        cursor.at(cell_of(spheres_.position[slot])).presence != Presence::unloaded) {
      const float speed = glm::length(spheres_.velocity[slot]);
      const float reach = spheres_.radius[slot] + margin_metres + speed * seconds_;
      fastest_ = std::max(fastest_, spheres_.material[slot].ghostly ? 0 : speed);
      (spheres_.material[slot].ghostly ? ghosts_ : awake_)
          .push_back({spheres_.position[slot], reach, slot});
    }
  }
}

void SphereStep::wake_neighbours(std::span<const Pusher> pushers) {
  for (const Pusher& pusher : pushers) {
    if (const double travel = glm::length(pusher.velocity) * seconds_; travel > 0) {
      wake(pusher.low - travel, pusher.high + travel);
    }
  }
  sort_sleepers();
  for (const SphereGrid::Entry& entry :
       std::span(awake_).first(asleep_.empty() ? 0 : awake_.size())) {
    sleepers_.for_each_near(
        entry.position - double{entry.reach}, entry.position + double{entry.reach},
        [&](std::uint32_t i) {
          const SphereGrid::Entry& other = sleepers_.sorted()[i];
          if (glm::distance(other.position, entry.position) < other.reach + entry.reach &&
              !spheres_.material[other.slot].ghostly) {
            spheres_.wake(other.slot);
          }
        });
  }
}

const Contact* SphereStep::recall(std::uint32_t slot, std::uint32_t key) const {
  const Range& range = old_contacts_.ranges[slot];
  const bool is_current = range.step + 1 == step_ && range.generation == spheres_.generation[slot];
  for (std::uint32_t i = range.first; is_current && i < range.end; ++i) {
    if (old_contacts_.keys[i] == key) {
      return &old_contacts_.all[i];
    }
  }
  return nullptr;
}

// It starts from the impulses that it ended the last step with, which is what holds a pile up.
void SphereStep::add_contact(const Contact& contact, std::uint32_t slot, std::uint32_t key) {
  Contact& added = contacts_.all.emplace_back(contact);
  contacts_.keys.push_back(key);
  if (const Contact* old = recall(slot, key)) {
    added.push = old->push;
    added.grip = old->grip;
  } else if (const Contact* reversed = key < ground_key ? recall(key, slot) : nullptr) {
    added.push = reversed->push;
    added.grip = -reversed->grip;
  }
}

void SphereStep::meet_spheres(std::uint32_t index) {
  const SphereGrid::Entry& own = grid_.sorted()[index];
  const SphereMaterial& material = spheres_.material[own.slot];
  partners_.clear();
  grid_.find_partners(index, partners_);
  for (const std::uint32_t partner : partners_) {
    const SphereGrid::Entry& other = grid_.sorted()[partner];
    const glm::vec3 away(other.position - own.position);
    const float distance = glm::length(away);
    // Two at one place part in a direction of their own, or a heap of them would become a tower.
    const glm::vec3 normal =
        distance > 1e-6F ? away / distance
                         : glm::normalize(glm::vec3(static_cast<float>(other.slot % 5) - 2, 0.5F,
                                                    static_cast<float>(own.slot % 7) - 3));
    add_contact({index + 1, partner + 1, normal,
                 distance - spheres_.radius[own.slot] - spheres_.radius[other.slot],
                 (material.friction + spheres_.material[other.slot].friction) / 2,
                 std::max(material.bounce, spheres_.material[other.slot].bounce)},
                own.slot, other.slot);
  }
}

void SphereStep::add_mover(BlockCursor& cursor, const SphereGrid::Entry& entry, int top_y) {
  const std::uint32_t slot = entry.slot;
  const auto index = static_cast<std::uint32_t>(movers_.size());
  const SphereMaterial& material = spheres_.material[slot];
  const float radius = spheres_.radius[slot];
  Mover& mover = movers_.emplace_back(
      Mover{spheres_.velocity[slot], spheres_.inverse_mass[slot], spheres_.spin[slot] * radius});
  mover.acceleration.y = -config_.gravity;
  slots_.push_back(slot);
  spheres_.flags[slot] = Flag::in_use;

  const auto first = static_cast<std::uint32_t>(contacts_.all.size());
  if (index <= grid_.sorted().size()) {
    meet_spheres(index - 1);
  }
  // Whatever hits it may shove it twice as fast as itself, and that must not be into a wall.
  const float shoved = radius + (material.ghostly ? 0 : 2 * fastest_ * seconds_);
  for (const Touch& touch :
       ground_.find(cursor, entry.position, std::max(entry.reach, shoved), top_y)) {
    add_contact({index, ground_mover, touch.normal, touch.distance - radius, material.friction,
                 material.bounce},
                slot, key_for(touch.normal));
    spheres_.still_seconds[slot] *= touch.is_unloaded ? 0 : 1;
  }
  contacts_.ranges[slot] = {first, static_cast<std::uint32_t>(contacts_.all.size()),
                            spheres_.generation[slot], step_};

  if (const Immersion in =
          ground_.saw_liquid() ? immerse(cursor, entry.position, radius) : Immersion{};
      in.share > 0) {
    const float displaced = in.share * liquid_density / material.density;
    mover.drag = std::min(liquid_drag * (in.share + displaced) / in.wading, most_drag);
    mover.acceleration += glm::vec3(0, config_.gravity * displaced, 0) +
                          in.current * (current_speed * in.wading * mover.drag);
    mover.surface_speed *= 1 / (1 + liquid_drag * seconds_);
    spheres_.flags[slot] |= Flag::wet;
  }
}

void SphereStep::meet_pushers(std::span<const Pusher> pushers) {
  for (int number = 0; number < std::ssize(pushers); ++number) {
    const Pusher& pusher = pushers[number];
    const auto own = static_cast<std::uint32_t>(movers_.size());
    movers_.push_back({pusher.velocity});
    const double travel = glm::length(pusher.velocity) * seconds_;
    grid_.for_each_near(pusher.low - travel, pusher.high + travel, [&](std::uint32_t i) {
      const std::uint32_t slot = slots_[i + 1];
      const Touch touch =
          touch_box(pusher.low - spheres_.position[slot], pusher.high - spheres_.position[slot]);
      if (touch.distance < crushed_share * spheres_.radius[slot]) {
        return;
      }
      const float speed = glm::dot(spheres_.velocity[slot], touch.normal);
      if (speed > least_striking_speed) {
        strikes_.push_back({{slot, spheres_.generation[slot]},
                            number,
                            speed,
                            touch.normal * (speed / spheres_.inverse_mass[slot])});
        strike_contacts_.push_back(static_cast<std::uint32_t>(contacts_.all.size()));
      }
      contacts_.all.push_back({i + 1, own, touch.normal, touch.distance - spheres_.radius[slot], 0,
                               spheres_.material[slot].bounce});
      // What it lies on may go without a word.
      spheres_.still_seconds[slot] *= touch.normal.y < -0.1F ? 0 : 1;
    });
  }
}

// Contacts are springs, so enough weight or a pusher could press a sphere through a thin block.
void SphereStep::hold_out_of_blocks() {
  for (const Contact& contact : contacts_.all) {
    Mover& mover = movers_[contact.a];
    if (contact.b != ground_mover) {
      continue;
    }
    const float allowed =
        std::max(contact.gap + sunken_share * spheres_.radius[slots_[contact.a]], 0.0F);
    if (const float excess = glm::dot(mover.moved, contact.normal) - allowed; excess > 0) {
      mover.moved -= contact.normal * excess;
      mover.velocity -= contact.normal * std::max(glm::dot(mover.velocity, contact.normal), 0.0F);
    }
  }
}

void SphereStep::move_spheres() {
  marks_.assign(movers_.size(), 0);
  for (const Contact& contact : contacts_.all) {
    const int mark = contact.b == ground_mover ? 3 : 1;
    marks_[contact.a] |= static_cast<std::uint8_t>(contact.touched ? mark : 0);
    marks_[contact.b] |= static_cast<std::uint8_t>(contact.touched ? 1 : 0);
  }
  for (std::size_t i = 1; i < slots_.size(); ++i) {
    const std::uint32_t slot = slots_[i];
    const Mover& mover = movers_[i];
    // Friction passes this on, and a rolling sphere has 3.5 times the inertia of its spin.
    const float braking =
        marks_[i] != 0 ? 3.5F * spheres_.material[slot].rolling * config_.gravity * seconds_ : 0;
    const glm::vec3 surface = no_longer_than(
        mover.surface_speed - no_longer_than(mover.surface_speed, braking), Sphere::most_speed);
    spheres_.position[slot] += mover.moved;
    spheres_.velocity[slot] = no_longer_than(mover.velocity, Sphere::most_speed);
    spheres_.spin[slot] = surface / spheres_.radius[slot];
    glm::quat& orientation = spheres_.orientation[slot];
    orientation = glm::normalize(orientation +
                                 glm::quat(0, spheres_.spin[slot] * (seconds_ / 2)) * orientation);
    spheres_.flags[slot] |= static_cast<std::uint8_t>(marks_[i] == 3 ? Flag::touches_block : 0);
    const bool is_still =
        glm::length(mover.moved) < still_speed * seconds_ && glm::length(surface) < still_speed;
    spheres_.still_seconds[slot] = is_still ? spheres_.still_seconds[slot] + seconds_ : 0;
  }
}

// Islands are found by union-find over the contacts.
void SphereStep::put_to_sleep() {
  const auto is_drowsy = [&](std::uint32_t slot) {
    return spheres_.still_seconds[slot] > sleep_after_seconds;
  };
  if (!config_.sleep || std::ranges::none_of(std::span(slots_).subspan(1), is_drowsy)) {
    return;
  }
  islands_.resize(slots_.size());
  std::iota(islands_.begin(), islands_.end(), 0);
  const auto root_of = [&](std::uint32_t i) {
    for (; islands_[i] != i; i = islands_[i]) {
      islands_[i] = islands_[islands_[i]];
    }
    return i;
  };
  for (const Contact& contact : contacts_.all) {
    if (contact.b != ground_mover && contact.b < slots_.size()) {
      const std::uint32_t first = root_of(contact.a);
      const std::uint32_t second = root_of(contact.b);
      islands_[std::max(first, second)] = std::min(first, second);
    }
  }
  marks_.assign(slots_.size(), 1);
  for (std::uint32_t i = 1; i < slots_.size(); ++i) {
    marks_[root_of(i)] &= static_cast<std::uint8_t>(is_drowsy(slots_[i]) ? 1 : 0);
  }
  // A root is the first of its island, so it is asleep before the rest join its ring.
  for (std::uint32_t i = 1; i < slots_.size(); ++i) {
    if (const std::uint32_t root = root_of(i); marks_[root] != 0) {
      const std::uint32_t slot = slots_[i];
      spheres_.next_asleep[slot] = slot;
      std::swap(spheres_.next_asleep[slot], spheres_.next_asleep[slots_[root]]);
      spheres_.flags[slot] |= Flag::asleep;
      spheres_.velocity[slot] = spheres_.spin[slot] = {};
      --spheres_.awake_count;
      spheres_.sleepers_changed = true;
    }
  }
}

std::span<const Strike> SphereStep::run(const BlockQuery& world, float seconds,
                                        std::span<const Pusher> pushers) {
  seconds_ = seconds;
  ++step_;
  fastest_ = 0;
  for (const Pusher& pusher : pushers) {
    fastest_ = std::max(fastest_, std::min(glm::length(pusher.velocity), Sphere::most_speed));
  }
  strikes_.clear();
  strike_contacts_.clear();
  BlockCursor cursor(world);
  list_awake(cursor);
  const int awake_before = spheres_.awake_count;
  wake_neighbours(pushers);
  if (spheres_.awake_count != awake_before) {
    list_awake(cursor);
  }
  if (awake_.empty() && ghosts_.empty()) {
    return {};
  }

  grid_.build(awake_);
  std::swap(contacts_, old_contacts_);
  contacts_.all.clear();
  contacts_.keys.clear();
  contacts_.ranges.resize(spheres_.size());
  old_contacts_.ranges.resize(spheres_.size());
  movers_.assign(1, {});
  slots_.assign(1, 0);
  const int top_y = world.limits().max.y;
  for (const std::span<const SphereGrid::Entry> entries :
       {grid_.sorted(), std::span<const SphereGrid::Entry>(ghosts_)}) {
    for (const SphereGrid::Entry& entry : entries) {
      add_mover(cursor, entry, top_y);
    }
  }
  meet_pushers(pushers);
  solver_.solve(movers_, contacts_.all, seconds, config_.simd);
  hold_out_of_blocks();
  move_spheres();
  put_to_sleep();

  std::size_t kept = 0;
  for (std::size_t i = 0; i < strikes_.size(); ++i) {
    strikes_[kept] = strikes_[i];
    kept += contacts_.all[strike_contacts_[i]].touched ? 1 : 0;
  }
  return std::span(strikes_).first(kept);
}

}  // namespace terrapin::physics
