#pragma once

// What the window would show, with the real client and server on a simulated clock.

#include "harness/catch.hpp"
#include "harness/process.hpp"
#include "model/composer.hpp"
#include "model/live_game.hpp"
#include "model/settings.hpp"

#include <surefoot/character_presenter.hpp>
#include <surefoot/link.hpp>
#include <surefoot/server.hpp>

#include <algorithm>

namespace surefoot::window {

inline Control named(const char* name) { return find_control(name).value(); }

/// A window at a frame rate. `Host` is a server, which wakes every millisecond.
template <class Host> struct Seat {
    Seat(const ProgramInfo& program, PresenterCore& presenter, Host& in_host, Transport& transport,
         int frame_rate, bool spectates = false)
        : host(in_host), frame_time(from_seconds(1.0 / frame_rate)),
          game(program, presenter, transport, {.name = "ada", .spectator = spectates}, controls),
          composer(program, presenter, {}) {
        controls.settings = default_settings(intents_of(program)).controls;
        controls.capture();
    }

    void frame() {
        now += frame_time;
        for (; server_time <= now; server_time += std::chrono::milliseconds(1)) {
            host.update(server_time);
        }
        game.update(now, composer.camera_mode);
        list = composer.compose(game.take_frame(), {.elapsed = frame_time, .ghost = game.ghost()});
    }
    void run(Time span) {
        for (const Time end = now + span; now < end;) {
            frame();
        }
    }
    void tap(const char* control) {
        controls.set_control(named(control), true);
        controls.set_control(named(control), false);
    }
    [[nodiscard]] Position feet() const { return game.frame().players.at(0).figure.feet; }
    /// The bytes of a recording of the next span of play.
    std::string record(Time span) {
        std::string bytes;
        host.record([&bytes](Bytes piece) {
            bytes.append(reinterpret_cast<const char*>(piece.data()), piece.size());
        });
        run(span);
        host.record({});
        return bytes;
    }

    Host& host;
    Time frame_time;
    Time now{};
    Time server_time{};
    Controls controls;
    LiveGame game;
    Composer composer;
    DrawList list;
};

template <class Game, class GamePresenter> struct Parts {
    Parts(Program<Game> in_program, std::shared_ptr<const Level> level,
          const typename Game::Profile& profile)
        : program(std::move(in_program)), server(network.server(), std::move(level), profile) {}

    Program<Game> program;
    GamePresenter presenter;
    SimulatedNetwork network;
    Server<Game> server;
};

/// A player who has joined a game.
template <class Game = Character, class GamePresenter = detail::DefaultPresenter<Game>>
struct Table : Parts<Game, GamePresenter>, Seat<Server<Game>> {
    explicit Table(int frame_rate, const Link& link = {80, 10, 2},
                   const typename Game::Profile& profile = {},
                   std::shared_ptr<const Level> level = load_level("flat"),
                   Program<Game> with_program = Program<Game>())
        : Parts<Game, GamePresenter>(std::move(with_program), std::move(level), profile),
          Seat<Server<Game>>(this->program, this->presenter, this->server,
                             this->network.add_client(link), frame_rate) {
        this->run(std::chrono::seconds(3));
        REQUIRE(this->game.frame().own() != nullptr);
    }
};

inline std::shared_ptr<const Level> room(float half_width, float height, float spawn_yaw = 0) {
    LevelData data;
    add_box(data.triangles, {{-half_width, 0, -half_width}, {half_width, height, half_width}});
    data.spawns = {{{0, 0, 0}, spawn_yaw}};
    return std::make_shared<Level>(data);
}

/// The sprites of a shape and a colour, however faded.
inline std::vector<Sprite> sprites_of(const DrawList& list, SpriteShape shape, Colour colour) {
    std::vector<Sprite> found = list.sprites;
    std::erase_if(found, [&](const Sprite& one) {
        return one.shape != shape || one.colour.faded(0) != colour.faded(0);
    });
    return found;
}

inline std::vector<Solid> solids_of(const DrawList& list, Finish finish) {
    std::vector<Solid> found = list.solids;
    std::erase_if(found, [finish](const Solid& one) { return one.finish != finish; });
    return found;
}

/// The HUD's texts, from the lowest to the topmost.
inline std::vector<std::string> texts_of(const DrawList& list) {
    std::vector<std::string> texts;
    for (const HudItem& item : list.hud) {
        if (const auto* text = std::get_if<HudText>(&item)) {
            texts.push_back(text->text);
        }
    }
    return texts;
}

} // namespace surefoot::window
