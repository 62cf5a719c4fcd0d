#include "wire/snapshot_format.hpp"

#include <numeric>

namespace surefoot::detail {

using namespace snapshot_format;

SnapshotModels::SnapshotModels(const ViewLayout& layout)
    : models(first_field + layout.blended() * contexts_per_field) {}

void SnapshotModels::continue_from(const SnapshotModels* base) {
    if (base == nullptr) {
        std::fill(models.begin(), models.end(), Model());
        generation = 0;
    } else {
        std::copy(base->models.begin(), base->models.end(), models.begin());
        generation = std::min(base->generation + 1, 255U);
    }
}

SnapshotWriter::SnapshotWriter(const GameInfo& game, const ViewLayout& layout, Epoch epoch,
                               Sequence first)
    : game_(game), layout_(layout), epoch_(epoch), first_(first), sequence_(first - 1),
      models_(snapshot_memory, SnapshotModels(layout)), free_places_(snapshot_memory),
      oldest_in_use_(first) {
    std::iota(free_places_.begin(), free_places_.end(), 0);
}

void SnapshotWriter::take_place_for_models() {
    const Sequence oldest_needed = sequence_ - (base_age_ == 0 ? max_baseline_age : base_age_);
    for (; oldest_in_use_ < oldest_needed; ++oldest_in_use_) {
        free_places_.push_back(place_of_[index(static_cast<unsigned>(sequence_ - oldest_in_use_))]);
    }
    place_of_[index(0)] = free_places_.back();
    free_places_.pop_back();
}

std::array<std::span<const Model>, 2> SnapshotWriter::next_models() const {
    const unsigned age =
        acknowledged_ == 0 ? 0 : static_cast<unsigned>(std::countr_zero(acknowledged_));
    return {models_[place_of_[index(age)]].models, models_[place_of_[index(age + 1)]].models};
}

void SnapshotWriter::acknowledge(SnapshotAck ack) {
    const std::int64_t age = sequence_ - unwrap16(ack.newest, sequence_);
    if (age < 0 || age > max_baseline_age) {
        return;
    }
    const std::int64_t sent = std::min<std::int64_t>(sequence_ - first_ + 1, max_baseline_age + 1);
    acknowledged_ |=
        ((std::uint64_t{ack.earlier} << 1U | 1U) << age) & ((std::uint64_t{1} << sent) - 1);
}

void SnapshotWriter::begin(const OwnerReport& report, const void* state, std::span<std::byte> out) {
    ++sequence_;
    acknowledged_ = (acknowledged_ << 1U) & ((std::uint64_t{2} << max_baseline_age) - 1);
    base_age_ = acknowledged_ == 0 ? 0 : static_cast<unsigned>(std::countr_zero(acknowledged_));
    next_seat_ = 0;
    ticks_[index(0)] = report.tick;
    take_place_for_models();
    SnapshotModels& learnt = models(0);
    learnt.continue_from(base_age_ == 0 ? nullptr : &models(base_age_));

    encoder_ = Encoder(out);
    encoder_.few_bits(static_cast<unsigned>(epoch_), epoch_bits);
    encoder_.few_bits(static_cast<unsigned>(sequence_), 16);
    encoder_.few_bits(base_age_, 6);
    const Tick from = base_age_ == 0 ? Tick{} : ticks_[index(base_age_)];
    code_signed(encoder_, learnt.models[tick_step], report.tick - from, header_inertia);
    OwnerReport coded = report;
    code_report(encoder_, learnt.models.data(), coded);
    if (report.exact) {
        for (const FieldInfo& field : game_.state.fields) {
            code_exact(encoder_, game_.state, field, read_bits(field, state));
        }
    }
}

Baselines SnapshotWriter::choose_baselines(std::uint64_t holding, Tick oldest) const {
    // Rounding makes the slope between two close rows noisy, and a far row misses recent turns.
    constexpr TickCount best_span = 2;
    Baselines chosen;
    for (std::uint64_t usable = holding & acknowledged_; usable != 0; usable &= usable - 1) {
        const auto age = static_cast<unsigned>(std::countr_zero(usable));
        const Tick tick = ticks_[index(age)];
        if (tick < oldest) {
            break;
        }
        if (chosen.newer_age == 0) {
            chosen.newer_age = age;
            chosen.newer_tick = tick;
        }
        chosen.older_age = age;
        chosen.older_tick = tick;
        if (chosen.newer_tick - tick >= best_span) {
            break;
        }
    }
    return chosen;
}

void SnapshotWriter::add_entry(Seat seat, unsigned kind) {
    SnapshotModels& learnt = models(0);
    code_small(encoder_, learnt.models[seat_gap], seat - next_seat_ + 1, row_inertia(learnt));
    code_small(encoder_, learnt.models[entry_kind], kind, row_inertia(learnt));
    next_seat_ = seat + 1U;
}

[[gnu::flatten]] void SnapshotWriter::add_player(Seat seat, const ViewLayout::Cell* row,
                                                 const Baselines& baselines) {
    SnapshotModels& learnt = models(0);
    if (baselines.newer_age == 0) {
        add_entry(seat, arrival);
        code_arrival(encoder_, learnt, layout_, row);
        return;
    }
    add_entry(seat, first_baseline + baselines.newer_age - base_age_);
    code_small(encoder_, learnt.models[baseline_gap], baselines.older_age - baselines.newer_age,
               row_inertia(learnt));
    code_row(encoder_, learnt, layout_, ticks_[index(0)], baselines, row);
}

void SnapshotWriter::add_departure(Seat seat) { add_entry(seat, departure); }

std::optional<Bytes> SnapshotWriter::finish() {
    SnapshotModels& learnt = models(0);
    code_small(encoder_, learnt.models[seat_gap], 0, row_inertia(learnt));
    return encoder_.finish();
}

} // namespace surefoot::detail
