#pragma once

#include "game/hook_caller.hpp"
#include "recording/recorder.hpp"

#include <list>

namespace surefoot::detail {

/// Holds a recording's bytes until the server is whole, and only then hands them to the game's
/// sink, which may therefore do whatever a hook may.
class RecordingOutput {
public:
    /// Null while nothing is being recorded.
    [[nodiscard]] Recorder* recorder() { return recorder_.get(); }

    /// Ends the current recording, and begins another.
    Recorder& begin(const GameInfo& game, int tick_rate, RecordingSink sink);
    void end();
    /// Hands over what is waiting. Inside a sink it leaves that to the call that is under way.
    void deliver(HookCaller& hooks);

private:
    struct Destination {
        RecordingSink sink;
        Blob waiting{};
    };

    /// Those of ended recordings that still have bytes to get, and last the current one's.
    std::list<Destination> destinations_;
    std::unique_ptr<Recorder> recorder_;
    Blob piece_;
    bool is_delivering_ = false;
};

} // namespace surefoot::detail
