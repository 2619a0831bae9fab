// One step of all the spheres: who is awake, what each touches, the solver, and who may sleep.
#pragma once

#include "physics/soft_step.hpp"
#include "physics/sphere_columns.hpp"
#include "physics/sphere_grid.hpp"
#include "physics/sphere_ground.hpp"

namespace terrapin::physics {

class SphereStep {
 public:
  SphereStep(SphereColumns& spheres, const SpheresConfig& config)
      : spheres_(spheres), config_(config) {}

  void wake(const glm::dvec3& low, const glm::dvec3& high);
  std::span<const Strike> run(const BlockQuery& world, float seconds,
                              std::span<const Pusher> pushers);

 private:
  // Where a sphere's contacts are among those of a step.
  struct Range {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    std::uint32_t generation = 0;
    std::uint64_t step = 0;
  };
  struct Contacts {
    std::vector<Contact> all;
    std::vector<std::uint32_t> keys;  // the other sphere's slot, or which way the ground lies
    std::vector<Range> ranges;        // by slot
  };

  void sort_sleepers();
  void list_awake(BlockCursor& cursor);
  void wake_neighbours(std::span<const Pusher> pushers);
  void add_mover(BlockCursor& cursor, const SphereGrid::Entry& entry, int top_y);
  void meet_spheres(std::uint32_t index);
  void meet_pushers(std::span<const Pusher> pushers);
  void add_contact(const Contact& contact, std::uint32_t slot, std::uint32_t key);
  const Contact* recall(std::uint32_t slot, std::uint32_t key) const;
  void hold_out_of_blocks();
  void move_spheres();
  void put_to_sleep();

  SphereColumns& spheres_;
  SpheresConfig config_;
  float seconds_ = 0;
  float fastest_ = 0;  // of all that can hit a sphere
  std::uint64_t step_ = 1;

  SphereGrid sleepers_;
  SphereGrid grid_;
  std::vector<SphereGrid::Entry> awake_;
  std::vector<SphereGrid::Entry> ghosts_;
  std::vector<SphereGrid::Entry> asleep_;
  SphereGround ground_;
  std::vector<std::uint32_t> partners_;

  // The ground, the grid's spheres, the ghosts, the pushers. `slots_` has the first three.
  std::vector<Mover> movers_;
  std::vector<std::uint32_t> slots_;
  std::vector<std::uint32_t> islands_;
  std::vector<std::uint8_t> marks_;
  Contacts contacts_;
  Contacts old_contacts_;
  SoftStep solver_;
  std::vector<Strike> strikes_;
  std::vector<std::uint32_t> strike_contacts_;
};

}  // namespace terrapin::physics
