#include "wire/snapshot_writer.hpp"

#include "wire/snapshot_format.hpp"

#include <utility>

namespace surefoot::detail {

using namespace snapshot_format;

SnapshotWriter::SnapshotWriter(const GameInfo& game, const GameLayouts& layouts, Epoch epoch,
                               Sequence first)
    : game_(game), layouts_(layouts), layout_(layouts.players()), epoch_(epoch), first_(first),
      sequence_(first - 1), newest_acknowledged_(first - 1),
      first_notice_model_(first_notice_model(layouts)),
      first_entity_model_(first_entity_model(game, layouts)), teacher_(model_count(game, layouts)),
      notices_(game) {}

void SnapshotWriter::acknowledge(SnapshotAck ack) {
    const std::int64_t age = sequence_ - unwrap16(ack.newest, sequence_);
    newest_acknowledged_ =
        age < 0 ? newest_acknowledged_ : std::max(newest_acknowledged_, sequence_ - age);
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
    part_ = Part::notices;
    ticks_[index(0)] = report.tick;
    if (const std::optional<Sequence> lesson = teacher_.pending(); lesson && has_arrived(*lesson)) {
        teacher_.lesson_arrived();
    } else if (lesson && (has_news_of(*lesson) || sequence_ - *lesson > max_baseline_age)) {
        teacher_.lesson_lost();
    }
    const bool is_lesson = teacher_.begin(sequence_);
    models_ = teacher_.current().models.data();
    inertia_ = teacher_.current().row_inertia();

    encoder_ = Encoder(out);
    encoder_.set_learning(is_lesson);
    encoder_.few_bits(static_cast<unsigned>(epoch_), epoch_bits);
    encoder_.few_bits(static_cast<unsigned>(sequence_), 16);
    encoder_.few_bits(teacher_.current().generation, SnapshotModels::generation_bits);
    code_flag(encoder_, is_lesson);
    code_small(encoder_, models_[base_age], base_age_, header_inertia);
    const Tick from = base_age_ == 0 ? Tick{} : ticks_[index(base_age_)];
    code_signed(encoder_, models_[tick_step], report.tick - from, header_inertia);
    OwnerReport coded = report;
    code_report(encoder_, models_, coded);
    if (report.exact) {
        for (const FieldInfo& field : game_.state.fields) {
            code_exact(encoder_, game_.state, field, read_bits(field, state));
        }
    }
}

// It writes in place, because copying what has just been written piece by piece stalls a CPU.
void SnapshotWriter::best_baselines(std::uint64_t holding, Tick oldest, std::size_t count,
                                    Baselines& chosen) const {
    // Rounding makes the slope between two close rows noisy, and a far row misses recent turns.
    constexpr TickCount best_span = 3;
    chosen = {};
    std::size_t found = 0;
    for (std::uint64_t usable = holding & acknowledged_; usable != 0; usable &= usable - 1) {
        const auto age = static_cast<unsigned>(std::countr_zero(usable));
        const Tick tick = ticks_[index(age)];
        const bool replaces_last = found >= 2 && chosen.ticks[found - 2] - tick <= best_span;
        if (tick < oldest || (found == count && !replaces_last)) {
            break;
        }
        found += replaces_last ? 0 : 1;
        for (std::size_t i = found - 1; i < Baselines::count; ++i) {
            chosen.ages[i] = age;
            chosen.ticks[i] = tick;
        }
    }
}

unsigned SnapshotWriter::copies_for_loss() const {
    const auto judged =
        static_cast<int>(std::min<Sequence>(sequence_ - first_, max_baseline_age) + 1 - base_age_);
    const int lost = judged - std::popcount(acknowledged_);
    if (base_age_ == 0 || lost == 0) {
        return 1;
    }
    // Each about one in two hundred, for losses that do not come in runs.
    const int percent = 100 * lost / judged;
    return percent <= 7 ? 2 : (percent <= 17 ? 3 : 5);
}

void SnapshotWriter::move_on_to(Part part) {
    if (part_ == Part::notices) {
        begin_players(ticks_[index(0)]);
    }
    if (part_ == Part::players) {
        code_next_seat(encoder_, models_, inertia_, {});
        next_place_ = 0;
    }
    if (part == Part::end && layouts_.has_entities()) {
        end_entities(encoder_, part_from(first_entity_model_));
    }
    part_ = part;
}

Baselines SnapshotWriter::begin_players(Tick oldest) {
    notices_.end(encoder_, part_from(first_notice_model_));
    part_ = Part::players;
    next_place_ = 0;
    Baselines usual;
    best_baselines(acknowledged_, oldest, Baselines::count, usual);
    for (std::size_t i = 1; i < Baselines::count; ++i) {
        code_small(encoder_, models_[usual_gaps + i - 1], usual.ages[i] - usual.ages[i - 1],
                   header_inertia);
    }
    return usual;
}

SUREFOOT_FLATTEN void SnapshotWriter::add_usual_update(Seat seat, std::span<const CodeWord> row) {
    Encoder encoder = encoder_; // a copy stays in registers
    const unsigned gap = seat + 1U - std::exchange(next_place_, seat + 1U);
    code_next_seat(encoder, models_, inertia_, {gap, true});
    write_row(encoder, models_ + first_row_model, inertia_, row);
    encoder_ = encoder;
}

void SnapshotWriter::add_unusual(Seat seat, unsigned kind) {
    const unsigned gap = seat + 1U - std::exchange(next_place_, seat + 1U);
    code_next_seat(encoder_, models_, inertia_, {gap, false});
    code_small(encoder_, models_[entry_kind], kind, inertia_);
}

SUREFOOT_FLATTEN void SnapshotWriter::add_update(Seat seat, const Baselines& baselines,
                                                 const BaselineRows& from,
                                                 const ViewLayout::Cell* row) {
    const Extrapolation extrapolation(ticks_[index(0)], baselines); // first, as it takes long
    add_unusual(seat, first_baseline + baselines.ages[0] - base_age_);
    code_small(encoder_, models_[baseline_gap], baselines.ages[1] - baselines.ages[0], inertia_);
    write_row(encoder_, models_ + first_row_model, inertia_, layout_, extrapolation, from, row);
}

void SnapshotWriter::add_arrival(Seat seat, const ViewLayout::Cell* row) {
    add_unusual(seat, arrival);
    code_arrival(encoder_, models_, inertia_, layout_, row);
}

void SnapshotWriter::add_departure(Seat seat) { add_unusual(seat, departure); }

void SnapshotWriter::add_entity(const EntityEntry& entry) {
    move_on_to(Part::entities);
    write_entity(encoder_, part_from(first_entity_model_), layouts_,
                 std::exchange(next_place_, entry.slot + 1U), entry);
}

std::optional<Bytes> SnapshotWriter::finish() {
    move_on_to(Part::end);
    return encoder_.finish();
}

} // namespace surefoot::detail
