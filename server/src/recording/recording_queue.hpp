#pragma once

#include "game/schema.hpp"

#include <surefoot/transport.hpp>

#include <deque>
#include <memory>

namespace surefoot::detail {

/// The bytes of one recording that its sink has yet to get. A level waits here without a copy.
class RecordingQueue {
public:
    void append(Bytes bytes) { play_.insert(play_.end(), bytes.begin(), bytes.end()); }
    void share(std::shared_ptr<const Blob> level);

    /// Moves the next piece into `piece`, or returns false. A level's bytes are paid for from
    /// `allowance`, and without any left they wait, as does all that is behind them.
    bool take(Blob& piece, std::size_t& allowance);

private:
    struct WaitingLevel {
        Blob play_before;
        std::shared_ptr<const Blob> bytes;
        std::size_t taken = 0;
    };

    std::deque<WaitingLevel> levels_;
    /// What follows the last of them.
    Blob play_;
};

} // namespace surefoot::detail
