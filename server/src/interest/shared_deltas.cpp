#include "interest/shared_deltas.hpp"

#include <utility>

namespace surefoot::detail {
namespace {

constexpr std::size_t entries_per_slot = 8;

} // namespace

SharedDeltas::SharedDeltas(const SnapshotHistory& history, std::size_t slots)
    : history_(history), table_(std::bit_ceil(slots * entries_per_slot)),
      words_(table_.size() * history.layout().width() + max_code_words(history.layout().fields())) {
}

// No baseline is older than the history, which has far fewer ticks than 12 bits count.
SharedDeltas::Kind::Kind(Tick now, const Baselines& baselines) : baselines_(baselines) {
    for (const Tick tick : baselines.ticks) {
        key_ = key_ << 12U | static_cast<std::uint64_t>(now - tick) % 4096;
    }
    key_ <<= 20U;
}

void SharedDeltas::begin_snapshot() {
    if (std::exchange(tick_, history_.tick()) != history_.tick() && words_used_ > 0) {
        forget();
    }
}

void SharedDeltas::forget() {
    std::ranges::fill(table_, Entry{});
    words_used_ = 0;
}

std::uint32_t SharedDeltas::describe(Slot slot, const Baselines& baselines,
                                     FieldAudience audience) {
    const ViewLayout& layout = history_.layout();
    if (words_used_ + max_code_words(layout.fields()) > words_.size()) {
        forget();
    }
    const SeenRows rows(history_, slot, baselines, audience);
    return static_cast<std::uint32_t>(describe_row(layout, Extrapolation(tick_, baselines),
                                                   rows.from, rows.newest, &words_[words_used_]));
}

} // namespace surefoot::detail
