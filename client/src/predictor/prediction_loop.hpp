#pragma once

#include "game/hook_caller.hpp"
#include "predictor/input_sender.hpp"
#include "predictor/interpolation.hpp"
#include "predictor/smoothing.hpp"

namespace surefoot::detail {

/// A client's life with a body, from the first exact state on one level: snapshots in, ticks
/// forward, inputs out.
class PredictionLoop {
public:
    /// The reader's last snapshot holds an exact state, unless the client is a spectator.
    PredictionLoop(const JoinedGame& joined, const SnapshotReader& snapshots, ClientCore& client,
                   ClientStats& stats, HookCaller& hooks, std::uint64_t& event_count, Time now);

    void begin_update(Time now);
    /// Takes in the reader's last snapshot, and returns the correction that it caused.
    std::optional<Desync> hear_snapshot();
    /// Predicts the ticks that are due, and sends their inputs.
    void end_update(const RawInputSource& source, const NoticeAcks& notices,
                    const InputSender::Send& send);

    [[nodiscard]] const ClientClock& clock() const { return clock_; }
    [[nodiscard]] Prediction& prediction() { return prediction_; }
    void draw_own(void* state) const;
    /// The list lasts until the next update.
    std::span<const RawRemote> draw_remotes();
    /// Where a player, this one too, is drawn, if they are.
    std::optional<Position> drawn_feet(PlayerId player);

private:
    bool run_due_ticks(const RawInputSource& source);
    void read_input(const RawInputSource& source);

    const JoinedGame& joined_;
    const SnapshotReader& snapshots_;
    ClientCore& client_;
    ClientStats& stats_;
    HookCaller& hooks_;
    ClientClock clock_;
    Prediction prediction_;
    InputSender sender_;
    Smoothing own_;
    Interpolation remotes_;
    /// With the switches `smoothing` and `interpolation` that they were drawn with.
    std::optional<std::pair<bool, bool>> remotes_drawn_with_;
    std::span<const RawRemote> remotes_drawn_;

    Time now_;
    Time last_heard_;
    Sequence counted_through_;
    /// The newest snapshot of this update that says something about the link.
    std::optional<Tick> arrival_;
    Blob input_;
    Blob drawn_;
};

} // namespace surefoot::detail
