#pragma once

// A game's graphical client, with every flag, panel and camera of `surefoot-client`:
//
//     int main(int argc, char** argv) { return surefoot::client_main(argc, argv, my_program()); }

#include <surefoot/character_presenter.hpp>
#include <surefoot/program.hpp>

#include <concepts>
#include <functional>
#include <type_traits>

namespace surefoot {

/// Plays on a server or shows a recording until the window closes, and returns the exit code.
/// Failures become one line on standard error. This form also takes a game that is described at
/// run time.
int raw_client_main(int argc, const char* const* argv, const ProgramInfo& program,
                    PresenterCore& presenter);

/// The same, for a game with a presenter of its own.
template <class Game, class GamePresenter>
requires std::derived_from<std::remove_cvref_t<GamePresenter>, Presenter<Game>>
int client_main(int argc, const char* const* argv, const Program<Game>& program,
                GamePresenter&& presenter) {
    return raw_client_main(argc, argv, program, presenter);
}

/// What a game draws on each frame.
template <class Game> using DrawFunction = std::function<void(const Frame<Game>&, Canvas&)>;

/// The same, with a `CharacterPresenter` if the game derives from the character and otherwise a
/// `Presenter`. That draws first, and then `draw` does.
template <class Game>
int client_main(int argc, const char* const* argv, const Program<Game>& program,
                const std::type_identity_t<DrawFunction<Game>>& draw = {}) {
    struct Extended final : detail::DefaultPresenter<Game> {
        DrawFunction<Game> more;

        void draw(const Frame<Game>& frame, Canvas& canvas) override {
            detail::DefaultPresenter<Game>::draw(frame, canvas);
            if (more) {
                more(frame, canvas);
            }
        }
    } presenter;
    presenter.more = draw;
    return raw_client_main(argc, argv, program, presenter);
}

} // namespace surefoot
