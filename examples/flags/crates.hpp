#pragma once

#include "game.hpp"

#include <surefoot/server.hpp>

#include <btBulletDynamicsCommon.h>

#include <map>
#include <optional>

namespace flags {

/// A crate at each of the level's markers `crate`, which Bullet simulates on the server alone.
class Crates {
public:
    explicit Crates(Server<Flags>& server) : server_(server) {
        const LevelData& level = server.world().level().data();
        for (const Triangle& face : level.triangles) {
            triangles_.addTriangle(to_bullet(face.a), to_bullet(face.b), to_bullet(face.c));
        }
        level_.setCollisionShape(&level_shape_.emplace(&triangles_, true));
        level_.setActivationState(ISLAND_SLEEPING); // or it would meet sleeping crates too
        world_.addCollisionObject(&level_);
        world_.setGravity({0, -16, 0});
        world_.setForceUpdateAllAabbs(false); // not those of crates that sleep

        btRigidBody::btRigidBodyConstructionInfo plan(1, nullptr, &box_);
        box_.calculateLocalInertia(1, plan.m_localInertia);
        plan.m_friction = 1.5F;
        for (const LevelMarker& marker : level.markers) {
            if (marker.name.starts_with("crate")) {
                const EntityId crate = server.spawn(Crate{{{}, marker.pose.position, {}}});
                plan.m_startWorldTransform.setOrigin(to_bullet(marker.pose.position - Position{}));
                world_.addRigidBody(&bodies_.try_emplace(crate, plan).first->second);
            }
        }
    }

    /// Runs one tick. A crate that sleeps is left alone, and so costs no bytes.
    void step() {
        world_.stepSimulation(server_.profile().dt, 0);
        for (auto& [id, body] : bodies_) {
            if (body.isActive()) {
                Crate& crate = server_.edit(EntityHandle<Crate>{id});
                if (crate.position.y < -30) { // it went over the edge, and returns from the sky
                    body.getWorldTransform().setOrigin({0, 20, 0});
                    body.setLinearVelocity({0, 0, 0});
                    ++crate.teleports;
                }
                const btVector3 centre = body.getCenterOfMassPosition();
                const btQuaternion turn = body.getOrientation();
                crate.position = {centre.x(), centre.y(), centre.z()};
                crate.rotation = {turn.x(), turn.y(), turn.z(), turn.w()};
            }
        }
    }

    /// Adds velocity, and some spin, to what was hit if that is a crate.
    void push(const CombatHit& hit, Vec3 velocity) {
        if (const auto found = bodies_.find(hit.entity); found != bodies_.end()) {
            const Vec3 lever = hit.point - server_.pose_of(hit.entity).position;
            found->second.activate();
            found->second.applyImpulse(to_bullet(velocity), to_bullet(normalized(lever) * 0.2F));
        }
    }

private:
    static btVector3 to_bullet(Vec3 v) { return {v.x, v.y, v.z}; }

    Server<Flags>& server_;
    btTriangleMesh triangles_;
    std::optional<btBvhTriangleMeshShape> level_shape_;
    btCollisionObject level_;
    btBoxShape box_{to_bullet(Crate::half_size)};
    std::map<EntityId, btRigidBody> bodies_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

} // namespace flags
