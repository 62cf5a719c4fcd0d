#include "wire/snapshot_reader.hpp"

#include "wire/snapshot_format.hpp"

#include <bit>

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

SnapshotReader::SnapshotReader(const GameInfo& game, const GameLayouts& layouts, Epoch epoch,
                               Seat seats, std::size_t memory)
    : game_(game), layouts_(layouts), layout_(layouts.players()), epoch_(epoch), seats_(seats),
      index_mask_(std::bit_ceil(std::max<std::size_t>(memory, snapshot_memory)) - 1),
      learner_(model_count(game, layouts)), incoming_{.row_of_seat =
                                                          std::vector<std::uint16_t>(seats)},
      exact_state_(game.state.defaults), notices_(game), entities_(layouts) {
    frames_.assign(index_mask_ + 1, incoming_);
}

SnapshotReader::Result SnapshotReader::read(Bytes bytes) {
    Decoder decoder(bytes);
    if (static_cast<Epoch>(decoder.few_bits(0, epoch_bits)) != epoch_) {
        return Result::stale;
    }
    const auto low = static_cast<std::uint16_t>(decoder.few_bits(0, 16));
    const Sequence sequence = unwrap16(low, newest_.value_or(low));
    const bool is_newest = !newest_ || sequence > *newest_;
    constexpr unsigned max_lateness = snapshot_memory - max_baseline_age - 1;
    if (!is_newest && (newest() - sequence > max_lateness || find(sequence) != nullptr)) {
        return Result::stale;
    }
    const unsigned generation = decoder.few_bits(0, SnapshotModels::generation_bits);
    const bool is_lesson = code_flag(decoder, false);
    SnapshotModels* learnt = learner_.begin(sequence, generation, is_lesson);
    if (learnt == nullptr) {
        return Result::malformed;
    }
    decoder.set_learning(is_lesson);
    Model* models = learnt->models.data();
    const unsigned age = code_small(decoder, models[base_age], 0, header_inertia);
    const SnapshotFrame* base = age == 0 ? nullptr : find(sequence - age);
    if (age != 0 && base == nullptr) {
        return Result::malformed;
    }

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
    const auto part_from = [&](std::size_t first_model) {
        return SnapshotPart{models + first_model, learnt->row_inertia(), sequence, age,
                            report_.tick};
    };
    const auto read_rest = [&] {
        return read_players(decoder, *learnt, sequence - age) &&
               (!layouts_.has_entities() ||
                entities_.read(decoder, part_from(first_entity_model(game_, layouts_)))) &&
               decoder.complete();
    };
    if (!in_order || report_.confirmed > report_.tick ||
        (report_.exact && !is_sane(game_, exact_state_.data())) ||
        !notices_.read(decoder, part_from(first_notice_model(layouts_))) ||
        (seats_ != no_players && !read_rest())) {
        return Result::malformed;
    }

    notices_.accept(sequence);
    entities_.accept();
    if (is_lesson) {
        learner_.keep_lesson(sequence);
    }
    incoming_.sequence = sequence;
    last_index_ = index_of(sequence);
    std::swap(frames_[last_index_], incoming_);
    newest_ = is_newest ? sequence : newest();
    return is_newest ? Result::newest : Result::reordered;
}

SnapshotReader::BaselineFrames SnapshotReader::read_baselines(Decoder& decoder, Model* gaps,
                                                              unsigned inertia, Sequence newest,
                                                              std::size_t count) const {
    std::array<const SnapshotFrame*, Baselines::count> frames{};
    Baselines baselines;
    Sequence sequence = newest;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        sequence -= i > 0 && i < count ? code_small(decoder, gaps[i - 1], 0, inertia) : 0;
        const SnapshotFrame* frame = find(sequence);
        if (frame != nullptr && frame->tick < incoming_.tick) {
            frames[i] = frame;
            baselines.ticks[i] = frame->tick;
        }
    }
    return {frames, Extrapolation(incoming_.tick, baselines)};
}

bool SnapshotReader::read_update(Decoder& decoder, SnapshotModels& learnt, Seat seat,
                                 const BaselineFrames& from, ViewLayout::Cell* cells) const {
    BaselineRows rows{};
    for (std::size_t i = 0; i < rows.size(); ++i) {
        rows[i] = from.frames[i] != nullptr ? row(*from.frames[i], seat) : nullptr;
        if (rows[i] == nullptr) {
            return false;
        }
    }
    read_row(decoder, &learnt.models[first_row_model], learnt.row_inertia(), layout_,
             from.extrapolation, rows, cells);
    return true;
}

bool SnapshotReader::read_players(Decoder& decoder, SnapshotModels& learnt, Sequence base) {
    Model* models = learnt.models.data();
    const unsigned inertia = learnt.row_inertia();
    incoming_.seats.clear();
    incoming_.rows.clear();
    std::fill(incoming_.row_of_seat.begin(), incoming_.row_of_seat.end(), SnapshotFrame::absent);
    const BaselineFrames usual =
        read_baselines(decoder, &models[usual_gaps], header_inertia, base, Baselines::count);
    for (unsigned end = 0;;) {
        const NextSeat next = code_next_seat(decoder, models, inertia, {});
        end += next.gap;
        if (next.gap == 0 || end > seats_) {
            return next.gap == 0;
        }
        const auto seat = static_cast<Seat>(end - 1);
        ViewLayout::Row cells; // each kind writes all of it
        if (next.is_usual) {
            if (!read_update(decoder, learnt, seat, usual, cells.data())) {
                return false;
            }
        } else if (const unsigned kind = code_small(decoder, models[entry_kind], 0, inertia);
                   kind == departure) {
            cells.fill(0);
            layout_.set_id(cells.data(), PlayerId::none);
        } else if (kind == arrival) {
            code_arrival(decoder, models, inertia, layout_, cells.data());
        } else if (!read_update(decoder, learnt, seat,
                                read_baselines(decoder, &models[baseline_gap], inertia,
                                               base - (kind - first_baseline), 2),
                                cells.data())) {
            return false;
        }
        incoming_.row_of_seat[seat] = static_cast<std::uint16_t>(incoming_.seats.size());
        incoming_.seats.push_back(seat);
        incoming_.rows.insert(incoming_.rows.end(), cells.data(), cells.data() + layout_.width());
    }
}

SnapshotAck SnapshotReader::ack() const {
    unsigned earlier = 0;
    for (unsigned age = 1; age <= 8; ++age) {
        earlier |= (frame(age) != nullptr ? 1U : 0U) << (age - 1);
    }
    return {static_cast<std::uint16_t>(newest()), static_cast<std::uint8_t>(earlier)};
}

} // namespace surefoot::detail
