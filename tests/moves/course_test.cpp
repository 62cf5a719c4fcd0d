#include "audit/masher.hpp"
#include "harness/catch.hpp"

#include <surefoot/lab.hpp>

#include <iostream>
#include <map>

using namespace surefoot;

namespace {

const std::map<std::string, EventKind> new_moves{
    {"sprint", EventKind::sprint_began},     {"slide", EventKind::slide_began},
    {"air jump", EventKind::air_jumped},     {"cut jump", EventKind::jump_cut},
    {"wall run", EventKind::wall_run_began}, {"mantle", EventKind::mantled},
    {"ladder", EventKind::ladder_grabbed},   {"swim", EventKind::entered_water},
    {"teleporter", EventKind::teleported},   {"kill volume", EventKind::respawned}};

/// Mashes buttons, and runs at one volume of the level after another, so that it meets them all.
class Tourist {
public:
    Tourist(const Level& level, int index)
        : sights_(level.data().volumes), masher_(1, static_cast<std::uint64_t>(index)),
          index_(index) {}

    CharacterInput next(Tick tick, const CharacterState& state) {
        constexpr std::int64_t visit = 480;
        constexpr std::int64_t walk_there = 330;
        CharacterInput input = masher_.next();
        if (tick.number % visit < walk_there) {
            const auto sight = static_cast<std::size_t>(tick.number / visit + index_);
            const Bounds& box = sights_[sight % sights_.size()].box;
            input.set_move(0, 1);
            input.set_view(yaw_of(Position{} + (box.min + box.max) / 2 - state.position));
        }
        return input;
    }

private:
    std::span<const LevelVolume> sights_;
    detail::Masher masher_;
    int index_;
};

/// How often the server confirmed each kind of event.
std::map<EventKind, int> play_course(const std::string& profile, double seconds) {
    const Scenario scenario{
        .players = 16, .seconds = seconds, .link = {.rtt_ms = 150, .loss_percent = 10}};
    Lab<Character> lab;
    lab.level = load_level("course");
    lab.profile = character_profile(profile);
    std::vector<Tourist> tourists;
    tourists.reserve(static_cast<std::size_t>(scenario.players));
    for (int index = 0; index < scenario.players; ++index) {
        tourists.emplace_back(*lab.level, index);
    }
    lab.bot = [&](const BotTurn& turn, const CharacterState& state) {
        return tourists.at(static_cast<std::size_t>(turn.bot)).next(turn.tick, state);
    };
    std::map<EventKind, int> counts;
    lab.rules = [&](Server<Character>& server) {
        server.on_confirmed = [&](const ConfirmedTick& tick, const auto&, const auto&) {
            for (const Event& event : tick.events) {
                ++counts[event.kind];
            }
        };
    };
    const Report report = lab.simulate(scenario);
    INFO(to_string(report));
    CHECK(report.players == 16);
    CHECK(report.corrections == 0);
    return counts;
}

} // namespace

TEST_CASE("sixteen bots use every move on the course at 150 ms and 10% loss, uncorrected") {
    auto counts = play_course("parkour", 40);
    for (const auto& [move, kind] : new_moves) {
        INFO(move);
        CHECK(counts[kind] > 0);
    }
}

TEST_CASE("sixteen bots do so for ten minutes", "[.long]") {
    for (const std::string profile : {"parkour", "quake"}) {
        auto counts = play_course(profile, 600);
        for (const auto& [move, kind] : new_moves) {
            std::cout << profile << ", " << move << ": " << counts[kind] << '\n';
        }
    }
}
