// Set up as in Jolt's CharacterVirtual sample: its default settings, a capsule that stands on the
// origin, `ExtendedUpdate` for stairs and floors, a mesh shape and an optimized broad phase.

#include "crowd.hpp"

#ifdef SUREFOOT_HAS_JOLT

#include "peer_rules.hpp"

// clang-format off: Jolt.h must come first
#include <Jolt/Jolt.h>
// clang-format on
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

namespace surefoot::bench {
namespace {

JPH::Vec3 to_jolt(Vec3 v) { return {v.x, v.y, v.z}; }

struct JoltLibrary {
    JoltLibrary() {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
    ~JoltLibrary() {
        JPH::UnregisterTypes();
        delete JPH::Factory::sInstance;
    }
};

class JoltCrowd : public Crowd {
public:
    JoltCrowd(const World& world, const CharacterProfile& profile)
        : level_(world.level()), profile_(profile), rules_(body_count) {
        add_level();
        const auto& body = profile.body;
        JPH::CharacterVirtualSettings settings;
        settings.mMaxSlopeAngle = JPH::DegreesToRadians(body.max_slope);
        settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -body.radius);
        settings.mShape = new JPH::RotatedTranslatedShape(
            {0, body.height / 2, 0}, JPH::Quat::sIdentity(),
            new JPH::CapsuleShape(body.height / 2 - body.radius, body.radius));
        update_.mWalkStairsStepUp = {0, body.step_height, 0};
        update_.mStickToFloorStepDown = {0, -body.step_height, 0};
        for (std::size_t index = 0; index < body_count; ++index) {
            settings.mID = JPH::CharacterID::sNextCharacterID();
            bodies_.emplace_back(new JPH::CharacterVirtual(&settings, start_of(index),
                                                           JPH::Quat::sIdentity(), &system_));
        }
    }

    void step(std::span<const CharacterInput> inputs) override {
        const JPH::Vec3 gravity{0, -profile_.air.gravity, 0};
        for (std::size_t index = 0; index < body_count; ++index) {
            JPH::CharacterVirtual& body = *bodies_[index];
            const float rise = body.GetLinearVelocity().GetY();
            const bool stands = grounded(index) && rise < 0.1F;
            const auto orders = rules_[index].next(inputs[index], profile_, stands);
            const float kept = stands || orders.levels_off ? 0 : rise;
            const float fallen =
                std::max(kept - profile_.air.gravity * profile_.dt, -profile_.air.max_fall_speed);
            body.SetLinearVelocity(to_jolt(
                orders.level_velocity + Vec3{0, orders.jumps ? profile_.jump.speed : fallen, 0}));
            body.ExtendedUpdate(profile_.dt, gravity, update_, {}, {}, {}, {}, scratch_);
            if (PeerRules::is_lost(feet(index), level_)) {
                body.SetPosition(start_of(index));
                body.SetLinearVelocity(JPH::Vec3::sZero());
            }
        }
    }

    [[nodiscard]] Position feet(std::size_t body) const override {
        const JPH::RVec3 at = bodies_[body]->GetPosition();
        return {at.GetX(), at.GetY(), at.GetZ()};
    }

    [[nodiscard]] bool grounded(std::size_t body) const override {
        return bodies_[body]->GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
    }

private:
    void add_level() {
        JPH::TriangleList triangles;
        for (const Triangle& face : level_.data().triangles) {
            triangles.emplace_back(to_jolt(face.a), to_jolt(face.b), to_jolt(face.c));
        }
        const JPH::Ref<JPH::Shape> mesh = JPH::MeshShapeSettings(triangles).Create().Get();
        system_.Init(16, 0, 16, 16, layers_, broad_filter_, pair_filter_);
        system_.GetBodyInterface().CreateAndAddBody(
            {mesh, JPH::RVec3::sZero(), JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0},
            JPH::EActivation::DontActivate);
        system_.OptimizeBroadPhase();
    }

    [[nodiscard]] JPH::RVec3 start_of(std::size_t body) const {
        return JPH::RVec3(to_jolt(spawn_of(body, level_).position - Position{}));
    }

    JoltLibrary library_;
    const Level& level_;
    const CharacterProfile& profile_;
    JPH::TempAllocatorImpl scratch_{std::size_t{1} << 22U};
    JPH::BroadPhaseLayerInterfaceTable layers_{1, 1};
    JPH::ObjectVsBroadPhaseLayerFilter broad_filter_;
    JPH::ObjectLayerPairFilter pair_filter_;
    JPH::PhysicsSystem system_;
    JPH::CharacterVirtual::ExtendedUpdateSettings update_;
    std::vector<JPH::Ref<JPH::CharacterVirtual>> bodies_;
    std::vector<PeerRules> rules_;
};

} // namespace

std::unique_ptr<Crowd> jolt_crowd(const World& world, const CharacterProfile& profile) {
    return std::make_unique<JoltCrowd>(world, profile);
}

} // namespace surefoot::bench

#else

std::unique_ptr<surefoot::bench::Crowd> surefoot::bench::jolt_crowd(const World&,
                                                                    const CharacterProfile&) {
    return nullptr;
}

#endif
