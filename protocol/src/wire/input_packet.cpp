#include "wire/input_packet.hpp"

#include "game/hash.hpp"
#include "wire/range_coder.hpp"

namespace surefoot::detail {
namespace {

constexpr double sight_steps = 16;
// Models start afresh in each packet, so they must learn within a few symbols.
constexpr unsigned input_inertia = 2;

/// How a field changes over a packet's inputs.
enum class Trend : unsigned { constant, steps, ramp };

/// One field of each input, newest first.
using Column = std::array<std::uint64_t, InputPacket::max_inputs>;

std::uint64_t predict(const Column& column, unsigned age, Trend trend) {
    return trend == Trend::ramp && age >= 2 ? 2 * column[age - 1] - column[age - 2]
                                            : column[age - 1];
}

/// The shortest way from the prediction to the value, in arithmetic as wide as the field.
std::int64_t residual(const Column& column, unsigned age, Trend trend, unsigned width) {
    const unsigned spare = 64 - width;
    return static_cast<std::int64_t>((column[age] - predict(column, age, trend)) << spare) >> spare;
}

Trend cheapest_trend(const Column& column, unsigned count, unsigned width) {
    const auto cost = [&](Trend trend) {
        unsigned bits = 0;
        for (unsigned age = 1; age < count; ++age) {
            const std::int64_t miss = residual(column, age, trend, width);
            const auto size = static_cast<std::uint64_t>(miss);
            bits += static_cast<unsigned>(std::bit_width(miss < 0 ? 0 - size : size));
        }
        return bits;
    };
    const unsigned steps = cost(Trend::steps);
    if (steps == 0) {
        return Trend::constant;
    }
    return cost(Trend::ramp) < steps ? Trend::ramp : Trend::steps;
}

template <class Coder> void code_field(Coder& coder, const FieldInfo& field, InputPacket& packet) {
    const unsigned width = bit_width(field.type);
    Column column; // only the first `count` are used, and each is written before it is read
    Trend trend = Trend::constant;
    column[0] = 0;
    if constexpr (Coder::writing) {
        for (unsigned age = 0; age < packet.count; ++age) {
            column[age] = read_bits(field, packet.input(age));
        }
        trend = cheapest_trend(column, packet.count, width);
    }
    column[0] = code_flag(coder, column[0] != 0) ? code_bits(coder, column[0], width) : 0;
    if (code_flag(coder, trend != Trend::constant)) {
        trend = code_flag(coder, trend == Trend::ramp) ? Trend::ramp : Trend::steps;
    }
    Model model;
    for (unsigned age = 1; age < packet.count; ++age) {
        std::int64_t miss = Coder::writing ? residual(column, age, trend, width) : 0;
        miss = trend == Trend::constant ? 0 : code_signed(coder, model, miss, input_inertia);
        column[age] = predict(column, age, trend) + static_cast<std::uint64_t>(miss);
    }
    if constexpr (!Coder::writing) {
        for (unsigned age = 0; age < packet.count; ++age) {
            write_bits(field, packet.input(age), column[age]);
        }
    }
}

template <class Coder> void code_sights(Coder& coder, InputPacket& packet) {
    const auto sights = std::span(packet.sights).first(packet.count);
    if constexpr (!Coder::writing) {
        std::fill(sights.begin(), sights.end(), std::nullopt);
    }
    if (!code_flag(coder, std::any_of(sights.begin(), sights.end(),
                                      [](const auto& sight) { return sight.has_value(); }))) {
        return;
    }
    Model lengths;
    for (std::optional<SightLag>& sight : sights) {
        if (code_flag(coder, sight.has_value())) {
            const SightLag lag = sight.value_or(SightLag{});
            sight = {
                static_cast<std::int16_t>(code_signed(coder, lengths, lag.others, input_inertia)),
                static_cast<std::int16_t>(code_signed(coder, lengths, lag.own, input_inertia))};
        }
    }
}

/// Each as the number of ticks by which its snapshot is older than the next input's.
template <class Coder> void code_contact_lags(Coder& coder, InputPacket& packet) {
    const auto lags = std::span(packet.contact_lags).first(packet.count);
    if (!code_flag(coder, std::ranges::any_of(lags, [](ContactLag lag) { return lag != 0; }))) {
        std::ranges::fill(lags, 0);
        return;
    }
    lags[0] = static_cast<ContactLag>(coder.few_bits(lags[0], 8));
    Model steps;
    for (std::size_t age = 1; age < lags.size(); ++age) {
        const auto step = static_cast<ContactLag>(lags[age] + 1 - lags[age - 1]);
        lags[age] = static_cast<ContactLag>(lags[age - 1] - 1 +
                                            code_small(coder, steps, step, input_inertia));
    }
}

template <class Coder> void code_notices_and_commands(Coder& coder, InputPacket& packet) {
    if (!code_flag(coder, packet.has_command_counts || packet.notices != NoticeAcks{})) {
        packet.notices = {};
        packet.has_command_counts = false;
        return;
    }
    for (std::optional<std::uint16_t>& count : packet.notices) {
        count =
            code_flag(coder, count.has_value())
                ? std::optional(static_cast<std::uint16_t>(coder.few_bits(count.value_or(0), 16)))
                : std::nullopt;
    }
    packet.has_command_counts = code_flag(coder, packet.has_command_counts);
    if (!packet.has_command_counts) {
        return;
    }
    auto& counts = packet.command_counts;
    counts[0] = static_cast<std::uint16_t>(coder.few_bits(counts[0], 16));
    Model steps;
    for (std::size_t age = 1; age < packet.count; ++age) {
        const auto fewer = static_cast<std::uint16_t>(counts[age - 1] - counts[age]);
        counts[age] = static_cast<std::uint16_t>(counts[age - 1] -
                                                 code_small(coder, steps, fewer, input_inertia));
    }
}

template <class Coder>
void code_packet(Coder& coder, const ValueInfo& schema, InputPacket& packet) {
    packet.epoch =
        static_cast<Epoch>(coder.few_bits(static_cast<unsigned>(packet.epoch), epoch_bits));
    packet.ack.newest = static_cast<std::uint16_t>(coder.few_bits(packet.ack.newest, 16));
    packet.ack.earlier = static_cast<std::uint8_t>(coder.few_bits(packet.ack.earlier, 8));
    packet.newest = static_cast<std::uint16_t>(coder.few_bits(packet.newest, 16));
    packet.first_copy = code_flag(coder, packet.first_copy);
    packet.state_hash = static_cast<std::uint16_t>(coder.few_bits(packet.state_hash, 16));
    packet.count = coder.few_bits(packet.count - 1, 8) + 1;
    for (const FieldInfo& field : schema.fields) {
        code_field(coder, field, packet);
    }
    code_sights(coder, packet);
    code_contact_lags(coder, packet);
    code_notices_and_commands(coder, packet);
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
    for (unsigned i = 0; i < max_inputs; ++i) {
        inputs.insert(inputs.end(), schema.defaults.begin(), schema.defaults.end());
    }
}

std::uint16_t short_hash(const ValueInfo& state_schema, const void* state, Tick tick) {
    // Unlike in `ValueInfo::hash`, no field waits for the one before it.
    std::uint64_t sum = 0;
    std::uint64_t salt = 0;
    for (const FieldInfo& field : state_schema.fields) {
        salt += 0xbf58476d1ce4e5b9U;
        sum += stir(read_bits(field, state) ^ salt);
    }
    return static_cast<std::uint16_t>(
        Hash().add(sum).add(static_cast<std::uint64_t>(tick.number)).value());
}

Bytes encode_inputs(const ValueInfo& schema, InputPacket& packet, std::span<std::byte> out) {
    for (; packet.count > 0; packet.count = packet.count * 3 / 4) {
        Encoder encoder(out);
        code_packet(encoder, schema, packet);
        if (const std::optional<Bytes> bytes = encoder.finish()) {
            return *bytes;
        }
    }
    return {};
}

bool decode_inputs(const ValueInfo& schema, Bytes bytes, InputPacket& packet) {
    Decoder decoder(bytes);
    code_packet(decoder, schema, packet);
    for (const FieldInfo& field : schema.fields) {
        for (unsigned age = 0; is_floating(field.type) && age < packet.count; ++age) {
            if (!std::isfinite(field.read(packet.input(age)))) {
                return false;
            }
        }
    }
    return decoder.complete();
}

} // namespace surefoot::detail
