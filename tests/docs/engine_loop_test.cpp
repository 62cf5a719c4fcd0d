// The code of docs/engine-loop.md, in a game on a simulated clock.

#include "harness/catch.hpp"

#include <surefoot/character.hpp>
#include <surefoot/client.hpp>
#include <surefoot/controls.hpp>
#include <surefoot/link.hpp>
#include <surefoot/server.hpp>

#include <map>

using namespace std::chrono_literals;
using namespace surefoot;

namespace {

/// A floor, with a lift that waits to be started.
std::shared_ptr<const Level> level_with_a_lift() {
    LevelData data;
    add_box(data.triangles, {{-200, -1, -200}, {200, 0, 200}});
    data.spawns = {{{0, 0, 0}}};
    Platform lift{.name = "lift", .keyframes = {{0, {20, 0, 0}}, {1, {20, 5, 0}}}, .loops = false};
    add_box(lift.triangles, {{-2, -1, -2}, {2, 0, 2}});
    data.platforms.push_back(lift);
    return std::make_shared<const Level>(std::move(data));
}

/// A server, and a client in an engine that notes what it is asked to draw.
struct Engine {
    SimulatedNetwork network;
    Server<Character> server{network.server(), level_with_a_lift()};
    Client<Character> client{network.add_client({.rtt_ms = 100})};
    Controls controls;
    Time now{};

    Position camera;
    std::map<std::string, Position> players;
    std::map<std::size_t, Pose> platforms;

    Engine() {
        controls.capture();
        play(2s);
    }

    void place_camera(Position eye, float /*yaw*/, float /*pitch*/) { camera = eye; }
    void draw_player(std::string_view name, const CharacterState& state, Capsule /*shape*/) {
        players[std::string(name)] = state.position;
    }
    void draw_platform(std::size_t index, const Pose& pose) { platforms[index] = pose; }

    void draw() {
        place_camera(Character::eye(client.drawn(), client.profile()), controls.yaw(),
                     controls.pitch());
        for (const Remote<CharacterState>& other : client.remotes()) {
            draw_player(client.name(other.id), other.state, other.shape);
        }
        const World& world = *client.world();
        for (std::size_t i = 0; i < world.level().data().platforms.size(); ++i) {
            draw_platform(i, world.platform_pose(static_cast<PlatformId>(i), client.sight().own));
        }
    }

    void frame(Time frame_time) {
        controls.advance(frame_time);
        client.update(now, [&](Tick) { return controls.next_input(); });
        if (client.phase() == ClientPhase::playing) {
            draw();
        }
    }

    void play(Time span) {
        for (const Time end = now + span; now < end; now += 7ms) {
            server.update(now);
            frame(7ms);
        }
    }

    void hold(std::string_view control, bool down = true) {
        controls.set_control(find_control(control).value_or(Control{}), down);
    }
};

} // namespace

TEST_CASE_METHOD(Engine, "an engine's camera follows the keys, and a tap plays one sound") {
    int jump_sounds = 0;
    const auto play_jump_sound = [&] { ++jump_sounds; };
    client.on_event = [&](const ClientEvent& event) {
        if (event.kind == EventKind::jumped && !event.cancelled) {
            play_jump_sound();
        }
    };
    hold("w");
    hold("space");
    hold("space", false);
    play(2s);
    CHECK(camera.z < -15);
    CHECK(camera.y == Approx(1.6).margin(0.01));
    CHECK(jump_sounds == 1);
}

TEST_CASE_METHOD(Engine, "a rule on confirmed ticks respawns a player who lands too hard") {
    server.on_confirmed = [&](const ConfirmedTick& tick, const auto&, const auto&) {
        for (const Event& event : tick.events) {
            if (event.kind == EventKind::landed && event.amount > 30) {
                server.respawn(tick.player);
            }
        }
    };
    server.teleport(client.id(), {{50, 5, 0}});
    play(3s);
    CHECK(camera.x == Approx(50));
    server.teleport(client.id(), {{50, 30, 0}});
    play(3s);
    CHECK(camera.x == Approx(0).margin(0.01));
}

TEST_CASE_METHOD(Engine, "a message starts a lift, which the client draws") {
    server.on_message = [&](PlayerId /*sender*/, Bytes message, const Sight& /*sight*/) {
        if (message.size() == 1 && message[0] == std::byte{'L'}) {
            server.start_platform(server.world().level().find_platform("lift"));
        }
    };
    const std::array call_lift{std::byte{'L'}};
    client.send(call_lift);

    play(2s);
    CHECK(platforms.at(0).position.y == Approx(5));
}

TEST_CASE_METHOD(Engine, "a five-second speed buff costs no correction") {
    const PlayerId player = client.id();
    hold("w");

    CharacterProfile hasted = server.profile();
    hasted.walk.speed *= 1.5F;
    server.set_profile(player, hasted, 500ms);
    server.reset_profile(player, 5500ms);

    play(3s);
    CHECK(client.predicted().velocity.z == Approx(-15));
    play(3s);
    CHECK(client.predicted().velocity.z == Approx(-10));
    CHECK(client.stats().corrections == 0);
}

TEST_CASE_METHOD(Engine, "a guard that the server drives walks to its post") {
    const Position post{-30, 0, 10};

    const PlayerId guard = server.add_character("guard", Spawn{{-10, 0, 0}});
    server.on_tick = [&](Tick) {
        const Vec3 way = post - server.state(guard).position;
        CharacterInput input;
        input.set_view(yaw_of(way));
        input.set_move(0, length(way) > 1 ? 1 : 0);
        server.drive(guard, input);
    };

    play(5s);
    CHECK(length(players.at("guard") - post) < 1);
}

TEST_CASE_METHOD(Engine, "a change of level keeps the player") {
    const PlayerId player = client.id();

    server.change_level(load_level("arena"));

    play(3s);
    CHECK(client.id() == player);
    REQUIRE(client.phase() == ClientPhase::playing);
    CHECK(client.world()->level().hash() == load_level("arena")->hash());
}
