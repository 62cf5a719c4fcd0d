#pragma once

// Capture the flag: what the server and its clients both know.

#include <surefoot/character.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace flags {

using namespace surefoot;

inline constexpr TeamId red{0};
inline constexpr TeamId blue{1};
constexpr std::size_t index_of(TeamId team) { return team == red ? 0 : 1; }
constexpr const char* name_of(TeamId team) { return team == red ? "red" : "blue"; }

inline constexpr Buttons rocket_button = button::game(0);
inline constexpr EventKind rifle_fired = game_event(0); // with the aim
inline constexpr EventKind rocket_fired = game_event(1);
inline constexpr EventKind rocket_jumped = game_event(2);

inline constexpr int full_health = 100;
inline constexpr int most_rockets = 8;
inline constexpr Vec3 up{0, 1, 0};

struct Settings : CharacterProfile {
    struct {
        int damage = 18;
        int head_damage = 45;
        Duration reload{0.4F};
    } rifle;
    struct {
        float speed = 28;
        float radius = 4; // of the blast, whose damage and push fade to nothing there
        int damage = 75;
        float push = 14;
        Duration reload{0.8F};
    } rocket;
    Duration respawn_time{3};

    Settings();
    void describe(Keys& keys) const;
};

struct Rocket : Projectile {
    static constexpr std::string_view name = "rocket";
    static Ballistics ballistics(const Settings& /*settings*/) { return {.fuse = 3}; }
};

struct Soldier : CharacterState {
    TeamId team = TeamId::none;
    bool alive = true;
    int health = full_health;
    int ammunition = most_rockets / 2;
    std::uint16_t wait = 0; // ticks until the next shot, or for the dead until the next life
    Projectiles<Rocket, 4> rockets;

    void describe(Fields& fields) const {
        CharacterState::describe(fields);
        fields.add("team", team).visible().kept_on_respawn();
        fields.add("alive", alive).visible();
        fields.add("health", health).visible().only_for(FieldAudience::team);
        fields.add("ammunition", ammunition);
        fields.add("wait", wait);
        fields.add("rockets", rockets);
    }
};

// Commands: all that the server does to a soldier.
struct Damage {
    static constexpr std::string_view name = "damage";
    int amount = 0;
    Vec3 push{};

    void describe(Fields& fields) const {
        fields.add("amount", amount);
        fields.add("push", push);
    }
};

struct Supplies {
    static constexpr std::string_view name = "supplies";
    int health = 0;
    int rockets = 0;

    void describe(Fields& fields) const {
        fields.add("health", health);
        fields.add("rockets", rockets);
    }
};

// Entities. Their times are in seconds.
struct Flag : PlacedEntity {
    static constexpr std::string_view name = "flag";
    Position home;
    int returns_in = 0; // above 0 while it lies where it was dropped

    [[nodiscard]] bool at_home() const { return carrier == PlayerId::none && returns_in == 0; }
    void describe(Fields& fields) const {
        PlacedEntity::describe(fields);
        fields.add("home", home).visible(0.01);
        fields.add("returns_in", returns_in).visible();
    }
};

struct Pack : PlacedEntity {
    static constexpr std::string_view name = "pack";
    Supplies holds;
    int returns_in = 0; // 0 while it can be taken

    void describe(Fields& fields) const {
        PlacedEntity::describe(fields);
        fields.add("holds", holds).visible();
        fields.add("returns_in", returns_in).visible();
    }
};

struct Crate : PlacedEntity {
    static constexpr std::string_view name = "crate";
    static constexpr Vec3 half_size{0.55F, 0.55F, 0.55F};

    void hit_boxes(HitBoxes& boxes) const { boxes.add({name, {}, half_size}); }
};

struct Score : Entity {
    static constexpr std::string_view name = "score";
    std::array<int, 2> captures{};
    int time_left = 300; // of the round, or of the break after it
    bool over = false;

    void describe(Fields& fields) const {
        Entity::describe(fields);
        fields.add("captures", captures).visible();
        fields.add("time_left", time_left).visible();
        fields.add("over", over).visible();
    }
};

// Two events, and a message that tells a shooter of a hit.
struct Tracer {
    static constexpr std::string_view name = "tracer";
    Position end;

    void describe(Fields& fields) const { fields.add("end", end); }
};

struct News {
    static constexpr std::string_view name = "news";
    enum class Kind : std::uint8_t { killed, fell, took, returned, captured };
    Kind kind{};
    PlayerId player = PlayerId::none;
    TeamId team = TeamId::none; // that player's
    PlayerId victim = PlayerId::none;

    void describe(Fields& fields) const {
        fields.add("kind", kind);
        fields.add("player", player);
        fields.add("team", team);
        fields.add("victim", victim);
    }
};

struct HitMarker {
    static constexpr std::string_view name = "hit";
    int damage = 0;

    void describe(Fields& fields) const { fields.add("damage", damage); }
};

struct Flags : Character {
    using State = Soldier;
    using Profile = Settings;
    using Types =
        GameTypes<Rocket, Damage, Supplies, Flag, Pack, Crate, Score, Tracer, News, HitMarker>;

    static constexpr std::string_view name = "flags";
    static constexpr std::uint32_t version = Character::version * 1000 + 1;

    static void step(Soldier& soldier, const Input& input, const Settings& settings, Step& step);
    static void apply(Soldier& soldier, const Damage& damage, const Settings& settings, Step& step);
    static void apply(Soldier& soldier, const Supplies& supplies, const Settings&, Step&);
    static Presence presence(const Soldier& soldier) { return {soldier.alive, soldier.alive}; }
    static void hit_boxes(const Soldier& soldier, const Settings& settings, HitBoxes& boxes);
};

/// What a blast does to a body whose nearest point is `distance` away, and whose middle is `away`.
Damage blast_damage(float distance, Vec3 away, const Settings& settings);

} // namespace flags
