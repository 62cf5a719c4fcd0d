#pragma once

#include <surefoot/controls.hpp>

#include <functional>
#include <memory>
#include <variant>

struct GLFWwindow;

namespace surefoot::window {

struct ControlChanged {
    Control control{};
    bool down = false;
};
struct MouseMoved {
    double x = 0;
    double y = 0;
};
struct FocusLost {};
using WindowEvent = std::variant<ControlChanged, MouseMoved, FocusLost>;

/// In pixels.
struct Extent {
    int width = 0;
    int height = 0;

    [[nodiscard]] float aspect() const {
        return static_cast<float>(width) / static_cast<float>(height);
    }
};

/// The one window, with a current OpenGL 3.3 context.
class Window {
public:
    /// Throws `Error` if there is no display or no OpenGL.
    Window(Extent size, bool antialiasing);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// What happened since the last call, in order.
    std::vector<WindowEvent> poll();
    /// Hides the cursor and asks for raw motion, or gives it back.
    void capture_cursor(bool captured);
    void set_title(const std::string& title);
    /// Waits until the frame has been drawn. If that is slow, it calls `meanwhile` every few
    /// milliseconds.
    void finish_drawing(const std::function<void()>& meanwhile);
    void present();

    [[nodiscard]] bool closing() const;
    [[nodiscard]] bool focused() const;
    /// Whether there is anything to draw on.
    [[nodiscard]] bool visible() const;
    /// The rate that the caller must keep to, where `present` does not wait for the display.
    [[nodiscard]] float max_frame_rate() const { return max_frame_rate_; }
    [[nodiscard]] Extent pixels() const;
    /// How much larger than usual text should be, in window coordinates.
    [[nodiscard]] float text_scale() const;
    [[nodiscard]] GLFWwindow* handle() const { return handle_.get(); }

private:
    struct Library {
        Library();
        ~Library();
    };

    void listen();

    Library library_;
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> handle_;
    std::vector<WindowEvent> events_;
    MouseMoved cursor_;
    std::string title_;
    float max_frame_rate_ = INFINITY;
};

} // namespace surefoot::window
