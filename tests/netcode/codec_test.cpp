#include "game/random.hpp"
#include "netcode/match.hpp"
#include "wire/messages.hpp"
#include "wire/snapshot_reader.hpp"
#include "wire/snapshot_writer.hpp"

#include <map>

namespace surefoot::detail {
namespace {

const GameInfo& game() { return game_info<Character>(); }

/// Mostly small, and now and then of any size.
std::int64_t any_number(Random& random) {
    const std::uint64_t shift = random.next() % 4 == 0 ? random.next() % 64 : 60;
    return static_cast<std::int64_t>(random.next()) >> shift;
}

} // namespace

TEST_CASE("The range coder gives back any numbers, and knows where they end") {
    Random random(1);
    std::array<std::byte, 4096> buffer{};
    for (int round = 0; round < 500; ++round) {
        std::vector<std::int64_t> numbers(random.next() % 200);
        std::ranges::generate(numbers, [&] { return any_number(random); });
        Encoder encoder(buffer);
        Model written;
        for (const std::int64_t number : numbers) {
            code_signed(encoder, written, number, 4);
        }
        Decoder decoder(encoder.finish().value());
        Model read;
        std::vector<std::int64_t> decoded(numbers.size());
        std::ranges::generate(decoded, [&] { return code_signed(decoder, read, 0, 4); });
        REQUIRE(decoded == numbers);
        REQUIRE(decoder.complete());
    }
}

TEST_CASE("A packet that does not fit is refused, not cut") {
    std::array<std::byte, 7> buffer{};
    Encoder encoder(buffer);
    code_bits(encoder, 0x0123456789abcdef, 64);
    CHECK(!encoder.finish());
}

TEST_CASE("An input packet gives back every input, and ten of a bot's fit in 26 bytes") {
    Wanderer bot(4);
    InputPacket sent(game().input);
    InputPacket heard(game().input);
    std::array<std::byte, max_unreliable_bytes> buffer{};
    std::size_t bytes = 0;
    int cut_but_read = 0;
    for (unsigned round = 0; round < 200; ++round) {
        sent.count = round < 100 ? 10 : round;
        sent.newest = static_cast<std::uint16_t>(round * 331);
        sent.sights[3] = round % 10 == 0 ? std::optional(SightLag{200, -9}) : std::nullopt;
        for (unsigned age = sent.count; age-- > 0;) {
            const CharacterInput input = bot.next();
            sent.contact_lags[age] =
                static_cast<ContactLag>(round < 100 ? 16 + age % 2 : age * age);
            std::memcpy(sent.input(age), &input, sizeof input);
        }
        const Bytes packet = encode_inputs(game().input, sent, buffer);
        bytes += round < 100 ? packet.size() : 0;
        REQUIRE(decode_inputs(game().input, packet, heard));
        REQUIRE(heard.newest == sent.newest);
        REQUIRE(heard.count == sent.count);
        REQUIRE(std::memcmp(&heard.contact_lags, &sent.contact_lags, sent.count) == 0);
        REQUIRE(heard.sights[3].has_value() == (round % 10 == 0));
        REQUIRE(std::memcmp(heard.input(0), sent.input(0), sent.count * sent.input_size()) == 0);
        const unsigned fresh = 1 + round % 9;
        REQUIRE(decode_inputs(game().input, packet, heard, Tick{round * 331} - fresh));
        REQUIRE(heard.count == fresh);
        REQUIRE(std::memcmp(heard.input(0), sent.input(0), fresh * sent.input_size()) == 0);
        REQUIRE(!decode_inputs(game().input, packet.first(4), heard, Tick{round * 331} - fresh));
        cut_but_read += decode_inputs(game().input, packet.first(packet.size() / 3), heard) ? 1 : 0;
    }
    CHECK(bytes <= 100 * 26);
    CHECK(cut_but_read < 20); // there is no checksum: the transport authenticates every packet
}

TEST_CASE("Rows are forecast in floats, yet coded alike by every compiler") {
    const GameLayouts layouts(game());
    const ViewLayout& layout = layouts.players();
    Random random(1);
    Hash hash;
    std::vector<CodeWord> words(max_code_words(layout.fields()));
    for (unsigned round = 0; round < 20'000; ++round) {
        std::array<ViewLayout::Row, Baselines::count + 1> rows{};
        for (ViewLayout::Row& row : rows) {
            for (std::size_t field = 0; field < layout.blended(); ++field) {
                const auto value = static_cast<std::int64_t>(random.next()) >> (34 + round % 28);
                row[field] = static_cast<ViewLayout::Cell>(shortest(value, layout.turn(field)));
            }
        }
        const bool is_line = round % 3 == 0;
        Baselines from;
        Tick tick{1000};
        for (Tick& then : from.ticks) {
            then = tick = tick - static_cast<TickCount>(1 + random.below(20));
        }
        from.ticks[2] = from.ticks[is_line ? 1 : 2];
        const std::size_t count =
            describe_row(layout, {Tick{1000}, from},
                         {rows[0].data(), rows[1].data(), rows[is_line ? 1 : 2].data()},
                         rows[3].data(), words.data());
        for (const CodeWord word : std::span(words).first(count)) {
            hash.add(word.subject).add(word.value);
        }
    }
    CHECK(hash.value() == 0x2824cd22ded1a570U);
}

TEST_CASE("Snapshots decode exactly through loss, reordering and long silences") {
    constexpr Seat seats = 12;
    const GameLayouts layouts(game());
    const ViewLayout& layout = layouts.players();
    Random random(GENERATE(1, 2, 3));
    SnapshotWriter writer(game(), layouts, {}, 65'000);
    SnapshotReader reader(game(), layouts, {}, seats);
    using Rows = std::map<Seat, std::vector<ViewLayout::Cell>>;
    std::map<Tick, Rows> truth;
    std::array<CharacterState, seats> states{};
    std::array<std::uint64_t, seats> sent{};
    std::multimap<Tick, Blob> on_the_way;
    std::array<std::byte, max_unreliable_bytes> buffer{};
    int decoded = 0;
    int usual_updates = 0;

    for (Tick tick{1}; tick < Tick{1500}; ++tick) {
        writer.begin({.tick = tick, .confirmed = tick, .exact = Disturbances{}}, states.data(),
                     buffer);
        const Baselines usual = writer.begin_players({});
        for (Seat seat = 0; seat < seats; ++seat) {
            CharacterState& state = states[seat];
            state.position.x += 0.1 * seat + (random.next() % 99 == 0 ? 3000 : random.unit());
            state.yaw = static_cast<float>(random.unit() * 360 - 180);
            state.crouched = random.next() % 20 == 0;
            sent[seat] <<= 1U;
            if (random.next() % 4 == 0) {
                continue;
            }
            std::vector<ViewLayout::Cell>& row = truth[tick][seat];
            row.resize(layout.width());
            layout.quantize(&state, row.data());
            layout.set_id(row.data(), PlayerId{seat});
            const bool is_usual =
                usual.ages[0] != 0 && std::ranges::all_of(usual.ages, [&](unsigned age) {
                    return (sent[seat] >> age & 1U) != 0;
                });
            Baselines from = usual;
            if (!is_usual) {
                writer.choose_baselines(sent[seat], {}, from);
            }
            if (from.ages[0] == 0) {
                writer.add_arrival(seat, row.data());
            } else {
                BaselineRows rows{};
                std::ranges::transform(from.ticks, rows.begin(),
                                       [&](Tick then) { return truth[then][seat].data(); });
                std::vector<CodeWord> words(max_code_words(layout.fields()));
                words.resize(describe_row(layout, {tick, from}, rows, row.data(), words.data()));
                if (is_usual) {
                    writer.add_usual_update(seat, words);
                    ++usual_updates;
                } else {
                    writer.add_update(seat, from, rows, row.data());
                }
            }
            sent[seat] |= 1U;
        }
        const Bytes packet = writer.finish().value();
        if (random.next() % 4 != 0 && tick.number % 500 < 400) {
            on_the_way.emplace(tick + static_cast<TickCount>(random.next() % 5),
                               Blob(packet.begin(), packet.end()));
        }
        while (const auto arrival = on_the_way.extract(tick)) {
            REQUIRE(reader.read(arrival.mapped()) <= SnapshotReader::Result::reordered);
            const SnapshotFrame& frame = reader.last_frame();
            Rows rows;
            for (const Seat seat : frame.seats) {
                const ViewLayout::Cell* row = reader.row(frame, seat);
                rows[seat].assign(row, row + layout.width());
            }
            REQUIRE(rows == truth[frame.tick]);
            REQUIRE(reader.read(arrival.mapped()) == SnapshotReader::Result::stale);
            writer.acknowledge(reader.ack());
            ++decoded;
        }
    }
    CHECK(decoded > 800);
    CHECK(usual_updates > 1000);
}

TEST_CASE("A profile crosses the wire bit for bit, and an unknown key is refused") {
    const CharacterProfile tank = character_profile("tank");
    const Blob bytes =
        encode_message(ProfileChange{{}, Tick{5}, settings_of(game().profile, &tank)});
    Settings settings = std::get<ProfileChange>(decode_message(bytes).value()).profile.value();
    const Blob copy = profile_from(game().profile, settings);
    for (const KeyInfo& key : game().profile.keys) {
        CHECK(key.read(copy.data()) == key.read(&tank));
    }
    CHECK(!decode_message(Bytes(bytes).first(bytes.size() / 2)));
    settings.emplace_back("no.such_key", 1);
    CHECK_THROWS_AS(profile_from(game().profile, settings), BadInput);
}

} // namespace surefoot::detail
