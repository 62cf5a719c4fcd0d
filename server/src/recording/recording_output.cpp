#include "recording/recording_output.hpp"

#include <utility>

namespace surefoot::detail {
namespace {

/// Copying this takes well under a millisecond.
constexpr std::size_t level_bytes_a_call = std::size_t{1} << 20U;

} // namespace

Recorder& RecordingOutput::begin(const GameInfo& game, const World& world, const Blob& level,
                                 Tick tick, RecordingSink sink) {
    end();
    Destination& destination = destinations_.emplace_back(Destination{std::move(sink)});
    recorder_ = std::make_unique<Recorder>(game, world, destination.waiting);
    record_level(level, tick);
    return *recorder_;
}

void RecordingOutput::change_level(const Blob& level, Tick tick) {
    level_chunk_.reset();
    if (recorder_) {
        record_level(level, tick);
    }
}

void RecordingOutput::record_level(const Blob& level, Tick tick) {
    if (!level_chunk_) {
        ChunkEncoder encoder;
        const Bytes chunk = encoder.encode(LevelChange{{}, level});
        level_chunk_ = std::make_shared<const Blob>(chunk.begin(), chunk.end());
    }
    recorder_->level(tick, level_chunk_);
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
    std::size_t allowance = level_bytes_a_call;
    while (!destinations_.empty()) {
        Destination& first = destinations_.front();
        const bool has_ended = destinations_.size() > 1 || !recorder_;
        allowance = has_ended ? level_bytes_a_call : allowance;
        if (first.waiting.take(piece_, allowance)) {
            hooks.call(first.sink, Bytes(piece_));
        } else if (has_ended) {
            destinations_.pop_front();
        } else {
            break;
        }
    }
    is_delivering_ = false;
}

} // namespace surefoot::detail
