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

    /// Ends the current recording, and begins another on the world's level, given encoded.
    Recorder& begin(const GameInfo& game, const World& world, const Blob& level, Tick tick,
                    RecordingSink sink);
    /// Call it whether or not anything is being recorded.
    void change_level(const Blob& level, Tick tick);
    void end();
    /// Hands over what is waiting, but of a recording that goes on only so much that no tick is
    /// late. Inside a sink it leaves that to the call that is under way.
    void deliver(HookCaller& hooks);

private:
    struct Destination {
        RecordingSink sink;
        RecordingQueue waiting{};
    };

    void record_level(const Blob& level, Tick tick);

    /// Those of ended recordings that still have bytes to get, and last the current one's.
    std::list<Destination> destinations_;
    std::unique_ptr<Recorder> recorder_;
    /// Kept from one recording to the next, because a large one is slow to make.
    std::shared_ptr<const Blob> level_chunk_;
    Blob piece_;
    bool is_delivering_ = false;
};

} // namespace surefoot::detail
