#include "game/declared_names.hpp"
#include "game/projectile_slots.hpp"
#include "game/spawn.hpp"

#include <algorithm>

namespace surefoot {
namespace {

struct Blank {
    struct Input {
        void describe(Fields& /*fields*/) const {}
    };
    using State = Body;
    using Profile = Tuning;
    static constexpr std::string_view name{};
    static constexpr std::uint32_t version = 0;

    static void step(State& /*state*/, const Input& /*input*/, const Profile& /*profile*/,
                     Step& /*step*/) {}
    static Capsule shape(const State& /*state*/, const Profile& /*profile*/) { return {}; }
};

void require(bool holds, const std::string& otherwise) {
    if (!holds) {
        throw BadInput(otherwise);
    }
}

void check_field(const FieldInfo& field, const ValueInfo& value, const std::string& what) {
    const std::string subject = "field '" + field.name + "' of the game's " + what;
    require(field.offset + detail::byte_width(field.type) <= value.defaults.size(),
            subject + " lies outside it");
    require(std::isfinite(field.read(value.defaults.data())),
            subject + " has a default that is not finite");
    require(field.snaps_over >= 0 && field.precision > 0 &&
                (field.blend != Blend::angle || field.precision <= 180),
            subject + " has a precision out of range");
    require(!field.buttons || !detail::is_floating(field.type),
            subject + " cannot hold buttons: it is not an integer");
}

void check_value(const ValueInfo& value, const std::string& what, std::size_t max_game_bytes,
                 std::size_t max_bytes) {
    std::size_t bytes = 0;
    std::size_t game_bytes = 0;
    for (const FieldInfo& field : value.fields) {
        check_field(field, value, what);
        bytes += detail::byte_width(field.type);
        game_bytes += field.built_in ? 0 : detail::byte_width(field.type);
    }
    require(game_bytes <= max_game_bytes && bytes <= max_bytes,
            "the game's " + what + " has " +
                std::to_string(game_bytes > max_game_bytes ? game_bytes : bytes) +
                " bytes of fields, and the limit is " + std::to_string(max_game_bytes));
}

void check_visible(const ValueInfo& state) {
    const auto blended = std::ranges::find_if(state.fields, [](const FieldInfo& field) {
        return field.visible && field.blend != Blend::hold;
    });
    const auto is_held = [&state](std::string_view name) {
        const FieldInfo* field = state.find(name);
        return field != nullptr && field->visible && field->blend == Blend::hold;
    };
    require(blended != state.fields.end() && blended->name == "position.x" && is_held("platform") &&
                is_held("teleports"),
            "the game's state must call its base's describe before adding fields");
    const auto all = std::ranges::count_if(state.fields, &FieldInfo::visible);
    const auto own = std::ranges::count_if(
        state.fields, [](const FieldInfo& field) { return field.visible && !field.built_in; });
    require(static_cast<std::size_t>(own) <= detail::max_game_visible_fields &&
                static_cast<std::size_t>(all) <= detail::max_visible_fields,
            "the game's state has more than " + std::to_string(detail::max_game_visible_fields) +
                " visible fields");
}

/// Whether a value has a base's fields first, and at the base's own offsets.
template <class Base> bool starts_with(const ValueInfo& value) {
    const ValueInfo& base = value_info<Base>();
    return value.fields.size() >= base.fields.size() && value.defaults.size() >= sizeof(Base) &&
           std::equal(base.fields.begin(), base.fields.end(), value.fields.begin(),
                      [](const FieldInfo& a, const FieldInfo& b) {
                          return a.name == b.name && a.offset == b.offset;
                      });
}

void check_type(const GameInfo& game, const GameTypeInfo& type) {
    using Kind = GameTypeInfo::Kind;
    const std::string what = "type '" + type.name + "'";
    const std::size_t max_bytes = type.apply || type.kind == Kind::projectile
                                      ? detail::max_command_bytes
                                      : detail::max_value_bytes;
    require(detail::find_named(game.types, type.name) == &type, "the game has two of " + what);
    check_value(type.value, what, max_bytes, max_bytes);
    require(!type.value.defaults.empty() && type.value.defaults.size() <= detail::max_value_size,
            "the game's " + what + " must take from 1 to " +
                std::to_string(detail::max_value_size) + " bytes");
    require((type.kind != Kind::entity || starts_with<Entity>(type.value)) &&
                (type.kind != Kind::placed_entity || starts_with<PlacedEntity>(type.value)) &&
                (type.kind != Kind::projectile || starts_with<Projectile>(type.value)),
            "the game's " + what +
                " must have its base first, and call that base's describe first");
    require(type.kind != Kind::projectile || type.ballistics,
            "the game's " + what + " has no ballistics");
    require(static_cast<std::size_t>(std::ranges::count_if(
                type.value.fields, &FieldInfo::visible)) <= detail::max_visible_fields,
            "the game's " + what + " has more than " + std::to_string(detail::max_visible_fields) +
                " visible fields");
}

} // namespace

const GameTypeInfo& GameInfo::type(GameTypeId id) const {
    const auto index = static_cast<std::size_t>(id);
    if (index >= types.size()) {
        throw BadInput("the game has no type number " + std::to_string(index));
    }
    return types[index];
}

GameInfo blank_game(std::string name, std::uint32_t version) {
    GameInfo game = game_info<Blank>();
    game.name = std::move(name);
    game.version = version;
    game.step = nullptr;
    return game;
}

void GameInfo::spawn(void* into_state, const Spawn& at, const void* with_profile,
                     Step& in_step) const {
    detail::spawn_afresh(*this, into_state, at, with_profile, in_step, [] {});
}

void GameInfo::check() const {
    require(step != nullptr, "the game has no step");
    require(shape && push_speed && impulse && place && profile.derive,
            "the game's shape, push_speed, impulse, place and derive must all be set");
    check_value(input, "input", detail::max_input_bytes, detail::max_input_bytes);
    check_value(state, "state", detail::max_game_state_bytes, detail::max_state_bytes);
    check_visible(state);
    require(types.size() <= detail::max_game_types,
            "the game has more than " + std::to_string(detail::max_game_types) + " types");
    for (const GameTypeInfo& each : types) {
        check_type(*this, each);
    }
    (void)detail::projectile_slots(*this);
}

} // namespace surefoot
