#pragma once

// Turns what a player does with a mouse, a keyboard and a gamepad into one input for each tick.
// It knows no window: the caller hands in the events.

#include <surefoot/character.hpp>

#include <array>
#include <bit>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace surefoot {

/// A key, a mouse button or a gamepad button. Keys are places on the keyboard, named after the US
/// layout.
enum class Control : std::uint16_t {};

/// The key with this GLFW number. With another toolkit, use `find_control`.
constexpr Control key_control(int number) { return static_cast<Control>(number); }
/// A mouse button, from 0 to 7: left, right, middle and the extra ones.
constexpr Control mouse_control(int number) { return static_cast<Control>(1000 + number); }
/// A gamepad button in GLFW's order, from 0 to 14, or the left (15) or right (16) trigger.
constexpr Control pad_control(int number) { return static_cast<Control>(1100 + number); }

/// A control's name, such as `w`, `left-shift`, `mouse-left` or `pad-a`; empty if it has none.
[[nodiscard]] std::string control_name(Control control);
/// The control with this name, in any letter case.
[[nodiscard]] std::optional<Control> find_control(std::string_view name);

/// What a control can be bound to.
enum class Intent : std::uint8_t {
    forward,
    back,
    left,
    right,
    jump,
    dash,
    slam,
    crouch,
    fire,
    sprint,
};

/// Holds `button::game(index)`, for `index` from 0 to 7.
constexpr Intent game_intent(int index) { return static_cast<Intent>(16 + index); }
/// Holds any one bit of `Buttons`.
constexpr Intent button_intent(Buttons bit) {
    const int index = std::countr_zero(bit);
    return index < 8 ? static_cast<Intent>(static_cast<int>(Intent::jump) + index)
                     : game_intent(index - 8);
}
/// Means something to the program alone, such as opening a menu, for `index` from 0 to 127. It has
/// no effect on the input.
constexpr Intent program_intent(int index) { return static_cast<Intent>(128 + index); }

/// One control and what it does. An intent may have many controls.
struct Binding {
    Control control{};
    Intent intent{};

    bool operator==(const Binding&) const = default;
};

/// WASD and the arrows, with the abilities on nearby keys and on a gamepad.
[[nodiscard]] std::vector<Binding> default_bindings();

/// How one axis of a mouse or a stick turns the view.
struct LookAxis {
    /// Radians a count for a mouse, and degrees a second at full tilt for a stick.
    float sensitivity = 0;
    /// Turns the view the other way.
    bool inverted = false;

    bool operator==(const LookAxis&) const = default;
};

/// A player's preferences.
struct ControlSettings {
    /// What each control does.
    std::vector<Binding> bindings = default_bindings();
    /// How the mouse turns the view.
    LookAxis mouse_x{0.003F};
    LookAxis mouse_y{0.003F};
    /// How the look stick turns it.
    LookAxis stick_x{220};
    LookAxis stick_y{140};
    /// The radius within which a stick counts as centred, from 0 up to 1.
    float dead_zone = 0.18F;
    /// The lowest that the view looks, in degrees.
    float min_pitch = -89;
    /// The highest that the view looks.
    float max_pitch = 89;

    bool operator==(const ControlSettings&) const = default;
};

/// A stick's tilt, from -1 to 1 each way, with x to the right and y away from the player.
struct Stick {
    float x = 0;
    float y = 0;
};

/// One player's devices. Each frame, hand it the events and call `advance`; then call `next_input`
/// once for each tick. Nothing counts until `capture`.
class Controls {
public:
    /// May be changed at any time.
    ControlSettings settings;

    /// The cursor is now the game's. The next mouse motion is dropped, as it may be a jump.
    void capture();
    /// The cursor was let go or the focus was lost. Every held control and waiting press is
    /// cleared.
    void release();
    /// Whether input counts.
    [[nodiscard]] bool captured() const { return captured_; }

    /// A control went down or up. Repeats are ignored.
    void set_control(Control control, bool down);
    /// The mouse moved by raw counts, with x to the right and y toward the player.
    void move_mouse(double x, double y);
    /// The sticks' tilt from now on, before the dead zone.
    void set_sticks(Stick move, Stick look);
    /// Turns the view by the look stick for one frame's time.
    void advance(Time frame);

    /// Points the view, as after a spawn.
    void set_view(float yaw, float pitch = 0);
    /// Turns the view to the left, as a vehicle or a platform does with its rider.
    void turn_left(float degrees) { turn(-degrees, 0); }
    /// The view's yaw as of now, which is newer than any tick's. Point the camera with it.
    [[nodiscard]] float yaw() const { return static_cast<float>(yaw_); }
    /// The view's pitch as of now.
    [[nodiscard]] float pitch() const { return static_cast<float>(pitch_); }

    /// The input for one tick. Each tap is down for at least one tick and up for at least one, so
    /// none is lost between ticks; up to four wait their turn. `move_turn` turns the move vector
    /// to the left by that many degrees, for a camera that does not look along the view.
    ///
    /// An input that carries a press of fire, or of a game's own button, has the view as it was
    /// when the control went down. So a shot in the middle of a flick goes where it was aimed.
    [[nodiscard]] CharacterInput next_input(float move_turn = 0);

private:
    struct View {
        float yaw = 0;
        float pitch = 0;
    };
    struct Latch {
        /// The view at each press that no tick has carried yet, oldest first.
        std::vector<View> waiting;
        bool down = false;
    };

    [[nodiscard]] bool held(Intent intent) const;
    bool next_level(Intent intent);
    Stick next_move();
    void turn(double right, double up);

    std::vector<Control> held_;
    std::array<Latch, static_cast<std::size_t>(game_intent(8))> latches_{};
    Stick move_stick_;
    Stick look_stick_;
    double yaw_ = 0;
    double pitch_ = 0;
    bool captured_ = false;
    bool drops_motion_ = false;
};

} // namespace surefoot
