#pragma once

#include "model/figures.hpp"
#include "model/spectator.hpp"

#include <surefoot/controls.hpp>
#include <surefoot/program.hpp>

namespace surefoot::window {

/// A client, steered by the player's controls and turned into frames.
class LiveGame {
public:
    LiveGame(const ProgramInfo& program, PresenterCore& presenter, Transport& transport,
             const ClientOptions& options, Controls& controls);

    /// Runs the ticks that are due.
    void update(Time now, CameraMode camera);
    void reconnect(Transport& transport);
    /// A spectator follows the next player, or the one before.
    void follow_next(int places);

    [[nodiscard]] ClientCore& client() { return *client_; }
    /// It has no world until the client plays, and lasts until the next update.
    [[nodiscard]] const DirectedFrame& frame() const { return frame_; }
    /// The same to draw, with what has occurred since the last call.
    [[nodiscard]] DirectedFrame take_frame();
    /// The own body where the server last confirmed it, if that is shown.
    [[nodiscard]] std::optional<Figure> ghost() const;
    /// When the last correction came.
    [[nodiscard]] Time corrected_at() const { return corrected_at_; }

    bool shows_ghost = false;
    bool turns_with_platforms = true;

private:
    /// The own body in the last frame.
    struct Carried {
        TickTime time;
        float yaw = 0;
        std::uint8_t teleports = 0;
    };

    void make_input(void* input);
    void listen();
    void compose_frame(Time now);
    void carry_view(const RawPlayer& own);
    [[nodiscard]] RawPlayer own_player(const void* state) const;

    const ProgramInfo& program_;
    PresenterCore& presenter_;
    Controls& controls_;
    FigureReader figures_;
    std::unique_ptr<ClientCore> client_;
    CameraMode camera_ = CameraMode::first_person;
    Time corrected_at_{};
    DirectedFrame frame_;
    std::vector<RawOccurred> occurrences_;
    /// Nothing for a player.
    std::optional<Spectator> spectator_;
    std::optional<std::uint8_t> teleports_;
    std::optional<Carried> carried_;
};

} // namespace surefoot::window
