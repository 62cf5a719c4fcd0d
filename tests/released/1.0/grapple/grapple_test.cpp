#include "knockback.hpp"

#include <surefoot/lab.hpp>
#include <surefoot/recording.hpp>

#include <iostream>
#include <sstream>

using namespace std::chrono_literals;
using namespace surefoot;

namespace {

int failures = 0;

void expect(bool holds, std::string_view claim) {
    std::cout << (holds ? "ok      " : "FAILED  ") << claim << '\n';
    failures += holds ? 0 : 1;
}

/// Wanders, looks up, and holds the hook for one second in two.
CharacterInput grappling_bot(const BotTurn& turn, const GrappleState& /*state*/) {
    CharacterInput input = turn.wander;
    input.set_view(input.yaw(), 15);
    if ((turn.tick.number + 15 * turn.bot) % 120 < 60) {
        input.buttons |= hook_button;
    }
    return input;
}

void grappling_is_predicted_on_a_bad_link() {
    int hooks = 0;
    int ticks_on_a_rope = 0;
    Lab<Grapple> lab;
    lab.bot = grappling_bot;
    lab.rules = [&](Server<Grapple>& server) {
        server.on_confirmed = [&](const ConfirmedTick& tick, const auto&, const auto& state) {
            for (const Event& event : tick.events) {
                hooks += event.kind == hooked ? 1 : 0;
            }
            ticks_on_a_rope += state.roped ? 1 : 0;
        };
    };
    const Report report =
        lab.simulate({.players = 8,
                      .seconds = 60,
                      .link = {.rtt_ms = 150, .jitter_ms = 20, .loss_percent = 10}});
    std::cout << hooks << " hooks, " << ticks_on_a_rope << " ticks on a rope, "
              << report.corrections << " corrections\n";
    expect(hooks > 100 && ticks_on_a_rope > 2000, "the bots grapple");
    expect(report.players == 8 && report.corrections == 0, "nobody is corrected");
    expect(!lab.find_nondeterminism(), "the step is deterministic");
}

void a_recording_with_ropes_and_knockback_verifies() {
    auto file = std::make_unique<std::stringstream>();
    Lab<Grapple> lab;
    lab.bot = [](const BotTurn& turn, const GrappleState& state) {
        CharacterInput input = grappling_bot(turn, state);
        if (turn.tick.number % 6 == 0) {
            input.buttons |= button::fire;
        }
        return input;
    };
    lab.rules = [&](Server<Grapple>& server) {
        add_knockback(server);
        server.record([&](Bytes piece) {
            file->write(reinterpret_cast<const char*>(piece.data()), std::ssize(piece));
        });
    };
    const Report report = lab.simulate({.players = 16, .seconds = 20, .link = {.rtt_ms = 150}});
    expect(report.corrections_server_action > 0, "shots land in the recorded game");

    Recording<Grapple> recording(std::move(file));
    const Verification result = recording.verify();
    expect(result.player_ticks > 15'000 && !result.mismatch, "the recording verifies");
    bool roped = false;
    recording.for_each_tick(
        PlayerId{0}, [&](Tick, const auto&, const auto& state) { roped = roped || state.roped; });
    expect(roped, "the recording holds the rope");
}

/// A floor with a wall 25 m ahead of the first spawn point, and the second one 5 m behind it.
std::shared_ptr<const Level> yard() {
    LevelData data;
    add_box(data.triangles, {{-50, -1, -50}, {50, 0, 50}});
    add_box(data.triangles, {{-50, 0, -26}, {50, 30, -25}});
    data.spawns = {{{0, 0, 0}}, {{0, 0, 5}}};
    return std::make_shared<const Level>(std::move(data));
}

/// Two players on a simulated link and clock. Both face the wall, with the climber in front.
struct Duel {
    SimulatedNetwork network;
    Server<Grapple> server;
    Client<Grapple> climber{network.add_client({.rtt_ms = 100})};
    Client<Grapple> watcher{network.add_client({.rtt_ms = 150})};
    CharacterInput climber_input;
    CharacterInput watcher_input;
    Time now{};

    explicit Duel(const std::vector<std::string>& keys = {})
        : server(network.server(), yard(), with_keys(GrappleProfile{}, keys)) {
        add_knockback(server);
        play(3s);
    }

    void play(Time span) {
        for (const Time end = now + span; now < end; now += 2ms) {
            server.update(now);
            climber.update(now, climber_input);
            watcher.update(now, watcher_input);
        }
    }
};

void others_see_the_rope() {
    Duel duel;
    int hooks = 0;
    duel.climber.on_event = [&](const ClientEvent& event) {
        hooks += event.kind == hooked ? 1 : 0;
    };
    duel.climber_input.set_view(0, 20);
    duel.climber_input.buttons = hook_button;
    duel.play(20ms);
    expect(hooks == 1, "the hook bites before the server can have heard of it");

    duel.play(700ms);
    const GrappleState seen = duel.watcher.remotes().at(0).state;
    expect(seen.roped && length(seen.anchor - duel.climber.predicted().anchor) < 0.01F,
           "the other player sees the rope, to a centimetre");
    expect(seen.position.y > 1 && seen.position.z < -5, "the rope pulls toward the anchor");

    duel.climber_input.buttons = 0;
    duel.play(500ms);
    expect(!duel.watcher.remotes().at(0).state.roped, "the other player sees it let go");
}

void the_rope_lasts_as_long_as_the_stamina() {
    Duel duel({"grapple.drain=2"});
    duel.climber_input.buttons = hook_button;
    duel.play(450ms);
    expect(duel.climber.predicted().roped, "with the server's drain of 2, it holds for 0.45 s");
    duel.play(100ms);
    expect(!duel.climber.predicted().roped, "and not for 0.55 s");

    duel.climber_input.buttons = 0;
    duel.play(100ms);
    duel.climber_input.buttons = hook_button;
    duel.play(50ms);
    expect(!duel.climber.predicted().roped, "a tired player cannot throw again");
}

void a_shot_knocks_a_player_off_the_rope() {
    Duel duel({"grapple.speed=2", "grapple.drain=0"});
    duel.climber_input.buttons = hook_button;
    duel.play(500ms);
    expect(duel.server.state(duel.climber.id()).roped, "the climber is on a slow rope");

    duel.watcher_input.buttons = button::fire;
    duel.play(300ms);
    const GrappleState& victim = duel.climber.predicted();
    expect(!victim.roped && victim.position.y > 0.3 && victim.velocity.z < -10,
           "a shot cuts the rope and throws them");
    const std::optional<Desync> desync = duel.climber.last_desync();
    expect(desync && desync->cause == DesyncCause::server_action, "the client knows who did it");
    duel.play(2s);
    expect(duel.climber.stats().corrections == 1, "it costs one correction");
}

void a_desync_report_names_our_field() {
    Duel duel;
    duel.server.assign(duel.climber.id(), &GrappleState::stamina, 0);
    duel.play(500ms);
    const std::optional<Desync> desync = duel.climber.last_desync();
    expect(desync && desync->field == "stamina", desync ? to_string(*desync) : "a desync");
}

} // namespace

int main() {
    grappling_is_predicted_on_a_bad_link();
    a_recording_with_ropes_and_knockback_verifies();
    others_see_the_rope();
    the_rope_lasts_as_long_as_the_stamina();
    a_shot_knocks_a_player_off_the_rope();
    a_desync_report_names_our_field();
    return failures == 0 ? 0 : 1;
}
