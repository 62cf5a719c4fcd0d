// A recording, with its checksums made right so that changes reach what is behind them.

#include "harness/game.hpp"
#include "harness/target.hpp"
#include "recording/chunk.hpp"

#include <surefoot/link.hpp>
#include <surefoot/recording.hpp>

#include <sstream>

namespace surefoot::fuzz {
namespace {

using namespace detail;

std::string with_right_checksums(Bytes input) {
    std::string file(reinterpret_cast<const char*>(input.data()), input.size());
    for (std::size_t at = preamble_bytes; at + chunk_prefix_bytes <= file.size();) {
        const auto size = load<std::uint32_t>(file.data(), at);
        const Bytes rest = input.subspan(at + chunk_prefix_bytes);
        if (size > rest.size()) {
            break;
        }
        const std::uint64_t checksum = chunk_checksum(rest.first(size));
        std::memcpy(&file[at + sizeof size], &checksum, sizeof checksum);
        at += chunk_prefix_bytes + size;
    }
    return file;
}

void look_at(Recording<Skirmish>& recording, Tick tick) {
    recording.seek_moment(TickTime(TickTime(tick).ticks + 0.5));
    expect_drawable(recording.entities<Flag>(), recording.projectiles<Grenade>());
    static_cast<void>(recording.entities<Score>());
    for (const PlayerId player : recording.players()) {
        const Position eye = Character::eye(recording.drawn(player), recording.profile(player));
        expect(std::isfinite(eye.x + eye.y + eye.z), "a player who is shown can be drawn");
    }
}

std::shared_ptr<const Level> floor_with_lift() {
    LevelData data;
    add_box(data.triangles, {{-9, -1, -9}, {9, 0, 9}});
    data.spawns = {{{0, 0, 0}}};
    data.platforms = {{"lift", data.triangles, {{0, {0, -1, 0}}, {1, {0, 2, 0}}}, false}};
    return std::make_shared<const Level>(std::move(data));
}

} // namespace

void run(Bytes input) {
    Recording<Skirmish> recording(
        std::make_unique<std::istringstream>(with_right_checksums(input)));
    const RecordingInfo info = recording.info();
    look_at(recording, info.first_tick + 20);
    look_at(recording, info.last_tick);
    look_at(recording, info.last_tick - 10);
    recording.for_each_tick(PlayerId{0}, [](Tick, const CharacterInput&, const CharacterState&) {});
    static_cast<void>(recording.verify());
}

std::vector<std::string> seeds() {
    std::string file;
    SimulatedNetwork network;
    Server<Skirmish> server(network.server(), floor_with_lift());
    add_rules(server);
    server.record([&](Bytes piece) {
        file.append(reinterpret_cast<const char*>(piece.data()), piece.size());
    });
    Time now{};
    const auto play = [&] {
        for (const Tick end = server.tick() + 16; server.tick() < end;) {
            server.update(now += std::chrono::milliseconds(10));
        }
    };
    const PlayerId ada = server.add_character("Ada");
    const PlayerId grace = server.add_character("Grace");
    CharacterInput input;
    input.set_move(0.5F, 1);
    server.drive(ada, input);
    server.start_platform(PlatformId{0}, false, {});
    play();
    server.impulse(ada, {1, 5, 0});
    server.teleport(grace, {{3, 1, 3}});
    server.assign(grace, &CharacterState::wall_jumps, 1);
    server.retune(character_profile("tank"), {});
    play();
    server.change_level(floor_with_lift());
    server.kick(grace, "");
    play();
    server.shut_down();
    return {file};
}

} // namespace surefoot::fuzz
