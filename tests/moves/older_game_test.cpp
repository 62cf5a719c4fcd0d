// A game from before the character could sprint or slide, which has those words for itself and has
// used all the room that there was.

#include "harness/catch.hpp"

#include <surefoot/character.hpp>

using namespace surefoot;

namespace {

enum class Stance : std::uint8_t { upright, prone };

/// The first release's character took 116 of a state's 640 bytes, and 8 of its 48 visible numbers.
struct OlderState : CharacterState {
    Stance stance = Stance::upright;
    std::uint8_t moves = 0;
    std::array<float, 39> shown{};
    std::array<std::uint8_t, 640 - 116 - 2 - 39 * 4> hidden{};

    void describe(Fields& fields) const {
        CharacterState::describe(fields);
        fields.add("stance", stance).visible();
        fields.add("moves.air_jumps", moves);
        for (std::size_t index = 0; index < shown.size(); ++index) {
            fields.add("shown" + std::to_string(index), shown[index]).visible(1);
        }
        for (std::size_t index = 0; index < hidden.size(); ++index) {
            fields.add("hidden" + std::to_string(index), hidden[index]);
        }
    }
};

struct OlderProfile : CharacterProfile {
    struct {
        float speed = 12;
    } sprint;
    int air_jumps = 0;

    void describe(Keys& keys) const {
        CharacterProfile::describe(keys);
        keys.add("sprint.speed", sprint.speed, 0, 100);
        keys.add("jump.air_count", air_jumps, 0, 9);
    }
};

float slide(float speed) { return speed; }

struct Older : Character {
    using State = OlderState;
    using Profile = OlderProfile;

    static void step(State& state, const Input& input, const Profile& profile, Step& step) {
        CharacterProfile now = profile;
        if ((input.buttons & button::game(7)) != 0) {
            now.walk.speed = slide(profile.sprint.speed);
        }
        Character::step(state, input, now, step);
    }
};

} // namespace

TEST_CASE("an older game that has filled its state still fits") {
    CHECK_NOTHROW(game_info<Older>().check());
    const ValueInfo& info = game_info<Older>().state;
    OlderState state;
    state.stance = Stance::prone;
    CHECK(info.find("stance")->read(&state) == 1);
    CHECK(info.find("character.stance")->read(&state) == 0);
}

TEST_CASE("an older game's keys keep its own meaning, and turn on none of the character's moves") {
    const auto profile = with_keys(OlderProfile{}, {"sprint.speed=15", "jump.air_count=2"});
    const World world(load_level("flat"), 60);
    auto state = spawn_state<Older>({}, profile, world);
    CharacterInput input;
    input.set_move(0, 1);
    const auto [buttons, speed] =
        GENERATE(table<Buttons, float>({{button::game(7), 15}, {button::sprint, 10}}));
    for (Tick tick{1}; tick.number < 40; ++tick) {
        input.buttons = static_cast<Buttons>(buttons | (tick.number % 2 == 0 ? button::jump : 0));
        Step step(world, tick);
        Older::step(state, input, profile, step);
        for (const Event& event : step.events()) {
            CHECK(event.kind == EventKind::jumped);
        }
    }
    CHECK(state.velocity.z == Approx(-speed));
    CHECK(with_keys(profile, {"character.sprint.speed=9"}).CharacterProfile::sprint.speed == 9);
}
