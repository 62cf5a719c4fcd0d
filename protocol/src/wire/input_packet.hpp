#pragma once

// What a client sends on every tick: all the inputs that the server may still need.

#include "game/schema.hpp"
#include "wire/range_coder.hpp"

namespace surefoot::detail {

/// Counts level changes, so that packets from before one are recognized.
enum class Epoch : std::uint8_t {};
inline constexpr unsigned epoch_bits = 4;

constexpr Epoch next_epoch(Epoch epoch) {
    return static_cast<Epoch>((static_cast<unsigned>(epoch) + 1) % (1U << epoch_bits));
}

/// The snapshots that a client has decoded.
struct SnapshotAck {
    std::uint16_t newest = 0;
    /// Bit 0 is the one before the newest.
    std::uint8_t earlier = 0;
};

/// A `Sight`, as how far it lies behind an input's tick, in sixteenths of a tick.
struct SightLag {
    std::int16_t others = 0;
    std::int16_t own = 0;

    /// Whether an input carries one. The lag changes slowly, so between presses the server is
    /// reminded only once a second.
    static bool is_due(const ValueInfo& schema, const void* input, const void* last_input,
                       Tick tick, int tick_rate);
    static SightLag of(const Sight& sight, Tick tick);
    [[nodiscard]] Sight at(Tick tick) const;
};

/// How many ticks before an input's tick lies the snapshot whose players push it, or 0 for the
/// server's last tick.
using ContactLag = std::uint8_t;
/// The client had no snapshot that was recent enough.
inline constexpr ContactLag pushed_by_nobody = 255;

/// A client's two streams of notices.
enum NoticeLane : std::uint8_t { command_lane, world_lane, notice_lanes };

/// For each lane, the low bits of how many notices have arrived, if some have lately.
using NoticeAcks = std::array<std::optional<std::uint16_t>, notice_lanes>;

struct InputPacket {
    static constexpr unsigned max_inputs = 256;

    Epoch epoch{};
    SnapshotAck ack;
    NoticeAcks notices{};
    /// The low bits of the newest input's tick.
    std::uint16_t newest = 0;
    /// No earlier packet had this newest input, so its arrival measures the clock.
    bool first_copy = false;
    /// The `ShortHash` of the state predicted for the newest input. Only a first copy's counts.
    std::uint16_t state_hash = 0;
    unsigned count = 0;
    /// Newest first, with room for `max_inputs`.
    Blob inputs;
    std::array<std::optional<SightLag>, max_inputs> sights{};
    std::array<ContactLag, max_inputs> contact_lags{};
    /// The low bits of how many commands each input has applied. They are left out while no input
    /// has more than a confirmed state.
    bool has_command_counts = false;
    std::array<std::uint16_t, max_inputs> command_counts{};

    /// How a field changes over a packet's inputs.
    enum class Trend : std::uint8_t { constant, steps, ramp };
    struct ChangingField {
        Model model;
        const FieldInfo* field;
        Trend trend;
    };
    /// Room for coding a packet.
    std::vector<ChangingField> changing;

    explicit InputPacket(const ValueInfo& schema);
    [[nodiscard]] std::byte* input(unsigned age) { return &inputs[age * input_size()]; }
    [[nodiscard]] const std::byte* input(unsigned age) const { return &inputs[age * input_size()]; }
    [[nodiscard]] std::size_t input_size() const { return inputs.size() / max_inputs; }
};

/// Drops the oldest inputs if they do not all fit.
Bytes encode_inputs(const ValueInfo& schema, InputPacket& packet, std::span<std::byte> out);

/// False if the bytes make no sense. It may leave out the inputs up to `known_through`.
bool decode_inputs(const ValueInfo& schema, Bytes bytes, InputPacket& packet,
                   std::optional<Tick> known_through = {});

} // namespace surefoot::detail
