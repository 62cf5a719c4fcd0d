#pragma once

// The parts of a snapshot, each described once for both the writer and the reader.

#include "wire/entity_codec.hpp"
#include "wire/notice_codec.hpp"
#include "wire/row_codec.hpp"
#include "wire/snapshot.hpp"

namespace surefoot::detail::snapshot_format {

/// The models that come before those of a player's row.
enum Context : unsigned {
    base_age,
    tick_step,
    flags,
    confirmed_lag,
    input_lead,
    verified_lag,
    timing_tick,
    timing_early,
    disturbance_age,
    event_count,
    whole_position,
    whole_field,
    /// Between the first and the second usual baseline, and the second and the third.
    usual_gaps,
    next_seat = usual_gaps + 2,
    wide_seat_gap,
    entry_kind,
    baseline_gap,
    first_row_model,
};

inline std::size_t first_notice_model(const GameLayouts& layouts) {
    return first_row_model + row_model_count(layouts.players());
}

inline std::size_t first_entity_model(const GameInfo& game, const GameLayouts& layouts) {
    return first_notice_model(layouts) + notice_model_count(game);
}

inline std::size_t model_count(const GameInfo& game, const GameLayouts& layouts) {
    return first_entity_model(game, layouts) + (layouts.has_entities() ? entity_models : 0);
}

/// The kind of an entry that is not a usual update. Larger ones are updates, and count how much
/// older the newest baseline is than the snapshot's.
enum EntryKind : unsigned { departure, arrival, first_baseline };

/// Models that see one symbol a snapshot must learn faster than those that see one a player.
inline constexpr unsigned header_inertia = 3;

struct NextSeat {
    /// 1 for the seat after the last one, and 0 at the end of the list.
    unsigned gap = 0;
    bool is_usual = false;
};

/// Nearly always one symbol.
template <class Coder>
NextSeat code_next_seat(Coder& coder, Model* models, unsigned inertia, NextSeat next) {
    constexpr unsigned wide = Model::symbols / 2 - 1;
    const unsigned symbol = coder.symbol(
        models[next_seat], 2 * std::min(next.gap, wide) + (next.is_usual ? 1 : 0), inertia);
    const unsigned more =
        symbol / 2 == wide ? code_small(coder, models[wide_seat_gap], next.gap - wide, inertia) : 0;
    return {symbol / 2 + more, symbol % 2 != 0};
}

inline constexpr Time timing_unit = std::chrono::microseconds(500);
inline constexpr TickCount max_tick_offset = 1 << 16;

/// A tick near `from`. Whatever the bytes, the result is near it too.
template <class Coder> Tick code_tick(Coder& coder, Model& model, Tick tick, Tick from) {
    const std::int64_t offset = code_signed(coder, model, tick - from, header_inertia);
    return from + std::clamp(offset, -max_tick_offset, max_tick_offset);
}

template <class Coder> void code_float(Coder& coder, float& value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    value = std::bit_cast<float>(
        static_cast<std::uint32_t>(code_flag(coder, bits != 0) ? code_bits(coder, bits, 32) : 0));
    value = std::isfinite(value) ? value : 0;
}

template <class Coder>
void code_disturbances(Coder& coder, Model* models, Disturbances& what, Tick confirmed) {
    for (std::optional<Tick>* last : {&what.guess, &what.command, &what.push}) {
        if (code_flag(coder, last->has_value())) {
            *last = code_tick(coder, models[disturbance_age], last->value_or(confirmed), confirmed);
        }
    }
    for (std::uint16_t* count : {&what.announcements, &what.commands_applied}) {
        *count = static_cast<std::uint16_t>(
            code_flag(coder, *count != 0) ? coder.few_bits(*count, 16) : 0);
    }
    what.events_after = code_tick(coder, models[disturbance_age], what.events_after, confirmed);
    what.event_count = std::min(coder.symbol(models[event_count], what.event_count, header_inertia),
                                Disturbances::max_events);
    for (auto& [tick, event] : std::span(what.events).first(what.event_count)) {
        tick = code_tick(coder, models[disturbance_age], tick, confirmed);
        event.kind = static_cast<EventKind>(coder.few_bits(static_cast<unsigned>(event.kind), 8));
        for (float* number :
             {&event.direction.x, &event.direction.y, &event.direction.z, &event.amount}) {
            code_float(coder, *number);
        }
    }
}

/// Everything in the report but its tick.
template <class Coder> void code_report(Coder& coder, Model* models, OwnerReport& report) {
    const unsigned parts = coder.symbol(models[flags],
                                        (report.steady ? 0U : 1U) | (report.timing ? 0U : 2U) |
                                            (report.verified ? 0U : 4U) | (report.exact ? 8U : 0U),
                                        header_inertia);
    report.steady = (parts & 1U) == 0;
    report.confirmed = code_tick(coder, models[confirmed_lag], report.confirmed, report.tick);
    report.inputs_through =
        code_tick(coder, models[input_lead], report.inputs_through, report.confirmed);
    if ((parts & 2U) == 0) {
        const InputTiming timing = report.timing.value_or(InputTiming{report.tick});
        const Tick tick = code_tick(coder, models[timing_tick], timing.tick, report.tick);
        const std::int64_t units =
            code_signed(coder, models[timing_early], timing.early / timing_unit, header_inertia);
        report.timing = {tick, std::clamp<std::int64_t>(units, -60'000, 60'000) * timing_unit};
    }
    if ((parts & 4U) == 0) {
        report.verified = code_tick(coder, models[verified_lag],
                                    report.verified.value_or(report.confirmed), report.confirmed);
    }
    if ((parts & 8U) != 0) {
        Disturbances what = report.exact.value_or(Disturbances{});
        code_disturbances(coder, models, what, report.confirmed);
        report.exact = what;
    }
}

/// One field of an exact state. Most rest at their default, which costs one bit.
template <class Coder>
std::uint64_t code_exact(Coder& coder, const ValueInfo& schema, const FieldInfo& field,
                         std::uint64_t bits) {
    const std::uint64_t usual = read_bits(field, schema.defaults.data());
    if (!code_flag(coder, bits != usual)) {
        return usual;
    }
    return field.type == ScalarType::boolean ? usual ^ 1U
                                             : code_bits(coder, bits, bit_width(field.type));
}

/// A player that the client has no baseline for. A writer's row is const.
template <class Coder, class Cell>
void code_arrival(Coder& coder, Model* models, unsigned inertia, const ViewLayout& layout,
                  Cell* row) {
    for (std::size_t i = 0; i < layout.width(); ++i) {
        // Most fields have their defaults, but a position and an id never do.
        Model& model = models[i < 3 || i == layout.fields() ? whole_position : whole_field];
        const std::int64_t usual = layout.usual()[i];
        if constexpr (Coder::writing) {
            code_signed(coder, model, static_cast<ViewLayout::Cell>(row[i] - usual), inertia);
        } else {
            const auto change = static_cast<Cell>(code_signed(coder, model, 0, inertia));
            row[i] = static_cast<Cell>(usual + change);
        }
    }
}

} // namespace surefoot::detail::snapshot_format
