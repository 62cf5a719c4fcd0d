#pragma once

#include "model/effects.hpp"

#include <surefoot/controls.hpp>

namespace surefoot::window {

/// The server's answer to the last shot.
struct Verdict {
    bool hit = false;
    std::string target;
    float distance = 0;
    Time arrived{};
};

/// A client, steered by the player's controls and turned into scenes.
class LiveGame {
public:
    LiveGame(Transport& transport, const std::string& name, Controls& controls);

    /// Runs the ticks that are due. The scene has no world until the player has a body.
    void update(Time now, CameraMode camera);
    void reconnect(Transport& transport);

    [[nodiscard]] Client<Character>& client() { return client_; }
    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Effects& effects() const { return effects_; }
    /// The view as the server will be told it. From above, the aim is level.
    [[nodiscard]] Look look() const;
    [[nodiscard]] const std::optional<Verdict>& verdict() const { return verdict_; }
    /// When the last correction came.
    [[nodiscard]] Time corrected_at() const { return corrected_at_; }

    bool shows_ghost = false;

private:
    CharacterInput next_input();
    void face_spawn();
    void hear(Bytes message);
    void compose_scene();
    [[nodiscard]] Figure own_figure(const CharacterState& state) const;

    Client<Character> client_;
    Controls& controls_;
    CameraMode camera_ = CameraMode::first_person;
    Time now_{};
    Time corrected_at_{};
    Scene scene_;
    Effects effects_;
    std::optional<Verdict> verdict_;
    std::optional<std::uint8_t> teleports_;
    bool fired_ = false;
};

} // namespace surefoot::window
