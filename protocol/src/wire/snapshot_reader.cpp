#include "wire/snapshot_format.hpp"

namespace surefoot::detail {

using namespace snapshot_format;

namespace {

/// Far beyond any level or speed, yet small enough that no step overflows on it.
bool is_sane(const GameInfo& game, const void* state) {
    constexpr double limit = 1e9;
    const Body& body = game.body(state);
    return all_finite(game.state, state) && length(body.position - Position{}) < limit &&
           length(body.velocity) < limit;
}

} // namespace

SnapshotReader::SnapshotReader(const GameInfo& game, const ViewLayout& layout, Epoch epoch,
                               Seat seats)
    : game_(game), layout_(layout), epoch_(epoch), seats_(seats),
      incoming_{{}, {}, {}, {}, std::vector<std::uint16_t>(seats), SnapshotModels(layout)},
      exact_state_(game.state.defaults) {
    frames_.assign(snapshot_memory, incoming_);
}

SnapshotReader::Result SnapshotReader::read(Bytes bytes) {
    Decoder decoder(bytes);
    if (static_cast<Epoch>(decoder.few_bits(0, epoch_bits)) != epoch_) {
        return Result::stale;
    }
    const auto low = static_cast<std::uint16_t>(decoder.few_bits(0, 16));
    const Sequence sequence = unwrap16(low, newest_.value_or(low));
    const bool is_newest = !newest_ || sequence > *newest_;
    const unsigned base_age = decoder.few_bits(0, 6);
    const SnapshotFrame* base = base_age == 0 ? nullptr : find(sequence - base_age);
    constexpr unsigned max_lateness = snapshot_memory - max_baseline_age - 1;
    if (!is_newest && (newest() - sequence > max_lateness || find(sequence) != nullptr)) {
        return Result::stale;
    }
    if (base_age != 0 && base == nullptr) {
        return Result::malformed;
    }

    incoming_.models.continue_from(base == nullptr ? nullptr : &base->models);
    Model* models = incoming_.models.models.data();
    const std::int64_t ticks = code_signed(decoder, models[tick_step], 0, header_inertia);
    const Tick from = base == nullptr ? Tick{} : base->tick;
    if (ticks < 0 || ticks >= max_tick - from.number) {
        return Result::malformed;
    }
    report_ = {};
    report_.tick = incoming_.tick = from + ticks;
    code_report(decoder, models, report_);
    if (report_.exact) {
        for (const FieldInfo& field : game_.state.fields) {
            write_bits(field, exact_state_.data(), code_exact(decoder, game_.state, field, 0));
        }
    }
    const bool in_order = !newest_ || is_newest == (report_.tick > frame(0)->tick);
    if (!in_order || report_.confirmed > report_.tick ||
        (report_.exact && !is_sane(game_, exact_state_.data())) ||
        !read_remotes(decoder, sequence, base_age) || !decoder.complete()) {
        return Result::malformed;
    }

    incoming_.sequence = sequence;
    last_index_ = static_cast<std::size_t>(sequence) % snapshot_memory;
    std::swap(frames_[last_index_], incoming_);
    newest_ = is_newest ? sequence : newest();
    return is_newest ? Result::newest : Result::reordered;
}

[[gnu::flatten]] bool SnapshotReader::read_remotes(Decoder& decoder, Sequence sequence,
                                                   unsigned base_age) {
    SnapshotModels& learnt = incoming_.models;
    const unsigned inertia = row_inertia(learnt);
    incoming_.seats.clear();
    incoming_.rows.clear();
    std::fill(incoming_.row_of_seat.begin(), incoming_.row_of_seat.end(), SnapshotFrame::absent);
    unsigned next_seat = 0;
    while (const unsigned gap = code_small(decoder, learnt.models[seat_gap], 0, inertia)) {
        next_seat += gap;
        if (next_seat > seats_) {
            return false;
        }
        const auto seat = static_cast<Seat>(next_seat - 1);
        std::array<ViewLayout::Cell, ViewLayout::max_fields + 1> row; // each kind writes all of it
        const unsigned kind = code_small(decoder, learnt.models[entry_kind], 0, inertia);
        if (kind == departure) {
            row.fill(0);
            layout_.set_player(row.data(), PlayerId::none);
        } else if (kind == arrival) {
            code_arrival(decoder, learnt, layout_, row.data());
        } else {
            Baselines from;
            from.newer_age = base_age + kind - first_baseline;
            from.older_age =
                from.newer_age + code_small(decoder, learnt.models[baseline_gap], 0, inertia);
            if (!find_baselines(sequence, seat, from)) {
                return false;
            }
            code_row(decoder, learnt, layout_, incoming_.tick, from, row.data());
            layout_.set_player(row.data(), layout_.player(from.newer));
        }
        incoming_.row_of_seat[seat] = static_cast<std::uint16_t>(incoming_.seats.size());
        incoming_.seats.push_back(seat);
        incoming_.rows.insert(incoming_.rows.end(), row.data(), row.data() + layout_.width());
    }
    return true;
}

bool SnapshotReader::find_baselines(Sequence sequence, Seat seat, Baselines& baselines) const {
    const SnapshotFrame* newer = find(sequence - baselines.newer_age);
    const SnapshotFrame* older = find(sequence - baselines.older_age);
    if (newer == nullptr || older == nullptr || newer->tick >= incoming_.tick) {
        return false;
    }
    baselines.newer_tick = newer->tick;
    baselines.older_tick = older->tick;
    baselines.newer = row(*newer, seat);
    baselines.older = row(*older, seat);
    return baselines.newer != nullptr && baselines.older != nullptr;
}

SnapshotAck SnapshotReader::ack() const {
    unsigned earlier = 0;
    for (unsigned age = 1; age <= 8; ++age) {
        earlier |= (frame(age) != nullptr ? 1U : 0U) << (age - 1);
    }
    return {static_cast<std::uint16_t>(newest()), static_cast<std::uint8_t>(earlier)};
}

} // namespace surefoot::detail
