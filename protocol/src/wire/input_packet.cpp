#include "wire/input_packet.hpp"

namespace surefoot::detail {
namespace {

constexpr double sight_steps = 16;
// Models start afresh in each packet, so they must learn within a few symbols.
constexpr unsigned input_inertia = 2;

using Trend = InputPacket::Trend;

/// From the inputs after this one.
std::uint64_t predict(const FieldInfo& field, const InputPacket& packet, unsigned age,
                      Trend trend) {
    const std::uint64_t next = read_bits(field, packet.input(age - 1));
    return trend == Trend::ramp && age >= 2 ? 2 * next - read_bits(field, packet.input(age - 2))
                                            : next;
}

/// The shortest way from a prediction to a value, in arithmetic as wide as the field.
std::int64_t residual(const FieldInfo& field, std::uint64_t value, std::uint64_t predicted) {
    const unsigned spare = 64 - bit_width(field.type);
    return static_cast<std::int64_t>((value - predicted) << spare) >> spare;
}

Trend cheapest_trend(const FieldInfo& field, const InputPacket& packet) {
    const auto cost = [&](Trend trend) {
        unsigned bits = 0;
        for (unsigned age = 1; age < packet.count; ++age) {
            const std::int64_t miss = residual(field, read_bits(field, packet.input(age)),
                                               predict(field, packet, age, trend));
            const auto size = static_cast<std::uint64_t>(miss);
            bits += bit_length(miss < 0 ? 0 - size : size);
        }
        return bits;
    };
    const unsigned steps = cost(Trend::steps);
    if (steps == 0) {
        return Trend::constant;
    }
    return cost(Trend::ramp) < steps ? Trend::ramp : Trend::steps;
}

/// Codes a packet's inputs from the newest back, so that a reader can stop at those it has.
template <class Coder> class InputCoder {
public:
    InputCoder(Coder& coder, InputPacket& packet) : coder_(coder), packet_(packet) {}

    /// Also says what changes among the older ones.
    void code_newest(const ValueInfo& schema) {
        packet_.changing.clear();
        for (const FieldInfo& field : schema.fields) {
            code_newest(field);
        }
        const auto any = [this](const auto& values) {
            return code_flag(coder_,
                             Coder::writing &&
                                 std::any_of(values.begin(), values.begin() + packet_.count,
                                             [](auto value) { return static_cast<bool>(value); }));
        };
        has_sights_ = any(packet_.sights);
        code_sight(0);
        has_contact_lags_ = any(packet_.contact_lags);
        packet_.contact_lags[0] = static_cast<ContactLag>(
            has_contact_lags_ ? coder_.few_bits(packet_.contact_lags[0], 8) : 0);
        code_notices_and_commands();
    }

    void code_older(unsigned age) {
        if constexpr (!Coder::writing) {
            std::memcpy(packet_.input(age), packet_.input(age - 1), packet_.input_size());
        }
        for (auto& [model, field, trend] : packet_.changing) {
            const std::uint64_t predicted = predict(*field, packet_, age, trend);
            const std::int64_t miss = code_signed(
                coder_, model,
                Coder::writing ? residual(*field, read_bits(*field, packet_.input(age)), predicted)
                               : 0,
                input_inertia);
            if constexpr (!Coder::writing) {
                write_bits(*field, packet_.input(age),
                           predicted + static_cast<std::uint64_t>(miss));
            }
        }
        code_sight(age);
        code_contact_lag(age);
        if (auto& counts = packet_.command_counts; packet_.has_command_counts) {
            const auto fewer = static_cast<std::uint16_t>(counts[age - 1] - counts[age]);
            counts[age] = static_cast<std::uint16_t>(
                counts[age - 1] - code_small(coder_, command_steps_, fewer, input_inertia));
        }
    }

private:
    void code_newest(const FieldInfo& field) {
        const std::uint64_t bits = Coder::writing ? read_bits(field, packet_.input(0)) : 0;
        write_bits(field, packet_.input(0),
                   code_flag(coder_, bits != 0) ? code_bits(coder_, bits, bit_width(field.type))
                                                : 0);
        const Trend trend = Coder::writing ? cheapest_trend(field, packet_) : Trend::constant;
        if (code_flag(coder_, trend != Trend::constant)) {
            packet_.changing.push_back(
                {{}, &field, code_flag(coder_, trend == Trend::ramp) ? Trend::ramp : Trend::steps});
        }
    }

    void code_notices_and_commands() {
        const bool has_any =
            code_flag(coder_, packet_.has_command_counts || packet_.notices != NoticeAcks{});
        const auto code_count = [this](std::uint16_t count) {
            return static_cast<std::uint16_t>(coder_.few_bits(count, 16));
        };
        for (std::optional<std::uint16_t>& count : packet_.notices) {
            count = has_any && code_flag(coder_, count.has_value())
                        ? std::optional(code_count(count.value_or(0)))
                        : std::nullopt;
        }
        packet_.has_command_counts = has_any && code_flag(coder_, packet_.has_command_counts);
        if (packet_.has_command_counts) {
            packet_.command_counts[0] = code_count(packet_.command_counts[0]);
        }
    }

    void code_sight(unsigned age) {
        std::optional<SightLag>& sight = packet_.sights[age];
        if (!has_sights_ || !code_flag(coder_, sight.has_value())) {
            sight.reset();
            return;
        }
        const SightLag lag = sight.value_or(SightLag{});
        sight = {
            static_cast<std::int16_t>(
                code_signed(coder_, sight_lengths_, lag.others, input_inertia)),
            static_cast<std::int16_t>(code_signed(coder_, sight_lengths_, lag.own, input_inertia))};
    }

    /// As the number of ticks by which its snapshot is older than the next input's.
    void code_contact_lag(unsigned age) {
        auto& lags = packet_.contact_lags;
        const auto step = static_cast<ContactLag>(lags[age] + 1 - lags[age - 1]);
        lags[age] = static_cast<ContactLag>(
            has_contact_lags_
                ? lags[age - 1] - 1 + code_small(coder_, lag_steps_, step, input_inertia)
                : 0);
    }

    Model sight_lengths_;
    Model lag_steps_;
    Model command_steps_;
    Coder& coder_;
    InputPacket& packet_;
    bool has_sights_ = false;
    bool has_contact_lags_ = false;
};

template <class Coder> void code_header(Coder& coder, InputPacket& packet) {
    packet.epoch =
        static_cast<Epoch>(coder.few_bits(static_cast<unsigned>(packet.epoch), epoch_bits));
    packet.ack.newest = static_cast<std::uint16_t>(coder.few_bits(packet.ack.newest, 16));
    packet.ack.earlier = static_cast<std::uint8_t>(coder.few_bits(packet.ack.earlier, 8));
    packet.newest = static_cast<std::uint16_t>(coder.few_bits(packet.newest, 16));
    packet.first_copy = code_flag(coder, packet.first_copy);
    packet.state_hash = static_cast<std::uint16_t>(coder.few_bits(packet.state_hash, 16));
    packet.count = coder.few_bits(packet.count - 1, 8) + 1;
}

template <class Coder>
void code_inputs(Coder& coder, const ValueInfo& schema, InputPacket& packet) {
    InputCoder inputs(coder, packet);
    inputs.code_newest(schema);
    for (unsigned age = 1; age < packet.count; ++age) {
        inputs.code_older(age);
    }
}

} // namespace

bool SightLag::is_due(const ValueInfo& schema, const void* input, const void* last_input, Tick tick,
                      int tick_rate) {
    return (buttons_of(schema, input) & ~buttons_of(schema, last_input)) != 0 ||
           tick.number % tick_rate == 0;
}

SightLag SightLag::of(const Sight& sight, Tick tick) {
    const auto lag = [tick](TickTime moment) {
        const double steps = (TickTime(tick).ticks - moment.ticks) * sight_steps;
        return static_cast<std::int16_t>(std::lround(std::clamp(steps, -32000.0, 32000.0)));
    };
    return {lag(sight.others), lag(sight.own)};
}

Sight SightLag::at(Tick tick) const {
    const double now = TickTime(tick).ticks;
    return {TickTime(now - others / sight_steps), TickTime(now - own / sight_steps)};
}

InputPacket::InputPacket(const ValueInfo& schema) {
    changing.reserve(schema.fields.size());
    for (unsigned i = 0; i < max_inputs; ++i) {
        inputs.insert(inputs.end(), schema.defaults.begin(), schema.defaults.end());
    }
}

Bytes encode_inputs(const ValueInfo& schema, InputPacket& packet, std::span<std::byte> out) {
    for (; packet.count > 0; packet.count = packet.count * 3 / 4) {
        Encoder encoder(out);
        code_header(encoder, packet);
        code_inputs(encoder, schema, packet);
        if (const std::optional<Bytes> bytes = encoder.finish()) {
            return *bytes;
        }
    }
    return {};
}

bool decode_inputs(const ValueInfo& schema, Bytes bytes, InputPacket& packet,
                   std::optional<Tick> known_through) {
    Decoder decoder(bytes);
    code_header(decoder, packet);
    const unsigned fresh =
        known_through ? static_cast<std::uint16_t>(packet.newest - known_through->number) : 0;
    const bool stops_early = fresh > 0 && fresh < packet.count;
    packet.count = stops_early ? fresh : packet.count;
    code_inputs(decoder, schema, packet);
    for (const FieldInfo& field : schema.fields) {
        for (unsigned age = 0; is_floating(field.type) && age < packet.count; ++age) {
            if (!std::isfinite(field.read(packet.input(age)))) {
                return false;
            }
        }
    }
    return stops_early ? !decoder.has_overrun() : decoder.complete();
}

} // namespace surefoot::detail
