#pragma once

#include "recording/chunk.hpp"

#include <surefoot/character.hpp>
#include <surefoot/client.hpp>
#include <surefoot/link.hpp>
#include <surefoot/recording.hpp>
#include <surefoot/server.hpp>

#include <map>
#include <sstream>

namespace surefoot::recording_tests {

inline const std::string samples = SUREFOOT_SOURCE_DIR "/tests/recording/samples/";

inline std::shared_ptr<const Level> yard(float half_width) {
    LevelData data;
    add_box(data.triangles, {{-half_width, -1, -half_width}, {half_width, 0, half_width}});
    data.spawns = {{{-2, 0, 0}}, {{2, 0, 0}}, {{0, 0, 2}}};
    Platform lift{"lift", {}, {{0, {0, 0, -20}}, {2, {0, 4, -20}}}, false};
    add_box(lift.triangles, {{-2, 0, -2}, {2, 0.2F, 2}});
    data.platforms.push_back(lift);
    return std::make_shared<const Level>(std::move(data));
}

/// Runs at the middle of the yard, where it meets the others, and jumps now and then.
inline CharacterInput crowding(const CharacterState& state, Tick tick) {
    CharacterInput input;
    input.set_view(0, static_cast<float>(tick.number % 40));
    input.set_move(state.position.x > 0 ? -1 : 1, state.position.z > 0 ? 1 : -1);
    input.buttons = tick.number % 97 < 3 ? button::jump : 0;
    return input;
}

template <class Game> Recording<Game> open(const std::string& bytes) {
    return Recording<Game>(std::make_unique<std::istringstream>(bytes));
}

/// A recorded game on a simulated clock, and what its server confirmed.
template <class Game = Character> struct Match {
    static constexpr bool is_character = std::is_base_of_v<Character, Game>;

    explicit Match(const ServerOptions& options = {})
        : server(network.server(), yard(40), {}, options) {
        server.on_confirmed = [this](const ConfirmedTick& tick, const auto&, const auto& state) {
            confirmed[tick.tick][tick.player] = state_hash<Game>(state);
        };
    }

    void record() {
        server.record([this](Bytes piece) {
            file.append(reinterpret_cast<const char*>(piece.data()), piece.size());
        });
    }
    void add_client(const Link& link) {
        clients.push_back(std::make_unique<Client<Game>>(network.add_client(link)));
    }
    PlayerId add_walker(const std::string& name, float x) {
        const PlayerId walker = server.add_character(name, Spawn{{x, 0, 10}});
        if constexpr (is_character) {
            typename Game::Input input;
            input.set_move(0, 0.1F);
            server.drive(walker, input);
        }
        return walker;
    }
    void play(Time span) {
        for (const Time end = now + span; now < end; now += std::chrono::milliseconds(4)) {
            server.update(now);
            for (const auto& client : clients) {
                client->update(now, [&]([[maybe_unused]] Tick tick) {
                    if constexpr (is_character) {
                        return crowding(client->predicted(), tick);
                    } else {
                        return typename Game::Input{};
                    }
                });
            }
        }
    }
    const std::string& finish() {
        server.record({});
        return file;
    }

    std::string file;
    std::map<Tick, std::map<PlayerId, std::uint64_t>> confirmed;
    SimulatedNetwork network;
    Server<Game> server;
    std::vector<std::unique_ptr<Client<Game>>> clients;
    Time now{};
};

template <class Game = Character> std::string two_walkers(Time span) {
    Match<Game> match;
    match.record();
    match.add_walker("Ada", -5);
    match.add_walker("Grace", 5);
    match.play(span);
    return match.finish();
}

/// Applies `change` to each stretch, and gives every chunk a right checksum again.
inline std::string rewritten(const std::string& file,
                             const std::function<void(detail::Stretch&)>& change) {
    std::string result = file.substr(0, detail::preamble_bytes);
    detail::ChunkEncoder encoder;
    for (std::size_t at = result.size(); at < file.size();) {
        const auto size = detail::load<std::uint32_t>(file.data(), at);
        at += detail::chunk_prefix_bytes;
        auto chunk = detail::decode_chunk(std::as_bytes(std::span(file).subspan(at, size)))
                         .value_or(detail::RecordingEnd{});
        at += size;
        if (auto* stretch = std::get_if<detail::Stretch>(&chunk)) {
            change(*stretch);
        }
        const Bytes bytes = std::visit([&](const auto& any) { return encoder.encode(any); }, chunk);
        result.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    }
    return result;
}

} // namespace surefoot::recording_tests
