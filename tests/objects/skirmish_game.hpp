#pragma once

// A small game with one of every kind of thing.

#include "harness/forwarding_transport.hpp"

#include <surefoot/character.hpp>

#include <functional>

namespace surefoot::test {

struct Rocket : Projectile {
    static constexpr std::string_view name = "rocket";
    std::uint8_t colour = 0;

    static Ballistics ballistics(const CharacterProfile&) { return {.fuse = 3}; }
    void describe(Fields& fields) const {
        Projectile::describe(fields);
        fields.add("colour", colour);
    }
};

struct Grenade : Projectile {
    static constexpr std::string_view name = "grenade";
    static Ballistics ballistics(const CharacterProfile&) {
        return {.gravity = 20, .bounces = Ballistics::endless, .fuse = 2};
    }
};

struct Damage {
    static constexpr std::string_view name = "damage";
    std::int16_t amount = 0;
    Vec3 push{};

    void describe(Fields& fields) const {
        fields.add("amount", amount);
        fields.add("push", push);
    }
};

/// An event or a message.
struct Note {
    static constexpr std::string_view name = "note";
    std::uint32_t number = 0;
    std::array<float, 2> more{};

    void describe(Fields& fields) const {
        fields.add("number", number);
        fields.add("more", more);
    }
};

struct Crate : PlacedEntity {
    static constexpr std::string_view name = "crate";
    float timer = 0;
    std::uint32_t for_team = 0;
    std::uint32_t for_owner = 0;
    std::uint32_t for_server = 0;

    void describe(Fields& fields) const {
        PlacedEntity::describe(fields);
        fields.add("timer", timer).visible(0.01).snaps_over(5);
        fields.add("for_team", for_team).visible().only_for(FieldAudience::team);
        fields.add("for_owner", for_owner).visible().only_for(FieldAudience::owner);
        fields.add("for_server", for_server);
    }
    static void hit_boxes(HitBoxes& boxes) { boxes.add({"lid", {}, {1, 0.5F, 0.25F}}); }
};

struct Score : Entity {
    static constexpr std::string_view name = "score";
    std::uint16_t points = 0;

    void describe(Fields& fields) const {
        Entity::describe(fields);
        fields.add("points", points).visible();
    }
};

struct Soldier : CharacterState {
    std::int16_t health = 100;
    std::uint16_t kills = 0;
    bool is_ghost = false;
    Projectiles<Rocket, 4> rockets;
    Projectiles<Grenade, 1> grenades;

    void describe(Fields& fields) const {
        CharacterState::describe(fields);
        fields.add("health", health).visible().only_for(FieldAudience::team);
        fields.add("kills", kills).kept_on_respawn();
        fields.add("is_ghost", is_ghost).visible();
        fields.add("rockets", rockets);
        fields.add("grenades", grenades);
    }
};

inline constexpr Buttons grenade_button = button::game(0);

struct Skirmish : Character {
    using State = Soldier;
    using Types = GameTypes<Rocket, Grenade, Damage, Note, Crate, Score>;
    static constexpr std::string_view name = "skirmish";

    static void step(State& state, const Input& input, const Profile& profile, Step& step) {
        const Buttons presses = state.presses(input);
        state.rockets.fly(profile, step, [&](const Rocket& ended) {
            if (length(state.position - ended.position) < 3) {
                impulse(state, {0, 14, 0});
            }
        });
        state.grenades.fly(profile, step, [](const Grenade&) {});
        Character::step(state, input, profile, step);
        const Vec3 aim = direction(input.yaw(), input.pitch());
        if ((presses & button::fire) != 0) {
            (void)state.rockets.launch({{eye(state, profile), aim * 30}, 7}, step);
        }
        if ((presses & grenade_button) != 0) {
            (void)state.grenades.launch({{eye(state, profile), aim * 12}}, step);
        }
    }
    static void apply(State& state, const Damage& damage, const Profile&, Step&) {
        state.health = static_cast<std::int16_t>(state.health - damage.amount);
        impulse(state, damage.push);
    }
    static Presence presence(const State& state) { return {!state.is_ghost, !state.is_ghost}; }
    static void hit_boxes(const State&, const Profile&, HitBoxes& boxes) {
        boxes.add_sphere("head", {0, 1.6F, 0}, 0.2F);
        boxes.add_capsule("body", {}, 0.4F, 1.4F);
    }
};

inline Crate crate_at(Position place) {
    Crate crate;
    crate.position = place;
    return crate;
}

/// Looks one way, and presses buttons on one tick of every so many.
inline auto pressing(Buttons buttons, TickCount period, float yaw = 0, float pitch = 0) {
    return [=](Tick tick) {
        CharacterInput input;
        input.set_view(yaw, pitch);
        input.buttons = tick.number % period == 0 ? buttons : Buttons{0};
        return input;
    };
}

/// Passes everything on, and lets a test see or hold back the unreliable packets.
class Tap final : public ForwardingTransport {
public:
    using ForwardingTransport::ForwardingTransport;

    /// Returns whether the client gets the snapshot.
    std::function<bool(Bytes)> on_snapshot = [](Bytes) { return true; };
    /// May change a packet of inputs.
    std::function<Bytes(Bytes)> on_inputs = [](Bytes packet) { return packet; };

    void send(PeerId peer, Delivery delivery, Bytes packet) override {
        ForwardingTransport::send(peer, delivery,
                                  delivery == Delivery::unreliable ? on_inputs(packet) : packet);
    }

private:
    void received(PeerId peer, Delivery delivery, Bytes packet) override {
        if (delivery == Delivery::reliable || on_snapshot(packet)) {
            ForwardingTransport::received(peer, delivery, packet);
        }
    }
};

} // namespace surefoot::test
