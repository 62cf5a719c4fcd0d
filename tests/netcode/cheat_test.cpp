// A client that writes its own packets.

#include "game/random.hpp"
#include "netcode/match.hpp"
#include "wire/messages.hpp"

namespace surefoot::test {
namespace {

class Forger final : Transport::Listener {
public:
    explicit Forger(Match& match, std::uint16_t protocol = detail::protocol_version)
        : match_(match), transport_(match.network.add_client()), protocol_(protocol) {
        wait(200ms);
    }

    void wait(Time span) {
        match_.run_until(
            [this] {
                transport_.poll(match_.now, *this);
                transport_.flush();
                return false;
            },
            span);
    }
    void send(Delivery delivery, Bytes bytes) { transport_.send(server_, delivery, bytes); }
    void send_running(Tick newest, unsigned count) {
        detail::InputPacket packet(game_.input);
        packet.newest = static_cast<std::uint16_t>(newest.number);
        packet.count = count;
        const CharacterInput input = running();
        for (unsigned age = 0; age < count; ++age) {
            std::memcpy(packet.input(age), &input, sizeof input);
        }
        std::array<std::byte, max_unreliable_bytes> bytes{};
        send(Delivery::unreliable, encode_inputs(game_.input, packet, bytes));
    }

    std::string refusal;

private:
    void connected(PeerId peer, std::string_view /*identity*/) override {
        server_ = peer;
        send(Delivery::reliable,
             encode_message(detail::Hello{protocol_, std::string(game_.name), game_.version,
                                          detail::layout_hash(game_), "forger"}));
        send(Delivery::reliable, encode_message(detail::LevelStatus{{}, true}));
    }
    void received(PeerId /*peer*/, Delivery /*delivery*/, Bytes /*packet*/) override {}
    void disconnected(PeerId /*peer*/, std::string_view reason) override { refusal = reason; }

    const GameInfo& game_ = game_info<Character>();
    Match& match_;
    Transport& transport_;
    std::uint16_t protocol_;
    PeerId server_{};
};

} // namespace

TEST_CASE("Hoarded input gains no ground and no steps") {
    enum class Trick : std::uint8_t { double_rate, bursts, far_ahead, far_behind };
    const Trick trick =
        GENERATE(Trick::double_rate, Trick::bursts, Trick::far_ahead, Trick::far_behind);
    Match match;
    Forger forger(match);
    const Tick start = match.server.tick();
    const Tick confirmed_start = match.server.confirmed_tick(PlayerId{0});
    TickCount steps = 0;
    match.server.on_confirmed = [&](const auto&, const auto&, const auto&) { ++steps; };
    for (int turn = 1; turn <= 300; ++turn) {
        const Tick now = match.server.tick();
        switch (trick) {
        case Trick::double_rate: forger.send_running(start + TickCount{2} * turn, 256); break;
        case Trick::far_ahead: forger.send_running(now + 10'000, 256); break;
        case Trick::far_behind: forger.send_running(now - 10'000, 256); break;
        case Trick::bursts:
            for (int i = 0; turn % 60 == 0 && i < 60; ++i) {
                forger.send_running(now - i, 60);
            }
        }
        forger.wait(16ms);
    }
    const TickCount ticks = match.server.tick() - confirmed_start;
    const double distance = -match.server.state(PlayerId{0}).position.z;
    CHECK(match.server.stats().malformed_packets == 0);
    CHECK(steps <= ticks);
    CHECK(distance <= 10.0 * static_cast<double>(ticks) / 60);
    CHECK((distance > 5) == (trick == Trick::double_rate || trick == Trick::bursts));
}

TEST_CASE("Packets that make no sense are dropped and counted, and trouble nobody else") {
    Match match(floor_with(), without_collisions());
    Seat& honest = match.join(far_link);
    honest.wander(1);
    Forger forger(match);
    detail::Random random(9);
    for (int i = 0; i < 1000; ++i) {
        std::vector<std::byte> junk(random.next() % 80);
        std::ranges::generate(junk, [&] { return static_cast<std::byte>(random.next()); });
        forger.send(i % 2 == 0 ? Delivery::unreliable : Delivery::reliable, junk);
        forger.wait(4ms);
    }
    CHECK(match.server.stats().malformed_packets > 900);
    CHECK(comes_to_agree(match, honest));
    CHECK(honest.desyncs.empty());
}

TEST_CASE("A client of another protocol version is told both versions") {
    Match match;
    CHECK(Forger(match, 999).refusal == "the server has protocol version " +
                                            std::to_string(detail::protocol_version) +
                                            " and the client has 999");
}

} // namespace surefoot::test
