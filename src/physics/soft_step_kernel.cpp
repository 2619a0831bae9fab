// The substeps, on as many lanes of a batch as a vector has. Only operations that IEEE 754 defines
// to the bit are used, and never MulAdd, so every width gives the same result.
#include <algorithm>

#include "physics/soft_step.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/soft_step_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrapin::physics::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr int substeps = 4;
constexpr float spring_hertz = 70;
constexpr float spring_damping = 5;
constexpr float most_parting_speed = 3;
// A solid sphere's surface gives way to a sideways push 1 + 2.5 times as easily as its centre does.
constexpr float turning = 2.5F;

using D = hn::CappedTag<float, ContactBatch::width>;
using Floats = hn::Vec<D>;
constexpr int lanes = static_cast<int>(hn::MaxLanes(D()));

struct Triple {
  Floats x, y, z;
};
HWY_INLINE Triple operator+(const Triple& a, const Triple& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Triple operator-(const Triple& a, const Triple& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Triple operator*(const Triple& a, Floats by) {
  return {a.x * by, a.y * by, a.z * by};
}
HWY_INLINE Floats dot(const Triple& a, const Triple& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
HWY_INLINE Triple cross(const Triple& a, const Triple& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
HWY_INLINE Floats constant(float value) {
  return hn::Set(D(), value);
}

/// One vector of a Mover and the float after it, for each lane.
struct Quartet {
  Triple xyz;
  Floats w;
};
using Member = glm::vec3 Mover::*;

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE Quartet gather(const Mover* movers, const std::uint32_t* which, Member member) {
  const glm::vec3& value = movers[*which].*member;
  return {{constant(value.x), constant(value.y), constant(value.z)},
          constant(movers[*which].inverse_mass)};
}
HWY_INLINE void scatter(Mover* movers, const std::uint32_t* which, Member member,
                        const Quartet& value) {
  movers[*which].*
      member = {hn::GetLane(value.xyz.x), hn::GetLane(value.xyz.y), hn::GetLane(value.xyz.z)};
}

#else

// Whole loads and a transpose are several times as fast as gather instructions.
HWY_INLINE Quartet transpose(const Quartet& rows) {
  const hn::Repartition<std::uint64_t, D> pairs;
  const auto xy_low = hn::BitCast(pairs, hn::InterleaveLower(D(), rows.xyz.x, rows.xyz.y));
  const auto xy_high = hn::BitCast(pairs, hn::InterleaveUpper(D(), rows.xyz.x, rows.xyz.y));
  const auto zw_low = hn::BitCast(pairs, hn::InterleaveLower(D(), rows.xyz.z, rows.w));
  const auto zw_high = hn::BitCast(pairs, hn::InterleaveUpper(D(), rows.xyz.z, rows.w));
  return {{hn::BitCast(D(), hn::InterleaveLower(pairs, xy_low, zw_low)),
           hn::BitCast(D(), hn::InterleaveUpper(pairs, xy_low, zw_low)),
           hn::BitCast(D(), hn::InterleaveLower(pairs, xy_high, zw_high))},
          hn::BitCast(D(), hn::InterleaveUpper(pairs, xy_high, zw_high))};
}

template <class Tag>
HWY_INLINE hn::Vec<Tag> load_row(Tag tag, const Mover* movers, const std::uint32_t* which,
                                 Member member) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    return hn::Load(tag, &(movers[*which].*member).x);
  } else {
    return hn::Combine(tag, load_row(hn::Half<Tag>(), movers, which + 4, member),
                       load_row(hn::Half<Tag>(), movers, which, member));
  }
}
template <class Tag>
HWY_INLINE void store_row(Tag tag, Mover* movers, const std::uint32_t* which, Member member,
                          hn::Vec<Tag> row) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    hn::Store(row, tag, &(movers[*which].*member).x);
  } else {
    const hn::Half<Tag> half;
    store_row(half, movers, which, member, hn::LowerHalf(half, row));
    store_row(half, movers, which + 4, member, hn::UpperHalf(half, row));
  }
}

HWY_INLINE Quartet gather(const Mover* movers, const std::uint32_t* which, Member member) {
  return transpose({{load_row(D(), movers, which, member), load_row(D(), movers, which + 1, member),
                     load_row(D(), movers, which + 2, member)},
                    load_row(D(), movers, which + 3, member)});
}
HWY_INLINE void scatter(Mover* movers, const std::uint32_t* which, Member member,
                        const Quartet& value) {
  const Quartet rows = transpose(value);
  store_row(D(), movers, which, member, rows.xyz.x);
  store_row(D(), movers, which + 1, member, rows.xyz.y);
  store_row(D(), movers, which + 2, member, rows.xyz.z);
  store_row(D(), movers, which + 3, member, rows.w);
}

#endif

struct Spring {
  explicit Spring(float seconds) : per_second(1 / seconds) {
    const float omega = 6.2831853F * std::min(spring_hertz, 0.2F / seconds);
    const float resistance = 2 * spring_damping + seconds * omega;
    rate = omega / resistance;
    forgetting = 1 / (1 + seconds * omega * resistance);
  }

  float per_second;
  float rate = 0;
  float forgetting = 0;
};

enum class Pass : std::uint8_t { warm, push, relax };

template <Pass pass>
HWY_INLINE void solve_lanes(Mover* movers, ContactBatch& batch, int first, const Spring& spring) {
  const auto load = [first](const ContactBatch::Lanes& values)
                        HWY_ATTR { return hn::Load(D(), &values[first]); };
  const auto store = [first](Floats value, ContactBatch::Lanes& values)
                         HWY_ATTR { hn::Store(value, D(), &values[first]); };
  const std::uint32_t* ids_a = &batch.a[first];
  const std::uint32_t* ids_b = &batch.b[first];
  Quartet a = gather(movers, ids_a, &Mover::velocity);
  Quartet b = gather(movers, ids_b, &Mover::velocity);
  const Triple normal{load(batch.normal[0]), load(batch.normal[1]), load(batch.normal[2])};
  const Floats zero = constant(0);

  Floats push = load(batch.push);
  Triple impulse = normal * push;
  if constexpr (pass != Pass::warm) {
    const Floats gap = load(batch.gap) + dot(gather(movers, ids_b, &Mover::moved).xyz -
                                                 gather(movers, ids_a, &Mover::moved).xyz,
                                             normal);
    const Floats parting = dot(b.xyz - a.xyz, normal);
    // Across a gap, only what would close more than that is resisted.
    Floats change = load(batch.mass) * (parting + hn::Max(gap, zero) * constant(spring.per_second));
    if constexpr (pass == Pass::push) {
      const Floats wanted = hn::Max(gap * constant(spring.rate), constant(-most_parting_speed));
      const Floats soft = load(batch.mass) * (parting + wanted) * constant(1 - spring.forgetting) +
                          push * constant(spring.forgetting);
      change = hn::IfThenElse(gap > zero, change, soft);
    }
    const Floats before = push;
    push = hn::IfThenElseZero(push > change, push - change);
    impulse = normal * (push - before);
    store(push, batch.push);
    store(hn::Max(push, load(batch.peak)), batch.peak);
  }

  if constexpr (pass != Pass::push) {
    Quartet spin_a = gather(movers, ids_a, &Mover::surface_speed);
    Quartet spin_b = gather(movers, ids_b, &Mover::surface_speed);
    Triple grip{load(batch.grip[0]), load(batch.grip[1]), load(batch.grip[2])};
    if constexpr (pass == Pass::relax) {
      const Triple slip = b.xyz - a.xyz - cross(spin_a.xyz + spin_b.xyz, normal);
      Triple wanted = grip - slip * (load(batch.mass) * constant(1 / (1 + turning)));
      wanted = wanted - normal * dot(wanted, normal);
      wanted = wanted * hn::Min(load(batch.friction) * push /
                                    hn::Sqrt(dot(wanted, wanted) + constant(1e-30F)),
                                constant(1));
      store(wanted.x, batch.grip[0]);
      store(wanted.y, batch.grip[1]);
      store(wanted.z, batch.grip[2]);
      grip = wanted - grip;
    }
    const Triple twist = cross(normal, grip) * constant(turning);
    spin_a.xyz = spin_a.xyz - twist * a.w;
    spin_b.xyz = spin_b.xyz - twist * b.w;
    scatter(movers, ids_a, &Mover::surface_speed, spin_a);
    scatter(movers, ids_b, &Mover::surface_speed, spin_b);
    impulse = impulse + grip;
  }
  a.xyz = a.xyz - impulse * a.w;
  b.xyz = b.xyz + impulse * b.w;
  scatter(movers, ids_a, &Mover::velocity, a);
  scatter(movers, ids_b, &Mover::velocity, b);
}

template <Pass pass>
void sweep(std::span<Mover> movers, std::span<ContactBatch> batches, const Spring& spring) {
  for (ContactBatch& batch : batches) {
    for (int first = 0; first < ContactBatch::width; first += lanes) {
      solve_lanes<pass>(movers.data(), batch, first, spring);
    }
  }
}

void run_substeps(std::span<Mover> movers, std::span<ContactBatch> batches, float seconds) {
  const float substep = seconds / substeps;
  const Spring spring(substep);
  for (int i = 0; i < substeps; ++i) {
    for (Mover& mover : movers) {
      mover.velocity += (mover.acceleration - mover.velocity * mover.drag) * substep;
    }
    sweep<Pass::warm>(movers, batches, spring);
    sweep<Pass::push>(movers, batches, spring);
    for (Mover& mover : movers) {
      mover.moved += mover.velocity * substep;
    }
    sweep<Pass::relax>(movers, batches, spring);
  }
}

}  // namespace terrapin::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrapin::physics {

HWY_EXPORT(run_substeps);

void solve_batches(std::span<Mover> movers, std::span<ContactBatch> batches, float seconds,
                   Simd simd) {
  TERRAPIN_DISPATCH(simd, run_substeps)(movers, batches, seconds);
}

}  // namespace terrapin::physics
#endif
