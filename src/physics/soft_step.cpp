#include "physics/soft_step.hpp"

#include <algorithm>
#include <bit>
#include <glm/geometric.hpp>
#include <utility>

namespace terrapin::physics {
namespace {

constexpr std::uint32_t width = ContactBatch::width;
// Between spheres, and then against what cannot move. A contact for
// which there is no colour left gets a batch to itself.
constexpr std::uint32_t colours_a_kind = 65;
constexpr float least_bouncing_speed = 1;
// Each run of so many is coloured alone, so that its spheres stay in the cache from colour to
// colour.
constexpr std::size_t contacts_a_tile = 2048;

}  // namespace

void SoftStep::colour(std::span<const Mover> movers, std::span<const Contact> contacts,
                      std::span<std::uint32_t> places) {
  const auto lanes_for = [](std::uint32_t colour) {
    return colour % colours_a_kind == colours_a_kind - 1 ? width : 1;
  };

  std::array<std::uint32_t, 2 * colours_a_kind> starts{};
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    const std::uint32_t kind = movers[contacts[i].b].inverse_mass == 0 ? 1 : 0;
    std::uint64_t& first = colours_used_[contacts[i].a][kind];
    std::uint64_t& second = colours_used_[kind == 0 ? contacts[i].b : contacts[i].a][kind];
    const std::uint64_t used = first | second;
    first |= ~used & (used + 1);
    second |= ~used & (used + 1);
    places[i] = kind * colours_a_kind + std::countr_one(used);
    starts[places[i]] += lanes_for(places[i]);
  }
  for (const Contact& contact : contacts) {
    colours_used_[contact.a] = colours_used_[contact.b] = {};
  }
  auto lanes = static_cast<std::uint32_t>(batches_.size() * width);
  for (std::uint32_t& start : starts) {
    lanes += (std::exchange(start, lanes) + width - 1) / width * width;
  }
  for (std::uint32_t& place : places) {
    place = std::exchange(starts[place], starts[place] + lanes_for(place));
  }
  batches_.resize(lanes / width);
}

void SoftStep::solve(std::span<Mover> movers, std::span<Contact> contacts, float seconds,
                     Simd simd) {
  const auto closing_speed = [&](const Contact& contact) {
    return glm::dot(movers[contact.a].velocity - movers[contact.b].velocity, contact.normal);
  };
  const auto mass_of = [&](const Contact& contact) {
    return 1 / (movers[contact.a].inverse_mass + movers[contact.b].inverse_mass);
  };
  colours_used_.resize(movers.size());
  places_.resize(contacts.size());
  batches_.clear();
  for (std::size_t first = 0; first < contacts.size(); first += contacts_a_tile) {
    const std::size_t count = std::min(contacts_a_tile, contacts.size() - first);
    colour(movers, contacts.subspan(first, count), std::span(places_).subspan(first, count));
  }
  impacts_.clear();
  for (std::uint32_t i = 0; i < contacts.size(); ++i) {
    const Contact& contact = contacts[i];
    ContactBatch& batch = batches_[places_[i] / width];
    const std::uint32_t lane = places_[i] % width;
    batch.a[lane] = contact.a;
    batch.b[lane] = contact.b;
    for (int axis = 0; axis < 3; ++axis) {
      batch.normal[axis][lane] = contact.normal[axis];
      batch.grip[axis][lane] = contact.grip[axis];
    }
    batch.gap[lane] = contact.gap;
    batch.mass[lane] = mass_of(contact);
    batch.friction[lane] = contact.friction;
    batch.push[lane] = contact.push;
    if (contact.bounce > 0 && closing_speed(contact) > least_bouncing_speed) {
      impacts_.push_back({i, closing_speed(contact)});
    }
  }

  solve_batches(movers, batches_, seconds, simd);

  for (std::size_t i = 0; i < contacts.size(); ++i) {
    const ContactBatch& batch = batches_[places_[i] / width];
    const std::uint32_t lane = places_[i] % width;
    contacts[i].push = batch.push[lane];
    contacts[i].grip = {batch.grip[0][lane], batch.grip[1][lane], batch.grip[2][lane]};
    contacts[i].touched = batch.peak[lane] > 0;
  }
  for (const auto [index, speed] : impacts_) {
    if (Contact& contact = contacts[index]; contact.touched) {
      const glm::vec3 impulse =
          contact.normal *
          (mass_of(contact) * std::max(closing_speed(contact) + contact.bounce * speed, 0.0F));
      movers[contact.a].velocity -= impulse * movers[contact.a].inverse_mass;
      movers[contact.b].velocity += impulse * movers[contact.b].inverse_mass;
      contact.push = 0;
      contact.grip = {};
    }
  }
}

}  // namespace terrapin::physics
