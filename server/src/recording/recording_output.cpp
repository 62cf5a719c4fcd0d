#include "recording/recording_output.hpp"

namespace surefoot::detail {

Recorder& RecordingOutput::begin(const GameInfo& game, int tick_rate, RecordingSink sink) {
    end();
    Destination& destination = destinations_.emplace_back(Destination{std::move(sink)});
    recorder_ = std::make_unique<Recorder>(game, tick_rate, destination.waiting);
    return *recorder_;
}

void RecordingOutput::end() {
    if (recorder_) {
        recorder_->finish();
        recorder_.reset();
    }
}

void RecordingOutput::deliver(HookCaller& hooks) {
    if (std::exchange(is_delivering_, true)) {
        return;
    }
    while (!destinations_.empty()) {
        Destination& first = destinations_.front();
        if (!first.waiting.empty()) {
            piece_.assign(first.waiting.begin(), first.waiting.end());
            first.waiting.clear();
            hooks.call(first.sink, Bytes(piece_));
        } else if (destinations_.size() > 1 || !recorder_) {
            destinations_.pop_front();
        } else {
            break;
        }
    }
    is_delivering_ = false;
}

} // namespace surefoot::detail
