// Set up as in Bullet's character demo: a pair-caching ghost for each body, which sweeps only
// against what its box overlaps, and a quantized tree for the level.

#include "crowd.hpp"
#include "peer_rules.hpp"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <deque>

namespace surefoot::bench {
namespace {

btVector3 to_bullet(Vec3 v) { return {v.x, v.y, v.z}; }

class Controller : public btKinematicCharacterController {
public:
    using btKinematicCharacterController::btKinematicCharacterController;

    void level_off() { m_verticalVelocity = 0; }
};

struct BulletBody {
    BulletBody(btCapsuleShape& shape, const CharacterProfile& profile)
        : controller(&ghost, &shape, profile.body.step_height, {0, 1, 0}) {
        ghost.setCollisionShape(&shape);
        ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        controller.setGravity({0, -profile.air.gravity, 0});
        controller.setFallSpeed(profile.air.max_fall_speed);
        controller.setMaxSlope(btRadians(profile.body.max_slope));
    }

    btPairCachingGhostObject ghost;
    Controller controller;
    PeerRules rules;
};

class BulletCrowd : public Crowd {
public:
    BulletCrowd(const World& world, const CharacterProfile& profile)
        : level_(world.level()), profile_(profile),
          capsule_(profile.body.radius, profile.body.height - 2 * profile.body.radius) {
        for (const Triangle& face : level_.data().triangles) {
            mesh_.addTriangle(to_bullet(face.a), to_bullet(face.b), to_bullet(face.c));
        }
        level_shape_.emplace(&mesh_, true);
        level_object_.setCollisionShape(&*level_shape_);
        broadphase_.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs_);
        world_.addCollisionObject(&level_object_, btBroadphaseProxy::StaticFilter,
                                  btBroadphaseProxy::CharacterFilter);
        for (std::size_t body = 0; body < body_count; ++body) {
            bodies_.emplace_back(capsule_, profile);
            respawn(body);
            world_.addCollisionObject(&bodies_.back().ghost, btBroadphaseProxy::CharacterFilter,
                                      btBroadphaseProxy::StaticFilter);
        }
    }

    void step(std::span<const CharacterInput> inputs) override {
        for (std::size_t index = 0; index < body_count; ++index) {
            auto& [ghost, controller, rules] = bodies_[index];
            const auto orders = rules.next(inputs[index], profile_, controller.onGround());
            if (orders.levels_off) {
                controller.level_off();
            }
            if (orders.jumps) {
                controller.jump({0, profile_.jump.speed, 0});
            }
            controller.setWalkDirection(to_bullet(orders.level_velocity * profile_.dt));
            controller.updateAction(&world_, profile_.dt);
            if (PeerRules::is_lost(feet(index), level_)) {
                respawn(index);
            }
        }
    }

    [[nodiscard]] Position feet(std::size_t body) const override {
        const btVector3 centre = bodies_[body].ghost.getWorldTransform().getOrigin();
        return {centre.x(), centre.y() - profile_.body.height / 2, centre.z()};
    }

    [[nodiscard]] bool grounded(std::size_t body) const override {
        return bodies_[body].controller.onGround();
    }

private:
    void respawn(std::size_t body) {
        const Vec3 lift{0, profile_.body.height / 2 + 0.05F, 0};
        bodies_[body].controller.warp(
            to_bullet(spawn_of(body, level_).position - Position{} + lift));
        bodies_[body].controller.level_off();
    }

    const Level& level_;
    const CharacterProfile& profile_;
    btCapsuleShape capsule_;
    btTriangleMesh mesh_;
    std::optional<btBvhTriangleMeshShape> level_shape_;
    btCollisionObject level_object_;
    std::deque<BulletBody> bodies_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btGhostPairCallback ghost_pairs_;
    btDbvtBroadphase broadphase_;
    btCollisionWorld world_{&dispatcher_, &broadphase_, &configuration_};
};

} // namespace

std::unique_ptr<Crowd> bullet_crowd(const World& world, const CharacterProfile& profile) {
    return std::make_unique<BulletCrowd>(world, profile);
}

} // namespace surefoot::bench
