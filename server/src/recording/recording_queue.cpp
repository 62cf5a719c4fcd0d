#include "recording/recording_queue.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::detail {

void RecordingQueue::share(std::shared_ptr<const Blob> level) {
    levels_.push_back({std::exchange(play_, {}), std::move(level)});
}

bool RecordingQueue::take(Blob& piece, std::size_t& allowance) {
    Blob& play = levels_.empty() ? play_ : levels_.front().play_before;
    piece.assign(play.begin(), play.end());
    play.clear();
    if (!levels_.empty()) {
        WaitingLevel& level = levels_.front();
        const Bytes rest = Bytes(*level.bytes).subspan(level.taken);
        const Bytes slice = rest.first(std::min(rest.size(), allowance));
        piece.insert(piece.end(), slice.begin(), slice.end());
        allowance -= slice.size();
        level.taken += slice.size();
        if (slice.size() == rest.size()) {
            levels_.pop_front();
        }
    }
    return !piece.empty();
}

} // namespace surefoot::detail
