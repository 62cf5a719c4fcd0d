#include "hovercraft.hpp"

#include <surefoot/lab.hpp>

#include <iostream>

using namespace surefoot;

namespace {

int failures = 0;

void expect(bool holds, std::string_view claim) {
    std::cout << (holds ? "ok      " : "FAILED  ") << claim << '\n';
    failures += holds ? 0 : 1;
}

/// A step is a plain function, so a test of how the craft feels needs no server.
void the_craft_hovers_and_skids() {
    const auto profile = prepared(HovercraftProfile{});
    const World world(load_level("flat"), profile.tick_rate);
    HovercraftState state = spawn_state<Hovercraft>({}, profile, world);
    Tick tick;
    const auto hold = [&](const HovercraftInput& input, int seconds) {
        for (const Tick end = tick + seconds * profile.tick_rate; tick < end;) {
            Step step(world, ++tick);
            Hovercraft::step(state, input, profile, step);
        }
    };
    hold({}, 5);
    expect(std::abs(state.position.y - 0.5) < 0.01, "at rest it floats half a metre up");
    hold({.throttle = 100}, 10);
    expect(std::abs(state.velocity.z + 17.5F) < 0.1F, "drag holds it at 17.5 m/s");
    hold({.throttle = 127}, 5);
    expect(std::abs(state.velocity.z + 17.5F) < 0.1F, "a throttle beyond full is no faster");
    hold({.rudder = 75}, 1);
    expect(std::abs(state.heading - 90) < 0.1F && state.velocity.z < -5, "it skids as it turns");
}

HovercraftInput weaving_bot(const BotTurn& turn, const HovercraftState& state) {
    const bool goes_left = (turn.tick.number / 100 + turn.bot) % 3 != 0;
    return {.throttle = 100,
            .rudder = static_cast<std::int8_t>(goes_left ? 60 : -80),
            .boost = state.recharge == 0};
}

void a_race_meets_its_limits(const std::string& scenario_file) {
    int boosts = 0;
    Lab<Hovercraft> lab;
    lab.bot = weaving_bot;
    lab.prepare_client = [&](int /*bot*/, ClientCore& client) {
        client.on_event = [&](const ClientEvent& event) {
            boosts += event.kind == Hovercraft::boosted ? 1 : 0;
        };
    };
    const Report report = lab.simulate(load_scenario(scenario_file));
    std::cout << to_string(report);
    expect(boosts > 60, "the bots boost");
    expect(report.misses.empty(), "the race meets the scenario's limits");
    expect(!lab.find_nondeterminism(), "the step is deterministic");
}

/// The usual mistake: the step remembers something that `describe` does not list.
struct Forgetful : Hovercraft {
    struct State : HovercraftState {
        float engine_heat = 0;
    };

    static void step(State& state, const Input& input, const Profile& profile, Step& step) {
        state.engine_heat += profile.dt;
        state.velocity = state.velocity / (1 + state.engine_heat / 1000);
        Hovercraft::step(state, input, profile, step);
    }
};

void the_lab_finds_a_forgotten_field() {
    Lab<Forgetful> lab;
    lab.bot = weaving_bot;
    const std::optional<Nondeterminism> finding = lab.find_nondeterminism();
    expect(finding && finding->cause == Nondeterminism::Cause::undeclared_state,
           finding ? to_string(*finding) : "the lab finds a forgotten field");
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: hovercraft_test SCENARIO\n";
        return 2;
    }
    the_craft_hovers_and_skids();
    a_race_meets_its_limits(argv[1]);
    the_lab_finds_a_forgotten_field();
    return failures == 0 ? 0 : 1;
}
