// Bullet with its defaults: a dynamic tree, and ten iterations of sequential impulses.
#include <btBulletDynamicsCommon.h>

#include <deque>

#include "piles.hpp"

namespace terrapin::bench {
namespace {

btVector3 to_bullet(const glm::vec3& point) {
  return {point.x, point.y, point.z};
}

class BulletPile final : public Pile {
 public:
  BulletPile(std::span<const glm::dvec3> centres, const glm::vec3& size) {
    world_.setGravity({0, -9.81F, 0});
    for (const glm::dvec3& centre : centres) {
      add(ball_, centre, 1).setActivationState(DISABLE_DEACTIVATION);
    }
    count_ = centres.size();
    for (const glm::vec3 side :
         {glm::vec3(0, -1, 0), {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}) {
      const glm::vec3 across = side * side;
      add(walls_.emplace_back(to_bullet(size / 2.0F * (1.0F - across) + 0.5F * across)),
          size / 2.0F + side * (size / 2.0F + 0.5F), 0);
    }
  }

  void step() override { world_.stepSimulation(pile_step_seconds, 0); }

  std::vector<glm::dvec3> centres() const override {
    std::vector<glm::dvec3> found(count_);
    for (std::size_t i = 0; i < count_; ++i) {
      const btVector3& at = bodies_[i].getCenterOfMassPosition();
      found[i] = {at.x(), at.y(), at.z()};
    }
    return found;
  }

 private:
  btRigidBody& add(btCollisionShape& shape, const glm::vec3& centre, float mass) {
    btVector3 inertia(0, 0, 0);
    shape.calculateLocalInertia(mass, inertia);
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, &shape, inertia);
    info.m_startWorldTransform.setOrigin(to_bullet(centre));
    info.m_friction = std::sqrt(pile_friction);  // it multiplies the two sides'
    world_.addRigidBody(&bodies_.emplace_back(info));
    return bodies_.back();
  }

  btSphereShape ball_{pile_radius};
  std::deque<btBoxShape> walls_;
  std::deque<btRigidBody> bodies_;
  std::size_t count_ = 0;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broad_phase_;
  btSequentialImpulseConstraintSolver solver_;
  btDiscreteDynamicsWorld world_{&dispatcher_, &broad_phase_, &solver_, &configuration_};
};

}  // namespace

std::unique_ptr<Pile> make_bullet_pile(std::span<const glm::dvec3> centres,
                                       const glm::ivec3& size) {
  return std::make_unique<BulletPile>(centres, size);
}

}  // namespace terrapin::bench
