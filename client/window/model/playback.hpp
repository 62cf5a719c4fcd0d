#pragma once

#include "model/figures.hpp"
#include "model/frame.hpp"

namespace surefoot::window {

/// A recording with a playhead, turned into frames.
class Playback {
public:
    /// Throws `BadInput`.
    Playback(const GameInfo& game, PresenterCore& presenter, const std::string& path);

    /// Moves the playhead by one frame's time, unless paused. It pauses at the end.
    void advance(Time frame);
    /// Goes to so many seconds from the start, or to the nearer end.
    void seek(double seconds);
    /// Pauses, and goes to a whole tick so many ticks away.
    void step(TickCount ticks);
    /// At the end, it starts again.
    void toggle_pause();
    /// Follows the next player, or the one before.
    void follow_next(int places);

    [[nodiscard]] const DirectedFrame& frame() const { return frame_; }
    /// The same to draw, with what has occurred since the last call.
    [[nodiscard]] DirectedFrame take_frame();
    [[nodiscard]] const RecordingInfo& info() const { return recording_->info(); }
    [[nodiscard]] bool paused() const { return paused_; }
    [[nodiscard]] double seconds() const { return seconds_at(frame_.time); }
    [[nodiscard]] double duration() const { return seconds_at(info().last_tick); }

    float speed = 1;

private:
    [[nodiscard]] double seconds_at(TickTime time) const;
    /// Keeps what occurs on the way, if that leads forward.
    void play_to(double ticks);
    void go_to(double ticks);

    const GameInfo& game_;
    FigureReader figures_;
    std::unique_ptr<RecordingCore> recording_;
    DirectedFrame frame_;
    std::vector<RawOccurred> occurrences_;
    PlayerId followed_ = PlayerId::none;
    bool paused_ = false;
};

} // namespace surefoot::window
